"""Figures in a notebook's prose, each held by the code in a comment: `5.07<!--= deck.mean -->`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from cardgrid.classroom.answers import brief, described
from cardgrid.classroom.numerals import readings
from cardgrid.i18n import say
from cardgrid.teaching.markup import HELD

_FIGURE = re.compile(
    r"(?<![\w.,])[-−]?\d+(?:[\u202f\u00a0]\d{3}|[.,]\d+)*(?:/\d+|[ \u202f\u00a0]?%)?"
)
_NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|\]\([^)]*\)|<!--(?!=).*?-->|</?[a-z][^>]*>", re.S)
_MEASURED = re.compile(r"%|\.\d|(^|-|−)0,\d|,(\d{1,2}|\d{4,})$")
GIVEN = "given"


@dataclass(frozen=True)
class Claim:
    """The figures of a paragraph that come before a comment, and the comment's code."""

    figures: list[str]
    code: str


def claims(markdown: str) -> Iterator[Claim]:
    """Each stretch of prose, with the code that ends it ("" where nothing does)."""
    pieces = HELD.split(_NOT_PROSE.sub(" ", markdown))
    for prose, code in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        prose = re.sub(r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r" \1/\2", prose)
        prose = re.sub(r"\\[a-z]+", " ", prose.replace(r"\%", "%").replace("{,}", ","))
        yield Claim(_FIGURE.findall(prose), code.strip())


def faults(claim: Claim, names: dict[str, Any]) -> list[str]:
    """What is wrong with a claim, given the notebook's `names`.

    Code that gives several values holds as many figures. A decimal or a percentage must be held.
    """
    try:
        value = eval(f"({claim.code})", names) if claim.code not in ("", GIVEN) else None
    except Exception as error:
        return [say("The comment {code} raised {error}", code=claim.code, error=described(error))]
    values = list(value) if isinstance(value, list | tuple) else [value] * bool(claim.code)
    split = len(claim.figures) - len(values)
    if split < 0:
        return [
            say(
                "The comment {code} gives more values than there are figures before it.",
                code=claim.code,
            )
        ]
    loose = [figure for figure in claim.figures[:split] if _MEASURED.search(figure)]
    found = [
        say(
            "Nothing holds the figure {figure}. Follow it with <!--= code that computes it -->, "
            "or with <!--= given --> if it is no result.",
            figure=figure,
        )
        for figure in loose
    ]
    for figure, value in zip(claim.figures[split:], values, strict=True):
        exact = readings(value)
        right = exact and any(each.rounds(exact[0].value) for each in readings(figure))
        if not right and claim.code != GIVEN:
            got = f"{float(exact[0].value):.6g}" if exact else brief(value)
            found.append(
                say(
                    "The text says {figure}, and {code} is {value}. "
                    "Correct the figure in the text, or the code that computes it.",
                    figure=figure,
                    code=claim.code,
                    value=got,
                )
            )
    return found
