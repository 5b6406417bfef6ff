"""Lesson 03, "How many good cards will I get?": trees, the binomial and the hypergeometric."""

from collections.abc import Callable
from fractions import Fraction
from math import comb, sqrt

from cardgrid.classroom import Guess, Judged, ListOf, Number, exercise, prediction
from cardgrid.classroom.lessons.lesson03_charts import (
    deal_grids,
    good_cards_seen,
    more_cards,
    shrink_the_deck,
    three_cards,
    two_cards,
)
from cardgrid.classroom.lessons.lesson03_laws import GOOD, SIZE, P, binomial, hypergeometric
from cardgrid.classroom.lessons.seeded_deals import (
    CARD,  # the distribution of one card of a full deck
    DECK,  # how many cards there are of each value
    GRID_SIZE,  # twelve cards
    fresh_deal,
)
from cardgrid.classroom.lessons.simulation_checks import simulated
from cardgrid.i18n import number, percent, say
from cardgrid.odds import Distribution

__all__ = [
    "deal_grids",
    "fresh_deal",
    "good_cards_seen",
    "more_cards",
    "shrink_the_deck",
    "three_cards",
    "two_cards",
]

QUESTIONS, LUCKY = 10, Fraction(1, 4)  # a test, and the probability that one guess is right


@prediction("03.none")
def _none() -> Guess:
    chance = hypergeometric(0, GRID_SIZE, GOOD)
    why = say(
        "That is about one deal in {deals}.",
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
    return say("You used the probability of a good card. This question is about 0s only.")


def _hint_cards_put_back() -> str:
    return say("That is the answer if cards go back in the deck. In a real deal they stay out.")


@exercise("03.zeros")  # for earlier copies of the lesson
def _zeros() -> Number:
    return Number(
        CARD[0] ** 2,
        wrong={
            2 * CARD[0]: _hint_added(),
            CARD[0]: say("That is the probability for one card. The second must be a 0 too."),
            Fraction(1, len(DECK)) ** 2: _hint_values_alike(),
            hypergeometric(2, 2, DECK[0]): _hint_cards_kept_out(),
            P**2: _hint_good_cards(),
        },
        hint=say("Find the probability that one card is a 0. Then follow the path “0, then 0”."),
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
                "That is the probability of one or more. We want exactly one."
            ),
            binomial(2, 3, CARD[0]): say(
                "That is the probability of two 0s. Check which probability you squared."
            ),
            binomial(1, 3, P): _hint_good_cards(),
            hypergeometric(1, 3, DECK[0]): _hint_cards_kept_out(),
        },
        hint=say("Find the probability of the path “0, other, other”. How many paths are like it?"),
        why=say("Three paths, each with the same probability."),
    )


@exercise("03.guessing")
def _guessing() -> Number:
    right, ways = binomial(4, QUESTIONS, LUCKY), comb(QUESTIONS, 4)
    return Number(
        right,
        wrong={
            right / ways: say(
                "That is the probability of one path. How many such paths are there?"
            ),
            ways * LUCKY**4: say(
                "The other six answers must be wrong, and that has a probability too."
            ),
            LUCKY**4: say("That is four right out of four. There are ten questions."),
            binomial(4, QUESTIONS, 1 - LUCKY): say(
                "The powers of p and of 1 − p are the wrong way round."
            ),
            binomial(4, QUESTIONS, Fraction(1, 2)): say(
                "Right and wrong are not equally likely: a question has four choices."
            ),
            binomial(4, QUESTIONS, P): say(
                "That p belongs to the cards. What is it for one guess?"
            ),
        },
        hint=say("Each question is a Bernoulli trial. What are n, p and k?"),
        why=say("There are {paths} paths, each with the same probability.", paths=ways),
    )


@exercise("03.seeds")
def _seeds() -> ListOf:
    n, p = 400, Fraction(9, 10)
    mean, variance = n * p, n * p * (1 - p)
    return ListOf(
        [mean, sqrt(variance)],
        wrong={
            (mean, variance): say("Your second number is the variance. One step is left."),
            (mean, sqrt(mean)): say("The variance of a binomial distribution has a third factor."),
            (mean, n * sqrt(p * (1 - p))): say("The n belongs under the square root too."),
            (n - mean, sqrt(variance)): say("Your first number counts the seeds that fail."),
        },
        hint=say("The count is binomial. Find np, then the square root of np(1 − p)."),
        why=say("So 350 seedlings would be no surprise, and 300 would be a reason to complain."),
    )


@exercise("03.tests")
def _tests() -> Judged:
    def marks(n: int = QUESTIONS, p: Fraction = LUCKY) -> Distribution:
        return Distribution({k: binomial(k, n, p) for k in range(n + 1)})

    length = say("The test has ten questions. How many turns does your loop make?")
    return simulated(
        marks(),
        wrong=[
            (marks(p=1 - LUCKY), say("You counted the wrong answers. Look at your < or >.")),
            (marks(n=1), say("That is one question. Is your return inside the loop?")),
            (
                marks(p=Fraction(1, 2)),
                say("Right and wrong are not equally likely: a question has four choices."),
            ),
            (marks(p=P), say("That p belongs to the cards. What is it for one guess?")),
            (marks(n=QUESTIONS - 1), length),
            (marks(n=GRID_SIZE), length),
        ],
        hint=say(
            "Start a count at 0. Ten times over, add 1 if a guess is right. Return the count."
        ),
        why=say(
            "Your marks follow B(10, 1/4). Guessing gets half marks or more in {share} of tests.",
            share=percent(marks().at_least(QUESTIONS // 2)),
        ),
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
            none: say(
                "That is the probability of no −2. What is the probability that this does not "
                "happen?"
            ),
            GRID_SIZE * CARD[-2]: say(
                "That is the expected number of −2s. It counts a grid with two of them twice."
            ),
            hypergeometric(1, GRID_SIZE, DECK[-2]): say(
                "That is the probability of exactly one. Two or more will do as well."
            ),
            1 - binomial(0, GRID_SIZE, CARD[-2]): _hint_cards_put_back(),
            1 - hypergeometric(0, GRID_SIZE, DECK[1]): _hint_values_alike(),
            1 - binomial(0, GRID_SIZE, Fraction(1, len(DECK))): _hint_values_alike(),
        },
        hint=say(
            "Start with the probability of no −2 at all. Here the “good” cards are the five −2s."
        ),
        why=say("About one grid in three hides a −2."),
    )


@exercise("03.even_chance")
def _even_chance() -> Number:
    def fewest(chance_of_none: Callable[[int], Fraction]) -> int:
        return next(n for n in range(SIZE) if chance_of_none(n) < Fraction(1, 2))

    right = fewest(lambda n: hypergeometric(0, n, DECK[-2]))
    by_adding = fewest(lambda n: 1 - n * CARD[-2])
    added_chances = say(
        "Did you add the same probability for each card? Then enough cards would take you above "
        "100%."
    )
    return Number(
        right,
        wrong={
            right - 1: say(
                "Very close. Work out the probability for that many cards: is it above one half "
                "yet?"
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
            "Find the probability of no −2 for 10 cards, then for 30. Close in on where it passes "
            "one half."
        ),
        why=say("So when two people play, a −2 is more often than not in one of their grids."),
    )
