"""`cardgrid refresh`."""

import argparse
import sys

from cardgrid.cli.options import add_message_language
from cardgrid.i18n import phrase, say

SUMMARY = phrase("Run notebooks again and save them clean, with a picture of each chart.")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        default=["notebooks"],
        help=say("notebooks or folders (default: notebooks)"),
    )
    add_message_language(parser)


def run(args: argparse.Namespace) -> int:
    from cardgrid.teaching.notebook_files import explained, notebooks_in
    from cardgrid.teaching.refresh import refresh

    status = 0
    for path in notebooks_in(args.paths):
        try:
            warnings = refresh(path)
            print(
                say("Saved {path} ({size} kB)", path=path, size=path.stat().st_size // 1000),
                flush=True,
            )
        except Exception as error:  # whatever stops one notebook must not stop the next
            why = explained(error)
            named = say("{path} was left as it was.", path=path) + " " + why
            warnings, status = [why if why.startswith(str(path)) else named], 1
        for warning in warnings:
            print(warning, file=sys.stderr)
    return status
