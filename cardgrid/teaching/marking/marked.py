"""What is known of one hand-in once it is marked, whether it is a lesson or a quiz.

Every text here is plain: the pages escape it.
"""

from dataclasses import dataclass
from typing import Literal

Outcome = Literal["right", "wrong", "blank", "missing", "failed", "timed out"]


@dataclass(frozen=True)
class Result:
    """One exercise of one hand-in."""

    name: str  # its column in marks.csv, the same for every student: "04.mean"
    title: str  # the same for every student too: "Exercise 1: in the middle of a round"
    outcome: Outcome
    given: str = ""  # the answer's value
    work: str = ""  # what the student typed
    feedback: str = ""  # a hint, or why it is right; a line that starts with four spaces is code
    misconception: str = ""  # the usual mistake that was made: the class report counts equal texts
    question: str = ""  # where each student has a question of their own
    table: tuple[tuple[str, ...], ...] = ()  # that question's figures
    first_try: bool | None = None  # whether it was right, if the notebook kept it
    first_misconception: str = ""
    first_given: str = ""


@dataclass(frozen=True)
class Guessed:
    """A prediction, and what one student said: a number, or one of its options."""

    name: str
    guess: float | str


@dataclass(frozen=True)
class Marked:
    """One file. `notes` are what the teacher should look at; the student's page has none."""

    file: str
    student: str
    lesson: str  # "04", "pairs", or a quiz's name
    title: str
    results: tuple[Result, ...]
    notes: tuple[str, ...] = ()
    guesses: tuple[Guessed, ...] = ()
    written: tuple[tuple[str, str], ...] = ()  # each question, and its answer or ""
    roster: tuple[str, ...] = ()  # of a quiz alone: all who were set it

    @property
    def mark(self) -> int:
        return sum(result.outcome == "right" for result in self.results)

    @property
    def out_of(self) -> int:
        return len(self.results)
