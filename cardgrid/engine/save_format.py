"""The file of a saved game: JSON that holds the seed and the moves, and so no face-down card.

Version 2 adds games played with real cards: no seed, and each move with the card that it showed.
A dealt game is still written as version 1, so that every release opens it.
"""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any, NamedTuple, TypeVar

from cardgrid._files import StrPath, named, write
from cardgrid.engine.moves import read_move
from cardgrid.engine.position import Position, arguments
from cardgrid.engine.rules import Rules, all_cards
from cardgrid.i18n import say

FORMAT, VERSION = "cardgrid game", 2
MAX_BYTES = 1_000_000  # some 90,000 moves; a game has a few hundred
MAX_MOVES_TIMES_CARDS = 50_000_000  # a game remembers its piles at every move

Seats = Sequence[str | None]  # for each seat, the name of its bot, or None for a person


T = TypeVar("T")


class Story(NamedTuple):
    """All that it takes to play a game again."""

    players: tuple[str, ...]
    seed: int | None
    rules: Rules
    start: Position | None  # where the game began, if not with a deal
    practice: bool
    moves: tuple[str, ...]  # with no seed, the lines of the notation


def encode(story: Story, seats: Seats | None = None) -> bytes:
    """The content of a save file."""
    rules = {switch.name: getattr(story.rules, switch.name) for switch in fields(Rules)}
    record: dict[str, Any] = {
        "format": FORMAT,
        "version": 2 if story.seed is None else 1,
        "players": story.players,
        "seats": list(seats or [None] * len(story.players)),
        "rules": rules | {"deck": dict(story.rules.deck)},
        "seed": story.seed,
        "practice": story.practice,
    }
    if start := story.start:
        record["start"] = arguments(start) | {"grids": [str(grid) for grid in start.grids]}
        record["start"].pop("rules", None)
    record["moves"] = story.moves
    check_length(record["moves"], story.rules)
    lines = (f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in record.items())
    content = ("{\n" + ",\n".join(lines) + "\n}\n").encode(errors="backslashreplace")
    if len(content) > MAX_BYTES:
        raise ValueError(
            say(
                "This game is too long to save: the limit is {most} kB. Play to a lower target.",
                most=MAX_BYTES // 1000,
            )
        )
    return content


def decode(content: bytes, name: StrPath, retell: Callable[..., T]) -> tuple[T, Seats]:
    """What `retell` makes of the `Story` in a file, and who sat where. Errors call it `name`."""
    if len(content) > MAX_BYTES:
        raise ValueError(
            say(
                "{path} is too large to be a saved game (over {most} kB). "
                "Check that it is the right file.",
                path=name,
                most=MAX_BYTES // 1000,
            )
        )
    try:
        record = json.loads(content)
    except (ValueError, RecursionError) as error:
        why = say("It is not complete JSON ({why}).", why=error)
        raise ValueError(
            say("{path} is damaged. {why} Load another copy of it.", path=name, why=why)
        ) from None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise ValueError(
            say("{path} is not a saved cardgrid game. Choose a file that Save made.", path=name)
        )
    version = record.get("version")
    if isinstance(version, int) and version > VERSION:
        raise ValueError(
            say(
                "{path} was saved by a newer cardgrid (format version {version}; this one reads "
                "up to {known}). Upgrade cardgrid to open it.",
                path=name,
                version=version,
                known=VERSION,
            )
        )
    switches = record["rules"] if isinstance(record.get("rules"), dict) else {}
    if unknown := sorted(set(switches) - {switch.name for switch in fields(Rules)}):
        raise ValueError(
            say(
                "{path} uses a rule that this cardgrid does not know ({rule}). "
                "Upgrade cardgrid to open it.",
                path=name,
                rule=f"{unknown[0]:.40}",
            )
        )
    try:
        story, seats = _story(record)
        return retell(*story), seats
    except (ValueError, TypeError, RecursionError) as error:
        raise ValueError(
            say("{path} is damaged. {why} Load another copy of it.", path=name, why=error)
        ) from None


def save(
    story: Story, path: StrPath, seats: Seats | None = None, *, overwrite: bool = False
) -> None:
    replace = _is_empty(path) or overwrite or _continues(story, path)
    write(path, encode(story, seats), overwrite=replace)


def content_of(path: StrPath, most: int = MAX_BYTES) -> bytes:
    """A file, or enough of it to show that it has more than `most` bytes."""
    try:
        with named(path).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise ValueError(
            say(
                "Could not read {path} ({why}). Check the file's name and folder.",
                path=path,
                why=error.strerror,
            )
        ) from error


def _story(record: dict[str, Any]) -> tuple[Story, Seats]:
    def entry(key: str, kind: type, within: dict[str, Any] = record) -> Any:
        if type(within.get(key)) is not kind:
            raise ValueError(say('Its "{key}" entry is missing or of the wrong kind.', key=key))
        return within[key]

    players, seats, switches = entry("players", list), entry("seats", list), entry("rules", dict)
    if entry("version", int) < 1:
        raise ValueError(say('Its "{key}" entry is missing or of the wrong kind.', key="version"))
    if len(seats) != len(players) or not all(isinstance(seat, str | None) for seat in seats):
        raise ValueError(say('Its "{key}" entry is missing or of the wrong kind.', key="seats"))
    if not {"target", "deck"} <= set(switches):  # a switch that is left out has its default
        raise ValueError(say('Its "{key}" entry is missing or of the wrong kind.', key="rules"))
    deck = {int(value): count for value, count in entry("deck", dict, switches).items()}
    rules = Rules(**switches | {"deck": deck})
    start = Position(**entry("start", dict), rules=rules) if "start" in record else None
    real = record["version"] >= 2 and record.get("seed", 0) is None
    seed = None if real else entry("seed", int)
    practice, moves = entry("practice", bool), entry("moves", list)
    check_length(moves, rules)
    moves = tuple(moves if real else map(read_move, moves))
    return Story(tuple(players), seed, rules, start, practice, moves), seats


def check_length(moves: Sequence[object], rules: Rules) -> None:
    cards = len(all_cards(rules))
    if len(moves) > (most := MAX_MOVES_TIMES_CARDS // cards):
        raise ValueError(
            say(
                "With a deck of {cards} cards, a saved game holds at most {most} moves. "
                "Use a smaller deck or a lower target.",
                cards=cards,
                most=most,
            )
        )


def _is_empty(path: StrPath) -> bool:
    return os.path.isfile(file := named(path)) and not file.stat().st_size


def _continues(story: Story, path: StrPath) -> bool:
    """Does `path` hold this same game at an earlier move, so that replacing it loses nothing?"""
    try:
        old, _ = decode(content_of(path), path, Story)
    except ValueError:
        return False
    return old == story._replace(practice=old.practice, moves=story.moves[: len(old.moves)])
