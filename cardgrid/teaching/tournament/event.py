"""`tournament`: from a class's hand-ins to its results."""

import keyword
import os
import secrets
from pathlib import Path

from cardgrid._errors import briefly
from cardgrid._files import StrPath, named
from cardgrid.classroom.handins import HandIn, read_handins, told_apart
from cardgrid.engine.beginning import MAX_NAME
from cardgrid.engine.rules import DEFAULT, MAX_PLAYERS, MIN_PLAYERS, on_or_off, whole
from cardgrid.i18n import say
from cardgrid.simulation.leagues import request
from cardgrid.simulation.lineup import distinct
from cardgrid.teaching.output_folder import Output, check_closed
from cardgrid.teaching.pages import printable
from cardgrid.teaching.tournament import results
from cardgrid.teaching.tournament.arena import Arena
from cardgrid.teaching.tournament.entries import Entry, entry_of, is_another_lesson
from cardgrid.teaching.tournament.page import tournament_page
from cardgrid.teaching.tournament.results import Absent, Entrant, Tournament

MOST_BOTS, MOST_GAMES = 200, 5000


@briefly
def tournament(
    handins: StrPath,
    to: StrPath = "cardgrid-tournament",
    *,
    games: int = 100,
    players: int = 2,
    bot: str | None = None,
    seed: int | None = None,
    seconds: float = 5,
    overwrite: bool = False,
    progress: bool = True,
) -> Tournament:
    """Play a class's bots in a league. Write a page to project, a CSV file and the final's games.

    It runs the students' code on your computer, each in its own process but in no sandbox.

    Args:
        handins: a folder or a zip of copies of lesson 08b, other notebooks or .py files.
        to: the folder to write in.
        games: how many games each bot plays, at least. Each finalist plays as many again.
        players: how many sit at each table, from 2 to 8.
        bot: the name that every student gave their bot, if it is not `challenger` or `my_bot`.
        seed: the one that an earlier tournament shows, to play it again. Without one, the deals
            are new, and nobody can guess them.
        seconds: how long one move may take. On average, a move may take a thousandth of that.
        overwrite: replace the results that are already in `to`.
        progress: show how far it has got.

    >>> import cardgrid as cg
    >>> from pathlib import Path
    >>> Path("bots").mkdir()
    >>> for name, k in ("Ada", 2), ("Bo", 9):
    ...     code = f"import cardgrid as cg; my_bot = cg.bots.threshold({k})"
    ...     _ = Path("bots", f"{name}.py").write_text(code)
    >>> cg.tournament("bots", to="results", games=4, seed=1).league.winner
    'Ada'
    """
    source, folder = named(handins), named(to).absolute()
    players = whole(players, "players", MIN_PLAYERS, MAX_PLAYERS)
    games, seconds = whole(games, "games", 1, MOST_GAMES), request.checked_seconds(seconds)
    seed = secrets.randbits(64) if seed is None else seed
    games, players, seed = request.checked(players, games, players, seed, DEFAULT)
    _check_name(bot)
    _check_free(folder, on_or_off(overwrite, "overwrite"))
    found, absent = _find(source, folder, bot)
    _check_enough(len(found), players, absent)
    output = Output(folder, "tournament")
    with Arena({name: entry for name, (_, entry) in found.items()}, seconds) as arena:
        for name, why in arena.load(progress=progress).items():
            absent.append(Absent(found.pop(name)[0].file, name, why))
        _check_enough(len(found), players, absent)
        league = request.hold(
            dict(arena.bots), arena, games, players, seed, DEFAULT, common=False, progress=progress
        )
    entrants = {name: Entrant(x.file, y.bot, y.borrows) for name, (x, y) in found.items()}
    result = Tournament(league, entrants, sorted(absent), named(to))
    _check_free(folder, overwrite)
    _write(result, output)
    return result


def _find(
    source: Path, folder: Path, bot: str | None
) -> tuple[dict[str, tuple[HandIn, Entry]], list[Absent]]:
    """The entries by their students' names, and the files that have none."""
    read, unread = read_handins(source, scripts=True)
    ours = source.absolute() != folder and folder.is_relative_to(source.absolute())
    absent = [
        Absent(each.file, "", each.reason)
        for each in unread
        if not (ours and (source.absolute() / each.file).is_relative_to(folder))
    ]
    found = []
    others: list[Absent] = []
    for handin in read:
        try:
            found.append((handin, entry_of(handin, bot)))
        except ValueError as error:
            missing = Absent(handin.file, handin.student, str(error))
            (others if is_another_lesson(handin) else absent).append(missing)
    # An export may hold every lesson. A student who sent only those is listed, once.
    known = {handin.student for handin, _ in found} | {each.student for each in absent}
    absent += {each.student: each for each in others if each.student not in known}.values()
    short = (printable(handin.student)[: MAX_NAME - 6] for handin, _ in found)
    return dict(zip(distinct(told_apart(short)), found, strict=True)), absent


def _check_name(bot: object) -> None:
    if bot is not None and not (
        isinstance(bot, str) and bot.isidentifier() and not keyword.iskeyword(bot)
    ):
        raise ValueError(
            say(
                'bot is the name of the students’ function, such as "my_bot", not {value}.',
                value=f"{bot!r:.40}",
            )
        )


def _check_enough(bots: int, players: int, absent: list[Absent]) -> None:
    if bots > MOST_BOTS:
        raise ValueError(
            say(
                "These hand-ins hold {n} bots, and a tournament takes {most} at most. Hold one for "
                "each class.",
                n=bots,
                most=MOST_BOTS,
            )
        )
    if bots < players:
        why = say(
            "Too few bots for a table of {players}: {n} found. Ask for copies of lesson 08b with "
            "exercise 4 done, or give the bots’ name with --bot (in a notebook, bot=).",
            players=players,
            n=bots,
        )
        raise ValueError("\n".join([why, *results.listed(sorted(absent))]))


def _check_free(folder: Path, overwrite: bool) -> None:
    if not overwrite and any(os.path.lexists(folder / name) for name in results.WRITTEN):
        raise ValueError(
            say(
                "{folder} already holds results, which were left as they are. Name a new folder, "
                "or replace them with --overwrite (in a notebook, overwrite=True).",
                folder=folder,
            )
        )
    check_closed(folder / results.SHEET)


def _write(result: Tournament, output: Output) -> None:
    with output.drafting() as draft:
        (draft / results.PAGE).write_bytes(tournament_page(result).encode(errors="replace"))
        results.write_sheet(result, draft / results.SHEET)
        results.write_final(result, draft)
