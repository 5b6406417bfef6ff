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
from cardgrid.odds import Distribution
from cardgrid.words import number, percent, say

CARD = Distribution(DEFAULT.deck)
MEAN = CARD.mean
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
    options = ["Ada", "Bo", say("lesson11.equally")]
    answer = options[2 if ada == bo else ada < bo]
    return Guess(say("lesson11.who"), answer, options=options, why=say("lesson11.who_why"))


@prediction("11.careless")
def _careless() -> Guess:
    def luck(drawn: int) -> Fraction:
        return CARD.expect(lambda hidden: sum(_gains(True, drawn, drawn <= 9, hidden)[1::2]))

    mean = CARD.expect(luck)
    options = [say("lesson11.below"), say("lesson11.zero"), say("lesson11.above")]
    answer = options[(mean >= 0) + (mean > 0)]
    why = say("lesson11.careless_why")
    return Guess(say("lesson11.careless"), answer, options=options, why=why)


@prediction("11.game")
def _game() -> Guess:
    winner = _upset().players[1]
    question = say("lesson11.game", margin=number(winner.result))
    return Guess(question, winner.luck, digits=0, why=say("lesson11.game_why"))


@exercise("11.nine")
def _nine() -> Number:
    mean, drawn, hidden = 5, 9, 12
    return Number(
        mean - drawn,
        within=0.1,  # for those who use the deck's own mean
        wrong={
            hidden - drawn: say("lesson11.hindsight"),
            drawn - hidden: say("lesson11.hindsight"),
            drawn - mean: say("lesson11.sign"),
            0: say("lesson11.not_best"),
            START - drawn: say("lesson11.only_choice"),
        },
        hint=say("lesson11.nine_hint"),
        why=say("lesson11.nine_why"),
    )


@exercise("11.three")
def _three() -> ListOf:
    deck = (0, 3, 9)
    forecast = Fraction(sum(deck), len(deck))
    return ListOf(
        [forecast - card for card in deck],
        wrong={
            tuple(card - forecast for card in deck): say("lesson11.low_is_lucky"),
            tuple(deck[1] - card for card in deck): say("lesson11.not_middle"),
            tuple(5 - card for card in deck): say("lesson11.toy_mean"),
            tuple(MEAN - card for card in deck): say("lesson11.toy_mean"),
        },
        hint=say("lesson11.three_hint"),
        why=say("lesson11.three_why"),
    )


@exercise("11.fussy")
def _fussy() -> Number:
    skill, slips = _mean_skill(2), (3, 4, 5)
    return Number(
        skill,
        wrong={
            -skill: say("lesson11.sign"),
            skill / CARD[3]: say("lesson11.weigh"),
            skill / CARD[3] / len(slips): say("lesson11.every_turn"),
            0: say("lesson11.that_is_luck"),
        },
        hint=say("lesson11.fussy_hint"),
        why=say("lesson11.fussy_why"),
    )


@exercise("11.proud")
def _proud() -> Number:
    result, mine, theirs = 12, 30, 10
    return Number(
        result + mine - theirs,
        wrong={
            result - mine + theirs: say("lesson11.made_up_for"),
            result + mine: say("lesson11.their_slips"),
            result + mine + theirs: say("lesson11.their_slips"),
            result: say("lesson11.not_even"),
            mine - theirs: say("lesson11.and_the_win"),
        },
        hint=say("lesson11.proud_hint"),
        why=say("lesson11.proud_why"),
    )


@exercise("11.games")
def _games() -> Number:
    edge = 10
    return Number(
        Fraction(2 * SPREAD, edge) ** 2,
        wrong={
            Fraction(2 * SPREAD, edge): say("lesson11.square"),
            Fraction(SPREAD, edge) ** 2: say("lesson11.twice"),
            2 * Fraction(SPREAD, edge) ** 2: say("lesson11.twice_inside"),
        },
        hint=say("lesson11.games_hint"),
        why=say("lesson11.games_why"),
    )


def _signed(**points: Fraction | float) -> dict[str, str]:
    return {name: number(size, 2, signed=size != 0) for name, size in points.items()}


def one_turn() -> Control:
    """Any way to play the turn, as its four gains."""

    def draw(moves: tuple[bool, bool], drawn: int, hidden: int) -> Chart:
        gains = _gains(moves[0], drawn, moves[1], hidden)
        names = [say(f"lesson11.step_{step}") for step in range(4)]
        luck, skill = sum(gains[1::2]), sum(gains[::2])
        facts = _signed(luck=luck, skill=skill, total=luck + skill)
        chart = Chart(
            say("lesson11.turn_title", score=number(START - luck - skill), **facts),
            x=say("lesson11.turn_x"),
            y=say("lesson11.gained"),
            text=say("lesson11.turn_text", start=number(START, 2), **facts),
            y_range=(-7.5, 7.5),
        )
        return chart.bars(names, gains, highlight=names[::2])

    plans = {
        say("lesson11.draw_flip"): (True, False),
        say("lesson11.draw_keep"): (True, True),
        say("lesson11.take", card=DISCARD): (False, False),
    }
    return control(
        draw,
        moves=choice(say("lesson11.you"), plans),
        drawn=slider(say("lesson11.drawn"), list(CARD), start=11),
        hidden=slider(say("lesson11.hidden"), list(CARD), start=12),
    )


def _running(gains: Sequence[float], points: int = 100) -> dict[int, float]:
    """The total after each of about so many evenly spaced turns."""
    totals = [0.0, *accumulate(gains)]
    step = max(1, len(gains) // points)
    return {turn: round(totals[turn], 1) for turn in (*range(0, len(gains), step), len(gains))}


def long_run(split: Split) -> Control:
    """Five careless players' total luck and skill, by the notebook's `split`."""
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
            say("lesson11.run_title", **facts),
            x=say("lesson11.turns"),
            y=say("lesson11.total"),
            text=say("lesson11.run_text"),
        )
        for name, part in zip((say("lesson11.luck"), say("lesson11.skill")), lines, strict=True):
            # One series for all five: a None lifts the pen between two players.
            xs = [turn for line in part for turn in (*line, turns)]
            chart.line(xs, [total for line in part for total in (*line.values(), None)], name=name)
        return chart

    return control(draw, turns=slider(say("lesson11.turns"), lengths))


def round_by_round(judged: Review) -> Control:
    """One player's luck and skill, added up move by move."""

    def draw(seat: int, last: int) -> Chart:
        steps = [step for step in judged.steps if step.round <= last]
        luck = _running([step.luck[seat] for step in steps], len(steps))
        skill = _running([-step.cost * (step.seat == seat) for step in steps], len(steps))
        chart = Chart(
            say(
                "lesson11.rounds_title",
                name=judged.players[seat].name,
                round=last,
                luck=number(luck[len(steps)], signed=True),
                skill=number(skill[len(steps)]),
            ),
            x=say("lesson11.moves"),
            y=say("lesson11.total"),
            text=say("lesson11.rounds_text"),
        )
        return chart.line(luck, name=say("lesson11.luck")).line(skill, name=say("lesson11.skill"))

    seats = {player.name: seat for seat, player in enumerate(judged.players)}
    return control(
        draw,
        seat=choice(say("lesson11.player"), seats, start=len(seats) - 1),
        last=slider(say("lesson11.up_to"), sorted({step.round for step in judged.steps})),
    )


def how_long() -> Control:
    """The chance that the better player is ahead on points, by the normal approximation."""
    games = (1, 3, 10, 30, 100, 300, 1000)

    def draw(edge: int) -> Chart:
        ahead = {n: NormalDist().cdf(edge * sqrt(n) / SPREAD) for n in games}
        return Chart(
            say("lesson11.long_title", edge=edge, chance=percent(ahead[3])),
            x=say("lesson11.games"),
            y=say("lesson11.ahead"),
            text=say("lesson11.long_text", spread=SPREAD),
            percent=True,
            y_range=(0, 1),
        ).bars({number(n): chance for n, chance in ahead.items()}, highlight=[number(3)])

    return control(draw, edge=slider(say("lesson11.edge"), (0, 1, 2, 5, 10, 20, 40), start=5))
