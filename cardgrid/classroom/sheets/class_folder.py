"""The folder behind the upload button. Nothing in it is ever overwritten or deleted."""

import re
from itertools import count
from pathlib import Path

from cardgrid._files import unwritable, write
from cardgrid.classroom.sheets.folders import REMOVED, WAITING, is_clutter, listing, waiting_in
from cardgrid.classroom.sheets.reading import gather
from cardgrid.classroom.sheets.scores import ClassScores

_PASTED = "pasted.txt"


class ClassFolder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def sheets(self) -> dict[str, ClassScores]:
        """What each file holds, by its name."""
        names = listing(self.path).names if self.path.is_dir() else []
        return {name: gather(self.path / name) for name in names}

    def waiting(self) -> dict[str, ClassScores]:
        return {f"{WAITING}/{file.name}": gather(file) for file in waiting_in(self.path)}

    def holding(self, content: bytes) -> str | None:
        """The file that has this very content."""
        names = listing(self.path).names if self.path.is_dir() else []
        for file in [*(self.path / name for name in names), *waiting_in(self.path)]:
            if file.stat().st_size == len(content) and file.read_bytes() == content:
                return file.relative_to(self.path).as_posix()
        return None

    def add(self, name: str | None, content: bytes, *, waits: bool) -> Path:
        path = _free((self.path / WAITING if waits else self.path) / _safe(name or _PASTED))
        write(path, content)
        return path

    def remove(self, name: str) -> str:
        """Set a file aside, where the class is not read from, and say where."""
        return self.move(name, f"{REMOVED}/{Path(name).name}")

    def move(self, name: str, to: str) -> str:
        """Give a file that name, or the nearest that is free."""
        return (self.path / name).rename(_free(self.path / to)).relative_to(self.path).as_posix()


def corrected_by(name: str | None, read: ClassScores, sheets: dict[str, ClassScores]) -> list[str]:
    """The files that a new sheet may correct: with most of its players, or with its name."""
    new, found = _players(read), []
    for old_name, sheet in sheets.items():
        old = _players(sheet)
        namesake = name and old_name == _safe(name) and (new & old or not (new and old))
        if namesake or 2 * len(new & old) > len(new) or (new & old and len(new - old) == 1):
            found.append(old_name)
    return found


def _players(sheet: ClassScores) -> set[str]:
    return {name.casefold() for game in sheet for name in game.players}


def _free(wanted: Path) -> Path:
    """That path, or the same with (2), in a folder that exists."""
    try:
        wanted.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise unwritable(wanted, error) from error
    others = (wanted.with_stem(f"{wanted.stem} ({n})") for n in count(2))
    return next(p for p in others if not p.exists()) if wanted.exists() else wanted


def _safe(name: str) -> str:
    """A file name that stays in the folder, is read with the others, and suits every system."""
    safe = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", name)[-60:].lstrip(".~_ ")
    return f"sheet {safe}".strip() if not safe or is_clutter(safe) else safe
