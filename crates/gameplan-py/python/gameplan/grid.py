"""What the single and the vector environment share."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gameplan import _native

Format = Literal["planes", "types", "rgb"]
Frame = NDArray[np.uint8] | str

ACTION_NAMES = _native.Levels.action_names
RENDER_MODES = ["rgb_array", "ansi"]
# GVGAI gives each tick 40 milliseconds.
RENDER_FPS = 25
DEFAULT_TILE = 12


@dataclass(frozen=True)
class Setup:
    """All that makes an environment. Unlike the native one, it can be pickled."""

    levels: list[_native.Level]
    observation: Format
    tile: int
    inventory: bool
    pad_to: tuple[int, int] | None
    max_steps: int | None

    def compile(self) -> _native.Levels:
        size = None if self.pad_to is None else tuple(self.pad_to)
        return _native.Levels(
            self.levels, self.observation, self.tile, self.inventory, size, self.max_steps
        )

    def observation_space(self, levels: _native.Levels) -> spaces.Space[Any]:
        highest = {"planes": 1, "types": levels.types, "rgb": 255}[self.observation]
        grid = spaces.Box(0, highest, tuple(levels.shape), np.uint8)
        if not self.inventory:
            return grid
        amounts = np.iinfo(np.int32)
        return spaces.Dict(
            facing=spaces.MultiBinary(4),
            grid=grid,
            health=spaces.Box(amounts.min, amounts.max, (1,), np.int32),
            resources=spaces.Box(amounts.min, amounts.max, (levels.types,), np.int32),
        )


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode is 'rgb_array', 'ansi' or None, not {mode!r}")
    return mode


def render(state: _native.State, mode: str | None, tile: int, seat: int = 0) -> Frame | None:
    if mode is None:
        return None
    return state.show(seat) if mode == "ansi" else state.paint(tile)


def random_seed(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))
