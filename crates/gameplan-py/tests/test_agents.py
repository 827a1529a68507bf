import importlib.util
import signal
import subprocess
import sys

import gameplan
import gymnasium
import pytest

SOKOBAN = "#######\n#@ $ .#\n#     #\n#######\n"
AGENT = """
class Walker:
    def act(self, position, model):
        return "{}"
"""


class LookAhead:
    def act(self, position, model):
        def worth(action):
            after = model.step(position, action)
            return after.status == "won", after.status != "lost", after.score, model.random()

        return max(model.actions(position), key=worth)


def test_run_gives_the_fields_of_the_command():
    result = gameplan.run(game="depot", level=0, agent="bfs")
    assert (result.won, result.score, result.ticks) == (True, 1, 2)
    assert (result.ending, result.actions, result.overruns) == ("won", ["RIGHT"] * 3, 0)
    assert result.simulations > 0
    assert gameplan.run("connect4", agent="mcts:c=1", opponent="random").won
    with pytest.raises(ValueError, match="cluster"):
        gameplan.run("depot", agent="clustr")
    with pytest.raises(ValueError, match="budget"):
        gameplan.run("depot", budget="soon")


@pytest.mark.parametrize("game, level", [("dungeon", 2), (SOKOBAN, 1)])
@pytest.mark.parametrize("agent", ["general", "yolobot"])
def test_a_policy_plays_the_episode_that_run_plays(game, level, agent):
    env = gymnasium.make("gameplan/Grid-v0", game=game, level=level, max_episode_steps=2000)
    policy, expected = gameplan.Policy(agent), gameplan.run(game, level, agent, seed=4)
    for _ in range(2):
        env.reset(seed=4)
        for name in expected.actions:
            action = policy(env)
            assert env.unwrapped.action_names[action] == name
            assert policy(env) == action
            info = env.step(action)[4]
        assert info["won"]


def test_a_policy_plans_anew_after_another_action():
    env, policy = gameplan.GridEnv("depot"), gameplan.Policy("bfs")
    observation, _ = env.reset(seed=0)
    policy(env)
    env.step(env.action_names.index("UP"))
    steps = [env.step(policy(env)) for _ in range(4)]
    assert steps[-1][4]["won"]
    with pytest.raises(TypeError, match="takes the environment"):
        policy(observation)


@pytest.mark.parametrize("game", ["depot", SOKOBAN, "connect4", "tictactoe", "daifugo", "joust"])
def test_a_python_agent_plays_every_kind_of_game_repeatably(game):
    result = gameplan.run(game, agent=LookAhead, seed=1)
    assert result.ending in {"won", "lost", "drawn", "out-of-ticks"}
    assert result.simulations > 0
    assert result == gameplan.run(game, agent=LookAhead(), seed=1)


def test_the_model_is_counted_and_works_only_in_its_tick():
    kept = []

    class Spender:
        def act(self, position, model):
            kept.append((position, model, model.observe(position).shape))
            with pytest.raises(gameplan.OutOfBudget):
                while True:
                    model.step(position, "UP")
            return "RIGHT"

    result = gameplan.run("depot", agent=Spender, budget="steps=10")
    assert result.won
    assert (
        result.simulations == gameplan.run("depot", agent=Spender, budget="steps=5").simulations * 2
    )
    position, model, shape = kept[0]
    assert shape == gameplan.GridEnv("depot").observation_space.shape
    with pytest.raises(gameplan.GameplanError, match="only during act"):
        model.step(position, "UP")

    class Hoarder:
        def act(self, _, model):
            model.step(position, "UP")

    with pytest.raises(ValueError, match="another episode"):
        gameplan.run("depot", 4, Hoarder)


@pytest.mark.parametrize(
    "answer, error",
    [(lambda: 1 / 0, ZeroDivisionError), (lambda: 3, TypeError), (lambda: "FLY", ValueError)],
)
def test_an_agents_mistake_reaches_the_caller_and_is_not_stored(tmp_path, answer, error):
    class Faulty:
        def act(self, position, model):
            return answer()

    with pytest.raises(error):
        gameplan.run("depot", agent=Faulty)
    with pytest.raises(error):
        gameplan.compare("depot", [Faulty], tmp_path, levels=[0], runs=1)
    answer = lambda: "RIGHT"  # noqa: E731
    [run] = gameplan.compare("depot", [Faulty], tmp_path, levels=[0], runs=1, trust=True).runs
    assert run["won"]


def test_compare_sets_python_agents_beside_ours(tmp_path, capfd):
    found = gameplan.compare(
        ["depot", "hedges"], ["bfs", LookAhead], tmp_path, levels="0-1", runs=2
    )
    assert len(found.runs) == 16
    assert all(run["won"] for run in found.runs if run["agent"] == "bfs")
    assert [row["agent"] for row in found.summary] == ["bfs", "lookahead"]
    assert found.summary[0]["win_rate"] == 1
    assert {(row["a"], row["b"]) for row in found.pairs} == {("bfs", "lookahead")}
    assert (found.folder / "report.html").is_file()
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize("has_file", [True, False])
def test_an_edited_agent_does_not_get_its_old_results(tmp_path, monkeypatch, has_file):
    def is_won(action):
        module = importlib.util.module_from_spec(importlib.machinery.ModuleSpec("walker", None))
        monkeypatch.setitem(sys.modules, "walker", module)
        if has_file:
            module.__file__ = str(tmp_path / "walker.py")
            (tmp_path / "walker.py").write_text(AGENT.format(action))
        exec(AGENT.format(action), module.__dict__)
        found = gameplan.compare("depot", [module.Walker], tmp_path / "out", levels=[0], runs=1)
        return found.runs[0]["won"]

    assert [is_won("RIGHT"), is_won("LEFT"), is_won("RIGHT")] == [True, False, True]


@pytest.mark.parametrize(
    "call",
    [
        "run('daifugo', agent='mcts', budget='steps=100000000000')",
        "compare('hedges', ['mcts'], sys.argv[1], runs=10000)",
        "Policy('mcts', 'steps=100000000000')(env)",
    ],
)
def test_ctrl_c_stops_a_long_call(tmp_path, call):
    script = f"""
import _thread, sys, threading
from gameplan import *
env = GridEnv('hedges')
env.reset()
threading.Timer(0.2, _thread.interrupt_main).start()
try:
    {call}
except KeyboardInterrupt:
    print(run('depot', agent='bfs').won)
"""
    ended = subprocess.run(
        [sys.executable, "-c", script, str(tmp_path)],
        capture_output=True,
        text=True,
        timeout=300,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (ended.returncode, ended.stdout) == (0, "True\n"), ended.stderr
