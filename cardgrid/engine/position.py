"""What everybody at the table knows. Odds, bots and advice are all functions of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from cardgrid._display import drawn_by
from cardgrid.engine import validation
from cardgrid.engine.grid import DOWN, GONE, Cell, Grid
from cardgrid.engine.moves import CLEAR, DRAW, FLIP, KEEP, SWAP, TAKE, Move
from cardgrid.engine.rules import DEFAULT, Rules, check_table
from cardgrid.i18n import say


@dataclass(frozen=True, init=False, repr=False)
class Position:
    """The public state of a round. It holds no face-down card.

    The arguments are also its attributes. One that no game can reach is refused.

    Args:
        grids: each seat's cards, row by row, with ? for face down and . for cleared.
        discard: the discard pile, bottom to top. Discards that you leave out count as
            unseen.
        turn: the seat to move, from 0.
        drawn: the card in the mover's hand after `draw`.
        closer: the seat that has turned up its last card first.
        totals: each seat's total from earlier rounds.
        pile: None until the first reshuffle, then the draw pile's values, sorted.
        pending: the column, such as "A", that awaits `clear` or `keep`.
        starter: during a later round's opening, the seat that will start it.
        rules: a `Rules`.

    >>> import cardgrid as cg
    >>> grids = ["7 ? 0 12 / 7 3 -1 ? / ? 2 1 4", "2 0 5 . / 1 -1 3 . / 4 0 ? ."]
    >>> position = cg.Position(grids, discard=[9, 4])
    >>> position.top, position.grid.face_down
    (4, ('B1', 'D2', 'A3'))
    """

    grids: tuple[Grid, ...]
    discard: tuple[int, ...]
    turn: int
    drawn: int | None
    closer: int | None
    totals: tuple[int, ...]
    pile: tuple[int, ...] | None
    pending: str | None
    starter: int | None
    rules: Rules

    def __init__(
        self,
        grids: Iterable[str | Iterable[Cell]],
        discard: str | Iterable[int],
        turn: int = 0,
        drawn: int | None = None,
        closer: int | None = None,
        totals: str | Iterable[int] | None = None,
        pile: str | Iterable[int] | None = None,
        pending: str | None = None,
        starter: int | None = None,
        rules: Rules = DEFAULT,
    ) -> None:
        table = validation.grids(grids)
        check_table(seats := len(table), rules)
        vars(self).update(
            grids=table,
            discard=validation.numbers(discard, "discard"),
            turn=validation.seat(turn, "turn", seats),
            drawn=None if drawn is None else validation.numbers([drawn], "drawn")[0],
            closer=None if closer is None else validation.seat(closer, "closer", seats),
            totals=(0,) * seats if totals is None else validation.numbers(totals, "totals"),
            pile=None if pile is None else tuple(sorted(validation.numbers(pile, "pile"))),
            pending=None if pending is None else validation.column(pending),
            starter=None if starter is None else validation.seat(starter, "starter", seats),
            rules=rules,
        )
        validation.check_cards(table, self.discard, self.pile, self.drawn, rules)
        validation.check_closer(table, self.turn, self.closer, self.pending)
        validation.check_turn(self.grid, self.drawn, self.pending, self.starter, self.over, rules)
        validation.check_playable(table, self.totals, self.over, rules)

    @property
    def grid(self) -> Grid:
        """The grid of the player to move."""
        return self.grids[self.turn]

    @property
    def top(self) -> int:
        """The top card of the discard pile."""
        try:
            return self.discard[-1]
        except IndexError:  # a real game that has not been told its first discard
            raise ValueError(
                say("A round begins with the card on the discard pile, as in “discard 5”.")
            ) from None

    @property
    def opening(self) -> bool:
        """Is the mover still turning up their first two cards?"""
        return self.grids[self.turn].count(DOWN) > 10

    @property
    def over(self) -> bool:
        """Has the turn come back to the closer?"""
        return self.turn == self.closer

    def moves(self) -> tuple[Move, ...]:
        """The legal moves.

        >>> import cardgrid as cg
        >>> cg.Position(["1 2 . . / 3 4 . . / 5 ? . ."] * 2, [9], drawn=0).moves()
        ('swap A1', 'swap B1', 'swap A2', 'swap B2', 'swap A3', 'swap B3', 'flip B3')
        """
        if self.over:
            return ()
        if self.pending:
            return CLEAR, KEEP
        cards = [i for i, card in enumerate(self.grid) if card != GONE]
        flips = [FLIP[i] for i, card in enumerate(self.grid) if card == DOWN]
        if self.opening:
            return tuple(flips)
        if self.drawn is None:
            return (*[TAKE[i] for i in cards], DRAW)
        return (*[SWAP[i] for i in cards], *flips)

    def unseen(self) -> Counter[int]:
        """How many cards of each value nobody has seen.

        These are the face-down cards and, until the first reshuffle, the draw pile.

        >>> import cardgrid as cg
        >>> cg.Position(["7 7 ? ? / ? ? ? ? / ? ? ? ?"] * 2, [7]).unseen()[7]
        5
        """
        seen = Counter(chain(*self.grids, self.discard, self.pile or (), [self.drawn]))
        left = ((value, count - seen.get(value, 0)) for value, count in self.rules.deck.items())
        return Counter({value: count for value, count in left if count})

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in arguments(self).items())
        return f"Position({', '.join(shown)})"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return drawn_by("display.still", "of_position", self)


def arguments(position: Position) -> dict[str, Any]:
    """The arguments of `Position` that rebuild it, less those at their default."""
    defaults = {"turn": 0, "totals": (0,) * len(position.grids), "rules": DEFAULT}
    return {
        name: list(value) if isinstance(value, tuple) else value
        for name, value in vars(position).items()
        if value != defaults.get(name)
    }


def changed(position: Position, **changes: Any) -> Position:
    """A copy with some fields changed, and no check: for changes that follow the rules."""
    copy = object.__new__(Position)
    object.__setattr__(copy, "__dict__", position.__dict__ | changes)
    return copy


def pile_size(position: Position) -> int:
    """How many cards the draw pile holds."""
    if position.pile is not None:
        return len(position.pile)
    return position.unseen().total() - sum(grid.count(DOWN) for grid in position.grids)
