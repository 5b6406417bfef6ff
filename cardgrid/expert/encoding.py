"""A position as a "view": one flat list of whole numbers, which the kernel can fill in too."""

from functools import lru_cache

from cardgrid.engine import grid
from cardgrid.engine.position import Position, pile_size
from cardgrid.engine.rules import Rules
from cardgrid.expert.columns import DOWN, GONE, VALUES
from cardgrid.odds.cards import drawable, one_pool

NOBODY = NOTHING = -1

# Where each fact stands in the list.
PLAYERS, TURN, CLOSER, STARTER, OPENING, MUST_CLEAR = range(6)
TOP, DRAWN, PENDING, PILE, DISCARDS, RESHUFFLED = range(6, 12)
UNSEEN = 12  # how many of each code could be face down
DRAWABLE = UNSEEN + VALUES  # how many of each code could be drawn
TOTALS = DRAWABLE + VALUES  # by seat, as if the game were played to 100
CELLS = TOTALS + 8  # twelve codes for each seat
SIZE = CELLS + 96


@lru_cache(maxsize=16)
def codes(rules: Rules) -> dict[grid.Cell, int]:
    """Each card's code. A deck with values outside -2 to 12 is squeezed into that range."""
    low, span = min(-2, *rules.deck), spread(rules)
    cards = {value: ((value - low) * 14 + span // 2) // span for value in rules.deck}
    return {grid.DOWN: DOWN, grid.GONE: GONE, **cards}  # type: ignore[dict-item]


def spread(rules: Rules) -> int:
    """How many points lie between code 0 and code 14."""
    return max(12, *rules.deck) - min(-2, *rules.deck)


def view_of(position: Position) -> list[int]:
    code, view = codes(position.rules), [0] * SIZE
    view[:UNSEEN] = (
        len(position.grids),
        position.turn,
        NOBODY if position.closer is None else position.closer,
        NOBODY if position.starter is None else position.starter,
        int(position.opening),
        int(position.rules.must_clear),
        code[position.top],
        NOTHING if position.drawn is None else code[position.drawn],
        NOTHING if position.pending is None else grid.COLUMNS.index(position.pending),
        pile_size(position),
        len(position.discard),
        int(position.pile is not None),
    )
    unseen = position.unseen()
    for value, count in unseen.items():
        view[UNSEEN + code[value]] += count
    for value, count in (unseen if one_pool(position) else drawable(position)).items():
        view[DRAWABLE + code[value]] += count
    for seat, cells in enumerate(position.grids):
        view[TOTALS + seat] = position.totals[seat] + 100 - position.rules.target
        view[CELLS + 12 * seat : CELLS + 12 * seat + 12] = [code[cell] for cell in cells]
    return view
