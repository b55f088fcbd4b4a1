"""Timing that stays fair on a busy computer, and the line in which a benchmark reports."""

import time
from collections.abc import Callable, Mapping
from statistics import median


def medians(contenders: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, float]:
    """The median seconds of each. They take turns, so that a busy moment costs them alike."""
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds + 1):
        for name, contender in contenders.items():
            started = time.perf_counter()
            contender()
            seconds[name].append(time.perf_counter() - started)
    return {name: median(times[1:]) for name, times in seconds.items()}  # the first warms up


def report(what: str, ratio: float, goal: str, detail: str) -> None:
    print(f"{what:<48}{ratio:>7.2f}  goal {goal:<8} {detail}", flush=True)
