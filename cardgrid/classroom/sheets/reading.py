"""Reading one game, or a whole class's, from files, folders or pasted text."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import cast

from cardgrid._errors import WrongType
from cardgrid._files import StrPath, named
from cardgrid.classroom.sheets.blocks import distinct
from cardgrid.classroom.sheets.cells import tidy
from cardgrid.classroom.sheets.folders import MAX_FILES, cannot_read, listing
from cardgrid.classroom.sheets.games import Options, read_tabs, tabs_of, together
from cardgrid.classroom.sheets.headings import without_score_word
from cardgrid.classroom.sheets.layout import nobody_is_there
from cardgrid.classroom.sheets.scores import ClassScores, Scores, SheetWarning
from cardgrid.classroom.sheets.tabs import MAX_BYTES, Tab
from cardgrid.classroom.sheets.tallies import pooled
from cardgrid.engine.rules import DEFAULT, MAX_PLAYERS, MAX_TARGET, MIN_PLAYERS, on_or_off, whole
from cardgrid.i18n import say


def read_scores(
    path: StrPath,
    *,
    running: bool | None = None,
    tab: str | None = None,
    target: int = DEFAULT.target,
    players: Iterable[str] | None = None,
) -> Scores:
    """One game's score sheet, from a CSV, xlsx or ods file, or from text pasted in its place.

    Args:
        path: the file, or the text.
        running: True if the numbers are running totals, False if they are round scores.
        tab: which tab of a workbook, if several hold games.
        target: the total that ended the game.
        players: the names to read, where it is in doubt who is a player.

    >>> import cardgrid as cg
    >>> cg.read_scores("Round,Ana,Bo\\n1,12,18x2\\n2,31,8").totals
    [43, 44]
    """
    options = _options(running, target, players)
    tabs = _open(path) if tab is None else _named(_open(path), tab)
    found = read_tabs(tabs, options)
    if not found.games:
        raise _no_game(found, tabs[0].source)
    shares_its_tab = all(found[0].source != each.source for each in tabs)
    if len(found) > 1 or shares_its_tab:
        sources = [game.source for game in found][:5] + found.problems[:5]
        raise ValueError(
            say(
                "There are several games here. Read them all with cg.read_class, or put each on "
                'its own tab and choose one with tab="…".\n{sources}',
                sources="\n".join(sources),
            )
        )
    _check_all_found(found, options, found[0].source)
    return replace(found[0], notes=_warn(found), skipped=found.skipped, tally=found.tally)


def read_class(
    path: StrPath | Iterable[StrPath],
    *,
    running: bool | None = None,
    target: int = DEFAULT.target,
    players: Iterable[str] | None = None,
) -> ClassScores:
    """Every game in a folder, a workbook or a list of files. A bad sheet is named and left out.

    Args:
        path: a folder, a file, pasted text, or a list of those.
        running: True if all the numbers are running totals, False if they are round scores.
        target: the total that ended the games.
        players: the names of the whole class, where it is in doubt who is a player.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import sheets
    >>> cg.read_class(sheets.SAMPLES)
    <ClassScores: 6 games, 24 rounds>
    """
    found = gather(path, _options(running, target, players))
    if not found.games:
        raise _no_game(found, path)
    _warn(found)
    return found


def gather(path: StrPath | Iterable[StrPath], options: Options | None = None) -> ClassScores:
    """`read_class`, but with no warning, and no error if there is no game."""
    single = isinstance(path, str | bytes | os.PathLike) or not isinstance(path, Iterable)
    paths = list(islice(cast("Iterable[StrPath]", [path] if single else path), MAX_FILES + 1))
    if len(paths) > MAX_FILES:
        raise ValueError(say("Give at most {most} files at a time.", most=MAX_FILES))
    found = together([part for given in paths for part in _parts(given, options)])
    _note_copies(found)
    return found


def _parts(path: StrPath, options: Options | None) -> Iterator[ClassScores]:
    files: list[tuple[StrPath, str | None]] = [(path, None)]
    if not _is_pasted(path) and os.path.isdir(folder := named(path)):
        inside = listing(folder)
        files = [(folder / name, name) for name in inside.names]
        yield ClassScores([], inside.problems, inside.skipped)
    for file, name in files:
        try:
            yield read_tabs(_open(file, name), options)
        except ValueError as error:
            yield ClassScores([], [str(error)])


def _options(running: bool | None, target: int, players: Iterable[str] | None) -> Options:
    if running is not None and not (isinstance(running, int) and running in (0, 1)):
        running = on_or_off(running, "running")
    return Options(running, whole(target, "target", 1, MAX_TARGET), _names(players))


def _names(players: Iterable[str] | None) -> list[str]:
    if players is None:
        return []
    listed = isinstance(players, Iterable) and not isinstance(players, str)
    names = list(islice(players, MAX_FILES * MAX_PLAYERS)) if listed else []
    if len(names) < MIN_PLAYERS or not all(isinstance(n, str) and n.strip() for n in names):
        raise WrongType(
            say(
                'players must be a list of two names or more, such as ["Ana", "Bo"], not {value}.',
                value=f"{players!r:.40}",
            )
        )
    return distinct([tidy(name) for name in names])


def _check_all_found(found: ClassScores, options: Options, source: str) -> None:
    there = {without_score_word(name).casefold() for game in found for name in game.players}
    if missing := [n for n in options.players if without_score_word(n).casefold() not in there]:
        raise nobody_is_there(missing, source)


def _no_game(found: ClassScores, source: object) -> ValueError:
    tallies = [
        say(
            "{source} is a tally of cards, not a game. "
            "Put it in a folder with the score sheets, and read them with cg.read_class.",
            source=where,
        )
        for where, _ in found.tallies
    ]
    empty = say(
        "{source} holds no score sheet. Put the CSV, xlsx or ods files in it.", source=source
    )
    return ValueError("\n".join(found.problems + tallies or [empty, *found.skipped]))


def _is_pasted(path: object) -> bool:
    if not isinstance(path, str | os.PathLike):
        raise WrongType(
            say(
                "Give a file name, or the text copied from a spreadsheet, not {value}.",
                value=f"{path!r:.40}",
            )
        )
    return isinstance(path, str) and bool(re.search("[\n\r\t]", path))


def _open(path: StrPath, name: str | None = None) -> list[Tab]:
    if _is_pasted(path):
        return tabs_of(str(path).encode(errors="replace"), say("Pasted text"))
    file, source = named(path), name or os.fsdecode(path)
    if os.path.isdir(file):
        raise ValueError(
            say(
                "{source} is a folder. Read it with cg.read_class, or give one of its files.",
                source=source,
            )
        )
    try:
        with file.open("rb") as opened:
            content = opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(cannot_read(source, error)) from error
    return tabs_of(content, source)


def _named(tabs: list[Tab], name: str) -> list[Tab]:
    if chosen := [tab for tab in tabs if isinstance(name, str) and tab.name == name]:
        return chosen
    names = ", ".join(repr(tab.name) for tab in tabs if tab.name) or "–"
    raise ValueError(
        say("No tab with scores is named {tab}. Choose from: {names}.", tab=repr(name), names=names)
    )


def _note_copies(found: ClassScores) -> None:
    """The same game or tally twice, or a tally that is the sum of the others."""
    seen: dict[str, Scores] = {}
    for game in found:
        if (first := seen.setdefault(repr((game.players, game.rounds)), game)) is not game:
            note = say(
                "{source} has the same names and scores as {first}, and both are counted. "
                "If it is a copy, remove it.",
                source=game.source,
                first=first.source,
            )
            game.notes.append(note)
            found.notes.append(note)
    tallies = [tally for _, tally in found.tallies]
    twice = {value: count / 2 for value, count in (pooled(tallies) or {}).items()}
    for i, (source, tally) in enumerate(found.tallies):
        if tally in tallies[:i] or (len(tallies) > 2 and tally == twice):
            found.notes.append(
                say(
                    "The tally of {source} repeats another, or the sum of the others, and all are "
                    "counted. If it is a copy, remove it.",
                    source=source,
                )
            )


def _warn(found: ClassScores) -> list[str]:
    left_out = [say("Left out: {problem}", problem=problem) for problem in found.problems]
    for message in left_out + found.notes:
        warnings.warn(message, SheetWarning, stacklevel=3)
    return left_out + found.notes
