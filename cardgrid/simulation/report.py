"""A result in words and rounded figures, for the terminal and the notebook alike."""

from __future__ import annotations

from math import isfinite
from typing import TYPE_CHECKING, cast

from cardgrid.simulation.estimates import Estimate, digits
from cardgrid.words import number, percent, say

if TYPE_CHECKING:
    from cardgrid.simulation.results import Result, Rounds


def heading(result: Result) -> str:
    """What was played."""
    seats = say("results.shuffled" if result._job.shuffled else "results.in_order")
    size = sample(len(result), result._job.whole_games)
    return say("results.heading", sample=size, seats=seats, seed=result.seed, rules=result.rules)


def sample(n: int, games: bool) -> str:
    if games:
        return say("results.game" if n == 1 else "results.games", n=number(n))
    return say("results.round" if n == 1 else "results.rounds", n=number(n))


def table(result: Result) -> list[list[str]]:
    """The headings, then a row for each bot."""
    bot, interval = say("results.bot"), say("results.interval")
    if not result._job.whole_games:
        headings, figures = [bot, say("results.score"), interval], [_written(result._means)]
    else:
        headings = [bot, say("results.wins"), interval, say("results.total"), interval]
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
    return [verdict(result), say("results.round_facts", turns=turns, doubled=doubled)]


def leaders(result: Result) -> tuple[int, int]:
    """The best bot and the second."""
    sign = -1 if result._job.whole_games else 1
    order = sorted(range(len(result.names)), key=lambda bot: sign * result._headline[bot].value)
    return order[0], order[1]


def verdict(result: Result) -> str:
    best, second = leaders(result)
    if result._job.whole_games:
        key, gap = "results.wins_more", result.gap(best, second)
        gap = Estimate(100 * gap.value, 100 * gap.low, 100 * gap.high, gap.n)
    else:
        key, gap = "results.scores_less", result.gap(second, best)
    ((value, span),) = _written([gap])
    lead = say(key, best=result.names[best], second=result.names[second], gap=value, span=span)
    sentences = [lead, say("results.chance" if gap.could_be_chance else "results.not_chance")]
    if not result._job.shuffled and len(result.names) > 2 and not gap.could_be_chance:
        sentences.append(say("results.fixed_seats"))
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
                "results.span",
                low=write(estimate.low, decimals),
                high=write(estimate.high, decimals),
            )
            if isfinite(error)
            else say("results.too_few"),
        )
        for estimate in column
    ]


def _brief(estimate: Estimate, *, share: bool = False) -> str:
    ((value, span),) = _written([estimate], share=share)
    return say("results.brief", value=value, span=span)
