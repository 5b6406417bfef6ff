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
from cardgrid.classroom.lessons.seeded_deals import (
    ALL_CARDS,  # the deck as a list, lowest first
    CARD,  # the distribution of one card of a full deck
    DECK,  # how many cards there are of each value
    GRID_SIZE,  # twelve cards
    deals,  # deals(count, seed): so many grids, each from a full deck
    shares,  # shares(results, values): the share of the results that each value has
)
from cardgrid.classroom.lessons.tree_charts import (
    Node,  # a box: Node(label, words on its branch, children, lit=whether it stands out)
    Tree,  # a chart of the boxes that grow from one Node
)
from cardgrid.i18n import number, percent, say, say_as

__all__ = [
    "deal_grids",
    "good_cards_seen",
    "more_cards",
    "shrink_the_deck",
    "three_cards",
    "two_cards",
]

SEED = 3
SIZE, GOOD = len(ALL_CARDS), sum(card <= 0 for card in ALL_CARDS)
P = Fraction(GOOD, SIZE)  # the chance of a good card: 0 or less
_GOOD_COUNTS = range(GRID_SIZE + 1)  # how many good cards a grid may hold


def binomial(k: int, n: int, p: Fraction) -> Fraction:
    return comb(n, k) * p**k * (1 - p) ** (n - k)


def hypergeometric(k: int, n: int, good: int, size: int = SIZE) -> Fraction:
    return Fraction(comb(good, k) * comb(size - good, n - k), comb(size, n))


@prediction("03.none")
def _none() -> Guess:
    chance = hypergeometric(0, GRID_SIZE, GOOD)
    why = say(
        "That is about one deal in {deals}. Let’s see where it comes from.",
        deals=number(1 / chance),
    )
    return Guess(
        say("One card in five is good. How often do your twelve cards hold no good card at all?"),
        chance,
        percent=True,
        why=why,
    )


@prediction("03.small")
def _small() -> Guess:
    options = [say("Less likely"), say("Just as likely"), say("More likely")]
    small, full = hypergeometric(0, GRID_SIZE, 4, 20), hypergeometric(0, GRID_SIZE, GOOD)
    why = say(
        "It falls from {full} to {small}. All four good cards would have to be among the eight "
        "that you don’t get.",
        small=percent(small, 1),
        full=percent(full, 1),
    )
    answer = options[1 + (small > full) - (small < full)]
    return Guess(
        say(
            "Your twelve cards now come from a deck of only 20, of which 4 are good: "
            "still one in five. Getting no good card becomes…"
        ),
        answer,
        options=options,
        why=why,
    )


# Hints that several exercises share.
def _hint_added() -> str:
    return say(
        "Did you add? Getting it twice is rarer than getting it once. Along a path, multiply."
    )


def _hint_values_alike() -> str:
    return say("The fifteen values are not equally likely. How many cards have this value?")


def _hint_cards_kept_out() -> str:
    return say("Here each card goes back, so the deck is the same every time.")


def _hint_good_cards() -> str:
    return say("You used the chance of a good card. This question is about 0s only.")


def _hint_cards_put_back() -> str:
    return say("That is the answer if cards go back in the deck. In a real deal they stay out.")


@exercise("03.zeros")
def _zeros() -> Number:
    return Number(
        CARD[0] ** 2,
        wrong={
            2 * CARD[0]: _hint_added(),
            CARD[0]: say("That is the chance for one card. The second must be a 0 too."),
            Fraction(1, len(DECK)) ** 2: _hint_values_alike(),
            hypergeometric(2, 2, DECK[0]): _hint_cards_kept_out(),
            P**2: _hint_good_cards(),
        },
        hint=say("Find the chance that one card is a 0. Then follow the path “0, then 0”."),
        why=say("A tenth of a tenth."),
    )


@exercise("03.one_zero")
def _one_zero() -> Number:
    right = binomial(1, 3, CARD[0])
    return Number(
        right,
        wrong={
            right / 3: say("That is one path. The 0 could come first, second or third."),
            3 * CARD[0]: say(
                "The other two cards must not be 0s. Each path has three branches to multiply."
            ),
            1 - binomial(0, 3, CARD[0]): say(
                "That is the chance of one or more. We want exactly one."
            ),
            binomial(2, 3, CARD[0]): say(
                "That is the chance of two 0s. Check which chance you squared."
            ),
            binomial(1, 3, P): _hint_good_cards(),
            hypergeometric(1, 3, DECK[0]): _hint_cards_kept_out(),
        },
        hint=say("Find the chance of the path “0, other, other”. How many paths are like it?"),
        why=say("Three paths, each with the same chance."),
    )


@exercise("03.opening")
def _opening() -> Number:
    twos = DECK[-2]
    return Number(
        hypergeometric(2, 2, twos),
        wrong={
            CARD[-2] ** 2: _hint_cards_put_back(),
            Fraction(twos * (twos - 1), SIZE**2): say(
                "Yes, there is one −2 fewer. The whole deck has one card fewer too."
            ),
            Fraction(twos**2, SIZE * (SIZE - 1)): say(
                "Yes, the deck has one card fewer. Which card has gone?"
            ),
            hypergeometric(2, 2, DECK[1]): _hint_values_alike(),
            CARD[-2] + Fraction(twos - 1, SIZE - 1): _hint_added(),
        },
        hint=say("After the first −2, how many −2s are left, among how many cards?"),
        why=say(
            "About one deal in {deals}. Take a photo.", deals=number(1 / hypergeometric(2, 2, twos))
        ),
    )


@exercise("03.best_card")
def _best_card() -> Number:
    none = hypergeometric(0, GRID_SIZE, DECK[-2])
    return Number(
        1 - none,
        wrong={
            none: say("That is the chance of no −2. What is the chance that this does not happen?"),
            GRID_SIZE * CARD[-2]: say(
                "That is the mean number of −2s. It counts a grid with two of them twice."
            ),
            hypergeometric(1, GRID_SIZE, DECK[-2]): say(
                "That is the chance of exactly one. Two or more will do as well."
            ),
            1 - binomial(0, GRID_SIZE, CARD[-2]): _hint_cards_put_back(),
            1 - hypergeometric(0, GRID_SIZE, DECK[1]): _hint_values_alike(),
            1 - binomial(0, GRID_SIZE, Fraction(1, len(DECK))): _hint_values_alike(),
        },
        hint=say("Start with the chance of no −2 at all. Here the “good” cards are the five −2s."),
        why=say("About one grid in three hides a −2."),
    )


@exercise("03.even_chance")
def _even_chance() -> Number:
    def fewest(chance_of_none: Callable[[int], Fraction]) -> int:
        return next(n for n in range(SIZE) if chance_of_none(n) < Fraction(1, 2))

    right = fewest(lambda n: hypergeometric(0, n, DECK[-2]))
    by_adding = fewest(lambda n: 1 - n * CARD[-2])
    added_chances = say(
        "Did you add the same chance for each card? Then enough cards would take you above 100%."
    )
    return Number(
        right,
        wrong={
            right - 1: say(
                "Very close. Work out the chance for that many cards: is it above one half yet?"
            ),
            fewest(lambda n: binomial(0, n, CARD[-2])): _hint_cards_put_back(),
            by_adding: added_chances,
            by_adding - 1: added_chances,
            1 / CARD[-2]: say(
                "That many cards hold one −2 on average. "
                "An even chance of at least one comes sooner."
            ),
        },
        hint=say(
            "Print the chance of at least one −2 for each n in range(1, 31), and see where it "
            "passes one half."
        ),
        why=say("So when two people play, a −2 is more often than not in one of their grids."),
    )


def _chart(title: str, text: str, top: float, y: str = "") -> Chart:
    x, y = say("Good cards"), y or say("Chance")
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
    """The tree of `cards` cards, and the chances of its paths with `wanted` good ones."""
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
        "Exactly {good} good among {cards} cards: the chance is {chance}",
        good=wanted,
        cards=cards,
        chance=total,
    )
    terms = " + ".join(percent(chance, 2) for chance in paths)
    return Tree(
        title,
        root,
        text=say(
            "Each last box shows the chance of its whole path. "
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
    """The binomial law as the hand grows."""

    def draw(cards: int) -> Chart:
        chances = {k: binomial(k, cards, P) for k in range(min(cards, 16) + 1)}
        mean = number(cards * P, 1)
        title = say(
            "{cards} cards hold {mean} good ones on average: one in five", cards=cards, mean=mean
        )
        chart = _chart(
            title, say("The chance of none is {none}.", none=percent(chances[0], 1)), 0.55
        )
        chart.bars(dict.fromkeys(range(17), Fraction(0)) | chances)
        return chart.mark(say("mean {mean}", mean=mean), x=cards * P)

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
                "With {size} cards, the two laws differ by up to {gap} percentage points",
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
    """The rule's chances for six face-down cards, when 40 cards of the deck have been seen."""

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
