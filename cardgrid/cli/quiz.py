"""`cardgrid quiz`."""

import argparse
from pathlib import Path

from cardgrid.i18n import LANGUAGES, phrase, say

SUMMARY = phrase(
    "Set a quiz: the same kinds of question for a whole class, with numbers for each student."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lessons",
        nargs="+",
        metavar="LESSON",
        help=say(
            "lessons such as 03 or 02-04, a kind of question such as 03.tree, or a NAME_lesson.py"
        ),
    )
    parser.add_argument(
        "--roster",
        type=Path,
        required=True,
        metavar="FILE",
        help=say("the class: CSV, xlsx, ods or a list"),
    )
    parser.add_argument(
        "--to",
        type=Path,
        required=True,
        metavar="FOLDER",
        help=say("name it again to add late students"),
    )
    parser.add_argument("--lang", choices=LANGUAGES, help=say("the quiz's language (default: en)"))


def run(args: argparse.Namespace) -> int:
    from cardgrid.teaching.quiz.setting import quiz

    print(quiz(*args.lessons, roster=args.roster, to=args.to, lang=args.lang))
    return 0
