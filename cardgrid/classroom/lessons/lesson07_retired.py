"""What only earlier copies of lesson 07 use."""

from fractions import Fraction

from cardgrid.classroom import Chart, ListOf, Number, control, exercise, slider
from cardgrid.classroom.controls import Control
from cardgrid.i18n import percent, say
from cardgrid.odds import Distribution


@exercise("07.miss")
def _miss() -> Number:
    hit = Fraction(6, 120)
    whole_deck = say("Count only the cards that have not been seen.")
    return Number(
        1 - hit,
        wrong={
            hit: say(
                "You have used the probability of the complement. One subtraction will mend it."
            ),
            Fraction(144, 150): whole_deck,
            Fraction(14, 15): whole_deck,
        },
        hint=say("Find the chance that it is a 9. What is left of the whole?"),
        why=say("It either is a 9 or is not, so the two chances add up to 1."),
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
