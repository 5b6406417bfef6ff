"""Exact odds, in fractions, from what everybody at the table can see."""

from cardgrid.odds.cards import face_down, next_card
from cardgrid.odds.distribution import Distribution
from cardgrid.odds.totals import grid_total
from cardgrid.odds.turn import one_turn

__all__ = ["Distribution", "face_down", "grid_total", "next_card", "one_turn"]
