"""Games for several players, as PettingZoo environments."""

import copy
import operator
import warnings
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from pettingzoo import AECEnv, ParallelEnv

from gameplan import _native, grid
from gameplan.errors import GameplanWarning
from gameplan.levels import GameName, LevelNames, load_levels, open_game

Observation = dict[str, Any]
Infos = dict[str, dict[str, Any]]

_OUTCOME_REWARDS = {"won": 1.0, "lost": -1.0}


class _Table:
    """The seats, spaces and state that both kinds of environment have."""

    def __init__(
        self, game: GameName, level: LevelNames, render_mode: str | None, tile: int
    ) -> None:
        self._levels = load_levels(open_game(game), level)
        if not self._levels or self._levels[0].players < 2:
            raise ValueError("give a level for several players; gameplan/Grid-v0 takes the others")
        first = self._levels[0]
        self._is_scored = first.kind == "vgdl-2player"
        self._shape = tuple(np.max([it.observation_shape for it in self._levels], axis=0).tolist())
        self._tile = tile
        self._generator = np.random.default_rng()
        self._state: _native.State | None = None
        modes = grid.RENDER_MODES if self._is_scored else ["ansi"]
        if render_mode not in [*modes, None]:
            raise ValueError(f"{first.kind} renders as {modes}, not as {render_mode!r}")
        self.render_mode = render_mode
        self.metadata = {
            "name": f"gameplan_{first.kind}",
            "render_modes": modes,
            "render_fps": grid.RENDER_FPS,
            "is_parallelizable": _native.State(first, 0).is_simultaneous,
        }
        self.action_names = first.action_names
        self.possible_agents = [f"player_{seat}" for seat in range(first.players)]
        self.agents: list[str] = []
        count = len(self.action_names)
        self.action_spaces = {name: spaces.Discrete(count) for name in self.possible_agents}
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(0, float(np.finfo(np.float32).max), self._shape, np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """A dict of ``observation``, which is what the seat sees, and ``action_mask``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The numbers of ``action_names``."""
        return self.action_spaces[agent]

    def render(self) -> grid.Frame | None:
        """The game as the player to move sees it."""
        return grid.render(self._now, self.render_mode, self._tile, self._now.turn)

    def close(self) -> None:
        """There is nothing to release."""

    @property
    def _now(self) -> _native.State:
        if self._state is None:
            raise ResetNeeded("no episode has begun: call reset()")
        return self._state

    def _begin(self, seed: int | None) -> None:
        if seed is None:
            seed = grid.random_seed(self._generator)
        self._generator = np.random.default_rng(seed)
        level = self._levels[self._generator.integers(len(self._levels))]
        self._state = _native.State(level, seed)
        self.agents = list(self.possible_agents)

    def _play(self, actions: list[SupportsIndex]) -> dict[str, float]:
        """Plays all of the actions or none, and gives the rewards."""
        before, after = self._now, copy.copy(self._now)
        for action in map(operator.index, actions):
            if not 0 <= action < len(self.action_names):
                raise ValueError(f"there is no action {action}")
            after._step(action)
        self._state = after
        if after.remark:
            warnings.warn(after.remark, GameplanWarning, stacklevel=3)
        seats = enumerate(self.possible_agents)
        return {name: self._worth(after, seat) - self._worth(before, seat) for seat, name in seats}

    def _worth(self, state: _native.State, seat: int) -> float:
        if self._is_scored:
            return state.score(seat)
        return _OUTCOME_REWARDS.get(state.status(seat), 0.0)

    def _observe(self, seat: int, mask: Any) -> Observation:
        features = self._now.features(seat)
        padded = np.zeros(self._shape, np.float32)
        padded[tuple(map(slice, features.shape))] = features
        return {"observation": padded, "action_mask": mask}

    def _endings(self) -> tuple[dict[str, bool], dict[str, bool]]:
        is_truncated = self._now.is_over and self._now.is_cut_short
        is_terminated = self._now.is_over and not is_truncated
        return dict.fromkeys(self.agents, is_terminated), dict.fromkeys(self.agents, is_truncated)

    def _infos(self) -> Infos:
        return {
            name: {"score": self._now.score(seat), "won": self._now.status(seat) == "won"}
            for seat, name in enumerate(self.possible_agents)
        }


class TurnEnv(_Table, AECEnv):  # type: ignore[misc]
    """A game in which one player acts at a time. `aec_env` makes one."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins an episode."""
        self._begin(seed)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._skip_agent_selection = None
        self._update()

    def observe(self, agent: str) -> Observation:
        """What ``agent`` sees. Only the player to move has actions in the mask."""
        seat = self.possible_agents.index(agent)
        return self._observe(seat, self._now.action_mask() * np.int8(seat == self._now.turn))

    def step(self, action: SupportsIndex | None) -> None:
        """Plays for ``agent_selection``. After the end, each agent takes one step of ``None``."""
        if self._now.is_over and not self.agents:
            raise ResetNeeded("the game is over: call reset()")
        if self._now.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the game is not over, so give an action")
        self.rewards = self._play([action])
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._accumulate_rewards()
        self._update()

    def _update(self) -> None:
        self.agent_selection: str = self.possible_agents[self._now.turn]
        self.terminations, self.truncations = self._endings()
        self.infos = self._infos()


class SimultaneousEnv(_Table, ParallelEnv):  # type: ignore[misc]
    """A game in which all players act at once. `parallel_env` makes one."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Begins an episode."""
        self._begin(seed)
        return self._observe_all(), self._infos()

    def step(
        self, actions: dict[str, SupportsIndex]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Plays one tick, with an action for each agent."""
        if self._now.is_over:
            raise ResetNeeded("the game is over: call reset()")
        if set(actions) != set(self.agents):
            raise ValueError(f"give an action for each of {self.agents}, not for {list(actions)}")
        rewards = self._play([actions[name] for name in self.agents])
        terminations, truncations = self._endings()
        if self._now.is_over:
            self.agents = []
        return self._observe_all(), rewards, terminations, truncations, self._infos()

    def _observe_all(self) -> dict[str, Observation]:
        # A seat's actions are known only in its turn, so the seats before it act on a copy.
        ahead, observations = copy.copy(self._now), {}
        for seat, name in enumerate(self.possible_agents):
            if seat > 0 and not ahead.is_over:
                ahead._step(int(ahead.action_mask().argmax()))
            observations[name] = self._observe(seat, ahead.action_mask())
        return observations


def aec_env(
    game: GameName,
    level: LevelNames = None,
    *,
    render_mode: str | None = None,
    tile: int = grid.DEFAULT_TILE,
) -> TurnEnv:
    """Any game for several players, a turn at a time. The arguments are those of `GridEnv`.

    In a VGDL game the reward is the change in score. In the others it is 1 for a win and -1 for a loss.
    """
    return TurnEnv(game, level, render_mode, tile)


def parallel_env(
    game: GameName,
    level: LevelNames = None,
    *,
    render_mode: str | None = None,
    tile: int = grid.DEFAULT_TILE,
) -> SimultaneousEnv:
    """A game of simultaneous moves, such as VGDL for two players. Otherwise as `aec_env`."""
    env = SimultaneousEnv(game, level, render_mode, tile)
    if not env.metadata["is_parallelizable"]:
        raise ValueError("the players of this game take turns: use gameplan.aec_env")
    return env
