"""Lesson 09: which card should I turn over?"""

from fractions import Fraction

from cardgrid.analysis.which_card import which_card
from cardgrid.classroom import (
    Guess,
    ListOf,
    Number,
    exercise,
    prediction,
)
from cardgrid.classroom.lessons import lesson09_hints as hints
from cardgrid.classroom.lessons.lesson09_looks import (
    FLIPS,
    GRID,
    HALF,
    MATCH,
    beside_the_expert,
    in_hand,
    look,
    named,
    pair_costs,
    pair_value,
    peek_cost,
    what_if,
)
from cardgrid.classroom.lessons.lesson09_retired_controls import (
    any_column,
    beside_a_pair,
    twins,
    under_the_card,
)
from cardgrid.classroom.lessons.lesson09b_tables import (
    CARD,
    CARDS,
    RULES,
    step_back,
    toy,
    two_columns,
)
from cardgrid.engine.grid import FRESH
from cardgrid.engine.position import Position
from cardgrid.i18n import say

__all__ = [
    "CARDS",
    "any_column",
    "beside_a_pair",
    "beside_the_expert",
    "in_hand",
    "step_back",
    "toy",
    "twins",
    "two_columns",
    "under_the_card",
    "what_if",
]

TENT, GOODS = 40, 100


@prediction("09.flip")
def _flip() -> Guess:
    return Guess(
        say("Which of these is the best card to turn over?"),
        named(GRID, max(FLIPS, key=pair_value)),
        options=[*(named(GRID, cell) for cell in FLIPS), say("It makes no difference")],
        why=say("By the end of this lesson, you will have calculated that yourself."),
    )


@prediction("09.peek")
def _peek_guess() -> Guess:
    return Guess(
        say(
            "You hold a 4, and may put it on a face-down card before the game ends. How many "
            "points do you save, on average, if you may look at that card first?"
        ),
        look(4),
        why=say(
            "Looking changes no card, but it stops you from covering a card that is better than "
            "yours."
        ),
    )


@prediction("09.opening")
def _opening() -> Guess:
    options = [say("In one column, in the hope of a pair"), say("In two different columns")]
    flips = which_card(Position([FRESH, FRESH], [5], rules=RULES))
    answer = options[flips["B1"].worth > flips["A2"].worth]
    return Guess(
        say("Where does the calculation put your two opening looks?"),
        answer,
        options=options,
        why=say("Looking does not make a pair: if there is one, it was dealt already."),
    )


@exercise("09.two")
def _two() -> Number:
    low, high, held = 2, 10, 5
    mean, looking = Fraction(low + high, 2), Fraction(low + held, 2)
    return Number(
        min(Fraction(held), mean) - looking,
        wrong={
            looking: hints.score_not_saving(),
            held - low: say("That is what you save when the card is the low one. How often is it?"),
            mean - looking: hints.no_blind_move(),
            mean - held: say(
                "That is what swapping saves without a look. "
                "Now work out your expected cost if you look first."
            ),
            looking - held: hints.wrong_sign(),
            0: say(
                "The card stays the same, but your move does not. "
                "What would you do on seeing each card?"
            ),
        },
        hint=hints.two_means(),
        why=say(
            "Seeing the 10 changes nothing: you swap anyway. "
            "All the worth comes from the times when you see the 2."
        ),
    )


@exercise("09.forecast")
def _forecast() -> Number:
    rain = Fraction(3, 10)
    without, knowing = min(Fraction(TENT), rain * GOODS), rain * TENT
    return Number(
        without - knowing,
        wrong={
            knowing: hints.score_not_saving(),
            TENT - knowing: hints.tent(),
            GOODS - TENT: say("That is what you save on a rainy day. How often does it rain?"),
            without: say(
                "That is your expected cost with no forecast. With one, you still pay for the tent "
                "on some days."
            ),
            TENT - without: say(
                "That compares your two moves without a forecast. What would you do with one?"
            ),
            knowing - without: hints.wrong_sign(),
        },
        hint=say(
            "Find your best expected cost with no forecast. Then find it when you know the weather "
            "before you decide."
        ),
        why=say("The forecast changes no weather. It changes your move, on the rainy days."),
    )


@exercise("09.drawn")
def _drawn() -> Number:
    saved, peek = CARD.expect(look), CARD.expect(peek_cost)
    return Number(
        saved,
        within=0.06,  # over four standard errors of 10,000 games
        wrong={
            look(4): say(
                "The twins still seem to hold a 4. Deal them a new card inside the loop, for every "
                "game."
            ),
            peek: hints.score_not_saving(),
            0: say("The held card and the hidden card must be picked separately, in every game."),
        },
        hint=say(
            "Each game needs two random cards, one held and one hidden. Start the count from 0, "
            "and divide by the number of games."
        ),
        why=say(
            "That is less than with a 4, since very low and very high cards leave little to decide."
        ),
    )


@exercise("09.column")
def _column_d() -> Number:
    before, after = pair_costs("D3")
    chance, high = CARD[MATCH], 3
    return Number(
        pair_value("D3"),
        wrong={
            before - after: say("That is what you save when the card is an 8. How often is it?"),
            chance * (before - HALF * (high + 2 * MATCH)): say(
                "You covered the −1. Which card would you rather be rid of?"
            ),
            chance * after: hints.what_you_save(),
            chance * chance * (before - after): say(
                "The next draw is taken to be an 8. Only the hidden card is left to chance."
            ),
            chance * (before - 2 * after): say("A column with a pair costs only half its sum."),
            chance * (after - before): hints.wrong_sign(),
        },
        hint=say(
            "Suppose that you turn up an 8. Write the column and its cost before the second 8 goes "
            "in, and after. Then use the short cut."
        ),
        why=say(
            "That is about a third of column C’s. Here a pair would only push out a card that is "
            "already good."
        ),
    )


@exercise("09.sevens")
def _sevens() -> ListOf:
    before, after = pair_costs("B3")
    paired = say("Two 7s are a pair too. What does a column with a pair cost?")
    return ListOf(
        [before, after],
        wrong={
            (2 * before, after): paired,
            (2 * before, 2 * after): paired,
            (before, 2 * after): say(
                "Your first cost is right. For the second, two 8s are a pair."
            ),
            (before, before): say(
                "Your first cost is right. The second 8 must go on one of the 7s."
            ),
        },
        hint=say("Write the column’s three cards in each case. Does it hold a pair?"),
        why=say(
            "The new pair would break the old one, so you throw the 8 away, look or no look. The "
            "pair value is 0."
        ),
    )


@exercise("09.errs")
def _errs() -> Number:
    record = [(25, 10), (5, 60)]  # for each forecast, the days with rain and without
    days, rainy = sum(map(sum, record)), sum(rain for rain, _ in record)
    without = min(Fraction(TENT), Fraction(rainy * GOODS, days))
    costs = [Fraction(min(TENT * (rain + dry), GOODS * rain), days) for rain, dry in record]
    return Number(
        without - sum(costs),
        wrong={
            sum(costs): hints.score_not_saving(),
            TENT - sum(costs): hints.tent(),
            without - Fraction(rainy * TENT, days): say(
                "That is for a forecast that is never wrong. This one makes two kinds of mistake."
            ),
            without - costs[0]: say(
                "Sometimes it rains after a dry forecast. What does that cost you?"
            ),
            Fraction(record[0][0] * (GOODS - TENT), days): say(
                "After a wet forecast you pay for the tent even if no rain comes."
            ),
            sum(costs) - without: hints.wrong_sign(),
        },
        hint=say(
            "Choose your best move for each row of the table. What do the 100 days then cost you, "
            "and what would they cost with no forecast?"
        ),
        why=say("Information need not be certain to be useful. It only has to change your move."),
    )
