"""The controls of lesson 03."""

from fractions import Fraction
from math import sqrt

from cardgrid.classroom import Chart, button, control, slider, toggle
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.lesson03_laws import GOOD, SIZE, P, binomial, hypergeometric
from cardgrid.classroom.lessons.seeded_deals import (
    GRID_SIZE,  # twelve cards
    deals,  # deals(count, seed): so many grids, each from a full deck
    shares,  # shares(results, values): the share of the results that each value has
)
from cardgrid.classroom.lessons.tree_charts import (
    Node,  # a box: Node(label, words on its branch, children, lit=whether it stands out)
    Tree,  # a chart of the boxes that grow from one Node
)
from cardgrid.i18n import number, percent, say, say_as

SEED = 3
_GOOD_COUNTS = range(GRID_SIZE + 1)  # how many good cards a grid may hold


def _chart(title: str, text: str, top: float, y: str = "") -> Chart:
    x, y = say("Good cards"), y or say("Probability")
    return Chart(title, x=x, y=y, text=text, percent=True, y_range=(0, top))


def deal_grids() -> Control:
    """The number of good cards in more and more deals."""

    def draw(count: int, again: int) -> Chart:
        goods = [sum(card <= 0 for card in grid) for grid in deals(count, SEED + again)]
        seen = shares(goods, _GOOD_COUNTS)
        title = say(
            "Of {count} deals, {none} had no good card",
            count=number(count),
            none=number(goods.count(0)),
        )
        text = say(
            "Good cards in the unluckiest deal: {low}. In the luckiest: {high}. "
            "The orange bar is for none.",
            low=min(goods),
            high=max(goods),
        )
        top = max(0.4, 1.05 * max(seen.values()))
        return _chart(title, text, top, say("Share of the deals")).bars(seen, highlight=[0])

    count = slider(say("Deals"), [10, 100, 1_000, 5_000], start=100)
    return control(draw, count=count, again=button(say("Deal again")))


def _grow(cards: int, wanted: int, back: bool) -> tuple[Node, list[Fraction]]:
    """The tree of `cards` cards, and the probabilities of its paths with `wanted` good ones."""
    paths = []

    def node(label: str, branch: str, dealt: int, good: int, chance: Fraction) -> Node:
        if dealt == cards:
            paths.extend([chance] * (good == wanted))
            label = say("{label}: {chance}", label=label, chance=percent(chance, 2))
            return Node(label, branch, lit=good == wanted)
        size, left = (SIZE, GOOD) if back else (SIZE - dealt, GOOD - good)
        ways = [(say("good"), left, 1), (say("other"), size - left, 0)]
        unit = GOOD if back and cards > 2 else 1  # a crowded tree has room only for 1/5 and 4/5
        children = [
            node(
                name,
                f"{count // unit}/{size // unit}",
                dealt + 1,
                good + hit,
                chance * count / size,
            )
            for name, count, hit in ways
        ]
        return Node(label, branch, children, any(child.lit for child in children))

    return node(say("Start"), "", 0, 0, Fraction(1)), paths


def _tree(cards: int, wanted: int, back: bool) -> Tree:
    root, paths = _grow(cards, wanted, back)
    total = percent(sum(paths), 2)
    title = say(
        "Exactly {good} good among {cards} cards: the probability is {chance}",
        good=wanted,
        cards=cards,
        chance=total,
    )
    terms = " + ".join(percent(chance, 2) for chance in paths)
    return Tree(
        title,
        root,
        text=say(
            "Each last box shows the probability of its whole path. "
            "The thick orange paths give {terms}.",
            terms=terms,
        ),
        row=40 if cards > 2 else 56,
    )


def three_cards() -> Control:
    """The tree of three cards, each put back."""
    wanted = slider(say("Good cards"), range(4), start=1)
    return control(lambda wanted: _tree(3, wanted, back=True), wanted=wanted)


def two_cards() -> Control:
    """The tree of two cards, with the first put back or kept."""
    wanted = slider(say("Good cards"), range(3), start=2)
    back = toggle(say("Put the first card back"))
    return control(lambda wanted, back: _tree(2, wanted, back), wanted=wanted, back=back)


def more_cards() -> Control:
    """The binomial distribution as the hand grows."""

    def draw(cards: int) -> Chart:
        chances = {k: binomial(k, cards, P) for k in range(min(cards, 16) + 1)}
        mean = number(cards * P, 1)
        title = say(
            "{cards} cards hold {mean} good ones on average: one in five", cards=cards, mean=mean
        )
        text = say(
            "The standard deviation is {sd}, and the probability of none is {none}.",
            sd=number(sqrt(cards * P * (1 - P)), 2),
            none=percent(chances[0], 1),
        )
        chart = _chart(title, text, 0.55)
        chart.bars(dict.fromkeys(range(17), Fraction(0)) | chances)
        return chart.mark(f"np = {mean}", x=cards * P)

    return control(draw, cards=slider(say("Cards dealt"), [3, 6, 12, 18, 24, 30], start=GRID_SIZE))


def shrink_the_deck() -> Control:
    """The two laws for a grid, dealt from a smaller and smaller deck."""

    def draw(size: int) -> Chart:
        real = {k: hypergeometric(k, GRID_SIZE, int(size * P), size) for k in _GOOD_COUNTS}
        model = {k: binomial(k, GRID_SIZE, P) for k in _GOOD_COUNTS}
        gap = number(100 * max(abs(real[k] - model[k]) for k in _GOOD_COUNTS), 1)
        text = say(
            "The deck has {good} good cards, and your grid takes {share} of the deck.",
            good=int(size * P),
            share=percent(GRID_SIZE / size),
        )
        chart = _chart(
            say(
                "With {size} cards, the two distributions differ by up to {gap} percentage points",
                size=number(size),
                gap=gap,
            ),
            text,
            0.55,
        )
        chart.bars(real, name=say("Real deal (hypergeometric)"))
        return chart.points(model, name=say("Cards put back (binomial)"))

    sizes = [15, 20, 25, 30, 50, 100, SIZE, 1_000]
    return control(draw, size=slider(say_as("a slider", "Cards in the deck"), sizes, start=SIZE))


def good_cards_seen() -> Control:
    """The rule and the truth for six face-down cards, when 40 cards have been seen."""

    def draw(seen: int) -> Chart:
        real = {k: hypergeometric(k, 6, GOOD - seen, SIZE - 40) for k in range(7)}
        model = {k: binomial(k, 6, P) for k in range(7)}
        title = say(
            "No good card among your six: really {real}, by the rule {rule}",
            real=percent(real[0]),
            rule=percent(model[0]),
        )
        text = say(
            "Good cards still hidden: {good}, among {size} cards.", good=GOOD - seen, size=SIZE - 40
        )
        chart = _chart(title, text, 1.05).bars(real, name=say("Exact"))
        return chart.points(model, name=say("The rule: one in five"))

    return control(
        draw, seen=slider(say("Good cards among the 40 seen"), range(GOOD + 1), start=23)
    )
