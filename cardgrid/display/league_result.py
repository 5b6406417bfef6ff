"""How a league shows itself: the ranking, the forfeits and the final, then a chart."""

from html import escape
from importlib import import_module
from typing import Any

from cardgrid.display.charts import Chart
from cardgrid.display.plain_text import as_text
from cardgrid.display.plotly_json import COLOURS, GREY, inked, safe
from cardgrid.display.simulation_result import html_table
from cardgrid.i18n import percent, say
from cardgrid.simulation import report
from cardgrid.simulation.leagues import wording
from cardgrid.simulation.leagues.standings import League, summarise
from cardgrid.simulation.leagues.wording import Summary

MOST_DRAWN = 60
_CODE = "white-space:pre-wrap;overflow-wrap:anywhere;margin:.3em 0 .3em 1em"


def of_league(league: League) -> dict[str, Any]:
    """The tables and the lines around them."""
    summary = summarise(league)
    parts = [_paragraph(wording.heading(summary))]
    if summary.rows:
        parts += [html_table(wording.table(summary), names=1), _paragraph(wording.method(summary))]
    if wording.forfeits(summary):
        parts += [_paragraph(wording.forfeits_heading(), "b"), forfeits(summary)]
    if summary.final and summary.final.rows:
        parts += [
            _paragraph(wording.final_heading(summary.final), "b"),
            html_table(wording.table(summary.final), names=1),
            _paragraph(wording.why_a_final(summary)),
        ]
    parts.append(_paragraph(wording.verdict(summary), "b"))
    html = as_text("".join(parts), "max-width:52em")
    return {"text/html": html, "text/plain": wording.text(summary)}


def forfeits(summary: Summary) -> str:
    """A list of the reasons, each with its evidence folded away."""
    items = []
    for name, forfeit in wording.forfeits(summary):
        item = f"<b>{escape(name)}</b> — {escape(wording.printable(forfeit.reason))}"
        if evidence := wording.printable(wording.evidence(forfeit)):
            item += (
                f'<details><summary style="cursor:pointer">{escape(say("Where it happened"))}'
                f'</summary><pre style="{_CODE}">{escape(evidence)}</pre></details>'
            )
        items.append(f"<li>{item}</li>")
    return f"<ul>{''.join(items)}</ul>"


def chart(summary: Summary) -> Chart:
    """A row for each bot, the best at the top: its share of the wins, with its interval."""
    rows = summary.rows[:MOST_DRAWN]
    places = list(range(len(rows)))
    whiskers = {
        "array": [round(row.wins.high - row.wins.value, 5) for row in rows],
        "arrayminus": [round(row.wins.value - row.wins.low, 5) for row in rows],
        "color": GREY,
        "thickness": 2,
        "width": 4,
    }
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": [round(row.wins.value, 5) for row in rows],
        "y": places,
        "text": [safe(row.name) for row in rows],
        "hoverinfo": "text+x",
        "error_x": whiskers,
        "marker": {"color": COLOURS[0], "size": 10},
        "showlegend": False,
    }
    labels = [inked(row.name if len(row.name) <= 36 else row.name[:35] + "…") for row in rows]
    shares = [step / 5 for step in range(6)]
    ticks = {"tickvals": shares, "ticktext": [percent(share) for share in shares]}
    layout = {
        "height": 130 + 24 * len(rows),
        "xaxis": ticks | {"hoverformat": ".1%", "showgrid": True},
        "yaxis": {"tickvals": places, "ticktext": labels, "zeroline": False},
    }
    if summary.lead is None or summary.lead.could_be_chance:
        title = say("The ranking has no clear leader: the lead could be chance")
    else:
        title = say("{best} leads the ranking", best=rows[0].name)
    return Chart(
        title,
        x=say("Wins"),
        y=say("Bot"),
        text=say(
            "Measured on {sample}. Whiskers show 95% intervals.",
            sample=report.sample(summary.games, games=True),
        ),
        x_range=(-0.02, 1.02),
        y_range=(len(rows) - 0.5, -0.5),
        figure={"data": [dots], "layout": layout},
        outline=[
            f"{name} → {wins} ({span})" for _, name, wins, span, _ in wording.table(summary)[1:]
        ],
    ).mark(say("equal shares"), x=1 / summary.players)


def display(league: League) -> dict[str, Any]:
    """Show both, as two outputs: a front end picks only one form from each."""
    bundle, ipython = of_league(league), import_module("IPython.display")
    ipython.publish_display_data(bundle)
    if len(league) and hasattr(import_module("IPython").get_ipython(), "kernel"):
        ipython.display(chart(summarise(league)))
    return bundle


def _paragraph(words: str, tag: str = "span") -> str:
    return f"<p><{tag}>{escape(words)}</{tag}></p>"
