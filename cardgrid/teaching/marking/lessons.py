"""The teacher's copy of a lesson, which alone says what there is to mark."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from cardgrid.classroom.checks import EXERCISES
from cardgrid.teaching.marking.steps import Check, Step, needed, steps_of
from cardgrid.teaching.markup import (
    CALL,
    Cell,
    Notebook,
    asks,
    headings,
    language_of,
    solutions_in,
    source,
    split_notes,
    tags,
    without_comments,
)
from cardgrid.teaching.questions import title_of

LARGEST_FILE = 20_000_000  # bytes, of one that the lesson's code reads


@dataclass(frozen=True)
class Exercise:
    name: str
    heading: str  # or "", if it stands under none that asks a question
    cell_id: str
    check: Check
    before: tuple[Step, ...]  # all the teacher's code above its check, solutions too
    solution: tuple[Step, ...]  # the part of that which the student has to write for it

    @property
    def title(self) -> str:
        return re.sub(r"[`*$]", "", without_comments(self.heading)).strip() or self.name


class Lesson:
    def __init__(self, path: Path, notebook: Notebook, *, own: bool, past: bool = False) -> None:
        """`own` is for a teacher's lesson, and `past` for an earlier release's."""
        self.path, self.own, self.language = path, own, language_of(notebook)
        self.past = past
        self.cells, _ = split_notes(notebook)
        self.title = re.sub(r"[`*$]", "", title_of(self.cells)) or path.stem
        self.steps = steps_of(self.cells)
        code = "\n".join(source(cell) for cell in self.cells if cell["cell_type"] == "code")
        self._checks = [
            (step, check)
            for step in self.steps
            for check in step.checks
            if "example-check" not in tags(self.cells[step.cell]) and self._may_be_one(check)
        ]
        self.predictions = list(dict.fromkeys(re.findall(CALL.format("predict"), code)))
        self.names = {check.name for _, check in self._checks}
        prefixes = Counter(check.name.partition(".")[0] for _, check in self._checks)
        self.key = max(prefixes, key=prefixes.__getitem__, default="")

    @cached_property
    def exercises(self) -> list[Exercise]:
        """In order. The first use runs the teacher's module, which may raise anything."""
        with self._beside_its_module():
            self._define()
            checks = [(step, check) for step, check in self._checks if _is_exercise(check)]
        found: dict[str, Exercise] = {}
        start = 0
        for step, check in checks:
            end = self.steps.index(step)
            if check.name not in found:
                used = needed(self.steps[: end + 1])
                own = [x for x in self.steps[start : end + 1] if x.solves and x in used]
                heading = heading_over(self.cells, step.cell)
                cell_id = str(self.cells[step.cell].get("id", ""))
                before = tuple(self.steps[:end])
                found[check.name] = Exercise(
                    check.name, heading, cell_id, check, before, tuple(own)
                )
            start = end
        return list(found.values())

    @cached_property
    def fingerprints(self) -> set[str]:
        return fingerprints(self.cells)

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The modules and data beside a teacher's notebook that its code names."""
        if not self.own:
            return {}
        beside = [x for x in self.path.parent.iterdir() if x.is_file() and x.suffix != ".ipynb"]
        found: dict[str, bytes] = {}
        code = "\n".join(step.text for step in self.steps if not step.solves)
        while named := [x for x in beside if x.name not in found and _is_named(x, code)]:
            for path in named:
                found[path.name] = path.read_bytes() if path.stat().st_size < LARGEST_FILE else b""
                code += found[path.name].decode(errors="replace") * (path.suffix == ".py")
        return found

    def _may_be_one(self, check: Check) -> bool:
        """`open("notes.txt", "w")` looks like a check too, but names no lesson."""
        lesson = check.name.partition(".")[0]
        module = self.path.with_name(f"{lesson}_lesson.py")
        return check.function == "check" or lesson[:1].isdigit() or module.exists()

    @contextmanager
    def _beside_its_module(self) -> Iterator[None]:
        sys.path.insert(0, folder := str(self.path.parent))
        try:
            yield
        finally:
            sys.path.remove(folder)

    def _define(self) -> None:
        """Run the statements of a teacher's notebook that define exercises of its own."""
        makers = [x for x in self.steps if re.match(r"@[\w.]*(exercise|prediction)\(", x.text)]
        names: dict[str, object] = {"__name__": "__main__"}
        if makers:
            upto = self.steps[: self.steps.index(makers[-1]) + 1]
            everything = {name for each in makers for name in each.uses.binds}
            (call,) = steps_of([{"cell_type": "code", "source": f"[{', '.join(everything)}]"}])
            for step in needed([*upto, call], makers):
                exec(step.text, names)


def fingerprints(cells: list[Cell]) -> set[str]:
    """The ids of cells, and their lines as a student gets them."""
    found = {f"id {cell.get('id')}" for cell in cells}
    for cell in cells:
        text = solutions_in(cell).sub("", source(cell)) if len(source(cell)) < 20_000 else ""
        found.update(map(str.strip, without_comments(text).splitlines()))
    return found


def heading_over(cells: list[Cell], at: int) -> str:
    """The heading of the question that a cell belongs to, or ""."""
    found = [each for cell in cells[: at + 1] for each in headings(cell) if len(each[1]) <= 4]
    return found[-1][2].strip() if found and asks(found[-1]) else ""


def _is_exercise(check: Check) -> bool:
    """A function of another name may be `check` too, if it is given an exercise's name."""
    try:
        EXERCISES.make(check.name)
    except ValueError:
        if check.function == "check":
            raise
        return False
    return True


def _is_named(path: Path, code: str) -> bool:
    if path.suffix == ".py":
        return bool(re.search(rf"\b(import|from)\b.*\b{re.escape(path.stem)}\b", code))
    return bool(re.search(rf"""["'/]{re.escape(path.name)}["']""", code))
