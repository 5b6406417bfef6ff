"""Lesson 12: do our games match the model?"""

from fractions import Fraction
from math import comb, isclose, sqrt
from numbers import Real
from typing import Any

from cardgrid.classroom import Guess, Judged, Number, OneOf, exercise, prediction
from cardgrid.classroom.answers import Unanswered
from cardgrid.classroom.lessons.lesson12_games import (
    doubling_chart,
    many_classes,
    our_data,
    reach,
    scores_chart,
)
from cardgrid.classroom.lessons.lesson12_tallies import (
    CLASSES,
    FAIR,
    OPENED,
    ROUNDS,
    expected_counts,
    fair_classes,
    faulty_boxes,
    misfit_chart,
    tally,
    tally_chart,
    top_counts,
)
from cardgrid.engine.rules import DECK
from cardgrid.i18n import number, percent, say, say_as

__all__ = [
    "doubling_chart",
    "fair_classes",
    "faulty_boxes",
    "many_classes",
    "misfit_chart",
    "our_data",
    "scores_chart",
    "tally",
    "tally_chart",
]

CUPS, TASTINGS = 6, 2000


@prediction("12.top")
def _top() -> Guess:
    cards = ROUNDS * OPENED
    return Guess(
        say(
            "A class turns up {cards} opening cards from a complete, well-shuffled deck. "
            "Each value from 1 to 12 is expected {expected} times. "
            "About how many times will the most frequent of those twelve values come up?",
            cards=cards,
            expected=number(expected_counts(cards)[-1], 1),
        ),
        float(top_counts().mean()),
        why=say(
            "That is the mean of {classes} simulated classes. Twelve values each get a chance "
            "to be lucky, so one of them nearly always looks suspicious.",
            classes=number(CLASSES),
        ),
        digits=0,
    )


@prediction("12.stray")
def _stray() -> Guess:
    options = {
        gap: say_as(
            "a range, on its own",
            "{low} to {high}",
            low=percent(0.5 - gap),
            high=percent(0.5 + gap),
        )
        for gap in (0.02, 0.05, 0.1, 0.2, 0.4)
    }
    return Guess(
        say(
            "Suppose that the closer is doubled in half of all rounds, in the long run. "
            "Many classes each measure that share on {rounds} rounds. "
            "Nineteen classes in twenty will land within…",
            rounds=ROUNDS,
        ),
        options[min(options, key=lambda gap: abs(gap - reach(0.5, ROUNDS)))],
        options=list(options.values()),
        why=say("An hour of play tells you surprisingly little."),
    )


@exercise("12.zeros")
def _zeros() -> Number:
    rounds, players, chance = 30, 3, Fraction(DECK[0], sum(FAIR))
    cards = rounds * players * 2
    wrong = {
        Fraction(cards, len(DECK)): say(
            "That treats the 15 values as equally likely. How many of the 150 cards are zeros?"
        ),
        cards * chance / 2: say("Each player turns up two cards in a round, not one."),
        cards * chance / players: say("That is one player's zeros. There are three players."),
        chance: say("That is the probability for one card. How many cards are turned up in all?"),
        cards: say("That is the number of cards turned up. What share of them should be zeros?"),
    }
    return Number(
        cards * chance,
        wrong=wrong,
        hint=say(
            "Count the cards turned up, then multiply by the probability that one card is a zero."
        ),
        why=say("An expected count is the number of cards times the probability for one card."),
    )


@exercise("12.misfit")
def _misfit() -> Number:
    counts = [(12, 6), (3, 6), (45, 48)]
    not_squared = say("Square each gap before you divide.")
    wrong = {
        0: say("The plain gaps always cancel. Square each one first."),
        sum((seen - due) ** 2 for seen, due in counts): say(
            "You have squared the gaps. Now divide each square by its own expected count, before "
            "adding."
        ),
        sum(Fraction((seen - due) ** 2, seen) for seen, due in counts): say(
            "Divide by the expected count, not the observed one."
        ),
        sum(Fraction(abs(seen - due), due) for seen, due in counts): not_squared,
        sum(Fraction(seen - due, due) for seen, due in counts): not_squared,
    }
    right = sum(Fraction((seen - due) ** 2, due) for seen, due in counts)
    return Number(
        right,
        wrong=wrong,
        hint=say("Work out (O − E)² ÷ E for each of the three columns, then add."),
        why=say("Most of it comes from the negative cards: χ² also tells you where to look."),
    )


@exercise("12.meaning")
def _meaning() -> OneOf:
    wrong = {
        "a": say(
            "Every simulated class had a fair deck: we assumed it. "
            "So the simulation cannot give the probability that the deck is fair. What did we "
            "count?"
        ),
        "b": say(
            "The p-value is a share of simulated classes, not of cards. Which classes did we count?"
        ),
        "d": say(
            "A test can fail to find a fault, but cannot prove that there is none. "
            "A small fault would give much the same tally."
        ),
    }
    return OneOf(
        "c",
        options=list("abcd"),
        wrong=wrong,
        why=say(
            "A p-value says how ordinary your data would be if H₀ were true, and nothing more."
        ),
    )


@exercise("12.taster")
def _taster() -> Number:
    guess = Fraction(1, 2)
    return Number(
        guess**CUPS,
        wrong={
            guess: say("That is for one cup. She named all six."),
            guess / CUPS: say("For independent cups, multiply the six probabilities together."),
            Fraction(1, CUPS + 1): say(
                "The seven results, from 0 right to 6 right, are not equally likely."
            ),
            1 - guess**CUPS: say(
                "That is the probability that a guesser does worse. A p-value counts the results "
                "at least as striking as hers."
            ),
        },
        hint=say(
            "Suppose that she only guesses. How likely is one right answer? And six in a row?"
        ),
        why=say("That is under 5%, so we reject H₀: guessing seldom does so well."),
    )


@exercise("12.power")
def _power() -> Judged:
    def judge(power: Any) -> str | None:
        if not callable(power):
            return say("Give the function itself: its name, with no quotes and no brackets.")
        found = {skill: power(skill) for skill in (0.6, 0.8, 0.95)}
        if ... in found.values():
            raise Unanswered
        for skill, share in found.items():
            if not (isinstance(share, Real) and 0 <= float(share) <= 1):
                return say("Return a share from 0 to 1: the tastings passed, divided by them all.")
            exact = skill**CUPS
            if abs(float(share) - exact) > 6 * sqrt(exact * (1 - exact) / TASTINGS):
                return say(
                    "power({skill}) gave {share}, too far from the truth to be luck. Play {n} "
                    "tastings. Each has six new cups, and is passed only if all six are right.",
                    skill=skill,
                    share=percent(float(share)),
                    n=number(TASTINGS),
                )
        if all(isclose(share, skill**CUPS) for skill, share in found.items()):
            return say("That is the exact formula: well done. Now confirm it by a simulation.")
        return None

    return Judged(
        judge,
        why=say(
            "A taster who is right 80% of the time passes with probability {power}. "
            "This test usually misses a real gift: it needs more cups.",
            power=number(0.8**CUPS, 2),
        ),
    )


@exercise("12.rounds")
def _rounds() -> Number:
    right = round((reach(0.5, 1) / 0.05) ** 2)
    wrong = {
        4 * ROUNDS: say(
            "Four times the rounds only halve the interval, because of the square root. "
            "You need it four times smaller."
        ),
        right // 4: say(
            "That leaves ± 10 percentage points. "
            "The interval reaches two standard errors each way, not one."
        ),
        round(sqrt(right)): say("That is the square root of the number of rounds. One step to go."),
    }
    why = say("That is about {hours} hours of play for one class.", hours=number(right / ROUNDS))
    # 1.96 standard errors, or 16 times 24 rounds, give a little less.
    return Number(
        right,
        also=[16 * ROUNDS],  # from the question's "about 20"
        wrong=wrong,
        hint=say("Simplify 2 × √(1/4 ÷ n), set it equal to 5/100, and find √n first."),
        why=why,
    )


@exercise("12.none")
def _none() -> Number:
    cards, others = sum(FAIR), sum(FAIR) - DECK[-2]
    one_round = Fraction(comb(others, OPENED), comb(cards, OPENED))
    right = one_round**ROUNDS
    wrong = {
        Fraction(others, cards) ** (OPENED * ROUNDS): say(
            "Close, but within a round a card that is turned up is not put back: "
            "after one card, 144 of the 149 left are not −2."
        ),
        Fraction(others, cards) ** ROUNDS: say(
            "That counts one card a round. Eight are turned up in each."
        ),
        one_round: say(
            "That is the probability for one round. It has to happen in all 24, and the deck is "
            "shuffled in between."
        ),
        1 - right: say("That is the probability of at least one −2. The question asks for none."),
    }
    why = say(
        "About 1 class in {odds}. One sharp question, chosen before looking, catches what the "
        "all-purpose χ² often misses.",
        odds=number(round(1 / right, -1)),
    )
    return Number(
        right,
        wrong=wrong,
        hint=say(
            "First find the probability that none of one round's eight cards is a −2: "
            "145/150 × 144/149 × … Then combine the 24 rounds."
        ),
        why=why,
    )
