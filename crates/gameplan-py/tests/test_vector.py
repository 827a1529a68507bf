import pickle

import gameplan
import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

GAME = {"game": "hedges", "level": "0-2", "max_episode_steps": 12}


def make(count, **settings):
    return gymnasium.make_vec("gameplan/Grid-v0", num_envs=count, **GAME | settings)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("threads, inventory", [(1, False), (3, True)])
def test_it_gives_what_gymnasiums_own_vector_gives(mode, threads, inventory):
    ours = make(37, autoreset_mode=mode, threads=threads, inventory=inventory)
    assert isinstance(ours, gameplan.GridVectorEnv)
    each = [lambda: gameplan.GridEnv(**GAME, inventory=inventory)] * 37
    theirs = SyncVectorEnv(each, autoreset_mode=mode)
    assert ours.observation_space == theirs.observation_space
    assert data_equivalence(ours.reset(seed=3), theirs.reset(seed=3))
    ours.action_space.seed(0)
    endings = np.zeros(2)
    for _ in range(100):
        actions = ours.action_space.sample()
        step = ours.step(actions)
        assert data_equivalence(step, theirs.step(actions))
        assert step[0] in ours.observation_space
        endings += [step[2].sum(), step[3].sum()]
        ended = step[2] | step[3]
        if mode is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            resets = [env.reset(options={"reset_mask": ended})[0] for env in [ours, theirs]]
            assert data_equivalence(*resets)
    assert endings.all()


def test_each_environment_may_keep_to_a_level():
    env = make(3, level_indices=[2, 0, None])
    seen = [env.reset(seed=0)[1]["level_index"]]
    seen += [env.step([5, 5, 5])[4]["level_index"] for _ in range(400)]
    assert [set(column) for column in np.transpose(seen).tolist()] == [{2}, {0}, {0, 1, 2}]


def test_unseeded_environments_differ():
    env = make(4)
    env.reset()
    assert len({state.seed for state in env.get_states()}) == 4


def test_a_pickle_goes_on_the_same_way_and_old_batches_stay_as_they_were():
    env = make(4, threads=2, render_mode="ansi")
    first, _ = env.reset(seed=1)
    kept = first.copy()
    for _ in range(12):
        env.step([0, 1, 2, 3])
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(30):
        assert data_equivalence(env.step([3, 3, 0, 2]), twin.step([3, 3, 0, 2]))
    assert len(env.render()) == 4
    assert env.render() == twin.render()
    assert np.array_equal(first, kept)


@pytest.mark.parametrize(
    "actions", [[0], [[0, 0]], [0, 6], [0, -1], [0.0, 1.0], [True, False], ["UP", "UP"], None]
)
def test_wrong_actions_raise_and_none_is_played(actions):
    env = make(2)
    with pytest.raises(ResetNeeded):
        env.step([0, 0])
    env.reset(seed=0)
    before = env.get_states()
    with pytest.raises((ValueError, TypeError)):
        env.step(actions)
    assert env.get_states() == before


def test_any_integer_array_will_do():
    env = make(2)
    env.reset(seed=[4, None])
    for actions in [np.uint8([5, 5]), np.int32([5, 5]), np.full((2, 3), 5)[:, 1]]:
        env.step(actions)
    assert [state.steps for state in env.get_states()] == [3, 3]
