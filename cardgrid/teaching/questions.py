"""The questions of a notebook: its predictions and exercises, in order."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from cardgrid.teaching.answer_names import using_answers
from cardgrid.teaching.markup import (
    CALL,
    COMPUTER,
    PAPER,
    Cell,
    Notebook,
    asks,
    headings,
    is_solved,
    source,
    split_notes,
    tags,
    without_comments,
)


@dataclass
class Question:
    """An exercise (its heading, then the cells that make it up) or the name of a prediction.

    On paper it may be neither, but some text that the next questions need.
    """

    heading: str = ""
    cells: list[Cell] = field(default_factory=list)
    prediction: str = ""


def questions(notebook: Notebook, *, paper: bool = False) -> Iterator[Question]:
    """Those of the notebook or, with `paper`, all that its worksheet prints."""
    cells, _ = split_notes(notebook, paper=paper)
    answering = {id(cell) for cell in using_answers(cells)}
    told: set[int] = set()  # cells that are part of an earlier question
    for i, cell in enumerate(cells):
        wanted = not (paper and COMPUTER in tags(cell))
        if PAPER in tags(cell) and id(cell) not in told and (lead := _lead_in(cell)):
            yield Question(cells=[lead])
        if cell["cell_type"] == "code" and wanted:
            scene = [shown for shown in _scene(cells[:i]) if id(shown) not in answering]
            names = re.findall(CALL.format("predict"), source(cell))
            yield from (Question(cells=scene, prediction=name) for name in names)
        for found in filter(asks, headings(cell)):
            text = {"cell_type": "markdown", "source": source(cell)[found.end() :]}
            body = _body([text, *cells[i + 1 :]], answering)
            told |= set(map(id, body))
            if wanted:
                yield Question(found[2], body)


def title_of(cells: list[Cell]) -> str:
    """A lesson's first heading, in markdown, or "" if it has none."""
    titles = (found[2] for cell in cells for found in headings(cell) if found[1] == "#")
    return without_comments(next(titles, ""))


def checks_in(cell: Cell) -> list[str]:
    return re.findall(CALL.format("check"), source(cell)) if cell["cell_type"] == "code" else []


def _lead_in(cell: Cell) -> Cell | None:
    """A cell, up to its first question."""
    first = next(filter(asks, headings(cell)), None)
    lead = cell | {"source": source(cell)[: first.start()]} if first else cell
    return lead if source(lead).strip() else None


def _body(cells: list[Cell], answering: set[int]) -> list[Cell]:
    """A question's text, then the cells up to the last solution or check before a heading."""
    section: list[Cell] = []
    for cell in cells:
        if heading := next((found for found in headings(cell) if len(found[1]) <= 4), None):
            if not (section and PAPER in tags(cell)):  # which is printed whole, in its turn
                section.append({"cell_type": "markdown", "source": source(cell)[: heading.start()]})
            break
        section.append(cell)
    ends = [is_solved(cell) or (id(cell) in answering and names_in(cell)) for cell in section]
    return section[: max((i for i, end in enumerate(ends) if end), default=0) + 1]


def names_in(cell: Cell) -> list[str]:
    """What may be the names of exercises, whatever the function that is given them is called."""
    code = source(cell) if cell["cell_type"] == "code" else ""
    return list(dict.fromkeys(re.findall(r"""["'](\w+\.[^\W\d][\w.-]*)["']""", code)))


def _scene(before: list[Cell]) -> list[Cell]:
    """The position shown just before a prediction, which its question is then about."""
    for cell in reversed(before[-2:]):
        if PAPER in tags(cell):
            break
        for output in cell.get("outputs", []):
            if "Position(" in output.get("data", {}).get("text/plain", "")[:20]:
                return [cell]
    return []
