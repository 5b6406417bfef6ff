"""`cardgrid mark`: hand-ins worked out afresh and judged, and the pages that tell of it."""
