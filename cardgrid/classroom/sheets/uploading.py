"""The upload button: each sheet is read at once, and kept in the class's folder if it can be."""

import json
import os
import re
from html import escape
from itertools import count
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from cardgrid._files import StrPath, write
from cardgrid.classroom.sheets.reading import read_tabs, tabs_of
from cardgrid.classroom.sheets.scores import ClassScores
from cardgrid.display.markup import as_text
from cardgrid.i18n import language, say, speaking


class Upload(widgets.VBox):  # type: ignore[misc]
    def __init__(self, folder: StrPath) -> None:
        self._folder, self._language = Path(os.path.expanduser(folder)), language()
        fit = {"width": "max-content", "flex": "none"}
        self._button = widgets.FileUpload(
            accept=".csv,.tsv,.txt,.xlsx,.ods",
            multiple=True,
            description=say("Upload score sheets"),
            layout=fit,
        )
        self._box = widgets.Textarea(
            description=say("Or paste"),
            placeholder=say(
                "Copy the cells in your spreadsheet, names included, and paste them here"
            ),
            rows=4,
            layout={"width": "min(36em, 98%)"},
            style={"description_width": "initial"},
        )
        self._add = widgets.Button(description=say("Add the pasted sheet"), layout=fit)
        self._said = widgets.HTML()
        self._button.observe(self._uploaded, "value")
        self._add.on_click(self._pasted)
        super().__init__([self._button, self._box, self._add, self._said])

    def __repr__(self) -> str:
        return f"[{self._button.description}] [{self._add.description}]"

    def _uploaded(self, change: Any) -> None:
        if change["new"]:
            self._take([(file["name"], bytes(file["content"])) for file in change["new"]])
            self._button.value = ()

    def _pasted(self, _: object) -> None:
        if self._take([(None, self._box.value.encode(errors="replace"))]):
            self._box.value = ""

    def _take(self, files: list[tuple[str | None, bytes]]) -> bool:
        """Read and save the files, and show what came of it. Was any game found?"""
        found, lines = ClassScores([], []), []
        with speaking(self._language):
            for name, content in files:
                try:
                    read = read_tabs(tabs_of(content, name or say("Pasted text")))
                    lines += self._save(name, content, bool(read.problems)) if read.games else []
                except ValueError as error:
                    read = ClassScores([], [str(error)])
                found.games.extend(read.games)
                found.problems.extend(read.problems)
            if found.games:
                code = f"cg.read_class({json.dumps(self._folder.as_posix(), ensure_ascii=False)})"
                lines.append(say("Read the whole class with {code}", code=code))
            table = found._repr_mimebundle_()["text/html"]
            self._said.value = (
                '<div role="status" class="jp-RenderedHTMLCommon" style="line-height:1.5">'
                f"{table}{as_text('<br>'.join(map(escape, lines)))}</div>"
            )
        return bool(found.games)

    def _save(self, name: str | None, content: bytes, partly: bool) -> list[str]:
        """Save under a free name, unless this very file is there already."""
        wanted = self._folder / _safe(name or "pasted.txt")
        others = (wanted.with_stem(f"{wanted.stem} ({n})") for n in count(2))
        path = wanted
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            while path.exists():
                if path.is_file() and path.read_bytes() == content:
                    return [say("{path} is already there.", path=path)]
                path = next(others)
        except OSError as error:
            raise ValueError(
                say(
                    "Could not write {path} ({why}). "
                    "Check that its folder exists and that you may write there.",
                    path=path,
                    why=error.strerror,
                )
            ) from error
        write(path, content)
        saved = say(
            "Saved as {path}, but a part of it cannot be read: correct it, and replace that file."
            if partly
            else "Saved as {path}.",
            path=path,
        )
        return [saved] + [
            say(
                "{old} already exists and was kept. "
                "If the new sheet corrects it, delete the old one.",
                old=wanted,
            )
        ] * bool(name and path != wanted)


def _safe(name: str) -> str:
    """A file name that stays in the folder, is not hidden, and suits every system."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", name)[-80:].lstrip(".~ ") or "sheet"
