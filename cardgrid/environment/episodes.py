"""A `Game` behind PettingZoo's interface: whose step it is, the rewards, and when it all ends."""

import os
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from cardgrid.engine.dealer import branch
from cardgrid.engine.game import Game
from cardgrid.engine.position import Position
from cardgrid.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules, check_table, whole
from cardgrid.environment.actions import ACTIONS, move_of
from cardgrid.environment.observations import Observation, Vector, bounds, observe
from cardgrid.i18n import say
from cardgrid.simulation.limits import max_rounds

NEXT_EPISODE = 2**33  # a branch of a game's seed that no round, seating or simulation uses


class Environment(AECEnv):  # type: ignore[misc]
    """What `raw_env` makes. All that it shows comes from `position`; the seed stays inside."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "cardgrid_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self, players: int, rules: Rules, episode: str, max_turns: int, render_mode: str | None
    ) -> None:
        super().__init__()
        check_table(players := whole(players, "players", MIN_PLAYERS, MAX_PLAYERS), rules)
        _check_among(episode, "episode", ["game", "round"])
        _check_among(render_mode, "render_mode", [None, *self.metadata["render_modes"]])
        self.rules, self.episode, self.render_mode = rules, episode, render_mode
        self.max_turns = whole(max_turns, "max_turns", 1, 10**6)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        low, high = bounds(rules)
        self.state_space = spaces.Box(low, high)
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Discrete(len(ACTIONS)) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high),
                action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
            )
            for agent in self.possible_agents
        }
        self._game: Game | None = None
        self._next_seed = int.from_bytes(os.urandom(8))

    @property
    def position(self) -> Position:
        """What everybody sees: a bot can be asked for its move in it."""
        game = self._begun()
        return game.rounds[0].position if self.episode == "round" and game.rounds else game.position

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[self._known(agent)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[self._known(agent)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal the cards of `Game(players, seed)`. With no seed, the last one decides the next."""
        seed = self._next_seed if seed is None else seed
        self._game = Game(self.possible_agents, seed, self.rules)
        self._next_seed = branch(int(seed), NEXT_EPISODE)
        self.agents = list(self.possible_agents)
        self._turns = -2 * len(self.agents)  # the opening does not count
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_turn()

    def step(self, action: object) -> None:
        """Play the selected agent's action. One that is refused changes nothing."""
        before = self._begun()
        if not self.agents:
            raise ValueError(say("No episode is under way: call reset() first."))
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            if action is not None:
                raise ValueError(
                    say("The episode is over: call step(None) for each agent, or reset().")
                )
            self._was_dead_step(action)
            return
        self._game = game = before.play(move_of(action, before.position))
        if game.rounds is before.rounds:
            self._turns += game.position.drawn is None and game.position.pending is None
        else:
            self._turns = -2 * len(self.agents)
        if game.over or (self.episode == "round" and game.rounds):
            self.terminations = dict.fromkeys(self.agents, True)
            self.rewards = dict(zip(self.agents, self._earned(game), strict=True))
            self._accumulate_rewards()
        elif self._turns == self.max_turns or len(game.rounds) == max_rounds(self.rules):
            self.truncations = dict.fromkeys(self.agents, True)
        self._pass_turn()

    def observe(self, agent: str) -> Observation:
        """The table from this agent's seat."""
        return observe(self.position, self.possible_agents.index(self._known(agent)))

    def state(self) -> Vector:
        """The vector of "player_0": nobody knows more."""
        return observe(self.position, 0)["observation"]

    def render(self) -> str | None:
        """The table as text: printed if `render_mode` is "human", and otherwise returned."""
        position = self.position
        lines = [
            f"{'>' if seat == position.turn and not position.over else ' '} {agent} "
            f"({position.totals[seat]})  {position.grids[seat]}"
            for seat, agent in enumerate(self.possible_agents)
        ]
        lines.append("  " + say("Top discard: {card}.", card=str(position.top)))
        if position.drawn is not None:
            lines.append("  " + say("Card drawn: {card}.", card=str(position.drawn)))
        if self.render_mode != "human":
            return "\n".join(lines)
        print(*lines, "", sep="\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _earned(self, game: Game) -> list[float]:
        totals, winners = game.totals, game.winners
        if self.episode == "round":
            return [(sum(totals) - own) / (len(totals) - 1) - own for own in totals]
        return [(seat in winners) / len(winners) for seat in range(len(totals))]

    def _pass_turn(self) -> None:
        self.agent_selection = self.possible_agents[self.position.turn]
        if self.render_mode == "human":
            self.render()

    def _begun(self) -> Game:
        if self._game is None:
            raise ValueError(say("No episode is under way: call reset() first."))
        return self._game

    def _known(self, agent: str) -> str:
        _check_among(agent, "agent", self.possible_agents)
        return agent


def _check_among(value: object, name: str, choices: list[Any]) -> None:
    if not (isinstance(value, str | None) and value in choices):
        raise ValueError(
            say(
                "{name} must be one of {choices}, not {value}.",
                name=name,
                choices=", ".join(map(repr, choices)),
                value=f"{value!r:.40}",
            )
        )
