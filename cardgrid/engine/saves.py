"""Saved games: JSON that holds the seed and the moves, and so no face-down card."""

import json
import os
from collections.abc import Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from cardgrid._files import StrPath, write
from cardgrid.engine.game import Game, retell
from cardgrid.engine.position import Position, arguments
from cardgrid.engine.rules import Rules, all_cards
from cardgrid.words import say

FORMAT, VERSION = "cardgrid game", 1
MAX_BYTES = 1_000_000  # some 90,000 moves; a game has a few hundred
MAX_MOVES_TIMES_CARDS = 50_000_000  # a game remembers its piles at every move

Seats = Sequence[str | None]  # for each seat, the name of its bot, or None for a person


def dumps(game: Game, seats: Seats | None = None) -> bytes:
    """The content of a save file."""
    rules = {switch.name: getattr(game.rules, switch.name) for switch in fields(Rules)}
    record: dict[str, Any] = {
        "format": FORMAT,
        "version": VERSION,
        "players": game.players,
        "seats": list(seats or [None] * len(game.players)),
        "rules": rules | {"deck": dict(game.rules.deck)},
        "seed": game.seed,
        "practice": game.practice,
    }
    if start := game._start:
        record["start"] = arguments(start) | {"grids": [str(grid) for grid in start.grids]}
        record["start"].pop("rules", None)
    record["moves"] = game.history
    _check_length(record["moves"], game.rules)
    lines = (f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in record.items())
    content = ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="backslashreplace")
    if len(content) > MAX_BYTES:
        raise ValueError(say("files.game_too_long", most=MAX_BYTES // 1000))
    return content


def loads(content: bytes, name: StrPath) -> tuple[Game, Seats]:
    """The game in a save file's content, and who sat where. Errors call the file `name`."""
    if len(content) > MAX_BYTES:
        raise ValueError(say("files.too_large", path=name, most=MAX_BYTES // 1000))
    try:
        record = json.loads(content)
    except (ValueError, RecursionError) as error:
        why = say("files.not_json", why=error)
        raise ValueError(say("files.damaged", path=name, why=why)) from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise ValueError(say("files.not_a_game", path=name))
    version = record.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ValueError(say("files.newer", path=name, version=version, known=VERSION))
    try:
        return _game(record)
    except (ValueError, TypeError, RecursionError) as error:
        raise ValueError(say("files.damaged", path=name, why=error)) from None


def save(game: Game, path: StrPath, seats: Seats | None = None, *, overwrite: bool = False) -> None:
    replace = _is_empty(path) or overwrite or _continues(game, path)
    write(path, dumps(game, seats), overwrite=replace)


def read(path: StrPath) -> tuple[Game, Seats]:
    try:
        with _file(path).open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(say("files.unreadable", path=path, why=error.strerror)) from error
    return loads(content, path)


def load(path: StrPath) -> Game:
    """The game that `Game.save` wrote to `path`."""
    return read(path)[0]


def _game(record: dict[str, Any]) -> tuple[Game, Seats]:
    def entry(key: str, kind: type, within: dict[str, Any] = record) -> Any:
        if type(within.get(key)) is not kind:
            raise ValueError(say("files.entry", key=key))
        return within[key]

    players, seats, switches = entry("players", list), entry("seats", list), entry("rules", dict)
    if entry("version", int) != VERSION:
        raise ValueError(say("files.entry", key="version"))
    if len(seats) != len(players) or not all(isinstance(seat, str | None) for seat in seats):
        raise ValueError(say("files.entry", key="seats"))
    if set(switches) != {switch.name for switch in fields(Rules)}:
        raise ValueError(say("files.entry", key="rules"))
    deck = {int(value): count for value, count in entry("deck", dict, switches).items()}
    rules = Rules(**switches | {"deck": deck})
    start = Position(**entry("start", dict), rules=rules) if "start" in record else None
    seed, practice, moves = entry("seed", int), entry("practice", bool), entry("moves", list)
    _check_length(moves, rules)
    return retell(players, seed, rules, start, practice, moves), seats


def _check_length(moves: Sequence[object], rules: Rules) -> None:
    cards = len(all_cards(rules))
    if len(moves) > (most := MAX_MOVES_TIMES_CARDS // cards):
        raise ValueError(say("files.too_many_moves", cards=cards, most=most))


def _file(path: StrPath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise ValueError(say("files.not_a_path", path=f"{path!r:.40}"))
    return Path(os.path.expanduser(path))


def _is_empty(path: StrPath) -> bool:
    return os.path.isfile(file := _file(path)) and not file.stat().st_size


def _continues(game: Game, path: StrPath) -> bool:
    """Does `path` hold this same game at an earlier move, so that replacing it loses nothing?"""
    try:
        old = load(path)
    except ValueError:
        return False
    same = all(getattr(old, x) == getattr(game, x) for x in ("players", "seed", "rules", "_start"))
    return same and game.history[: len(old.history)] == old.history
