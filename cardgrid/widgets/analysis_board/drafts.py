"""A *draft* is a position that is being set up. Nothing has checked it, and it may be impossible.

Each function here returns a new one.
"""

from collections.abc import Sequence
from typing import Any

from cardgrid.analysis.wording import is_you
from cardgrid.engine.grid import COLUMNS, DOWN, FRESH, GONE, Cell, is_triple, trusted
from cardgrid.engine.position import Position, changed
from cardgrid.engine.rules import Rules
from cardgrid.i18n import say
from cardgrid.odds.forgotten import cleared_columns, forgets_discards, triples_discarded


def blank(seats: int, rules: Rules) -> Position:
    """Every card face down, and a middling one on the discard pile."""
    values = list(rules.deck)
    return Position([FRESH] * seats, [values[len(values) // 2]], rules=rules)


def checked(draft: Position, names: Sequence[str]) -> Position:
    """The position that the draft stands for, or a ValueError that says what is wrong."""
    if draft.over:
        raise ValueError(
            say(
                "You have no face-down card and are to play, so the round is over. "
                "To go on, give the turn to another player, put a card face down, or undo."
                if is_you(names[draft.turn])
                else "{name} has no face-down card and is to play, so the round is over. "
                "To go on, give the turn to another player, put a card face down, or undo.",
                name=names[draft.turn],
            )
        )
    for name, grid in zip(names, draft.grids, strict=False):
        if draft.rules.must_clear and any(map(is_triple, grid.columns)):
            raise ValueError(
                say(
                    "You have a column of three equal cards, but clearing is compulsory. "
                    "Mark the column as cleared, or change the rules."
                    if is_you(name)
                    else "{name} has a column of three equal cards, but clearing is compulsory. "
                    "Mark the column as cleared, or change the rules.",
                    name=name,
                )
            )
    return Position(**vars(draft))


def edited(draft: Position, **changes: Any) -> Position:
    """The draft with these changes, and with whatever follows from them."""
    draft = changed(draft, **changes)
    column = draft.pending and draft.grid.columns[COLUMNS.index(draft.pending)]
    awaits = column and is_triple(column) and draft.drawn is None and not draft.rules.must_clear
    pending = draft.pending if awaits or "pending" in changes else None
    draft = changed(draft, pending=pending, starter=draft.starter if draft.opening else None)
    return changed(draft, closer=_closer(draft))


def with_card(draft: Position, seat: int, slot: int, card: Cell) -> Position:
    """A column is cleared whole, and comes back whole."""
    cells = list(draft.grids[seat])
    if GONE in (card, cells[slot]):
        cells[slot % 4 :: 4] = [GONE if card == GONE else DOWN] * 3
    cells[slot] = card
    return edited(draft, grids=(*draft.grids[:seat], trusted(cells), *draft.grids[seat + 1 :]))


def lacks_cleared_cards(draft: Position) -> bool:
    """Might the cards of a cleared column be missing from the piles?"""
    if draft.pile is not None:
        return forgets_discards(draft)
    return len(cleared_columns(draft)) > triples_discarded(draft)


def threes_left(draft: Position) -> list[int]:
    """The values of which three cards are still unseen."""
    return [value for value, count in draft.unseen().items() if count >= 3]


def with_three(draft: Position, value: int) -> Position:
    """The cards of a cleared column go under the top discard."""
    return edited(draft, discard=(*draft.discard[:-1], *[value] * 3, *draft.discard[-1:]))


def without_three(draft: Position, value: int) -> Position:
    """Take them out again, if they are still there."""
    discard = draft.discard
    for at in range(len(discard) - 3):
        if discard[at : at + 3] == (value,) * 3:
            return edited(draft, discard=discard[:at] + discard[at + 3 :])
    return draft


def with_seats(draft: Position, seats: int) -> Position:
    return edited(
        draft,
        grids=(*draft.grids, *[FRESH] * seats)[:seats],
        totals=(*draft.totals, *[0] * seats)[:seats],
        turn=draft.turn if draft.turn < seats else 0,
        starter=None,
    )


def wiped(draft: Position) -> Position:
    """A new deal for the same players, totals and rules."""
    grids, top = (FRESH,) * len(draft.grids), draft.discard[-1:]
    return edited(draft, grids=grids, discard=top, drawn=None, pile=None, turn=0)


def _closer(draft: Position) -> int | None:
    """Whoever still has a turn has a face-down card. So the first who has none has closed."""
    seats = len(draft.grids)
    order = ((draft.turn + later) % seats for later in range(bool(draft.pending), seats))
    return next((seat for seat in order if DOWN not in draft.grids[seat]), None)
