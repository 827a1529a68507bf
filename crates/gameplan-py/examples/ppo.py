"""Trains Stable-Baselines3's PPO on the first level of `dungeon`, and prints its learning curve.

It needs ``pip install stable-baselines3``.
"""

import functools
import statistics

import gameplan
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

STEPS_PER_ROW = 10_240
ROWS = 8


def main() -> None:
    make = functools.partial(gameplan.GridEnv, "dungeon", 0, max_episode_steps=60)
    envs = make_vec_env(make, n_envs=16, seed=0, monitor_kwargs={"info_keywords": ("won",)})
    model = PPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=256,
        learning_rate=1e-3,
        ent_coef=0.01,
        seed=0,
        device="cpu",
    )
    print("steps, and in the last 100 episodes: mean score, share won, mean length")
    for _ in range(ROWS):
        model.learn(STEPS_PER_ROW, reset_num_timesteps=False)
        episodes = model.ep_info_buffer or []
        means = (statistics.fmean(it[key] for it in episodes) for key in ["r", "won", "l"])
        print(model.num_timesteps, *(f"{mean:.2f}" for mean in means))


if __name__ == "__main__":
    main()
