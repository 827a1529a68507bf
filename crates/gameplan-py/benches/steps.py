"""Steps a CPU second, with observations, beside an empty Gymnasium environment.

Griddly and Jumanji join in if they are installed.
"""

import argparse
import importlib.util
import itertools
import resource
import statistics
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gameplan  # noqa: F401  (registers the environments)
import gymnasium
import numpy as np

BATCH = 1024
ROUNDS = 9

# Takes some steps, and says how many.
Work = Callable[[], int]


class Empty(gymnasium.Env[Any, Any]):
    """The least that an environment can do."""

    observation_space = gymnasium.spaces.Box(0, 1, (1,), np.uint8)
    action_space = gymnasium.spaces.Discrete(6)
    observation = np.zeros(1, np.uint8)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        return self.observation, {}

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        return self.observation, 0.0, False, False, {}


def single(env: gymnasium.Env[Any, Any]) -> Work:
    actions = np.random.default_rng(0).integers(6, size=4096).tolist()
    env.reset(seed=0)

    def work() -> int:
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return len(actions)

    return work


def batched(env: gymnasium.vector.VectorEnv[Any, Any, Any]) -> Work:
    actions = itertools.cycle(np.random.default_rng(0).integers(6, size=(997, env.num_envs)))
    env.reset(seed=0)
    return lambda: len(env.step(next(actions))[1])


def ours(game: Path, count: int) -> Work:
    if count == 1:
        return single(gymnasium.make("gameplan/Grid-v0", game=game, level=0))
    return batched(gymnasium.make_vec("gameplan/Grid-v0", count, game=game, level=0))


def griddly() -> Work:
    from griddly import GymWrapper, gd

    env = GymWrapper(
        "Single-Player/GVGAI/sokoban.yaml", player_observer_type=gd.ObserverType.VECTOR
    )
    actions = np.random.default_rng(0).integers(5, size=4096).tolist()
    env.reset()

    def work() -> int:
        for action in actions:
            if env.step(action)[2]:
                env.reset()
        return len(actions)

    return work


def jumanji() -> Work:
    import jax
    from jumanji.environments import Sokoban
    from jumanji.environments.routing.sokoban.generator import ToyGenerator
    from jumanji.wrappers import VmapAutoResetWrapper

    env = VmapAutoResetWrapper(Sokoban(generator=ToyGenerator()))
    step = jax.jit(env.step)
    state, _ = env.reset(jax.random.split(jax.random.PRNGKey(0), BATCH))
    actions = itertools.cycle(np.random.default_rng(0).integers(4, size=(997, BATCH)))

    def work() -> int:
        nonlocal state
        state, timestep = step(state, next(actions))
        return len(np.asarray(timestep.observation.grid))

    return work


def rate(work: Work, seconds: float) -> float:
    start, steps = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        steps += work()
    return steps / spent


def side_by_side(game: Path) -> None:
    gymnasium.register("Empty-v0", f"{__name__}:Empty")
    works = {
        "gameplan, one": ours(game, 1),
        "empty, one": single(gymnasium.make("Empty-v0")),
        "empty, one, without wrappers": single(Empty()),
        "gameplan, batch": ours(game, BATCH),
        "empty, batch": batched(gymnasium.vector.SyncVectorEnv([Empty] * BATCH)),
    }
    for name, peer in [("griddly", griddly), ("jumanji", jumanji)]:
        if importlib.util.find_spec(name):
            works[name] = peer()
    for work in works.values():
        work()
    rounds = [[rate(work, 0.2) for work in works.values()] for _ in range(ROUNDS)]
    for name, rates in zip(works, zip(*rounds, strict=True), strict=True):
        print(f"{name:30}{statistics.median(rates):14,.0f}")


def all_games(folder: Path) -> None:
    games = [it.with_name(it.name.replace("_lvl0", "")) for it in sorted(folder.glob("*_lvl0.txt"))]
    for count in [1, BATCH]:
        rates = {game.stem: rate(ours(game, count), 0.1) for game in games if game.is_file()}
        mean, slowest = statistics.geometric_mean(rates.values()), min(rates, key=rates.__getitem__)
        print(f"{len(rates)} games, {count} at once: {mean:,.0f}; {slowest} {rates[slowest]:,.0f}")


def memory(game: Path) -> None:
    work, steps = ours(game, BATCH), 0
    for millions in [10, 25, 50, 100]:
        while steps < millions * 1_000_000:
            steps += work()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        print(f"peak after {millions} million steps: {peak / 1024:.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gvgai", type=Path, help="a folder that `gameplan fetch` made")
    parser.add_argument("what", nargs="?", choices=["peers", "games", "memory"], default="peers")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    folder = arguments.gvgai / "examples/gridphysics"
    if arguments.what == "games":
        all_games(folder)
    else:
        {"peers": side_by_side, "memory": memory}[arguments.what](folder / "sokoban.txt")


if __name__ == "__main__":
    main()
