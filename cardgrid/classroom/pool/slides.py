"""What the projector shows of a class. Until it is revealed, a slide holds nothing of the truth."""

import re
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from statistics import fmean, median, stdev
from typing import NamedTuple

from cardgrid.classroom import lessons
from cardgrid.classroom.handins import told_apart
from cardgrid.classroom.pool import pictures
from cardgrid.classroom.pool.codes import GUESSES, SIZE, Entry
from cardgrid.classroom.pool.pictures import Axis
from cardgrid.classroom.pool.topics import topic
from cardgrid.classroom.predictions import PREDICTIONS, Guess, written
from cardgrid.i18n import number, say

MEANS, INTERVALS = "means", "intervals"


class Slide(NamedTuple):
    title: str
    picture: str
    caption: str


def slide_names(lesson: str, entries: Sequence[Entry]) -> dict[str, str]:
    """The slides that this class has something for, each with its button's words."""
    # Any other name could make the kit import a file that a student sent.
    if re.fullmatch(r"[0-9]+[a-z]?", lesson) and find_spec(f"{lessons.__name__}.lesson{lesson}"):
        with suppress(ValueError):
            PREDICTIONS.make(f"{lesson}.")
    guessed = {name for entry in entries for name in entry.guesses}
    asked = [name for name in PREDICTIONS.makers if name.startswith(f"{lesson}.")]
    names = {name: say("Guess {n}", n=n) for n, name in enumerate(asked, 1) if name in guessed}
    if lesson in GUESSES and any(entry.mean is not None for entry in entries):
        names |= {MEANS: say("Means"), INTERVALS: say("Intervals")}
    return names


def slide(name: str, entries: Sequence[Entry], *, revealed: bool, names: bool) -> Slide:
    if name not in (MEANS, INTERVALS):
        guess = PREDICTIONS.make(name)
        made = [entry.guesses[name] for entry in entries if name in entry.guesses]
        return (_votes if guess.options else _guesses)(guess, made, revealed)
    # Hand-ins come in the order of the register, which would give hidden names away.
    sampled = sorted((each for each in entries if each.mean is not None), key=lambda e: e.tag)
    labels = told_apart(each.name if names and each.name else each.tag for each in sampled)
    rows = [(label, e.mean or 0, e.reach) for label, e in zip(labels, sampled, strict=True)]
    return (_means if name == MEANS else _intervals)(entries[0].lesson, rows, revealed)


def _votes(guess: Guess, made: list[float], revealed: bool) -> Slide:
    counts = [made.count(place) for place in range(len(guess.options))]
    right = list(guess.options).index(guess.answer) if revealed else None
    caption = say("Guesses: {n}.", n=sum(counts))
    if right is not None:
        caption = say("Right guesses: {right} of {n}.", right=counts[right], n=sum(counts))
    return Slide(guess.question, pictures.votes(guess.options, counts, right), caption)


def _guesses(guess: Guess, made: list[float], revealed: bool) -> Slide:
    """One wild guess must not squash the others, so the scale stops at some way from the middle."""
    middle, answer = median(made), float(guess.answer)
    reach = max(8 * median(abs(value - middle) for value in made), 3 * abs(middle), 10)
    near = [value for value in made if abs(value - middle) <= reach] + [answer] * revealed
    low, high = (0, 1) if guess.percent else (min(0, *near), 1.02 * max(1, *near))
    axis = Axis(low, high, say("Each dot is one guess"), guess.percent)
    shown = [value for value in made if axis.low <= value <= axis.high + 1e-9]
    caption = say("Guesses: {n}.", n=len(made)) + " "
    caption += say("The middle one (the median) is {middle}.", middle=written(guess, middle))
    if len(shown) < len(made):
        caption += " " + say("Off the scale: {n}.", n=len(made) - len(shown))
    truth = None
    if revealed:
        truth = answer, say("Answer: {answer}", answer=written(guess, answer))
    return Slide(guess.question, pictures.dots(axis, shown, truth), caption)


def _truth(lesson: str, revealed: bool) -> pictures.Mark:
    value = topic(lesson).truth
    return (value, say("True mean: {mean}", mean=number(value, 2))) if revealed else None


def _means(lesson: str, rows: list[tuple[str, float, float]], revealed: bool) -> Slide:
    means, truth = [mean for _, mean, _ in rows], _truth(lesson, revealed)
    held = means + ([truth[0]] if truth else [])
    axis = Axis(min(held), max(held), topic(lesson).axis)
    caption = say(
        "Samples: {n}. Their means go from {low} to {high}.",
        n=len(rows),
        low=number(min(means), 2),
        high=number(max(means), 2),
    )
    title = say("One experiment, many means. Where is the true mean?")
    if truth:
        title = say("The means scatter around the true mean")
        if len(rows) > 1:
            caption += " " + say(
                "Pooled, the {size} results give {mean} ± {reach} (two standard errors).",
                size=number(SIZE * len(rows)),
                mean=number(fmean(means), 2),
                reach=number(2 * stdev(means) / len(means) ** 0.5, 2),
            )
        caption += f" {topic(lesson).source}"
    return Slide(title, pictures.bricks(axis, [row[:2] for row in rows], truth), caption)


def _intervals(lesson: str, rows: list[tuple[str, float, float]], revealed: bool) -> Slide:
    true_mean, truth = topic(lesson).truth, _truth(lesson, revealed)

    def misses(mean: float, reach: float) -> bool:
        return abs(mean - true_mean) > reach

    ends = [mean + side * reach for _, mean, reach in rows for side in (-1, 1)]
    ends += [true_mean] * revealed
    axis = Axis(min(ends), max(ends), topic(lesson).axis, left=215, right=pictures.WIDTH - 215)
    title = say("Each line is one student’s interval. How many miss the true mean?")
    caption = say("An interval reaches two standard errors each way from its mean.")
    if revealed:
        missed = sum(misses(mean, reach) for _, mean, reach in rows)
        title = say(
            "Intervals that miss the true mean: {missed} of {n}", missed=missed, n=len(rows)
        )
        caption = say(
            "In the long run about 1 in 20 misses, through nobody’s fault: "
            "a sample cannot tell that it is unlucky."
        )
        caption += f" {topic(lesson).source}"
    return Slide(title, pictures.ranges(axis, rows, truth, misses), caption)
