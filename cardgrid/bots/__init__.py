"""Players. A bot is any function from a position to a move."""

from cardgrid.bots.aimless import random
from cardgrid.bots.counting import counter
from cardgrid.bots.rule_based import rule, threshold
from cardgrid.expert.player import expert

__all__ = ["counter", "expert", "random", "rule", "threshold"]
