"""A widget whose saved output follows it, so that a reopened notebook shows what was last there."""

from collections.abc import Iterator
from typing import Any

import ipywidgets

from cardgrid.display.extension import KEY, VIEW, sent

Bundle = dict[str, Any]


class Pictured(ipywidgets.Widget):  # type: ignore[misc]
    """Its still is whatever `_repr_mimebundle_` gives beside the live view.

    The extension asks for that again once the widget, or one inside it, has changed.
    """

    _says_when_gone = False  # if so, the extension leaves it on the page when its kernel goes

    def _repr_mimebundle_(self, **options: Any) -> Any:
        shown = super()._repr_mimebundle_(**options)
        if sent() is not None:
            _data(shown)[VIEW][KEY] = {
                "follows": list(_models(self)),
                "stays": self._says_when_gone,
            }
        return shown

    def _handle_msg(self, message: dict[str, Any]) -> None:
        if message["content"]["data"].get("content") == {KEY: "still"}:
            self.send({KEY: "still", "data": _data(self._repr_mimebundle_())})
        else:
            super()._handle_msg(message)


def _data(shown: Bundle | tuple[Bundle, Bundle]) -> Bundle:
    return shown[0] if isinstance(shown, tuple) else shown


def _models(widget: Any) -> Iterator[str]:
    yield widget.model_id
    for child in getattr(widget, "children", ()):
        yield from _models(child)
