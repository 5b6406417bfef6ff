"""A result in words and rounded figures, for the terminal and the notebook alike."""

from collections.abc import Callable
from dataclasses import dataclass
from math import isfinite

from cardgrid.engine.rules import Rules
from cardgrid.i18n import number, percent, say
from cardgrid.simulation.estimates import Estimate, digits


@dataclass(frozen=True)
class Summary:
    """The figures of a result that a report or a chart shows."""

    names: tuple[str, ...]
    seed: int
    rules: Rules
    count: int
    whole_games: bool
    shuffled: bool
    resumed: bool  # from a position
    means: list[Estimate]
    headline: list[Estimate]  # what ranks the bots: mean scores in rounds, wins in games
    gap: Callable[[int, int], Estimate]
    turns_and_doubled: tuple[Estimate, Estimate] | None  # for rounds only


def heading(summary: Summary) -> str:
    """What was played."""
    seats = say("seats shuffled" if summary.shuffled else "seats as listed")
    size = sample(summary.count, summary.whole_games)
    if summary.resumed:
        size = say("{sample} from one position", sample=size)
    return say(
        "{sample}, {seats}, seed {seed}, {rules}",
        sample=size,
        seats=seats,
        seed=summary.seed,
        rules=summary.rules,
    )


def sample(n: int, games: bool) -> str:
    if games:
        return say("{n} game" if n == 1 else "{n} games", n=number(n))
    return say("{n} round" if n == 1 else "{n} rounds", n=number(n))


def table(summary: Summary) -> list[list[str]]:
    """The headings, then a row for each bot."""
    bot, interval = say("Bot"), say("95% interval")
    if not summary.whole_games:
        headings, figures = [bot, say("Mean score"), interval], [written(summary.means)]
    else:
        headings = [bot, say("Wins"), interval, say("Mean total"), interval]
        figures = [written(summary.headline, share=True), written(summary.means)]
    rows = zip(summary.names, *figures, strict=True)
    return [
        headings,
        *([name, *(cell for pair in pairs for cell in pair)] for name, *pairs in rows),
    ]


def notes(summary: Summary) -> list[str]:
    """The lines under the table."""
    if summary.turns_and_doubled is None:
        return [verdict(summary)]
    mean_turns, doubled_share = summary.turns_and_doubled
    turns, doubled = _brief(mean_turns), _brief(doubled_share, share=True)
    line = say(
        "Turns left in the round: {turns}. Closer doubled: {doubled}."
        if summary.resumed
        else "Turns in a round: {turns}. Closer doubled: {doubled}.",
        turns=turns,
        doubled=doubled,
    )
    return [verdict(summary), line]


def leaders(summary: Summary) -> tuple[int, int]:
    """The best bot and the second."""
    sign = -1 if summary.whole_games else 1
    order = sorted(range(len(summary.names)), key=lambda bot: sign * summary.headline[bot].value)
    return order[0], order[1]


def verdict(summary: Summary) -> str:
    """The best bot against the second, and whether their gap could be chance."""
    best, second = leaders(summary)
    names = {"best": summary.names[best], "second": summary.names[second]}
    if summary.whole_games:
        gap = summary.gap(best, second)
        lead = lead_in_wins(names["best"], names["second"], gap)
    else:
        gap = summary.gap(second, best)
        ((value, span),) = written([gap])
        lead = say(
            "{best} leads {second} by {gap} points a round (95% interval: {span}).",
            gap=value,
            span=span,
            **names,
        )
    sentences = [lead, chance(gap)]
    if summary.resumed and not summary.shuffled:
        sentences.append(say("It compares their cards as much as their play."))
    elif not summary.shuffled and len(summary.names) > 2 and not gap.could_be_chance:
        sentences.append(
            say("It may come from who sits after whom: cg.compare shuffles the seats.")
        )
    return " ".join(sentences)


def lead_in_wins(best: str, second: str, gap: Estimate) -> str:
    ((value, span),) = written([Estimate(100 * gap.value, 100 * gap.low, 100 * gap.high, gap.n)])
    return say(
        "{best} leads {second} by {gap} percentage points (95% interval: {span}).",
        best=best,
        second=second,
        gap=value,
        span=span,
    )


def chance(gap: Estimate) -> str:
    if gap.could_be_chance:
        return say("That gap could be chance.")
    return say("That gap is too large to put down to chance.")


def text(summary: Summary) -> str:
    return "\n".join([heading(summary), *aligned(table(summary)), *notes(summary)])


def aligned(rows: list[list[str]], names: int = 0) -> list[str]:
    """A table as lines of text. The column of `names` is set to the left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    sides = [str.ljust if column == names else str.rjust for column in range(len(widths))]
    return [
        "  ".join(side(cell, width) for side, cell, width in zip(sides, row, widths, strict=True))
        for row in rows
    ]


def written(column: list[Estimate], *, share: bool = False) -> list[tuple[str, str]]:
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
    ((value, span),) = written([estimate], share=share)
    return say("{value} (95% interval: {span})", value=value, span=span)
