import copy
import gzip
import pickle

import gameplan
import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

SOKOBAN = "######\n#@ $.#\n######\n"
RULES = """BasicGame
    SpriteSet
        gem > Resource limit=5
        bat > RandomNPC
        avatar > OrientedAvatar healthPoints=7
    LevelMapping
        . >
        g > gem
        b > bat
        A > avatar
    InteractionSet
        avatar wall > stepBack
        bat wall > stepBack
        gem avatar > collectResource scoreChange=3
"""
LEVEL = "wwwww\nwAg.w\nwwwww\nwb..w\nw...w\nwwwww\n"


def make(game, level=None, **settings):
    return gymnasium.make("gameplan/Grid-v0", game=game, level=level, **settings)


def play(env, names):
    return [env.step(env.unwrapped.action_names.index(name)) for name in names.split()]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("observation", ["planes", "types", "rgb"])
@pytest.mark.parametrize("inventory", [False, True])
@pytest.mark.parametrize(
    "game", [("dungeon", "0-2"), (RULES, LEVEL), (SOKOBAN, 1), ("moonshot", 0)]
)
def test_gymnasium_accepts_it(game, observation, inventory):
    check_env(make(*game, observation=observation, inventory=inventory).unwrapped)


def test_a_win_terminates_and_the_rewards_add_up_to_the_score():
    env = make("dungeon", 0)
    env.reset(seed=0)
    steps = play(env, " ".join(gameplan.run("dungeon", 0, "bfs").actions))
    assert sum(step[1] for step in steps) == 6
    assert [step[2:4] for step in steps[-2:]] == [(False, False), (True, False)]
    assert steps[-1][4] == {"score": 6, "won": True, "level_index": 0}
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    "game, settings, steps, ending",
    [
        ("hedges", {}, 801, (True, False)),  # Its own Timeout is a rule.
        ("depot", {}, 2001, (False, True)),
        ("depot", {"max_episode_steps": 9}, 9, (False, True)),
        (SOKOBAN, {}, 10_000, (False, True)),
    ],
)
def test_a_limit_from_outside_the_rules_truncates(game, settings, steps, ending):
    env = make(game, **settings)
    env.reset(seed=0)
    endings = [step[2:4] for step in play(env, "NIL " * steps)]
    assert endings == [(False, False)] * (steps - 1) + [ending]


def test_each_format_shows_the_level():
    planes, _ = make(SOKOBAN).reset()
    types, _ = make(SOKOBAN, observation="types").reset()
    assert (planes.dtype, planes.shape[1:]) == (np.uint8, (3, 6))
    empty = len(planes)
    assert np.array_equal(types, np.where(planes.any(axis=0), planes.argmax(axis=0), empty))
    assert len(set(types[1].tolist())) == 5
    assert types[1, 2] == empty

    env = make(SOKOBAN, observation="rgb", tile=5, render_mode="rgb_array")
    image, _ = env.reset()
    assert image.shape == (15, 30, 3)
    assert np.array_equal(image, env.render())
    assert not np.array_equal(image, play(env, "RIGHT")[0][0])

    env = make(SOKOBAN, render_mode="ansi")
    env.reset()
    assert env.render() == SOKOBAN


@pytest.mark.parametrize("game", [("dungeon", "all"), ("rink", "all"), (RULES, LEVEL)])
def test_the_planes_match_the_engines_own_in_random_play(game):
    env, dice = make(*game), np.random.default_rng(0)
    planes, _ = env.reset(seed=0)
    for _ in range(3000):
        expected = env.unwrapped.get_state().features(0) > 0
        assert np.array_equal(np.argwhere(planes), np.argwhere(expected))
        planes, _, terminated, truncated, _ = env.step(dice.integers(6))
        if terminated or truncated or dice.random() < 0.01:
            planes, _ = env.reset()


def test_the_inventory_has_resources_health_and_facing():
    env = make(RULES, LEVEL, inventory=True)
    before, _ = env.reset(seed=0)
    after = play(env, "RIGHT")[0][0]
    [gem] = np.flatnonzero(after["resources"])
    assert (before["grid"][gem].sum(), after["grid"][gem].sum()) == (1, 0)
    assert (before["resources"][gem], after["resources"][gem]) == (0, 1)
    assert (after["health"].tolist(), after["facing"].tolist()) == ([7], [0, 0, 0, 1])


def test_levels_are_drawn_by_the_seed_and_padded_to_one_shape():
    train, test = (make("dungeon", levels, pad_to=(20, 30)) for levels in ["0-2", [3, 4]])
    assert train.observation_space == test.observation_space
    drawn = [train.reset(seed=seed)[1]["level_index"] for seed in range(60)]
    assert set(drawn) == {0, 1, 2}
    assert drawn == [train.reset(seed=seed)[1]["level_index"] for seed in range(60)]
    assert {train.reset()[1]["level_index"] for _ in range(60)} == {0, 1, 2}
    padded, _ = test.reset(options={"level_index": 1})
    alone, _ = make("dungeon", 4).reset()
    assert np.array_equal(np.argwhere(padded), np.argwhere(alone))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_on_with_the_same_dice_after_the_files_are_gone(tmp_path, duplicate):
    files = {tmp_path / "bats.txt": RULES, tmp_path / "bats_lvl0.txt": LEVEL}
    for file, text in files.items():
        file.write_text(text)
    env = make(tmp_path / "bats.txt", 0)
    for file in files:
        file.unlink()
    assert duplicate(env).reset(seed=1)[0].any()
    env.reset(seed=5)
    last = play(env, "RIGHT LEFT UP " * 13)[-1][0]
    twin, state = duplicate(env), duplicate(env.unwrapped.get_state())
    assert state == env.unwrapped.get_state()
    expected = play(env, "LEFT " * 30)
    assert data_equivalence(play(twin, "LEFT " * 30), expected)
    assert np.array_equal(env.unwrapped.set_state(state)[0], last)
    assert data_equivalence(play(env, "LEFT " * 30), expected)
    with pytest.raises(ValueError, match="does not have"):
        make("depot").unwrapped.set_state(state)


def test_the_stored_sample_of_a_state_opens(fixtures):
    state = pickle.loads((fixtures / "formats/python-state-v1.pickle").read_bytes())
    assert (state.seed, state.steps, state.score(0)) == (5, 7, 3)
    make(RULES, LEVEL).unwrapped.set_state(state)


@pytest.mark.parametrize("action", [-1, 6, 2**70, 1.0, "UP", None, [1], np.ones(2, int)])
def test_a_wrong_action_raises_and_changes_nothing(action):
    env = make("depot").unwrapped
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=0)
    before = env.get_state()
    with pytest.raises((ValueError, TypeError, OverflowError)):
        env.step(action)
    assert env.get_state() == before


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"game": "dungon"}, "dungeon"),
        ({"game": "depot", "level": 9}, "no level 9"),
        ({"game": "depot", "level": []}, "needs a level"),
        ({"game": "depot", "level": "3-1"}, "backwards"),
        ({"game": "depot", "observation": "pixels"}, "'planes', 'types' or 'rgb'"),
        ({"game": "depot", "pad_to": (2, 2)}, r"need \(5, 7\)"),
        ({"game": "depot", "pad_to": (2**40, 2**40)}, "at most"),
        ({"game": "depot", "tile": 0}, "1 pixel"),
        ({"game": "connect4"}, "aec_env"),
        ({"game": "joust"}, "parallel_env"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises((ValueError, gameplan.GameplanError), match=message):
        gameplan.GridEnv(**arguments)


def test_a_refused_file_names_its_line_and_cause(tmp_path):
    file = tmp_path / "bats.txt"
    file.write_text(RULES.replace("collectResource", "colectResource"))
    with pytest.raises(gameplan.InputError) as raised:
        make(file, LEVEL)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.file, error.line) == (str(file), 14)
    assert str(error) == f"{file}:14: {error.cause}"
    assert "collectResource" in error.cause


@pytest.mark.filterwarnings("ignore::gameplan.GameplanWarning")
@pytest.mark.parametrize(
    "traces, games, least", [("traces", "gridphysics", 1372), ("traces-physics", "contphysics", 98)]
)
def test_rewards_add_up_to_javas_score_along_its_traces(shared, traces, games, least):
    files = sorted((shared / "gvgai" / traces).glob("*/*.trace.gz"))
    assert len(files) >= least
    for file in files:
        header, _, *ticks = gzip.decompress(file.read_bytes()).decode().splitlines()
        game = shared / "gvgai/examples" / games / f"{file.parent.name}.txt"
        env = gameplan.GridEnv(game, int(file.name[3]))
        total = env.reset(seed=int(header.split()[1]))[1]["score"]
        for tick in ticks:
            action, score, status = tick.split(" ", 3)[:3]
            _, reward, terminated, truncated, info = env.step(env.action_names.index(action))
            total += reward
            found = (total, terminated or truncated, info["won"])
            assert found == (float(score), status != "playing", status == "won"), file


def test_the_seed_picks_the_parameters_of_a_game_space():
    space = RULES.replace("BasicGame", "GameSpace").replace("scoreChange=3", "scoreChange=PRIZE")
    space += "    ParameterSet\n        PRIZE > values=1:1:1000\n"
    env, prizes = make(space, LEVEL), set()
    for seed in range(5):
        env.reset(seed=seed)
        twin = pickle.loads(pickle.dumps(env))
        prize = play(env, "RIGHT")[0][1]
        assert prize == play(twin, "RIGHT")[0][1]
        assert prize == gameplan.run(space, LEVEL, "osla", seed=seed).score
        prizes.add(prize)
    assert len(prizes) > 1
