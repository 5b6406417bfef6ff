"""Players. A bot is any function from a position to a move."""

from cardgrid.bots.threshold import threshold

__all__ = ["threshold"]
