"""Runs one search on each core. Each tells the others of the new edges that it finds.

A worker searches for a short while, sends what it has collected, and is answered with what the
others have sent since. So neither side ever writes to a pipe that the other is not reading.
"""

import multiprocessing
import os
import signal
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, Protocol

from atari import AtariError
from harness.errors import EmulatorError
from harness.verify.explore.search import Harvest, Search
from harness.verify.explore.tracer import Edge

_ROUND = 0.5
"""Seconds between reports."""


class Searcher(Protocol):
    """What searches a subject: see `Search`."""

    @property
    def is_complete(self) -> bool: ...
    def episode(self) -> None: ...
    def collect(self) -> tuple[Harvest, list[Any]]: ...
    def learn(self, edges: set[Edge], moments: list[Any]) -> None: ...


class Job(NamedTuple):
    subject: Callable[[], Any]
    """Makes what is to be searched. It must be fit to pickle."""
    seed: int
    rnd: int | None
    searcher: Callable[[Any, str, int | None], Searcher] = Search


def search(job: Job, jobs: int) -> Generator[Harvest, None, None]:
    """Search on `jobs` processes, and yield what is found, piece by piece, until closed."""
    if jobs > 1:
        yield from _search_in_workers(job, jobs)
        return
    with closing(job.subject()) as subject:
        alone = job.searcher(subject, f"{job.seed}/0", job.rnd)
        while True:
            yield _round(alone)[0]


def _round(search: Searcher) -> tuple[Harvest, list[Any]]:
    end = time.monotonic() + _ROUND
    search.episode()
    while time.monotonic() < end and not search.is_complete:
        search.episode()
    return search.collect()


def _search_in_workers(job: Job, jobs: int) -> Iterator[Harvest]:
    # A forked worker would inherit the pipes whose closing ends the emulators.
    context = multiprocessing.get_context("spawn")
    unsent: dict[Any, tuple[set[Edge], list[Any]]] = {}
    workers = []
    try:
        for number in range(jobs):
            ours, theirs = context.Pipe()
            workers.append(context.Process(target=_work, args=(job, number, theirs), daemon=True))
            workers[-1].start()
            theirs.close()
            unsent[ours] = set(), []
        while True:
            for sender in wait(list(unsent)):
                yield _exchange(sender, unsent)
    finally:
        for worker in workers:
            if worker.pid:
                worker.terminate()
                worker.join()
        for connection in unsent:
            connection.close()


def _exchange(sender: Any, unsent: dict[Any, tuple[set[Edge], list[Any]]]) -> Harvest:
    try:
        report: tuple[Harvest, list[Any]] | AtariError = sender.recv()
        if isinstance(report, AtariError):
            raise report
        sender.send(unsent[sender])
    except (EOFError, OSError):
        raise EmulatorError("a worker process was killed") from None
    harvest, moments = report
    for edges, others in unsent.values():
        edges |= harvest.edges
        others += moments
    unsent[sender] = set(), []
    return harvest


def _work(job: Job, number: int, parent: Connection) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when that ends it or is gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(EOFError, OSError):
        try:
            with closing(job.subject()) as subject:
                mine = job.searcher(subject, f"{job.seed}/{number}", job.rnd)
                while True:
                    parent.send(_round(mine))
                    mine.learn(*parent.recv())
        except AtariError as error:
            parent.send(error)
    os._exit(0)
