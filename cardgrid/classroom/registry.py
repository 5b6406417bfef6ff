"""How an exercise, a prediction or a kind of quiz question is found from its name."""

import re
from collections.abc import Callable
from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from typing import Generic, TypeVar

from cardgrid.classroom import lessons
from cardgrid.i18n import say

T = TypeVar("T")


class Registry(Generic[T]):
    """Functions by name. Each builds its `T` when asked, so in the language then in force.

    Those of the kit's own lessons are in `package`, with one module for each lesson.
    """

    def __init__(self, package: str = lessons.__name__) -> None:
        self._package = package
        self.makers: dict[str, Callable[[], T]] = {}

    def named(self, name: str) -> Callable[[Callable[[], T]], Callable[[], T]]:
        _check_name(name)

        def register(maker: Callable[[], T]) -> Callable[[], T]:
            self.makers[name] = maker
            return maker

        return register

    def make(self, name: str) -> T:
        """Look for "04.mean" in the kit's `lesson04`, and "dice.six" in `dice_lesson.py`."""
        _check_name(name)
        lesson = name.partition(".")[0]
        if name not in self.makers:
            self._load(lesson)
        if name in self.makers:
            return self.makers[name]()
        known = ", ".join(self.names_in(lesson))
        if known:
            raise ValueError(
                say('Nothing is called "{name}". This lesson has: {known}.', name=name, known=known)
            )
        raise ValueError(
            say(
                'Nothing is called "{name}". Check the spelling. '
                "A lesson that is not the kit’s needs its file {file} beside the notebook.",
                name=name,
                file=f"{lesson}_lesson.py",
            )
        )

    def names_in(self, lesson: str) -> list[str]:
        """A lesson's names, in the order in which they are written."""
        self._load(lesson)
        return [name for name in self.makers if name.startswith(f"{lesson}.")]

    def _load(self, lesson: str) -> None:
        ours = re.fullmatch(r"\d+[a-z]?", lesson)
        invalidate_caches()
        for module in [f"{self._package}.lesson{lesson}"] * bool(ours) + [f"{lesson}_lesson"]:
            if find_spec(module):
                import_module(module)
                return


def lesson_key(name: str) -> str:
    """A lesson's number as its checks write it: "2b" is "02b". Any other name stays."""
    return f"0{name}" if re.fullmatch(r"[0-9][a-z]?", name) else name


def _check_name(name: object) -> None:
    if not (isinstance(name, str) and "." in name):
        raise ValueError(
            say(
                'A name has a lesson, a dot and a word, in quotes, like "04.mean", and this '
                "is {name}.",
                name=f"{name!r:.40}",
            )
        )
