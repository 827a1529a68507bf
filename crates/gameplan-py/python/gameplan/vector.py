"""Many grid environments, stepped in one native call."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from gameplan import _native, grid
from gameplan.levels import GameName, LevelNames, load_levels, open_game

Step = tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], dict[str, Any]]


class GridVectorEnv(VectorEnv[Any, Any, Any]):
    """``num_envs`` of `GridEnv`, whose arguments it takes, with the results of a ``SyncVectorEnv``.

    Args:
        level_indices: For each environment, its place in ``level``, or ``None`` to draw one at
            each reset.
        autoreset_mode: When a finished episode begins anew: ``"NextStep"``, ``"SameStep"`` or
            ``"Disabled"``.
        threads: The threads that share a step. They do not change its result.
    """

    def __init__(
        self,
        num_envs: int,
        game: GameName,
        level: LevelNames = None,
        *,
        level_indices: Sequence[int | None] | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        observation: grid.Format = "planes",
        inventory: bool = False,
        pad_to: tuple[int, int] | None = None,
        tile: int = grid.DEFAULT_TILE,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if num_envs < 1 or threads < 1:
            raise ValueError("num_envs and threads are 1 at least")
        self._level_indices = [None] * num_envs if level_indices is None else list(level_indices)
        if len(self._level_indices) != num_envs:
            raise ValueError(f"give {num_envs} level_indices, not {len(self._level_indices)}")
        levels = load_levels(open_game(game), level)
        self._setup = grid.Setup(levels, observation, tile, inventory, pad_to, max_episode_steps)
        self._threads = threads
        compiled = self._setup.compile()
        self._native = _native.Batch(compiled, self._level_indices, threads)
        self.num_envs = num_envs
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {
            "autoreset_mode": self.autoreset_mode,
            "render_modes": grid.RENDER_MODES,
            "render_fps": grid.RENDER_FPS,
        }
        self.render_mode = grid.checked_render_mode(render_mode)
        self.action_names = list(grid.ACTION_NAMES)
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.single_observation_space = self._setup.observation_space(compiled)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        """Begins new episodes: all, or those of ``options["reset_mask"]``.

        With one ``seed``, environment i has ``seed + i``.
        """
        if seed is None:
            seeds: list[int | None] = [None] * self.num_envs
        elif np.ndim(seed) == 0:  # type: ignore[arg-type]
            first = operator.index(seed)  # type: ignore[arg-type]
            super().reset(seed=first)
            seeds = list(range(first, first + self.num_envs))
        else:
            seeds = list(seed)  # type: ignore[arg-type]
        if not self._native.has_begun:
            seeds = [grid.random_seed(self.np_random) if it is None else it for it in seeds]
        mask = (options or {}).get("reset_mask")
        if mask is not None:
            mask = self._one_for_each(mask, "reset_mask", kinds="b", what="booleans")
        return self._native.reset(seeds, mask)

    def step(self, actions: ArrayLike) -> Step:
        """Plays one tick in each environment. If an action is wrong, none is played."""
        numbers = self._one_for_each(actions, "actions", kinds="iu", what="integers")
        resets = self.autoreset_mode is AutoresetMode.NEXT_STEP
        step = self._native.step(numbers.astype(np.int64, copy=False), resets)
        return self._reset_at_once(step) if self.autoreset_mode is AutoresetMode.SAME_STEP else step

    def _reset_at_once(self, step: Step) -> Step:
        last, rewards, terminated, truncated, last_infos = step
        ended = terminated | truncated
        if not ended.any():
            return step
        final = np.full(self.num_envs, None, dtype=object)
        for index in np.flatnonzero(ended).tolist():
            final[index] = _copy_row(last, index)
        observations, infos = self._native.reset(None, ended)
        for column in last_infos.values():
            column[~ended] = 0
        infos.update(
            final_obs=final, _final_obs=ended, final_info=last_infos, _final_info=ended.copy()
        )
        return observations, rewards, terminated, truncated, infos

    def _one_for_each(self, values: ArrayLike, name: str, kinds: str, what: str) -> NDArray[Any]:
        array = np.asarray(values)
        if array.shape != (self.num_envs,):
            raise ValueError(f"{name} must have the shape ({self.num_envs},), not {array.shape}")
        if array.dtype.kind not in kinds:
            raise TypeError(f"{name} must be {what}, not {array.dtype}")
        return array

    def render(self) -> tuple[Any, ...]:
        """Each environment as an image or as text, by ``render_mode``."""
        return tuple(
            grid.render(it, self.render_mode, self._setup.tile) for it in self.get_states()
        )

    def get_states(self) -> list[_native.State]:
        """A copy of each episode."""
        return self._native.get_states()

    def set_states(self, states: Sequence[_native.State]) -> tuple[Any, dict[str, Any]]:
        """Goes on from a state in each environment, and gives the observations and infos."""
        return self._native.set_states(states)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_native": self.get_states() if self._native.has_begun else None}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        self.__dict__.update(attributes)
        self._native = _native.Batch(self._setup.compile(), self._level_indices, self._threads)
        if attributes["_native"] is not None:
            self._native.set_states(attributes["_native"])


def _copy_row(batch: Any, index: int) -> Any:
    if isinstance(batch, dict):
        return {key: part[index].copy() for key, part in batch.items()}
    return batch[index].copy()
