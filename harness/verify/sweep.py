"""Numbered cases of a game, played in batches on several processes.

A `Sweep` is a number of cases, and a function that plays one. The cases are cut into batches. Each
batch gets a new machine, and random numbers that follow from the seed and the batch's number alone.
So a batch plays the same in any process and at any time, and that is what lets a sweep be shared
out, resumed, and repeated from the batch that failed.
"""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from random import Random
from typing import Any, NamedTuple

from atari import Screen
from atari.memory_map import NOCLIK, SDMCTL
from harness.emulator.chance import other_seed
from harness.emulator.process import SEEDS
from harness.emulator.setup import Setup
from harness.errors import Divergence, EmulatorError
from harness.programs import Loaded
from harness.session import atari_with
from harness.verify.bulk import BulkLockstep
from harness.verify.lockstep import Game, Lockstep
from harness.verify.quick import NotQuick, QuickLockstep, Shortcut


class LastKey(NamedTuple):
    """A key that a case returns, in place of pressing it and returning a label.

    Such keys are pressed in bulk, which is faster. The next case must begin with a `restart`.
    """

    key: str
    read: Callable[[Screen], str]
    """Gives the tally's label for the screen after the key. It must be the same in all cases."""


class Sweep(NamedTuple):
    """`size` cases, numbered from 0, for ``pyatari verify --check NAME``.

    ``case(play, number, random)`` plays one through the `Lockstep`, and returns a label for the
    tally, such as the name of the hand. (A bundled game's may return a `LastKey`.) It goes on from
    where the batch's last case ended, unless it calls `Lockstep.restart`. To fail a check of its
    own, it raises ``play.divergence(reason)``. A `Game` names its sweeps like this::

        def sweeps(self):
            def press_digit(play, number, random):
                play.restart()
                play.press(str(number))
                return "won" if play.state.won else "lost"

            return {"digits": Sweep(10, press_digit, unit="digits")}
    """

    size: int
    case: Callable[[Lockstep[Any], int, Random], str | LastKey]
    batch: int = 250
    """Cases played on one machine. A batch is what can be repeated, shared out and saved."""
    imposed: bool = False
    """Whether the cases decide all chance. Then RND needs no seed and the display may be off."""
    unit: str = "hands"
    """What the reports call the cases."""
    shortcut: Shortcut | None = None
    """With it, a `QuickLockstep` plays the cases. That changes no result, only the time."""


class BatchResult(NamedTuple):
    """A batch in which the program and the model agreed."""

    batch: int
    tally: Counter[str]
    """How many cases ended with each label."""
    screens: int
    """How many screens were compared."""
    last: Screen


class BatchDivergence(Exception):
    """A `divergence` in this `batch`. `seed` is that of its machine, which a replay needs.

    With ``--rnd`` a replay also needs what was `drawn` on the way there, in millionths.
    """

    def __init__(
        self, batch: int, divergence: Divergence, seed: int, drawn: Sequence[int] = ()
    ) -> None:
        super().__init__(batch, divergence, seed, drawn)
        self.batch, self.divergence, self.seed, self.drawn = batch, divergence, seed, drawn


@dataclass(frozen=True)
class Job:
    """A sweep, with all else that decides its result. Batches count from 1."""

    game: Game[Any]
    program: Loaded
    sweep: Sweep
    seed: int
    setup: Setup

    @property
    def batches(self) -> range:
        return range(1, -(-self.sweep.size // self.sweep.batch) + 1)

    def cases(self, batch: int) -> range:
        """The numbers of the cases in this batch."""
        return range(self.sweep.size)[(batch - 1) * self.sweep.batch : batch * self.sweep.batch]

    def play(self, batch: int) -> BatchResult:
        """Play one batch on a new machine. Raises `BatchDivergence`.

        Raises `ProgramError` if the program fails before there is a screen to compare.
        """
        if self.sweep.shortcut is None:
            return self._play_with(None, batch)
        try:
            return self._play_with(self.sweep.shortcut, batch)
        except NotQuick:
            return self._play_with(None, batch)
        except BatchDivergence:
            # The ordinary way explains it. If that finds nothing, the divergence still counts.
            self._play_with(None, batch)
            raise

    def _play_with(self, shortcut: Shortcut | None, batch: int) -> BatchResult:
        sweep, random = self.sweep, Random(f"{self.seed}/{batch}")
        seed = random.randrange(SEEDS)
        setup = replace(self.setup, draws=not sweep.imposed)
        if setup.rnd is not None and batch > 1:  # or every batch would get the same deals
            setup = replace(setup, rnd=other_seed(setup.rnd, -batch))
        with atari_with(setup, None if sweep.imposed else seed) as atari:
            try:
                atari.run(self.program)
                if sweep.imposed:  # it runs faster with no display and no key click
                    atari.poke(SDMCTL, 0)
                    if setup.machine == "xl":
                        atari.poke(NOCLIK, 0xFF)
                if shortcut is None:
                    play = BulkLockstep(atari, self.game)
                else:
                    play = QuickLockstep(atari, self.game, shortcut)
                tally = Counter(self._play_cases(play, self.cases(batch), random))
            except Divergence as divergence:
                chance = atari.engine.machine.chance
                drawn = chance.drawn() if chance and setup.rnd is not None else []
                raise BatchDivergence(batch, divergence, seed, drawn) from None
            return BatchResult(batch, tally, play.compared, play.shown)

    def _play_cases(self, play: BulkLockstep[Any], cases: range, random: Random) -> Iterator[str]:
        """Yields each case's label for the tally."""
        for number in cases:
            ending = self.sweep.case(play, number, random)
            if isinstance(ending, str):
                yield ending
            else:
                play.queue(ending.key)
                read_label = ending.read
            if play.waiting and (play.waiting == play.capacity or number == cases[-1]):
                yield from map(read_label, play.press_queued())


def run(job: Job, batches: Sequence[int], jobs: int) -> Iterator[BatchResult]:
    """Play the `batches` on up to `jobs` processes, and raise what `Job.play` raises.

    The results come in order, so the first divergence is the same for any number of processes.
    """
    jobs = min(jobs, len(batches))
    if jobs <= 1:
        yield from map(job.play, batches)
        return
    # A forked worker would inherit the pipes whose closing ends the emulators.
    context = multiprocessing.get_context("spawn")
    # Nothing is ever sent through this pipe. When it closes, the workers exit, even in mid-batch.
    stop_reader, stop_writer = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (stop_reader,))
    try:
        waiting: deque[Future[BatchResult]] = deque()
        pickled = pickle.dumps(job)
        for batch in batches:
            waiting.append(pool.submit(_play_pickled, pickled, batch))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenProcessPool:
        raise EmulatorError("a worker process was killed") from None
    finally:
        stop_writer.close()
        pool.shutdown()
        stop_reader.close()


def _play_pickled(job: bytes, batch: int) -> BatchResult:
    """Unpickling imports a user's model. If the pool did it, an error would kill the worker."""
    unpickled: Job = pickle.loads(job)
    return unpickled.play(batch)


def _start_worker(stop_reader: Connection) -> None:
    """A worker leaves Ctrl-C to its parent, and exits when that closes the pipe or dies."""

    def exit_when_closed() -> None:
        stop_reader.poll(None)
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_when_closed, daemon=True).start()
