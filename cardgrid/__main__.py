"""`python -m cardgrid` is the `cardgrid` command."""

from cardgrid.cli import main

raise SystemExit(main())
