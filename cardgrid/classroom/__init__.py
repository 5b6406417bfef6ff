"""What a lesson and a class need: predictions, checks, controls and score sheets.

The names here are what a lesson is written with (docs/writing-lessons.md). Each loads on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardgrid.classroom.answers import ListOf, Number, OneOf
    from cardgrid.classroom.checks import exercise
    from cardgrid.classroom.code_answers import Function, Judged
    from cardgrid.classroom.controls import bigger, button, choice, control, slider, toggle
    from cardgrid.classroom.predictions import Guess, prediction
    from cardgrid.classroom.quiz_drawing import quiz_kind
    from cardgrid.classroom.quiz_questions import Question
    from cardgrid.classroom.text_and_tables import as_number, as_percent, prose, tabulate
    from cardgrid.display.charts import Chart
    from cardgrid.widgets.puzzle import Puzzle, Puzzles

_HOMES = {
    "classroom.answers": ("ListOf", "Number", "OneOf"),
    "classroom.checks": ("exercise",),
    "classroom.code_answers": ("Function", "Judged"),
    "classroom.controls": ("bigger", "button", "choice", "control", "slider", "toggle"),
    "classroom.predictions": ("Guess", "prediction"),
    "classroom.quiz_drawing": ("quiz_kind",),
    "classroom.quiz_questions": ("Question",),
    "classroom.text_and_tables": ("as_number", "as_percent", "prose", "tabulate"),
    "display.charts": ("Chart",),
    "widgets.puzzle": ("Puzzle", "Puzzles"),
}

__all__ = [
    "Chart",
    "Function",
    "Guess",
    "Judged",
    "ListOf",
    "Number",
    "OneOf",
    "Puzzle",
    "Puzzles",
    "Question",
    "as_number",
    "as_percent",
    "bigger",
    "button",
    "choice",
    "control",
    "exercise",
    "prediction",
    "prose",
    "quiz_kind",
    "slider",
    "tabulate",
    "toggle",
]


if not TYPE_CHECKING:  # a type checker would take any misspelt name for one of these

    def __getattr__(name: str) -> Any:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"cardgrid.{home}"), name)
        raise AttributeError(f"module 'cardgrid.classroom' has no attribute {name!r}")
