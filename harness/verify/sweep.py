"""Numbered cases of a game, played in batches on as many processes as there are jobs."""

import multiprocessing
import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from random import Random
from typing import Any, NamedTuple

from atari import Screen
from harness.emulator.process import SEEDS
from harness.emulator.setup import Setup
from harness.errors import Divergence, EmulatorError
from harness.programs import Loaded
from harness.session import atari_with
from harness.verify.lockstep import Game, Lockstep

_DISPLAY_DMA, _NO_CLICK = 559, 731
_BULK = 24


class LastKey(NamedTuple):
    """A case may end with this, in place of a key that it would press itself.

    Such keys are pressed in bulk, which is faster. The next case must begin with a `restart`.
    """

    key: str
    read: Callable[[Screen], str]
    """What the screen then shows, for the tally. It is the same for all cases of a sweep."""


class Sweep(NamedTuple):
    """`size` cases. Each plays through the `Lockstep` and says what it saw, for the tally."""

    size: int
    case: Callable[[Lockstep[Any], int, Random], str | LastKey]
    batch: int = 250
    """Cases played on one machine. A batch is what can be repeated, shared out and saved."""
    imposed: bool = False
    """Whether the cases decide all chance. Then RND needs no seed and the display may be off."""
    unit: str = "hands"


class BatchResult(NamedTuple):
    """A batch in which the program and the model agreed."""

    batch: int
    tally: Counter[str]
    screens: int
    last: Screen


class BatchDivergence(Exception):
    def __init__(self, batch: int, divergence: Divergence, seed: int) -> None:
        super().__init__(batch, divergence, seed)
        self.batch, self.divergence, self.seed = batch, divergence, seed


@dataclass(frozen=True)
class Job:
    """All that decides a sweep's outcome. Batches count from 1."""

    game: Game[Any]
    program: Loaded
    sweep: Sweep
    seed: int
    setup: Setup

    @property
    def batches(self) -> range:
        return range(1, -(-self.sweep.size // self.sweep.batch) + 1)

    def cases(self, batch: int) -> range:
        return range(self.sweep.size)[(batch - 1) * self.sweep.batch : batch * self.sweep.batch]

    def play(self, batch: int) -> BatchResult:
        sweep, random = self.sweep, Random(f"{self.seed}/{batch}")
        seed = random.randrange(SEEDS)
        setup = replace(self.setup, draws=not sweep.imposed)
        with atari_with(setup, None if sweep.imposed else seed) as atari:
            try:
                atari.run(self.program)
                if sweep.imposed:
                    atari.poke(_DISPLAY_DMA, 0)
                    if setup.machine == "xl":
                        atari.poke(_NO_CLICK, 0xFF)
                play = Lockstep(atari, self.game)
                tally = Counter(self._seen(play, self.cases(batch), random))
            except Divergence as divergence:
                raise BatchDivergence(batch, divergence, seed) from None
            return BatchResult(batch, tally, play.compared, play.shown)

    def _seen(self, play: Lockstep[Any], cases: range, random: Random) -> Iterator[str]:
        presses = []
        for number in cases:
            seen = self.sweep.case(play, number, random)
            if isinstance(seen, str):
                yield seen
            else:
                presses.append((play._position(), seen.key))
                read = seen.read
            if presses and (len(presses) == _BULK or number == cases[-1]):
                yield from map(read, play._press_in_bulk(presses))
                presses = []


def run(job: Job, batches: Sequence[int], jobs: int) -> Iterator[BatchResult]:
    """Play the batches. Outcomes come in order, so a divergence is the same for any `jobs`."""
    jobs = min(jobs, len(batches))
    if jobs <= 1:
        yield from map(job.play, batches)
        return
    # A forked worker would inherit the pipes whose closing ends the emulators.
    context = multiprocessing.get_context("spawn")
    dismissed, employed = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (dismissed,))
    try:
        waiting: deque[Future[BatchResult]] = deque()
        for batch in batches:
            waiting.append(pool.submit(job.play, batch))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise EmulatorError("a worker process was killed") from None
    finally:
        employed.close()
        pool.shutdown()
        dismissed.close()


def _start_worker(dismissed: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that is done with it or is gone."""

    def watch() -> None:
        dismissed.poll(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
