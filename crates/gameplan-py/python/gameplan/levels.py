"""The arguments ``game`` and ``level``."""

import operator
import os
import re
from collections.abc import Iterable, Iterator
from typing import SupportsIndex

from gameplan import _native

GameName = str | os.PathLike[str]
LevelName = SupportsIndex | str | os.PathLike[str] | None
LevelNames = LevelName | Iterable[LevelName]


def is_text(name: object) -> bool:
    """No name or path has a line break."""
    return isinstance(name, str) and "\n" in name


def open_game(game: GameName) -> _native.Game:
    return _native.Game.from_text(str(game)) if is_text(game) else _native.Game.open(game)


def load_level(game: _native.Game, level: LevelName) -> _native.Level:
    if is_text(level):
        return game.level_from_text(str(level))
    if level is None or isinstance(level, str | os.PathLike):
        return game.level(level)
    return game.level(str(operator.index(level)))


def load_levels(game: _native.Game, levels: LevelNames) -> list[_native.Level]:
    return [load_level(game, level) for level in _each_level(game, levels)]


def _each_level(game: _native.Game, levels: LevelNames) -> Iterator[LevelName]:
    if not isinstance(levels, str):
        yield from levels if isinstance(levels, Iterable) else [levels]
    elif levels == "all":
        yield from game.level_numbers
    elif re.fullmatch(r"\d+(-\d+)?(, *\d+(-\d+)?)*", levels):
        for part in levels.split(","):
            first, _, last = part.partition("-")
            if int(last or first) < int(first):
                raise ValueError(f"the range of levels {part!r} runs backwards")
            yield from range(int(first), int(last or first) + 1)
    else:
        yield levels
