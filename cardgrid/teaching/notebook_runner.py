"""Reading notebooks, and running them in a fresh kernel."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cardgrid.i18n import say
from cardgrid.teaching.student_copies import Cell, Notebook, source

LARGEST_READ = 50_000_000
CELL_SECONDS = 300
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def notebooks_in(paths: Iterable[str | Path]) -> list[Path]:
    """The notebooks named, and those under the folders named, hidden folders apart."""
    found = []
    for path in map(Path, paths):
        under = [p for p in sorted(path.rglob("*.ipynb")) if not _hidden(p.relative_to(path))]
        if not (under or path.is_file()):
            raise ValueError(
                say(
                    "There is no notebook at {path}. Name a notebook, or a folder that holds some.",
                    path=path,
                )
            )
        found += under or [path]
    return found


def _hidden(path: Path) -> bool:
    return any(part.startswith(".") for part in path.parts)


def read(path: Path) -> Notebook:
    """A notebook's JSON, with every text in one piece."""
    import nbformat

    size = path.stat().st_size
    try:
        if size > LARGEST_READ:
            raise ValueError(f"> {LARGEST_READ // 10**6} MB")
        data = json.loads(path.read_bytes())
        if data["nbformat"] != 4:
            raise ValueError(f"nbformat {data['nbformat']}")
        notebook: Notebook = nbformat.v4.to_notebook(data)  # type: ignore[no-untyped-call]
        for cell in notebook["cells"]:
            cell["source"], _ = source(cell), cell["cell_type"] != "code" or cell["outputs"]
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError(
            say(
                "{path} cannot be read as a notebook ({why}). "
                "Open it in JupyterLab and save it again.",
                path=path,
                why=f"{error!s:.80}",
            )
        ) from error
    return notebook


def execute(sources: list[str], folder: Path) -> list[list[dict[str, Any]]]:
    """The outputs of each piece of code, run in turn by this Python, errors included."""
    import nbformat
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellTimeoutError, DeadKernelError

    v4: Any = nbformat.v4
    notebook = v4.new_notebook(cells=[v4.new_code_cell(code) for code in sources])
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=kernel,
        timeout=CELL_SECONDS,
        startup_timeout=CELL_SECONDS,
        allow_errors=True,
        store_widget_state=False,
    )
    try:
        with open(os.devnull, "w") as quiet:
            client.execute(cwd=str(folder), cleanup_kc=True, stderr=quiet)
    except (CellTimeoutError, DeadKernelError) as error:
        raise ValueError(say("The notebook did not finish. {why}", why=error)) from error
    return [tidy(cell["outputs"]) for cell in notebook["cells"]]


def tidy(outputs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Outputs as they are saved: printed text in one piece, and no link to a live widget."""
    kept: list[dict[str, Any]] = []
    for output in outputs:
        output.get("data", {}).pop(WIDGET_VIEW, None)
        if output.get("data") == {}:  # a progress bar that has finished
            continue
        if kept and "name" in output and kept[-1].get("name") == output["name"]:
            kept[-1]["text"] += output["text"]
        else:
            kept.append(output)
    return kept


def code_cells(notebook: Notebook) -> list[Cell]:
    return [c for c in notebook["cells"] if c["cell_type"] == "code" and source(c).strip()]


def errors_in(outputs: list[dict[str, Any]]) -> list[str]:
    return [f"{out['ename']}: {out['evalue']}" for out in outputs if out["output_type"] == "error"]


def place(cell: Cell) -> str:
    """How a message points at a cell: by its first line."""
    return say('Cell "{start}"', start=source(cell).strip().partition("\n")[0][:50])
