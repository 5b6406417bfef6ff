"""Run notebooks again and save them clean, with a picture of each chart."""

import argparse
import sys

from cardgrid.i18n import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", nargs="*", default=["notebooks"], help="notebooks or folders (default: notebooks)"
    )


def run(args: argparse.Namespace) -> int:
    from cardgrid.teaching.notebook_runner import notebooks_in
    from cardgrid.teaching.refresh import refresh

    status = 0
    for path in notebooks_in(args.paths):
        try:
            warnings = refresh(path)
            print(
                say("Saved {path} ({size} kB)", path=path, size=path.stat().st_size // 1000),
                flush=True,
            )
        except ValueError as error:
            warnings, status = [str(error)], 1
        for warning in warnings:
            print(warning, file=sys.stderr)
    return status
