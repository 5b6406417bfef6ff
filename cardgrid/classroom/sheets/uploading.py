"""The upload button: it reads each sheet at once, and lists the class's, to replace or remove."""

import json
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from cardgrid._files import StrPath, lasts, named, unwritable
from cardgrid.classroom.sheets.class_folder import ClassFolder, corrected_by
from cardgrid.classroom.sheets.games import read_tabs, tabs_of, together
from cardgrid.classroom.sheets.scores import ClassScores
from cardgrid.display.plain_text import as_text
from cardgrid.i18n import language, say, speaking

_FIT = {"width": "max-content", "flex": "none"}


class _FolderButton(widgets.Button):  # type: ignore[misc]
    def _rehearsal(self) -> list[object]:
        """`cardgrid validate` presses every button, and must not move a teacher's files."""
        return []


class Upload(widgets.VBox):  # type: ignore[misc]
    def __init__(self, folder: StrPath) -> None:
        self._folder, self._language = ClassFolder(named(folder)), language()
        self._removed: dict[str, str] = {}  # where each removed file is, and where it was
        self._button = widgets.FileUpload(
            accept=".csv,.tsv,.txt,.xlsx,.ods",
            multiple=True,
            description=say("Upload score sheets"),
            layout=_FIT,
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
        self._add = self._action(say("Add the pasted sheet"), self._pasted)
        self._said, self._list = widgets.HTML(), widgets.VBox()
        self._button.observe(self._uploaded, "value")
        super().__init__([self._button, self._box, self._add, self._said, self._list])
        self._do(lambda: "")

    def __repr__(self) -> str:
        return f"[{self._button.description}] [{self._add.description}]"

    def _action(self, label: str, act: Callable[[], str], tooltip: str = "") -> widgets.Button:
        button = _FolderButton(description=label, tooltip=tooltip or label, layout=_FIT)
        button.on_click(lambda _: self._do(act))
        return button

    def _do(self, act: Callable[[], str]) -> None:
        """Show the HTML that an action gives, or why it failed, and then the folder as it is."""
        with speaking(self._language):
            said, before = self._tried(act), self._list.children
            said += self._tried(self._show_folder)
            self._said.value = said and (
                f'<div role="status" class="jp-RenderedHTMLCommon" style="line-height:1.5">{said}'
                "</div>"
            )
        for line in set(before) - set(self._list.children):
            for widget in (*line.children, line):
                widget.close()

    def _tried(self, act: Callable[[], str]) -> str:
        try:
            return act()
        except ValueError as error:
            return _words(f"⚠ {error}")
        except OSError as error:
            return _words(f"⚠ {unwritable(self._folder.path, error)}")

    def _uploaded(self, change: Any) -> None:
        if change["new"]:
            files = [(file["name"], bytes(file["content"])) for file in change["new"]]
            self._do(partial(self._take, files))
            self._button.value = ()

    def _pasted(self) -> str:
        return self._take([(None, self._box.value.encode(errors="replace"))])

    def _take(self, files: list[tuple[str | None, bytes]]) -> str:
        parts, said, earlier = [], "", self._folder.sheets()
        for name, content in files:
            try:
                read = read_tabs(tabs_of(content, name or say("Pasted text")))
            except ValueError as error:
                read = ClassScores([], [str(error)])
            parts.append(read)
            if read.games or read.tallies:
                waits = bool(corrected_by(name, read, earlier))
                said += self._tried(partial(self._place, name, content, waits))
        return together(parts)._repr_mimebundle_()["text/html"] + said

    def _place(self, name: str | None, content: bytes, waits: bool) -> str:
        if there := self._folder.holding(content):
            said = _words(say("{path} is already there.", path=there))
        else:
            path = self._folder.add(name, content, waits=waits)
            said = "" if waits else self._added(path)
        if name is None:
            self._box.value = ""
        return said

    def _added(self, path: Path) -> str:
        lasting = lasts(self._folder.path)
        return _words(
            say("Saved as {path}.", path=path) if lasting else say("Added {path}.", path=path)
        )

    def _accept(self, waiting: str, instead_of: str | None = None) -> str:
        if instead_of:
            self._remove(instead_of)
        return self._added(self._folder.path / self._folder.move(waiting, Path(waiting).name))

    def _remove(self, name: str) -> str:
        self._removed[self._folder.remove(name)] = name
        return ""

    def _put_back(self, aside: str) -> str:
        self._folder.move(aside, self._removed[aside])
        del self._removed[aside]
        return ""

    def _show_folder(self) -> str:
        sheets = self._folder.sheets()
        lines = [self._question(*each, sheets) for each in self._folder.waiting().items()]
        if sheets:
            code = f"cg.read_class({json.dumps(self._folder.path.as_posix(), ensure_ascii=False)})"
            lines.append(_line(say("The class's sheets, which {code} reads:", code=code)))
        for name, sheet in sheets.items():
            tooltip = say("Remove {path}", path=name)
            remove = self._action(say("Remove"), partial(self._remove, name), tooltip)
            lines.append(_line(f"{name} · {_summary(sheet)}", remove))
        for aside in self._removed:
            back = self._action(say("Put back"), partial(self._put_back, aside))
            lines.append(_line(say("Set aside, and not counted: {path}", path=aside), back))
        if not lasts(self._folder.path):
            warning = say(
                "This site cannot store files: reloading the page loses the sheets. "
                "Hold on to your own copies, to upload them again."
            )
            lines.append(_line(f"⚠ {warning}"))
        self._list.children = lines
        return ""

    def _question(
        self, waiting: str, new: ClassScores, sheets: dict[str, ClassScores]
    ) -> widgets.HBox:
        name = Path(waiting).name
        question = say(
            "{source} ({summary}) is not counted yet. Does it correct an earlier sheet?",
            source=name,
            summary=_summary(new),
        )
        replace = [
            self._action(say("Replace {path}", path=old), partial(self._accept, waiting, old))
            for old in corrected_by(name, new, sheets)[:4]
        ]
        return _line(
            f"⚠ {question}",
            *replace,
            self._action(say("No, add it"), partial(self._accept, waiting)),
            self._action(say("Leave it out"), partial(self._remove, waiting)),
        )


def _summary(sheet: ClassScores) -> str:
    parts = [", ".join(map("{} {}".format, game.players, game.totals)) for game in sheet.games[:2]]
    parts += ["…"] * (len(sheet) > 2) + [say("tally of opening cards")] * bool(sheet.tallies)
    return " · ".join(parts + [f"⚠ {say('to check')}"] * bool(sheet.problems or sheet.notes))


def _words(text: str) -> str:
    return as_text(escape(text), "line-height:1.5")


def _line(text: str, *buttons: widgets.Button) -> widgets.HBox:
    layout = {"flex_flow": "row wrap", "align_items": "center"}
    return widgets.HBox([widgets.HTML(_words(text)), *buttons], layout=layout)
