"""Charts that state their finding, carry their numbers as text, and read in any theme.

A figure is built as plain plotly JSON, so drawing one imports nothing heavy.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from html import escape
from typing import TYPE_CHECKING, Any, Self

from cardgrid._errors import need_list, need_text
from cardgrid.display import plotly_json
from cardgrid.display.plain_text import as_text
from cardgrid.display.plotly_json import COLOURS, GREY, PLOTLY, plain, safe
from cardgrid.i18n import number, percent, say

if TYPE_CHECKING:
    from cardgrid.odds import Distribution

Values = Iterable[Any]
_DASHES = ("solid", "dash", "dot", "dashdot")
_SYMBOLS = ("circle", "diamond", "square", "triangle-up", "x", "star")
_MOST_LISTED = 60


class Chart:
    """A plotly chart. Add to it with `bars`, `line`, `points`, `band` and `mark`.

    Args:
        title: states the finding.
        x: the label of the level axis.
        y: the label of the upright axis.
        text: tells the finding to one who cannot see it.
        percent: whether y is shown as a percentage.
        log_x: whether x has a logarithmic scale.
        x_range: the two ends of the x axis.
        y_range: the two ends of the y axis.
        figure: any plotly figure to start from.
        outline: for a figure that is a diagram, the lines of text that replace its numbers.

    >>> from cardgrid.classroom import Chart
    >>> chart = Chart("Zeros lead", x="Card", y="Copies", text="There are 15 zeros.")
    >>> chart.bars({0: 15, 1: 10})
    Zeros lead
    There are 15 zeros.
    Card → Copies
    Copies: 0 → 15; 1 → 10
    """

    def __init__(
        self,
        title: str,
        *,
        x: str,
        y: str,
        text: str,
        percent: bool = False,
        log_x: bool = False,
        x_range: tuple[float, float] | None = None,
        y_range: tuple[float, float] | None = None,
        figure: Any = None,
        outline: Iterable[str] = (),
    ) -> None:
        if not all(isinstance(words, str) and words.strip() for words in (title, x, y, text)):
            raise ValueError(
                say(
                    "A chart needs four texts: a title that states its finding, the labels x= and "
                    "y=, and text= for a reader who cannot see it."
                )
            )
        self._title, self._x, self._y, self._text, self._percent = title, x, y, text, percent
        self._traces, self._layout = plotly_json.parts(figure)
        self._marks: list[str] = []
        need_list(outline, "outline")
        self._outline = [outline] if isinstance(outline, str) else list(map(str, outline))
        self._series = len(self._traces)
        self._layout.setdefault("xaxis", {}).update(plotly_json.axis(x, x_range, log=log_x))
        self._layout.setdefault("yaxis", {}).update(plotly_json.axis(y, y_range, percent=percent))

    def bars(
        self,
        x: Values,
        y: Values | None = None,
        *,
        name: str = "",
        errors: Values | None = None,
        highlight: Values | None = None,
    ) -> Self:
        """Add bars, and return the chart.

        Args:
            x: the x values, or a mapping from x to y.
            y: the y values, unless x is a mapping.
            name: what the legend calls it.
            errors: the half-width of an error bar for each value.
            highlight: the x values whose bars stand out.

        >>> from cardgrid.classroom import Chart
        >>> chart = Chart("Scores fall", x="Turn", y="Score", text="From 60 to 55.")
        >>> chart.bars({1: 60, 2: 55}, highlight=[2])
        Scores fall
        ...
        Score: 1 → 60; 2 → 55
        """
        trace = self._trace("bar", x, y, name, errors)
        colour: str | list[str] = self._colour()
        opacity = 1 if errors is None else 0.55  # so that error bars show through
        if highlight is not None:
            need_list(highlight, "highlight")
            chosen = plain([highlight] if isinstance(highlight, str) else highlight)
            colour = [COLOURS[1] if value in chosen else COLOURS[0] for value in trace["x"]]
        return self._add(trace | {"marker": {"color": colour, "opacity": opacity}})

    def line(self, x: Values, y: Values | None = None, *, name: str = "") -> Self:
        """Add a line with dashes of its own, and return the chart.

        Args:
            x: the x values, or a mapping from x to y.
            y: the y values, unless x is a mapping.
            name: what the legend calls it.

        >>> from cardgrid.classroom import Chart
        >>> chart = Chart("Scores fall", x="Turn", y="Score", text="From 60 to 55.")
        >>> chart.line([1, 2], [60, 55], name="Ada")
        Scores fall
        ...
        Ada: 1 → 60; 2 → 55
        """
        lines = sum(trace.get("mode") == "lines" for trace in self._traces)
        style = {"color": self._colour(), "width": 2.5, "dash": _DASHES[lines % len(_DASHES)]}
        return self._add(self._trace("scatter", x, y, name) | {"mode": "lines", "line": style})

    def points(
        self, x: Values, y: Values | None = None, *, name: str = "", errors: Values | None = None
    ) -> Self:
        """Add dots, and return the chart.

        Args:
            x: the x values, or a mapping from x to y.
            y: the y values, unless x is a mapping.
            name: what the legend calls it.
            errors: the half-width of an error bar for each value.

        >>> from cardgrid.classroom import Chart
        >>> chart = Chart("Scores fall", x="Turn", y="Score", text="From 60 to 55.")
        >>> chart.points([1, 2], [60, 55], errors=[3, 2])
        Scores fall
        ...
        Score: 1 → 60 ± 3; 2 → 55 ± 2
        """
        symbol = _SYMBOLS[self._series % len(_SYMBOLS)]
        style = {"color": self._colour(), "size": 9, "symbol": symbol}
        trace = self._trace("scatter", x, y, name, errors)
        return self._add(trace | {"mode": "markers", "marker": style})

    def band(self, x: Values, low: Values, high: Values, *, name: str = "") -> Self:
        """Shade the band between two curves, and return the chart.

        Args:
            x: the x values.
            low: the lower curve's y values.
            high: the upper curve's.
            name: what the legend calls it.

        >>> from cardgrid.classroom import Chart
        >>> chart = Chart("Scores fall", x="Turn", y="Score", text="From 60 to 55.")
        >>> chart.band([1, 2], [57, 53], [63, 57])
        Scores fall
        ...
        Score: 1 → 57; 2 → 53; 2 → 57; 1 → 63
        """
        xs = plain(x)
        there, back = self._trace("scatter", xs, low, name), self._trace("scatter", xs, high, name)
        outline = {"x": xs + xs[::-1], "y": there["y"] + back["y"][::-1], "hoverinfo": "skip"}
        shade = {"mode": "none", "fill": "toself", "fillcolor": "rgba(128,128,128,0.22)"}
        self._traces.insert(0, there | outline | shade)
        return self

    def mark(self, label: str, *, x: Any = None, y: Any = None) -> Self:
        """Add a labelled rule, and return the chart.

        Args:
            label: what is written beside it.
            x: where an upright rule stands.
            y: where a level rule lies. Give either x or y.

        >>> from cardgrid.classroom import Chart
        >>> chart = Chart("Scores fall", x="Turn", y="Score", text="From 60 to 55.")
        >>> chart.mark("goal", y=50)
        Scores fall
        ...
        goal: y = 50
        """
        need_text(label, "label")
        if (x is None) == (y is None):
            raise ValueError(say("A mark needs either x= or y=, and only one of them."))
        axis, at = ("y", plain(y)) if x is None else ("x", plain(x))
        plotly_json.add_rule(self._layout, axis, at, label)
        self._marks.append(f"{label}: {axis} = {self._written(at, axis)}")
        return self

    def _trace(
        self, kind: str, x: Values, y: Values | None, name: str, errors: Values | None = None
    ) -> dict[str, Any]:
        need_text(name, "name")
        if y is None and isinstance(x, Mapping):
            y, x = list(x.values()), list(x)
        xs, ys, spreads = plain(x), plain(y), plain(errors)
        columns = [xs, ys] if errors is None else [xs, ys, spreads]
        if not all(isinstance(column, list) and len(column) == len(xs) for column in columns):
            raise ValueError(say("Give a mapping from x to y, or lists of the same length."))
        if any(isinstance(value, str) for value in xs):
            self._layout["xaxis"]["type"] = "category"
        elif xs and all(isinstance(value, int) for value in xs):
            plotly_json.tick_whole_numbers(self._layout["xaxis"], xs)
        trace = {"type": kind, "x": xs, "y": ys, "name": safe(name), "showlegend": bool(name)}
        if errors is not None:
            trace["error_y"] = {"array": spreads, "color": GREY, "thickness": 1.5, "width": 4}
        return trace

    def _colour(self) -> str:
        return COLOURS[self._series % len(COLOURS)]

    def _add(self, trace: dict[str, Any]) -> Self:
        self._traces.append(trace)
        self._series += 1
        return self

    def _figure(self) -> dict[str, Any]:
        return plotly_json.finished(self._traces, self._layout, self._title)

    def _written(self, value: Any, axis: str = "") -> str:
        if isinstance(value, list):
            return "[" + " ".join(self._written(item) for item in value) + "]"
        if not isinstance(value, int | float):
            return "–" if value is None else plotly_json.unsafe(str(value))
        if axis == "y" and self._percent:
            return percent(value, max(1, plotly_json.decimals(100 * value, 3)))
        return number(value, plotly_json.decimals(value, 4))

    def _numbers(self) -> list[str]:
        return (self._outline or [self._listed(trace) for trace in self._traces]) + self._marks

    def _listed(self, trace: dict[str, Any]) -> str:
        """One series in words. A long one is thinned out evenly, and keeps its last point."""
        xs, ys = trace.get("x"), trace.get("y")
        if "z" in trace or not xs or not ys:
            entries = [
                self._written(v) for v in trace.get("z") or trace.get("values") or xs or ys or []
            ]
        else:
            pairs = zip(xs, ys, strict=False)
            entries = [f"{self._written(x)} → {self._written(y, 'y')}" for x, y in pairs]
            for i, spread in enumerate(trace.get("error_y", {}).get("array", [])[: len(entries)]):
                entries[i] += f" ± {self._written(spread, 'y')}"
        step = len(entries) // _MOST_LISTED + 1
        listed = say("; ").join(entries[:-1:step] + entries[-1:])
        thinned = " (" + say("one point in {step}", step=step) + ")" if step > 1 else ""
        name = plotly_json.unsafe(trace.get("name") or "") or self._y
        return say("{what}: {why}", what=f"{name}{thinned}", why=listed)

    def __repr__(self) -> str:
        axes = [] if self._outline else [f"{self._x} → {self._y}"]
        return "\n".join([self._title, self._text, *axes, *self._numbers()])

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {PLOTLY: self._figure(), "text/plain": repr(self)}

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        publish_display_data(self._repr_mimebundle_())  # type: ignore[no-untyped-call]
        below = {"text/html": caption(self), "text/plain": self._text}
        publish_display_data(below)  # type: ignore[no-untyped-call]


def caption(chart: Chart) -> str:
    """The HTML under a chart: its text, and its numbers folded away."""
    summary = say("The chart’s numbers")
    numbers = "".join(f"<p>{escape(line)}</p>" for line in chart._numbers())
    return as_text(
        f'{escape(chart._text)}<details style="font-size:90%">'
        f'<summary style="cursor:pointer">{summary}</summary>{numbers}'
        "</details>",
        "max-width:46em",
    )


def of_distribution(distribution: Distribution) -> dict[str, Any]:
    """How a distribution shows itself: a bar for each value, and its expected value."""
    name = distribution.name or say("Value")
    mean, sd = number(distribution.mean, 2), number(distribution.sd, 2)
    ends = min(distribution), max(distribution)
    low, high = (number(end, 0 if isinstance(end, int) else 2) for end in ends)
    chart = Chart(
        say("{name}: expected value {mean}, standard deviation {sd}", name=name, mean=mean, sd=sd),
        x=name,
        y=say("Probability"),
        text=say("The exact probability of each value, from {low} to {high}.", low=low, high=high),
        percent=True,
    )
    chart.bars(distribution).mark(say("expected value {mean}", mean=mean), x=distribution.mean)
    return chart._repr_mimebundle_()
