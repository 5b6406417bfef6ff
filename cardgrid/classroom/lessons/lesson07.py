"""Lesson 07: wait for a third 7?"""

from fractions import Fraction
from itertools import count
from math import comb

from cardgrid.classroom import (
    Chart,
    Function,
    Guess,
    ListOf,
    Number,
    control,
    exercise,
    prediction,
    slider,
    toggle,
)
from cardgrid.classroom.controls import Control
from cardgrid.engine.position import Position
from cardgrid.i18n import number, percent, say
from cardgrid.odds import Distribution, face_down

__all__ = ["break_even", "more_draws", "need_a_miracle", "overdue"]

TABLE = Position(
    grids=["7 ? ? ? / 7 ? ? ? / 3 ? ? ?", "0 ? 2 ? / ? ? ? ? / ? 8 ? ?"],
    discard=[11, 9, 12],
    drawn=1,
)
UNSEEN, SEVENS = TABLE.unseen().total(), TABLE.unseen()[7]  # unseen cards, and the 7s among them
HIDDEN = face_down(TABLE).mean  # what a face-down card costs on average
THIRD = 3  # the card under the pair


def within(draws: int, copies: int = SEVENS, unseen: int = UNSEEN) -> Fraction:
    """The chance that one of `copies` is among that many draws."""
    return 1 - Fraction(comb(unseen - copies, draws), comb(unseen, draws))


def _draws_needed(wanted: float | Fraction, copies: int = SEVENS, unseen: int = UNSEEN) -> int:
    return next(draws for draws in count() if within(draws, copies, unseen) >= wanted)


def _break_even(value: int) -> Fraction:
    """The chance of a third card at which keeping a pair of `value` is as good as breaking it."""
    return (value - HIDDEN) / (2 * value + THIRD)


@prediction("07.ten")
def _ten() -> Guess:
    return Guess(
        say("You draw ten more cards. What is the chance that at least one of them is a 7?"),
        within(10),
        percent=True,
        why=say(
            "If you multiplied one draw's chance by ten, you are in good company. "
            "We shall see why that is too high."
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
    turns = _draws_needed(_break_even(7))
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
    return say("You have used the chance of the opposite event. One subtraction will mend it.")


def _hint_added() -> str:
    return say(
        "Adding the draws' chances counts twice the deals with two hits. "
        "Start from the chance that they all miss."
    )


@exercise("07.miss")
def _miss() -> Number:
    hit = Fraction(6, 120)
    whole_deck = say("Count only the cards that have not been seen.")
    return Number(
        1 - hit,
        wrong={
            hit: _hint_opposite(),
            Fraction(144, 150): whole_deck,
            Fraction(14, 15): whole_deck,
        },
        hint=say("Find the chance that it is a 9. What is left of the whole?"),
        why=say("It either is a 9 or is not, so the two chances add up to 1."),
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
            "Multiply the chances of a first, a second and a third miss. Then take the complement."
        ),
        why=say("Three misses in a row is the only way to fail."),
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
        _draws_needed,
        [(0.5, 8, 140), (0.9, 8, 140), (0.25, 3, 100), (0.01, 8, 140), (0.75, 2, 30)],
        wrong={
            lambda *case: _draws_needed(*case) - 1: say(
                "You stop one draw too soon: the chance has not reached its goal yet."
            ),
            lambda *case: _draws_needed(*case) + 1: say(
                "You go one draw too far: the goal was already reached."
            ),
            lambda wanted, *pool: _draws_needed(1 - wanted, *pool): _hint_opposite(),
            lambda wanted, copies, unseen: -(-wanted * unseen // copies): _hint_added(),
        },
        hint=say(
            "Try 1 draw, then 2, then 3, and return the first for which at_least_one(draws, "
            "copies, unseen) is big enough."
        ),
        why=say("With 0.5 for the chance, your function gives the median wait."),
    )


@exercise("07.gamble")
def _gamble() -> ListOf:
    safe, gamble = Distribution({12: 1}), Distribution({0: 1, 20: 3})
    mean, wins = gamble.mean, gamble.at_most(10)
    wrong_mean = say("Check the mean: multiply each score by its own chance.")
    wrong_side = say("The mean is right. But low scores win: which results are 10 or less?")
    wrong_safe_plan = say(
        "The first two are right. The safe plan always scores 12: is that ever enough?"
    )
    return ListOf(
        [mean, wins, safe.at_most(10)],
        wrong={
            (10, wins, 0): wrong_mean,
            (20 - mean, wins, 0): wrong_mean,
            (mean, 1 - wins, 0): wrong_side,
            (mean, 1 - wins, 1): wrong_side,
            (mean, wins, 1): wrong_safe_plan,
            (mean, wins, 1 - wins): wrong_safe_plan,
        },
        hint=say(
            "Give three numbers in square brackets: a mean, then two chances between 0 and 1."
        ),
        why=say("The gamble has the worse mean, and is your only way to win."),
    )


def more_draws() -> Control:
    """The chance of a 7 within so many draws, beside what adding the chances would say."""

    def draw(draws: int) -> Chart:
        steps, each = range(41), Fraction(SEVENS, UNSEEN)
        exact, added = percent(within(draws), 1), percent(draws * each, 1)
        chart = Chart(
            say(
                "By draw {n} the chance is {exact}; adding says {added}",
                n=draws,
                exact=exact,
                added=added,
            ),
            x=say("Draws"),
            y=say("Chance of at least one 7"),
            text=say(
                "The exact curve bends and stays below certainty. "
                "Adding gives a straight line that goes through it."
            ),
            percent=True,
            y_range=(0, 1.5),
        )
        chart.line({n: within(n) for n in steps}, name=say("Exact"))
        chart.line({n: n * each for n in steps}, name=say("Adding the chances"))
        return chart.mark(say("certain"), y=1).mark(number(draws), x=draws)

    return control(draw, draws=slider(say("Draws"), range(1, 41), start=2))


def overdue() -> Control:
    """The wait that is still to come, after a run of misses."""

    def draw(misses: int) -> Chart:
        unseen = UNSEEN - misses
        chances = {
            n: within(n, SEVENS, unseen) - within(n - 1, SEVENS, unseen) for n in range(1, 41)
        }
        mean = Fraction(unseen + 1, SEVENS + 1)
        chart = Chart(
            say(
                "Misses so far: {misses}. On average, {mean} draws still to wait",
                misses=misses,
                mean=number(mean, 1),
            ),
            x=say("Draws from now"),
            y=say("Chance of the first 7"),
            text=say(
                "With {unseen} cards unseen, the next one is a 7 with chance {chance}. "
                "The bars go on shrinking beyond the chart.",
                chance=percent(chances[1], 1),
                unseen=unseen,
            ),
            percent=True,
            y_range=(0, 0.08),
        )
        return chart.bars(chances).mark(say("mean"), x=mean)

    return control(draw, misses=slider(say("Misses so far"), range(21)))


def break_even() -> Control:
    """A pair's chance to be completed in time, against the chance that pays for waiting."""

    def draw(value: int, turns: int, gone: int, discards: bool) -> Chart:
        chances = {n: within(n * (1 + discards), SEVENS - gone) for n in range(11)}
        needed = max(_break_even(value), Fraction(0))
        gain = chances[turns] * (2 * value + THIRD) - (value - HIDDEN)
        facts = {"value": value, "points": number(abs(gain), 1)}
        if gain >= 0:
            title = say("Keep the {value}s: {points} points better on average", **facts)
        else:
            title = say("Break the {value}s: {points} points better on average", **facts)
        chart = Chart(
            title,
            x=say("Turns left"),
            y=say("Chance of a third in time"),
            text=say(
                "You need a chance of {need}, and you have {have}. "
                "Keeping pays wherever a bar passes the line. Exact, in this lesson's model.",
                have=percent(chances[turns]),
                need=percent(needed),
            ),
            percent=True,
            y_range=(0, 0.8),
        )
        chart.bars(chances, highlight=[turns])
        return chart.mark(say("break-even: {need}", need=percent(needed)), y=needed)

    return control(
        draw,
        value=slider(say("Pair of"), range(4, 13), start=7),
        turns=slider(say("Turns left"), range(11), start=5),
        gone=slider(say("Other copies seen"), range(SEVENS + 1)),
        discards=toggle(say("My rival's discard is a second look each turn")),
    )


def need_a_miracle(keep: Distribution, broken: Distribution) -> Control:
    """Each plan's chance to score no more than a target.

    Args:
        keep: the distribution of the score if you keep the pair.
        broken: the same if you break it.
    """

    def draw(target: int) -> Chart:
        chances = keep.at_most(target), broken.at_most(target)
        if chances[0] > chances[1]:
            title = say("To score {target} or less, keep the pair", target=target)
        else:
            title = say("To score {target} or less, break the pair", target=target)
        chart = Chart(
            title,
            x=say("Plan"),
            y=say("Chance of a low enough score"),
            text=say(
                "Keeping the pair is good enough with chance {keep}, and breaking it with chance "
                "{broken}.",
                keep=percent(chances[0]),
                broken=percent(chances[1]),
            ),
            percent=True,
            y_range=(0, 1),
        )
        return chart.bars([say("Keep the pair"), say("Break the pair")], chances)

    return control(draw, target=slider(say("Most that you can afford"), range(1, 23), start=5))
