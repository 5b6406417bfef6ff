"""From a file's content to its games and tallies, with all that was doubted, skipped or refused."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardgrid.classroom.sheets.blocks import Block
from cardgrid.classroom.sheets.cells import Cell, Grid
from cardgrid.classroom.sheets.exports import from_export
from cardgrid.classroom.sheets.layout import find_games
from cardgrid.classroom.sheets.report import Report
from cardgrid.classroom.sheets.rounds import read_block
from cardgrid.classroom.sheets.running import titled
from cardgrid.classroom.sheets.scores import ClassScores, Scores
from cardgrid.classroom.sheets.tabs import Tab, check_size
from cardgrid.classroom.sheets.tallies import Tally, pooled, take_tallies
from cardgrid.classroom.sheets.text_files import decode, read_text
from cardgrid.classroom.sheets.workbooks import read_workbook
from cardgrid.engine.rules import DEFAULT
from cardgrid.i18n import say


@dataclass(frozen=True)
class Options:
    """What the user settled, as `read_scores` describes it."""

    running: bool | None = None
    target: int = DEFAULT.target
    players: Sequence[str] = ()


def tabs_of(content: bytes, source: str) -> list[Tab]:
    """A file's tabs. Its content tells what it is, for its name may not."""
    check_size(source, len(content))
    if content.startswith(b"PK\x03\x04"):
        tabs = read_workbook(content, source)
    else:
        tabs = [read_text(decode(content, source), source)]
        tabs[0].may_be_exported = content.startswith(codecs.BOM_UTF8)
    filled = [tab for tab in tabs if tab.cells]
    if not filled:
        raise ValueError(
            say("{source} is empty. Check that the scores were saved in it.", source=source)
        )
    return filled


def read_tabs(tabs: list[Tab], options: Options | None = None) -> ClassScores:
    """A tab with no numbers is skipped, unless no other has any."""
    with_numbers = [t for t in tabs if sum(cell.numeric for cell in t.cells.values()) >= 2]
    read = with_numbers or tabs[:1]
    skipped = [say("{source} is no score sheet.", source=t.source) for t in tabs if t not in read]
    parts = [_read_tab(tab, options or Options()) for tab in read]
    return together([*parts, ClassScores([], skipped=skipped)])


def together(parts: list[ClassScores]) -> ClassScores:
    return ClassScores(
        [game for part in parts for game in part.games],
        [problem for part in parts for problem in part.problems],
        [each for part in parts for each in part.skipped],
        [note for part in parts for note in part.notes],
        [each for part in parts for each in part.tallies],
    )


def _read_tab(tab: Tab, options: Options) -> ClassScores:
    report, games, problems, tallies = tab.report, list[Scores](), [], list[Tally]()
    try:
        grid = tab.grid()
        blocks = from_export(grid, report) if tab.may_be_exported and not options.players else []
        if not blocks:
            tallies, taken = take_tallies(grid, report)
            grid = tab.grid(without=taken)
            if not tallies or _has_scores(grid):
                blocks = find_games(grid, report, options.players)
            else:
                for line in grid:
                    report.skip_line(line, say("it holds no score"), but_titles=True)
    except ValueError as error:
        blocks, problems = [], [str(error)]
    for n, block in enumerate(blocks, start=1):
        own = Report(tab.source)
        if len(blocks) > 1:
            own.source = say(
                "{source}, game {n} (from {cell})",
                source=tab.source,
                n=block.title or n,
                cell=block.rows[0].start.address,
            )
        _note_hidden(block, own)
        try:
            title = _title(block, blocks, grid, tab)
            games.append(read_block(block, own, options.running, options.target, title))
        except ValueError as error:
            problems.append(str(error))
    tally = pooled(tallies)
    found = [(tab.source, tally)] if tally else []
    skipped = report.skipped
    if games:  # what concerns the whole tab is told with its first game
        first = games[0]
        games[0] = replace(
            first,
            notes=report.notes + first.notes,
            skipped=skipped + first.skipped,
            tally=tally if len(blocks) == 1 else None,
        )
        skipped = [each for game in games for each in game.skipped]
    notes = [note for game in games for note in game.notes] if games else report.notes
    return ClassScores(games, problems, skipped, notes, found)


def _has_scores(grid: Grid) -> bool:
    """Besides a tally, is there more than a table's number and empty rounds?"""
    return any(
        sum(bool(cell.value) for cell in line) > 1 and not any(c.keyword == "game" for c in line)
        for line in grid
    )


def _title(block: Block, blocks: list[Block], grid: Grid, tab: Tab) -> bool | None:
    """What the last title above the names, or else the tab, says that the numbers are."""
    said, first = titled(tab.name) if tab.running is None else tab.running, block.names[0]
    names = {(cell.row, cell.column) for each in blocks for cell in each.names}
    unread = _unread_columns(blocks, grid)
    for line in grid:
        if line[0].row > first.row or block.exported:
            break
        headed = any((cell.row, cell.column) in names for cell in line)
        if not headed and sum(cell.round_number is not None for cell in line) > 1:
            continue
        cells: list[Cell] = [cell for cell in line if cell.text][: 1 if headed else None]
        cells = [cell for cell in cells if cell.column not in unread]
        titles = [title for cell in cells if (title := titled(cell.text)) is not None]
        if len(titles) == 1 and (cells[0].row, cells[0].column) not in names:
            said = titles[0]
    return said


def _unread_columns(blocks: list[Block], grid: Grid) -> set[int]:
    """Columns of other numbers. "Running total" over one is its heading, not the game's title."""
    rounds = [row for block in blocks for row in block.rows if not row.keyword]
    cells = [cell for row in rounds for cell in (row.start, *row.cells)]
    rows = {cell.row for cell in cells}
    numbers = {cell.column for line in grid for cell in line[1:] if cell.score and cell.row in rows}
    return numbers - {cell.column for cell in cells}


def _note_hidden(block: Block, report: Report) -> None:
    scores = (cell for row in block.rows for cell in row.cells if cell.score and not row.keyword)
    if cell := next((cell for cell in scores if cell.flaw == "hidden"), None):
        report.note(
            cell,
            say(
                "this score is hidden in the spreadsheet, and was counted. "
                "Show its row, column or tab, or delete it."
            ),
        )
