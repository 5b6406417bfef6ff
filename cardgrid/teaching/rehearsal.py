"""Work every control, and report each callback that raises, although Jupyter would swallow it.

Stock ipywidgets are driven through their values. A custom widget says how to drive it: its
`_rehearsal()` yields the messages that its JavaScript would send, or functions to call.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any
from unittest.mock import patch

import anywidget
import ipywidgets
from IPython.core.getipython import get_ipython
from ipywidgets.widgets import widget as base

from cardgrid.classroom.answers import described
from cardgrid.classroom.controls import REHEARSING
from cardgrid.i18n import say

Step = Callable[[], object]
_MOST_VALUES = 7


def drive(*widgets: Any) -> list[str]:
    """Work these widgets and those inside them, or else every open one. Returns the failures."""
    return list(dict.fromkeys(reported(*failure) for failure in failures(*widgets)))


def failures(*widgets: Any) -> Iterator[tuple[Any, BaseException]]:
    """Each widget that raises when it is worked, and its error.

    A first pass leaves each control at its last value and a second at its first, so that both
    corners are met, as are the controls that the first pass made.
    """
    for first in (True, False):
        for widget in list(_inside(widgets)) if widgets else open_widgets():
            with _caught() as errors:
                for step in _steps(widget, first):
                    step()
            yield from ((widget, error) for error in errors)


def open_widgets() -> list[Any]:
    return list(base._instances.values())


def reported(widget: Any, error: Any) -> str:
    label = getattr(widget, "description", "") or type(widget).__name__
    return say('Working the control "{label}" raised {error}', label=label, error=described(error))


def _inside(widgets: Iterable[Any]) -> Iterator[Any]:
    for widget in widgets:
        yield widget
        yield from _inside(getattr(widget, "children", ()))


def _steps(widget: Any, first: bool) -> Iterator[Step]:
    if getattr(widget, "comm", None) is None or getattr(widget, "disabled", False):
        return
    if hasattr(widget, "_rehearsal"):
        for item in widget._rehearsal() if first else ():
            yield item if callable(item) else partial(widget._handle_custom_msg, item, [])
    elif isinstance(widget, anywidget.AnyWidget) and widget._msg_callbacks.callbacks:
        raise NotImplementedError(
            say("this widget hears messages, and needs a _rehearsal() method that yields some")
        )
    elif isinstance(widget, ipywidgets.Button):
        yield widget.click
    elif isinstance(widget, ipywidgets.interactive) and widget.manual:
        for knob in widget.kwargs_widgets:
            for step in _steps(knob, first):
                yield from (step, widget.manual_button.click)
    else:
        trait, values = _settings(widget)
        yield from (partial(setattr, widget, trait, v) for v in values[: None if first else 1])


def _settings(widget: Any) -> tuple[str, list[Any]]:
    """The trait that a user changes, and values to try for it."""
    value = getattr(widget, "value", None)
    if hasattr(widget, "options") and hasattr(widget, "index"):
        indices = _spread(len(widget.options))
        if isinstance(widget, ipywidgets.SelectionRangeSlider):
            return "index", [(0, index) for index in indices]
        return "index", [(i,) for i in indices] if isinstance(widget.index, tuple) else indices
    if isinstance(widget, ipywidgets.FloatLogSlider):
        return "value", [widget.base**widget.min, widget.base**widget.max]
    if isinstance(value, bool):
        return "value", [False, True]
    if isinstance(getattr(widget, "min", None), int | float) and hasattr(widget, "step"):
        step = widget.step or 1
        values = [widget.min + i * step for i in _spread(int((widget.max - widget.min) / step) + 1)]
        return "value", [(widget.min, v) for v in values] if isinstance(value, tuple) else values
    if isinstance(widget, ipywidgets.IntText | ipywidgets.FloatText):
        return "value", [0, widget.value + 1]
    if isinstance(widget, ipywidgets.Text | ipywidgets.Textarea):
        return "value", [value, "", "<b>Zoé</b>"]
    if isinstance(widget, ipywidgets.ColorPicker):
        return "value", ["black", "white"]
    return "value", []


def _spread(count: int) -> list[int]:
    """All the indices of a few things, or some of many, with both ends."""
    last = _MOST_VALUES - 1
    return sorted({i * (count - 1) // last for i in range(last + 1)}) if count else []


@contextmanager
def _caught() -> Iterator[list[Any]]:
    """Collect what is raised, and what ipywidgets or IPython would only have printed."""
    errors: list[Any] = []

    def call_all(dispatcher: Any, *args: Any, **kwargs: Any) -> None:
        for callback in dispatcher.callbacks:
            callback(*args, **kwargs)

    def record(info: Any = None, *_: object, **__: object) -> None:
        errors.append((info or sys.exc_info())[1])

    token = REHEARSING.set(True)
    with ExitStack() as patches:
        patches.enter_context(patch.object(base.CallbackDispatcher, "__call__", call_all))
        if shell := get_ipython():
            patches.enter_context(patch.object(shell, "showtraceback", record))
        try:
            yield errors
        except Exception as error:
            errors.append(error)
        finally:
            REHEARSING.reset(token)
