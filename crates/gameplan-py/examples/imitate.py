"""Collects an expert's moves, and plays by looking them up. A network would take the table's place."""

import gameplan


def main() -> None:
    env = gameplan.GridEnv("dungeon", "0-2")
    expert = gameplan.Policy("cluster-best")
    lessons: dict[bytes, int] = {}
    for index in range(3):
        observation, _ = env.reset(options={"level_index": index})
        is_over = False
        while not is_over:
            action = lessons[observation.tobytes()] = expert(env)
            observation, _, terminated, truncated, _ = env.step(action)
            is_over = terminated or truncated

    observation, info = env.reset(seed=0)
    is_over = False
    while not is_over:
        observation, _, terminated, truncated, info = env.step(lessons[observation.tobytes()])
        is_over = terminated or truncated
    print(f"{len(lessons)} observations learned; won: {info['won']}")


if __name__ == "__main__":
    main()
