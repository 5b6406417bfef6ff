"""A notebook's code as top-level statements, and which of them an answer needs.

Only those are run, so a chart, a widget or a long simulation costs nothing, and neither does a
fault in a cell that the answer does not use.
"""

import ast
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from cardgrid.classroom.answers import described
from cardgrid.classroom.slips import error_hint
from cardgrid.i18n import say
from cardgrid.teaching.marking.cells import parsed
from cardgrid.teaching.marking.uses import Uses, root, uses_of
from cardgrid.teaching.markup import BLOCK, Cell, source

_NAME = re.compile(r"[\w-]+\.[^\W\d][\w.-]*")


class Check(NamedTuple):
    """A call that is given what may be an exercise's name, and an answer."""

    name: str
    function: str
    at: tuple[int, int]  # the line and column of the answer
    answer: str


@dataclass(frozen=True, eq=False)
class Step:
    """Statement number `index` of the cell whose text is `code`."""

    code: str
    index: int
    text: str
    uses: Uses = field(default_factory=Uses)
    cell: int = -1  # its place in the notebook
    replaces: frozenset[str] = frozenset()  # the names whose earlier values cannot outlive it
    shares: str = ""  # the x of `y = x[0]`, which changes when y does
    imports: str = ""  # the package that it imports from
    checks: tuple[Check, ...] = ()
    solves: bool = False  # it stands in a teacher's solution, or holds one
    fault: SyntaxError | None = None  # it is a whole cell, which Python cannot read

    def told(self) -> str:
        """What the student is told of its `fault`."""
        assert self.fault
        line = (self.fault.text or "").strip().partition("\n")[0][:200]
        said = say("Python cannot read this cell ({error}).", error=described(self.fault))
        said = re.sub(r" \(<cell>, line \d+\)", "", said)
        return f"{said} {error_hint(self.fault, line)}".strip() + (line and f"\n    {line}")


def steps_of(cells: Iterable[Cell]) -> list[Step]:
    code = [(i, source(cell)) for i, cell in enumerate(cells) if cell["cell_type"] == "code"]
    return [replace(step, cell=i) for i, text in code for step in _steps_in(text)]


@lru_cache(maxsize=512)  # most cells are the same in every hand-in
def _steps_in(code: str) -> list[Step]:
    try:
        blocks = BLOCK.finditer(code) if code.count("SOLUTION") < 100 else ()
        spans = [[code.count("\n", 0, at) + 1 for at in found.span()] for found in blocks]
        return [_step(code, i, node, spans) for i, node in enumerate(parsed(code).body)]
    except (SyntaxError, RecursionError, ValueError) as error:
        fault = error if isinstance(error, SyntaxError) else SyntaxError(str(error))
    bound = set(re.findall(r"(?m)^(?:def +)?(\w{1,99})(?: *=|\(.*:)", code))
    names = re.findall(r"""check\( *["']([\w.-]{1,99})["']""", code)
    checks = tuple(Check(name, "check", (0, 0), "") for name in names)
    step = Step(code, 0, code, Uses(binds=bound), replaces=frozenset(bound), checks=checks)
    return [replace(step, fault=fault.with_traceback(None))]


def _step(code: str, index: int, node: ast.stmt, spans: list[list[int]]) -> Step:
    uses, last = uses_of(node), node.end_lineno or node.lineno
    step = Step(
        code,
        index,
        ast.unparse(node),
        uses,
        checks=tuple(filter(None, map(_check, ast.walk(node)))),
        solves=any(node.lineno <= end and start <= last for start, end in spans),
    )
    match node:
        case ast.Import():
            whole = [x.asname or x.name for x in node.names if x.asname or "." not in x.name]
            return replace(step, imports=node.names[0].name, replaces=frozenset(whole))
        case ast.ImportFrom():
            step = replace(step, imports=node.module or ".")
        case ast.Assign(value=ast.Name() | ast.Subscript() | ast.Attribute()):
            step = replace(step, shares=root(node.value))
        case ast.Assign() | ast.FunctionDef() | ast.ClassDef():
            pass
        case _:
            return step
    return replace(step, replaces=frozenset(uses.binds))


def _check(node: ast.AST) -> Check | None:
    if not isinstance(node, ast.Call):
        return None
    given = dict(zip(("name", "answer"), node.args, strict=False))
    given |= {each.arg: each.value for each in node.keywords if each.arg}
    name, answer = given.get("name"), given.get("answer")
    if not (answer and isinstance(name, ast.Constant) and isinstance(name.value, str)):
        return None
    if not _NAME.fullmatch(name.value):
        return None
    function = ast.unparse(node.func).rpartition(".")[2]
    return Check(name.value, function, (answer.lineno, answer.col_offset), ast.unparse(answer))


def asking(expression: str, name: str = "an.answer") -> Step:
    """A step that only gives an expression as an answer."""
    return _steps_in(f"check({name!r}, ({expression}))")[0]


def needed(steps: Sequence[Step], forced: Collection[Step] = ()) -> list[Step]:
    """The last step, those that are `forced`, and the earlier ones on which any of them depends."""
    wanted: set[str] = {"*"}  # nobody can tell what `from math import *` binds
    kept = []
    for step, (reads, changes) in reversed(list(zip(steps, _effects(steps), strict=True))):
        if step is steps[-1] or step in forced or wanted & (step.uses.binds | changes):
            kept.append(step)
            wanted = (wanted - step.replaces) | reads | {"*"}
    return kept[::-1]


def _effects(steps: Sequence[Step]) -> Iterable[tuple[set[str], set[str]]]:
    """What each step reads and may change, with what the functions that it uses then do."""
    carried: dict[str, Uses] = {}  # what using each name entails
    sharing: dict[str, set[str]] = {}
    modules: set[str] = set()
    harmless = {"print", "display"}
    for step in steps:
        all_told = Uses()
        seen: set[str] = set()
        all_told.add(step.uses)
        if step.uses.later and not step.text.startswith(("def ", "class ", "@")):
            all_told.add(step.uses.later)  # a lambda may be called at once
        while fresh := (all_told.reads & carried.keys()) - seen:
            seen |= fresh
            for name in fresh:
                all_told.add(carried[name])
        handed = {name for taker, name in all_told.hands if taker not in harmless}
        changes = all_told.changes | ((all_told.asks | handed) - modules)
        yield all_told.reads, changes.union(*(sharing.get(name, ()) for name in changes))

        entails = Uses(reads=(step.uses.reads & carried.keys()) | ({step.shares} - {""}))
        entails.add(step.uses.later or Uses())
        for name in step.uses.binds:
            if name not in step.replaces or name in step.uses.reads:
                entails.add(carried.get(name, Uses()))
            carried.pop(name, None)
            if entails.reads or entails.changes:
                carried[name] = entails
            sharing[name] = {step.shares, *sharing.get(step.shares, ())} - {""}
        modules = modules | step.uses.binds if step.imports else modules - step.uses.binds
        if step.imports.startswith("cardgrid") or step.imports.endswith("_lesson"):
            harmless |= step.uses.binds
