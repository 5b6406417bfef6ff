"""The page for the projector: the ranking on one screen, then the final on the next."""

from pathlib import Path

from cardgrid.display.league_result import forfeits
from cardgrid.i18n import percent, say
from cardgrid.simulation.leagues import wording
from cardgrid.simulation.leagues.standings import summarise
from cardgrid.simulation.leagues.wording import Summary
from cardgrid.teaching.pages import page, text
from cardgrid.teaching.tournament import results
from cardgrid.teaching.tournament.results import Tournament

ONE_COLUMN = 12  # bots
LONG = 20  # characters in a name


def tournament_page(result: Tournament) -> str:
    summary = summarise(result.league)
    body = _ranking(summary) + _final(result, summary) + _left_out(result, summary)
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return page(say("The bots’ tournament"), body, kind=wording.heading(summary), style=style)


def _ranking(summary: Summary) -> str:
    if not summary.rows:
        return ""
    count, finalists = len(summary.rows), summary.final.entered if summary.final else 0
    half = count if count <= ONE_COLUMN else -(-count // 2)
    tables = [_table(summary, slice(at, at + half), finalists) for at in range(0, count, half)]
    key = say(
        "A dot is a share of the wins, and its bar a 95% interval. The dashed line is {equal}: "
        "equal shares. Neighbours whose bars overlap much could change places on other deals. "
        "★ goes on to the final.",
        equal=percent(1 / summary.players),
    )
    return (
        f'<section class="screen"><div class="tables">{"".join(tables)}</div>'
        f'<p class="small">{text(key)} {text(wording.method(summary))}</p></section>'
    )


def _table(summary: Summary, part: slice, starred: int) -> str:
    (rank, bot, wins, interval, _), *written = wording.table(summary)
    rows = []
    for row, (_, _, share, span, _) in zip(summary.rows[part], written[part], strict=True):
        low, dot, high = (f"{x:.2%}" for x in (row.wins.low, row.wins.value, row.wins.high))
        plot = (
            f'<div style="--low:{low};--dot:{dot};--high:{high};--equal:{1 / summary.players:.2%}">'
            "<i></i><b></b></div>"
        )
        top = row.rank <= starred
        rows.append(
            f'<tr class="{"top" * top}"><td class="rank">{"★ " * top}{row.rank}</td>'
            f'<th scope="row" class="{"long" * (len(row.name) > LONG)}">{text(row.name)}</th>'
            f'<td class="share">{share}</td>'
            f'<td class="plot">{plot}</td><td class="span">{text(span)}</td></tr>'
        )
    head = (
        f'<th class="rank">{text(rank)}</th><th class="name">{text(bot)}</th>'
        f'<th class="share">{text(wins)}</th><td></td><th class="span">{text(interval)}</th>'
    )
    return f"<table><thead><tr>{head}</tr></thead><tbody>{''.join(rows)}</tbody></table>"


def _final(result: Tournament, summary: Summary) -> str:
    """The outcome stays folded until the teacher clicks."""
    winner = f'<p class="winner">{text(summary.winner)}</p>' if summary.winner else ""
    verdict = f"{winner}<p>{text(wording.verdict(summary))}</p>"
    if not (summary.final and summary.final.rows):
        return f"<section>{verdict}</section>"
    games = "".join(
        f"<li>{text(what)} <code>{text(code)}</code></li>"
        for what, code in results.worth_a_look(result)
    )
    return (
        f'<section class="screen final"><h2>{text(wording.final_heading(summary.final))}</h2>'
        f"<p>{text(wording.why_a_final(summary))}</p>"
        f'<details class="outcome"><summary>{text(say("Who won? Click to see."))}</summary>'
        f"{verdict}{_table(summary.final, slice(None), 0)}"
        f'<div class="small"><p>{text(say("To watch a game, paste its line in a notebook:"))}</p>'
        f"<ul>{games}</ul></div></details></section>"
    )


def _left_out(result: Tournament, summary: Summary) -> str:
    parts = []
    if wording.forfeits(summary):
        parts.append(f"<h2>{text(wording.forfeits_heading())}</h2>{forfeits(summary)}")
    if result.absent:
        items = (f"<li><b>{text(x.file)}</b> — {text(x.reason)}</li>" for x in result.absent)
        parts.append(f'<h2>{text(say("Not entered"))}</h2><ul class="absent">{"".join(items)}</ul>')
    if borrowers := results.borrowers(result):
        parts.append(f"<p>{text(borrowers)}</p>")
    return "".join(f'<section class="small">{part}</section>' for part in parts)
