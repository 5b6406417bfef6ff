"""A student's guesses and first tries, which the extension keeps in the notebook's metadata.

docs/coming-back.md gives the format. It holds what the student gave, and never a true answer.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from cardgrid.display.extension import KEY, sent
from cardgrid.i18n import say

METADATA = "cardgrid_attempts"
VERSION = 1
LARGEST_GUESS = 10**15


@dataclass(frozen=True)
class Guessed:
    """A locked-in guess: a number (0.3 for 30%), or an option's text and its place from 0."""

    guess: float | str
    typed: str = ""
    option: int | None = None
    time: str = ""
    lang: str = ""  # of the option's text


@dataclass(frozen=True)
class FirstTry:
    """The first answer that was checked, and the cell's text at that moment."""

    right: bool
    answer: str = ""
    code: str = ""
    time: str = ""


@dataclass(frozen=True)
class Attempts:
    """By the name of each prediction and exercise. `afresh` is the time of the last fresh start."""

    guesses: dict[str, Guessed] = field(default_factory=dict)
    first_tries: dict[str, FirstTry] = field(default_factory=dict)
    afresh: str = ""


def read_attempts(notebook: Mapping[str, Any]) -> Attempts:
    """The attempts in a notebook's JSON. An entry that is damaged is left out."""
    kept = _mapping(notebook.get("metadata")).get(METADATA)
    if kept is None:
        return Attempts()
    if (version := _mapping(kept).get("version")) != VERSION:
        raise ValueError(
            say(
                "This notebook’s guesses are in format {version}, and this kit reads format "
                "{known}. Update cardgrid.",
                version=f"{version!r:.20}",
                known=VERSION,
            )
        )
    guesses, tries = _mapping(kept.get("guesses")), _mapping(kept.get("first_tries"))
    return Attempts(
        {name: each for name in guesses if (each := _guessed(guesses[name]))},
        {name: first for name in tries if (first := _first_try(tries[name]))},
        _text(kept, "afresh"),
    )


def earlier_guesses() -> dict[str, Guessed | None]:
    """The guesses that the notebook of the running cell holds. A damaged one is None."""
    return {name: _guessed(each) for name, each in _mapping((sent() or {}).get("guesses")).items()}


def _guessed(entry: object) -> Guessed | None:
    entry = _mapping(entry)
    guess, option = entry.get("guess"), entry.get("option")
    if isinstance(guess, bool) or not isinstance(guess, int | float | str):
        return None
    if not (isinstance(guess, str) or abs(guess) <= LARGEST_GUESS):
        return None
    place = option if type(option) is int and option >= 0 else None
    return Guessed(guess, _text(entry, "typed"), place, _text(entry, "time"), _text(entry, "lang"))


def try_metadata(name: str, answer: str, *, right: bool) -> dict[str, Any]:
    """What a verdict's output carries, so that the extension can keep it if it is the first."""
    if sent() is None:
        return {}
    return {KEY: {"exercise": name, "right": right, "answer": answer}}


def _first_try(entry: object) -> FirstTry | None:
    entry = _mapping(entry)
    if not isinstance(entry.get("right"), bool):
        return None
    return FirstTry(entry["right"], *(_text(entry, key) for key in ("answer", "code", "time")))


def _mapping(value: object) -> Mapping[str, Any]:
    return value if isinstance(value, Mapping) else {}


def _text(entry: Mapping[str, Any], key: str) -> str:
    return value if isinstance(value := entry.get(key), str) else ""
