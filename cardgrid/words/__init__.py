"""The catalogue: what the kit says, in English and in French.

Each `.toml` file here is one topic. `say("moves.round_over")` reads the entry `round_over` of
`moves.toml`, which holds one text for each language, with `{placeholders}`.
"""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import SupportsFloat

LANGUAGES = ("en", "fr")

_chosen = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    """The language in force."""
    return _override.get() or _chosen


def set_language(lang: str) -> None:
    """Show tables, charts, checks and errors in English ("en") or French ("fr") from now on."""
    global _chosen
    _chosen = _known(lang)


@contextmanager
def speaking(lang: str) -> Iterator[None]:
    """Use `lang` inside a `with` block only."""
    token = _override.set(_known(lang))
    try:
        yield
    finally:
        _override.reset(token)


def say(key: str, /, **values: object) -> str:
    """The catalogue's text for "topic.entry", as plain text: escape it before it goes in HTML."""
    topic, _, entry = key.partition(".")
    return entries(topic)[entry][language()].format(**values)


def number(value: SupportsFloat, digits: int = 0, *, signed: bool = False) -> str:
    """A rounded number as the language writes it: "−3.5" or "−3,5"."""
    text = f"{float(value):{'+' if signed else ''}z,.{digits}f}".replace("-", "−")
    return text.replace(",", "\u202f").replace(".", ",") if language() == "fr" else text


def percent(chance: SupportsFloat, digits: int = 0) -> str:
    """A chance between 0 and 1 as "3.3%" or "3,3 %"."""
    return number(100 * float(chance), digits) + ("\u202f%" if language() == "fr" else "%")


@cache
def entries(topic: str) -> dict[str, dict[str, str]]:
    """One topic's entries, each a text by language."""
    return tomllib.loads(Path(__file__).with_name(f"{topic}.toml").read_text(encoding="utf-8"))


def _known(lang: str) -> str:
    if lang not in LANGUAGES:
        raise ValueError(f"Unknown language {lang!r}: use 'en' or 'fr'.")
    return lang
