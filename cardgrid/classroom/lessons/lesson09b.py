"""Lesson 09b: how do you plan many turns ahead?"""

from collections.abc import Sequence
from fractions import Fraction
from math import comb

from cardgrid.classroom import (
    Guess,
    ListOf,
    Number,
    exercise,
    prediction,
)
from cardgrid.classroom.lessons.lesson09b_tables import (
    CARD,
    CARDS,
    OTHER_TOY,
    TOY,
    ask_the_expert,
    flip_cost,
    keep_or_flip,
    limit,
    playing_on,
    shows,
    step_back,
    toy,
    toy_choices,
    toy_refused,
    two_columns,
)
from cardgrid.engine.grid import DOWN
from cardgrid.i18n import number, say
from cardgrid.odds import Distribution

__all__ = [
    "CARDS",
    "ask_the_expert",
    "flip_cost",
    "keep_or_flip",
    "limit",
    "playing_on",
    "step_back",
    "toy",
    "two_columns",
]


@prediction("09b.four")
def _four() -> Guess:
    options = [say("Put it on a face-down card"), say("Throw it away, and flip a card")]
    return Guess(
        say("It is early in the round. What should you do with the 4?"),
        options[shows(4, 3) > CARD.expect(lambda card: shows(card, 3))],
        options=[*options, say("It makes no difference")],
        why=say(
            "On your last turn you would keep it. With turns to come, you can hope for better."
        ),
    )


@prediction("09b.toy")
def keep_the_six() -> Guess:
    options = [
        say("Put it in the cell"),
        say("Throw it away, and turn the cell up"),
        say("It makes no difference"),
    ]
    keep, flip = toy(TOY[1], 1), toy_refused(DOWN, 2)
    answer = options[2 if keep == flip else keep > flip]
    why = say(
        "With one turn left, a 6 costs {keep}. "
        "A flip shows a 0, a 6 or a 15, which then cost only {flip} on average. "
        "A bad card is less bad when you know of it and have time to mend it.",
        keep=keep,
        flip=flip,
    )
    return Guess(
        say("The 6 is below the mean of 7. What should you do with it?"),
        answer,
        options=options,
        why=why,
    )


@exercise("09b.step")
def own_step() -> Number:
    deck, shown = OTHER_TOY, 9
    return Number(
        toy(shown, 2, deck),
        wrong={
            toy(shown, 1, deck): say(
                "That is the cost with one turn left. After this draw another turn follows, so "
                "use the table's values, not the cards' own."
            ),
            toy_refused(DOWN, 2, deck): say(
                "That keeps every card drawn. Would you put a 12 on your 9?"
            ),
            sum(toy_choices(shown, 2, deck)): say(
                "You have added the three cases. Each has a probability of one third."
            ),
            shown: say(
                "That is the cost with no turn left. "
                "With turns to come, the 9 may still be replaced."
            ),
        },
        hint=say(
            "For each of the three draws, look up the new card and your 9 in the table, and take "
            "the lower. Then take the expected value."
        ),
        why=say(
            "You solved two turns with the work of one. "
            "A hundred turns would only be a hundred such steps."
        ),
    )


@exercise("09b.down")
def _down() -> Number:
    deck = OTHER_TOY
    row, flip = [toy(card, 1, deck) for card in deck], toy_refused(DOWN, 2, deck)
    return Number(
        toy(DOWN, 2, deck),
        wrong={
            flip: say(
                "That is the cost of refusing. But you see the drawn card first, and keep it if it "
                "costs less."
            ),
            toy(DOWN, 1, deck): say(
                "That is the cost with one turn left. After this draw another turn follows, so use "
                "the table's values, not the cards' own."
            ),
            toy(DOWN, 0, deck): say(
                "That is the cost with no turn left. Here there are two draws to come."
            ),
            (row[0] + row[1] + flip) / 3: say(
                "You kept the 9. Compare its cost in the table with the cost of a flip."
            ),
            (row[0] + 2 * toy(DOWN, 1, deck)) / 3: say(
                "A refusal turns the cell up, so you will know its card for the last turn. Use the "
                "three costs in the table."
            ),
        },
        hint=say(
            "A flip shows 0, 9 or 12, with one turn left. For each draw, take the lower of its "
            "cost and the flip’s. Then take the expected value."
        ),
        why=say("Keep only the 0. Any other card costs more than finding out what you have."),
    )


@exercise("09b.cut")
def _cut() -> Number:
    costs = [shows(12, draws) for draws in range(4)]  # by the number of draws that you get
    return Number(
        costs[0] / 2 + costs[1] / 4 + costs[2] / 8 + costs[3] / 8,
        within=0.2,  # four standard errors of 10,000 games
        wrong={
            costs[3]: say("Your round always lasts three turns. Test for its end inside the loop."),
            costs[1] / 2 + costs[2] / 4 + costs[3] / 4: say(
                "The round may end before the first draw too. Test first, then draw."
            ),
            sum(comb(3, n) * cost for n, cost in enumerate(costs)) / 8: say(
                "Your cell misses a draw, and then plays on. Once the round has ended, no more "
                "cards come."
            ),
            (costs[0] + costs[3]) / 2: say(
                "The round may end before each of the three draws, not only before the first."
            ),
        },
        hint=say(
            "In each turn, first test whether the round ends, and return the card if it does. "
            "Start from 12, and take the mean of many games."
        ),
        why=say(
            "With three sure turns, the 12 would cost only {cost}. Turns that may never come are "
            "worth far less.",
            cost=number(costs[3], 2),
        ),
    )


@exercise("09b.die")
def _die() -> Number:
    die = Distribution(dict.fromkeys(range(1, 7), 1))

    def stop_above(bar: Fraction, later: Fraction) -> Fraction:
        return die.expect(lambda roll: roll if roll > bar else later)

    two = stop_above(die.mean, die.mean)
    return Number(
        stop_above(two, two),
        digits=3,
        wrong={
            die.mean: say("That is for one roll. With more, you can refuse a low one."),
            two: say("That is for two rolls. Step back once more."),
            stop_above(die.mean, two): say(
                "With two rolls still to come, is a 4 worth stopping on?"
            ),
            sum(1 - Fraction(face, 6) ** 3 for face in range(6)): say(
                "That is the best of three rolls. But you cannot go back to a roll that you "
                "refused."
            ),
        },
        hint=say(
            "Start with the last roll. On the one before, stop if you have more than going on is "
            "worth. Here, higher is better."
        ),
        why=say(
            "Stop on a 5 or a 6 at first, then on a 4 too. You grow less choosy as the end nears."
        ),
    )


def _losing(moves: Sequence[int], most: int = 15) -> tuple[int, ...]:
    """The piles from which no move leaves the rival a losing pile."""
    lost = [0]
    for pile in range(1, most + 1):
        if not any(pile - move in lost for move in moves):
            lost.append(pile)
    return tuple(lost[1:])


@exercise("09b.matches")
def _matches() -> ListOf:
    lost = _losing((1, 3, 4))
    go_on = say("Right so far. Carry on up to 15.")
    return ListOf(
        lost,
        ordered=False,
        wrong={
            **{lost[:found]: go_on for found in range(1, len(lost))},
            (0, *lost): say("Leave out the empty pile: start from 1."),
            tuple(pile for pile in range(1, 16) if pile not in lost): say(
                "Those are the piles that win. Which ones lose?"
            ),
            _losing((1, 2, 3, 4)): say("You may take 1, 3 or 4 matches, but never 2."),
        },
        hint=say(
            "Mark each pile as won or lost, from 1 upwards. It is won if some move takes the last "
            "match, or leaves your rival a lost pile."
        ),
        why=say(
            "There is no chance in this game, and the method is the same. Chess programs solve "
            "endgames this way."
        ),
    )
