"""Finding notebooks, and reading them."""

import json
from collections.abc import Iterable
from pathlib import Path

from cardgrid.i18n import say
from cardgrid.teaching.markup import Cell, Notebook, source

LARGEST_READ = 50_000_000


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

    try:
        if path.stat().st_size > LARGEST_READ:
            raise ValueError(f"> {LARGEST_READ // 10**6} MB")
        data = json.loads(path.read_bytes())
        if data["nbformat"] != 4:
            raise ValueError(f"nbformat {data['nbformat']}")
        for part in (data, *data["cells"]):
            part["metadata"] = part.get("metadata") or {}
        notebook: Notebook = nbformat.v4.to_notebook(data)  # type: ignore[no-untyped-call]
        for cell in notebook["cells"]:
            cell["source"] = source(cell)
            if cell["cell_type"] == "code":
                cell["outputs"] = [out for out in cell["outputs"] if out["output_type"]]
    except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError(
            say(
                "{path} cannot be read as a notebook ({why}). "
                "Open it in JupyterLab and save it again.",
                path=path,
                why=f"{error!s:.80}",
            )
        ) from error
    return notebook


def code_cells(notebook: Notebook) -> list[Cell]:
    return [c for c in notebook["cells"] if c["cell_type"] == "code" and source(c).strip()]


def explained(error: Exception) -> str:
    """Any failure to deal with a notebook, in words."""
    if isinstance(error, ValueError):
        return str(error)
    return say(
        "It stopped on {kind}: {error}. Run the notebook in JupyterLab, and save it again.",
        kind=type(error).__name__,
        error=error,
    )
