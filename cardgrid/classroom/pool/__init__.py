"""The class on the projector: each student's own sample, its short code, and `cg.pool`."""
