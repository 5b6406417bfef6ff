"""Questions on luck and skill: what chance gave, what a choice cost, and how they add up."""

from fractions import Fraction

from cardgrid.classroom.quiz_drawing import Pick, quiz_kind
from cardgrid.classroom.quiz_questions import Question, figure
from cardgrid.i18n import phrase, say


@quiz_kind("11.luck", phrase("The luck of a card"))
def _luck(pick: Pick) -> Question:
    low, high, p = pick(range(4)), pick(range(8, 13)), Fraction(pick([2, 3, 4, 6, 7, 8]), 10)
    forecast = p * low + (1 - p) * high
    return Question(
        say(
            "You must turn up a card and score it. It is worth {low} with probability {p}, and "
            "{high} otherwise. It turns out to be the high one. Find your luck: your expected "
            "score before you looked, minus your score.",
            low=low,
            p=figure(p),
            high=high,
        ),
        forecast - high,
        wrong=[
            (high - forecast, say("The size is right. But is a high card good luck?")),
            (forecast, say("That is the forecast. How far from it did you end?")),
            (Fraction(low - high, 2), say("The two cards are not equally likely.")),
        ],
        hint=say("Start with the expected value of the card."),
        working=say("The forecast, minus the score:")
        + f" {figure(p)} × {low} + {figure(1 - p)} × {high} − {high}",
    )


@quiz_kind("11.skill", phrase("The cost of a choice"))
def _skill(pick: Pick) -> Question | None:
    quick, slow, p = pick(range(8, 14)), pick(range(30, 50)), Fraction(pick([2, 3, 4]), 10)
    bike, bus = quick + pick(range(2, 6)), (1 - p) * quick + p * slow
    if bus <= bike:
        return None
    return Question(
        say(
            "By bike, a journey takes {bike} minutes. The bus takes {slow} minutes with "
            "probability {p}, and {quick} otherwise. You take the bus, and it is quick. Find the "
            "skill of your choice: the expected time of the best choice, minus that of yours.",
            bike=bike,
            slow=slow,
            p=figure(p),
            quick=quick,
        ),
        bike - bus,
        wrong=[
            (bike - quick, say("That judges the choice by how it turned out.")),
            (bus - bike, say("The size is right. But skill is never above zero.")),
            (bus - quick, say("That is your luck, which came after the choice.")),
        ],
        hint=say("Use only what you knew when you chose."),
        working=say("The bike's time, minus the bus's expected time:")
        + f" {bike} − ({figure(p)} × {slow} + {figure(1 - p)} × {quick})",
    )


@quiz_kind("11.account", phrase("Luck and skill add up"))
def _account(pick: Pick) -> Question:
    won, mine, theirs = pick(range(5, 30)), pick(range(35, 60)), pick(range(10, 30))
    return Question(
        say(
            "You win a two-player game by {won} points. Your mistakes cost you {mine} points, and "
            "your rival's cost them {theirs}. All else was luck. How many points did luck give "
            "you?",
            won=won,
            mine=mine,
            theirs=theirs,
        ),
        won + mine - theirs,
        wrong=[
            (
                won - mine + theirs,
                say(
                    "Check the signs. Your moves lost you points, so luck had to make up for them."
                ),
            ),
            (
                won + mine,
                say("Your rival's mistakes helped you, which leaves less for luck to explain."),
            ),
            (mine - theirs, say("That much luck would only have brought you level. You won.")),
        ],
        hint=say("Result = luck + skill + rival's slips, and your skill is below zero."),
        working=say("Put back your mistakes, and take away your rival's:")
        + f" {won} + {mine} − {theirs}",
    )
