"""A league in words and rounded figures, for the terminal, the notebook and the projector."""

from __future__ import annotations

from dataclasses import dataclass
from math import nan
from textwrap import indent
from typing import Any, NamedTuple

from cardgrid.engine.rules import Rules
from cardgrid.i18n import number, say
from cardgrid.simulation import report
from cardgrid.simulation.estimates import Estimate
from cardgrid.simulation.leagues.matches import Forfeit
from cardgrid.simulation.referee import as_code


class Row(NamedTuple):
    rank: int
    name: str
    wins: Estimate


@dataclass(frozen=True)
class Summary:
    rows: list[Row]  # the best first
    entered: int
    games: int
    players: int
    seed: int
    rules: Rules
    complete: bool
    common: bool
    lead: Estimate | None  # of the first row over the second
    winner: str | None
    forfeits: dict[str, Forfeit]
    final: Summary | None


def heading(summary: Summary) -> str:
    """The usual rules go without saying. House rules have no name but the code that makes them."""
    played = say(
        "A league of {bots} bots: {sample} at tables of {players}, seed {seed}",
        bots=number(summary.entered),
        sample=report.sample(summary.games, games=True),
        players=summary.players,
        seed=summary.seed,
    )
    if summary.rules == Rules.official():
        return say("{league}, by the publisher’s rules", league=played)
    return played if summary.rules == Rules() else f"{played}, {summary.rules}"


def final_heading(final: Summary) -> str:
    return say("The final: {sample} on fresh deals", sample=report.sample(final.games, games=True))


def method(summary: Summary) -> str:
    """Why the schedule is fair."""
    if not summary.complete:
        tables = say("Tables and seats were drawn at random.")
    elif summary.players == 2:
        tables = say("Each bot met every other equally often, from both seats.")
    else:
        tables = say("Every possible table was played equally often, in every order.")
    if summary.common:
        return f"{tables} {say('All played the same deals.')}"
    return f"{tables} {say('No deal came twice, so no bot could remember the cards.')}"


def why_a_final(summary: Summary) -> str:
    reason = say(
        "Why a final? The top of a ranking is partly there by luck, so its figures flatter it: the "
        "winner’s curse. Luck does not follow a bot to fresh deals."
    )
    if summary.final and summary.final.entered < len(summary.rows):
        return f"{reason} {say('Finalists meet only each other, so expect lower shares.')}"
    return reason


def table(summary: Summary) -> list[list[str]]:
    """The headings, then a row for each bot."""
    figures = report.written([row.wins for row in summary.rows], share=True)
    return [
        [say("Rank"), say("Bot"), say("Wins"), say("95% interval"), say("Games")],
        *(
            [str(row.rank), row.name, *written, number(row.wins.n)]
            for row, written in zip(summary.rows, figures, strict=True)
        ),
    ]


def verdict(summary: Summary) -> str:
    last = summary.final or summary
    if summary.winner is None:
        return say("Every bot forfeited, so there is no winner.")
    if last.lead is None:
        return say("{best} wins, since its rivals forfeited.", best=summary.winner)
    best, second = last.rows[0].name, last.rows[1].name
    if abs(last.lead.value) < 1e-9:
        return say(
            "{best} and {second} won equally often. A tie goes to the lower mean total, then to "
            "the better place in the league: {best} comes first, which could be chance.",
            best=best,
            second=second,
        )
    lead = f"{report.lead_in_wins(best, second, last.lead)} {report.chance(last.lead)}"
    return f"{say('{best} wins the final.', best=best)} {lead}" if summary.final else lead


def forfeits(summary: Summary) -> list[tuple[str, Forfeit]]:
    """Each forfeit, the final's too, under the bot's name."""
    late = summary.final.forfeits if summary.final else {}
    in_final = [(say("{bot}, in the final", bot=name), why) for name, why in late.items()]
    return [*summary.forfeits.items(), *in_final]


def forfeits_heading() -> str:
    return say("Forfeits (their games count for nobody)")


def evidence(forfeit: Forfeit) -> str:
    """The bot's own lines, and the position as code to paste."""
    position = [f"position = {as_code(forfeit.position)}"] if forfeit.position else []
    return "\n".join([*forfeit.lines, *position])


def columns(summary: Summary) -> dict[str, list[Any]]:
    """The ranking for a data frame or a spreadsheet: a list for each column."""
    final = summary.final
    rows = {row.name: row for row in summary.rows}
    last = {row.name: row for row in final.rows} if final else {}
    out = summary.forfeits | (final.forfeits if final else {})
    names = list(dict.fromkeys([*rows, *filter(None, [summary.winner]), *out]))
    found: dict[str, list[Any]] = {}
    for prefix, stage in ("", rows), ("final_", last):
        wins = [stage[n].wins if n in stage else Estimate(nan, nan, nan, 0) for n in names]
        found[f"{prefix}rank"] = [stage[name].rank if name in stage else None for name in names]
        if not prefix:
            found |= {"bot": names, "games": [each.n for each in wins]}
        for column, figure in ("wins", "value"), ("low", "low"), ("high", "high"):
            found[prefix + column] = [getattr(each, figure) for each in wins]
    return found | {"forfeit": [out[name].reason if name in out else "" for name in names]}


def text(summary: Summary, *, with_evidence: bool = True) -> str:
    parts = [[heading(summary)]]
    if summary.rows:
        parts[0] += [*report.aligned(table(summary), names=1), method(summary)]
    if out := forfeits(summary):
        parts.append([forfeits_heading()])
        for name, forfeit in out:
            reason = printable(forfeit.reason)
            whose = say("{place}: {code}", place=name, code=reason)
            parts[-1].append(reason if f" {name} " in reason else whose)
            if with_evidence and (shown := evidence(forfeit)):
                parts[-1].append(indent(printable(shown), "    "))
    if summary.final and summary.final.rows:
        ranking = report.aligned(table(summary.final), names=1)
        parts.append([final_heading(summary.final), *ranking, why_a_final(summary)])
    return "\n\n".join("\n".join(part) for part in [*parts, [verdict(summary)]])


def printable(words: str) -> str:
    """A bot chooses its error's words, and a terminal would obey the control codes in them."""
    return "".join(c if c.isprintable() or c in "\n\u00a0\u202f" else " " for c in words)
