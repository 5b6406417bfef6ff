"""Exact odds, in fractions, from what everybody at the table can see."""

from cardgrid.odds.cards import face_down, next_card
from cardgrid.odds.distribution import Distribution
from cardgrid.odds.draws import count
from cardgrid.odds.totals import difference, grid_total
from cardgrid.odds.turn import one_turn

__all__ = [
    "Distribution",
    "count",
    "difference",
    "face_down",
    "grid_total",
    "next_card",
    "one_turn",
]
