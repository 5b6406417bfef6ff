"""The plotly JSON behind a chart: the template, the axes, and data made small and plain."""

import copy
import math
import textwrap
from base64 import b64decode
from collections.abc import Iterable, Mapping
from html import escape, unescape
from numbers import Integral, Real
from typing import Any

from cardgrid.i18n import customs, say

PLOTLY = "application/vnd.plotly.v1+json"

# After Okabe and Ito: told apart with any colour vision, and clear on white and on black.
COLOURS = ("#2b87c8", "#e08a00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#8c8c8c")
GREY = "#7c7c7c"
WIDTH = 720
_AXIS = {
    "automargin": True,
    "fixedrange": True,
    "gridcolor": "rgba(128,128,128,0.2)",
    "linecolor": GREY,
    "zerolinecolor": "rgba(128,128,128,0.5)",
    "ticklabeloverflow": "allow",
    "ticklabelstandoff": 3,
    "title": {"standoff": 8, "font": {"size": 14}},
}
TEMPLATE = {
    "layout": {
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "colorway": list(COLOURS),
        "colorscale": {"sequential": "Cividis"},
        "font": {"family": "system-ui, sans-serif", "size": 13, "color": GREY},
        "title": {"x": 0, "y": 1, "xanchor": "left", "yanchor": "top", "font": {"size": 16}},
        "legend": {"orientation": "h", "x": 0, "y": 0, "yref": "container", "yanchor": "bottom"},
        "hoverlabel": {"bgcolor": "#fff", "font": {"color": "#222"}},
        "bargap": 0.15,
        "xaxis": _AXIS | {"showgrid": False, "zeroline": False, "ticks": "outside"},
        "yaxis": _AXIS,
    },
    "data": {"heatmap": [{"colorscale": "Cividis", "autocolorscale": False}]},
}


def safe(text: str) -> str:
    """Text that plotly shows as typed, although it reads a little HTML."""
    return escape(text, quote=False)


unsafe = unescape


def inked(text: str) -> str:
    """Text in the page's own ink, whichever the theme. No plotly colour can say that."""
    return f'<span style="fill:currentColor">{safe(text)}</span>'


def plain(value: Any) -> Any:
    """Numbers, arrays and text as JSON, to six digits: light, and the same on every machine."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return safe(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(f"{float(value):.6g}") + 0.0 if math.isfinite(value) else None
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    return [plain(item) for item in value] if isinstance(value, Iterable) else safe(str(value))


def decimals(value: float, digits: int) -> int:
    """How many decimals show `value` to so many significant digits, without trailing zeros."""
    places = min(8, max(0, digits - 1 - math.floor(math.log10(abs(value))))) if value else 0
    return len(f"{value:.{places}f}".partition(".")[2].rstrip("0"))


def parts(figure: Any) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """The traces and layout of a plotly figure, without its template."""
    whole = figure.to_plotly_json() if hasattr(figure, "to_plotly_json") else figure
    if figure is not None and not (isinstance(whole, Mapping) and "data" in whole):
        raise ValueError(say("figure= takes a plotly figure."))
    whole = whole or {"data": []}
    layout = {key: value for key, value in whole.get("layout", {}).items() if key != "template"}
    return _unpacked(whole["data"]), _unpacked(layout)


def _unpacked(value: Any) -> Any:
    if isinstance(value, Mapping) and "bdata" in value:
        import numpy as np

        shape = [int(size) for size in str(value.get("shape", -1)).split(",")]
        return plain(np.frombuffer(b64decode(value["bdata"]), value["dtype"]).reshape(shape))
    if isinstance(value, Mapping):
        return {key: _unpacked(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_unpacked(item) for item in value]
    return value if isinstance(value, str) else plain(value)


def axis(
    label: str, ends: tuple[float, float] | None, *, log: bool = False, percent: bool = False
) -> dict[str, Any]:
    settings: dict[str, Any] = {"title": {"text": inked(label)}}
    if ends:
        settings["range"] = plain([math.log10(end) for end in ends] if log else ends)
    if log:
        settings |= {"type": "log", "dtick": 1, "tickformat": ",~r"}
    if percent:
        settings |= {"tickformat": ".3~%", "hoverformat": ".2%"}
    return settings


def tick_whole_numbers(settings: dict[str, Any], values: list[int]) -> None:
    """Give each of a few whole numbers its tick, so that no axis counts half cards."""
    if settings.get("type") != "log":
        settings["dtick"] = (
            1 if max(values) - min(values) <= 20 and settings.get("dtick", 1) else None
        )


def add_rule(layout: dict[str, Any], axis: str, at: Any, label: str) -> None:
    """Draw a dashed rule across the plot. Labels of upright rules stack, so as not to collide."""
    other = "y" if axis == "x" else "x"
    shapes = layout.setdefault("shapes", [])
    earlier = sum(shape.get("yref") == "paper" for shape in shapes)
    ends = {f"{axis}0": at, f"{axis}1": at, f"{other}0": 0, f"{other}1": 1, f"{other}ref": "paper"}
    style = {"color": COLOURS[4], "width": 2, "dash": "5px,4px"}
    shapes.append({"type": "line", "line": style, **ends})
    logged = layout[f"{axis}axis"].get("type") == "log"
    note = {axis: plain(math.log10(at)) if logged else at, other: 1, f"{other}ref": "paper"}
    if axis == "x":
        note |= {"text": inked(label), "yanchor": "bottom", "yshift": 16 * (earlier % 3)}
    else:
        lines = textwrap.wrap(label, 14)
        note |= {
            "text": "<br>".join(map(inked, lines)),
            "xanchor": "left",
            "align": "left",
            "xshift": 4,
        }
        layout.setdefault("margin", {})["r"] = 112
    layout.setdefault("annotations", []).append({"showarrow": False, **note})


def finished(traces: list[dict[str, Any]], layout: dict[str, Any], title: str) -> dict[str, Any]:
    """The whole figure, with room above for its title and the labels of its rules."""
    lines = textwrap.wrap(title, 68)
    rules = sum(shape.get("yref") == "paper" for shape in layout.get("shapes", []))
    top = 22 + 21 * len(lines) + 16 * min(rules, 3)
    heading = "<br>".join(f"<b>{inked(line)}</b>" for line in lines)
    pad = {"t": 8 if len(lines) == 1 else 20, "l": 4}
    size: dict[str, Any] = {"width": WIDTH, "height": 300 + top}  # or JupyterLab flattens it
    whole = size | layout
    whole["margin"] = {"t": top, "r": 24, "b": 48, "l": 56} | layout.get("margin", {})
    whole |= {"template": TEMPLATE, "title": {"text": heading, "pad": pad}}
    if any(trace.get("showlegend") for trace in traces):
        whole = {"showlegend": True} | whole
    if whole["xaxis"].get("dtick") == 1 and _is_wide(traces, whole["xaxis"]):
        whole["xaxis"] = whole["xaxis"] | {"dtick": None}
    if (marks := customs().decimal_mark + customs().thousands_mark) != ".,":  # plotly's own
        whole["separators"] = marks
    config = {"displayModeBar": False}
    return copy.deepcopy({"data": traces, "layout": whole, "config": config})


def _is_wide(traces: list[dict[str, Any]], settings: dict[str, Any]) -> bool:
    """Whether all the series together span too much for a tick at each whole number."""
    xs = settings.get("range") or [x for trace in traces for x in trace.get("x", [])]
    numbers = [x for x in xs if isinstance(x, int | float)] or [0]
    return settings.get("type") != "log" and max(numbers) - min(numbers) > 30


def subtitled(figure: dict[str, Any], text: str) -> dict[str, Any]:
    """A finished figure with a line of small print under its title. Any other is left alone."""
    layout = copy.deepcopy(figure["layout"])
    if layout.get("template") != TEMPLATE:
        return figure
    line = safe(textwrap.shorten(text, 110, placeholder="…"))
    layout["title"]["text"] += f'<br><span style="font-size:12px">{line}</span>'
    layout["title"]["pad"]["t"] = 20
    layout["margin"]["t"] += 21
    layout["height"] += 21
    return figure | {"layout": layout}
