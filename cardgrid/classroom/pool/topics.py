"""What the class samples in each lesson, the truth about it, and a simulated class."""

from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import NormalDist

from cardgrid import bots
from cardgrid.classroom.lessons import measured
from cardgrid.classroom.lessons.seeded_deals import CARD, GRID_SIZE, deals, flips
from cardgrid.classroom.pool.codes import GUESSES, SIZE, Entry, entry_of
from cardgrid.classroom.predictions import PREDICTIONS
from cardgrid.i18n import number, say
from cardgrid.simulation import compare
from cardgrid.simulation.estimates import Estimate

SIMULATED_STUDENTS = 30


@dataclass(frozen=True)
class Topic:
    axis: str
    truth: float
    source: str  # how the truth is known


def topic(lesson: str) -> Topic:
    exact = say("The true mean is exact.")
    if lesson == "02":
        return Topic(say("Mean of {n} cards", n=SIZE), float(CARD.mean), exact)
    if lesson == "04":
        axis = say("Mean sum of {n} deals", n=SIZE)
        return Topic(axis, float(GRID_SIZE * CARD.mean), exact)
    gap = Estimate(*measured.load("duel")["gap"])
    source = say(
        "The true mean is known to ± {error}, from {n} simulated rounds.",
        error=number(gap.error, 2),
        n=number(gap.n),
    )
    return Topic(say("Ana minus Ben: mean of {n} rounds", n=SIZE), gap.value, source)


@cache
def simulated_class(lesson: str) -> list[Entry]:
    """Real samples, and guesses that are made up."""
    count, seed = SIMULATED_STUDENTS * SIZE, int(lesson)
    if lesson == "02":
        drawn = flips(count, seed)
    elif lesson == "04":
        drawn = [sum(grid) for grid in deals(count, seed)]
    else:
        pair = [bots.threshold(2), bots.threshold(3)]
        # One by one, as students play them: a longer run would wait for the compiler.
        evenings = (
            compare(pair, rounds=SIZE, seed=i, progress=False) for i in range(SIMULATED_STUDENTS)
        )
        drawn = [anas - bens for each in evenings for anas, bens in each.scores.tolist()]
    chance = Random(seed)
    asked = {name: PREDICTIONS.make(name) for name in GUESSES[lesson]}

    def guesses() -> dict[str, float]:
        made: dict[str, float] = {}
        for name, guess in asked.items():
            if guess.options:
                made[name] = int(chance.random() * len(guess.options))
            else:
                value = float(guess.answer) * 2 ** NormalDist(0.2, 0.5).inv_cdf(chance.random())
                made[name] = min(1, round(value, 2)) if guess.percent else round(value)
        return made

    return [entry_of(lesson, drawn[i : i + SIZE], guesses(), "") for i in range(0, count, SIZE)]
