"""Compares an agent written in Python with two of ours, and writes a report."""

import contextlib

import gameplan
from gameplan import Model, OutOfBudget, Position


class FlatMonteCarlo:
    """Plays the action whose random continuations score best."""

    depth = 6

    def act(self, position: Position, model: Model) -> str:
        totals = dict.fromkeys(model.actions(position), 0.0)
        with contextlib.suppress(OutOfBudget):
            while True:
                # A round counts only once it is whole, so that all actions have as many tries.
                values = [self.roll_out(model.step(position, it), model) for it in totals]
                for action, value in zip(totals, values, strict=True):
                    totals[action] += value
        return max(totals, key=lambda action: (totals[action], model.random()))

    def roll_out(self, position: Position, model: Model) -> float:
        for _ in range(self.depth):
            if actions := model.actions(position):
                position = model.step(position, actions[int(model.random() * len(actions))])
        return position.score + {"won": 100, "lost": -100}.get(position.status, 0)


def main() -> None:
    agents: dict[str, str | type[FlatMonteCarlo]] = {
        "flat-monte-carlo": FlatMonteCarlo,
        "rhea": "rhea",
        "general": "general",
    }
    found = gameplan.compare(
        "hedges", agents, "results/python", levels="0-1", runs=2, budget="steps=100"
    )
    for row in found.summary:
        print(row["agent"], row["win_rate"])
    print(f"The report is {found.folder / 'report.html'}")


if __name__ == "__main__":
    main()
