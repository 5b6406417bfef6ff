"""Lesson 03, "How many good cards will I get?": trees, the binomial and the hypergeometric."""

from collections.abc import Callable
from fractions import Fraction
from math import comb

from cardgrid.classroom import (
    Chart,
    Guess,
    Number,
    button,
    control,
    exercise,
    prediction,
    slider,
    toggle,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.dealing import CARD, CARDS, COUNTS, GRID, deals, shares
from cardgrid.classroom.lessons.trees import Node, Tree
from cardgrid.words import number, percent, say

SEED = 3
SIZE, GOOD = len(CARDS), sum(card <= 0 for card in CARDS)
P = Fraction(GOOD, SIZE)
_KS = range(GRID + 1)


def binomial(k: int, n: int, p: Fraction) -> Fraction:
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def hypergeometric(k: int, n: int, good: int, size: int = SIZE) -> Fraction:
    return Fraction(comb(good, k) * comb(size - good, n - k), comb(size, n))


@prediction("03.none")
def _none() -> Guess:
    chance = hypergeometric(0, GRID, GOOD)
    why = say("lesson03.none_why", deals=number(1 / chance))
    return Guess(say("lesson03.none"), chance, percent=True, why=why)


@prediction("03.small")
def _small() -> Guess:
    options = [say("lesson03.less"), say("lesson03.same"), say("lesson03.more")]
    small, full = hypergeometric(0, GRID, 4, 20), hypergeometric(0, GRID, GOOD)
    why = say("lesson03.small_why", small=percent(small, 1), full=percent(full, 1))
    answer = options[1 + (small > full) - (small < full)]
    return Guess(say("lesson03.small"), answer, options=options, why=why)


@exercise("03.zeros")
def _zeros() -> Number:
    return Number(
        CARD[0] ** 2,
        wrong={
            2 * CARD[0]: say("lesson03.multiply"),
            CARD[0]: say("lesson03.one_card"),
            Fraction(1, len(COUNTS)) ** 2: say("lesson03.count_cards"),
            hypergeometric(2, 2, COUNTS[0]): say("lesson03.goes_back"),
            P**2: say("lesson03.not_good"),
        },
        hint=say("lesson03.zeros_hint"),
        why=say("lesson03.zeros_why"),
    )


@exercise("03.one_zero")
def _one_zero() -> Number:
    right = binomial(1, 3, CARD[0])
    return Number(
        right,
        wrong={
            right / 3: say("lesson03.one_path"),
            3 * CARD[0]: say("lesson03.others_miss"),
            1 - binomial(0, 3, CARD[0]): say("lesson03.exactly"),
            binomial(2, 3, CARD[0]): say("lesson03.powers"),
            binomial(1, 3, P): say("lesson03.not_good"),
            hypergeometric(1, 3, COUNTS[0]): say("lesson03.goes_back"),
        },
        hint=say("lesson03.one_zero_hint"),
        why=say("lesson03.one_zero_why"),
    )


@exercise("03.opening")
def _opening() -> Number:
    twos = COUNTS[-2]
    return Number(
        hypergeometric(2, 2, twos),
        wrong={
            CARD[-2] ** 2: say("lesson03.stays_out"),
            Fraction(twos * (twos - 1), SIZE**2): say("lesson03.deck_shrinks"),
            Fraction(twos**2, SIZE * (SIZE - 1)): say("lesson03.twos_shrink"),
            hypergeometric(2, 2, COUNTS[1]): say("lesson03.count_cards"),
            CARD[-2] + Fraction(twos - 1, SIZE - 1): say("lesson03.multiply"),
        },
        hint=say("lesson03.opening_hint"),
        why=say("lesson03.opening_why", deals=number(1 / hypergeometric(2, 2, twos))),
    )


@exercise("03.best_card")
def _best_card() -> Number:
    none = hypergeometric(0, GRID, COUNTS[-2])
    return Number(
        1 - none,
        wrong={
            none: say("lesson03.that_is_none"),
            GRID * CARD[-2]: say("lesson03.that_is_mean"),
            hypergeometric(1, GRID, COUNTS[-2]): say("lesson03.at_least"),
            1 - binomial(0, GRID, CARD[-2]): say("lesson03.stays_out"),
            1 - hypergeometric(0, GRID, COUNTS[1]): say("lesson03.count_cards"),
            1 - binomial(0, GRID, Fraction(1, len(COUNTS))): say("lesson03.count_cards"),
        },
        hint=say("lesson03.best_card_hint"),
        why=say("lesson03.best_card_why"),
    )


@exercise("03.even_chance")
def _even_chance() -> Number:
    def fewest(chance_of_none: Callable[[int], Fraction]) -> int:
        return next(n for n in range(SIZE) if chance_of_none(n) < Fraction(1, 2))

    right = fewest(lambda n: hypergeometric(0, n, COUNTS[-2]))
    by_adding = fewest(lambda n: 1 - n * CARD[-2])
    return Number(
        right,
        wrong={
            right - 1: say("lesson03.just_short"),
            fewest(lambda n: binomial(0, n, CARD[-2])): say("lesson03.stays_out"),
            by_adding: say("lesson03.no_adding"),
            by_adding - 1: say("lesson03.no_adding"),
            1 / CARD[-2]: say("lesson03.one_on_average"),
        },
        hint=say("lesson03.even_chance_hint"),
        why=say("lesson03.even_chance_why"),
    )


def _chart(title: str, text: str, top: float, y: str = "") -> Chart:
    x, y = say("lesson03.good_cards"), y or say("dealing.chance")
    return Chart(title, x=x, y=y, text=text, percent=True, y_range=(0, top))


def deal_grids() -> Control:
    """The number of good cards in more and more deals."""

    def draw(count: int, again: int) -> Chart:
        goods = [sum(card <= 0 for card in grid) for grid in deals(count, SEED + again)]
        seen = shares(goods, _KS)
        title = say("lesson03.dealt", count=number(count), none=number(goods.count(0)))
        text = say("lesson03.dealt_text", low=min(goods), high=max(goods))
        top = max(0.4, 1.05 * max(seen.values()))
        return _chart(title, text, top, say("dealing.share_of_deals")).bars(seen, highlight=[0])

    count = slider(say("dealing.deals"), [10, 100, 1_000, 5_000], start=100)
    return control(draw, count=count, again=button(say("dealing.deal_again")))


def _grow(cards: int, wanted: int, back: bool) -> tuple[Node, list[Fraction]]:
    """The tree of `cards` cards, and the chances of its paths with `wanted` good ones."""
    paths = []

    def node(label: str, branch: str, dealt: int, good: int, chance: Fraction) -> Node:
        if dealt == cards:
            paths.extend([chance] * (good == wanted))
            label = say("lesson03.leaf", label=label, chance=percent(chance, 2))
            return Node(label, branch, lit=good == wanted)
        size, left = (SIZE, GOOD) if back else (SIZE - dealt, GOOD - good)
        ways = [(say("lesson03.good"), left, 1), (say("lesson03.other"), size - left, 0)]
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

    return node(say("lesson03.start"), "", 0, 0, Fraction(1)), paths


def _tree(cards: int, wanted: int, back: bool) -> Tree:
    root, paths = _grow(cards, wanted, back)
    total = percent(sum(paths), 2)
    title = say("lesson03.tree", good=wanted, cards=cards, chance=total)
    terms = " + ".join(percent(chance, 2) for chance in paths)
    return Tree(title, root, text=say("lesson03.paths", terms=terms), row=40 if cards > 2 else 56)


def three_cards() -> Control:
    """The tree of three cards, each put back."""
    wanted = slider(say("lesson03.good_cards"), range(4), start=1)
    return control(lambda wanted: _tree(3, wanted, back=True), wanted=wanted)


def two_cards() -> Control:
    """The tree of two cards, with the first put back or kept."""
    wanted = slider(say("lesson03.good_cards"), range(3), start=2)
    back = toggle(say("lesson03.put_back"))
    return control(lambda wanted, back: _tree(2, wanted, back), wanted=wanted, back=back)


def more_cards() -> Control:
    """The binomial law as the hand grows."""

    def draw(cards: int) -> Chart:
        chances = {k: binomial(k, cards, P) for k in range(min(cards, 16) + 1)}
        mean = number(cards * P, 1)
        title = say("lesson03.more_title", cards=cards, mean=mean)
        chart = _chart(title, say("lesson03.more_text", none=percent(chances[0], 1)), 0.55)
        chart.bars(dict.fromkeys(range(17), Fraction(0)) | chances)
        return chart.mark(say("dealing.mean", mean=mean), x=cards * P)

    return control(draw, cards=slider(say("lesson03.cards"), [3, 6, 12, 18, 24, 30], start=GRID))


def shrink_the_deck() -> Control:
    """The two laws for a grid, dealt from a smaller and smaller deck."""

    def draw(size: int) -> Chart:
        real = {k: hypergeometric(k, GRID, int(size * P), size) for k in _KS}
        model = {k: binomial(k, GRID, P) for k in _KS}
        gap = number(100 * max(abs(real[k] - model[k]) for k in _KS), 1)
        text = say("lesson03.shrunk_text", good=int(size * P), share=percent(GRID / size))
        chart = _chart(say("lesson03.shrunk", size=number(size), gap=gap), text, 0.55)
        chart.bars(real, name=say("lesson03.hypergeometric"))
        return chart.points(model, name=say("lesson03.binomial"))

    sizes = [15, 20, 25, 30, 50, 100, SIZE, 1_000]
    return control(draw, size=slider(say("lesson03.size"), sizes, start=SIZE))


def good_cards_seen() -> Control:
    """The rule's chances for six face-down cards, when 40 cards of the deck have been seen."""

    def draw(seen: int) -> Chart:
        real = {k: hypergeometric(k, 6, GOOD - seen, SIZE - 40) for k in range(7)}
        model = {k: binomial(k, 6, P) for k in range(7)}
        title = say("lesson03.seen_title", real=percent(real[0]), rule=percent(model[0]))
        text = say("lesson03.seen_text", good=GOOD - seen, size=SIZE - 40)
        chart = _chart(title, text, 1.05).bars(real, name=say("dealing.exact"))
        return chart.points(model, name=say("lesson03.rule"))

    return control(draw, seen=slider(say("lesson03.seen"), range(GOOD + 1), start=23))
