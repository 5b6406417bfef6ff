"""Run a notebook again and save it clean: the same code gives the same file."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cardgrid._files import write
from cardgrid.classroom import attempts
from cardgrid.display.plotly_json import PLOTLY, WIDTH
from cardgrid.i18n import say
from cardgrid.teaching.chart_pictures import photograph
from cardgrid.teaching.markup import Cell, Notebook, about, tags
from cardgrid.teaching.notebook_files import code_cells, read
from cardgrid.teaching.notebook_runner import (
    ADDRESS,
    Outputs,
    comparable,
    failure,
    started,
    tidy,
    unmeant_error,
)

NOT_FOR_NBVAL = "nbval-ignore-output"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def refresh(path: Path) -> list[str]:
    """Rewrite the notebook at `path`, unless a cell fails. Returns what is worth a warning."""
    import nbformat

    notebook = read(path)
    before = path.read_bytes()
    pictures = {_key(out): out["data"].get("image/png") for out in charts_in(notebook)}
    _run(notebook, path)
    warnings = _add_pictures(notebook, pictures)
    _clean(notebook)
    if path.read_bytes() != before:
        raise ValueError(
            say(
                "{path} was edited while it ran, and was left as it is. Refresh it again.",
                path=path,
            )
        )
    v4: Any = nbformat.v4
    write(path, (v4.writes(v4.to_notebook(notebook)) + "\n").encode(), overwrite=True)
    return warnings


def charts_in(notebook: Notebook) -> Iterator[dict[str, Any]]:
    for cell in code_cells(notebook):
        yield from (output for output in cell["outputs"] if PLOTLY in output.get("data", {}))


def _key(output: dict[str, Any]) -> str:
    return json.dumps(output["data"][PLOTLY], sort_keys=True)


def _run(notebook: Notebook, path: Path) -> None:
    cells = code_cells(notebook)
    with started(path.parent) as kernel:
        for cell in cells:
            try:
                if error := unmeant_error(cell, kernel.sent[kernel.run(cell["source"])]):
                    raise ValueError(failure(error))
            except ValueError as why:
                raise ValueError(about(cell, why)) from why
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    for index, cell in enumerate(cells):
        cell.update(outputs=kernel.shown(index), execution_count=index + 1)
        _tag_for_nbval(cell, tidy(kernel.sent[index]))


def _tag_for_nbval(cell: Cell, sent: Outputs) -> None:
    """nbval cannot compare an output that was cleared or updated, or that holds an address.

    It also shows the value that a last semicolon hides.
    """
    differs = comparable(sent) != comparable(cell["outputs"]) or ADDRESS.search(str(sent))
    silenced = re.search(r"(?m)^[^#\n]*;\s*(#.*\s*)*\Z", cell["source"])
    if (differs or silenced) and NOT_FOR_NBVAL not in tags(cell):
        cell["metadata"]["tags"] = [*tags(cell), NOT_FOR_NBVAL]


def _add_pictures(notebook: Notebook, pictures: dict[str, str | None]) -> list[str]:
    """Give each chart a PNG, which is what GitHub shows. An unchanged chart keeps its own."""
    charts, warnings = list(charts_in(notebook)), []
    new = sorted({_key(output) for output in charts if not pictures.get(_key(output))})
    try:
        pictures = pictures | dict(zip(new, photograph(new, WIDTH), strict=True))
    except ValueError as error:
        warnings.append(str(error))
    for output in charts:
        if picture := pictures.get(_key(output)):
            output["data"]["image/png"] = picture
            output["metadata"]["image/png"] = {"width": WIDTH}
    return warnings


def _clean(notebook: Notebook) -> None:
    """Drop what differs from run to run, and what an editor leaves behind."""
    for left_behind in ("widgets", attempts.METADATA):
        notebook["metadata"].pop(left_behind, None)
    notebook["metadata"].update(METADATA)
    notebook["nbformat_minor"] = max(5, notebook.get("nbformat_minor", 0))
    taken = {cell.get("id") for cell in notebook["cells"]}
    fresh = (f"cell-{n}" for n in range(2 * len(taken) + len(notebook["cells"])))
    seen = set()
    for cell in notebook["cells"]:
        if not cell.get("id") or cell["id"] in seen:
            cell["id"] = next(name for name in fresh if name not in taken)
        seen.add(cell["id"])
        for noise in ("execution", "collapsed", "scrolled", "trusted", "ExecuteTime"):
            cell["metadata"].pop(noise, None)
