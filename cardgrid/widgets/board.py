"""The board: one widget that draws a scene and reports clicks. It knows no rule of the game."""

import inspect
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, cast

import anywidget
import traitlets

from cardgrid.display.card_scene import by_key
from cardgrid.display.scene import (
    Dialog,
    Message,
    Scene,
    Words,
)
from cardgrid.display.still import picture
from cardgrid.engine.moves import IllegalMove
from cardgrid.i18n import language, say, say_as, speaking
from cardgrid.widgets.pictured import Pictured

REHEARSED = 60  # actions
_STATIC = Path(__file__).with_name("static")


def _joined(suffix: str, names: str) -> str:
    return "\n".join((_STATIC / f"{name}.{suffix}").read_text("utf-8") for name in names.split())


class Board(Pictured, anywidget.AnyWidget):  # type: ignore[misc]
    """A subclass makes the scene in `_compose`, and answers each action in `_answer`.

    An answer that raises `IllegalMove` has its words shown on the board.
    """

    _esm = _joined(
        "js",
        "catch_up saving dom cards chart panels menu frame layout room fullscreen kernel board",
    )
    _css = _joined("css", "board felt cards panels menu coach editing")
    _scene = cast(Scene, traitlets.Dict().tag(sync=True))

    _says_when_gone = True

    def __init_subclass__(cls) -> None:
        """Let Shift+Tab show a board's own arguments, which traitlets' `__new__` would hide."""
        super().__init_subclass__()
        _, *arguments = inspect.signature(cls.__init__).parameters.values()
        cls.__signature__ = inspect.Signature(arguments)

    def __init__(self, lang: str | None = None) -> None:
        with speaking(lang or language()):
            self._lang = language()
        super().__init__()
        self._notice = ""  # shown until the next action
        self.on_msg(_deliver)

    @property
    def _epoch(self) -> int:
        """It grows when the cards change: clicks on the old ones are then dropped."""
        return 0

    def _compose(self) -> Scene:
        raise NotImplementedError

    def _answer(self, message: Message) -> None:
        raise NotImplementedError

    def _paint(self) -> None:
        with speaking(self._lang):
            scene = self._compose()
            self._scene = {
                "lang": self._lang,
                "label": say("Card table"),
                "words": _page_words(),
                "keys": {
                    "draw": say_as("key for the draw pile", "D"),
                    "discard": say_as("key for the discard pile", "T"),
                },
                "help": keys_help(),
                "epoch": self._epoch,
                "serial": self._scene.get("serial", 0) + 1,
                **scene,
                "notice": self._notice or scene.get("notice", ""),
            }

    def _receive(self, message: Message) -> None:
        """Answer an action, such as {"action": "card", "key": "0:A1"}, unless it is out of date."""
        if message.get("epoch", self._epoch) != self._epoch:
            return
        if message["action"] == "paint":
            self.send_state("_scene")
            return
        self._notice = ""
        with speaking(self._lang):
            try:
                self._answer(message)
            except IllegalMove as refusal:
                self._notice = str(refusal)
        self._paint()

    def _working(self, words: str) -> None:
        """Say at once that the answer to this action will take a while."""
        waiting: Scene = {"last": words, "notice": "", "flights": [], "busy": True}
        self._scene = self._scene | waiting | {"serial": self._scene["serial"] + 1}

    def _offers(self) -> list[Message]:
        """Every action that the scene invites, for `_receive`: how tests drive a board."""
        scene = self._scene
        dialog = scene.get("dialog") or Dialog(title="", buttons=[])
        lit = [key for key, card in by_key(scene).items() if card.get("live")]
        fields = [field for group in dialog.get("groups", ()) for field in group["fields"]]
        form = {field["name"]: field["value"] for field in fields}
        buttons = [*scene.get("buttons", ()), *scene.get("tools", ()), *dialog["buttons"]]
        buttons += scene["menu"]["items"] if "menu" in scene else []
        for panel in chain(scene.get("panels", ()), *dialog.get("columns", ())):
            for block in panel["blocks"]:
                if "buttons" in block:
                    buttons += block["buttons"]
        return [
            *([Message(action="auto")] if scene.get("auto") is not None else []),
            *(Message(action="card", key=key) for key in lit),
            *(
                Message(action=each["action"], value=each.get("value"), form=form)
                for each in buttons
                if each["enabled"]
            ),
        ]

    def _rehearsal(self) -> Iterator[Message]:
        """A short tour for the notebook guard: always the action tried least, and never a save."""
        tried: Counter[str] = Counter()
        for _ in range(REHEARSED):
            offers = [offer for offer in self._offers() if offer["action"] != "save"]
            named = {f"{o['action']} {o.get('key')} {o.get('value')}": o for o in offers}
            if named:
                name = min(named, key=tried.__getitem__)
                tried[name] += name != "auto None None"
                yield named[name]

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The live widget, and a still picture for a reader who has no kernel."""
        bundle, metadata = super()._repr_mimebundle_(**options)
        with speaking(self._lang):
            return bundle | picture(self._scene), metadata

    def __repr__(self) -> str:
        with speaking(self._lang):
            return say("Run this cell to use the table.")


def _page_words() -> Words:
    return {
        "full": say("Full screen"),
        "leave": say("Leave full screen"),
        "flag": say("marks a move that ends the round"),
        "silent": say("Python has not answered yet. If a cell is running, wait for it to end."),
        "gone": [
            say("Python has stopped."),
            say("To go on, run the notebook’s cells again, down to this one."),
        ],
        "asleep": [
            say("Python has stopped."),
            say("To go on, press “Wake the lesson” at the top."),
        ],
        "offline": [
            say("The connection to Python is lost."),
            say("Play goes on when it is back. If Jupyter was closed, start it again."),
        ],
    }


def keys_help() -> str:
    return say(
        "Keys: D draws, T takes the discard or throws your card there. "
        "Arrows move, Enter chooses, Tab goes on."
    )


def _deliver(board: Board, message: Message, buffers: list[memoryview]) -> None:
    board._receive(message | {"content": bytes(buffers[0])} if buffers else message)
