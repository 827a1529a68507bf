"""General video games for Gymnasium and PettingZoo, with agents and a rule learner.

Importing it registers the environment ``gameplan/Grid-v0``.
"""

import gymnasium

from gameplan._native import VERSION as __version__
from gameplan._native import Model, Position, State
from gameplan.agents import Agent, Policy, Result, run
from gameplan.comparison import Comparison, compare
from gameplan.env import GridEnv
from gameplan.errors import GameplanError, GameplanWarning, InputError, OutOfBudget
from gameplan.learning import Learned, learn
from gameplan.multiplayer import aec_env, parallel_env
from gameplan.vector import GridVectorEnv

__all__ = [
    "Agent",
    "Comparison",
    "GameplanError",
    "GameplanWarning",
    "GridEnv",
    "GridVectorEnv",
    "InputError",
    "Learned",
    "Model",
    "OutOfBudget",
    "Policy",
    "Position",
    "Result",
    "State",
    "__version__",
    "aec_env",
    "compare",
    "learn",
    "parallel_env",
    "run",
]

# The environment checks the order of calls and the actions itself, and faster than a wrapper.
gymnasium.register(
    "gameplan/Grid-v0",
    entry_point="gameplan:GridEnv",
    vector_entry_point="gameplan:GridVectorEnv",
    order_enforce=False,
    disable_env_checker=True,
)
