"""`cg.pool`: a class's guesses, means and intervals, one slide at a time."""

import os
from base64 import b64encode
from collections import Counter
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from cardgrid._errors import WrongType, briefly
from cardgrid._files import StrPath, named, text_of
from cardgrid.classroom.handins import HandIn, Unread, read_handins, read_upload
from cardgrid.classroom.pool.codes import GUESSES, find_codes
from cardgrid.classroom.pool.gathering import LONGEST_TEXT, gather
from cardgrid.classroom.pool.slides import Slide, slide, slide_names
from cardgrid.classroom.pool.topics import simulated_class
from cardgrid.classroom.registry import lesson_key
from cardgrid.classroom.widget_scripts import script
from cardgrid.i18n import language, say, speaking
from cardgrid.widgets.pictured import Pictured

LARGEST_UPLOAD = 9_000_000  # Jupyter's server drops a message of 10 MiB
_TEXTS = (".txt", ".csv", ".tsv")
_LISTED = 40  # of each kind of problem

Source = tuple[list[HandIn], list[Unread], str]


class Projector(Pictured, anywidget.AnyWidget):  # type: ignore[misc]
    _esm = script("pool/projector.js")
    _css = Path(__file__).with_name("projector.css")
    _words = traitlets.Dict().tag(sync=True)
    _scene: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, given: Source | None, lesson: str, names: bool) -> None:
        self._language = language()
        self._given, self._pasted = given, ""
        self._uploads: dict[str, Source] = {}
        self._lesson, self._slide, self._names = lesson, "", names
        self._revealed: set[str] = set()
        self._gather()
        words = {
            "add": say("Add codes or hand-ins"),
            "paste": say("Paste the chat or the form’s answers here. Other text does no harm."),
            "upload": say("Or choose a zip, notebooks or a text file:"),
            "hide": say("Hide names"),
            "full": say("Full screen"),
            "lesson": say("Lesson"),
            "largest": LARGEST_UPLOAD,
        }
        super().__init__(_words=words, _scene=self._drawn())
        self.on_msg(self._hear)

    def _gather(self) -> None:
        sources = [*filter(None, [self._given]), *self._uploads.values()]
        self._simulated = not (sources or self._pasted.strip())
        self._class = gather(
            [each for handins, _, _ in sources for each in handins],
            [each for _, unread, _ in sources for each in unread],
            [*(text for _, _, text in sources), self._pasted],
        )

    def _hear(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        with speaking(self._language):
            if "paste" in message or "file" in message:
                self._take(message, buffers)
            self._lesson = str(message.get("lesson", self._lesson))
            self._slide = str(message.get("slide", self._slide))
            self._names = bool(message.get("names", self._names))
            if "reveal" in message:
                self._revealed ^= {self._scene["lesson"] + self._scene["slide"]}
            self._scene = self._drawn()

    def _take(self, message: dict[str, Any], buffers: list[memoryview]) -> None:
        was_simulated, before = self._simulated, (self._pasted, dict(self._uploads))
        try:
            if "paste" in message:
                self._pasted = str(message["paste"])
            else:
                name = str(message["file"])
                upload = _uploaded(name, bytes(buffers[0]) if buffers else None)
                self._uploads[repr(upload)] = upload  # thirty files may have one name
            self._gather()
        except ValueError as error:
            self._pasted, self._uploads = before
            self._gather()
            self._class.problems[str(error)] = []
        if was_simulated and not self._simulated:  # a rehearsal must not give the answers away
            self._revealed.clear()
            self._slide = ""
            if self._lesson not in {entry.lesson for entry in self._class.entries}:
                self._lesson = ""

    def _drawn(self) -> dict[str, Any]:
        counts = Counter(entry.lesson for entry in self._class.entries)
        lessons = list(GUESSES) if self._simulated else sorted(counts)
        usual = max(lessons, key=counts.__getitem__, default="")
        lesson = self._lesson if self._lesson in lessons else usual
        entries = [entry for entry in self._class.entries if entry.lesson == lesson]
        if self._simulated:
            entries = simulated_class(lesson)
            status = say("A simulated class, with made-up guesses, until you add your own.")
        else:
            status = say("Lesson {lesson}. Students: {n}.", lesson=lesson, n=len(entries))
        if self._lesson and self._lesson != lesson:
            status = (
                say("There is nothing for lesson {lesson}.", lesson=self._lesson) + f" {status}"
            )
        slides = slide_names(lesson, entries)
        name = self._slide if self._slide in slides else next(iter(slides), "")
        revealed = lesson + name in self._revealed
        if name:
            shown = slide(name, entries, revealed=revealed, names=self._names)
        else:
            hint = say("A code starts with CG1. Lessons 02, 04 and 08 give one to each student.")
            shown = Slide(say("No guess or sample was found."), "", hint)
        return shown._asdict() | {
            "status": status if lesson else "",
            "simulated": self._simulated,
            "lessons": lessons,
            "lesson": lesson,
            "slides": list(slides.items()),
            "slide": name,
            "reveal": say("Hide the answer") if revealed else say("Show the answer"),
            "names": self._names,
            "problems": self._problems(),
        }

    def _problems(self) -> list[tuple[str, list[str]]]:
        """Each kind with its count. The details hold names, so they are hidden with them."""
        return [
            (
                say("{what}: {n}", what=kind, n=len(which)) if which else kind,
                which[:_LISTED] + ["…"] * (len(which) > _LISTED) if self._names else [],
            )
            for kind, which in self._class.problems.items()
        ]

    def _rehearsal(self) -> list[dict[str, Any]]:
        steps = [({"slide": name}, {"reveal": True}) for name, _ in self._scene["slides"]]
        return [*(each for pair in steps for each in pair), {"names": False}, {"paste": "?"}]

    def __repr__(self) -> str:
        scene = self._scene
        lines = [scene["status"], scene["title"], scene["caption"]]
        for kind, which in scene["problems"]:
            lines += [f"⚠ {kind}", *(f"  {each}" for each in which)]
        return "\n".join(filter(None, lines))

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        data, _ = super()._repr_mimebundle_(**kwargs)
        status, title, caption = (escape(self._scene[k]) for k in ("status", "title", "caption"))
        html = f"<p>{status}</p><p><b>{title}</b></p>"
        if picture := self._scene["picture"]:
            on_white = picture.replace("<svg ", '<svg style="background:#fff" ', 1)
            address = f"data:image/svg+xml;base64,{b64encode(on_white.encode()).decode()}"
            html += f'<img alt="{caption}" width="800" src="{address}">'
        html = f'<div class="tex2jax_ignore mathjax_ignore">{html}<p>{caption}</p></div>'
        return {**data, "text/plain": repr(self), "text/html": html}


def _uploaded(name: str, content: bytes | None) -> Source:
    if content is None:
        why = say(
            "It is larger than {most} MB. Drag it to the list of files, and give its name to "
            "cg.pool.",
            most=LARGEST_UPLOAD // 10**6,
        )
        return [], [Unread(name, "huge", why)], ""
    if name.lower().endswith(_TEXTS) and ".ipynb" not in name.lower():
        return [], [], text_of(content)
    return *read_upload(name, content), ""


def _read(source: StrPath) -> Source:
    if not isinstance(source, str | os.PathLike):
        raise WrongType(say("Name the folder or the zip of hand-ins, in quotes."))
    is_text = isinstance(source, str) and not os.path.exists(os.path.expanduser(source))
    if is_text and ("\n" in str(source) or any(find_codes(str(source)[:LONGEST_TEXT]))):
        return [], [], str(source)
    path = named(source)
    if not os.path.exists(path):
        raise ValueError(
            say(
                "{source} is no file or folder, and holds no code. Name the folder or the zip of "
                "hand-ins, or run cg.pool() and paste the codes in its box.",
                source=f"{str(source)!r:.80}",
            )
        )
    if path.is_file() and path.suffix.lower() in _TEXTS and ".ipynb" not in path.name:
        with path.open("rb") as file:
            return [], [], text_of(file.read(4 * LONGEST_TEXT + 4))
    return *read_handins(path), ""


@briefly
def pool(
    source: StrPath | None = None, *, lesson: str | int | None = None, names: bool = True
) -> Projector:
    """The class on the projector: its guesses, its means and its intervals.

    Each answer shows only when its button is pressed. No student's code is run.

    Args:
        source: a folder or a zip of hand-ins, a text with codes in it, or a .txt or .csv file of
            such text. With none, a simulated class shows until codes are pasted in the box.
        lesson: the one to show first, such as "04". By default, the one with the most students.
        names: False starts with the names hidden.

    >>> import cardgrid as cg
    >>> cg.pool(lesson="04")
    A simulated class, with made-up guesses, until you add your own.
    ...
    Guesses: 30...
    """
    if not isinstance(names, bool):
        raise WrongType(
            say("{name} must be True or False, not {value}.", name="names", value=f"{names!r:.40}")
        )
    if isinstance(lesson, bool) or not isinstance(lesson, str | int | None):
        raise WrongType(say('Give the lesson’s number, as in lesson="04".'))
    blank = source is None or (isinstance(source, str) and not source.strip())
    given = None if source is None or blank else _read(source)
    return Projector(given, lesson_key(str(lesson))[:60] if lesson else "", names)
