"""The 39 moves of the game, and how their text is read."""

from collections.abc import Iterator, Mapping
from typing import Any, Self, TypeVar

from cardgrid._errors import NotFound
from cardgrid.engine.grid import CELLS
from cardgrid.i18n import say

T = TypeVar("T")


class IllegalMove(ValueError):
    """A move that the rules forbid here. The message says why, and what is allowed.

    >>> import cardgrid as cg
    >>> try:
    ...     cg.Game().play("draw")
    ... except cg.IllegalMove as error:
    ...     print(error)
    You cannot play “draw”. A round opens with each player turning up two cards. Allowed now: ...
    """


class Move(str):
    """A move is its text, "flip A2", with the parts at hand: `.action` and `.cell`.

    >>> import cardgrid as cg
    >>> move = cg.Game().position.moves()[0]
    >>> move, move.action, move.cell
    ('flip A1', 'flip', 'A1')
    """

    action: str
    cell: str | None
    slot: int  # the cell's place in reading order, or -1

    def __new__(cls, action: str, cell: str | None = None) -> Self:
        move = super().__new__(cls, f"{action} {cell}" if cell else action)
        vars(move).update(action=action, cell=cell, slot=CELLS.index(cell) if cell else -1)
        return move

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A move cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return read_move, (str(self),)


FLIP, TAKE, SWAP = (tuple(Move(verb, cell) for cell in CELLS) for verb in ("flip", "take", "swap"))
DRAW, CLEAR, KEEP = Move("draw"), Move("clear"), Move("keep")

MOVES = (*FLIP, *TAKE, *SWAP, DRAW, CLEAR, KEEP)  # a move's code is its place here
CODES: dict[str, int] = {move: code for code, move in enumerate(MOVES)}

_EXACT: dict[str, Move] = {move: move for move in MOVES}
_LOOSE = {move.replace(" ", "").lower(): move for move in _EXACT.values()}


def read_move(text: object) -> Move:
    """The move that `text` names, in any letter case."""
    if isinstance(text, str):
        move = _EXACT.get(text) or _LOOSE.get("".join(text.split()).lower())
        if move:
            return move
    raise IllegalMove(
        say(
            "{text} is not a move. Write flip A1, take A1, draw, swap A1, clear or keep, with a "
            "column from A to D and a row from 1 to 3.",
            text=f"{text!r:.40}",
        )
    )


class ByMove(Mapping[Move, T]):
    """A value for each of some moves. A move's text, in any letter case, will do as a key."""

    def __init__(self, values: Mapping[Move, T]) -> None:
        self._values = dict(values)

    def __getitem__(self, text: str) -> T:
        try:
            return self._values[read_move(text)]
        except (IllegalMove, KeyError):
            moves = ", ".join(self)
            raise _NotListed(
                say(
                    "{text} is not a legal move here. Choose from: {moves}.",
                    text=f"{text!r:.40}",
                    moves=moves,
                )
            ) from None

    def __iter__(self) -> Iterator[Move]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)


class _NotListed(IllegalMove, NotFound):
    """A move that has no value here."""
