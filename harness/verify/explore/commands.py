"""`explore` and `diff` from start to end: search for a time, then shrink and confirm."""

import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from atari import keys
from atari.basic.source_map import SourceMap
from harness.emulator.setup import Setup
from harness.programs import Loaded
from harness.verify.explore import findings, workers
from harness.verify.explore.endings import Fault, Route
from harness.verify.explore.findings import Finding
from harness.verify.explore.pair import DIFFERENCE, NOT_LEVEL, Pair, Parted, Side
from harness.verify.explore.player import Player
from harness.verify.explore.search import Harvest
from harness.verify.explore.shrink import replay, shrink
from harness.verify.explore.sites import Site, sites_of

_SHRINKING_EFFORT, _LEAST_SHRINKING_EFFORT = 60_000, 5000
"""In frames: for all findings together, and for each at least."""
_NOT_AGAIN = "they differed once, but not on a second try"


class Progress(NamedTuple):
    seconds: float
    covered: int
    statements: int
    faults: int
    screens: int = 0


class Budget(NamedTuple):
    """How to search."""

    seconds: float
    seed: int
    jobs: int


Show = Callable[[Progress], None]


@dataclass
class Extent:
    """How much of a program a search has seen."""

    statements: list[Site]
    """All but REM and DATA."""
    harvest: Harvest = field(default_factory=Harvest)
    seconds: float = 0
    was_interrupted: bool = False
    source: SourceMap | None = None
    """Where those statements were written."""

    @property
    def missed(self) -> list[Site]:
        reached = {after for _, after in self.harvest.edges}
        return [site for site in self.statements if site.id not in reached]

    @property
    def covered(self) -> int:
        return len(self.statements) - len(self.missed)

    @property
    def compared(self) -> int:
        """For `diff`: the moves after which the two were seen to be the same."""
        excuses = self.harvest.excuses
        return self.harvest.moves - excuses[NOT_LEVEL] - excuses[_NOT_AGAIN]


class Exploration(NamedTuple):
    extent: Extent
    findings: list[Finding]
    unconfirmed: list[Fault]
    """Faults that the search met, but a plain run with the same input does not."""


class Difference(NamedTuple):
    parted: Parted
    keys: str
    rnd: int | None
    """None if neither has drawn a value."""
    clock: Site | None
    """A statement that reads a clock, so that speed alone may be the cause."""


def explore(program: Loaded, setup: Setup, budget: Budget, show: Show) -> Exploration:
    """After Ctrl-C, it goes on to report what it has."""
    with closing(Player(program, setup)) as player:
        extent = Extent(_statements(player), source=program.source_map)
        job = workers.Job(partial(Player, program, setup), budget.seed, setup.rnd)
        try:
            for _ in search(job, budget, extent, show):
                pass
        except KeyboardInterrupt:
            extent.was_interrupted = True
        faults = extent.harvest.faults
        effort = max(_SHRINKING_EFFORT // max(len(faults), 1), _LEAST_SHRINKING_EFFORT)
        tried = {each: findings.confirm(player, each, faults[each], effort) for each in faults}
    found = sorted(filter(None, tried.values()), key=lambda each: each.fault.line or 0)
    # A crash takes the log with it, so the way to one is seen only while it is confirmed.
    extent.harvest.edges |= player.tracer.edges | {(0, each.site.id) for each in found if each.site}
    return Exploration(extent, found, [fault for fault, each in tried.items() if each is None])


def diff(first: Side, second: Side, budget: Budget, show: Show) -> tuple[Extent, Difference | None]:
    """It ends at the first difference that a second try bears out."""
    with closing(Pair(first, second)) as pair:
        extent = Extent(_statements(pair.players[0]), source=first[0].source_map)
        job = workers.Job(partial(Pair, first, second), budget.seed, first[1].rnd)
        with closing(search(job, budget, extent, show)) as rounds:
            for _ in rounds:
                for sighting in extent.harvest.faults.pop(DIFFERENCE, []):
                    if difference := _confirm_difference(pair, sighting.route):
                        return extent, difference
                    extent.harvest.excuses[_NOT_AGAIN] += 1
    return extent, None


def _statements(player: Player) -> list[Site]:
    """Those of the user's program, or for a disk that does not say which that is, of its first."""
    if player.program.saved:
        return [site for _, site in sites_of(player.program.program) if not site.is_passive]
    return [site for site in player.tracer.sites.values() if not site.is_passive]


def search(
    job: workers.Job, budget: Budget, extent: Extent, show: Show
) -> Generator[None, None, None]:
    """Adds to `extent`, and yields after each addition."""
    start = time.monotonic()
    with closing(workers.search(job, budget.jobs)) as harvests:
        for harvest in harvests:
            extent.harvest.add(harvest)
            extent.seconds = time.monotonic() - start
            counts = extent.covered, len(extent.statements), len(extent.harvest.faults)
            show(Progress(extent.seconds, *counts, len(extent.harvest.screens)))
            yield
            if extent.seconds >= budget.seconds or harvest.is_complete:
                return


def _confirm_difference(pair: Pair, route: Route) -> Difference | None:
    lead = pair.players[0]
    parted = replay(pair, route)
    if isinstance(parted, Parted) and parted.may_be_speed:
        for player in pair.players:
            player.is_patient = True
        parted = replay(pair, route)
    if all(step == keys.UNTIL_INPUT for step in route.steps):
        route = route._replace(steps=())  # nothing to shrink, and each try may take long
    elif isinstance(parted, Parted):
        route = shrink(pair, route, lambda over: isinstance(over, Parted), _SHRINKING_EFFORT // 3)
        parted = replay(pair, route)
    if not isinstance(parted, Parted):
        return None
    plain, *exact = findings.spellings(route)
    text = exact[0] if exact and lead.has_polled else plain
    rnd = route.rnd if any(player.draws for player in pair.players) else None
    return Difference(parted, text, rnd, pair.reads_a_clock())
