"""A table as one NumPy record, and the ways to lay it: by a deal, or from a position.

A cell is row * 4 + column. Players may read every field but `hidden`, `pile` and `state`.
"""

from typing import Any

import numpy as np

from cardgrid.engine import dealer
from cardgrid.engine.grid import COLUMNS
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_CARDS, MAX_PLAYERS, MAX_VALUE, SWITCHES, Rules, all_cards
from cardgrid.kernel.compiling import inlined, lean
from cardgrid.kernel.vectors import copy_into, either, sum_above

Table = Any  # a record of LAYOUT; compiled functions change it in place

DOWN, GONE = -128, -127  # cells; any face-up card is above both
NO_CARD = -128  # `drawn`, with an empty hand
NOBODY = -1  # `closer`, `starter`, `pending`
ZERO = MAX_VALUE  # cards of value v are counted at index v + ZERO
VALUES = 2 * MAX_VALUE + 16  # with room to read sixteen counts from any value

GAMMA = np.uint64(dealer.GAMMA)
u64: Any = np.uint64  # as an index, it spares numba a check for negative ones
i64: Any = np.int64

LAYOUT = np.dtype(
    [
        ("cells", "i1", (MAX_PLAYERS, 16)),  # a value, DOWN or GONE; the last four are padding
        ("hidden", "i1", (MAX_PLAYERS, 16)),  # the card dealt to each cell
        ("downs", "i8", MAX_PLAYERS),  # how many cards each seat has face down
        ("totals", "i8", MAX_PLAYERS),  # before this round
        ("scores", "i8", MAX_PLAYERS),  # of this round, once `score` has run
        ("seating", "u8", MAX_PLAYERS),  # which bot has each seat
        ("limits", "i8", MAX_PLAYERS),  # each seat's threshold, for `sprint`
        ("state", "u8"),  # of the random generator
        ("players", "i8"),
        ("turn", "i8"),
        ("turns", "i8"),  # played in this round, without the opening
        ("closer", "i8"),
        ("starter", "i8"),
        ("pending", "i8"),  # a column, from 0
        ("drawn", "i8"),
        ("left", "i8"),  # cards in `pile`
        ("discards", "i8"),  # cards in `discard`
        ("reshuffled", "i8"),
        ("unseen_count", "i8"),
        ("unseen_sum", "i8"),
        *((switch, "i8") for switch in SWITCHES),
        ("target", "i8"),
        ("lowest", "i8"),  # the deck's values run from `lowest` to `highest`
        ("highest", "i8"),
        ("deck_count", "i8"),
        ("deck_sum", "i8"),
        ("unseen", "i2", VALUES),  # by value, as `Position.unseen`
        ("piled", "i2", VALUES),  # by value, the pile once reshuffled; zeros before
        ("fresh", "i2", VALUES),  # by value, the whole deck
        ("counted", "i2", VALUES),  # this and the next are the counting bot's notepad
        ("costs", "i4", 16),
        ("discard", "i1", MAX_CARDS + 64),  # bottom to top
        ("pile", "i1", MAX_CARDS + 64),
        ("deck", "i1", MAX_CARDS + 64),
    ],
    align=True,
)


def new_table(players: int, rules: Rules) -> Table:
    """An empty table, ready for `deal`."""
    table, cards = np.zeros(1, LAYOUT)[0], all_cards(rules)
    for switch in (*SWITCHES, "target"):
        table[switch] = getattr(rules, switch)
    table["players"], table["cells"] = players, GONE
    table["lowest"], table["highest"] = cards[0], cards[-1]
    table["deck_count"], table["deck_sum"] = len(cards), sum(cards)
    table["deck"][: len(cards)], table["fresh"] = cards, _by_value(cards)
    return table


def table_of(position: Position) -> Table:
    """A table with all that `position` shows. Call `hide` before playing on it."""
    players, pile = len(position.grids), position.pile or ()
    table, unseen = new_table(players, position.rules), list(position.unseen().elements())
    marks: dict[Any, int] = {"?": DOWN, ".": GONE}
    table["cells"][:players, :12] = [[marks.get(c, c) for c in grid] for grid in position.grids]
    table["downs"] = (table["cells"] == DOWN).sum(axis=1)
    table["totals"][:players], table["turn"] = position.totals, position.turn
    table["closer"] = NOBODY if position.closer is None else position.closer
    table["starter"] = NOBODY if position.starter is None else position.starter
    table["pending"] = COLUMNS.index(position.pending) if position.pending else NOBODY
    table["drawn"] = NO_CARD if position.drawn is None else position.drawn
    table["discard"][: len(position.discard)] = position.discard
    table["discards"], table["reshuffled"] = len(position.discard), position.pile is not None
    table["unseen"], table["piled"] = _by_value(unseen), _by_value(pile)
    table["unseen_count"], table["unseen_sum"] = len(unseen), sum(unseen)
    table["left"] = len(pile) if table["reshuffled"] else len(unseen) - table["downs"].sum()
    return table


def _by_value(cards: Any) -> Any:
    return np.bincount(np.array(cards, np.int64) + ZERO, minlength=VALUES)


@inlined
def mix(z: Any) -> Any:
    z = (z ^ z >> u64(30)) * u64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> u64(27)) * u64(0x94D049BB133111EB)
    return z ^ z >> u64(31)


@inlined
def branch(seed: Any, number: Any) -> Any:
    """As `dealer.branch`."""
    return mix(mix(u64(seed) + GAMMA) + (u64(number) + u64(1)) * GAMMA)


@inlined
def scaled(dice: Any, count: Any) -> Any:
    """A whole number below `count`, from 64 random bits."""
    return (dice >> u64(32)) * u64(count) >> u64(32)


@inlined
def pick(table: Table) -> Any:
    """Remove a random card from the pile, as `dealer.pick`."""
    table.state += GAMMA
    at = scaled(mix(table.state), table.left)
    card = table.pile[at]
    table.left -= 1
    table.pile[at] = table.pile[u64(table.left)]
    return i64(card)


@inlined
def top(table: Table) -> Any:
    """The top discard."""
    return i64(table.discard[u64(table.discards - 1)])


@inlined
def showing(table: Table, seat: Any) -> Any:
    """The sum of a seat's face-up cards."""
    return sum_above(table.cells[u64(seat)], GONE)


@inlined
def see(table: Table, card: Any, new: Any) -> None:
    """Count a card that has just been shown, if it is `new`: if nobody had seen it."""
    table.unseen[u64(card + ZERO)] -= new
    table.unseen_count -= new
    table.unseen_sum -= either(new, card, 0)


@lean
def deal(table: Table, state: Any, starter: int) -> None:
    """Deal a round. Round r of `Game(seed=s)` has the state `branch(s, r)`. `totals` stay."""
    copy_into(table.pile, table.deck, table.deck_count)
    copy_into(table.unseen, table.fresh, VALUES)
    for at in range(VALUES):
        table.piled[at] = 0
    table.state, table.left = state, table.deck_count
    table.unseen_count, table.unseen_sum = table.deck_count, table.deck_sum
    for seat in range(u64(table.players)):
        table.downs[seat] = 12
        for cell in range(12):
            table.cells[seat, cell], table.hidden[seat, cell] = DOWN, pick(table)
    table.discard[0], table.discards = pick(table), 1
    see(table, top(table), True)
    table.turn = table.turns = table.reshuffled = 0
    table.closer = table.pending = NOBODY
    table.starter, table.drawn = starter, NO_CARD


@lean
def hide(table: Table, seed: Any) -> None:
    """Deal the face-down cards and the pile afresh, as `Game.from_position(position, seed)`."""
    _stack(table, table.unseen)
    table.state = branch(seed, 0)
    for seat in range(table.players - 1, -1, -1):
        for cell in range(11, -1, -1):
            if table.cells[seat, cell] == DOWN:
                table.hidden[seat, cell] = pick(table)
    if table.reshuffled:
        _stack(table, table.piled)


@inlined
def _stack(table: Table, counts: Any) -> None:
    left = 0
    for card in range(table.lowest, table.highest + 1):
        for _ in range(counts[u64(card + ZERO)]):
            table.pile[u64(left)] = card
            left += 1
    table.left = left


@lean
def copy(source: Table, table: Table) -> None:
    """Make `table` the same as `source`. Both must be for the same players and rules."""
    copy_into(table.cells, source.cells, 16 * MAX_PLAYERS)
    copy_into(table.hidden, source.hidden, 16 * MAX_PLAYERS)
    copy_into(table.downs, source.downs, MAX_PLAYERS)
    copy_into(table.totals, source.totals, MAX_PLAYERS)
    copy_into(table.unseen, source.unseen, VALUES)
    copy_into(table.piled, source.piled, VALUES)
    copy_into(table.pile, source.pile, source.left)
    copy_into(table.discard, source.discard, source.discards)
    table.state, table.turn, table.turns = source.state, source.turn, source.turns
    table.closer, table.starter, table.pending = source.closer, source.starter, source.pending
    table.drawn, table.left, table.discards = source.drawn, source.left, source.discards
    table.reshuffled = source.reshuffled
    table.unseen_count, table.unseen_sum = source.unseen_count, source.unseen_sum
