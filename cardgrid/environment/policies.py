"""A policy, from an observation to an action, as a bot."""

from collections.abc import Callable
from functools import partial

from cardgrid._errors import need_function
from cardgrid.bots.habits import check_turn
from cardgrid.engine.moves import Move
from cardgrid.engine.position import Position
from cardgrid.environment.actions import move_of
from cardgrid.environment.observations import Observation, observe

Policy = Callable[[Observation], object]


def as_bot(policy: Policy) -> Callable[[Position], Move]:
    """The bot that plays a policy, for `cg.compare`, `cg.league` or a table.

    Args:
        policy: a function from an observation to an action. It is shown just what the
            environment would show it.

    >>> import cardgrid as cg
    >>> first_legal = as_bot(lambda observation: observation["action_mask"].argmax())
    >>> first_legal(cg.Game(seed=1).position)
    'flip A1'
    """
    need_function(policy, "policy")
    return _PolicyBot(policy)


class _PolicyBot:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        own = policy.func if isinstance(policy, partial) else policy
        self.__name__ = getattr(own, "__name__", type(own).__name__)
        # A league sends a bot's own file to its workers, and finds it by this.
        self.__module__ = getattr(own, "__module__", None) or __name__

    def __call__(self, position: Position) -> Move:
        check_turn(position)
        return move_of(self.policy(observe(position)), position)

    def __repr__(self) -> str:
        return f"as_bot({self.__name__})"
