"""Gather each lesson's teacher's notes into docs/lesson-notes.md: python docs/make_notes.py"""

import json
from pathlib import Path

from cardgrid.teaching.markup import HELD, is_notes, source

DOCS = Path(__file__).resolve().parent
PAGE = DOCS / "lesson-notes.md"
INTRODUCTION = """# Lesson notes

The last cell of each lesson in the teacher's copy. To change one, edit its notebook and run
`python docs/make_notes.py`."""


def section(path):
    cells = json.loads(path.read_bytes())["cells"]
    title = source(cells[0]).partition("\n")[0].lstrip("# ")
    for cell in filter(is_notes, cells):
        notes = HELD.sub("", source(cell)).strip().partition("\n")[2].strip()
        yield f"## [{title}](../notebooks/{path.name})"
        yield notes.replace("](", "](../notebooks/")


def page():
    lessons = sorted(DOCS.parent.glob("notebooks/*.ipynb"))
    return "\n\n".join([INTRODUCTION, *(part for path in lessons for part in section(path))]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
