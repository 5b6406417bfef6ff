"""Saving and loading a game, with who sat where."""

from typing import Any

from cardgrid._files import StrPath
from cardgrid.engine import save_format
from cardgrid.engine.game import Game, retell, story_of
from cardgrid.engine.real.game import real_game
from cardgrid.engine.save_format import Seats, Story


def dumps(game: Game, seats: Seats | None = None) -> bytes:
    """The content of a save file."""
    return save_format.encode(story_of(game), seats)


def loads(content: bytes, name: StrPath) -> tuple[Game, Seats]:
    """The game in a save file's content, and who sat where. Errors call the file `name`."""
    return save_format.decode(content, name, _retold)


def save(game: Game, path: StrPath, seats: Seats | None = None, *, overwrite: bool = False) -> None:
    save_format.save(story_of(game), path, seats, overwrite=overwrite)


def read(path: StrPath) -> tuple[Game, Seats]:
    return loads(save_format.content_of(path), path)


def load(path: StrPath) -> Game:
    """The game in a save file.

    Args:
        path: a file that `Game.save` or the table's Save wrote, with this release or an older one.

    >>> import cardgrid as cg
    >>> cg.Game(seed=1).play("flip A1").save("game.json")
    >>> cg.load("game.json").history
    ('flip A1',)
    """
    return read(path)[0]


def _retold(*fields: Any) -> Game:
    story = Story(*fields)
    if story.seed is None:
        return real_game(story.players, story.rules, story.start, story.moves)
    return retell(*fields)
