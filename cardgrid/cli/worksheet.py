"""`cardgrid worksheet`."""

import argparse
from pathlib import Path

from cardgrid.i18n import LANGUAGES, phrase, say

SUMMARY = phrase("Make each lesson's questions into a worksheet to print, with an answer key.")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        help=say("numbers such as 04 or 02-05, notebooks or folders (default: the whole course)"),
    )
    parser.add_argument(
        "--to", type=Path, default="cardgrid-worksheets", help=say("where to write")
    )
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help=say("prefer translated lessons")
    )
    parser.add_argument("--copies", action="store_true", help=say("add the students' notebooks"))
    parser.add_argument("--overwrite", action="store_true", help=say("replace files that exist"))


def run(args: argparse.Namespace) -> int:
    from cardgrid.teaching.handouts import find_notebooks, how_to_print, write_handouts

    notebooks = find_notebooks(args.paths, args.lang)
    made = write_handouts(notebooks, args.to, copies=args.copies, overwrite=args.overwrite)
    print(*made, how_to_print(), sep="\n")
    return 0
