"""One cell of a sheet: where it is, and what its text can mean."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cardgrid.classroom.sheets.headings import keyword, plain

_ROUND = r"(?:rounds?|manche|tour|hand|turn|game|partie|rnd|rd|no?|[rmt#])"
_ROUND_LABEL = re.compile(
    rf"(?:{_ROUND} ?(?:no? ?|#)?)?(\d{{1,4}})(?: 0+)?"
    rf"(?: ?(?:st|nd|rd|th|ere?|re|e|eme))?(?: {_ROUND})?"
)
_NUMBER = r"[+-]? ?\d{1,15}(?:[.,]\d{1,20})?(?:e[+-]?\d{1,2})?"
_SCORE = re.compile(
    rf"(?P<star>\*)? ?(?:(?P<before>{_NUMBER}) ?(?:[x*] ?2|\(x ?2\))"
    rf"(?: ?= ?(?P<product>{_NUMBER}))?"
    rf"|2 ?x ?(?P<after>{_NUMBER})|(?P<plain>{_NUMBER}))(?: ?(?:pts?|points?))? ?(?P<mark>\*)?"
)
_ABSENT = re.compile(r"[-:/.x]*|abs\.?|absente?|absent\(e\)|away|n/?a|nan")
_DATE = re.compile(r"\d{1,4}[-/:]\d{1,2}\b.*|\d{1,2}\.\d\d\.\d+|\d{1,2}-[^\W\d]{3,5}\.?")
_SIGNS = str.maketrans("−–—‐‑‒－＋×✕＊★", "-------+xx**")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
# An apostrophe that keeps a spreadsheet from reading what follows as a formula.
_GUARD = re.compile(r"^'|(?<=[;,])'(?=\s*[-=+@'\"])")


class Score(NamedTuple):
    """A score as written: "18x2" is 36 points, doubled, by the closer."""

    points: int
    closer: bool = False
    doubled: bool = False


@dataclass(frozen=True)
class Cell:
    """A cell's text and its place, counted from 0.

    `flaw` is "merged" for a cell under its neighbour, "missing" past the end of a short line, and
    "hidden" for one that the spreadsheet does not show.
    """

    text: str
    row: int
    column: int
    flaw: str = ""

    @property
    def address(self) -> str:
        """The cell as a spreadsheet names it: "C4"."""
        letters, left = "", self.column + 1
        while left:
            left, letter = divmod(left - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row + 1}"

    @cached_property
    def score(self) -> Score | None:
        found = _SCORE.fullmatch(self._signs)
        if not found:
            return None
        doubled = not found["plain"]
        points = _value(found["plain"] or found["before"] or found["after"])
        if not points.is_integer() or (found["product"] and _value(found["product"]) != 2 * points):
            return None
        starred = bool(found["star"] or found["mark"])
        return Score(int(points) * (2 if doubled else 1), doubled or starred, doubled)

    @cached_property
    def value(self) -> float | None:
        """Its number, even if that is no score."""
        if self.score:
            return self.score.points
        return _value(self._signs) if re.fullmatch(_NUMBER, self._signs) else None

    @cached_property
    def absent(self) -> bool:
        """Is it empty, or a mark for "did not play"?"""
        return bool(_ABSENT.fullmatch(self._signs))

    @cached_property
    def keyword(self) -> str | None:
        """Which kind of heading it is, if any."""
        return keyword(self.text) if self._words else None

    @cached_property
    def round_number(self) -> int | None:
        """3 for "3", "Round 3", "M3" or "3e manche"."""
        if self.score:
            return self.score.points if self.score.points >= 0 else None
        found = _ROUND_LABEL.fullmatch(self._words)
        return int(found[1]) if found else None

    @cached_property
    def numeric(self) -> bool:
        """Does it look like a try at a number: "2o", "12.5", a date, "#REF!"?"""
        return bool(self.score or re.match(r"[-+(*]* ?\d|#[a-z/0]+[!?]|#n/a", self._signs))

    @cached_property
    def is_name(self) -> bool:
        """Could it only be somebody's name, or a remark?"""
        mark = self.absent and self.text not in ("X", "Na", "Nan")  # these are names too
        return not (mark or self.numeric or self.keyword or self.round_number is not None)

    @property
    def name(self) -> str:
        return _GUARD.sub("", self.text)

    @property
    def quoted(self) -> str:
        """Enough of its text for a message."""
        return self.text if len(self.text) <= 40 else self.text[:39] + "…"

    @property
    def is_date(self) -> bool:
        return bool(_DATE.fullmatch(self.text))

    @cached_property
    def _signs(self) -> str:
        return self.text.translate(_SIGNS).lower()

    @cached_property
    def _words(self) -> str:
        return "" if self.text.startswith("'") else plain(self.text[:80])


Line = Sequence[Cell]
Grid = Sequence[Line]


def turn(grid: Grid) -> Grid:
    return list(zip(*grid, strict=True))


def counts(cells: Line) -> bool:
    """Do these cells number the rounds: 1, 2, 3, or Round 1, Round 2?"""
    labels = [cell for cell in cells if cell.round_number is not None]
    numbers = [cell.round_number for cell in labels]
    if labels and not any(cell.score for cell in labels):
        return 2 * len(labels) >= sum(not (c.absent or c.keyword) for c in cells)
    counted = [0]
    for number in numbers:  # a new game starts again at 1
        counted.append(1 if number == 1 else counted[-1] + 1)
    return 2 in numbers and numbers == counted[1:]


def tidy(text: str) -> str:
    """Text with single spaces, whole accented letters and no invisible marks."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def _value(number: str) -> float:
    return round(float(number.replace(" ", "").replace(",", ".")), 9)
