"""The expert's values in points and chances, for advice and reviews. All are estimates."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from cardgrid.engine.grid import CELLS
from cardgrid.engine.moves import DRAW, Move, read_move
from cardgrid.engine.position import Position
from cardgrid.engine.rules import DEFAULT, Rules
from cardgrid.expert import encoding, judgement, network
from cardgrid.expert.before_deal import raw_chances
from cardgrid.expert.chances import correction
from cardgrid.expert.policy import Option, as_they_stand, by_card, options

# For `judgement.worth`: advice ranks moves by one goal, so a drawn card is used for that goal too.
_WEIGHT = {"win": judgement.LEAST_WEIGHT, "margin": network.CERTAIN}
LONGEST_GAME = 100  # the highest target for which chances hold: benchmarks/calibration.py targets


class Outlook(NamedTuple):
    margin: float  # in this round: the rivals' mean score less this seat's
    win: float  # the chance to win the game


def trained_for(rules: Rules, goal: str = "win") -> bool:
    """A lower target is the usual game begun at equal totals, and margins ignore the target."""
    too_long = goal == "win" and rules.target > LONGEST_GAME
    return not too_long and replace(rules, must_clear=False, target=DEFAULT.target) == DEFAULT


def move_outlooks(position: Position, goal: str = "win") -> dict[Move, Outlook]:
    """The mover's outlook after each legal move, before chance answers.

    With goal="margin", the round is valued as if every total were 0.
    """
    if position.over:
        return {}
    view, found = _options(position, goal)
    moves, margins, chances, *_ = zip(*found, strict=True)
    listed = dict(zip(moves, _outlooks(margins, chances, position), strict=True))
    return {move: listed[_first_alike(move, view)] for move in position.moves()}


def card_outlooks(position: Position, move: Move, goal: str = "win") -> dict[int, Outlook]:
    """The mover's outlook for each value that `move` could reveal (or draw, and use well)."""
    view, found = _options(position, goal)
    if move is DRAW:
        margins, chances = next(option.by_card for option in found if option.by_card)
    else:
        margins, chances = by_card(network.load(), view, move)
    outlooks, codes = _outlooks(margins, chances, position), encoding.codes(position.rules)
    return {card: outlooks[codes[card]] for card in position.rules.deck}


def standings(position: Position, goal: str = "win") -> tuple[Outlook, ...]:
    """Each seat's outlook. The margins add up to 0 and the chances to 1.

    The mover's is that of the best move. After the round, the margins are 0.
    """
    if position.over:
        chances = next_round(position.totals, position.turn, position.rules)
        return tuple(Outlook(0.0, chance) for chance in chances)
    (view, found), mover = _options(position, goal), position.turn
    best = max(
        (option for option in found if option.considered),
        key=lambda option: judgement.worth(option.margin, option.chance, _WEIGHT[goal]),
    )
    (mine,) = _outlooks([best.margin], [best.chance], position)
    rivals = [seat for seat in range(len(position.grids)) if seat != mover]
    margins, chances = as_they_stand(network.load(), view, rivals, mover, view[encoding.TOP])
    margins = _points(margins, position.rules)
    margins -= (mine.margin + margins.sum()) / len(rivals)
    chances = (1 - mine.win) * correction(len(position.grids)).of_rivals(chances)
    others = list(map(Outlook, margins.tolist(), chances.tolist()))
    return (*others[:mover], mine, *others[mover:])


def next_round(totals: Sequence[int], starter: int | None, rules: Rules) -> tuple[float, ...]:
    """Each seat's chance to win before the next deal. Exact if the game is over."""
    return tuple(next_rounds([totals], starter, rules)[0].tolist())


def next_rounds(totals: Any, starter: int | None, rules: Rules) -> Any:
    """`next_round` for each line of an array of totals."""
    totals = np.asarray(totals, np.int64)
    shares = (totals == totals.min(axis=1, keepdims=True)).astype(float)
    goes_on = totals.max(axis=1) < rules.target
    if totals.shape[1] == 2 and starter is not None:
        first = two_player_chances(totals[:, 0], totals[:, 1], starter == 0, rules)
        shares = np.column_stack((first, 1 - first))
    elif goes_on.any():
        raw = raw_chances(totals[goes_on], starter, rules)
        shares[goes_on] = correction(totals.shape[1]).before_deal(raw)
    return shares / shares.sum(axis=1, keepdims=True)


def two_player_chances(mine: Any, theirs: Any, i_start: Any, rules: Rules) -> Any:
    """`next_round` for one of two players, on arrays of totals."""
    mine, theirs, duel = np.asarray(mine), np.asarray(theirs), network.load().duel
    mine_at, theirs_at = (total + 100 - rules.target for total in (mine, theirs))
    lift = np.maximum(0, network.LOWEST_TOTAL - np.minimum(mine_at, theirs_at))  # keeps the gap
    a, b = (np.minimum(total + lift, 99) - network.LOWEST_TOTAL for total in (mine_at, theirs_at))
    going_on = duel[np.asarray(i_start, int), a, b] / 65535
    ended = (1 + np.sign(theirs - mine)) / 2
    return np.where(np.maximum(mine, theirs) >= rules.target, ended, going_on)


@lru_cache(maxsize=32)  # a review asks several things of each position
def _options(position: Position, goal: str) -> tuple[list[int], list[Option]]:
    view = encoding.view_of(position)
    if goal == "margin":
        view[encoding.TOTALS : encoding.TOTALS + 8] = [0] * 8
    return view, options(network.load(), view, _WEIGHT[goal])


def _outlooks(margins: Any, chances: Any, position: Position) -> list[Outlook]:
    """The mover's outlooks, from the network's whole numbers."""
    wins = correction(len(position.grids)).of_mover(np.asarray(chances) / network.CERTAIN)
    return list(map(Outlook, _points(margins, position.rules).tolist(), wins.tolist()))


def _points(margins: Any, rules: Rules) -> Any:
    return np.asarray(margins) / network.POINT * encoding.spread(rules) / 14


def _first_alike(move: Move, view: list[int]) -> Move:
    """The same move on the first equal card of its column, which is the one that gets valued."""
    if move.cell is None:
        return move
    cells = view[encoding.CELLS + 12 * view[encoding.TURN] :]
    slot = next(s for s in range(move.slot % 4, 12, 4) if cells[s] == cells[move.slot])
    return read_move(f"{move.action} {CELLS[slot]}")
