"""What counting coverage costs: CPU time, the emulator's included, beside a plain run."""

import time
from collections.abc import Callable
from statistics import median

import psutil

from benchmarks.timing import report
from harness import Atari, Coverage

_ROUNDS = 5
_LOOP = (
    "10 FOR I=1 TO 100:A=A+1:IF A>9 THEN A=0\n20 ON A GOSUB 40,40:NEXT I\n30 GOTO 10\n40 RETURN\n"
)


def _frames(atari: Atari) -> None:
    atari.run_frames(10_000)


def _hands(atari: Atari) -> None:
    for _ in range(90):
        atari.type("{ENTER}13{ENTER}")


def _cpu_seconds(program: str, work: Callable[[Atari], None], coverage: Coverage | None) -> float:
    with Atari(rnd=1) as atari:
        if coverage:
            coverage.watch(atari)
        atari.run(program, wait=False)
        atari.run_frames(200)
        children = psutil.Process().children()

        def now() -> float:
            return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in children)

        started = now()
        work(atari)
        return now() - started


def compare(what: str, program: str, work: Callable[[Atari], None]) -> None:
    rounds = [
        [_cpu_seconds(program, work, coverage) for coverage in (None, Coverage(profile=False))]
        for _ in range(_ROUNDS)
    ]
    plain, logged = map(median, zip(*rounds, strict=True))
    report(f"{what}, coverage / plain", logged / plain, "<= 1.25", f"{logged:.2f} s, {plain:.2f} s")


if __name__ == "__main__":
    compare("10,000 busy frames", _LOOP, _frames)
    compare("90 hands of poker", "poker", _hands)
