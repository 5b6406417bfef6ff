"""The tally of opening cards: the values −2 to 12 in a row or a column, with their counts."""

import re
from collections.abc import Iterator
from itertools import takewhile

from cardgrid.classroom.sheets.cells import Cell, Grid, Line, turn
from cardgrid.classroom.sheets.report import Report
from cardgrid.engine.rules import DECK
from cardgrid.i18n import say

Tally = dict[int, int]

_FEWEST_VALUES = 7  # those that never came up may be left out


def take_tallies(grid: Grid, report: Report) -> tuple[list[Tally], set[Cell]]:
    """A tab's tallies, and their cells, which are then no part of any game."""
    tallies: list[Tally] = []
    taken: set[Cell] = set()
    for lines, across in ((grid, True), (turn(grid), False)):
        for i, line in enumerate(lines):
            for span in _runs_of_values(line, alone=len(lines) == 2):
                if line[span.start] in taken:
                    continue
                beside = list(takewhile(_are_counts, _neighbours(lines, i, span, across)))
                found = [line[span], *beside]
                taken |= {
                    cell for each in lines[i : i + len(found)] for cell in _around(each, span)
                }
                if tally := _tally(line[span], beside, report):
                    tallies.append(tally)
    return tallies, taken


def pooled(tallies: list[Tally]) -> Tally | None:
    return {value: sum(tally[value] for tally in tallies) for value in DECK} if tallies else None


def _runs_of_values(line: Line, alone: bool = False) -> Iterator[slice]:
    """Card values, in order or all fifteen. Round numbers have no negative one.

    `alone`: there is but one other line, so these cannot be the rounds of several players.
    """
    start = 0
    while start < len(line):
        seen: list[float] = []
        for cell in line[start : start + len(DECK)]:
            if cell.value is None or cell.value not in DECK or cell.value in seen:
                break
            seen.append(cell.value)
        ordered = sorted(seen) in (seen, seen[::-1]) or len(seen) > len(DECK) - 3
        if len(seen) >= _FEWEST_VALUES and ordered and min(seen) < (1 if alone else 0):
            yield slice(start, start := start + len(seen))
        else:
            start += 1


def _neighbours(lines: Grid, i: int, span: slice, across: bool) -> Iterator[Line]:
    for j in range(i + 1, len(lines)):
        before, cell = lines[j - 1][span.start], lines[j][span.start]
        gap = cell.row - before.row if across else cell.column - before.column
        if gap > 1 and not (across and j == i + 1):
            return
        yield lines[j][span]


def _are_counts(cells: Line) -> bool:
    counted = sum(cell.numeric or _count(cell) is not None for cell in cells if cell.text)
    return 2 * counted > sum(bool(cell.text) for cell in cells) and not any(_runs_of_values(cells))


def _around(line: Line, span: slice) -> Line:
    """With the heading before it, and the total after it."""
    before = [cell for cell in line[max(span.start - 1, 0) : span.start] if not cell.score]
    after = line[span.stop : span.stop + 1]
    total = sum(_count(cell) or 0 for cell in line[span])
    return [*before, *line[span], *(c for c in after if c.keyword == "total" or c.value == total)]


def _count(cell: Cell) -> int | None:
    if re.fullmatch(r"[|/\\Il ]+", cell.text):
        return len(cell.text.replace(" ", ""))
    if cell.absent:
        return 0
    return cell.score.points if cell.score and cell.score.points >= 0 else None


def _tally(values: Line, lines: list[Line], report: Report) -> Tally | None:
    columns: list[list[int]] = []
    for cells in lines:
        if bad := next((cell for cell in cells if _count(cell) is None), None):
            report.note(
                bad,
                say(
                    "“{text}” is not a count, so this line of the tally was left out. "
                    "Write a whole number, or a | for each card.",
                    text=bad.quoted,
                ),
            )
        else:
            columns.append([_count(cell) or 0 for cell in cells])
    if len(columns) > 1 and columns[-1] == [sum(n) for n in zip(*columns[:-1], strict=True)]:
        columns = columns[-1:]
    if len(columns) > 1:
        report.note(
            values[0],
            say(
                "this tally has {n} lines of counts, and they were added up. "
                "Remove any that is not a count of opening cards.",
                n=len(columns),
            ),
        )
    counts = {cell.value: sum(column[i] for column in columns) for i, cell in enumerate(values)}
    return {value: counts.get(value, 0) for value in DECK} if any(counts.values()) else None
