"""Learning a Prolog program from examples."""

import os
from dataclasses import dataclass
from typing import Literal

from gameplan import _native
from gameplan.levels import is_text


@dataclass(frozen=True)
class Learned:
    """A learned program, and how it does on the examples. ``str`` gives it as Prolog text.

    ``doubt`` is what the search guessed or left out, so that it could prove nothing.
    """

    clauses: list[str]
    size: int
    is_proven_smallest: bool
    doubt: str | None
    true_positives: int
    false_negatives: int
    true_negatives: int
    false_positives: int

    def __str__(self) -> str:
        return "".join(f"{clause}\n" for clause in self.clauses)


def learn(
    task: str | os.PathLike[str],
    examples: str | None = None,
    bias: str | None = None,
    *,
    method: Literal["smallest", "progol"] = "smallest",
    noisy: bool = False,
    negation: bool = False,
    seconds: float = 60,
) -> Learned:
    """Learns a program, as ``gameplan learn`` does.

    Args:
        task: With ``examples`` and ``bias``, Popper's background knowledge as text. Alone, a whole
            task as Aleph or Progol write it, or a path that ``gameplan learn`` takes.
        noisy: Allows wrong examples.
        negation: Allows negated literals.
        seconds: The most CPU time.
    """
    if examples is not None and bias is not None and isinstance(task, str):
        source: _native._Task = (task, examples, bias)
    elif examples is None and bias is None:
        source = (str(task),) if is_text(task) else task
    else:
        raise ValueError("give the texts of background knowledge, examples and bias, or one task")
    clauses, size, is_proven, doubt, counts = _native.learn(
        source, method, noisy, negation, seconds
    )
    return Learned(clauses, size, is_proven, doubt, *counts)
