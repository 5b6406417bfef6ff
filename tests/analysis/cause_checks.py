"""A second opinion on each cause that a reason names, reached without `what_if` or `causes`.

The tests take a small sample, and benchmarks/reasons.py a large one. A check gives None where the
table that it needs cannot be built.
"""

import random
from collections import Counter
from functools import lru_cache
from math import prod, sqrt
from statistics import mean, stdev

import cardgrid as cg
from cardgrid.analysis.advice import reasons_of
from cardgrid.analysis.chance import shown_by
from cardgrid.analysis.values import learned
from cardgrid.engine.grid import trusted
from cardgrid.engine.moves import DRAW
from cardgrid.engine.position import changed
from cardgrid.engine.turns import advance
from cardgrid.expert.values import card_outlooks

EXPERT, DEALS = cg.bots.expert(), 30


def comparisons(players, seed, share):
    """From a game of the expert: (reasons, better, worse) for a `share` of its positions."""
    rng, game = random.Random(seed), cg.Game(players, seed, cg.Rules(must_clear=seed % 2 == 0))
    while not game.over:
        position = game.position
        if rng.random() < share:
            advice = cg.advise(position, rng.choice(["margin", "win"]))
            reasons = reasons_of(advice, game.players)
            for other in dict.fromkeys([reasons.alternative(), rng.choice(list(advice)[1:])]):
                if other:
                    yield reasons, advice.best, other
        game = game.play(EXPERT(position))


def borne_out(reasons, cause, better, worse):
    return CHECKS[cause.kind](reasons, cause, better, worse)


# The grid's mean, with each face-down card drawn independently


def grid_mean(position, grid):
    odds = tuple(position.unseen().items())
    return sum(column_mean(column, odds, position.rules.must_clear) for column in grid.columns)


@lru_cache(maxsize=1000)
def column_mean(column, counts, must_clear):
    if "." in column:
        return 0.0
    odds = {card: count / sum(dict(counts).values()) for card, count in counts}
    average = sum(card * chance for card, chance in odds.items())
    total = sum(average if card == "?" else card for card in column)
    for value in range(-2 if must_clear else 1, 13):
        total -= 3 * value * prod(odds.get(value, 0) if c == "?" else c == value for c in column)
    return total


def mean_after(position, move):
    if move is DRAW:
        held = {advance(position, DRAW, c): p for c, p in shown_by(position, DRAW).items()}
        return sum(p * min(mean_after(h, use) for use in h.moves()) for h, p in held.items())
    if move.action == "flip":
        return grid_mean(position, position.grid)
    after = advance(position, move, next(iter(position.unseen())))
    return grid_mean(position, after.grids[position.turn])


def points(reasons, cause, better, worse):
    saved = mean_after(reasons.position, worse) - mean_after(reasons.position, better)
    gap = reasons.found[better].margin - reasons.found[worse].margin
    return abs(saved - cause.points) < 0.25 and saved > gap / 8


def column(reasons, cause, better, worse):
    def completes(move):
        after = advance(reasons.position, move, next(iter(shown_by(reasons.position, move))))
        return move.cell and len(set(after.grids[reasons.position.turn][move.slot % 4 :: 4])) == 1

    position = reasons.position
    return bool(completes(better)) and mean_after(position, better) < mean_after(position, worse)


# The card left, from the next player's side of the table


def ends(position, move, goal):
    """Each position in which the turn can end, and its chance."""
    for card, chance in shown_by(position, move).items():
        after = advance(position, move, card)
        if after.turn != position.turn:
            yield after, chance
        else:
            found = learned(after, goal)
            use = max(found, key=lambda each: found[each].value)
            yield from ((end, chance * then) for end, then in ends(after, use, goal))


def card_left(reasons, cause, better, worse):
    position, tops = reasons.position, Counter()
    for sign, move in (-1, better), (1, worse):
        for end, chance in ends(position, move, reasons.goal):
            tops[end.top] += sign * chance
    table = next(ends(position, cause.move, reasons.goal))[0]

    def gain(top):
        """What taking this card is worth to the next player, over drawing."""
        offered = changed(table, discard=(*table.discard[:-1], top))
        found = learned(offered, "margin")
        return max(value.value for value in found.values()) - found[DRAW].value

    named = all(end.top == cause.card for end, _ in ends(position, cause.move, reasons.goal))
    pairs = any(column.count(cause.card) == 2 for column in table.grid.columns)
    if table.over or not named or (cause.kind == "third card" and not pairs):
        return False
    return sum(weight * gain(top) for top, weight in tops.items() if weight) > 0


# The same two moves on another table


def shrinks(reasons, table, better, worse):
    if min(table.unseen().values()) < 0:
        return None
    here, there = (learned(position, reasons.goal) for position in (reasons.position, table))
    return there[better].value - there[worse].value < here[better].value - here[worse].value


def pair(reasons, cause, better, worse):
    """With every other card of that value already discarded, no pair of it can be completed."""
    position = reasons.position
    rest = (cause.card,) * position.unseen()[cause.card]
    if position.pile is not None or not rest:
        return None
    return shrinks(reasons, changed(position, discard=rest + position.discard), better, worse)


def race(reasons, cause, better, worse):
    """With the rivals' cards lower, hurrying must be worth less; with them higher, more."""
    position, verdict = reasons.position, None
    for size in (4, 3, 2):
        step = -size if cause.kind == "hurry" else size
        grids = [
            trusted(c if isinstance(c, str) else min(12, max(-2, c + step)) for c in grid)
            for grid in position.grids
        ]
        grids[position.turn] = position.grid
        verdict = shrinks(reasons, changed(position, grids=tuple(grids)), better, worse)
        if verdict is not None:
            break
    return verdict


def totals(reasons, cause, better, worse):
    advice = cg.advise(reasons.position, "margin")
    return advice[better].value - advice[worse].value <= advice[worse].cost_error + 1e-9


# A look, card by card


def look(reasons, cause, better, worse):
    position, goal = reasons.position, reasons.goal
    if better is DRAW:
        held = (advance(position, DRAW, card) for card in shown_by(position, DRAW))
        flips = any(EXPERT(each).action == "flip" for each in held)
        return flips and cg.which_card(position).choices[0].worth > 0

    def seen(move):
        outlooks, odds = card_outlooks(position, move, goal), shown_by(position, move)
        values = {card: getattr(outlooks[card], goal) for card in odds}
        middle = sorted(odds, key=lambda card: abs(card - cg.odds.face_down(position).mean))[:3]
        return sum(odds[card] * values[card] for card in odds), min(map(values.get, middle))

    knowing, average_card = seen(better)
    return knowing > (seen(worse)[0] if worse.action == "flip" else average_card)


# The end of the round, by the engine's own deals


def dealt_out(position, move):
    for seed in range(DEALS):
        game = cg.Game.from_position(position, seed).play(move)
        while not game.rounds:
            game = game.play(EXPERT(game.position))
        yield game.rounds[0]


def undoubled(ended):
    return [s / 2 if ended.doubled and n == ended.closer else s for n, s in enumerate(ended.scores)]


def doubling(reasons, cause, better, worse):
    stated = reasons.found[cause.move].doubled or 0
    seen = mean(ended.doubled for ended in dealt_out(reasons.position, cause.move))
    other = reasons.found[worse if cause.move == better else better].doubled or 0
    return stated > other and abs(seen - stated) <= 0.05 + 3 * sqrt(stated * (1 - stated) / DEALS)


def early_close(reasons, cause, better, worse):
    """Even if it were never doubled, closing would be no better than playing on."""
    me, margins = reasons.position.turn, []
    for scores in map(undoubled, dealt_out(reasons.position, worse)):
        margins.append(mean(scores[:me] + scores[me + 1 :]) - scores[me])
    return mean(margins) - 2 * stdev(margins) / sqrt(DEALS) < reasons.found[better].margin


def timely_close(reasons, cause, better, worse):
    """The rivals end lower if the round goes on."""
    position, me = reasons.position, reasons.position.turn
    closed, open_ = (
        mean(sum(scores) - scores[me] for scores in map(undoubled, dealt_out(position, move)))
        for move in (better, worse)
    )
    rivals = [grid_mean(position, grid) for n, grid in enumerate(position.grids) if n != me]
    leads = mean_after(position, better) < min(rivals) + 0.25
    return open_ < closed and (leads or cause.kind == "close")


CHECKS = {
    "points": points,
    "column": column,
    **dict.fromkeys(["third card", "second card", "low card", "useless card"], card_left),
    **dict.fromkeys(["pair", "broken pair"], pair),
    **dict.fromkeys(["hurry", "haste"], race),
    **dict.fromkeys(["look", "look after a draw", "better look"], look),
    **dict.fromkeys(["doubled", "more doubled", "closer doubled"], doubling),
    **dict.fromkeys(["close", "close ahead"], timely_close),
    "early close": early_close,
    "totals": totals,
}
