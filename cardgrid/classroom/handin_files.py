"""The files of a folder or a zip, one at a time. Nothing is written, and no link is followed."""

import errno
import io
import os
import stat
import unicodedata
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Literal

from cardgrid.classroom.misspelt_files import suggestion
from cardgrid.i18n import say

MB = 10**6
LARGEST_FILE = 50 * MB
LARGEST_INNER_ZIP = 500 * MB
LARGEST_TOTAL = 4000 * MB
MOST_FILES = 20_000
DEEPEST_ZIP = 3
DEEPEST_FOLDER = 20

_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}

Kind = Literal["damaged", "empty", "huge", "foreign"]


@dataclass(frozen=True)
class Unread:
    """A file that was left out. `reason` is a sentence for the teacher."""

    file: str
    kind: Kind
    reason: str


Found = Iterator[tuple[str, bytes] | Unread]


def files_in(path: Path, wanted: Callable[[str], bool]) -> Found:
    """The name and content of each file that is `wanted`, and why each of the others is not."""
    walk = _Walk(wanted)
    if path.is_dir():
        return walk.folder(path, "")
    if not path.is_file():
        raise ValueError(
            say("There is nothing at {path}. Name the folder or the zip of hand-ins.", path=path)
            + suggestion(path)
        )
    if _is_zip(path.name):
        return walk.archive(path, tidy(path.name), "", 1)
    return walk.file(tidy(path.name), path.stat().st_size, partial(_opened, path), 0)


def files_sent(name: str, content: bytes, wanted: Callable[[str], bool]) -> Found:
    """The same, for one file that is in memory."""
    return _Walk(wanted).file(tidy(name), len(content), partial(io.BytesIO, content), 0)


def tidy(text: str) -> str:
    """One line that any file can hold, with its accents composed and nothing invisible."""
    with suppress(UnicodeError):  # a name on disk that is not UTF-8
        text = _decoded(text.encode(errors="surrogateescape"))
    spaced = (" " if c.isspace() else c for c in unicodedata.normalize("NFC", text))
    return "".join(c for c in spaced if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def _decoded(name: bytes) -> str:
    """A zip need not say how it spells names: macOS uses UTF-8, and Windows its DOS code page."""
    with suppress(UnicodeError):
        return name.decode()
    spellings = [name.decode(page, "replace") for page in ("cp850", "cp1252")]
    return max(spellings, key=lambda text: sum(c.islower() for c in text))


def _opened(path: Path) -> IO[bytes]:
    return path.open("rb")


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _is_litter(part: str) -> bool:
    return part.lower() in _LITTER or (part.startswith((".", "~$")) and part.strip(".") != "")


class _Walk:
    def __init__(self, wanted: Callable[[str], bool]) -> None:
        self.wanted, self.files, self.bytes = wanted, 0, 0

    def count(self) -> None:
        self.files += 1
        if self.files > MOST_FILES:
            raise ValueError(
                say(
                    "There are more than {most} files here. Name a folder or a zip that holds "
                    "only the hand-ins.",
                    most=MOST_FILES,
                )
            )

    def folder(self, folder: Path, prefix: str) -> Found:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError as error:
            yield _damaged(prefix or folder.name, error)
            return
        for entry in entries:
            if _is_litter(entry.name):
                continue
            self.count()
            name, path = prefix + tidy(entry.name), Path(entry.path)
            if entry.is_symlink() or not (entry.is_dir() or entry.is_file()):
                yield _link(name)
            elif entry.is_file():
                yield from self.file(name, entry.stat().st_size, partial(_opened, path), 0)
            elif name.count("/") < DEEPEST_FOLDER:
                yield from self.folder(path, f"{name}/")
            else:
                yield _too_deep(name)

    def archive(self, source: Path | IO[bytes], name: str, prefix: str, depth: int) -> Found:
        try:
            archive = zipfile.ZipFile(source)
        except Exception as error:  # zipfile raises many kinds
            yield _damaged(name, error)
            return
        with archive:
            members = sorted(archive.infolist(), key=lambda member: member.filename)
            if not members:
                yield Unread(name, "empty", say("The file is empty."))
            for member in members:
                spelt = member.filename
                if not member.flag_bits & 0x800:
                    with suppress(UnicodeError):
                        spelt = _decoded(spelt.encode("cp437"))
                spelt = tidy(spelt).replace("\\", "/")
                parts = [part for part in PurePosixPath(spelt).parts if part.strip("./")]
                if spelt.endswith("/") or not parts or any(map(_is_litter, parts)):
                    continue
                self.count()
                inner = prefix + "/".join(parts)
                if stat.S_ISLNK(member.external_attr >> 16):
                    yield _link(inner)
                elif member.flag_bits & 1:
                    yield Unread(inner, "damaged", say("It is locked with a password."))
                elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    # zipfile unpacks the other kinds with no limit on memory
                    why = say("It is packed in an unusual way. Unzip it first.")
                    yield Unread(inner, "foreign", why)
                else:
                    opened = partial(archive.open, member)
                    yield from self.file(inner, member.file_size, opened, depth)

    def file(self, name: str, size: int, opened: Callable[[], IO[bytes]], depth: int) -> Found:
        largest = LARGEST_INNER_ZIP if _is_zip(name) else LARGEST_FILE
        if not (_is_zip(name) or self.wanted(name)):
            yield Unread(name, "foreign", say("It is not a notebook (.ipynb)."))
        elif size == 0:
            yield Unread(name, "empty", say("The file is empty."))
        elif size > largest:
            yield Unread(name, "huge", say("It is larger than {most} MB.", most=largest // MB))
        elif self.bytes + size > LARGEST_TOTAL:
            why = say(
                "The hand-ins come to more than {most} MB. Take them in several parts.",
                most=LARGEST_TOTAL // MB,
            )
            yield Unread(name, "huge", why)
        elif _is_zip(name) and depth >= DEEPEST_ZIP:
            yield _too_deep(name)
        else:
            self.bytes += size
            try:
                with opened() as stream:
                    content = stream.read(size)
            except Exception as error:
                yield _damaged(name, error)
                return
            if _is_zip(name):
                yield from self.archive(io.BytesIO(content), name, f"{name}/", depth + 1)
            else:
                yield name, content


def _damaged(name: str, error: Exception) -> Unread:
    """The error's own words are English, and would not tell a teacher what to do."""
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        why = say("It cannot be opened. Check that you may read it, and that it is not in use.")
    else:  # a bad offset in a zip gives EINVAL
        why = say("It is damaged or cut short. Ask for it again.")
    return Unread(name, "damaged", why)


def _link(name: str) -> Unread:
    return Unread(name, "foreign", say("It is a link or a device, and not a file."))


def _too_deep(name: str) -> Unread:
    return Unread(name, "huge", say("It lies inside too many zips or folders."))
