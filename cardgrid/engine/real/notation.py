"""A game as text: `name: value` headings, then a line for each move. See docs/real-games.md."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from cardgrid.engine.grid import card_value, tokens
from cardgrid.engine.position import Position, arguments
from cardgrid.engine.rules import DEFAULT, SWITCHES, Rules
from cardgrid.i18n import LANGUAGES, say, say_as, speaking

VERSION = 1
SIGNATURE = "# cardgrid game, notation "

# The headings of a game that begins in mid-round, and the argument of `Position` that each gives.
START = {name: name for name in ("turn", "drawn", "closer", "totals", "pile", "pending", "starter")}
START |= {"grid": "grids", "discards": "discard"}
HEADINGS = ("players", *SWITCHES, "target", "deck", *START)
_SEATS = ("turn", "closer", "starter")

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_BY_NUMBER = r"(?i)seat ([1-8])"  # for one of two players with the same name


def write(
    players: Sequence[str], rules: Rules, start: Position | None, lines: Iterable[str]
) -> str:
    """The text of a game. It is always in English, like the moves in Python."""
    headings = [("players", ", ".join(map(_quoted, players)))]
    for switch in SWITCHES:
        if getattr(rules, switch) != getattr(DEFAULT, switch):
            headings.append((switch, "yes" if getattr(rules, switch) else "no"))
    if rules.target != DEFAULT.target:
        headings.append(("target", str(rules.target)))
    if rules.deck != DEFAULT.deck:
        headings.append(("deck", ", ".join(f"{value}={n}" for value, n in rules.deck.items())))
    if start:
        headings += _start_headings(start, players)
    text = [f"{SIGNATURE}{VERSION}", *(f"{name}: {value}".rstrip() for name, value in headings)]
    for line in lines:
        word, _, rest = line.partition(" ")
        text += [""] * (word == "discard")
        text.append(
            f"first {_called(seat_of(rest, players), players)}" if word == "first" else line
        )
    return "\n".join(text) + "\n"


def without_remark(line: str) -> str:
    """A line up to its `#`, which inside a quoted name begins no remark."""
    return re.sub(f"({_QUOTED})|#.*", lambda found: found[1] or "", line).strip()


def keyword(typed: str) -> str:
    """A word of the notation, in English, from any letter case and any of the kit's languages."""
    return _keywords().get(_plain(typed), _plain(typed))


def heading(line: str) -> tuple[str, str] | None:
    """The name and the value of a line such as `target: 50`."""
    name, colon, value = line.partition(":")
    if not (colon and re.fullmatch(r"[\w -]+", name.strip())):
        return None
    return re.sub(r"[ -]+", "_", keyword(name)), value.strip()


def read_heading(name: str, value: str, players: Sequence[str]) -> Any:
    """What a heading gives to `Game`, `Rules` or `Position`."""
    if name not in HEADINGS:
        raise ValueError(
            say("No heading has that name. Use one of: {names}.", names=", ".join(HEADINGS))
        )
    if name == "players":
        names = [part for part in re.findall(rf"\s*{_QUOTED}|[^,;]+", value) if part.strip()]
        if len(names) == 1 and " " in value:
            raise ValueError(say("Put commas between the names, as in “players: Ada, Bo”."))
        return int(value) if re.fullmatch(r"[0-9]{1,3}", value) else list(map(_unquoted, names))
    if name in SWITCHES:
        if keyword(value) not in ("yes", "no", "true", "false"):
            raise ValueError(say("Write yes or no."))
        return keyword(value) in ("yes", "true")
    if name == "deck":
        numbers = [_number(part) for part in tokens(re.sub("[=:{}]", " ", value))]
        if len(numbers) % 2 or len(set(numbers[::2])) < len(numbers) / 2:
            raise ValueError(say("Give each value once, with its count, such as: 0=20, 1=20."))
        return dict(zip(numbers[::2], numbers[1::2], strict=True))
    if name in _SEATS:
        return seat_of(value, players)
    return _number(" ".join(tokens(value))) if name in ("target", "drawn") else value


def seat_of(typed: str, players: Sequence[str]) -> int:
    """The seat of the player so named."""
    numbered = re.fullmatch(_BY_NUMBER, typed.strip())
    if numbered and int(numbered[1]) <= len(players):
        return int(numbered[1]) - 1
    name = _unquoted(typed)
    seats = [seat for seat, player in enumerate(players) if player == name]
    seats = seats or [seat for seat, player in enumerate(players) if _plain(player) == _plain(name)]
    if len(seats) == 1:
        return seats[0]
    raise ValueError(
        say(
            "Name one player: {names}.",
            names=", ".join(_called(seat, players) for seat in range(len(players))),
        )
    )


def _start_headings(start: Position, players: Sequence[str]) -> list[tuple[str, str]]:
    given, headings = arguments(start), [("grid", str(grid)) for grid in start.grids]
    for name, argument in sorted(START.items()):
        if name != "grid" and (value := given.get(argument)) is not None:
            value = _called(value, players) if name in _SEATS else value
            headings.append((name, " ".join(map(str, value if type(value) is list else [value]))))
    return headings


def _called(seat: int, players: Sequence[str]) -> str:
    return _quoted(players[seat]) if players.count(players[seat]) == 1 else f"seat {seat + 1}"


def _quoted(name: str) -> str:
    if name == name.strip() and not re.search(r'[,;:#"]', name) and not re.match(_BY_NUMBER, name):
        return name if name.isprintable() else json.dumps(name)
    return json.dumps(name, ensure_ascii=not name.isprintable())


def _unquoted(typed: str) -> str:
    typed = typed.strip()
    try:
        return str(json.loads(typed)) if re.fullmatch(_QUOTED, typed) else typed
    except ValueError:
        return typed[1:-1]


def _number(typed: str) -> int:
    try:
        return int(typed) if re.fullmatch(r"[0-9]{5}", typed) else card_value(typed)
    except ValueError:
        raise ValueError(say("Write a whole number, not {text}.", text=f"{typed!r:.20}")) from None


def _plain(text: str) -> str:
    """In lower case, with no accents."""
    letters = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


@cache
def _keywords() -> dict[str, str]:
    found: dict[str, str] = {}
    for lang in LANGUAGES:
        with speaking(lang):
            for english, forms in _forms().items():
                found |= {_plain(form): english for form in forms.split(",")}
    return found


def _forms() -> dict[str, str]:
    """Each word in the language in force. A translation may list several forms, with commas."""
    return {
        "players": say_as("notation", "players"),
        "yes": say_as("notation", "yes"),
        "no": say_as("notation", "no"),
        "discard": say_as("notation", "discard"),
        "first": say_as("notation", "first"),
        "reveal": say_as("notation", "reveal"),
        "flip": say_as("notation", "flip"),
        "take": say_as("notation", "take"),
        "draw": say_as("notation", "draw"),
        "swap": say_as("notation", "swap"),
        "clear": say_as("notation", "clear"),
        "keep": say_as("notation", "keep"),
    }
