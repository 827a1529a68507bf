"""A grid game as a Gymnasium environment."""

from typing import Any, SupportsIndex

import gymnasium
from gymnasium import spaces

from gameplan import _native, grid
from gameplan.levels import GameName, LevelNames, load_levels, open_game


class GridEnv(gymnasium.Env[Any, Any]):
    """A VGDL game for one player, or a Sokoban collection. The reward is the change in score.

    Args:
        game: A built-in game's name, a file, or the text of a file.
        level: A number, a file or a level's text; a list of those; a range such as ``"0-2"``; or
            ``"all"``. Each reset draws one. The default is the first level.
        observation: ``"planes"`` (types, rows, columns), ``"types"`` (rows, columns) or ``"rgb"``.
        inventory: Whether an observation is a dict of ``grid``, ``resources``, ``health`` and
            ``facing``.
        pad_to: The rows and columns of an observation. The default is the least that all levels fit.
        tile: The pixels along the side of a cell.
        render_mode: ``"rgb_array"`` or ``"ansi"``.
        max_episode_steps: Truncates an episode. The default is 10,000 in Sokoban.
    """

    metadata = {"render_modes": grid.RENDER_MODES, "render_fps": grid.RENDER_FPS}

    def __init__(
        self,
        game: GameName,
        level: LevelNames = None,
        *,
        observation: grid.Format = "planes",
        inventory: bool = False,
        pad_to: tuple[int, int] | None = None,
        tile: int = grid.DEFAULT_TILE,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        levels = load_levels(open_game(game), level)
        self._setup = grid.Setup(levels, observation, tile, inventory, pad_to, max_episode_steps)
        compiled = self._setup.compile()
        self._native = _native.Env(compiled)
        self.render_mode = grid.checked_render_mode(render_mode)
        self.action_names = list(grid.ACTION_NAMES)
        self.action_space = spaces.Discrete(len(self.action_names))
        self.observation_space = self._setup.observation_space(compiled)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begins an episode. ``options={"level_index": i}`` takes the i-th of the levels."""
        super().reset(seed=seed)
        if seed is None and not self._native.has_begun:
            seed = grid.random_seed(self.np_random)
        self._native.reset(seed, (options or {}).get("level_index"))
        return self._native.observe()

    def step(self, action: SupportsIndex) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Plays one tick. An action that the avatar does not have is ``NIL``."""
        return self._native.step(action)

    def render(self) -> Any:
        """The level as an image or as text, by ``render_mode``."""
        return grid.render(self.get_state(), self.render_mode, self._setup.tile)

    def get_state(self) -> _native.State:
        """A copy of the episode, with its dice. It can be copied and pickled."""
        return self._native.get_state()

    def set_state(self, state: _native.State) -> tuple[Any, dict[str, Any]]:
        """Goes on from ``state``, and gives its observation and info."""
        self._native.set_state(state)
        return self._native.observe()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_native": self.get_state() if self._native.has_begun else None}

    def __setstate__(self, attributes: dict[str, Any]) -> None:
        self.__dict__.update(attributes)
        self._native = _native.Env(self._setup.compile())
        if attributes["_native"] is not None:
            self._native.set_state(attributes["_native"])
