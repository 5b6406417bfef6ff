"""Players. A bot is any function from a position to a move.

Each simple bot has a twin in `compiled`. The expert has its own package, `cardgrid.expert`.
"""

from cardgrid.bots.at_random import random
from cardgrid.bots.counting import counter
from cardgrid.bots.rule_based import rule, threshold
from cardgrid.bots.strategy import guide
from cardgrid.expert.player import expert

__all__ = ["counter", "expert", "guide", "random", "rule", "threshold"]
