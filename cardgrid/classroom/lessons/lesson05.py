"""Lesson 05, "Take the 4, or draw?": decision trees, and what a choice is worth."""

from collections.abc import Callable
from fractions import Fraction
from random import Random

from cardgrid.classroom import Function, Guess, Number, OneOf, exercise, prediction
from cardgrid.classroom.lessons import lesson05_retired  # noqa: F401
from cardgrid.classroom.lessons.lesson05_charts import (
    SEED,
    decision_tree,
    draw_cost,
    points_lost,
    try_a_limit,
    whole_rounds,
    with_a_high_card,
    worth_of_choosing,
)
from cardgrid.classroom.lessons.seeded_deals import ALL_CARDS, CARD
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.i18n import number, say
from cardgrid.odds import Distribution, one_turn

__all__ = [
    "decision_tree",
    "full_deck",
    "points_lost",
    "try_a_limit",
    "whole_rounds",
    "with_a_high_card",
    "worth_of_choosing",
]

DIE = Distribution(range(1, 7))
PAIR = Position(["9 0 ? ? / 9 ? 12 ? / ? 1 ? ?", "3 ? 5 ? / ? 0 ? 2 / 7 ? ? ?"], discard=[9])


def full_deck() -> list[int]:
    """The 150 cards, lowest first."""
    return list(ALL_CARDS)


def _take_or_draw(question: str, old: int | Fraction, why: str) -> Guess:
    options = [say("Take the 4"), say("Draw"), say("It makes no difference")]
    answer = options[2 if draw_cost(old) == 4 else draw_cost(old) < 4]
    return Guess(question, answer, options=options, why=why)


@prediction("05.four")
def _four() -> Guess:
    return _take_or_draw(
        say("Which move lowers your score more, on average, this turn?"),
        CARD.mean,
        say("A 4 is better than the average card. But a drawn card can be refused."),
    )


@prediction("05.twelve")
def _twelve() -> Guess:
    return _take_or_draw(
        say(
            "The same 4, but now you have a 12 face up. "
            "Which move lowers your score more, on average, this turn?"
        ),
        12,
        say("Any drawn card is at least as good as a 12, so the right to refuse is worth nothing."),
    )


@exercise("05.saving")
def _saving() -> Number:
    mean = round(CARD.mean, 2)  # as the question gives it
    return Number(
        mean - 2,
        wrong={
            2: say("That is what the cell costs afterwards. How much less is it than before?"),
            2 - mean: say(
                "That is the change in your score. Give the saving as a positive number."
            ),
            2 + mean: say("The 2 replaces the face-down card. It isn’t added to it."),
            mean: say("You get rid of that much, but the 2 still counts against you."),
        },
        also=[CARD.mean - 2],
        hint=say("What did that cell cost before, on average? What does it cost now?"),
        why=say("Now and then you will throw away a −2. It was still a saving on average."),
    )


@exercise("05.ticket")
def _ticket() -> Number:
    price, coach = Distribution({20: 5, 50: 3, 120: 2}), 60
    cheap = price.expect(lambda fare: fare if fare < coach else 0)
    return Number(
        draw_cost(coach, price),
        wrong={
            price.mean: say(
                "That is the cost if you always take the train. Would you pay €120 for it?"
            ),
            cheap: say("Refusing the dear ticket isn’t free: you still have to travel."),
            cheap / price.at_most(coach): say(
                "That averages only the tickets that you buy. What do you pay on the other days?"
            ),
            draw_cost(coach, Distribution(list(price))): say(
                "Your choices are right. But the three prices are not equally likely."
            ),
            40: say("That is the price of booking today. What does waiting cost, on average?"),
        },
        hint=say(
            "For each price, choose the cheaper of train and coach. "
            "Then weigh each cost by its probability."
        ),
        why=say("So waiting beats booking, but only because you can say no to the dear ticket."),
    )


@exercise("05.die")
def _die() -> Number:
    def prize(limit: int) -> Fraction:
        return DIE.expect(lambda first: first if first >= limit else DIE.mean)

    return Number(
        max(map(prize, DIE)),
        wrong={
            DIE.mean: say("That is the prize with one roll. You see it before you choose."),
            prize(3): say(
                "Keep a roll only if it beats the expected value of a new one. "
                "Look again at the 3 and the 4."
            ),
            draw_cost(DIE.mean, DIE): say("This is a prize, not a cost: keep the high rolls."),
            DIE.expect(lambda a: DIE.expect(lambda b: max(a, b))): say(
                "That is the better of two rolls. Here you give up the first to see the second."
            ),
            DIE.expect(lambda first: first if first > DIE.mean else 0): say(
                "You have counted the rolls that you keep. The second roll wins something too."
            ),
            5: say("That is the prize when you keep the first roll. You don’t always keep it."),
        },
        digits=3,
        hint=say("Start at the end: what is a second roll worth? Which first rolls beat that?"),
        why=say(
            "One roll is worth {one}. The rest is the value of the choice.", one=number(DIE.mean, 1)
        ),
    )


@exercise("05.prize")
def _prize() -> Function:
    def playing(prize: Callable[[int, int, int], int]) -> Callable[..., Fraction]:
        return lambda games, limit: Fraction(sum(prize(a, b, limit) for a, b in games), len(games))

    right = playing(lambda first, second, limit: first if first >= limit else second)
    dice = Random(SEED)
    games = [(1 + int(6 * dice.random()), 1 + int(6 * dice.random())) for _ in range(10_000)]
    few = [(1, 5), (4, 2), (6, 3), (3, 1)]
    return Function(
        right,
        [(few, 4), (few, 2), ([(5, 6), (2, 1), (4, 6)], 5)],
        wrong={
            playing(lambda first, second, limit: first if first <= limit else second): say(
                "That keeps the low rolls, as with cards. Here you want the high ones."
            ),
            playing(lambda first, second, limit: first if first > limit else second): say(
                "Nearly: a roll that equals the limit is kept too."
            ),
            playing(lambda first, second, limit: first if first >= limit else 0): say(
                "When you refuse the first roll, you win the second."
            ),
            (lambda games, limit: right(games, limit) * len(games)): say(
                "That is the sum of the prizes. Divide by the number of games."
            ),
        },
        hint=say("Add up the prize of each game, and divide only after the loop has ended."),
        why=say(
            "On {n} simulated games, limits of 3, 4 and 5 give {prizes}. Does your tree agree?",
            n=number(len(games)),
            prizes=" / ".join(number(right(games, limit), 2) for limit in (3, 4, 5)),
        ),
    )


@exercise("05.pair")
def _pair() -> OneOf:
    values = one_turn(PAIR)
    best = min(values, key=values.__getitem__)

    def hint(move: Move) -> str:
        if move.cell is None:
            return say("That is what the rule says, but the rule never looks at columns. Do you?")
        return (
            say("That saves a little. Another cell saves far more: look down each column.")
            if PAIR.grid[move.cell] == 12
            else say("The 9 does you no good there. Where could it make some cards disappear?")
        )

    return OneOf(
        best,
        wrong={"take": say('Take it, yes, but where does it go? Add the cell, as in "take B2".')}
        | {m: hint(m) for m in values if m != best},
        hint=say(
            'Write "draw", or "take" and a cell, such as "take B2". '
            "Columns are A to D and rows are 1 to 3."
        ),
        why=say(
            "Three 9s, and the column goes. That beats drawing by about {points} points.",
            points=number(values["draw"] - values[best]),
        ),
    )


@exercise("05.should_take")
def _should_take() -> Function:
    ignores_drawing = say(
        "It isn’t enough for the discard to improve your grid. It must beat drawing."
    )
    return Function(
        lambda discard, highest: discard < draw_cost(max(highest, CARD.mean)),
        [(discard, highest) for highest in (12, 8, 6, 5, 2, 0) for discard in range(7)],
        wrong={
            (lambda discard, highest: discard <= 3): say(
                "That is the answer for a face-down cell. Yours must look at highest too."
            ),
            (lambda discard, highest: discard < highest): ignores_drawing,
            (lambda discard, highest: discard < CARD.mean): ignores_drawing,
            (lambda discard, high: discard < max(high, CARD.mean)): ignores_drawing,
            (lambda discard, highest: discard < draw_cost(highest)): say(
                "If your highest card is low, you would replace a face-down card instead."
            ),
            (lambda discard, high: discard > draw_cost(max(high, CARD.mean))): say(
                "Your answers are the wrong way round: the lower cost wins."
            ),
        },
        hint=say(
            "First find the cost of the cell that you would replace. "
            "Then compare the discard with draw_cost of that, and return True or False."
        ),
        why=say(
            "That is the best choice for one turn. In a whole round it takes far too many cards."
        ),
    )


@exercise("05.two_draws")
def _two_draws() -> Number:
    one = draw_cost(CARD.mean)
    return Number(
        draw_cost(one),
        wrong={
            one: say(
                "That is the cost with one draw. It is what you fall back on if you refuse the "
                "first card."
            ),
            2 * one - CARD.mean: say(
                "The second draw doesn’t save as much as the first: often you won’t even use it."
            ),
            CARD.expect(lambda first: first if first < CARD.mean else one): say(
                "With another draw to come, would you still keep a 4 or a 5?"
            ),
            CARD.expect(lambda first: draw_cost(min(Fraction(first), CARD.mean))): say(
                "That is the cost if you may see both cards and then choose. "
                "Here a refused card is gone."
            ),
        },
        digits=3,
        hint=say(
            "Start at the end. If you refuse the first card, what does the cell cost? "
            "Keep the first card only if it beats that."
        ),
        why=say(
            "With two draws to come, even a 3 is not worth taking. "
            "The more chances you have left, the pickier you can be."
        ),
    )
