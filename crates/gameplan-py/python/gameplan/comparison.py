"""``gameplan compare``, with agents written in Python."""

import csv
import functools
import hashlib
import inspect
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from gameplan import _native
from gameplan.agents import OwnAgent, maker
from gameplan.levels import GameName

Row = dict[str, str | int | float | bool | None]

_TEXT_COLUMNS = {"agent", "opponent", "game", "a", "b", "measure", "budget", "ending"}


@dataclass(frozen=True)
class Comparison:
    """An experiment's folder, and the rows of three of its tables. ``pandas.DataFrame`` takes each."""

    folder: Path
    runs: list[Row]
    summary: list[Row]
    pairs: list[Row]


def compare(
    games: GameName | Iterable[GameName],
    agents: Iterable[str | OwnAgent] | Mapping[str, str | OwnAgent],
    out: str | os.PathLike[str],
    *,
    levels: str | Iterable[int] | None = None,
    runs: int | None = None,
    budget: str | Iterable[str] | None = None,
    jobs: int | None = None,
    recheck: bool = False,
    trust: bool = False,
) -> Comparison:
    """Compares agents as ``gameplan compare`` does, and writes the report into ``out``.

    Runs that ``out`` already holds are not played again, unless their agent has changed. An agent of
    yours has changed if its source file has, or, if it has an attribute ``revision``, if that has.
    Some stored runs are also played again, to see that they still go the same way.

    Args:
        games: Names, files or folders.
        agents: Names, and your own agents or their classes. A dict names your own.
        levels: Numbers, or text such as ``"0-2"``.
        recheck: Plays every stored run again.
        trust: Plays no stored run again.
    """
    pairs = agents.items() if isinstance(agents, Mapping) else [(_name(it), it) for it in agents]
    own = [(name, _revision(it), maker(it)) for name, it in pairs if not isinstance(it, str)]
    arguments = ["compare", "--quiet", f"--out={os.fspath(out)}"]
    arguments += [f"--games={os.fspath(it)}" for it in _each(games)]
    arguments += [f"--agents={it if isinstance(it, str) else name}" for name, it in pairs]
    arguments += [f"--budget={it}" for it in _each([] if budget is None else budget)]
    if levels is not None and not isinstance(levels, str):
        levels = ",".join(map(str, levels))
    options = {"levels": levels, "runs": runs, "jobs": jobs}
    arguments += [f"--{key}={value}" for key, value in options.items() if value is not None]
    # An agent that has no file, as in a notebook, can change without a trace.
    if recheck or (not trust and any(not revision for _, revision, _ in own)):
        arguments.append("--recheck")
    if trust:
        arguments.append("--trust")
    _native.Registry(own).command(arguments)
    folder = Path(out)
    return Comparison(folder, *(_read(folder / f"{it}.csv") for it in ["runs", "summary", "pairs"]))


def _each(names: GameName | Iterable[GameName]) -> Iterable[GameName]:
    return [names] if isinstance(names, str | os.PathLike) else names


def _definition(agent: object) -> object:
    if isinstance(agent, functools.partial):
        return _definition(agent.func)
    return agent if inspect.isclass(agent) or inspect.isfunction(agent) else type(agent)


def _name(agent: str | OwnAgent) -> str:
    return agent if isinstance(agent, str) else getattr(_definition(agent), "__name__", "").lower()


def _revision(agent: OwnAgent) -> str:
    if hasattr(agent, "revision"):
        return str(agent.revision)
    file = getattr(inspect.getmodule(_definition(agent)), "__file__", None)
    if file is None or not Path(file).is_file():
        return ""
    return hashlib.sha256(Path(file).read_bytes()).hexdigest()[:16]


def _read(table: Path) -> list[Row]:
    with table.open(newline="", encoding="utf-8") as lines:
        rows = csv.DictReader(lines)
        return [{column: _value(column, text) for column, text in row.items()} for row in rows]


def _value(column: str, text: str) -> str | int | float | bool | None:
    if column in _TEXT_COLUMNS:
        return text
    if column == "won":
        return text in {"1", "true"}
    if not text:
        return None
    return int(text) if text.lstrip("-").isdigit() else float(text)
