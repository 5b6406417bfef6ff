"""Lesson 02b, "A low card, a pair, or both?": events, their unions and their intersections."""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from itertools import product

from cardgrid.classroom import (
    Chart,
    Guess,
    Judged,
    Number,
    choice,
    control,
    exercise,
    prediction,
    slider,
)
from cardgrid.classroom.controls import Control
from cardgrid.classroom.lessons.seeded_deals import (
    ALL_CARDS,  # the deck as a list, lowest first
    CARD,  # the distribution of one card of a full deck
    DECK,  # how many cards there are of each value
)
from cardgrid.classroom.lessons.simulation_checks import simulated
from cardgrid.classroom.lessons.venn_charts import Region, Venn
from cardgrid.i18n import number, percent, say
from cardgrid.odds import Distribution

__all__ = ["events", "other_card"]

LOW = 2  # the highest card that is called low
MINE, OTHERS = (1, 8), (4, 11, 6)  # the face-up cards: yours, then the rival's and the discard
BOTH: Region = (True, True)
ONLY_A: Region = (True, False)
ONLY_B: Region = (False, True)
NEITHER: Region = (False, False)
EITHER = (ONLY_A, BOTH, ONLY_B)


def regions(mine: Collection[int] = MINE) -> dict[Region, list[int]]:
    """The unseen cards, by whether they are low (A) and whether they pair one of `mine` (B)."""
    unseen = sorted((Counter(DECK) - Counter([*mine, *OTHERS])).elements())
    return {
        region: [card for card in unseen if (card <= LOW, card in mine) == region]
        for region in (*EITHER, NEITHER)
    }


def probability(*event: Region, mine: Collection[int] = MINE) -> Fraction:
    """The probability that the card drawn is in one of these regions."""
    cards = regions(mine)
    return Fraction(sum(len(cards[region]) for region in event), sum(map(len, cards.values())))


@prediction("02b.add")
def _add() -> Guess:
    low, pair = probability(ONLY_A, BOTH), probability(ONLY_B, BOTH)
    either, added = probability(*EITHER), low + pair
    options = [
        say("Less than {added}", added=percent(added)),
        say("Just that: {added}", added=percent(added)),
        say("More than {added}", added=percent(added)),
    ]
    return Guess(
        say(
            "You show a 1 and an 8. Of the cards that you might draw, {low} are low, and {pair} "
            "make a pair. What share are low or make a pair?",
            low=percent(low),
            pair=percent(pair),
        ),
        options[1 + (either > added) - (either < added)],
        options=options,
        why=say("Only {either}. Which cards did the sum count twice?", either=percent(either)),
    )


@prediction("02b.opening")
def _opening() -> Guess:
    options = [say("A 1 and a 2"), say("A 7 and a 9"), say("It makes no difference")]
    small, large = (probability(*EITHER, mine=mine) for mine in ((1, 2), (7, 9)))
    return Guess(
        say("With which two cards face up is your draw more often low or a pair?"),
        options[2 if small == large else large > small],
        options=options,
        why=say(
            "A 1 or a 2 was welcome anyway, so pairing it adds no new card. "
            "That does not make the 7 and the 9 a better start: they cost more points."
        ),
    )


def _hint_a_count() -> str:
    return say("That is a count. A probability is a share: out of how many?")


def _hint_full_deck() -> str:
    return say("That is for a full deck. The five cards that are face up cannot be drawn.")


@exercise("02b.not_low")
def _not_low() -> Number:
    cards = regions()
    return Number(
        probability(ONLY_B, NEITHER),
        wrong={
            probability(ONLY_A, BOTH): say("That is P(A). You want all the other cards."),
            CARD.at_least(LOW + 1): _hint_full_deck(),
            probability(NEITHER): say("You left out the 8s. They make a pair, but are they low?"),
            len(cards[ONLY_B] + cards[NEITHER]): _hint_a_count(),
        },
        digits=3,
        hint=say("Each unseen card is low or it is not. How many are not?"),
        why=say("An event and its complement share all the outcomes between them."),
    )


@exercise("02b.school")
def _school() -> Number:
    students, bus, lunch, both = 200, 90, 130, 70
    either = Fraction(bus + lunch - both, students)
    return Number(
        1 - either,
        wrong={
            either: say("That is the bus or the canteen. You want those who are left."),
            1 - Fraction(both, students): say(
                "That is “not both”. It still counts those who do just one of the two."
            ),
            1 - Fraction(bus + lunch, students): say(
                "A probability cannot be negative. Whom did you take away twice?"
            ),
            1 - either + Fraction(both, students): say(
                "You took away those who do just one of the two. Some do both."
            ),
            (1 - Fraction(bus, students)) * (1 - Fraction(lunch, students)): say(
                "Multiplying does not work here. Fill in the table, and count."
            ),
            students * (1 - either): _hint_a_count(),
        },
        hint=say("Put the totals and “both” in a two-way table. Subtract to fill the other cells."),
        why=say("“Neither” is the complement of the union."),
    )


@exercise("02b.apart")
def _apart() -> Number:
    mine = (7, 9)
    right, low = probability(*EITHER, mine=mine), probability(ONLY_A, mine=mine)
    unseen, copies = len(ALL_CARDS) - len(mine) - len(OTHERS), DECK[7] + DECK[9]
    return Number(
        right,
        wrong={
            right - probability(BOTH): say("Which cards are both low and a pair this time?"),
            low + Fraction(copies, unseen): say("Your own 7 and your own 9 cannot be drawn."),
            right - Fraction(1, unseen): say("Count the low cards again: no 1 is face up now."),
            CARD.at_most(LOW) + CARD[7] + CARD[9]: _hint_full_deck(),
            low: say("That is the low cards alone. A pair will do as well."),
            0: say("That is “low and a pair”. The question says “or”."),
            right * unseen: _hint_a_count(),
        },
        digits=3,
        hint=say("Count the unseen cards that are low, that make a pair, and that do both."),
        why=say("No card is in both events, so their probabilities simply add."),
    )


@exercise("02b.dice")
def _dice() -> Number:
    rolls = set(product(range(1, 7), repeat=2))
    double, six = {(a, b) for a, b in rolls if a == b}, {roll for roll in rolls if 6 in roll}
    either = double | six
    return Number(
        Fraction(len(either), len(rolls)),
        wrong={
            Fraction(len(double) + len(six), len(rolls)): say(
                "One outcome was counted twice. Which is it?"
            ),
            Fraction(len(double) + 2 * 6, len(rolls)): say(
                "The double six is one outcome, and you counted it three times."
            ),
            Fraction(len(double ^ six), len(rolls)): say(
                "In mathematics, “or” includes both. The double six counts."
            ),
            Fraction(len(double & six), len(rolls)): say("That is “and”. The question says “or”."),
            Fraction(len({*map(frozenset, either)}), len(rolls)): say(
                "A red 6 with a blue 1 is one outcome, and a red 1 with a blue 6 is another."
            ),
            Fraction(len({*map(frozenset, either)}), len({*map(frozenset, rolls)})): say(
                "Tell the dice apart: only then are the outcomes equally likely."
            ),
        },
        hint=say("Draw a grid with a row for each red face and a column for each blue one."),
        why=say("The double six is in both events, and counts once."),
    )


@exercise("02b.two_draws")
def _two_draws() -> Judged:
    def event(chance: Fraction) -> Distribution:
        return Distribution({1: chance, 0: 1 - chance})

    low = probability(ONLY_A, BOTH)
    right = 1 - (1 - low) ** 2
    return simulated(
        event(right),
        wrong=[
            (event(low**2), say("That asks for both to be low. One is enough.")),
            (event(low), say("That looks at one card only.")),
            (event(2 * low * (1 - low)), say("Two low cards will do as well.")),
            (event(1 - right), say("That is the complement: no low card at all.")),
        ],
        hint=say("Each side of “or” must be a whole test, such as is_low(first)."),
        why=say(
            "Your share of True is near {right}, and not twice {low}: both cards may be low.",
            right=percent(right),
            low=percent(low),
        ),
    )


@exercise("02b.overlap")
def _overlap() -> Number:
    bike, phone = Fraction(65, 100), Fraction(80, 100)
    return Number(
        bike + phone - 1,
        wrong={
            0: say("Then the union would hold more than the whole class."),
            bike: say("That is the most that it can be. What is the least?"),
            bike * phone: say("That is possible, but the overlap can be smaller still."),
            2 - bike - phone: say("That is the most who can lack one or the other. Go on."),
        },
        hint=say("Use the addition rule. How large can P(A ∪ B) be?"),
        why=say("Two events that fill more than the whole space must overlap."),
    )


@exercise("02b.equal")
def _equal() -> Number:
    cards, pairs = len(ALL_CARDS), sum(n * (n - 1) for n in DECK.values())
    outcomes, twice = cards * (cards - 1), say("The same card cannot be turned up twice.")
    return Number(
        Fraction(pairs, outcomes),
        wrong={
            Fraction(1, len(DECK)): say(
                "The values are not equally likely. Count cards, not values."
            ),
            Fraction(DECK[1] - 1, cards - 1): say("The −2s and the 0s do not come in tens."),
            Fraction(pairs + cards, cards**2): twice,
            Fraction(pairs + cards, outcomes): twice,
            Fraction(pairs, 2 * outcomes): say(
                "The outcomes have an order, so your pairs must too."
            ),
        },
        digits=3,
        hint=say("Ten cards of one value give 10 × 9 outcomes. Add up over all the values."),
        why=say("About one opening in {deals}.", deals=number(outcomes / pairs)),
    )


def events() -> Control:
    """The unseen cards in a Venn diagram, with one event lit."""
    cards, total = regions(), sum(map(len, regions().values()))
    named: dict[str, tuple[str, list[Region]]] = {
        "A": (say("low"), [ONLY_A, BOTH]),
        "B": (say("a pair"), [BOTH, ONLY_B]),
        "A ∩ B": (say("low and a pair"), [BOTH]),
        "A ∪ B": (say("low or a pair"), [*EITHER]),
        say("B′"): (say("not a pair"), [ONLY_A, NEITHER]),
        say("A′ ∩ B"): (say("a pair, but not low"), [ONLY_B]),
    }
    labels = [say("In A only"), say("In both"), say("In B only"), say("In neither")]
    outline = [f"{name} → {len(held)}" for name, held in zip(labels, cards.values(), strict=True)]

    def draw(event: str) -> Chart:
        words, lit = named[event]
        count = sum(len(cards[region]) for region in lit)
        title = say(
            "{event}, “{words}”, holds {count} of the {total} cards",
            event=event,
            words=words,
            count=count,
            total=total,
        )
        text = say("The event’s cards have an orange frame.")
        text += f" P({event}) = {count}/{total} ≈ {percent(count / total, 1)}."
        return Venn(title, cards, lit, text=text, outline=outline)

    return control(draw, event=choice(say("Event"), list(named)))


def other_card() -> Control:
    """The cards that are low or make a pair, as the card beside your 1 changes."""

    def draw(card: int) -> Chart:
        mine = (MINE[0], card)
        cards = regions(mine)
        both, only_a, only_b = (len(cards[region]) for region in (BOTH, ONLY_A, ONLY_B))
        chart = Chart(
            say(
                "With a 1 beside your {card}, {share} of your draws are low or make a pair",
                card=card,
                share=percent(probability(*EITHER, mine=mine)),
            ),
            x=say("Value of the card"),
            y=say("Cards not yet seen"),
            text=say(
                "The orange bars hold {low} low cards + {pairs} that pair − {both} that do both "
                "= {either} cards.",
                low=only_a + both,
                pairs=only_b + both,
                both=both,
                either=only_a + both + only_b,
            ),
            y_range=(0, max(DECK.values()) + 1),
        )
        unseen = Counter(sorted(one for held in cards.values() for one in held))
        return chart.bars(unseen, highlight=[v for v in DECK if v <= LOW or v in mine])

    return control(draw, card=slider(say("Your other card"), range(1, 13), start=MINE[1]))
