"""`env` and `raw_env`, which load PettingZoo when they are called."""

from __future__ import annotations

from importlib.util import find_spec
from typing import TYPE_CHECKING

from cardgrid.bots.habits import MAX_TURNS
from cardgrid.engine.rules import DEFAULT, Rules
from cardgrid.i18n import say

if TYPE_CHECKING:
    from pettingzoo import AECEnv

    from cardgrid.environment.episodes import Environment


def env(
    players: int = 2,
    rules: Rules = DEFAULT,
    *,
    episode: str = "game",
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
) -> AECEnv:
    """The game as a PettingZoo AEC environment, in the wrapper that checks the order of calls.

    Args:
        players: from 2 to 8. The agents are "player_0", "player_1" and so on.
        rules: a `Rules`, such as `Rules.official()`.
        episode: "game", rewarded with a share of the win, or "round", a first round rewarded with
            the rivals' mean score less one's own.
        max_turns: a round that is not over after so many turns, all players', is truncated.
        render_mode: "ansi" for `render` to return the table as text, "human" to print each step.

    >>> table = env(players=3)
    >>> table.reset(seed=1)
    >>> table.step(0)
    >>> table.agent_selection, table.position.grid
    ('player_0', '8 ? ? ? / ? ? ? ? / ? ? ? ?')
    """
    raw = raw_env(players, rules, episode=episode, max_turns=max_turns, render_mode=render_mode)
    from pettingzoo.utils import OrderEnforcingWrapper

    return OrderEnforcingWrapper(raw)


def raw_env(
    players: int = 2,
    rules: Rules = DEFAULT,
    *,
    episode: str = "game",
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
) -> Environment:
    """As `env`, with no wrapper.

    Args:
        players: from 2 to 8.
        rules: a `Rules`.
        episode: "game" or "round".
        max_turns: in one round, before it is truncated.
        render_mode: None, "ansi" or "human".

    >>> raw_env().possible_agents
    ['player_0', 'player_1']
    """
    if not find_spec("pettingzoo"):
        raise ModuleNotFoundError(
            say(
                "The environment needs PettingZoo. In the project's folder, run: "
                'python -m pip install ".[pettingzoo]"'
            ),
            name="pettingzoo",
        )
    from cardgrid.environment.episodes import Environment

    return Environment(players, rules, episode, max_turns, render_mode)
