"""One player's twelve cards, as everybody sees them."""

import re
from collections.abc import Iterable
from typing import Any, Final, Self

from cardgrid._errors import WrongType
from cardgrid.i18n import say

DOWN: Final = "?"  # a face-down card
GONE: Final = "."  # the place of a cleared card
COLUMNS = "ABCD"
CELLS = tuple(column + row for row in "123" for column in COLUMNS)  # reading order: A1, B1, ...

Cell = int | str  # a face-up card's value, DOWN or GONE

_DASHES = str.maketrans("−–—‐‑﹣－", "-------")


class Grid(tuple[Cell, ...]):
    """Four columns of three, written row by row. A cell is a number, "?" or, once cleared, ".".

    >>> import cardgrid as cg
    >>> grid = cg.Position(["7 ? 0 . / 7 3 -1 . / ? 2 1 ."] * 2, [4]).grid
    >>> grid["B2"], grid.showing, grid.face_down
    (3, 19, ('B1', 'A3'))
    >>> grid.face_up["A1"], grid.columns[0]
    (7, (7, 7, '?'))
    """

    __slots__ = ()

    def __new__(cls, cells: str | Iterable[Cell]) -> Self:
        if not isinstance(cells, Iterable):
            raise ValueError(
                say(
                    'A grid is three rows of four cards, such as "7 ? 0 12 / 7 3 -1 ? / ? '
                    '2 1 4", not {grid}.',
                    grid=f"{cells!r:.60}",
                )
            )
        text = cells if isinstance(cells, str) else " ".join(map(_cell_or_row, cells))
        rows = [row for line in re.split(r"[/\r\n]", text) if (row := tokens(line))]
        if [len(row) for row in rows] not in ([4, 4, 4], [12]):
            raise ValueError(
                say(
                    'A grid is three rows of four cards, such as "7 ? 0 12 / 7 3 -1 ? / ? '
                    '2 1 4", not {grid}.',
                    grid=f"{text!r:.60}",
                )
            )
        grid = super().__new__(cls, (_cell(token) for row in rows for token in row))
        for name, column in zip(COLUMNS, grid.columns, strict=True):
            if 0 < column.count(GONE) < 3:
                raise ValueError(
                    say(
                        'Column {column} of "{grid}" is partly cleared. '
                        "A column is cleared whole: write . three times or not at all.",
                        column=name,
                        grid=grid,
                    )
                )
        return grid

    @property
    def face_up(self) -> dict[str, int]:
        """The face-up cards by cell, in reading order: {"A1": 7, "C1": 0, ...}."""
        return {CELLS[i]: card for i, card in enumerate(self) if isinstance(card, int)}

    @property
    def face_down(self) -> tuple[str, ...]:
        """The cells that are face down, in reading order."""
        return tuple([CELLS[i] for i, card in enumerate(self) if card == DOWN])

    @property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        """Columns A to D, each from the top."""
        cells = tuple(self)
        return cells[0::4], cells[1::4], cells[2::4], cells[3::4]

    @property
    def showing(self) -> int:
        """The sum of the face-up cards."""
        return sum([card for card in self if isinstance(card, int)])

    def __getitem__(self, cell: Any) -> Any:
        """A cell by its name, `grid["A1"]`, or by its place in reading order, `grid[0]`."""
        try:
            return tuple.__getitem__(
                self, CELLS.index(cell.upper()) if isinstance(cell, str) else cell
            )
        except (ValueError, TypeError):
            raise WrongType(
                say(
                    "{cell} is not a cell. Columns run from A to D and rows from 1 to 3, as in B2.",
                    cell=f"{cell!r:.20}",
                )
            ) from None

    def __str__(self) -> str:
        return " / ".join(" ".join(map(str, self[i : i + 4])) for i in (0, 4, 8))

    def __repr__(self) -> str:
        return repr(str(self))


def trusted(cells: Iterable[Cell]) -> Grid:
    """A grid from cells that the engine made itself, with no check."""
    return tuple.__new__(Grid, cells)


def is_triple(column: tuple[Cell, ...] | list[Cell]) -> bool:
    """Are these three equal face-up cards?"""
    return column[0] == column[1] == column[2] and isinstance(column[0], int)


def tokens(text: str) -> list[str]:
    """The cards in typed text, whatever separates them and whichever minus sign they have."""
    return re.findall(r"[^\s,;|]+", text.translate(_DASHES))


def card_value(token: str) -> int:
    """The number that a typed card shows."""
    if not re.fullmatch(r"[-+]?[0-9]{1,4}", token):
        raise ValueError(
            say(
                "{card} is not a card. Write a whole number; in a grid, ? is face down and . "
                "is cleared.",
                card=f"{token!r:.20}",
            )
        )
    return int(token)


def _cell_or_row(item: object) -> str:
    if isinstance(item, str):
        return f"/ {item} /" if len(tokens(item)) > 1 else item
    return f"/ {' '.join(map(str, item))} /" if isinstance(item, Iterable) else str(item)


def _cell(token: str) -> Cell:
    return DOWN if token == DOWN else GONE if token == GONE else card_value(token)


cell_at = tuple.__getitem__  # grid[slot] for the engine, which has no need of cells' names
FRESH = trusted([DOWN] * 12)
