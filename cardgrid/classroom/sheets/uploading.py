"""The upload button: it reads each sheet at once, and lists the class's, to replace or remove."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from cardgrid._files import StrPath, lasts, named
from cardgrid.classroom.sheets.class_folder import ClassFolder, unwritable
from cardgrid.classroom.sheets.games import read_tabs, tabs_of, together
from cardgrid.classroom.sheets.scores import ClassScores
from cardgrid.display.markup import as_text
from cardgrid.i18n import language, say, speaking

_FIT = {"width": "max-content", "flex": "none"}


@dataclass(eq=False)
class _Arrival:
    """A sheet that was read. `name` is None if it was pasted."""

    name: str | None
    content: bytes
    read: ClassScores


class _FolderButton(widgets.Button):  # type: ignore[misc]
    def _rehearsal(self) -> list[object]:
        """`cardgrid validate` presses every button, and must not move a teacher's files."""
        return []


class Upload(widgets.VBox):  # type: ignore[misc]
    def __init__(self, folder: StrPath) -> None:
        self._folder, self._language = ClassFolder(named(folder)), language()
        self._waiting: list[_Arrival] = []  # for the user to say whether they correct another
        self._removed: list[tuple[Path, str]] = []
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
        parts, said = [], ""
        for name, content in files:
            try:
                read = read_tabs(tabs_of(content, name or say("Pasted text")))
            except ValueError as error:
                read = ClassScores([], [str(error)])
            parts.append(read)
            if read.games or read.tallies:
                said += self._tried(partial(self._place, _Arrival(name, content, read)))
        return together(parts)._repr_mimebundle_()["text/html"] + said

    def _place(self, new: _Arrival) -> str:
        if there := self._folder.holding(new.content):
            said = _words(say("{path} is already there.", path=there))
        elif self._folder.corrected_by(new.name, new.read):
            self._waiting = [*(w for w in self._waiting if w.content != new.content), new]
            said = ""
        else:
            said = self._keep(new)
        if new.name is None:
            self._box.value = ""
        return said

    def _keep(self, new: _Arrival, instead_of: str | None = None) -> str:
        aside = self._folder.remove(instead_of) if instead_of else None
        try:
            path = self._folder.path / self._folder.add(new.name, new.content)
        except ValueError:
            if aside and instead_of:
                self._folder.put_back(aside, instead_of)
            raise
        self._forget(new)
        lasting = lasts(self._folder.path)
        said = [say("Saved as {path}.", path=path) if lasting else say("Added {path}.", path=path)]
        if aside:
            said.append(say("The earlier sheet no longer counts. It is now {path}.", path=aside))
        if new.read.problems:
            said.append(say("A part of it cannot be read: correct it, and upload it again."))
        return _words(" ".join(said))

    def _forget(self, new: _Arrival) -> str:
        self._waiting = [each for each in self._waiting if each is not new]
        return ""

    def _remove(self, name: str) -> str:
        self._removed.append((self._folder.remove(name), name))
        return ""

    def _put_back(self, aside: Path, name: str) -> str:
        self._folder.put_back(aside, name)
        self._removed.remove((aside, name))
        return ""

    def _show_folder(self) -> str:
        lines = [self._question(new) for new in self._waiting]
        if sheets := self._folder.sheets():
            code = f"cg.read_class({json.dumps(self._folder.path.as_posix(), ensure_ascii=False)})"
            lines.append(_line(say("The class's sheets, which {code} reads:", code=code)))
        for name, sheet in sheets.items():
            tooltip = say("Remove {path}", path=name)
            remove = self._action(say("Remove"), partial(self._remove, name), tooltip)
            lines.append(_line(f"{name} · {_summary(sheet)}", remove))
        for aside, name in self._removed:
            back = self._action(say("Put back"), partial(self._put_back, aside, name))
            lines.append(_line(say("{path} no longer counts.", path=name), back))
        if not lasts(self._folder.path):
            warning = say(
                "This site cannot store files: reloading the page loses the sheets. "
                "Hold on to your own copies, to upload them again."
            )
            lines.append(_line(f"⚠ {warning}"))
        self._list.children = lines
        return ""

    def _question(self, new: _Arrival) -> widgets.HBox:
        replace = [
            self._action(say("Replace {path}", path=old), partial(self._keep, new, old))
            for old in self._folder.corrected_by(new.name, new.read)[:4]
        ]
        return _line(
            "⚠ "
            + say(
                "{source} ({summary}) is not counted yet. Does it correct an earlier sheet?",
                source=new.name or say("Pasted text"),
                summary=_summary(new.read),
            ),
            *replace,
            self._action(say("No, add it"), partial(self._keep, new)),
            self._action(say("Cancel"), partial(self._forget, new)),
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
