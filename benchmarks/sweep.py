"""The sweep beside whole hands, two jobs beside one, and the emulator's share of the time."""

import os
import time

from benchmarks.timing import report
from harness import programs
from harness.emulator.setup import Setup
from harness.games.poker import Poker
from harness.verify import sweep


def _job(chosen: sweep.Sweep) -> sweep.Job:
    return sweep.Job(Poker(), programs.load_bundled("poker"), chosen, 1, Setup())


def _rate(job: sweep.Job, batches: list[int], jobs: int) -> float:
    started = time.perf_counter()
    hands = sum(outcome.tally.total() for outcome in sweep.run(job, batches, jobs))
    return hands / (time.perf_counter() - started)


def main() -> None:
    every = _job(Poker().sweeps()["all"])
    batches = [40, 100, 160, 220, 280, 340]
    whole = _rate(_job(Poker().whole_hands(250)), [1], 1)
    before = os.times()
    one = _rate(every, batches, 1)
    user, system, child_user, child_system, _ = (
        b - a for a, b in zip(before, os.times(), strict=True)
    )
    two = _rate(every, batches, 2)
    emulator = (child_user + child_system) / (user + system + child_user + child_system)
    report(
        "the sweep / whole hands, hands a second", one / whole, ">= 2", f"{one:.0f}, {whole:.0f}"
    )
    report("two jobs / one", two / one, ">= 1.8", f"{two:.0f}, {one:.0f} hands a second")
    report("atari800's share of the sweep's CPU time", emulator, ">= 0.9", "")


if __name__ == "__main__":
    main()
