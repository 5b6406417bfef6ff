"""The questions of a notebook: its predictions and exercises, in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardgrid.i18n import LANGUAGES
from cardgrid.teaching.student_copies import Cell, Notebook, is_notes, source

_PREDICTION = re.compile(r"""\bpredict\(\s*["']([^"']+)["']""")
_CHECK = re.compile(r"""\bcheck\(\s*["']([^"']+)["']""")
_SECTION = re.compile(r"```.*?```|^(#{1,4}) ", re.M | re.S)


@dataclass
class Question:
    """An exercise (its heading, then the cells that make it up) or the name of a prediction."""

    heading: str = ""
    cells: list[Cell] = field(default_factory=list)
    prediction: str = ""


def questions(notebook: Notebook) -> Iterator[Question]:
    cells = [cell for cell in notebook["cells"] if not is_notes(cell)]
    words = "|".join(re.escape(w) for each in LANGUAGES.values() for w in each.question_headings)
    for i, cell in enumerate(cells):
        if cell["cell_type"] == "code":
            names = _PREDICTION.findall(source(cell))
            yield from (Question(cells=_scene(cells[:i]), prediction=name) for name in names)
        elif cell["cell_type"] == "markdown":
            for found in re.finditer(rf"(?m)^#{{2,4}} +((?:{words})\b.*)", source(cell)):
                text = {"cell_type": "markdown", "source": source(cell)[found.end() :]}
                yield Question(found[1], _body([text, *cells[i + 1 :]]))


def checks_in(cell: Cell) -> list[str]:
    return _CHECK.findall(source(cell)) if cell["cell_type"] == "code" else []


def is_solved(cell: Cell) -> bool:
    return "BEGIN SOLUTION" in source(cell)


def _body(cells: list[Cell]) -> list[Cell]:
    """A question's text, then the cells up to the last solution before the next heading."""
    section = []
    for cell in cells:
        marks = _SECTION.finditer(source(cell)) if cell["cell_type"] == "markdown" else ()
        if heading := next((mark for mark in marks if mark[1]), None):
            section.append({"cell_type": "markdown", "source": source(cell)[: heading.start()]})
            break
        section.append(cell)
    last = max((i for i, cell in enumerate(section) if is_solved(cell)), default=0)
    return section[: last + 1]


def _scene(before: list[Cell]) -> list[Cell]:
    """The position shown just before a prediction, which its question is then about."""
    for cell in reversed(before[-2:]):
        for output in cell.get("outputs", []):
            if "Position(" in output.get("data", {}).get("text/plain", "")[:20]:
                return [cell]
    return []
