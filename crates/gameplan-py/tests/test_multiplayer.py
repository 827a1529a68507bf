import gzip
import pickle

import gameplan
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test


# It warns of every dict with a mask, unless the environment is one of its own.
@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("game", ["connect4", "tictactoe", "daifugo", "joust"])
def test_pettingzoo_accepts_turns(game):
    api_test(gameplan.aec_env(game, render_mode="ansi"), num_cycles=300)
    seed_test(lambda: gameplan.aec_env(game), num_cycles=50)


def test_pettingzoo_accepts_simultaneous_moves():
    parallel_api_test(gameplan.parallel_env("joust", "all"), num_cycles=3000)
    parallel_seed_test(lambda: gameplan.parallel_env("joust", "all"), num_cycles=50)


def test_a_line_of_three_pays_the_winner_and_a_taken_cell_is_refused():
    env = gameplan.aec_env("tictactoe")
    env.reset(seed=0)
    for cell in [0, 3, 1, 4]:
        env.step(cell)
    assert env.last()[0]["action_mask"].tolist() == [0, 0, 1, 0, 0, 1, 1, 1, 1]
    for wrong in [0, 9, -1, None]:
        with pytest.raises(ValueError):
            env.step(wrong)
    env = pickle.loads(pickle.dumps(env))
    env.step(2)
    assert env.rewards == {"player_0": 1, "player_1": -1}
    assert all(env.terminations.values())
    for _ in env.agent_iter():
        env.step(None)
    with pytest.raises(ResetNeeded):
        env.step(5)


def test_the_second_seat_does_not_see_the_first_seats_move():
    env, seen = gameplan.aec_env("joust"), []
    for action in range(6):
        env.reset(seed=0)
        env.step(action)
        seen.append(env.last())
    assert all(data_equivalence(seen[0], other) for other in seen)


def test_the_wrong_kind_of_game_names_the_right_call():
    with pytest.raises(ValueError, match="aec_env"):
        gameplan.parallel_env("connect4")
    with pytest.raises(ValueError, match="Grid-v0"):
        gameplan.aec_env("depot")


@pytest.mark.filterwarnings("ignore::gameplan.GameplanWarning")
def test_rewards_add_up_to_javas_scores_along_a_trace_of_each_game(shared):
    folders = sorted((shared / "gvgai/traces-2player").iterdir())
    assert len(folders) >= 59
    for folder in folders:
        file = min(folder.glob("*.trace.gz"))
        header, _, *ticks = gzip.decompress(file.read_bytes()).decode().splitlines()
        game = shared / "gvgai/examples/2player" / f"{folder.name}.txt"
        env = gameplan.parallel_env(game, int(file.name[3]))
        env.reset(seed=int(header.split()[1]))
        totals = np.zeros(2)
        for tick in ticks:
            actions, scores, _ = (word.split(",") for word in tick.split(" ", 3)[:3])
            numbers = map(env.action_names.index, actions)
            totals += list(env.step(dict(zip(env.agents, numbers, strict=True)))[1].values())
            assert totals.tolist() == list(map(float, scores)), file
