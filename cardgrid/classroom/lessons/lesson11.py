"""Lesson 11: bad luck or bad play?"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import NormalDist

from cardgrid import bots
from cardgrid.analysis.review import Review, review
from cardgrid.analysis.wording import is_you, seat_label
from cardgrid.classroom import (
    Chart,
    Guess,
    ListOf,
    Number,
    choice,
    control,
    exercise,
    prediction,
    slider,
)
from cardgrid.classroom.controls import Control
from cardgrid.engine.game import Game
from cardgrid.engine.rules import DEFAULT
from cardgrid.i18n import number, percent, say, say_as
from cardgrid.odds import Distribution
from cardgrid.widgets.autosave import LESSON_SEEDS

__all__ = ["how_long", "long_run", "one_turn", "round_by_round"]

LESSON_SEEDS.add(11)  # the notebook's table resumes, so that Run All reviews what was played

CARD = Distribution(DEFAULT.deck)
MEAN = CARD.mean
# The forecast before the turn: the mean cost of drawing for a face-down card.
START = CARD.expect(lambda card: min(Fraction(card), MEAN))
DISCARD = 4
SPREAD = 40  # the standard deviation of a game's luck that the lesson supposes

Split = Callable[[int, int, int], tuple[float, float]]


def _gains(draws: bool, drawn: int, keeps: bool, hidden: int) -> list[Fraction]:
    """How far the forecast falls at each of a turn's four steps: choice, card, choice, card."""
    forecasts = [START, *[Fraction(DISCARD)] * 4]
    if draws:
        card = Fraction(drawn)
        chosen, score = (card, card) if keeps else (MEAN, Fraction(hidden))
        forecasts = [START, START, min(card, MEAN), chosen, score]
    return [forecasts[step] - forecasts[step + 1] for step in range(4)]


def _mean_skill(limit: int) -> Fraction:
    return CARD.expect(lambda card: _gains(True, card, card <= limit, 0)[2])


@cache
def _upset() -> Review:
    """The lesson's simulated game."""
    players, game = [bots.threshold(2), bots.threshold(4)], Game(["Picky", "Easy"], seed=24)
    while not game.over:
        game = game.play(players[game.position.turn](game.position))
    return review(game)


@prediction("11.who")
def _who() -> Guess:
    ada, bo = sum(_gains(True, 11, False, 12)[::2]), sum(_gains(False, 0, False, 0)[::2])
    options = ["Ada", "Bo", say("They played equally well")]
    answer = options[2 if ada == bo else ada < bo]
    return Guess(
        say("Who played better?"),
        answer,
        options=options,
        why=say("She scored eight points more, and made no mistake. Let's take her turn apart."),
    )


@prediction("11.careless")
def _careless() -> Guess:
    def luck(drawn: int) -> Fraction:
        return CARD.expect(lambda hidden: sum(_gains(True, drawn, drawn <= 9, hidden)[1::2]))

    mean = CARD.expect(luck)
    options = [say("Below zero"), say("Zero"), say("Above zero")]
    answer = options[(mean >= 0) + (mean > 0)]
    why = say("However badly he plays, the cards have nothing against him.")
    return Guess(
        say("Over very many turns, what is this careless player's mean luck?"),
        answer,
        options=options,
        why=why,
    )


@prediction("11.game")
def _game() -> Guess:
    winner = _upset().players[1]
    question = say(
        "Easy won by {margin} points. How many points did luck give Easy?",
        margin=number(winner.result),
    )
    return Guess(
        question,
        winner.luck,
        digits=0,
        why=say(
            "That is the expert's estimate. Can luck be worth more than the whole win? "
            "Look at the table below."
        ),
    )


# Hints that several exercises share.
def _hint_wrong_sign() -> str:
    return say("The size is right. But a mistake raises the forecast, so it is a gain below zero.")


@exercise("11.nine")
def _nine() -> Number:
    mean, drawn, hidden = 5, 9, 12
    hindsight = say(
        "That uses the 12, which you could not see. "
        "What did you expect the face-down card to be when you chose?"
    )
    return Number(
        mean - drawn,
        wrong={
            hidden - drawn: hindsight,
            drawn - hidden: hindsight,
            drawn - mean: _hint_wrong_sign(),
            MEAN - drawn: say("That uses the deck's own mean. Here, take it to be exactly 5."),
            0: say("Zero is for the best move. With a 9 in hand, was there a better one?"),
            START - drawn: say(
                "That includes the bad luck of drawing a 9. "
                "Start from the forecast with the 9 already in your hand."
            ),
        },
        hint=say(
            "What was the forecast with the 9 in hand, if you played well? "
            "And what was it after your move?"
        ),
        why=say(
            "The 12 plays no part: you could not have known. "
            "It worked out well, and it was still a mistake."
        ),
    )


@exercise("11.three")
def _three() -> ListOf:
    deck = (0, 3, 9)
    forecast = Fraction(sum(deck), len(deck))
    real_deck = say("That uses the real deck's mean. What is the mean of this toy deck?")
    return ListOf(
        [forecast - card for card in deck],
        wrong={
            tuple(card - forecast for card in deck): say(
                "The sizes are right. But a low card is good luck: "
                "take the forecast before, minus the forecast after."
            ),
            tuple(deck[1] - card for card in deck): say(
                "The forecast is the mean of the three cards, not the middle one."
            ),
            tuple(5 - card for card in deck): real_deck,
            tuple(MEAN - card for card in deck): real_deck,
        },
        hint=say(
            "Before the flip, the forecast is the mean card. "
            "After it, the forecast is the card itself."
        ),
        why=say(
            "Two cards in three are lucky, but the third is very unlucky. What do they add up to?"
        ),
    )


@exercise("11.fussy")
def _fussy() -> Number:
    skill, slips = _mean_skill(2), (3, 4, 5)
    return Number(
        skill,
        wrong={
            -skill: _hint_wrong_sign(),
            skill / CARD[3]: say(
                "You have added her three mistakes. Weigh each by the chance of drawing that card."
            ),
            skill / CARD[3] / len(slips): say(
                "That is the mean of a turn on which she goes wrong. On most turns she does not."
            ),
            0: say(
                "It is luck that averages zero. She throws away some cards that she should keep."
            ),
        },
        hint=say(
            "She throws away a 3, a 4 and a 5. Each time, the forecast goes from that card up to "
            "the mean card, 76/15. Ten cards in 150 have each value."
        ),
        why=say(
            "Far too small to notice in one turn. "
            "Over the sixty or so turns of a game, it is about a 12."
        ),
    )


@exercise("11.proud")
def _proud() -> Number:
    result, mine, theirs = 12, 30, 10
    rival_forgotten = say(
        "Your rival's mistakes helped you, which leaves less for luck to explain."
    )
    return Number(
        result + mine - theirs,
        wrong={
            result - mine + theirs: say(
                "Check the signs. Your moves lost you points, so luck had to make up for them."
            ),
            result + mine: rival_forgotten,
            result + mine + theirs: rival_forgotten,
            result: say("That would be so if you had both played equally well. Did you?"),
            mine - theirs: say("That much luck would only have brought you level. You won."),
        },
        hint=say("Result = luck + skill + rival's slips, and your skill is below zero."),
        why=say("With even cards you would have lost by 20."),
    )


@exercise("11.games")
def _games() -> Number:
    edge = 10
    return Number(
        Fraction(2 * SPREAD, edge) ** 2,
        wrong={
            Fraction(2 * SPREAD, edge): say("That is the square root of the number of games."),
            Fraction(SPREAD, edge) ** 2: say(
                "Then your edge equals the standard deviation. It must be twice as big."
            ),
            2 * Fraction(SPREAD, edge) ** 2: say(
                "Doubling the games does not halve the standard deviation: "
                "remember the square root."
            ),
        },
        hint=say(
            "The standard deviation of the mean luck must come down to half your edge. "
            "What must 40 be divided by?"
        ),
        why=say(
            "That is why a review is useful: it takes the luck out, so it needs far fewer games "
            "than results do."
        ),
    )


def _signed(**points: Fraction | float) -> dict[str, str]:
    return {name: number(size, 2, signed=size != 0) for name, size in points.items()}


def one_turn() -> Control:
    """Any way to play the turn, as its four gains."""

    def draw(moves: tuple[bool, bool], drawn: int, hidden: int) -> Chart:
        gains = _gains(moves[0], drawn, moves[1], hidden)
        names = [
            say("Skill: take or draw"),
            say("Luck: card drawn"),
            say("Skill: keep or not"),
            say("Luck: card turned up"),
        ]
        luck, skill = sum(gains[1::2]), sum(gains[::2])
        facts = _signed(luck=luck, skill=skill, total=luck + skill)
        chart = Chart(
            say(
                "You score {score}: luck {luck}, skill {skill}",
                score=number(START - luck - skill),
                **facts,
            ),
            x=say("The turn, step by step"),
            y=say("Points gained"),
            text=say(
                "The four steps add up to {total}: the first forecast, {start}, minus your score. "
                "Skill is orange, and luck is blue.",
                start=number(START, 2),
                **facts,
            ),
            y_range=(-7.5, 7.5),
        )
        return chart.bars(names, gains, highlight=names[::2])

    plans = {
        say("draw, and throw it away"): (True, False),
        say("draw, and keep it"): (True, True),
        say("take the {card}", card=DISCARD): (False, False),
    }
    return control(
        draw,
        moves=choice(say_as("your choice", "You"), plans),
        drawn=slider(say("Card drawn"), list(CARD), start=11),
        hidden=slider(say("Hidden card"), list(CARD), start=12),
    )


def _running(gains: Sequence[float], points: int = 100) -> dict[int, float]:
    """The total after each of about so many evenly spaced turns."""
    totals = [0.0, *accumulate(gains)]
    step = max(1, len(gains) // points)
    return {turn: round(totals[turn], 1) for turn in (*range(0, len(gains), step), len(gains))}


def long_run(split: Split) -> Control:
    """Five careless players' total luck and skill, by the notebook's `split`.

    Args:
        split: takes the drawn card, the hidden card and the highest card that the player keeps, and
            returns the turn's luck and skill.
    """
    deck = [card for card, copies in DEFAULT.deck.items() for _ in range(copies)]
    lengths = (10, 30, 100, 300, 1000, 3000)

    def played(dice: Random) -> list[tuple[float, float]]:
        cards = (deck[int(dice.random() * len(deck))] for _ in range(2 * lengths[-1]))
        return [split(drawn, next(cards), 9) for drawn in cards]

    players = [played(Random(seed)) for seed in range(5)]

    def draw(turns: int) -> Chart:
        lines = [
            [_running([turn[part] for turn in run[:turns]]) for run in players] for part in (0, 1)
        ]
        luck, skill = (sum(abs(line[turns]) for line in part) / len(part) for part in lines)
        facts = {"turns": number(turns), "luck": number(luck), "skill": number(skill)}
        chart = Chart(
            say(
                "After {turns} turns, luck is typically {luck} points from zero, and mistakes "
                "have cost {skill}",
                **facts,
            ),
            x=say("Turns"),
            y=say("Points gained so far"),
            text=say(
                "Five simulated players who keep anything up to a 9. "
                "Their luck wanders up and down. Their skill only falls."
            ),
        )
        for name, part in zip((say("Luck"), say_as("as a quality", "Skill")), lines, strict=True):
            # One series for all five: a None lifts the pen between two players.
            xs = [turn for line in part for turn in (*line, turns)]
            chart.line(xs, [total for line in part for total in (*line.values(), None)], name=name)
        return chart

    return control(draw, turns=slider(say("Turns"), lengths))


def round_by_round(judged: Review) -> Control:
    """One player's luck and skill, added up move by move.

    Args:
        judged: a game's review, from `cg.review`.
    """

    def draw(seat: int, last: int) -> Chart:
        steps = [step for step in judged.steps if step.round <= last]
        luck = _running([step.luck[seat] for step in steps], len(steps))
        skill = _running([-step.cost * (step.seat == seat) for step in steps], len(steps))
        chart = Chart(
            say(
                "After round {round}: your luck {luck}, your skill {skill}"
                if is_you(judged.players[seat].name)
                else "{name}, after round {round}: luck {luck}, skill {skill}",
                name=judged.players[seat].name,
                round=last,
                luck=number(luck[len(steps)], signed=True),
                skill=number(skill[len(steps)]),
            ),
            x=say("Moves played, by all"),
            y=say("Points gained so far"),
            text=say(
                "The expert's estimates, in points of margin. "
                "Luck counts every card shown, the rival's too."
            ),
        )
        return chart.line(luck, name=say("Luck")).line(skill, name=say_as("as a quality", "Skill"))

    seats = {seat_label(player.name): seat for seat, player in enumerate(judged.players)}
    return control(
        draw,
        seat=choice(say("Player"), seats, start=len(seats) - 1),
        last=slider(say("Up to round"), sorted({step.round for step in judged.steps})),
    )


def how_long() -> Control:
    """The chance that the better player is ahead on points, by the normal approximation."""
    games = (1, 3, 10, 30, 100, 300, 1000)

    def draw(edge: int) -> Chart:
        ahead = {n: NormalDist().cdf(edge * sqrt(n) / SPREAD) for n in games}
        return Chart(
            say(
                "With an edge of {edge}, you lead on points after three games {chance} of the time",
                edge=edge,
                chance=percent(ahead[3]),
            ),
            x=say("Games played"),
            y=say("Chance that you lead"),
            text=say(
                "By the normal approximation, supposing that a game's luck has a standard "
                "deviation of {spread} points.",
                spread=SPREAD,
            ),
            percent=True,
            y_range=(0, 1),
        ).bars({number(n): chance for n, chance in ahead.items()}, highlight=[number(3)])

    return control(
        draw, edge=slider(say("Your edge, in points a game"), (0, 1, 2, 5, 10, 20, 40), start=5)
    )
