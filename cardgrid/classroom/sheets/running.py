"""Round scores or running totals? The rule is in docs/score-sheets.md; a doubt is never silent."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import log

from cardgrid.classroom.sheets.blocks import Points, Row, sums
from cardgrid.classroom.sheets.headings import plain
from cardgrid.classroom.sheets.patterns import chance
from cardgrid.classroom.sheets.report import Report
from cardgrid.i18n import say

_TITLES = {
    True: r"running (totals?|scores?)|cumul\w*",
    False: r"round scores|scores (de|par) manche|scores (per|by) round",
}
_GRAVE_DOUBT = log(1000)  # how much likelier the other reading must be, to go against the sheet


def titled(text: str) -> bool | None:
    """True for a title such as "Running totals, table 3", and False for "Round scores"."""
    words = plain(text) if len(text) <= 100 else ""
    said = [
        running
        for running, title in _TITLES.items()
        if re.search(rf"\b({title})\b", re.split(r"\b(?:not|no(?! \d)|non|pas|sans)\b", words)[0])
    ]
    return said[0] if len(said) == 1 else None


def are_running(
    rows: list[Row], totals: list[Row], report: Report, target: int, *, may_be: bool = True
) -> bool:
    """Running totals, only if the game ends too early otherwise, and just in time with them."""
    if any(cell.score and cell.score.doubled for row in rows for cell in row.cells):
        return False
    written = [row.points for row in without_repeats(rows)]
    steps = differences(written)
    changes = [step for row in steps[1:] for step in row if step is not None]
    too_early = (last_round(written, target) or len(written)) < len(written)
    in_time = len(written) > 1 and last_round(steps, target) == len(written)
    if too_early and in_time and may_be:
        # A totals row with several slips ends a game in the same way, but with a leap.
        if _odds(written) < 0:
            report.note(
                rows[-1].start,
                say(
                    "the numbers were read as running totals, though several go down. "
                    "If this row is the totals, label it “Total”. "
                    "Pass running=True or running=False to settle it."
                ),
            )
        return True
    rising = len(rows) >= 3 and any(changes) and min(changes) >= 0
    summed = any(
        row.keyword and row.points == sums([each.points for each in rows]) for row in totals
    )
    repeated = len(rows) > 1 and (
        len(written) < len(rows) or any(row.points == written[-1] for row in totals)
    )
    likelier = _odds(written) > (_GRAVE_DOUBT if summed or not may_be else 0)
    if likelier or (may_be and (rising or in_time or (repeated and not summed))):
        report.note(
            rows[-1].start,
            say(
                "these numbers may be running totals, but were read as round scores. "
                "To settle it, write “Running totals” or “Round scores” in a row above the names, "
                "or pass running=True or running=False."
            ),
        )
    return False


def check_title(rows: list[Row], running: bool, report: Report) -> None:
    """A title may be left over from a template, so the numbers get a hearing too."""
    odds = _odds([row.points for row in without_repeats(rows)])
    if (-odds if running else odds) > 2 * _GRAVE_DOUBT:
        report.note(
            rows[-1].start,
            say(
                "the title was followed, but the numbers do not look like {reading}. "
                "Correct the title, or pass running=True or running=False.",
                reading=say("running totals") if running else say("round scores"),
            ),
        )


def without_repeats(rows: list[Row]) -> list[Row]:
    """A formula for running totals repeats the last ones in the rows that were not played."""
    count = len(rows)
    while count > 1 and rows[count - 1].points == rows[count - 2].points:
        count -= 1
    return rows[:count]


def differences(totals: Sequence[Points]) -> list[Points]:
    """Each round's scores, from running totals."""
    latest = [[0] * len(totals[0])]
    for row in totals:
        latest.append(
            [old if new is None else new for old, new in zip(latest[-1], row, strict=True)]
        )
    return [
        [None if cell is None else new - old for cell, old, new in zip(row, *pair, strict=True)]
        for row, pair in zip(totals, pairwise(latest), strict=True)
    ]


def last_round(rounds: Sequence[Points], target: int) -> int | None:
    """The round, from 1, in which a total reaches the target."""
    so_far = [0] * len(rounds[0])
    for n, points in enumerate(rounds, start=1):
        if max(so_far := sums([so_far, points])) >= target:
            return n
    return None


def _odds(written: list[Points]) -> float:
    """The logarithm of how much likelier these numbers are as running totals."""
    return sum(
        log(chance(step) / chance(score))
        for row, steps in zip(written, differences(written), strict=True)
        for score, step in zip(row, steps, strict=True)
        if score is not None and step is not None
    )
