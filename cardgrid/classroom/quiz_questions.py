"""A question with numbers of its own: what it holds, and how an answer to it is judged.

Quiz keys store their questions whole and are judged by these rules, so the rules may not tighten.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import combinations
from typing import Any, Literal, NamedTuple, SupportsFloat

from cardgrid._errors import need_list, need_text
from cardgrid.classroom.answers import brief
from cardgrid.classroom.calculations import calculated
from cardgrid.classroom.numerals import Numeral, readings
from cardgrid.display.plotly_json import decimals
from cardgrid.i18n import number, say

DIGITS = 3
CLOSE = Fraction(1, 200)  # of the right answer: three digits are never further off
APART = Fraction(3, 100)


class Reply(NamedTuple):
    outcome: Literal["right", "wrong", "blank", "unreadable"]
    message: str = ""
    usual: bool = False  # whether the message names a usual mistake


class Question:
    """One question of a quiz or of practice. Its answer is a number, and its words are plain text.

    Args:
        text: the question, with all that is needed to answer it on paper.
        answer: the right answer.
        wrong: each usual wrong answer with its hint, as a dictionary or as pairs.
        hint: how to start, for a student who practises.
        working: the solution, for the key.
        table: rows to show under the text. The first cell of each is its heading.

    >>> from cardgrid.classroom import Question
    >>> Question("What is the chance of a six?", 1 / 6, wrong={6: "A chance is at most 1."})
    What is the chance of a six?
    """

    def __init__(
        self,
        text: str,
        answer: Any,
        *,
        wrong: Mapping[Any, str] | Iterable[tuple[Any, str]] = (),
        hint: str = "",
        working: str = "",
        table: Iterable[Iterable[Any]] = (),
    ) -> None:
        for name, words in {"text": text, "hint": hint, "working": working}.items():
            need_text(words, name)
        self.text, self.hint, self.working = text, hint, working
        self.answer = _exact(answer)
        pairs = _rows(wrong.items() if isinstance(wrong, Mapping) else wrong, "wrong")
        if any(len(pair) != 2 for pair in pairs):
            raise ValueError(say('wrong gives each answer its hint, like {{6: "Too large."}}.'))
        self.wrong = [(_exact(value), str(said)) for value, said in pairs]
        self.table = [
            [
                figure(cell) if readings(cell) and not isinstance(cell, str) else str(cell)
                for cell in row
            ]
            for row in _rows(table, "table")
        ]

    def __repr__(self) -> str:
        return "\n".join([self.text, *(" | ".join(row) for row in self.table)])


def judged(question: Question, typed: str) -> Reply:
    """What a typed answer is worth. No code is run."""
    if not typed.strip(" \t\n.…_?\"'"):
        return Reply("blank")
    numerals = calculated(typed)
    if not numerals:
        return Reply(
            "unreadable",
            say("That cannot be read as one number. Write it like 0.35, 35%, 7/20 or 1 − 0.65."),
        )
    right = question.answer
    if any(_is_right(given, right) for given in numerals):
        return Reply("right")
    for given in numerals:
        for value, hint in question.wrong:
            if _is_close(given, value) or (given.digits > 1 and given.rounds(value)):
                return Reply("wrong", hint, usual=True)
    given = numerals[0]
    if given.value and given.unit and given.shortens(right):
        return Reply("wrong", say("That is rounded too far: give three significant digits."), True)
    if 0 < right < 1 and _is_close(Numeral(given.value / 100, given.unit / 100), right):
        return Reply("wrong", say("A percentage needs its % sign."), True)
    if abs(given.value - right) < abs(right) * APART / 2:
        return Reply("wrong", say("Close. Check each step, and round only at the end."))
    return Reply("wrong", question.hint or say("Read the question again, and check each step."))


def is_clear(question: Question) -> bool:
    """Whether the right answer and the usual wrong ones stay apart, even at two digits."""
    values = [question.answer, *(value for value, _ in question.wrong)]
    return all(
        abs(a - b) > APART * max(abs(a), abs(b)) and not _roundings(a) & _roundings(b)
        for a, b in combinations(values, 2)
    )


def figure(value: SupportsFloat) -> str:
    """A number as a question writes it: in full if it is short, or else to four digits."""
    x = float(value)
    return number(x, decimals(x, 4))


def answer_text(value: Fraction) -> str:
    """An answer for the key: "0.35", "7/15 ≈ 0.4667" or "≈ 12.69"."""
    shown = figure(value)
    if any(numeral.equals(value) for numeral in readings(shown)):
        return shown
    return f"{value} ≈ {shown}".replace("-", "−") if value.denominator < 1000 else f"≈ {shown}"


def how_to_answer() -> str:
    return say("Give each answer exactly, or to three significant digits. Round only at the end.")


def how_to_type() -> str:
    return say(
        "You may type a number or a calculation: 3.5, 35%, 7/15, 1 - (14/15)^3, sqrt(12), "
        "or C(5, 2) for a binomial coefficient."
    )


def as_html(question: Question) -> str:
    words = "".join(f"<p>{escape(line)}</p>" for line in question.text.splitlines() if line)
    return words + table_html(question.table)


def table_html(table: Iterable[Sequence[str]]) -> str:
    rows = "".join(map(_row, table))
    return rows and f'<table class="cg-given">{rows}</table>'


def _row(cells: Sequence[str]) -> str:
    heading = "".join(f'<th scope="row">{escape(cell)}</th>' for cell in cells[:1])
    return f"<tr>{heading}{''.join(f'<td>{escape(cell)}</td>' for cell in cells[1:])}</tr>"


def _roundings(value: Fraction) -> set[str]:
    """To two digits. A half may go either way."""
    return {f"{float(value) * (1 + nudge):.1e}" for nudge in (-1e-9, 1e-9)}


def _is_right(given: Numeral, right: Fraction) -> bool:
    """Where the answer is a whole number, the next one is not close enough."""
    if any(given.value == Fraction(f"{float(right):.{n}e}") for n in (DIGITS - 1, DIGITS)):
        return True
    whole = right.denominator == 1
    return _is_close(given, right) and not (whole and abs(given.value - right) >= Fraction(1, 2))


def _is_close(given: Numeral, value: Fraction) -> bool:
    cut = given.digits >= DIGITS and given.shortens(value)
    return cut or given.equals(value) or abs(given.value - value) <= abs(value) * CLOSE


def _exact(value: object) -> Fraction:
    if not (numerals := readings(value)) or abs(numerals[0].value) > 10**100:
        raise ValueError(
            say("A question’s answers must be numbers, and one is {given}.", given=brief(value))
        )
    return numerals[0].value


def _rows(rows: Iterable[Iterable[Any]], name: str) -> list[list[Any]]:
    need_list(rows, name)
    listed = list(rows)
    for at, row in enumerate(listed):
        need_list(row, f"{name}[{at}]")
    return [list(row) for row in listed]
