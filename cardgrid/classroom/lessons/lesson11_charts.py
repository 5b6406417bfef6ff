"""The controls of lesson 11, and the one turn that it takes apart."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from random import Random
from statistics import NormalDist

from cardgrid.analysis.review import Review
from cardgrid.analysis.wording import is_you, seat_label
from cardgrid.classroom import Chart, choice, control, slider, tabulate
from cardgrid.classroom.controls import Control
from cardgrid.classroom.text_and_tables import Shown
from cardgrid.engine.rules import DEFAULT
from cardgrid.i18n import number, percent, say, say_as
from cardgrid.odds import Distribution

CARD = Distribution(DEFAULT.deck)
MEAN = CARD.mean
# The forecast before the turn: the mean cost of drawing for a face-down card.
START = CARD.expect(lambda card: min(Fraction(card), MEAN))
DISCARD = 4
SPREAD = 40  # the standard deviation of a game's luck that the lesson supposes

Split = Callable[[int, int, int], tuple[float, float]]


def gains_of(draws: bool, drawn: int, keeps: bool, hidden: int) -> list[Fraction]:
    """How far the forecast falls at each of a turn's four steps: choice, card, choice, card."""
    forecasts = [START, *[Fraction(DISCARD)] * 4]
    if draws:
        card = Fraction(drawn)
        chosen, score = (card, card) if keeps else (MEAN, Fraction(hidden))
        forecasts = [START, START, min(card, MEAN), chosen, score]
    return [forecasts[step] - forecasts[step + 1] for step in range(4)]


def _signed(**points: Fraction | float) -> dict[str, str]:
    return {name: number(size, 2, signed=size != 0) for name, size in points.items()}


def one_turn() -> Control:
    """Any way to play the turn, as its four gains."""

    def draw(moves: tuple[bool, bool], drawn: int, hidden: int) -> Chart:
        gains = gains_of(moves[0], drawn, moves[1], hidden)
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


def accounts(judged: Review) -> Shown:
    """Each player's margin and its parts, in whole points that add up.

    Args:
        judged: a game's review, from `cg.review`.
    """
    rows = []
    for player in judged.players:
        *parts, margin = map(round, (player.luck, player.skill, player.rivals, player.result))
        figures = (number(x, signed=x != 0) for x in (*parts, margin - sum(parts), margin))
        rows.append([player.name, *figures])
    parts_named = [say("Luck"), say_as("as a quality", "Skill"), say("Rivals' slips")]
    return tabulate(rows, [say("Player"), *parts_named, say("Start and rest"), say("Margin")])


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
            y=say("Probability that you lead"),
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
