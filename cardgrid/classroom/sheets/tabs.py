"""A tab: the filled cells of one sheet, whatever file they came from, within limits of size."""

from bisect import bisect_left
from collections.abc import Collection
from itertools import product

from cardgrid.classroom.sheets.cells import Cell, Grid, tidy
from cardgrid.classroom.sheets.report import Report
from cardgrid.i18n import number, say

MAX_BYTES = 5_000_000
MAX_UNPACKED = 10_000_000
MAX_CELLS = 50_000
MAX_TABS = 200
EVERY = range(10**18)  # row or column


class Tab:
    def __init__(self, source: str, name: str = "") -> None:
        self.name = name
        self.source = say("{source}, tab “{tab}”", source=source, tab=name) if name else source
        self.cells: dict[tuple[int, int], Cell] = {}
        self.flaws: list[tuple[range, range, str]] = []
        self.report = Report(self.source)
        self.running: bool | None = None  # if the way that it is written tells
        self.may_be_exported = False

    def put(self, row: int, column: int, text: str) -> None:
        if text and (text := tidy(text)):
            self.cells[row, column] = Cell(text, row, column)
            self._limit(len(self.cells))

    def mark(self, rows: range, columns: range, flaw: str) -> None:
        """Give the cells of a rectangle a `Cell.flaw`."""
        self.flaws.append((rows, columns, flaw))

    def grid(self, without: Collection[Cell] = ()) -> Grid:
        """A rectangle of cells, without the rows and the columns that are wholly empty."""
        gone = {(cell.row, cell.column) for cell in without}
        cells = {place: cell for place, cell in self.cells.items() if place not in gone}
        rows, columns = sorted({r for r, _ in cells}), sorted({c for _, c in cells})
        self._limit(len(rows) * len(columns))
        flawed: dict[tuple[int, int], str] = {}
        area = 0
        for down, across, flaw in sorted(self.flaws, key=lambda each: each[2] == "merged"):
            places = list(product(_among(rows, down), _among(columns, across)))
            self._limit((area := area + len(places)) // 4)  # a cell can be hidden in three ways
            flawed |= dict.fromkeys(places, flaw)
        if covered := [place for place in cells if flawed.get(place) == "merged"]:
            for place in covered:
                self.report.skip(self.cells.pop(place), say("it lies under a merged cell"))
            return self.grid(without)
        return [
            [
                Cell(cells[r, c].text if (r, c) in cells else "", r, c, flawed.get((r, c), ""))
                for c in columns
            ]
            for r in rows
        ]

    def _limit(self, cells: int) -> None:
        if cells > MAX_CELLS:
            raise too_many_cells(self.source)


def too_many_cells(source: str) -> ValueError:
    return ValueError(
        say(
            "{source} is too large for a score sheet: the limit is {most} cells. "
            "Copy the scores alone into a new file.",
            source=source,
            most=number(MAX_CELLS),
        )
    )


def check_size(source: str, size: int, most: int = MAX_BYTES) -> None:
    if size > most:
        raise ValueError(
            say(
                "{source} is too large for a score sheet: the limit is {most} MB. "
                "Copy the scores alone into a new file.",
                source=source,
                most=most // 10**6,
            )
        )


def _among(used: list[int], span: range) -> list[int]:
    return used[bisect_left(used, span.start) : bisect_left(used, span.stop)]
