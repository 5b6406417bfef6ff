"""The files of a class's folder, and a word for each thing in it that is not read."""

import errno
import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from cardgrid.i18n import say

MAX_FILES = 500
REMOVED = "__removed__"  # where the upload button puts a sheet that was removed or replaced
WAITING = "__waiting__"  # and one that may correct another, until the user says whether it does
_MADE_BY_PROGRAMS = {".ipynb_checkpoints", ".DS_Store", "__pycache__", "__MACOSX", REMOVED}


@dataclass
class Listing:
    names: list[str] = field(default_factory=list)  # from the folder down, table 2 before table 10
    problems: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def listing(folder: Path) -> Listing:
    found = Listing()

    def short(path: str | Path) -> str:
        return str(folder) if Path(path) == folder else Path(path).relative_to(folder).as_posix()

    def unreadable(error: OSError) -> None:
        found.problems.append(cannot_read(short(error.filename), error))

    for parent, folders, files in os.walk(folder, onerror=unreadable):
        for name in sorted({*folders, *files} - _MADE_BY_PROGRAMS):
            path = Path(parent, name)
            if name == WAITING:
                found.problems += [
                    say(
                        "{source} may correct an earlier sheet. Answer under the upload button.",
                        source=short(file),
                    )
                    for file in waiting_in(Path(parent))
                ]
            elif is_clutter(name):
                found.skipped.append(say("{source} is no score sheet.", source=short(path)))
            elif name in folders and not os.path.islink(path):
                continue
            elif os.path.isfile(path) or not os.access(parent, os.X_OK):
                found.names.append(short(path))
            else:
                found.problems.append(
                    say(
                        "{source} is a link or a device, and was not opened. "
                        "Put the score sheets themselves in the folder.",
                        source=short(path),
                    )
                )
        folders[:] = [n for n in folders if not (is_clutter(n) or n in _MADE_BY_PROGRAMS)]
        if len(found.names) > MAX_FILES:
            raise ValueError(
                say(
                    "{source} holds more than {most} files. "
                    "Put the score sheets in a folder of their own.",
                    source=folder,
                    most=MAX_FILES,
                )
            )
    found.names.sort(key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(9), name))
    return found


def waiting_in(folder: Path) -> list[Path]:
    return sorted(file for file in (folder / WAITING).glob("[!.]*") if file.is_file())


def cannot_read(source: str, error: OSError) -> str:
    usual = {
        errno.ENOENT: say("there is no such file"),
        errno.EACCES: say("it is in use, or you may not read it"),
        errno.EISDIR: say("it is a folder"),
    }
    return say(
        "Could not read {path} ({why}). Check the file's name and folder.",
        path=source,
        why=usual.get(error.errno or 0, error.strerror or error),
    )


def is_clutter(name: str) -> bool:
    """Is it hidden, a lock file, a system's own file, or a program?"""
    starts, ends = (".", "~$", "__", "readme"), (".ipynb", ".py", ".ini", "thumbs.db")
    return name.lower().startswith(starts) or name.lower().endswith(ends)
