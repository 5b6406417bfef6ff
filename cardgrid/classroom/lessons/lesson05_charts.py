"""Lesson 05's charts and controls."""

from fractions import Fraction

from cardgrid.classroom import Chart, button, control, slider
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons import measured  # saved results of long simulations
from cardgrid.classroom.lessons.seeded_deals import (
    ALL_CARDS,  # the deck as a list, lowest first
    CARD,  # the distribution of one card of a full deck
    flips,  # flips(count, seed): so many cards, each from a full deck
)
from cardgrid.classroom.lessons.tree_charts import (
    Node,  # a box: Node(label, words on its branch, children, lit=whether it stands out)
    Tree,  # a chart of the boxes that grow from one Node
)
from cardgrid.i18n import number, say
from cardgrid.odds import Distribution
from cardgrid.simulation.estimates import Estimate

SEED = 5


def draw_cost(old: int | Fraction, card: Distribution = CARD) -> Fraction:
    """The expected cost of a cell worth `old`, once you may put a drawn card there."""
    return card.expect(lambda value: min(value, old))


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
            say(
                "Draw, and keep cards up to {limit}: the cell costs {cost} on average",
                limit=number(limit),
                cost=number(costs[limit], 2),
            ),
            x=say("Highest card that you keep"),
            y=say("Mean cost of the cell"),
            text=say(
                "Each bar is measured on the same {count} turns. "
                "A bar below the dashed line beats taking the 4.",
                count=number(len(turns)),
            ),
            y_range=(0, 5.5),
        )
        return chart.bars(costs, highlight=[limit]).mark(say("Take the 4"), y=4)

    limit = slider(say("Highest card that you keep"), list(CARD), start=12)
    return control(draw, limit=limit, again=button(say("Deal again")))


def _tree(discard: int, old: int | Fraction) -> Tree:
    """Take or draw, for a cell that costs `old` as it stands."""
    drawing, keep = draw_cost(old), CARD.at_most(old)
    kept = CARD.expect(lambda value: value if value <= old else 0) / keep
    values = {"card": number(discard), "cost": number(drawing, 2), "old": number(old, 2)}

    def share(chance: Fraction) -> str:
        return f"{len(ALL_CARDS) * chance}/{len(ALL_CARDS)}"

    draws = drawing <= discard
    low = say(
        "{limit} or less: keep it\nexpected cost {cost}", limit=int(old), cost=number(kept, 2)
    )
    after = [Node(low, share(keep), lit=draws)]
    sums = [f"{share(keep)} × {number(kept, 2)}"]
    if keep < 1:
        high = say(
            "{limit} or more: refuse it\nexpected cost {cost}",
            limit=int(old) + 1,
            cost=values["old"],
        )
        after.append(Node(high, share(1 - keep), lit=draws))
        sums.append(f"{share(1 - keep)} × {values['old']}")
    take = Node(say("Take the {card}\ncost {card}", **values), lit=discard <= drawing)
    draw = Node(
        say("Draw: chance chooses\nexpected cost {cost}", **values), children=after, lit=draws
    )
    gap = number(abs(drawing - discard), 2)
    if discard == drawing:
        title = say("Taking the {card} and drawing are equally good", **values)
    elif draws:
        title = say("Draw: it beats taking the {card} by {gap} points", gap=gap, **values)
    else:
        title = say("Take the {card}: it beats drawing by {gap} points", gap=gap, **values)
    text = say(
        "Drawing costs {terms} ≈ {cost}. The better move is in thick orange.",
        terms=" + ".join(sums),
        **values,
    )
    root = Node(say("You choose:\nthe lower cost"), children=[take, draw], lit=True)
    return Tree(title, root, text=text, row=210 // root.leaves)


def decision_tree() -> Control:
    """The tree for a face-down cell, as the discard changes."""
    discard = slider(say("Top discard"), list(CARD), start=4)
    return control(lambda discard: _tree(discard, CARD.mean), discard=discard)


def with_a_high_card() -> Control:
    """The tree when the card to replace is face up."""
    highest = slider(say("Your highest card"), range(6, 13), start=12)
    return control(_tree, discard=slider(say("Top discard"), list(CARD), start=4), old=highest)


def worth_of_choosing() -> Control:
    """What the right to refuse is worth, in decks with the same mean and different spreads."""

    def draw(reach: int) -> Chart:
        card = Distribution(range(5 - reach, 5 + reach + 1))
        worth = number(card.mean - draw_cost(card.mean, card), 2)
        ends = {"low": number(min(card)), "high": number(max(card))}
        return Chart(
            say(
                "With cards from {low} to {high}, the choice is worth {worth} points",
                worth=worth,
                **ends,
            ),
            x=say("Card drawn"),
            y=say("Points saved"),
            text=say(
                "In this made-up deck each dot is equally likely, and the mean card is 5. "
                "The choice is worth the average height of the dots."
            ),
            x_range=(-5.5, 15.5),
            y_range=(-0.5, 10.5),
        ).points({value: max(0, card.mean - value) for value in card})

    return control(draw, reach=slider(say("How far the cards reach from 5"), range(11), start=7))


def points_lost(limit: int) -> Estimate:
    """The points a round that a bot with this limit loses to one whose limit is 2.

    Args:
        limit: the highest card that it takes, from −1 to 5.
    """
    return Estimate(*measured.load("limits")[str(limit)])


def whole_rounds() -> Chart:
    """What each limit costs over a whole round."""
    lost = {limit: points_lost(limit) for limit in range(-1, 6)}
    return Chart(
        say(
            "Over a round, a limit of 3 loses {three} points, and a limit of 4 loses {four}",
            three=number(lost[3].value, 1),
            four=number(lost[4].value, 1),
        ),
        x=say("Highest card that the bot takes"),
        y=say("Points lost a round"),
        text=say(
            "Each bot played {n} simulated rounds against one whose limit is 2. "
            "The 95% confidence intervals are within ± {error}.",
            n=number(lost[3].n),
            error=number(max(each.error for each in lost.values()), 1),
        ),
    ).bars({limit: round(each.value, 1) for limit, each in lost.items()}, highlight=[3])
