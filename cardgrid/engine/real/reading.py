"""`cg.read_game`: a whole text in the notation, with errors that give their line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

from cardgrid._files import StrPath, text_of
from cardgrid.engine import save_format
from cardgrid.engine.game import Game
from cardgrid.engine.position import Position
from cardgrid.engine.real import notation
from cardgrid.engine.real.game import RealGame, real_game
from cardgrid.engine.rules import Rules
from cardgrid.i18n import say

MAX_BYTES = 2_000_000  # a family's game takes 5 kB

Line = tuple[int, str]  # its number, and its text without the remark


def read_game(source: StrPath) -> Game:
    """A game played with real cards, from its text. It has no seed, and may stop anywhere.

    Args:
        source: the text, or a file that holds it, of at most 2 MB. `game.notation()` writes one.

    >>> import cardgrid as cg
    >>> game = cg.read_game('''
    ...     players: Ada, Bo
    ...     discard 5
    ...     flip A1 7
    ...     flip B1 -1
    ... ''')
    >>> game.seed, game.position.grids[0]
    (None, '7 -1 ? ? / ? ? ? ? / ? ? ? ?')
    """
    if isinstance(source, str) and _is_text(source):
        return from_text(source)
    return from_bytes(save_format.content_of(source, MAX_BYTES))


def from_bytes(content: bytes) -> RealGame:
    """The game in a file's content, as any editor saves it."""
    _check_size(content)
    return from_text(text_of(content))


def from_text(text: str) -> RealGame:
    _check_size(text)
    text = text.removeprefix("\ufeff")
    _check_format(text)
    numbered = enumerate(map(notation.without_remark, re.split(r"\r\n?|\n", text)), 1)
    lines = [(number, line) for number, line in numbered if line]
    body = next((i for i, (_, line) in enumerate(lines) if not _is_heading(line)), len(lines))
    game = _begun(lines[:body])
    save_format.check_length(lines, game.rules)
    for line in lines[body:]:
        with _at(line, "" if game.position.over else game.players[game.position.turn]):
            _check_line(line[1])
            game = game.play(line[1])
    return game


def _check_line(line: str) -> None:
    """Name the slips that `play` would take for something else."""
    first, *others = (notation.keyword(word) for word in re.split(r"[\s,;:]+", line))
    if first not in _LINE_WORDS and set(others) & set(_LINE_WORDS):
        raise ValueError(
            say("Begin the line with its move, as in “draw 9”. The kit knows whose turn it is.")
        )
    if _is_heading(line):
        raise ValueError(say("Headings come before the moves. Move this one up."))
    if first != "first" and set(others) & set(_LINE_WORDS):
        raise ValueError(say("Write each move on a line of its own: a draw is one move."))


def _is_text(source: str) -> bool:
    found = notation.heading(source.lstrip("\ufeff"))
    return not source or bool(re.search("[\r\n]", source) or (found and len(found[0]) > 1))


def _is_heading(line: str) -> bool:
    found = notation.heading(line)
    return bool(found and found[0].split("_")[0] not in _MOVE_WORDS)


_MOVE_WORDS = ("discard", "first", "reveal", "draw", "flip", "take", "swap")
_LINE_WORDS = (*_MOVE_WORDS, "clear", "keep")


def _begun(lines: list[Line]) -> RealGame:
    """The game that the headings describe."""
    headings = [(line, *found) for line in lines if (found := notation.heading(line[1]))]
    headings.sort(key=lambda each: each[1] != "players")
    given: dict[str, Any] = {}
    players: tuple[str, ...] = ()
    switches = {field.name for field in fields(Rules)}
    for line, name, value in headings:
        with _at(line):
            if name in given and name != "grid":
                raise ValueError(say("This heading is given twice. Keep one."))
            if name in notation.START and not players:
                break
            read = notation.read_heading(name, value, players)
            given[name] = [*given.get(name, ()), read] if name == "grid" else read
            if name == "players":
                players = Game(read, 0).players
            elif name in switches:
                Rules(**{name: read})
    if not players:
        raise ValueError(
            say("A game’s text begins with its players, on a line such as “players: Ada, Bo”.")
        )
    rules = Rules(**{name: given[name] for name in switches & given.keys()})
    start = {notation.START[name]: given[name] for name in notation.START.keys() & given.keys()}
    with _at(next((line for line, name, _ in headings if name in notation.START), headings[0][0])):
        if not start:
            return real_game(players, rules)
        position = Position(start.pop("grids", ()), start.pop("discard", ()), **start, rules=rules)
        return real_game(players, rules, position)


@contextmanager
def _at(line: Line, mover: str = "") -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        number, text = line
        shown = text if len(text) <= 60 else f"{text[:60]}…"
        values = {"number": number, "text": shown, "name": mover, "why": error}
        raise type(error)(
            say(
                "Line {number}, “{text}” ({name} to move): {why}"
                if mover
                else "Line {number}, “{text}”: {why}",
                **values,
            )
        ) from None


def _check_size(content: str | bytes) -> None:
    if len(content) > MAX_BYTES:
        raise ValueError(
            say(
                "This is too large to be a game’s text (over {most} MB). Check that it is the "
                "right one.",
                most=MAX_BYTES // 10**6,
            )
        )


def _check_format(text: str) -> None:
    if text.lstrip().startswith("{") and f'"{save_format.FORMAT}"' in text:
        raise ValueError(say("This is a saved game, not a game’s text. Open it with cg.load."))
    signed = re.match(rf"(?i)\s*{notation.SIGNATURE}([0-9]{{1,6}})", text)
    if signed and int(signed[1]) > notation.VERSION:
        raise ValueError(
            say(
                "This text is in notation {version}, and this cardgrid reads up to {known}. "
                "Upgrade cardgrid to open it.",
                version=signed[1],
                known=notation.VERSION,
            )
        )
