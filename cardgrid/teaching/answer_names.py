"""Which of a notebook's names hold answers, and which later cells use them."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from cardgrid.teaching.markup import BLOCK, Cell, source

_SCOPES = ast.FunctionDef | ast.Lambda | ast.ClassDef | ast.comprehension


class Statement(NamedTuple):
    reads: set[str]
    binds: set[str]
    solves: bool  # it stands in a solution, or holds one


def statements(cell: Cell) -> Iterator[Statement]:
    """A code cell's top-level statements. A cell that is not Python counts as one."""
    code = source(cell) if cell["cell_type"] == "code" else ""
    spans = [[code.count("\n", 0, at) + 1 for at in found.span()] for found in BLOCK.finditer(code)]
    try:
        tree = ast.parse(re.sub(r"(?m)^(%%?time +|[%!].*)", "", code))
    except (SyntaxError, ValueError):
        bound = re.findall(r"(?m)^(?:def )?(\w+) *[=(]", code)
        yield Statement(set(re.findall(r"\w+", code)), set(bound), bool(spans))
        return
    for node in tree.body:
        last = node.end_lineno or node.lineno
        solves = any(node.lineno <= end and start <= last for start, end in spans)
        yield Statement(_reads(node), set(_binds(node)), solves)


def bound_in(cells: list[Cell], *, solutions: bool) -> set[str]:
    """The names that these cells set in their solutions, or else outside them."""
    found = (each for cell in cells for each in statements(cell))
    return {name for each in found if each.solves == solutions for name in each.binds}


def needed_by(cells: list[Cell]) -> set[str]:
    """The names that these cells use outside their solutions, before they set them."""
    needed: set[str] = set()
    bound: set[str] = set()
    for each in (each for cell in cells for each in statements(cell)):
        needed |= set() if each.solves else each.reads - bound
        bound |= each.binds
    return needed


def using_answers(cells: list[Cell]) -> Iterator[Cell]:
    """The cells that hold a solution, or use what was computed from one."""
    answers: set[str] = set()
    for cell in cells:
        uses = False
        for each in statements(cell):
            tainted = each.solves or bool(each.reads & answers)
            answers = answers | each.binds if tainted else answers - each.binds
            uses |= tainted
        if uses:
            yield cell


def _reads(statement: ast.AST) -> set[str]:
    """The names that a statement takes from outside itself."""
    read, own = set(), set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            read.add(node.id)
        elif isinstance(node, ast.arg):
            own.add(node.arg)
        elif isinstance(node, ast.comprehension | ast.For):
            own.update(_binds(node.target))
        elif isinstance(node, ast.FunctionDef):
            own.update(name for line in node.body for name in _binds(line))
    return read - own


def _binds(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        yield node.id
    elif isinstance(node, ast.FunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.alias):
        yield (node.asname or node.name).partition(".")[0]
    if not isinstance(node, _SCOPES):
        for child in ast.iter_child_nodes(node):
            yield from _binds(child)
