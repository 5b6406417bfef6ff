"""Everything that can be wrong with a saved notebook, found with one kernel."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardgrid.classroom.checks import BLANK, RIGHT, WRONG
from cardgrid.i18n import say
from cardgrid.teaching import kernel_checks, notebook_runner
from cardgrid.teaching.notebook_runner import WIDGET_VIEW, code_cells, errors_in, place
from cardgrid.teaching.student_copies import Cell, Notebook, source, student_copy, without_solutions

Outputs = list[dict[str, Any]]
LARGEST = 500_000
_PROBES = f"__import__('importlib').import_module({kernel_checks.__name__!r})"
_PICTURES = ("image/png", "image/jpeg")


def validate(path: Path, *, browser: bool = False) -> list[str]:
    """The notebook's problems, in words. `browser` takes away what Pyodide lacks."""
    notebook = notebook_runner.read(path)
    problems = list(saved_problems(notebook, path.stat().st_size))
    return list(dict.fromkeys([*problems, *_run_problems(notebook, path.parent, browser)]))


def saved_problems(notebook: Notebook, size: int) -> Iterator[str]:
    """What shows without running anything."""
    if size >= LARGEST:
        yield say(
            "The file has {size} kB, and must stay under {most} kB. "
            "Draw fewer charts, or fewer points.",
            size=size // 1000,
            most=LARGEST // 1000,
        )
    cells = code_cells(notebook)
    if [cell.get("execution_count") for cell in cells] != list(range(1, len(cells) + 1)):
        yield say("It was not saved from one run, top to bottom. Run cardgrid refresh on it.")
    outputs = [output for cell in cells for output in cell["outputs"]]
    live = any(WIDGET_VIEW in output.get("data", {}) for output in outputs)
    if live or "widgets" in notebook["metadata"]:
        yield say(
            "It holds widget state, which readers see as an error. Run cardgrid refresh on it."
        )


def _run_problems(notebook: Notebook, folder: Path, browser: bool) -> Iterator[str]:
    """Run the notebook, work its controls, forget its names, and run the student's copy."""
    cells = [c for c in notebook["cells"] if c["cell_type"] != "raw" and source(c).strip()]
    blank = code_cells(student_copy(notebook))
    script = [
        f"{_PROBES}.imitate_browser()" if browser else "",
        *map(_code_for, cells),
        f"{_PROBES}.finish(globals(), {browser})",
        "%reset -f",
        *map(source, blank),
    ]
    results = iter(notebook_runner.execute(script, folder))
    yield from errors_in(next(results))
    for cell, outputs in zip(cells, results, strict=False):
        is_code = cell["cell_type"] == "code"
        found = _cell_problems(cell, outputs, browser) if is_code else _reported(outputs)
        yield from (f"{place(cell)}: {problem}" for problem in found)
        if is_code and errors_in(outputs):
            return
    yield from _reported(next(results))
    next(results)
    for cell, outputs in zip(blank, results, strict=True):
        if errors := errors_in(outputs):
            yield f"{place(cell)}: " + say(
                "In the student’s copy, with the answers left blank, it fails with {error}",
                error=errors[0],
            )
            return
        if any(line.startswith(RIGHT) for line in _verdicts(cell, outputs)):
            yield f"{place(cell)}: " + say(
                "In the student’s copy its check already passes. "
                "Put the answer between solution markers."
            )


def _code_for(cell: Cell) -> str:
    if cell["cell_type"] == "code":
        return source(cell)
    return f"{_PROBES}.hold({source(cell)!r}, globals())"


def _reported(outputs: Outputs) -> list[str]:
    """What a probe printed last."""
    printed = "".join(out["text"] for out in outputs if out.get("name") == "stdout")
    return errors_in(outputs) or list(json.loads(printed.splitlines()[-1]))


def _cell_problems(cell: Cell, outputs: Outputs, browser: bool) -> Iterator[str]:
    if errors := errors_in(outputs):
        yield errors[0]
        return
    for output in outputs:
        if output.get("name") == "stderr":
            yield say("It prints a warning: {text}", text=output["text"].strip()[:200])
    if without_solutions(cell) != source(cell):
        failed = [line for line in _verdicts(cell, outputs) if not line.startswith(RIGHT)]
        yield from (
            say("The solution does not pass its check: {verdict}", verdict=line) for line in failed
        )
    saved, fresh = _comparable(notebook_runner.tidy(cell["outputs"])), _comparable(outputs)
    if saved != fresh and not (browser and "scipy" in source(cell)):
        yield _difference(saved, fresh)


def _verdicts(cell: Cell, outputs: Outputs) -> list[str]:
    """What the cell's checks said."""
    texts = [out.get("data", {}).get("text/plain") or out.get("text", "") for out in outputs]
    lines = "\n".join(texts).splitlines() if re.search(r"\bcheck\(", source(cell)) else []
    return [line for line in lines if line.startswith((RIGHT, WRONG, BLANK))]


def _comparable(outputs: Outputs) -> list[str]:
    """Each form of each output as text, the plain form first. Pictures differ by machine."""
    forms = [out.get("data") or {"text/plain": out.get("text", "")} for out in outputs]
    plain = [form.get("text/plain", "") for form in forms]
    rich = [{kind: form[kind] for kind in form if kind not in _PICTURES} for form in forms]
    return plain + [json.dumps(form, sort_keys=True, ensure_ascii=False) for form in rich]


def _difference(saved: list[str], fresh: list[str]) -> str:
    if not saved:
        return say("Its output is not saved. Run cardgrid refresh.")
    was, now = "\n".join(saved), "\n".join(fresh)
    at = next((i for i, (a, b) in enumerate(zip(was, now, strict=False)) if a != b), len(now))
    around = slice(max(0, at - 30), at + 30)
    old, new = (text[around].partition('\n{"')[0] for text in (was, now))  # less the rich forms
    return say(
        "The saved output has {saved}, and it now gives {fresh}. "
        "If that is meant, run cardgrid refresh.",
        saved=repr(old or was[around]),
        fresh=repr(new or now[around]),
    )
