"""How a simulation's result shows itself: a table with its verdict, then a chart."""

from html import escape
from importlib import import_module
from math import isfinite
from textwrap import wrap
from typing import Any

from cardgrid.display.charts import Chart
from cardgrid.display.plain_text import as_text
from cardgrid.display.plotly_json import COLOURS, GREY, safe
from cardgrid.i18n import say
from cardgrid.simulation import report
from cardgrid.simulation.rounds_and_games import Result, summarise


def of_result(result: Result) -> dict[str, Any]:
    """The table and the lines around it."""
    summary = summarise(result)
    notes = "".join(f"<p>{escape(note)}</p>" for note in report.notes(summary))
    html = f"<p>{escape(report.heading(summary))}</p>{html_table(report.table(summary))}{notes}"
    return {"text/html": as_text(html, "max-width:52em"), "text/plain": report.text(summary)}


def chart(result: Result) -> Chart:
    """Each bot's figure, with its interval."""
    summary = summarise(result)
    games = summary.whole_games
    best, second = report.leaders(summary)
    if result.gap(best, second).could_be_chance:
        title = say("No clear winner: the lead could be chance")
    else:
        title = say(
            "{best} wins most often" if games else "{best} has the lowest mean score",
            best=result.names[best],
        )
    drawing = Chart(
        title,
        x=say("Bot"),
        y=say("Wins" if games else "Mean score"),
        text=say(
            "Measured on {sample}. Whiskers show 95% intervals.",
            sample=report.sample(len(result), games),
        ),
        percent=games,
        figure=_bars(summary),
    )
    return drawing.mark(say("equal shares"), y=1 / len(result.names)) if games else drawing


def _bars(summary: report.Summary) -> dict[str, Any]:
    """The whiskers are a series apart, since a share's interval is not centred on it."""
    names, figures = [safe(name) for name in summary.names], summary.headline
    bars = {"type": "bar", "marker": {"color": COLOURS[0], "opacity": 0.55}}
    traces: list[dict[str, Any]] = [bars | {"y": [round(figure.value, 5) for figure in figures]}]
    if all(isfinite(figure.error) for figure in figures):
        errors = [round(figure.error, 5) for figure in figures]
        whiskers = {"array": errors, "color": GREY, "thickness": 2, "width": 6}
        unmarked = {"mode": "markers", "marker": {"color": "rgba(0,0,0,0)"}, "hoverinfo": "skip"}
        middles = [round(figure.low + figure.error, 5) for figure in figures]
        series = {"type": "scatter", "name": say("95% interval"), "y": middles}
        traces.append(series | unmarked | {"error_y": whiskers})
    data = [{"name": "", "x": names, "showlegend": False} | trace for trace in traces]
    return {"data": data, "layout": {"xaxis": {"type": "category"} | _wrapped(summary.names)}}


def display(result: Result) -> dict[str, Any]:
    """Show both, as two outputs: a front end picks only one form from each."""
    bundle, ipython = of_result(result), import_module("IPython.display")
    ipython.publish_display_data(bundle)
    if hasattr(import_module("IPython").get_ipython(), "kernel"):
        ipython.display(chart(result))
    return bundle


def _wrapped(names: tuple[str, ...]) -> dict[str, Any]:
    """Long names go on several lines: slanted, they would leave the bars no room."""
    width = max(13, 64 // len(names))
    labels = ["<br>".join(map(safe, wrap(name, width))) for name in names]
    return {"tickvals": list(range(len(names))), "ticktext": labels}


def html_table(table: list[list[str]], names: int = 0) -> str:
    """The headings, then rows that are headed by the column of `names`."""

    def cell(text: str, column: int, top: bool) -> str:
        tag = "th" if top or column == names else "td"
        scope = ' scope="col"' if top else ' scope="row"' * (column == names)
        side = "left" if column == names else "right;white-space:nowrap"
        return f'<{tag}{scope} style="text-align:{side}">{escape(text)}</{tag}>'

    head, *body = (
        f"<tr>{''.join(cell(text, column, at == 0) for column, text in enumerate(row))}</tr>"
        for at, row in enumerate(table)
    )
    return (
        '<table style="margin-left:0;font-size:inherit;font-variant-numeric:tabular-nums">'
        f"<thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
    )
