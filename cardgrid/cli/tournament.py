"""`cardgrid tournament`."""

import argparse
from pathlib import Path

from cardgrid.i18n import LANGUAGES, phrase, say

SUMMARY = phrase(
    "Play a class's bots in a league: a page to project, a CSV file, and the final's games."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = say(
        "It runs the students' code on this computer, with limits but in no sandbox."
    )
    add = parser.add_argument
    add(
        "handins", type=Path, help=say("a folder or a zip of copies of lesson 08b, or of .py files")
    )
    add("--to", type=Path, default="cardgrid-tournament", help=say("where to write"))
    add("--games", type=int, default=100, help=say("for each bot, at least (default: 100)"))
    add("--players", type=int, default=2, help=say("at each table (default: 2)"))
    add("--bot", metavar="NAME", help=say("the bots' name (default: challenger, or else my_bot)"))
    add("--seed", type=int, help=say("an earlier tournament's, to play it again"))
    add(
        "--seconds",
        type=float,
        default=5,
        help=say("for one move; on average, a thousandth of that (default: 5)"),
    )
    add("--lang", choices=LANGUAGES, default="en", help=say("the page's language"))
    add("--overwrite", action="store_true", help=say("replace earlier results"))


def run(args: argparse.Namespace) -> int:
    from cardgrid.teaching.tournament.event import tournament

    names = "games", "players", "bot", "seed", "seconds", "overwrite"
    print(tournament(args.handins, args.to, **{name: getattr(args, name) for name in names}))
    return 0
