"""Lesson 05, "Take the 4, or draw?": decision trees, and what a choice is worth."""

from fractions import Fraction
from statistics import mean

from cardgrid.classroom import (
    Chart,
    Function,
    Guess,
    Number,
    OneOf,
    button,
    control,
    exercise,
    prediction,
    slider,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.dealing import CARD, CARDS, flips
from cardgrid.classroom.lessons.trees import Node, Tree
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.odds import Distribution, one_turn
from cardgrid.words import number, say

SEED = 5
PAIR = Position(["9 0 ? ? / 9 ? 12 ? / ? 1 ? ?", "3 ? 5 ? / ? 0 ? 2 / 7 ? ? ?"], discard=[9])


def draw_cost(old: int | Fraction, card: Distribution = CARD) -> Fraction:
    """The mean cost of a cell worth `old`, once you may put a drawn card there."""
    return card.expect(lambda value: min(value, old))


def _take_or_draw(question: str, old: int | Fraction, why: str) -> Guess:
    options = [say("lesson05.take_four"), say("lesson05.draw"), say("lesson05.no_matter")]
    answer = options[2 if draw_cost(old) == 4 else draw_cost(old) < 4]
    return Guess(question, answer, options=options, why=why)


@prediction("05.four")
def _four() -> Guess:
    return _take_or_draw(say("lesson05.four"), CARD.mean, say("lesson05.four_why"))


@prediction("05.twelve")
def _twelve() -> Guess:
    return _take_or_draw(say("lesson05.twelve"), 12, say("lesson05.twelve_why"))


@exercise("05.saving")
def _saving() -> Number:
    return Number(
        CARD.mean - 2,
        wrong={
            2: say("lesson05.cost_not_saving"),
            2 - CARD.mean: say("lesson05.sign"),
            2 + CARD.mean: say("lesson05.replaces"),
            CARD.mean: say("lesson05.two_counts"),
        },
        within=0.005,  # the question rounds the mean
        hint=say("lesson05.saving_hint"),
        why=say("lesson05.saving_why"),
    )


@exercise("05.toy")
def _toy() -> Number:
    toy = Distribution([0, 4, 11])
    kept = [value for value in toy if value < toy.mean]
    return Number(
        draw_cost(toy.mean, toy),
        wrong={
            toy.mean: say("lesson05.may_refuse"),
            mean(kept): say("lesson05.all_branches"),
            Fraction(sum(kept), len(toy)): say("lesson05.flip_costs"),
            (mean(kept) + toy.mean) / 2: say("lesson05.weights"),
            toy.expect(lambda value: 0 if value == 0 else toy.mean): say("lesson05.keep_four"),
            draw_cost(CARD.mean, toy): say("lesson05.toy_mean"),
        },
        hint=say("lesson05.toy_hint"),
        why=say("lesson05.toy_why"),
    )


@exercise("05.pair")
def _pair() -> OneOf:
    values = one_turn(PAIR)
    best = min(values, key=values.__getitem__)

    def hint(move: Move) -> str:
        if move.cell is None:
            return say("lesson05.pair_draw")
        return say("lesson05.pair_twelve" if PAIR.grid[move.cell] == 12 else "lesson05.pair_other")

    return OneOf(
        best,
        wrong={"take": say("lesson05.pair_where")} | {m: hint(m) for m in values if m != best},
        hint=say("lesson05.pair_hint"),
        why=say("lesson05.pair_why", points=number(values["draw"] - values[best])),
    )


@exercise("05.should_take")
def _should_take() -> Function:
    return Function(
        lambda discard, highest: discard < draw_cost(max(highest, CARD.mean)),
        [(discard, highest) for highest in (12, 8, 6, 5, 2, 0) for discard in range(7)],
        wrong={
            (lambda discard, highest: discard <= 3): say("lesson05.use_highest"),
            (lambda discard, highest: discard < highest): say("lesson05.beat_draw"),
            (lambda discard, highest: discard < CARD.mean): say("lesson05.beat_draw"),
            (lambda discard, high: discard < max(high, CARD.mean)): say("lesson05.beat_draw"),
            (lambda discard, highest: discard < draw_cost(highest)): say("lesson05.low_highest"),
            (lambda discard, high: discard > draw_cost(max(high, CARD.mean))): say(
                "lesson05.lower"
            ),
        },
        hint=say("lesson05.should_take_hint"),
        why=say("lesson05.should_take_why"),
    )


@exercise("05.two_draws")
def _two_draws() -> Number:
    one = draw_cost(CARD.mean)
    return Number(
        draw_cost(one),
        wrong={
            one: say("lesson05.one_draw"),
            2 * one - CARD.mean: say("lesson05.not_twice"),
            CARD.expect(lambda first: first if first < CARD.mean else one): say("lesson05.pickier"),
            CARD.expect(lambda first: draw_cost(min(Fraction(first), CARD.mean))): say(
                "lesson05.no_way_back"
            ),
        },
        hint=say("lesson05.two_draws_hint"),
        why=say("lesson05.two_draws_why"),
    )


def try_a_limit() -> Control:
    """The average cost of drawing, for each limit on the cards that you keep."""

    def draw(limit: int, again: int) -> Chart:
        cards = flips(40_000, SEED + again)
        turns = list(zip(cards[::2], cards[1::2], strict=True))
        costs = {
            most: sum(drawn if drawn <= most else hidden for drawn, hidden in turns) / len(turns)
            for most in CARD
        }
        chart = Chart(
            say("lesson05.limit_title", limit=number(limit), cost=number(costs[limit], 2)),
            x=say("lesson05.limit"),
            y=say("lesson05.average_cost"),
            text=say("lesson05.limit_text", count=number(len(turns))),
            y_range=(0, 5.5),
        )
        return chart.bars(costs, highlight=[limit]).mark(say("lesson05.take_four"), y=4)

    limit = slider(say("lesson05.limit"), list(CARD), start=12)
    return control(draw, limit=limit, again=button(say("dealing.deal_again")))


def _tree(discard: int, old: int | Fraction) -> Tree:
    """Take or draw, for a cell that costs `old` as it stands."""
    drawing, keep = draw_cost(old), CARD.at_most(old)
    kept = CARD.expect(lambda value: value if value <= old else 0) / keep
    values = {"card": number(discard), "cost": number(drawing, 2), "old": number(old, 2)}

    def share(chance: Fraction) -> str:
        return f"{len(CARDS) * chance}/{len(CARDS)}"

    draws = drawing <= discard
    low = say("lesson05.keep_low", limit=int(old), cost=number(kept, 2))
    after = [Node(low, share(keep), lit=draws)]
    sums = [f"{share(keep)} × {number(kept, 2)}"]
    if keep < 1:
        high = say("lesson05.refuse_high", limit=int(old) + 1, cost=values["old"])
        after.append(Node(high, share(1 - keep), lit=draws))
        sums.append(f"{share(1 - keep)} × {values['old']}")
    take = Node(say("lesson05.take_node", **values), lit=discard <= drawing)
    draw = Node(say("lesson05.draw_node", **values), children=after, lit=draws)
    key = "lesson05.tie" if discard == drawing else "lesson05.draws" if draws else "lesson05.takes"
    title = say(key, gap=number(abs(drawing - discard), 2), **values)
    text = say("lesson05.tree_text", terms=" + ".join(sums), **values)
    root = Node(say("lesson05.choose"), children=[take, draw], lit=True)
    return Tree(title, root, text=text, row=210 // root.leaves)


def decision_tree() -> Control:
    """The tree for a face-down cell, as the discard changes."""
    discard = slider(say("lesson05.discard"), list(CARD), start=4)
    return control(lambda discard: _tree(discard, CARD.mean), discard=discard)


def with_a_high_card() -> Control:
    """The tree when the card to replace is face up."""
    highest = slider(say("lesson05.highest"), range(6, 13), start=12)
    return control(_tree, discard=slider(say("lesson05.discard"), list(CARD), start=4), old=highest)


def worth_of_choosing() -> Control:
    """What the right to refuse is worth, in decks with the same mean and different spreads."""

    def draw(reach: int) -> Chart:
        card = Distribution(range(5 - reach, 5 + reach + 1))
        worth = number(card.mean - draw_cost(card.mean, card), 2)
        ends = {"low": number(min(card)), "high": number(max(card))}
        return Chart(
            say("lesson05.worth_title", worth=worth, **ends),
            x=say("lesson05.drawn"),
            y=say("lesson05.saved"),
            text=say("lesson05.worth_text"),
            x_range=(-5.5, 15.5),
            y_range=(-0.5, 10.5),
        ).points({value: max(0, card.mean - value) for value in card})

    return control(draw, reach=slider(say("lesson05.reach"), range(11), start=7))
