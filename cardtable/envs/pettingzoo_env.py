"""This module wraps a game as a PettingZoo AEC environment, which `api.env` returns.

In an AEC (agent environment cycle) environment the agents act one at a time.
"""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from cardtable.engine import plain
from cardtable.engine.batch import Array
from cardtable.engine.errors import SetupError
from cardtable.engine.game import AnyGame
from cardtable.tables.match import Match

_HIGHEST = 10
"""No column of an observation is greater than this."""


class Environment(AECEnv):  # type: ignore[misc]
    """Plays a game with one agent for each seat, named `seat_0`, `seat_1` and so on.

    An episode is one hand, or a whole match where hands depend on each other.
    Rewards come at the end of each hand. docs/bots.md lists the observations and actions.
    """

    metadata: ClassVar = {
        "name": "cardtable_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    def __init__(self, game: AnyGame, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise SetupError(f"render_mode must be None or 'ansi', not {render_mode!r}")
        self._game, self.render_mode, self._rng = game, render_mode, np.random.default_rng()
        self.possible_agents = [f"seat_{seat}" for seat in range(game.players)]
        self._match = Match.new(game, 0)
        width = plain.observation(game, self._match.view(0)).shape[1]
        self.action_spaces = {
            each: spaces.Discrete(game.move_count) for each in self.possible_agents
        }
        self.observation_spaces = {
            each: spaces.Dict(
                observation=spaces.Box(0, _HIGHEST, (width,), np.float32),
                action_mask=spaces.Box(0, 1, (game.move_count,), np.int8),
            )
            for each in self.possible_agents
        }

    def observation_space(self, agent: str) -> Any:
        """Return the space of what `observe` returns."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """Return the discrete space of all the game's moves, legal or not."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal a new match. A seed makes it and all later ones repeatable; `options` is ignored."""
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self._match = Match.new(self._game, int(self._rng.integers(2**62)))
        self.agents = list(self.possible_agents)
        self.rewards, self._cumulative_rewards = (dict.fromkeys(self.agents, 0.0) for _ in range(2))
        self.terminations, self.truncations = (dict.fromkeys(self.agents, False) for _ in range(2))
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._match.turn]

    def observe(self, agent: str) -> dict[str, Array]:
        """Return what the agent may know as `observation`, and its legal moves as `action_mask`."""
        view = self._match.view(self.possible_agents.index(agent))
        observation = plain.observation(self._game, view)[0]
        return {"observation": observation, "action_mask": view.legal[0].astype(np.int8)}

    def step(self, action: Any) -> None:
        """Make the selected agent's move. Once the episode is over, each agent passes None."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if np.asarray(action).dtype.kind not in "iu" or np.ndim(action):
            raise SetupError(f"an action is a whole number that the mask allows, not {action!r}")
        match = self._match.after(int(action))
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._clear_rewards()
        if match.hand_over:
            payoff = self._game.payoff(match.states[-1])[0].tolist()
            self.rewards = dict(zip(self.agents, payoff, strict=True))
            if self._game.whole_matches and not match.winners:
                match = match.next_hand(int(self._rng.integers(2**62)))
        self._match, self.terminations = match, dict.fromkeys(self.agents, match.hand_over)
        self.agent_selection = self.agents[max(match.turn, 0)]
        self._accumulate_rewards()

    def render(self) -> str | None:
        """Return the hand's record for `cardtable replay`, or None without a render mode.

        The record is JSON, and shows every hidden card.
        """
        return self._match.record.to_json() if self.render_mode else None

    def close(self) -> None:
        """Do nothing, as the environment holds no resources."""
