"""Reading one game, or a whole class's, from files, folders or pasted text."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast

from cardgrid._files import StrPath
from cardgrid.classroom.sheets.layout import find_games, says_running
from cardgrid.classroom.sheets.report import Report
from cardgrid.classroom.sheets.rounds import read_block
from cardgrid.classroom.sheets.scores import ClassScores, Scores, SheetWarning
from cardgrid.classroom.sheets.tabs import MAX_BYTES, Tab, check_size
from cardgrid.classroom.sheets.text_files import decode, read_text
from cardgrid.classroom.sheets.workbooks import read_workbook
from cardgrid.engine.rules import DEFAULT, MAX_TARGET, whole
from cardgrid.i18n import say

MAX_FILES = 500


def read_scores(
    path: StrPath,
    *,
    running: bool | None = None,
    tab: str | None = None,
    target: int = DEFAULT.target,
) -> Scores:
    """One game's score sheet, from a CSV, xlsx or ods file, or from text pasted in its place.

    Args:
        path: the file, or the text.
        running: True if the numbers are running totals, False if they are round scores.
        tab: which tab of a workbook, if several hold games.
        target: the total that ended the game.

    >>> import cardgrid as cg
    >>> cg.read_scores("Round,Ana,Bo\\n1,12,18x2\\n2,31,8").totals
    [43, 44]
    """
    _check_options(running, target)
    tabs = _open(path) if tab is None else _named(_open(path), tab)
    with_numbers = [t for t in tabs if sum(cell.numeric for cell in t.cells.values()) >= 2]
    found = read_tabs(with_numbers or tabs[:1], running, target)
    if not found.games:
        raise ValueError("\n".join(found.problems))
    if len(found) > 1 or (found.problems and len(with_numbers) == 1):
        sources = [game.source for game in found][:5] + found.problems[:5]
        raise ValueError(
            say(
                "There are several games here. Read them all with cg.read_class, or put each on "
                'its own tab and choose one with tab="…".\n{sources}',
                sources="\n".join(sources),
            )
        )
    _warn(found)
    return found[0]


def read_class(
    path: StrPath | Iterable[StrPath], *, running: bool | None = None, target: int = DEFAULT.target
) -> ClassScores:
    """Every game in a folder, a workbook or a list of files. A bad sheet is named and left out.

    Args:
        path: a folder, a file, pasted text, or a list of those.
        running: True if all the numbers are running totals, False if they are round scores.
        target: the total that ended the games.

    >>> import cardgrid as cg
    >>> from cardgrid.classroom import sheets
    >>> cg.read_class(sheets.SAMPLES)
    <ClassScores: 6 games, 24 rounds>
    """
    _check_options(running, target)
    single = isinstance(path, str | os.PathLike) or not isinstance(path, Iterable)
    paths = cast("Iterable[StrPath]", [path] if single else path)
    files = [file for given in paths for file in _files(given)]
    games: list[Scores] = []
    problems: list[str] = []
    for file, name in files:
        try:
            found = read_tabs(_open(file, name), running, target)
        except ValueError as error:
            found = ClassScores([], [str(error)])
        games += found.games
        problems += found.problems
    if not games:
        raise ValueError(
            "\n".join(problems)
            or say(
                "{source} holds no score sheet. Put the CSV, xlsx or ods files in it.", source=path
            )
        )
    _note_copies(games)
    _warn(found := ClassScores(games, problems))
    return found


def tabs_of(content: bytes, source: str) -> list[Tab]:
    """A file's tabs. Its content tells what it is, for its name may not."""
    check_size(source, len(content))
    if content.startswith(b"PK\x03\x04"):
        tabs = read_workbook(content, source)
    else:
        tabs = [read_text(decode(content, source), source)]
    filled = [tab for tab in tabs if tab.cells]
    if not filled:
        raise ValueError(
            say("{source} is empty. Check that the scores were saved in it.", source=source)
        )
    return filled


def read_tabs(
    tabs: list[Tab], running: bool | None = None, target: int = DEFAULT.target
) -> ClassScores:
    found = ClassScores([], [])
    for tab in tabs:
        try:
            blocks = find_games(grid := tab.grid(), layout := Report(tab.source))
        except ValueError as error:
            found.problems.append(str(error))
            continue
        reading = says_running(grid) if running is None else running
        for n, block in enumerate(blocks, start=1):
            report = Report(tab.source)
            if len(blocks) > 1:
                start = block.rows[0].start.address
                report.source = say(
                    "{source}, game {n} (from {cell})",
                    source=tab.source,
                    n=block.title or n,
                    cell=start,
                )
            try:
                game = read_block(block, report, reading, target)
            except ValueError as error:
                found.problems.append(str(error))
                continue
            found.games.append(replace(game, notes=layout.notes + game.notes))
            layout.notes = []
    return found


def _check_options(running: bool | None, target: int) -> None:
    if running not in (None, True, False):
        raise ValueError(
            say(
                "{name} must be True or False, not {value}.",
                name="running",
                value=f"{running!r:.40}",
            )
        )
    whole(target, "target", 1, MAX_TARGET)


def _is_pasted(path: object) -> bool:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(
            say(
                "Give a file name, or the text copied from a spreadsheet, not {value}.",
                value=f"{path!r:.40}",
            )
        )
    return isinstance(path, str) and bool(re.search("[\n\r\t]", path))


def _open(path: StrPath, name: str | None = None) -> list[Tab]:
    if _is_pasted(path):
        return tabs_of(str(path).encode(errors="replace"), say("Pasted text"))
    file, source = Path(os.path.expanduser(path)), name or os.fspath(path)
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
        why = error.strerror or error
        raise ValueError(
            say(
                "Could not read {path} ({why}). Check the file's name and folder.",
                path=source,
                why=why,
            )
        ) from error
    return tabs_of(content, source)


def _named(tabs: list[Tab], name: str) -> list[Tab]:
    if chosen := [tab for tab in tabs if tab.name == name]:
        return chosen
    names = ", ".join(repr(tab.name) for tab in tabs if tab.name) or "–"
    raise ValueError(
        say("No tab with scores is named {tab}. Choose from: {names}.", tab=repr(name), names=names)
    )


def _files(path: StrPath) -> Iterator[tuple[StrPath, str | None]]:
    """The path itself, or a folder's files with their short names, table 2 before table 10."""
    if _is_pasted(path) or not os.path.isdir(folder := Path(os.path.expanduser(path))):
        yield path, None
        return
    names: list[str] = []
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__"))]
        sheets = [Path(parent, name) for name in files if not _is_clutter(name)]
        names += [file.relative_to(folder).as_posix() for file in sheets if file.is_file()]
        if len(names) > MAX_FILES:
            raise ValueError(
                say(
                    "{source} holds more than {most} files. "
                    "Put the score sheets in a folder of their own.",
                    source=path,
                    most=MAX_FILES,
                )
            )
    for name in sorted(names, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(9), name)):
        yield folder / name, name


def _is_clutter(name: str) -> bool:
    """Is it a lock file, a system's own file, or something else that is never a sheet?"""
    return name.startswith((".", "~$")) or name.lower().endswith(
        (".md", ".ipynb", ".py", ".json", ".ini", ".db", ".html")
    )


def _note_copies(games: list[Scores]) -> None:
    seen: dict[str, Scores] = {}
    for game in games:
        if (first := seen.setdefault(repr((game.players, game.rounds)), game)) is not game:
            game.notes.append(
                say(
                    "{source} has the same names and scores as {first}, and both are counted. "
                    "If it is a copy, remove it.",
                    source=game.source,
                    first=first.source,
                )
            )


def _warn(found: ClassScores) -> None:
    left_out = [say("Left out: {problem}", problem=problem) for problem in found.problems]
    for message in left_out + [note for game in found for note in game.notes]:
        warnings.warn(message, SheetWarning, stacklevel=3)
