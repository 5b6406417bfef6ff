"""What a class handed in, read from a folder, a zip or one file. No code in it is run."""

import json
import os
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardgrid.classroom.handin_files import MB, Found, Unread, files_in, files_sent
from cardgrid.classroom.student_names import name_in, names_from_paths, told_apart
from cardgrid.i18n import say

__all__ = ["QUIZ_KEY", "HandIn", "Unread", "read_handins", "read_upload", "told_apart"]

MOST_CELLS = 2000
LARGEST_TEXT = 2 * MB  # what is kept of one notebook
LONGEST_OUTPUT = 2000
QUIZ_KEY = "cardgrid_quiz"  # in the metadata of a quiz

_NAMED = re.compile(r"""\b(?:check|predict)\(\s*["']([\w-]{1,60})\.""")


@dataclass(frozen=True)
class HandIn:
    """One notebook. Two hand-ins never share a `file`, and may share a `student`.

    `notebook` has `cells` and `metadata`. Every cell has a `cell_type`, an `id` (perhaps ""), a
    `source` in one piece, `metadata` with `tags`, and `outputs`, cut down to a stream of plain
    text. Of all other metadata, only keys that start with "cardgrid" are kept.
    """

    file: str  # under the folder or in the zip, with "/" between its parts; only for showing
    student: str  # `typed_name`, or else `filed_name`, or else the file's path
    notebook: dict[str, Any]
    typed_name: str = ""
    filed_name: str = ""  # what the folder's or the file's name suggests
    lesson: str = ""  # the one that most of its checks and predictions name: "04", "pairs"


def read_handins(
    path: str | os.PathLike[str], *, scripts: bool = False
) -> tuple[list[HandIn], list[Unread]]:
    """The notebooks at `path`, and the other files with the reason. Hidden files are passed over.

    With `scripts`, a .py file is read too, as a notebook of one cell.
    """
    if not isinstance(path, str | os.PathLike) or not str(path).strip():
        raise ValueError(say("Name the folder or the zip of hand-ins, in quotes."))

    def wanted(name: str) -> bool:
        return _is_notebook(name) or (scripts and name.lower().endswith(".py"))

    return _read(files_in(Path(path).expanduser(), wanted))


def read_upload(name: str, content: bytes) -> tuple[list[HandIn], list[Unread]]:
    """The same, for a notebook or a zip that is in memory."""
    return _read(files_sent(name, content, _is_notebook))


def _is_notebook(name: str) -> bool:
    return bool(re.search(r"(?i)\.ipynb( ?\(\d+\))?(\.json|\.txt)?$", name))


def _read(files_found: Found) -> tuple[list[HandIn], list[Unread]]:
    read: list[tuple[str, dict[str, Any]]] = []
    unread = []
    for found in files_found:
        made = found if isinstance(found, Unread) else _notebook(*found)
        if isinstance(made, Unread):
            unread.append(made)
        else:
            read.append(made)
    files = told_apart(file for file, _ in read)  # a zip may hold two files of one name
    lessons = [_lesson(notebook) for _, notebook in read]
    filed = names_from_paths(dict(zip((file for file, _ in read), lessons, strict=True)))
    handins = []
    for (path_in, notebook), file, lesson in zip(read, files, lessons, strict=True):
        typed = name_in(notebook)
        student = typed or filed[path_in] or file.removesuffix(".ipynb")
        handins.append(HandIn(file, student, notebook, typed, filed[path_in], lesson))
    return _each_once(handins), unread


def _each_once(handins: list[HandIn]) -> list[HandIn]:
    """An export that was downloaded again, or unzipped beside itself, does not double the class."""
    kept: list[HandIn] = []
    alike: dict[str, list[HandIn]] = {}
    for each in handins:
        inner = each.file.partition("/")[2]
        name = each.filed_name.casefold().partition(" ")[0]
        earlier = alike.setdefault(inner, []) if name and name in inner.casefold() else []
        if not any(x.notebook == each.notebook and (_zipped(x) or _zipped(each)) for x in earlier):
            kept.append(each)
            earlier.append(each)
    return kept


def _zipped(handin: HandIn) -> bool:
    return handin.file.partition("/")[0].lower().endswith(".zip")


def _notebook(file: str, content: bytes) -> tuple[str, dict[str, Any]] | Unread:
    if not content.strip():
        return Unread(file, "empty", say("The file is empty."))
    try:
        if file.lower().endswith(".py"):
            data = {"cells": [{"cell_type": "code", "source": content.decode("utf-8-sig")}]}
        else:
            data = json.loads(content)
        if not (isinstance(data, dict) and isinstance(data.get("cells"), list)):
            return Unread(file, "foreign", say("It is not a notebook (.ipynb)."))
        cells = [_cell(cell) for cell in data["cells"][: MOST_CELLS + 1] if isinstance(cell, dict)]
        notebook = {"cells": cells, "metadata": _ours(data), "nbformat": 4, "nbformat_minor": 5}
        text = json.dumps(notebook, ensure_ascii=False).encode(errors="replace")
        if len(cells) > MOST_CELLS or len(text) > LARGEST_TEXT:
            why = say(
                "It holds more than {cells} cells, or more than {most} MB of text.",
                cells=MOST_CELLS,
                most=LARGEST_TEXT // MB,
            )
            return Unread(file, "huge", why)
        if not any(cell["source"].strip() for cell in cells):
            return Unread(file, "empty", say("Nothing is written in this notebook."))
        return file, json.loads(text)
    except (ValueError, RecursionError):
        if content.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{"):
            return Unread(file, "damaged", say("It is damaged or cut short. Ask for it again."))
        return Unread(file, "foreign", say("It is not a notebook (.ipynb)."))


def _cell(cell: dict[str, Any]) -> dict[str, Any]:
    tags = _mapping(cell.get("metadata")).get("tags")
    kind, outputs = cell.get("cell_type"), cell.get("outputs")
    said = [_said(_mapping(each)) for each in outputs] if isinstance(outputs, list) else []
    shown = "\n".join(filter(None, said))[:LONGEST_OUTPUT]
    return {
        "cell_type": kind if kind in ("code", "markdown") else "raw",
        "id": _text(cell.get("id"))[:64],
        "metadata": _ours(cell) | {"tags": list(map(_text, tags)) if type(tags) is list else []},
        "source": _text(cell.get("source")).replace("\r\n", "\n"),
        "outputs": [{"output_type": "stream", "name": "stdout", "text": shown}] if shown else [],
    }


def _said(output: Mapping[str, Any]) -> str:
    return _text(output.get("text") or _mapping(output.get("data")).get("text/plain"))


def _ours(part: Mapping[str, Any]) -> dict[str, Any]:
    metadata = _mapping(part.get("metadata"))
    return {key: value for key, value in metadata.items() if key.startswith("cardgrid")}


def _lesson(notebook: dict[str, Any]) -> str:
    code = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
    named = Counter(_NAMED.findall("\n".join(code)))
    return max(named, key=named.__getitem__, default="")


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: object) -> str:
    lines = value if isinstance(value, list) else [value]
    return "".join(line for line in lines if isinstance(line, str))
