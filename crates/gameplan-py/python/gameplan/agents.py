"""Our agents as players and policies, and agents of your own."""

import copy
import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, Protocol

import gymnasium

from gameplan import _native
from gameplan.env import GridEnv
from gameplan.levels import GameName, LevelName, load_level, open_game


class Agent(Protocol):
    """An agent of your own. It sees the game only through ``model``."""

    def act(self, position: _native.Position, model: _native.Model) -> str | None:
        """One of ``model.actions(position)``, or ``None`` to resign.

        An `OutOfBudget` that it does not catch passes the tick, as a late answer does.
        """


AgentMaker = Callable[[], Agent]
OwnAgent = Agent | AgentMaker


def maker(agent: OwnAgent) -> AgentMaker:
    """Each episode has a new agent, so that no run depends on another."""
    if hasattr(agent, "act") and not isinstance(agent, type):
        return lambda: copy.deepcopy(agent)
    if not callable(agent):
        raise TypeError(f"an agent is a name, a class, or an object with act(), not {agent!r}")
    return agent


@dataclass(frozen=True)
class Result:
    """One episode, as the first seat saw it: the fields of ``gameplan run --json``."""

    won: bool
    score: float
    ticks: int
    simulations: int
    overruns: int
    ending: str
    actions: list[str]


def run(
    game: GameName,
    level: LevelName = None,
    agent: str | OwnAgent = "general",
    *,
    opponent: str | OwnAgent = "random",
    seed: int = 0,
    budget: str | None = None,
) -> Result:
    """Plays one episode, as ``gameplan run`` does.

    Args:
        agent: A name such as ``"mcts:depth=10"``, or an `Agent` or its class.
        opponent: Takes the other seats.
        budget: For each tick, such as ``"steps=1000"``.
    """
    seats = {"python-agent": agent, "python-opponent": opponent}
    own = [(name, "", maker(it)) for name, it in seats.items() if not isinstance(it, str)]
    names = [it if isinstance(it, str) else name for name, it in seats.items()]
    loaded = load_level(open_game(game), level)
    report = json.loads(_native.Registry(own).run(loaded, names, seed, budget))
    return Result(**{field.name: report[field.name] for field in fields(Result)})


class Policy:
    """A built-in agent as the policy of an environment: an expert to imitate.

    ``policy(env)`` gives the action for the environment's present state. If each is played, the
    episode is the one that `run` plays with that seed. After any other action it plans anew.
    """

    def __init__(self, agent: str = "general", budget: str | None = None) -> None:
        self._native = _native.Policy(agent, budget)

    def __call__(self, env: gymnasium.Env[Any, Any] | _native.State) -> int:
        """The number of the action to play in an environment, wrapped or not, or in a state."""
        if isinstance(env, _native.State):
            return self._native.act(env)
        if not isinstance(getattr(env, "unwrapped", None), GridEnv):
            raise TypeError("a policy plans, so it takes the environment and not an observation")
        return self._native.act(env.get_wrapper_attr("get_state")())
