"""Computed sentences and small tables, for a notebook or a control."""

import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from html import escape
from numbers import Integral, Real
from typing import Any, SupportsFloat

from cardgrid._errors import WrongType, need_list, need_text
from cardgrid.display.plain_text import as_text
from cardgrid.engine.rules import whole
from cardgrid.i18n import number, percent, say


@dataclass(frozen=True, repr=False)
class Shown:
    """The same thing as text, which nbval compares, and as HTML."""

    _text: str
    _html: str

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html


def prose(text: str) -> Shown:
    """Sentences that hold computed figures.

    Args:
        text: the sentences. `**bold**` and blank lines work; HTML does not.

    >>> from cardgrid.classroom import prose
    >>> prose(f"A grid has **{3 * 4}** cards.")
    A grid has 12 cards.
    """
    need_text(text, "text")
    marked = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text))
    paragraphs = "".join(f"<p>{paragraph}</p>" for paragraph in marked.split("\n\n"))
    return Shown(text.replace("**", ""), as_text(paragraphs, "max-width:46em"))


def as_number(value: SupportsFloat, digits: int = 2, *, signed: bool = False) -> str:
    """A rounded number as the reader's language writes it: "−1,234.5", or "−1 234,5" in French.

    Args:
        value: any number, a fraction too.
        digits: how many decimals it gets.
        signed: whether a positive one gets a plus sign.

    >>> from cardgrid.classroom import as_number
    >>> as_number(76 / 15)
    '5.07'
    """
    return number(_real(value), whole(digits, "digits", 0, 100), signed=bool(signed))


def as_percent(chance: SupportsFloat, digits: int = 1) -> str:
    """A probability as a percentage in the reader's language: "46.7%", or "46,7 %" in French.

    Args:
        chance: a number, of which 1 is 100%.
        digits: how many decimals it gets.

    >>> from cardgrid.classroom import as_percent
    >>> as_percent(7 / 15)
    '46.7%'
    """
    return percent(_real(chance), whole(digits, "digits", 0, 100))


def _real(value: Any) -> float:
    try:
        return float(value + 0)
    except (TypeError, OverflowError):
        raise WrongType(say("This needs a number, not {value}.", value=f"{value!r:.40}")) from None


def tabulate(
    rows: Iterable[Iterable[Any]] | Mapping[Any, Any], headings: Iterable[str], *, digits: int = 2
) -> Shown:
    """A small table.

    Args:
        rows: the rows, or a mapping from each row's first cell to the rest.
        headings: one for each column.
        digits: how many decimals fractions and floats get.

    >>> from cardgrid.classroom import tabulate
    >>> tabulate({0: 15 / 150, 1: 10 / 150}, ["Card", "Chance"])
    Card  Chance
       0    0.10
       1    0.07
    """
    need_list(rows, "rows")
    need_list(headings, "headings")
    if isinstance(rows, Mapping):
        rows = [(k, *v) if isinstance(v, list | tuple) else (k, v) for k, v in rows.items()]
    rows = list(rows)
    for at, row in enumerate(rows):
        need_list(row, f"rows[{at}]")
    digits = whole(digits, "digits", 0, 100)
    head = [str(heading) for heading in headings]
    body = [[_cell(value, digits) for value in row] for row in rows]
    if any(len(row) != len(head) for row in body):
        raise ValueError(
            say("Each row needs {count} values, one for each heading.", count=len(head))
        )
    widths = [max(map(len, column)) for column in zip(head, *body, strict=True)]
    text = "\n".join("  ".join(map(str.rjust, row, widths)) for row in [head, *body])
    html = _row(head, "th") + "</thead><tbody>" + "".join(_row(row, "td") for row in body)
    style = "margin-left:0;font-size:inherit;font-variant-numeric:tabular-nums"
    return Shown(text, as_text(f'<table style="{style}"><thead>{html}</tbody></table>'))


def note(html: str, colour: str) -> str:
    """HTML in a tinted box with a coloured edge, which suits a light or a dark page."""
    style = f"border-left:4px solid {colour};background:{colour}1f;padding:8px 12px;max-width:46em"
    return f'<div style="{style};line-height:1.5">{html}</div>'


def _cell(value: Any, digits: int) -> str:
    if isinstance(value, bool) or not isinstance(value, Real):
        return "" if value is None else str(value)
    return (
        number(value, 0 if isinstance(value, Integral) else digits) if math.isfinite(value) else "–"
    )


def _row(cells: list[str], tag: str) -> str:
    sides = ["left"] + ["right"] * (len(cells) - 1)
    inner = (
        f'<{tag} style="text-align:{side}">{escape(cell)}</{tag}>'
        for side, cell in zip(sides, cells, strict=True)
    )
    return f"<tr>{''.join(inner)}</tr>"
