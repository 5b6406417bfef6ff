"""Games that stay: each table writes its game, as a save file, in a hidden folder.

A file is written by one table only, so no two can overwrite each other. Its name tells which
notebook, cell and set-up it comes from, and that is how the same cell finds it after a restart.

Only a cell that a person runs is saved or resumed. Jupyter's editors send the cell's id with its
code; nbval, `cardgrid refresh` and plain Python do not, and so never read or write the folder.
"""

import os
import re
import sys
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path, PurePath
from typing import NamedTuple

from cardgrid._files import lasts
from cardgrid.display import extension
from cardgrid.engine import save_format, saves
from cardgrid.engine.game import Game
from cardgrid.engine.save_format import Seats

FOLDER = ".cardgrid-games"
MOST_OF_A_TABLE = 10  # games
MOST = {"table": 50, "lesson": 200}  # games in a folder: each kind is counted apart
# The third kind, "board", has no limit: a game with real cards cannot be dealt again.
LESSON_SEEDS: set[int] = set()  # a lesson adds the seed of its `cg.Table`, which then resumes

_NAME = re.compile(r"(table|lesson|board)-(\w{8})-(\w{8})-(\w{8})-\w+\.save")
_made: Counter[tuple[object, ...]] = Counter()  # tables alike, in each run of a cell


class Place(NamedTuple):
    """Where a table stands. The last three are digests."""

    kind: str
    notebook: str
    cell: str
    set_up: str


class File(NamedTuple):
    place: Place
    path: Path


@dataclass(frozen=True)
class Saved:
    """A file, as it was when it was read or written."""

    game: Game
    seats: Seats
    place: Place
    path: Path
    content: bytes


class Autosave:
    """The files of one table. Nothing here raises: `safe` says whether the game would come back.

    set_up: what tells this table from others, the same at each run of its cell.
    kind: "lesson" for a lesson's own table, "board" for an analysis board, or else "table".
    given: whether it was given a game or a position, which another cell's game says nothing of.
    """

    def __init__(self, set_up: object, kind: str, *, given: bool = False) -> None:
        self.safe: bool | None = None  # None until there is something to keep
        run = extension.request()
        cell = (run.get("metadata") or {}).get("cellId")
        self._folder = _folder() if cell else None
        alike = (run.get("header", {}).get("msg_id"), _digest(set_up))
        _made[alike] += bool(cell)
        self.place = Place(
            kind, _notebook(), _digest(cell), _digest((set_up, _made[alike], given and cell))
        )
        self._own: Saved | None = None
        self._source: Saved | None = None  # the file that the game was taken from

    def latest(self) -> Saved | None:
        """This table's last game. Failing that, one from before its notebook or cell changed."""
        here = self.place
        if here.kind == "lesson":
            self._follow_renaming()
        alike = _newest_first(f for f in _files(self._folder) if f.place.set_up == here.set_up)
        exact = [file for file in alike if file.place == here]
        near = [f for f in alike if f.place.notebook == here.notebook or f.place.cell == here.cell]
        return next(_read(exact + near), None)

    def _follow_renaming(self) -> None:
        """Take over this cell's games from a notebook that is no longer in the folder."""
        for place, path in _files(self._folder):
            if place != self.place and place._replace(notebook=self.place.notebook) == self.place:
                with suppress(OSError):
                    if place.notebook not in map(_digest, os.listdir(path.parents[1])):
                        _move(path, self.place)

    def owns(self, saved: Saved) -> bool:
        """Was it written by this very table, in an earlier run of its cell?"""
        return saved.place == self.place

    def games(self) -> Iterator[Saved]:
        """The games of this table, then those of the folder's ordinary tables, or its boards."""
        files = _newest_first(_files(self._folder))
        kind = "board" if self.place.kind == "board" else "table"
        others = [file for file in files if file.place != self.place and file.place.kind == kind]
        return _read([file for file in files if file.place == self.place] + others)

    @property
    def file(self) -> Saved | None:
        """The one that holds the game on the table."""
        return self._own or self._source

    def go_on_from(self, saved: Saved | None) -> None:
        """Another game is on the table, from this file if any. It will have a file of its own."""
        self._own, self._source = None, saved
        self.safe = self._lasts if saved else None

    def drop(self) -> None:
        """Delete the file of a game that is left before its first move."""
        if self.file and self.owns(self.file):
            _remove(self.file)

    def follow(self, before: Game, game: Game, seats: Seats, action: str) -> None:
        """Keep the game if an action has changed it. Bots alone do not begin a file."""
        if game is not before and (action != "auto" or self.safe is not None):
            self.keep(game, seats)

    def keep(self, game: Game, seats: Seats) -> None:
        """Write the game to this table's own file."""
        self.safe = False
        if self._folder is None:
            return
        name = "-".join((*self.place, f"{time.time_ns():x}{os.urandom(4).hex()}.save"))
        path, first = self._own.path if self._own else self._folder / name, not self._own
        with suppress(OSError, ValueError):  # a read-only folder, or a game too long to save
            content = saves.dumps(game, seats)
            try:
                _write(path, content)
            except FileNotFoundError:
                self._folder.mkdir(exist_ok=True)
                _write(path, content)
            self._own, self.safe = Saved(game, seats, self.place, path, content), self._lasts
            if first:
                self._tidy()

    @cached_property
    def _lasts(self) -> bool:
        """Asked once: in a browser, each look at a file is a request."""
        return self._folder is not None and lasts(self._folder)

    def _tidy(self) -> None:
        """Delete the file that this one carries on, and the oldest beyond the limits."""
        source, self._source = self._source, None
        if source and self.owns(source):
            _remove(source)
        if self.place.kind not in MOST:
            return
        kin = [file for file in _files(self._folder) if file.place.kind == self.place.kind]
        mine = [file for file in kin if file.place == self.place]
        for files, most in (mine, MOST_OF_A_TABLE), (kin, MOST[self.place.kind]):
            for file in _newest_first(files)[most:] if len(files) > most else ():
                file.path.unlink(missing_ok=True)


def forget() -> None:
    """Delete the running notebook's games. The extension's "Start afresh" calls this by name.

    Real games are only moved from their cell, and stay among the folder's earlier games.
    """
    for place, path in _files(_folder()):
        if place.notebook == _notebook():
            with suppress(OSError):
                if place.kind == "board":
                    _move(path, place._replace(notebook="0" * 8, cell="0" * 8))
                else:
                    path.unlink()


def _move(path: Path, place: Place) -> None:
    path.rename(path.with_name("-".join((*place, path.name.rpartition("-")[2]))))


def _notebook() -> str:
    """The kit's extension names the notebook in each request, and Jupyter's server at the start."""
    name = (extension.sent() or {}).get("notebook")
    return _digest(PurePath(name or os.environ.get("JPY_SESSION_NAME", "")).name)


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:8]


def _folder() -> Path | None:
    try:
        return Path.cwd() / FOLDER
    except OSError:  # the working folder has been deleted
        return None


def _files(folder: Path | None) -> list[File]:
    try:
        paths = list(folder.iterdir()) if folder else []
    except OSError:
        return []
    named = ((_NAME.fullmatch(path.name), path) for path in paths)
    return [File(Place(*parts.groups()), path) for parts, path in named if parts]


def _newest_first(files: Iterable[File]) -> list[File]:
    """By the time of their last move. This looks at each file, which is slow in a browser."""
    dated = []
    for file in files:
        with suppress(OSError):
            dated.append((file.path.stat().st_mtime_ns, file))
    return [file for _, file in sorted(dated, reverse=True)]


def _read(files: list[File]) -> Iterator[Saved]:
    """Those that are not damaged, and not from a newer cardgrid."""
    for place, path in files:
        with suppress(ValueError):
            content = save_format.content_of(path)
            yield Saved(*saves.loads(content, path), place, path, content)


def _remove(saved: Saved) -> None:
    """Unless the table that wrote it has moved since."""
    with suppress(OSError):
        if saved.path.read_bytes().rstrip() == saved.content.rstrip():
            saved.path.unlink()


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all, without waiting for the disk as `_files.write` does."""
    if sys.platform == "emscripten":
        _write_over(path, content)
        return
    draft = path.with_suffix(".tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write_over(path: Path, content: bytes) -> None:
    """JupyterLite stores a file in one piece, when it is closed.

    Emptying it first would be stored too, and a reload just then would lose the game. So spaces
    cover what is left of a longer one.
    """
    file = os.open(path, os.O_WRONLY | os.O_CREAT, 0o666)
    try:
        size = os.lseek(file, 0, os.SEEK_END)
        os.lseek(file, 0, os.SEEK_SET)
        os.write(file, content.ljust(size))
    finally:
        os.close(file)
