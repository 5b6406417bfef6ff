"""What the kit says, in the user's language.

A sentence is written in English where it is used: `say("It is {name}'s turn.", name=name)`. Each
other language is one record in `LANGUAGES` and one gettext catalogue in `locale/`.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import SupportsFloat

LOCALE = Path(__file__).with_name("locale")

Entry = tuple[str, str]  # a context, which is mostly empty, and an English text


@dataclass(frozen=True)
class Language:
    """All that differs between languages, but for the sentences."""

    catalogue: Path | None = None
    decimal_mark: str = "."
    thousands_mark: str = ","
    percent_sign: str = "%"
    csv_separator: str = ","  # the one that a spreadsheet set to this language expects
    jupyter_locale: str = ""  # of JupyterLab's menus
    question_headings: tuple[str, ...] = ("Exercise", "Question")  # in a lesson's notebook
    notes_heading: str = "Teacher's notes"
    unbroken_space: str = ""  # a pattern for the spaces at which a line must not break
    singular: str = ""  # a pattern for the figures after which "{n} points" loses its s


LANGUAGES = {
    "en": Language(),
    "fr": Language(
        catalogue=LOCALE / "fr.po",
        decimal_mark=",",
        thousands_mark="\u202f",
        percent_sign="\u202f%",
        csv_separator=";",
        jupyter_locale="fr_FR",
        question_headings=("Exercice", "Question"),
        notes_heading="Notes pour l'enseignant",
        unbroken_space=r" (?=[:;?!%»])|(?<=«) ",
        singular=r"[-−+]?[01](,\d+)?( ± .*)?",
    ),
}

_chosen = "en"
_override: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    """The code of the language in force."""
    return _override.get() or _chosen


def customs() -> Language:
    """The record of the language in force."""
    return LANGUAGES[language()]


def set_language(lang: str) -> None:
    """Show tables, charts, checks and errors in this language from now on.

    Args:
        lang: "en" for English or "fr" for French.

    >>> import cardgrid as cg
    >>> cg.set_language("fr")
    >>> cg.Game().players
    ('Joueur 1', 'Joueur 2')
    >>> cg.set_language("en")
    """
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


def say(english: str, /, **values: object) -> str:
    """A sentence with its `{placeholders}` filled, as plain text: escape it for HTML."""
    return _filled(translated(english), values)


def say_as(context: str, english: str, /, **values: object) -> str:
    """`say`, for English that has two translations. `context` tells the translator which."""
    return _filled(translated(english, context), values)


def _filled(text: str, values: dict[str, object]) -> str:
    """French keeps the singular under 2: "1,6 point"."""
    if "} points" in text and (singular := customs().singular):
        for name, value in values.items():
            if re.fullmatch(singular, str(value)):
                text = text.replace(f"{{{name}}} points", f"{{{name}}} point")
    return text.format(**values)


def phrase(english: str, /) -> str:
    """Mark a sentence for the catalogue, where it is chosen before it is given to `say`."""
    return english


def translated(english: str, context: str = "") -> str:
    """The catalogue's text, placeholders and all, or the English if it has none.

    A translator may type an ordinary space where the language wants one that does not break.
    """
    path, space = customs().catalogue, customs().unbroken_space
    text = read_catalogue(path).get((context, english)) if path else None
    return re.sub(space, "\u00a0", text) if text and space else text or english


def number(value: SupportsFloat, digits: int = 0, *, signed: bool = False) -> str:
    """A rounded number as the language writes it: "−3.5" or "−3,5"."""
    text, marks = f"{float(value):{'+' if signed else ''}z,.{digits}f}", customs()
    whole, point, decimals = text.replace("-", "−").partition(".")
    return whole.replace(",", marks.thousands_mark) + (point and marks.decimal_mark) + decimals


def percent(chance: SupportsFloat, digits: int = 0) -> str:
    """A chance between 0 and 1 as "3.3%" or "3,3 %"."""
    return number(100 * float(chance), digits) + customs().percent_sign


@cache
def read_catalogue(path: Path) -> dict[Entry, str]:
    """A .po file's translations, less those that are empty or marked as needing work.

    The standard library reads only compiled catalogues, which would go stale beside the .po.
    """
    found = {}
    for block in re.split(r"\n\s*\n", path.read_text(encoding="utf-8-sig")):
        fields = dict(re.findall(r'(?m)^(msg\w+)((?:\s*".*")+)', block))
        context, english, text = (_text(fields.get(f"msg{f}", "")) for f in ("ctxt", "id", "str"))
        if english and text and not re.search(r"(?m)^#,.*\bfuzzy\b", block):
            found[context, english] = text
    return found


def _text(quoted: str) -> str:
    """One text from its quoted lines, whose escapes are those of C and of Python."""
    joined = "".join(re.findall(r'"(.*)"', quoted))
    return str(ast.literal_eval(f'"{joined}"')) if "\\" in joined else joined


def _known(lang: str) -> str:
    if not isinstance(lang, str) or lang not in LANGUAGES:
        choices = say(" or ").join(map(repr, LANGUAGES))
        raise ValueError(
            say("Unknown language {lang}: use {choices}.", lang=repr(lang), choices=choices)
        )
    return lang
