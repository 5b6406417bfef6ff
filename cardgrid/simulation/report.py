"""A result in words and rounded figures, for the terminal and the notebook alike."""

from __future__ import annotations

from math import isfinite
from typing import TYPE_CHECKING, cast

from cardgrid.i18n import number, percent, phrase, say
from cardgrid.simulation.estimates import Estimate, digits

if TYPE_CHECKING:
    from cardgrid.simulation.results import Result, Rounds


def heading(result: Result) -> str:
    """What was played."""
    seats = say("seats shuffled" if result._job.shuffled else "seats as listed")
    size = sample(len(result), result._job.whole_games)
    return say(
        "{sample}, {seats}, seed {seed}, {rules}",
        sample=size,
        seats=seats,
        seed=result.seed,
        rules=result.rules,
    )


def sample(n: int, games: bool) -> str:
    if games:
        return say("{n} game" if n == 1 else "{n} games", n=number(n))
    return say("{n} round" if n == 1 else "{n} rounds", n=number(n))


def table(result: Result) -> list[list[str]]:
    """The headings, then a row for each bot."""
    bot, interval = say("Bot"), say("95% interval")
    if not result._job.whole_games:
        headings, figures = [bot, say("Mean score"), interval], [_written(result._means)]
    else:
        headings = [bot, say("Wins"), interval, say("Mean total"), interval]
        figures = [_written(result._headline, share=True), _written(result._means)]
    rows = zip(result.names, *figures, strict=True)
    return [
        headings,
        *([name, *(cell for pair in pairs for cell in pair)] for name, *pairs in rows),
    ]


def notes(result: Result) -> list[str]:
    """The lines under the table."""
    if result._job.whole_games:
        return [verdict(result)]
    rounds = cast("Rounds", result)
    turns, doubled = _brief(rounds.mean_turns), _brief(rounds.doubled_share, share=True)
    return [
        verdict(result),
        say("Turns in a round: {turns}. Closer doubled: {doubled}.", turns=turns, doubled=doubled),
    ]


def leaders(result: Result) -> tuple[int, int]:
    """The best bot and the second."""
    sign = -1 if result._job.whole_games else 1
    order = sorted(range(len(result.names)), key=lambda bot: sign * result._headline[bot].value)
    return order[0], order[1]


def verdict(result: Result) -> str:
    best, second = leaders(result)
    if result._job.whole_games:
        key, gap = (
            phrase("{best} leads {second} by {gap} percentage points (95% interval: {span})."),
            result.gap(best, second),
        )
        gap = Estimate(100 * gap.value, 100 * gap.low, 100 * gap.high, gap.n)
    else:
        key, gap = (
            phrase("{best} leads {second} by {gap} points a round (95% interval: {span})."),
            result.gap(second, best),
        )
    ((value, span),) = _written([gap])
    lead = say(key, best=result.names[best], second=result.names[second], gap=value, span=span)
    sentences = [
        lead,
        say(
            "That gap could be chance."
            if gap.could_be_chance
            else "That gap is too large to put down to chance."
        ),
    ]
    if not result._job.shuffled and len(result.names) > 2 and not gap.could_be_chance:
        sentences.append(
            say("It may come from who sits after whom: cg.compare shuffles the seats.")
        )
    return " ".join(sentences)


def text(result: Result) -> str:
    rows = table(result)
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = [
        "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    ]
    return "\n".join([heading(result), *lines, *notes(result)])


def _written(column: list[Estimate], *, share: bool = False) -> list[tuple[str, str]]:
    """Each value and its interval, with as many decimals as the largest error deserves."""
    error = max(estimate.error for estimate in column)
    write, decimals = (percent, digits(100 * error)) if share else (number, digits(error))
    return [
        (
            write(estimate.value, decimals),
            say(
                "{low} to {high}",
                low=write(estimate.low, decimals),
                high=write(estimate.high, decimals),
            )
            if isfinite(error)
            else say("too few to tell"),
        )
        for estimate in column
    ]


def _brief(estimate: Estimate, *, share: bool = False) -> str:
    ((value, span),) = _written([estimate], share=share)
    return say("{value} (95% interval: {span})", value=value, span=span)
