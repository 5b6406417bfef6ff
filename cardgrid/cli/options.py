"""Options that several commands share."""

import argparse

from cardgrid.i18n import LANGUAGES, say


def add_copy_options(parser: argparse.ArgumentParser) -> None:
    """The options that choose a copy of the course."""
    parser.add_argument(
        "--lessons",
        nargs="+",
        action="extend",
        default=[],
        metavar="LESSON",
        help=say(
            "only these: numbers such as 04, 04b or 02-05, notebooks of your own, all, teacher"
        ),
    )
    parser.add_argument(
        "--solutions", action="store_true", help=say("keep the solutions and outputs")
    )
    parser.add_argument(
        "--lang",
        choices=LANGUAGES,
        default="en",
        help=say("the language of the menus and of the lessons"),
    )


def add_message_language(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lang", choices=LANGUAGES, default="en", help=say("the messages' language")
    )
