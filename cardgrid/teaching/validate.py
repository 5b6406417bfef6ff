"""Everything that can be wrong with a saved notebook, found with one kernel."""

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

from cardgrid.i18n import language, say
from cardgrid.teaching import kernel_checks
from cardgrid.teaching.answer_names import bound_in
from cardgrid.teaching.leaks import leaks, module_leaks
from cardgrid.teaching.markup import Cell, Notebook, about, is_solved, source, tags
from cardgrid.teaching.notebook_files import code_cells, explained, read
from cardgrid.teaching.notebook_runner import (
    WIDGET_VIEW,
    Kernel,
    Outputs,
    comparable,
    errors_in,
    failure,
    started,
    tidy,
    unmeant_error,
)
from cardgrid.teaching.questions import checks_in
from cardgrid.teaching.student_copies import student_cells

LARGEST = 500_000
EXAMPLE = "example-check"
_PROBES = f"__import__('importlib').import_module({kernel_checks.__name__!r})"


def validate(path: Path, *, browser: bool = False, students: bool = True) -> list[str]:
    """The notebook's problems, in words.

    `browser` takes away what Pyodide lacks. Without `students`, their copy is not run.
    """
    problems = []
    try:
        for problem in _problems(path, browser, students):
            problems.append(problem)
    except Exception as error:  # whatever stops one notebook is one more of its problems
        problems.append(explained(error))
    return list(dict.fromkeys(problems))


def _problems(path: Path, browser: bool, students: bool) -> Iterator[str]:
    """Run the notebook, work its controls, forget its names, and run the student's copy."""
    notebook = read(path)
    yield from leaks(notebook) + module_leaks(path.parent)
    yield from saved_problems(notebook, path.stat().st_size)
    cells = [c for c in notebook["cells"] if c["cell_type"] != "raw" and source(c).strip()]
    with started(path.parent) as kernel:
        _probe(kernel, "record_verdicts()")
        if browser:
            _probe(kernel, "imitate_browser()")
        if not (yield from _teachers_problems(kernel, cells, browser)):
            return
        answers = sorted(bound_in(cells, solutions=True))
        for i, problem in _probe(
            kernel, f"finish(globals(), {answers}, {browser}, {language()!r})"
        ):
            yield problem if i is None else about(cells[i], problem)
        if students:
            kernel.run("%reset -f", counted=False)
            yield from _students_problems(kernel, notebook)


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


def _teachers_problems(
    kernel: Kernel, cells: list[Cell], browser: bool
) -> Generator[str, None, bool]:
    """The problems of each cell. Returns whether the notebook ran to its end."""
    ran = []
    error = ""
    for i, cell in enumerate(cells):
        if cell["cell_type"] != "code":
            found = _probe(kernel, f"hold({i}, {source(cell)!r}, globals(), {language()!r})")
            yield from (about(cell, problem) for problem in found)
            continue
        index = _run(kernel, cell, source(cell))
        verdicts = _probe(kernel, f"verdicts({i})")
        found = _cell_problems(cell, kernel.sent[index], verdicts)
        yield from (about(cell, problem) for problem in found)
        if error := unmeant_error(cell, kernel.sent[index]):
            yield about(cell, failure(error))
            break
        ran.append((cell, index))
    for cell, index in ran:
        saved, fresh = comparable(tidy(cell["outputs"])), comparable(kernel.shown(index))
        if saved != fresh and not (browser and "scipy" in source(cell)):
            yield about(cell, _difference(saved, fresh))
    return not error


def _cell_problems(cell: Cell, outputs: Outputs, verdicts: list[Any]) -> Iterator[str]:
    for output in tidy(outputs):
        if output.get("name") == "stderr":
            yield say("It prints a warning: {text}", text=output["text"].strip()[:200])
    if EXAMPLE in tags(cell):
        return
    for name, passed, said in verdicts:
        if not passed:
            yield say(
                'The solution does not pass its check "{name}", which says “{verdict}” Mend the '
                "solution or the exercise or, to show a wrong answer on purpose, give the cell "
                "the tag {tag}.",
                name=name,
                verdict=said,
                tag=EXAMPLE,
            )
    errors = errors_in(outputs)
    if errors and is_solved(cell) and not unmeant_error(cell, outputs):
        for name in sorted(set(checks_in(cell)) - {name for name, *_ in verdicts}):
            yield say(
                'The check "{name}" is never reached, because of {error}. '
                "Put what is meant to raise in a cell of its own.",
                name=name,
                error=errors[0],
            )


def _students_problems(kernel: Kernel, notebook: Notebook) -> Iterator[str]:
    for cell, blank in student_cells(notebook):
        if cell["cell_type"] != "code":
            continue
        error = unmeant_error(cell, kernel.sent[_run(kernel, cell, source(blank))])
        for name, passed, _ in _probe(kernel, "verdicts(0)"):
            if passed and EXAMPLE not in tags(cell):
                yield about(
                    cell,
                    say(
                        'In the student’s copy its check already passes ("{name}"). Put the answer '
                        "between solution markers or, for a worked example, give the cell the "
                        "tag {tag}.",
                        name=name,
                        tag=EXAMPLE,
                    ),
                )
        if error:
            yield about(
                cell,
                say(
                    "In the student’s copy, with the answers left blank, it fails with {error}. "
                    "Only a check may use an answer: move the other uses inside the solution "
                    "markers, and any import that students need outside them.",
                    error=error.rstrip("."),
                ),
            )
            return


def _run(kernel: Kernel, cell: Cell, code: str) -> int:
    try:
        return kernel.run(code)
    except ValueError as error:
        raise ValueError(about(cell, error)) from error


def _probe(kernel: Kernel, call: str) -> Any:
    """Call a function of `kernel_checks` in the kernel, and return what it reports."""
    outputs = kernel.sent[kernel.run(f"{_PROBES}.{call}", counted=False)]
    reports = [out.get("data", {}).get(kernel_checks.REPORT) for out in outputs]
    if errors := errors_in(outputs):
        raise ValueError(errors[0])
    return next((report["found"] for report in reports if report), [])


def _difference(saved: list[str], fresh: list[str]) -> str:
    if not saved:
        return say("Its output is not saved. Run cardgrid refresh.")
    was, now = "\n".join(saved), "\n".join(fresh)
    at = next((i for i, (a, b) in enumerate(zip(was, now, strict=False)) if a != b), len(now))
    around = slice(max(0, at - 30), at + 30)
    old, new = (text[around].partition('\n{"')[0] for text in (was, now))  # less the rich forms
    return say(
        "The saved output has {saved}, and it now gives {fresh}. "
        "If that is meant, run cardgrid refresh. If it changes at every run, fix its seed.",
        saved=repr(old or was[around]),
        fresh=repr(new or now[around]),
    )
