"""`cardgrid mark`."""

import argparse
from pathlib import Path

from cardgrid.i18n import LANGUAGES, phrase, say

SUMMARY = phrase(
    "Mark a class's notebooks: marks.csv, a class report, and a page for each student."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = say(
        "It runs the students' code on this computer, with limits but in no sandbox."
    )
    parser.add_argument("handins", type=Path, help=say("a folder or a zip of notebooks"))
    parser.add_argument("--to", type=Path, default="cardgrid-marks", help=say("where to write"))
    parser.add_argument("--lessons", type=Path, help=say("the folder of your own lessons, if any"))
    parser.add_argument("--keys", type=Path, help=say("a quiz's keys folder, if it is not found"))
    parser.add_argument(
        "--seconds", type=int, default=10, help=say("how long one statement may run (default: 10)")
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help=say("the pages' language"))
    parser.add_argument("--overwrite", action="store_true", help=say("replace earlier marks"))


def run(args: argparse.Namespace) -> int:
    from cardgrid.teaching.marking.marks import mark

    options = {name: getattr(args, name) for name in ("lessons", "keys", "seconds", "overwrite")}
    marks = mark(args.handins, args.to, **options)
    print(marks)
    return 0 if marks.files else 1
