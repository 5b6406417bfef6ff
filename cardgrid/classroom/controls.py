"""Something to move: sliders and buttons that redraw charts and text in place."""

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from html import escape
from importlib.resources import files
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from cardgrid._errors import WrongType, need_function, need_list, need_text
from cardgrid.classroom.answers import described
from cardgrid.classroom.text_and_tables import note, prose
from cardgrid.classroom.widget_scripts import script
from cardgrid.display.charts import Chart, caption
from cardgrid.display.extension import KEY, VIEW
from cardgrid.display.plotly_json import COLOURS, PLOTLY, decimals, subtitled
from cardgrid.i18n import language, number, say, speaking
from cardgrid.widgets.pictured import Pictured

# Set while every control is being tried, so that a `bigger` button runs at its small size.
REHEARSING = ContextVar("rehearsing", default=False)


@dataclass
class Knob:
    """A widget, and how to read it. `pressed` says whether it caused this redraw."""

    _widget: Any
    _read: Callable[[bool], Any]
    _setting: Callable[[], str] = lambda: ""


def slider(label: str, values: Iterable[Any], start: Any = None) -> Knob:
    """A slider, for `control`.

    Args:
        label: the words beside it.
        values: a range, a list, or a mapping from each text to its value.
        start: the value that it starts on; the first by default.

    >>> from cardgrid.classroom import control, slider
    >>> control(lambda x: f"x is {x}", x=slider("Card", range(-2, 13), start=5))
    [Card 5]
    x is 5
    """
    layout = {"width": f"min(100%, {320 + 7 * len(_label(label))}px)"}
    return _selection(ipywidgets.SelectionSlider, label, values, start, layout=layout)


def choice(label: str, values: Iterable[Any], start: Any = None) -> Knob:
    """A row of buttons of which one is down, for `control`.

    Args:
        label: the words beside it.
        values: a range, a list, or a mapping from each text to its value.
        start: the value that it starts on; the first by default.

    >>> from cardgrid.classroom import choice, control
    >>> control(lambda x: f"x is {x}", x=choice("Players", {"two": 2, "four": 4}))
    [Players two]
    x is 2
    """
    return _selection(ipywidgets.ToggleButtons, label, values, start)


def toggle(label: str, start: bool = False) -> Knob:
    """A box to tick, for `control`. Its value is True or False.

    Args:
        label: the words beside it.
        start: whether it starts ticked.

    >>> from cardgrid.classroom import control, toggle
    >>> control(lambda x: f"x is {x}", x=toggle("Put it back"))
    [Put it back ☐]
    x is False
    """
    if not isinstance(start, int) or start not in (True, False):
        raise _BadKnob(
            say("{name} must be True or False, not {value}.", name="start", value=f"{start!r:.40}")
        )
    box = ipywidgets.Checkbox(
        start, description=_label(label), indent=False, layout={"width": "auto"}
    )
    return Knob(box, lambda _: box.value, lambda: "☑" if box.value else "☐")


def button(label: str) -> Knob:
    """A button, for `control`. Its value is how many times it has been pressed.

    Args:
        label: the words on it.

    >>> from cardgrid.classroom import button, control
    >>> control(lambda x: f"x is {x}", x=button("Deal again"))
    [Deal again]
    x is 0
    """
    presses = 0

    def read(pressed: bool) -> int:
        nonlocal presses
        presses += pressed
        return presses

    return Knob(ipywidgets.Button(description=_label(label)), read)


def bigger(label: str, small: int, big: int) -> Knob:
    """A button that starts a long run, for `control`.

    Args:
        label: the words on it.
        small: its value at first, and when another knob is moved.
        big: its value for the redraw that pressing it causes.

    >>> from cardgrid.classroom import bigger, control
    >>> control(lambda x: f"x is {x}", x=bigger("Play a million", 100, 1_000_000))
    [Play a million]
    x is 100
    """
    widget = ipywidgets.Button(description=_label(label))
    return Knob(widget, lambda pressed: big if pressed and not REHEARSING.get() else small)


def _selection(kind: Any, label: str, values: Iterable[Any], start: Any, **more: Any) -> Knob:
    need_list(values, "values")
    named = dict(values) if isinstance(values, Mapping) else {_name(v): v for v in values}
    listed = list(named.values())
    if not listed or (start is not None and start not in listed):
        raise ValueError(
            say('"{label}" needs some values, and must start on one of them.', label=label)
        )
    widget = kind(
        options=[str(name) for name in named],
        index=0 if start is None else listed.index(start),
        description=_label(label),
        style={"description_width": "initial"},
        **more,
    )
    return Knob(widget, lambda _: listed[widget.index], lambda: str(widget.label))


class _BadKnob(WrongType, traitlets.TraitError):
    """Also what ipywidgets would have raised."""


def _label(label: str) -> str:
    need_text(label, "label", _BadKnob)
    return label


def _name(value: Any) -> str:
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return number(value, decimals(value, 6)) if is_number else str(value)


class Screen(anywidget.AnyWidget):  # type: ignore[misc]
    _esm = script("screen.js")
    _css = Path(__file__).with_name("classroom.css")
    _parts: Any = traitlets.List().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(self._send_plotly)

    def _send_plotly(self, *_: object) -> None:
        self.send({}, [files("plotly").joinpath("package_data/plotly.min.js").read_bytes()])

    def _rehearsal(self) -> list[dict[str, Any]]:
        return []


class Control(Pictured, ipywidgets.VBox):  # type: ignore[misc]
    def __init__(self, draw: Callable[..., Any], knobs: dict[str, Knob]) -> None:
        self._draw, self._knobs, self._language = draw, knobs, language()
        self._screen = Screen()
        self._redraw()
        widgets = [knob._widget for knob in knobs.values()]
        row = ipywidgets.Box(widgets, layout={"flex_flow": "row wrap"}).add_class("cg-knobs")
        super().__init__([row, self._screen])
        self.add_class("cg-control")
        for knob in knobs.values():
            if isinstance(knob._widget, ipywidgets.Button):
                knob._widget.on_click(partial(self._press, knob))
            else:
                knob._widget.observe(partial(self._move, knob), "value")

    def _press(self, knob: Knob, widget: Any) -> None:
        widget.icon = "hourglass-half"
        try:
            self._move(knob, widget)
        finally:
            widget.icon = ""

    def _move(self, knob: Knob, _: object) -> None:
        """Redraw. A failure is shown, since a notebook hides a callback's traceback, and raised."""
        with speaking(self._language):
            try:
                self._redraw(knob)
            except Exception as error:
                words = escape(
                    say(
                        "This could not be drawn ({error}). "
                        "Try another setting, or run the cells above again.",
                        error=described(error),
                    )
                )
                self._screen._parts = [{"html": note(words, COLOURS[4])}]
                raise

    def _redraw(self, cause: Knob | None = None) -> None:
        drawn = self._draw(**{name: k._read(k is cause) for name, k in self._knobs.items()})
        things = drawn if isinstance(drawn, list | tuple) else [drawn]
        shown = [_rendered(thing) for thing in things if thing is not None]
        self._screen._parts = [part for parts, _ in shown for part in parts]
        self._text = "\n".join(text for _, text in shown)

    def _settings(self) -> str:
        texts = (f"{k._widget.description} {k._setting()}".strip() for k in self._knobs.values())
        return " ".join(f"[{text}]" for text in texts)

    def __repr__(self) -> str:
        return f"{self._settings()}\n{self._text}"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """The live widget and, for a reader with no kernel, its first chart or else its HTML."""
        bundle = {**super()._repr_mimebundle_(**kwargs), "text/plain": repr(self)}
        parts = self._screen._parts
        if marks := bundle[VIEW].get(KEY):
            return bundle | self._whole_still(marks)
        still = say("Run this cell to use its controls: {settings}", settings=self._settings())
        if charts := [part["figure"] for part in parts if "figure" in part]:
            return bundle | {PLOTLY: subtitled(charts[0], still)}
        html = "".join(part["html"] for part in parts)
        return bundle | {"text/html": f"<p><i>{escape(still)}</i></p>{html}"}

    def _whole_still(self, marks: dict[str, Any]) -> dict[str, Any]:
        """For the extension, which shows every part: the others go before and after the chart."""
        parts = [{"html": f"<p>{escape(self._settings())}</p>"}, *self._screen._parts]
        stills = [
            {PLOTLY: p["figure"]} if "figure" in p else {"text/html": p["html"]} for p in parts
        ]
        first = next((i for i, still in enumerate(stills) if PLOTLY in still), None)
        if first is None:
            return {"text/html": "".join(part["html"] for part in parts)}
        marks.update(before=stills[:first], after=stills[first + 1 :])
        return stills[first]


def control(draw: Callable[..., Any], /, **knobs: Knob) -> Control:
    """Show what `draw` returns under some knobs, and draw again whenever one is moved.

    Args:
        draw: takes each knob's value by name. It returns a chart, a sentence, a table, anything
            that shows itself, or a list of those.
        knobs: each made with `slider`, `choice`, `toggle`, `button` or `bigger`.

    >>> from cardgrid.classroom import control, slider
    >>> control(lambda n: f"{12 * n} cards are dealt.", n=slider("Players", range(2, 9)))
    [Players 2]
    24 cards are dealt.
    """
    need_function(draw, "draw")
    if not all(isinstance(knob, Knob) for knob in knobs.values()):
        raise ValueError(say("Make each knob with slider, choice, toggle, button or bigger."))
    return Control(draw, knobs)


def _rendered(thing: Any) -> tuple[list[dict[str, Any]], str]:
    """What the screen shows for `thing`, and the same as text."""
    if isinstance(thing, str):
        thing = prose(thing)
    bundle = thing._repr_mimebundle_() if hasattr(thing, "_repr_mimebundle_") else {}
    bundle = bundle[0] if isinstance(bundle, tuple) else bundle
    text = bundle.get("text/plain") or repr(thing)
    if PLOTLY in bundle:
        chart = {"figure": bundle[PLOTLY], "label": text.partition("\n")[0]}
        return [chart, {"html": caption(thing)}] if isinstance(thing, Chart) else [chart], text
    html = bundle.get("text/html") or bundle.get("image/svg+xml")
    html = html or getattr(thing, "_repr_html_", lambda: None)()
    return [{"html": html or f"<pre>{escape(text)}</pre>"}], text
