"""The game for reinforcement learning: a PettingZoo environment, and its policies as bots.

Only `env` and `raw_env` need PettingZoo, so a trained policy plays wherever the kit runs.
"""

from cardgrid.environment.actions import ACTIONS
from cardgrid.environment.making import env, raw_env
from cardgrid.environment.observations import observe, parts
from cardgrid.environment.policies import as_bot

__all__ = ["ACTIONS", "as_bot", "env", "observe", "parts", "raw_env"]
