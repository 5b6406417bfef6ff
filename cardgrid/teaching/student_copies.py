"""The student's copy of a notebook: no solutions, no teacher's notes, no outputs."""

import ast
import copy
import re
import textwrap
from collections.abc import Set
from typing import Any
from urllib.parse import unquote

from cardgrid.i18n import say, speaking
from cardgrid.teaching.answer_names import bound_in, needed_by
from cardgrid.teaching.leaks import leaks
from cardgrid.teaching.markup import (
    BLOCK,
    WRITTEN,
    Cell,
    Notebook,
    language_of,
    source,
    split_notes,
    without_comments,
)

# Only metadata that says how to run or show a notebook is kept: any other may hold anything.
_NOTEBOOK_KEYS = {"kernelspec", "language_info", "title", "authors", "rise", "toc"}
_CELL_KEYS = {"tags", "editable", "deletable", "jupyter", "slideshow", "format", "raw_mimetype"}
# The teacher's copy is saved with one sample, and each student draws their own.
_EXAMPLE_SEED = re.compile(r"\bmy_seed\(example=\d+\)")


def student_copy(notebook: Notebook) -> Notebook:
    """A copy of a notebook's JSON in which each solution is a `...` to fill in.

    What looks meant for the teacher and cannot be taken out is an error, never a leak.
    """
    if found := leaks(notebook):
        raise ValueError("\n".join(found))
    result = _only(notebook, {"nbformat", "nbformat_minor"})
    metadata = _only(notebook.get("metadata", {}), _NOTEBOOK_KEYS)
    return {"cells": [blank for _, blank in student_cells(notebook)], "metadata": metadata} | result


def student_cells(notebook: Notebook) -> list[tuple[Cell, Cell]]:
    """Each cell of the lesson, and what the student gets in its place."""
    cells, _ = split_notes(notebook)
    pairs = []
    with speaking(language_of(notebook)):
        for i, cell in enumerate(cells):
            text = source(cell)
            if cell["cell_type"] != "code":
                prompt = "*" + say("Double-click here to write your answer.") + "*"
                text = without_comments(WRITTEN.sub(prompt, text))
            elif BLOCK.search(text):
                text = _without_solutions(text, cells[:i], cells[i + 1 :])
            pairs.append((cell, _with_text(cell, _EXAMPLE_SEED.sub("my_seed()", text))))
    return pairs


def _only(mapping: dict[str, Any], keys: Set[str]) -> dict[str, Any]:
    return {key: copy.deepcopy(value) for key, value in mapping.items() if key in keys}


def _with_text(cell: Cell, text: str) -> Cell:
    result = _only(cell, {"cell_type", "id"})
    result["metadata"] = _only(cell.get("metadata", {}), _CELL_KEYS)
    attached = cell.get("attachments") or {}
    shown = {
        name
        for name in attached
        if re.search(rf"attachment:{re.escape(name)}(?![\w.-])", text + "\n" + unquote(text))
    }
    if shown:
        result["attachments"] = _only(attached, shown)
    if cell["cell_type"] == "code":
        result.update(execution_count=None, outputs=[])
    return result | {"source": text.splitlines(keepends=True)}


def _without_solutions(code: str, before: list[Cell], after: list[Cell]) -> str:
    later, given = needed_by(after), bound_in(before, solutions=False)
    return BLOCK.sub(lambda block: _blanked(block, later, given), code)


def _blanked(block: re.Match[str], later: set[str], given: set[str]) -> str:
    """What stands for a solution: a blank for each name that the rest of the notebook needs.

    `later` are the names that later cells use, and `given` those that earlier ones have set.
    """
    try:
        tree = ast.parse(textwrap.dedent(block[2]))
    except (SyntaxError, ValueError):
        tree = ast.parse("")
    blanks = _blanks(tree)
    rest = re.sub(r"""(["']).*?\1""", "", block.string[block.end() :])
    used = blanks.keys() & set(re.findall(r"\w+", rest))
    used |= later - given if used else later
    lines = [blank for name, blank in blanks.items() if name in used] or [*blanks.values()][-1:]
    if block[1] and any(isinstance(node, ast.Return) for node in _walk(tree)):
        lines = ["return ..."]
    text = "\n".join(f"{line}  # " + say("your answer here") for line in lines or ["..."])
    return textwrap.indent(text, block[1])


def _blanks(tree: ast.AST) -> dict[str, str]:
    blanks = {}
    for node in _walk(tree):
        if isinstance(node, ast.FunctionDef):
            blanks[node.name] = f"def {node.name}({ast.unparse(node.args)}):\n    return ..."
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            blanks[node.id] = f"{node.id} = ..."
    return blanks


def _walk(node: ast.AST) -> list[ast.AST]:
    """The nodes under `node`, in order, leaving out what is local to a function or a loop."""
    found: list[ast.AST] = []
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.For) and child is node.target):
            local = isinstance(child, ast.FunctionDef | ast.Lambda | ast.comprehension)
            found += [child] if local else [child, *_walk(child)]
    return found
