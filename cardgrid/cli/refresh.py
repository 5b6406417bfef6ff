"""Run notebooks again and save them clean, with a picture of each chart."""

import argparse
import sys

from cardgrid.words import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", default=["notebooks"], help="notebooks or folders (default: notebooks)"
    )


def run(args: argparse.Namespace) -> int:
    from cardgrid.classroom.guards.refreshing import refresh
    from cardgrid.classroom.guards.running import notebooks_in

    status = 0
    for path in notebooks_in(args.paths):
        try:
            warnings = refresh(path)
            print(say("guards.saved", path=path, size=path.stat().st_size // 1000), flush=True)
        except ValueError as error:
            warnings, status = [str(error)], 1
        for warning in warnings:
            print(warning, file=sys.stderr)
    return status
