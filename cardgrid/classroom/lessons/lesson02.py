"""Lesson 02, "What is under this card?": a random variable, its centre and its spread."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import sqrt
from statistics import mean, pstdev, pvariance, stdev

from cardgrid.classroom import Function, Guess, Judged, ListOf, Number, exercise, prediction
from cardgrid.classroom.lessons.lesson02_charts import (
    around_the_mean,
    bad_start,
    cards_leave,
    flip_cards,
    flips_against_chances,
    running_average,
    up_to,
    within,
)
from cardgrid.classroom.lessons.seeded_deals import (
    ALL_CARDS,  # the deck as a list, lowest first
    CARD,  # the distribution of one card of a full deck
    DECK,  # how many cards there are of each value
)
from cardgrid.classroom.lessons.simulation_checks import simulated
from cardgrid.classroom.pool.own_sample import code_box, my_seed
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.i18n import number, say
from cardgrid.odds import Distribution

__all__ = [
    "around_the_mean",  # for earlier copies of the lesson
    "bad_start",
    "cards_leave",
    "class_code",
    "flip_cards",
    "flips_against_chances",
    "my_seed",
    "running_average",
    "up_to",
]


@prediction("02.likelier")
def _likelier() -> Guess:
    options = [
        say("A middling card: 4, 5 or 6"),
        say("A huge card: 10, 11 or 12"),
        say("They are equally likely"),
    ]
    middling, huge = sum(CARD[value] for value in (4, 5, 6)), CARD.at_least(10)
    answer = options[2 if middling == huge else huge > middling]
    return Guess(
        say("You turn over one card of a fresh deck. Which is more likely?"),
        answer,
        options=options,
        why=say("Heights and test marks bunch in the middle, but these cards do not."),
    )


@prediction("02.average")
def _average() -> Guess:
    return Guess(
        say("You flip a million cards, each from a full deck. What is their average?"),
        CARD.mean,
        digits=2,
        why=say("Nobody had to flip a million cards to know that: it can be calculated."),
    )


@prediction("02.near")
def _near() -> Guess:
    why = say("Most cards are far from average.")
    return Guess(
        say("How often is a card close to the mean: a 3, 4, 5, 6 or 7?"),
        within(2),
        percent=True,
        digits=0,
        why=why,
    )


@prediction("02.due")
def _due() -> Guess:
    options = [say("Lower than usual"), say("The same as usual"), say("Higher than usual")]
    return Guess(
        say(
            "You flip three 12s in a row, each from a full, shuffled deck. "
            "On average, the next card will be…"
        ),
        options[1],
        options=options,
        why=say("A shuffled deck has no memory. It holds the same cards as before."),
    )


# Hints that several exercises share.
def _hint_values_alike() -> str:
    return say(
        "You treated every value as equally likely. "
        "Some values have more cards than others: count cards."
    )


def _hint_full_deck() -> str:
    return say("That is the mean of the full deck, and this deck is different.")


def _hint_not_divided() -> str:
    return say("That is the total. Divide it by the number of cards.")


@exercise("02.negative")
def _negative() -> Number:
    one_value = say("That is the probability of one value. Two values are below zero.")
    return Number(
        CARD.at_most(-1),
        wrong={
            Fraction(2, len(DECK)): _hint_values_alike(),
            CARD.at_most(0): say(
                "Did you count the 0s? Zero is not below zero. Check the counts too."
            ),
            CARD[-1]: one_value,
            CARD[-2]: one_value,
            DECK[-2] + DECK[-1]: say(
                "That is the number of cards. A probability is a share: out of how many?"
            ),
        },
        hint=say("Count the cards below zero, then divide by the number of cards in the deck."),
        why=say("When outcomes cannot happen together, their probabilities add."),
    )


@exercise("02.raffle")
def _raffle() -> Number:
    tickets, price, won = 200, 2, [100] + [15] * 10
    prize = Fraction(sum(won), tickets)
    return Number(
        prize - price,
        wrong={
            prize: say("That is the expected prize. You also paid for the ticket."),
            price - prize: say("That is what the seller gains. Do you gain it, or lose it?"),
            prize - Fraction(price * len(won), tickets): say(
                "The losing tickets were paid for too. What is G for one of those?"
            ),
            prize - Fraction(price * (tickets - len(won)), tickets): say(
                "The winners paid for their tickets too."
            ),
            Fraction(sum(set(won)), tickets) - price: say("There are ten small prizes, not one."),
            Fraction(sum(set(won)), 3) - price: say(
                "The three gains are not equally likely. Weight each one by its probability."
            ),
        },
        hint=say("G has three values, and one is negative. Find the probability of each."),
        why=say(
            "On average you lose, which is how a raffle raises money. A fair game has E(G) = 0."
        ),
    )


@exercise("02.lower")
def _lower() -> Judged:
    def of_two(kept: Callable[[tuple[int, int]], int]) -> Distribution:
        ways: Counter[int] = Counter()
        for first, second in product(DECK, repeat=2):
            ways[kept((first, second))] += DECK[first] * DECK[second]
        return Distribution(ways)

    return simulated(
        of_two(min),
        wrong=[
            (CARD, say("Those are ordinary cards. Call flip() twice, for two different cards.")),
            (of_two(max), say("You kept the higher card.")),
            (of_two(sum), say("You added the two cards. Keep only the lower.")),
        ],
        hint=say("Each flip() gives a new card. Give two of them to min."),
        why=say(
            "Your results have a mean near {mean}. A choice of two almost halves what a card "
            "costs.",
            mean=number(of_two(min).mean, 1),
        ),
    )


@exercise("02.bus")
def _bus() -> ListOf:
    waits = [9, 2, 14, 5, 38, 11, 1, 8, 12, 4, 6]
    first, middle, third = (Distribution(waits).quantile(Fraction(n, 4)) for n in (1, 2, 3))
    low, high = min(waits), max(waits)
    return ListOf(
        [first, middle, third],
        wrong={
            tuple(waits[2::3]): say("Put the waits in order first."),
            (3, 6, 9): say("Those are the places in the sorted list. Which waits stand there?"),
            (low, middle, high): say("The median is right. The quartiles are not the two ends."),
            (first, mean(waits), third): say("The median is the middle wait, not the mean."),
        },
        hint=say(
            "Sort the waits. Count along until you have at least a quarter of them, then half, "
            "then three quarters."
        ),
        why=say(
            "The mean is {mean} minutes: one very late bus pulls it up, and leaves the median "
            "alone.",
            mean=number(mean(waits)),
        ),
    )


@exercise("02.lost")
def _lost() -> Number:
    left = [card for card in ALL_CARDS if card != -2]
    return Number(
        Fraction(sum(left), len(left)),
        wrong={
            Fraction(sum(left), len(ALL_CARDS)): say(
                "Your total is right, but the deck has fewer cards now."
            ),
            Fraction(sum(ALL_CARDS), len(left)): say(
                "You divide by the right number, but the total has changed too."
            ),
            Fraction(2 * sum(ALL_CARDS) - sum(left), len(left)): say(
                "Mind the sign: does taking away a −2 lower the total, or raise it?"
            ),
            mean(set(left)): _hint_values_alike(),
            CARD.mean: _hint_full_deck(),
        },
        digits=3,
        hint=say("Find the total of the cards that are left, and divide by how many they are."),
        why=say("The best cards are gone, so the mean goes up."),
    )


@exercise("02.spread")
def _spread() -> Number:
    pile = [0, 0, 2, 10]
    not_squared = say("Square each gap before you take the average.")
    sample_sd = say("Average the squares over all four cards. (On a calculator, that is σ, not s.)")
    return Number(
        pstdev(pile),
        wrong={
            pvariance(pile): say("That is the variance. One step is left."),
            mean(abs(card - mean(pile)) for card in pile): not_squared,
            0: not_squared,
            mean(pile): say("That is the mean, the first step. Now find each card’s gap from it."),
            stdev(pile): sample_sd,
            sqrt(len(pile) * pvariance(pile)): sample_sd,
        },
        hint=say(
            "Four steps: the mean, each card’s gap from it, the average of the squared gaps, the "
            "square root."
        ),
        why=say("The 10 makes most of that spread: squaring gives far cards a loud voice."),
    )


def _points(counts: Mapping[int, int]) -> int:
    return sum(value * copies for value, copies in counts.items())


@exercise("02.any_deck")
def _any_deck() -> Function:
    return Function(
        lambda counts: Distribution(counts).mean,
        [{0: 3, 12: 1}, {-2: 1, 5: 2, 9: 7}, {7: 4}, DECK],
        wrong={
            (lambda counts: mean(counts)): _hint_values_alike(),
            (lambda counts: _points(counts) / len(ALL_CARDS)): say(
                "Not every deck has 150 cards. Add up the counts."
            ),
            (lambda counts: _points(counts) / len(counts)): say(
                "len(counts) is the number of different values. You need the number of cards."
            ),
            (lambda counts: CARD.mean): _hint_full_deck(),
            _points: _hint_not_divided(),
        },
        hint=say("Add up value × copies for each value, then divide by the number of cards."),
        why=say("Give it the cards that nobody has seen yet, and you are counting cards."),
    )


@exercise("02.streak")
def _streak() -> Number:
    return Number(
        (10 * 12 + 90 * CARD.mean) / 100,
        wrong={
            CARD.mean: say(
                "That would need the other flips to come out low, to pay you back. "
                "They are ordinary flips."
            ),
            (12 + CARD.mean) / 2: say(
                "The two parts are not the same size: "
                "there are 10 flips in one and 90 in the other."
            ),
            (10 * 12 + 100 * CARD.mean) / 110: say(
                "There are 100 flips in all, and the ten 12s are among them."
            ),
            10 * 12 + 90 * CARD.mean: _hint_not_divided(),
        },
        digits=3,
        hint=say(
            "Add the points that you have to the points that you expect from the other flips. "
            "Then divide."
        ),
        why=say("Bad luck is never paid back. It is only watered down."),
    )


def class_code(sample: Sequence[int]) -> Shown:
    """Your result and your guesses, as a short code for the teacher's projector.

    Args:
        sample: your 25 cards.
    """
    return code_box("02", sample)
