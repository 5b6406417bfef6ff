"""A probability course and analysis kit for the 12-card-grid game.

The names here are the public ones; what needs NumPy, plotly or widgets loads on first use.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from cardgrid import bots, odds
from cardgrid._console import forgive_console
from cardgrid._errors import not_in_a_browser
from cardgrid.engine.game import Game
from cardgrid.engine.moves import IllegalMove
from cardgrid.engine.position import Position
from cardgrid.engine.real.reading import read_game
from cardgrid.engine.rules import Rules
from cardgrid.engine.saves import load
from cardgrid.engine.scoring import score_round
from cardgrid.i18n import set_language
from cardgrid.odds import Distribution

__all__ = [
    "AnalysisBoard",
    "Distribution",
    "Game",
    "IllegalMove",
    "Position",
    "Rules",
    "Table",
    "advise",
    "bots",
    "check",
    "compare",
    "hand_out",
    "league",
    "load",
    "mark",
    "odds",
    "pool",
    "practice",
    "predict",
    "quiz",
    "read_class",
    "read_game",
    "read_scores",
    "review",
    "score_round",
    "set_language",
    "simulate",
    "solitaire",
    "tournament",
    "which_card",
]

forgive_console()

if TYPE_CHECKING:  # what editors follow; a test holds it equal to `_LATE`
    from cardgrid.analysis.advice import advise
    from cardgrid.analysis.review import review
    from cardgrid.analysis.solitaire import solitaire
    from cardgrid.analysis.which_card import which_card
    from cardgrid.classroom.checks import check
    from cardgrid.classroom.pool.projector import pool
    from cardgrid.classroom.practice import practice
    from cardgrid.classroom.predictions import predict
    from cardgrid.classroom.sheets import read_class, read_scores
    from cardgrid.simulation import compare, league, simulate
    from cardgrid.teaching.hand_out import hand_out
    from cardgrid.teaching.marking.marks import mark
    from cardgrid.teaching.quiz.setting import quiz
    from cardgrid.teaching.tournament.event import tournament
    from cardgrid.widgets.analysis_board import AnalysisBoard
    from cardgrid.widgets.table import Table
else:
    _LATE = {
        "advise": "analysis.advice",
        "review": "analysis.review",
        "solitaire": "analysis.solitaire",
        "which_card": "analysis.which_card",
        "check": "classroom.checks",
        "predict": "classroom.predictions",
        "read_class": "classroom.sheets",
        "read_scores": "classroom.sheets",
        "compare": "simulation",
        "simulate": "simulation",
        "league": "simulation",
        "pool": "classroom.pool.projector",
        "hand_out": "teaching.hand_out",
        "quiz": "teaching.quiz.setting",
        "practice": "classroom.practice",
        "mark": "teaching.marking.marks",
        "tournament": "teaching.tournament.event",
        "AnalysisBoard": "widgets.analysis_board",
        "Table": "widgets.table",
    }

    def __getattr__(name: str) -> object:
        if name not in _LATE:
            raise AttributeError(f"module 'cardgrid' has no attribute {name!r}")
        if sys.platform == "emscripten" and _LATE[name].startswith("teaching."):
            return not_in_a_browser(name)
        return getattr(import_module(f"cardgrid.{_LATE[name]}"), name)

    def __dir__() -> list[str]:
        return __all__


if "IPython" in sys.modules:  # a slip such as 3,07 stops a cell before `check` can be called
    import_module("cardgrid.classroom.exercise_cells").install()
