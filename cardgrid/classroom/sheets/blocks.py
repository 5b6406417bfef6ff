"""One game as it was found on a tab, before its cells are read as scores."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from cardgrid.classroom.sheets.cells import Cell, Line
from cardgrid.classroom.sheets.headings import plain

Points = list[int | None]


class Row(NamedTuple):
    """A round, a totals row or a remark: its label, each player's cell, and who closed."""

    label: Cell | None
    cells: Line
    closer: Cell | None = None

    @property
    def number(self) -> int | None:
        return self.label.round_number if self.label else None

    @property
    def keyword(self) -> str | None:
        """What the label says that the row is, if not a round: "total" or "other"."""
        if not self.label:
            return None
        if plain(self.label.text) in ("min", "max"):  # as headings, these are people
            return "other"
        return self.label.keyword if self.label.keyword in ("total", "other") else None

    @property
    def points(self) -> Points:
        return [cell.score.points if cell.score else None for cell in self.cells]

    @property
    def has_scores(self) -> bool:
        return any(cell.numeric for cell in self.cells)

    @property
    def start(self) -> Cell:
        """The cell to point at in a message about the whole row."""
        return self.label or self.cells[0]


class Block(NamedTuple):
    names: Line
    rows: list[Row]
    title: str = ""
    exported: bool = False  # by the kit: each numbered row is a round, of round scores


def sums(rounds: Sequence[Sequence[int | None]]) -> list[int]:
    """Each player's total. A round missed counts nothing."""
    return [sum(score or 0 for score in column) for column in zip(*rounds, strict=True)]


def distinct(written: list[str]) -> list[str]:
    """The names, where a second Zoé becomes "Zoé (2)"."""
    names: list[str] = []
    for name in written:
        spare = (f"{name} ({n})" for n in count(2))
        names.append(next(s for s in spare if s not in names + written) if name in names else name)
    return names
