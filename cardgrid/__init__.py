"""A probability course and analysis kit for the 12-card-grid game.

The names here are the public ones; what needs NumPy, plotly or widgets loads on first use.
"""

from importlib import import_module
from typing import Any

from cardgrid import bots, odds
from cardgrid.engine.game import Game
from cardgrid.engine.moves import IllegalMove
from cardgrid.engine.position import Position
from cardgrid.engine.rules import Rules
from cardgrid.engine.saves import load
from cardgrid.engine.scoring import score_round
from cardgrid.i18n import set_language
from cardgrid.odds import Distribution

_LATE = {
    "simulate": "simulation",
    "compare": "simulation",
    "solitaire": "analysis.solitaire",
    "advise": "analysis.advice",
    "review": "analysis.review",
    "which_card": "analysis.which_card",
    "Table": "widgets.table",
    "AnalysisBoard": "widgets.analysis_board",
    "check": "classroom.checks",
    "predict": "classroom.predictions",
    "read_scores": "classroom.sheets",
    "read_class": "classroom.sheets",
}

__all__ = [
    "Distribution",
    "Game",
    "IllegalMove",
    "Position",
    "Rules",
    "bots",
    "load",
    "odds",
    "score_round",
    "set_language",
]
__all__ += _LATE


def __getattr__(name: str) -> Any:
    if name not in _LATE:
        raise AttributeError(f"module 'cardgrid' has no attribute {name!r}")
    return getattr(import_module(f"cardgrid.{_LATE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
