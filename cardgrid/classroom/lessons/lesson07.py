"""Lesson 07: wait for a third 7?"""

from fractions import Fraction

from cardgrid.classroom import Function, Guess, Number, exercise, prediction
from cardgrid.classroom.lessons.lesson07_retired import need_a_miracle
from cardgrid.classroom.lessons.lesson07_waits import (
    SEVENS,
    UNSEEN,
    break_even,
    draws_needed,
    more_draws,
    needed_for,
    overdue,
    table,
    within,
)
from cardgrid.i18n import say

__all__ = ["break_even", "more_draws", "need_a_miracle", "overdue", "table"]


@prediction("07.ten")
def _ten() -> Guess:
    return Guess(
        say("You draw ten more cards. What is the probability that at least one of them is a 7?"),
        within(10),
        percent=True,
        why=say(
            "If you multiplied one draw's probability by ten, you are in good company. "
            "But that counts twice the deals with two 7s."
        ),
    )


@prediction("07.when")
def _when() -> Guess:
    options = [say("The very next one"), say("Around draw {n}", n=8)]
    options += [say("Around draw {n}", n=16), say("They are all equally likely")]
    return Guess(
        say("Which draw is the most likely to bring your first 7?"),
        options[0],
        options=options,
        why=say(
            "Every draw is as likely to be a 7. "
            "But to bring the first 7, a later draw also needs all the earlier ones to miss."
        ),
    )


@prediction("07.turns")
def _turns() -> Guess:
    turns = draws_needed(needed_for(7))
    return Guess(
        say("What is the smallest number of turns left that makes it worth keeping the 7s?"),
        turns,
        digits=0,
        why=say(
            "That is in our model, where you draw once a turn. "
            "Even a long shot is worth taking when it costs little."
        ),
    )


# Hints that several exercises share.
def _hint_opposite() -> str:
    return say("You have used the probability of the complement. One subtraction will mend it.")


def _hint_added() -> str:
    return say(
        "Adding the draws' probabilities counts twice the deals with two hits. "
        "Start from the probability that they all miss."
    )


@exercise("07.dice")
def _dice() -> Number:
    six, rolls = Fraction(1, 6), 4
    none = (1 - six) ** rolls
    return Number(
        1 - none,
        wrong={
            rolls * six: say(
                "By adding, six rolls would make it certain. Start from the probability of no six."
            ),
            none: _hint_opposite(),
            1 - six**rolls: say("The complement of “at least one six” is not “four sixes”."),
            six**rolls: say("That is four sixes. One is enough."),
            rolls * six * (1 - six) ** (rolls - 1): say(
                "That is exactly one six. Two or more will do as well."
            ),
        },
        hint=say("There is only one way to fail. What is its probability?"),
        why=say("Just over a half: gamblers knew this bet in the 1650s."),
    )


@exercise("07.three")
def _three() -> Number:
    hit = Fraction(6, 40)
    return Number(
        within(3, 6, 40),
        digits=3,
        wrong={
            3 * hit: _hint_added(),
            1 - (1 - hit) ** 3: say(
                "Close! But a card that misses does not go back: each draw is from one card fewer."
            ),
            1 - within(3, 6, 40): _hint_opposite(),
            (1 - hit) ** 3: _hint_opposite(),
            hit: say("That is for one draw, and you have three."),
        },
        hint=say(
            "Multiply the probabilities of a first, a second and a third miss. Then take the "
            "complement."
        ),
        why=say("Three misses in a row is the only way to fail."),
    )


@exercise("07.put_back")
def _put_back() -> Number:
    return Number(
        Fraction(UNSEEN, SEVENS),
        within=0.6,
        wrong={
            Fraction(UNSEEN + 1, SEVENS + 1): say(
                "That is the wait when each miss leaves the pile. Which line makes the pile shrink?"
            ),
        },
        hint=say(
            "The pile must keep its 140 cards. Count the draw that brings the 7, and take the mean "
            "of 10,000 waits."
        ),
        why=say("Compare it with 140/8: one card in so many is a 7."),
    )


@exercise("07.basket")
def _basket() -> Number:
    p, k = Fraction(3, 10), 4
    return Number(
        (1 - p) ** (k - 1) * p,
        wrong={
            p: say(
                "That is a basket on her fourth shot. For it to be her first, what came before?"
            ),
            (1 - p) ** k * p: say("Count the misses again: the fourth shot is not one of them."),
            (1 - p) ** (k - 1): say("After the misses, the fourth shot must go in."),
            1 - (1 - p) ** k: say("That is a basket on the fourth shot or before it."),
            k * (1 - p) ** (k - 1) * p: say(
                "The success must come last, so there is only one path."
            ),
            p ** (k - 1) * (1 - p): say("You have swapped the baskets and the misses."),
        },
        hint=say("Write down what happens on each of the four shots, and multiply."),
        why=say("Her expected wait is 1/0.3, a little over three shots."),
    )


@exercise("07.wait")
def _wait() -> Number:
    copies, unseen = 4, 99
    gaps_miscounted = say(
        "Sketch the four 5s in a row. How many gaps do they make, with both ends?"
    )
    return Number(
        Fraction(unseen + 1, copies + 1),
        wrong={
            Fraction(unseen, copies): gaps_miscounted,
            Fraction(unseen - copies, copies): gaps_miscounted,
            Fraction(unseen - copies, copies + 1): say(
                "Those are the misses before the 5. Drawing the 5 itself takes a draw too."
            ),
            Fraction(unseen, copies + 1): say(
                "Only the other cards fill the gaps. And then the 5 itself takes a draw."
            ),
        },
        hint=say("Share the other cards equally among the gaps that the 5s leave."),
        why=say("That is more turns than a round usually lasts."),
    )


@exercise("07.tens")
def _tens() -> Number:
    price, prize = 10 - 5, 10 + 10 + 6
    wrong_price = say(
        "The 2 goes in your grid either way. "
        "The price is the difference between the two cards that it could replace."
    )
    return Number(
        Fraction(price, prize),
        wrong={
            Fraction(price, 20): say("When the column goes, the 6 goes too. Put it in the prize."),
            Fraction(price, 30): say(
                "The prize is what the column costs you now, and the third 10 is not in it."
            ),
            Fraction(10, prize): wrong_price,
            Fraction(10 - 2, prize): wrong_price,
            1 - Fraction(price, prize): _hint_opposite(),
        },
        hint=say(
            "Find the price of keeping the pair and the prize if the column goes, then divide."
        ),
        why=say("The prize is bigger than for 7s, but the price has grown faster."),
    )


@exercise("07.needed")
def _needed() -> Function:
    return Function(
        draws_needed,
        [(0.5, 8, 140), (0.9, 8, 140), (0.25, 3, 100), (0.01, 8, 140), (0.75, 2, 30)],
        wrong={
            lambda *case: draws_needed(*case) - 1: say(
                "You stop one draw too soon: the probability has not reached its goal yet."
            ),
            lambda *case: draws_needed(*case) + 1: say(
                "You go one draw too far: the goal was already reached."
            ),
            lambda wanted, *pool: draws_needed(1 - wanted, *pool): _hint_opposite(),
            lambda wanted, copies, unseen: -(-wanted * unseen // copies): _hint_added(),
        },
        hint=say(
            "Try 1 draw, then 2, then 3, and return the first for which the probability of at "
            "least one copy is big enough."
        ),
        why=say("With a goal of 0.5, your function gives the median wait."),
    )
