"""The table of mutants that pass every sweep, and whether it tells the truth about a run."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).with_suffix(".toml")
GOAL = 0.95


class Report(NamedTuple):
    """The verdict on a run. `score` is the share caught of the mutants that change behaviour."""

    equivalent: int
    missed: list[str]
    """The survivors that change behaviour, or are not known not to."""
    score: float
    problems: list[str]


def table() -> dict[str, bool]:
    """For each listed mutant, whether it is equivalent to the listing."""
    groups = tomllib.loads(TABLE.read_text(encoding="utf-8"))
    return {
        name: verdict == "equivalent"
        for verdict in ("equivalent", "missed")
        for group in groups.get(verdict, ())
        if group.get("why")
        for name in group["mutants"]
    }


def review(alive: Sequence[str], caught: int, listed: Mapping[str, bool]) -> Report:
    """Compare the names of the mutants still `alive` with those that the table has `listed`."""
    missed = [name for name in alive if not listed.get(name)]
    score = caught / (caught + len(missed))
    problems = [f"survives, with no reason in {TABLE.name}: {n}" for n in alive if n not in listed]
    problems += [f"in {TABLE.name}, but not a survivor: {n}" for n in listed if n not in alive]
    if score < GOAL:
        problems.append(f"{score:.1%} are caught, and the goal is {GOAL:.0%}")
    return Report(len(alive) - len(missed), missed, score, problems)
