"""Lesson 06, "Does counting cards help?": conditional probability and total probability."""

from fractions import Fraction

from cardgrid.classroom import Function, Guess, Number, exercise, prediction
from cardgrid.classroom.lessons.lesson06_charts import (
    CARDS,
    DECK,
    TABLE,
    after_a_reshuffle,
    every_place,
    expert_worth,
    interval,
    long_run,
    positions,
    reshuffled_pile,
    tick_off,
    two_cards,
    what_it_is_worth,
    worth,
)
from cardgrid.classroom.lessons.lesson06_retired import answer
from cardgrid.classroom.lessons.lesson06b_charts import evidence
from cardgrid.i18n import number, say, say_as
from cardgrid.odds import next_card

__all__ = [
    "after_a_reshuffle",
    "answer",
    "every_place",
    "evidence",
    "expert_worth",
    "long_run",
    "positions",
    "reshuffled_pile",
    "tick_off",
    "two_cards",
    "what_it_is_worth",
    "worth",
]

Deals = list[tuple[int, int]]


@prediction("06.zero")
def _zero() -> Guess:
    return Guess(
        say("At this table, what is the probability that the next card drawn is a 0?"),
        next_card(TABLE)[0],
        percent=True,
        why=say(
            "A third of the 0s are already showing, and a card that you have seen cannot be drawn."
        ),
    )


@prediction("06.place")
def _place() -> Guess:
    options = [
        say("My face-down card at B1"),
        say("The top card of the draw pile"),
        say_as("two places", "They are equally likely"),
    ]
    return Guess(
        say("At the first table, which is more likely to be a 0?"),
        options[2],
        options=options,
        why=say("Many people find this hard to believe. But a shuffle has no favourite place."),
    )


@prediction("06.expert")
def _expert() -> Guess:
    return Guess(
        say(
            "Two experts play a round. One forgets every discard as soon as it is covered. "
            "How many points does that cost it, on average?"
        ),
        expert_worth(2).value,
        digits=2,
        why=say(
            "That is an estimate from {n} simulated rounds: {interval}.",
            n=number(expert_worth(2).n),
            interval=interval(expert_worth(2)),
        ),
    )


# Hints that several exercises share.
def _hint_two_counts() -> str:
    return say("Make two counts: the unseen cards of that value, and all the unseen cards.")


def _hint_fresh_deck() -> str:
    return say("That is the figure for a fresh deck. Take out the cards that you have seen.")


def _hint_wrong_bottom() -> str:
    return say("The top of your fraction is right. But are there still 150 cards to choose from?")


def _hint_wrong_top() -> str:
    return say(
        "The bottom of your fraction is right. But a copy that you have seen cannot be drawn."
    )


def _hint_seen_cards() -> str:
    return say("That describes the cards that you have seen. The question is about the others.")


def _hint_ten_copies() -> str:
    return say("Not every value has ten copies: look at the deck again.")


@exercise("06.twelve")
def _twelve() -> Number:
    copies, out, seen = DECK[12], 3, 40
    return Number(
        Fraction(copies - out, CARDS - seen),
        wrong={
            Fraction(copies, CARDS): _hint_fresh_deck(),
            Fraction(copies - out, CARDS): _hint_wrong_bottom(),
            Fraction(copies, CARDS - seen): _hint_wrong_top(),
            Fraction(copies - out, CARDS - out): say(
                "Every card that you have seen is out of the running, not just the 12s."
            ),
            Fraction(out, seen): _hint_seen_cards(),
        },
        hint=_hint_two_counts(),
        why=say(
            "Both the top and the bottom shrank, so the chance has hardly moved from a fresh "
            "deck's."
        ),
    )


@exercise("06.bus")
def _bus() -> Number:
    both, bus, late, students = 18, 80, 30, 200
    return Number(
        Fraction(both, bus),
        wrong={
            Fraction(both, late): say(
                "That is the probability of the bus, given that the student is late. "
                "You want it the other way round."
            ),
            Fraction(both, students): say(
                "That is the probability of bus and late. Count only among those who take the bus."
            ),
            Fraction(late, students): say(
                "That is the probability for any student. Use what you know about this one."
            ),
            Fraction(both, bus - both): say("Divide by all who take the bus, the late ones too."),
            Fraction(late, bus): say("Some of those late students did not take the bus."),
        },
        hint=say("Cross out the row that cannot be, then count again."),
        why=say("The condition chooses the row, and so the bottom of the fraction."),
    )


@exercise("06.given")
def _given() -> Function:
    def share(deals: Deals, zero_first: bool = False) -> Fraction:
        seconds = [second for first, second in deals if (first == 0) == zero_first]
        return Fraction(seconds.count(0), len(seconds))

    def hits(deals: Deals) -> int:
        return sum(first != 0 and second == 0 for first, second in deals)

    few = [(0, 0), (5, 0), (9, 12), (0, 5), (12, 5)]
    return Function(
        share,
        [few, [*few, (9, 0), (12, 0), (0, 9)]],
        wrong={
            (lambda deals: share(deals, zero_first=True)): say(
                "You still keep the deals whose first card is a 0. Keep the others."
            ),
            (lambda deals: hits(deals) / len(deals)): say(
                "Divide by the number of deals that you kept, not by all of them."
            ),
            (lambda deals: 1 - share(deals)): say(
                "Only the condition changes. You still count the second cards that are 0s."
            ),
            (lambda deals: 1 - share(deals, zero_first=True)): say(
                "You changed the test on the second card. The condition is about the first."
            ),
        },
        hint=say("Count the deals that fit the condition, and among them those that end in a 0."),
        why=say("Run it on the deals in a new cell: it should give about 2/4."),
    )


@exercise("06.rain")
def _rain() -> Number:
    rain, if_wet, if_dry = Fraction(3, 10), Fraction(4, 10), Fraction(1, 10)
    return Number(
        rain * if_wet + (1 - rain) * if_dry,
        wrong={
            (if_wet + if_dry) / 2: say("Wet days and dry days are not equally likely."),
            if_wet + if_dry: say("Multiply along each path before you add."),
            rain * if_wet: say("That is one path. The bus can be late on a dry day too."),
            rain * if_wet + if_dry: say("Multiply along the dry path too: not every day is dry."),
            rain * if_dry + (1 - rain) * if_wet: say(
                "Each case has been given the other’s probability."
            ),
        },
        hint=say("Draw the tree. Multiply along each path, then add the paths that you want."),
        why=say("It lies between the two conditional probabilities, nearer to the commoner case."),
    )


@exercise("06.chance")
def _chance() -> Function:
    def chance(value: int, seen: list[int]) -> Fraction:
        return Fraction(DECK[value] - seen.count(value), CARDS - len(seen))

    return Function(
        chance,
        [(7, [7, 7, 3, 12]), (0, [0, 5, 9]), (-2, [-2, -2, 1, 1, 8]), (4, []), (-2, [-2] * 5)],
        wrong={
            lambda value, seen: DECK[value] / CARDS: _hint_fresh_deck(),
            lambda value, seen: (DECK[value] - seen.count(value)) / CARDS: _hint_wrong_bottom(),
            lambda value, seen: DECK[value] / (CARDS - len(seen)): _hint_wrong_top(),
            lambda value, seen: (10 - seen.count(value)) / (CARDS - len(seen)): _hint_ten_copies(),
        },
        hint=_hint_two_counts(),
        why=say("You have written a card counter."),
    )


@exercise("06.crowd")
def _crowd() -> Number:
    left, down, pile = DECK[-2] - 1, 60, 36
    only_the_pile = say(
        "That would be so if every missing −2 were in the pile. Where else could they be?"
    )
    return Number(
        Fraction(left, down + pile),
        wrong={
            Fraction(left, pile): only_the_pile,
            Fraction(DECK[-2], pile): only_the_pile,
            Fraction(left, CARDS): _hint_wrong_bottom(),
            Fraction(DECK[-2], down + pile): _hint_wrong_top(),
            Fraction(DECK[-2], CARDS): _hint_fresh_deck(),
            Fraction(9, down + pile): _hint_ten_copies(),
        },
        hint=_hint_two_counts(),
        why=say(
            "The pile and the face-down cards are one pool, so the size of the pile does not "
            "matter."
        ),
    )


@exercise("06.mean")
def _mean() -> Number:
    points = sum(value * copies for value, copies in DECK.items())
    seen, seen_points = 50, 160
    return Number(
        Fraction(points - seen_points, CARDS - seen),
        wrong={
            Fraction(points, CARDS): _hint_fresh_deck(),
            Fraction(points - seen_points, CARDS): _hint_wrong_bottom(),
            Fraction(points, CARDS - seen): say(
                "You have the right number of cards. "
                "But the seen cards took their points with them."
            ),
            Fraction(seen_points, seen): _hint_seen_cards(),
        },
        hint=say("How many points are still unseen, and how many cards share them?"),
        why=say(
            "Many low cards have shown, so the hidden ones are higher. "
            "One running total was enough to tell."
        ),
    )
