"""The frame of every page that the teacher's tools write: one file, fit to print.

Its content security policy lets nothing run and nothing be fetched, whatever the page holds.
"""

import re
from collections.abc import Iterable
from html import escape
from pathlib import Path

import mistune
from latex2mathml.converter import convert

from cardgrid.i18n import language
from cardgrid.teaching.markup import without_comments

_MATH = re.compile(r"(```.*?```|`[^`]*`)|(?<!\\)(\$\$?)(?!\$)(.+?)(?<!\\)\2", re.S)
# A decimal comma, a prime and a bar, which print badly on a computer with no font for mathematics.
_MENDS = {
    "</mn><mrow><mo>&#x0002C;</mo></mrow><mn>": ",",
    "<msup>(<mi>.</mi>)(<mi>&#x02032;</mi>)</msup>": r"<mrow>\1\2</mrow>",
    "<mover><mrow>(<mi>.</mi>)</mrow><mo [^>]*>&#x0(?:00AF|2015);</mo></mover>": (
        r'<mrow style="border-top:1px solid;padding-top:1px">\1</mrow>'
    ),
}
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)
# Controls, lone surrogates, and the marks that turn the text after them backwards.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def page(
    title: str,
    body: str,
    *,
    kind: str,
    blanks: Iterable[str] = (),
    heading: str = "",
    style: str = "",
) -> str:
    """A whole page. `body` and `heading` are HTML, `style` is CSS, and the rest is plain text.

    `kind` stands at the top, beside a line to write on for each of `blanks`. The heading is the
    title, unless one is given.
    """
    common = Path(__file__).with_name("pages.css").read_text(encoding="utf-8")
    lines = "".join(f"<span>{text(label)}</span>" for label in blanks)
    return (
        f'<!doctype html>\n<html lang="{language()}"><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{text(title)} ({text(kind)})</title><style>{common}{style}</style>\n"
        f"<header><b>{text(kind)}</b>{lines}</header>\n"
        f"<main><h1>{heading or text(title)}</h1>\n{body}</main></html>\n"
    )


def text(words: object) -> str:
    """Anyone's words as HTML in which they stay words. All that a student wrote goes through it."""
    return escape(printable(str(words)))


def printable(words: str) -> str:
    return _UNPRINTABLE.sub("\ufffd", words.replace("\r", ""))


def inline(words: str) -> str:
    return markdown(words).strip().removeprefix("<p>").removesuffix("</p>")


def markdown(words: str) -> str:
    """Markdown as HTML, with formulas as MathML, which a browser prints with no network.

    HTML passes through it, so it is for the teacher's words and never for a student's.
    """
    formulas = []

    def set_aside(found: re.Match[str]) -> str:
        if found[1]:
            return found[1]
        formulas.append(_formula(found[3], "block" if found[2] == "$$" else "inline"))
        return f"\ue000{len(formulas) - 1}\ue001"

    html = str(mistune.html(_MATH.sub(set_aside, without_comments(words))))
    return re.sub("\ue000(\\d+)\ue001", lambda found: formulas[int(found[1])], html)


def _formula(latex: str, display: str) -> str:
    try:
        formula = convert(latex, display=display)
    except Exception:  # the converter's errors share no base class
        return f"<code>{escape(latex)}</code>"
    for written, better in _MENDS.items():
        formula = re.sub(written, better, formula)
    return formula
