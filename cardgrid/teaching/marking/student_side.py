"""In a student's process: run the statements that are sent, and answer calls of their functions.

Nothing is judged here, and no right answer is ever sent here before it has been judged.
"""

import ast
import json
import linecache
import pickle
import random
import sys
from contextlib import suppress
from inspect import signature
from types import ModuleType
from typing import Any

from cardgrid._own_lines import own_lines
from cardgrid.classroom.slips import error_hint
from cardgrid.engine.grid import trusted
from cardgrid.engine.position import Position, changed
from cardgrid.i18n import say
from cardgrid.teaching.marking.cells import parsed
from cardgrid.teaching.marking.inside import Channel
from cardgrid.teaching.marking.plain_data import TooLarge, encoded

_LONGEST_REPLY = 1_000_000


def serve(channel: Channel) -> None:
    desk = Desk()
    while True:
        request, *arguments = pickle.loads(channel.receive())
        try:
            reply = json.dumps(["value", encoded(getattr(desk, request)(*arguments), desk.keep)])
            if len(reply) > _LONGEST_REPLY:
                raise TooLarge
        except BaseException as error:
            reply = json.dumps(["error", *_described(error)])
        channel.send(reply.encode())


class Desk:
    def __init__(self) -> None:
        self._files: dict[str, str] = {}
        self.afresh()

    def afresh(self) -> None:
        """An empty notebook, whose random numbers are the same each time that it is marked."""
        sys.modules["__main__"] = notebook = ModuleType("__main__")
        self._names = vars(notebook)
        self._kept: list[Any] = []
        random.seed(0)

    def run(self, code: str, index: int, at: tuple[int, int] | None) -> list[Any]:
        """One statement. With `at`, where a check's answer stands, return that answer in a list."""
        file = self._files.setdefault(code, f"<cell {len(self._files)}>")
        linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file
        statement, answers = parsed(code).body[index], list[Any]()
        for node in ast.walk(statement) if at else ():
            given = (
                [*node.args, *(x.value for x in node.keywords)] if type(node) is ast.Call else []
            )
            for answer in given:
                if (answer.lineno, answer.col_offset) == at:
                    name = ast.copy_location(ast.Name("__answer__", ast.Load()), node)
                    vars(node).update(func=name, args=[answer], keywords=[])
                    self._names["__answer__"] = answers.append
        exec(compile(ast.Module([statement], []), file, "exec"), self._names)
        return answers[-1:]

    def forget(self, names: set[str]) -> None:
        for name in names:
            self._names.pop(name, None)

    def call(self, handle: int, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        return self._kept[handle](*arguments, **options)

    def move(self, handle: int, fields: dict[str, Any]) -> Any:
        """Call a bot on its last position, changed. Checking each one afresh would be slow."""
        fields["grids"] = tuple(map(trusted, fields["grids"]))
        return self._kept[handle](changed(self._position, **fields))

    def seat(self, position: Position) -> None:
        self._position = position

    def attribute(self, handle: int, name: str) -> Any:
        return getattr(self._kept[handle], name)

    def keep(self, value: Any) -> dict[str, Any]:
        """Hold on to what is not plain data, and describe it."""
        self._kept.append(value)
        parameters = None
        with suppress(TypeError, ValueError):
            listed = signature(value).parameters.values()
            parameters = [(x.name, int(x.kind), x.default is not x.empty) for x in listed]
        name = str(getattr(value, "__name__", ""))
        shown = f"<function {name}>" if repr(value).startswith("<function") else repr(value)
        return {
            "handle": len(self._kept) - 1,
            "name": name[:99],
            "repr": shown[:300],
            "str": shown[:300] if callable(value) else str(value)[:300],
            "callable": callable(value),
            "parameters": parameters,
            "bot": type(value).__module__.startswith(("cardgrid.bots", "cardgrid.expert")),
        }


def _described(error: BaseException) -> tuple[str, str, str]:
    """Its kind, its text, and what follows them: a hint, and the student's line."""
    if isinstance(error, TooLarge):
        return "Refused", say("That answer is far too large."), ""
    lines = own_lines(error)
    where = f"{error_hint(error, lines[-1].text)}\n    {lines[-1]}" if lines else ""
    return type(error).__name__, f"{error!s:.600}", where
