"""`cardgrid validate`."""

import argparse

from cardgrid.cli.options import add_message_language
from cardgrid.i18n import phrase, say

SUMMARY = phrase("Check notebooks: their numbers, prose, solutions, controls and student's copy.")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        default=["notebooks"],
        help=say("notebooks or folders (default: notebooks)"),
    )
    parser.add_argument(
        "--browser",
        action="store_true",
        help=say("run as the static site would: no numba, scipy, threads or subprocesses"),
    )
    add_message_language(parser)


def run(args: argparse.Namespace) -> int:
    from cardgrid.teaching.notebook_files import notebooks_in
    from cardgrid.teaching.validate import validate

    status = 0
    for path in notebooks_in(args.paths):
        problems = validate(path, browser=args.browser)
        heading = say("FAIL  {path}", path=path) if problems else say("ok    {path}", path=path)
        print(heading, *problems, sep="\n  - ", flush=True)
        status |= bool(problems)
    return status
