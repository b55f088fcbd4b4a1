"""The search itself: it keeps the moments that brought news, and plays on from them.

Moments are kept in five pools: for a new edge between statements, for three kinds of news in the
variables (see `novelty`), and for luck (see `rerolls`). Each pool gets a share of the effort, and
gives it to the moment that has had the least so far. So a new moment is tried at once, and a costly
one is tried seldom.

An *episode* is a few guessed moves from one moment. If one sets a record, the steps since the last
such record are played again for as long as that sets another. That drives a counter to the end of
its array.
"""

from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter
from random import Random
from typing import Any, NamedTuple, Protocol

from atari import keys
from harness.verify.explore.endings import Fault, Over, Route
from harness.verify.explore.guesses import Guesser, Move
from harness.verify.explore.liveness import Liveness
from harness.verify.explore.novelty import Novelty, Record
from harness.verify.explore.player import Player
from harness.verify.explore.rerolls import Stretch
from harness.verify.explore.sites import Site
from harness.verify.explore.tracer import Edge

_GOES_ON_WHEN_ASKED, _GOES_ON_WHEN_POLLED = 0.35, 0.8
"""The odds of one more move. A game that polls takes several to get anywhere."""
_MOMENTUM = 0.85
"""The odds that a polled move is repeated after it has led to a new state."""
_LONG_EPISODES = 0.02
"""The share of episodes that go on until their effort is spent."""
_EFFORT_AN_EPISODE, _EFFORT_FOR_RECORDS = 1500, 6000
_FEW_MOMENTS, _MOST_IN_A_POOL = 16, 700
_WELL_TRIED = 2500
"""The effort after which a moment no longer counts as fresh."""
_LONGEST_CYCLE = 16
"""The most steps that are repeated to push a record further."""
_LONGEST_ROUTE = 4000
_ROUTES_KEPT = 3


class Subject(Protocol):
    """What is searched: a `Player`, or a `Pair` of them. Of its moments, only `route` is read."""

    start: Any

    @property
    def players(self) -> list[Player]: ...
    @property
    def effort(self) -> int: ...
    @property
    def route(self) -> Route: ...
    def save(self) -> Any: ...
    def go_to(self, moment: Any) -> None: ...
    def restart(self, rnd: int) -> None: ...
    def play(self, steps: Move) -> None: ...
    def close(self) -> None: ...


class Sighting(NamedTuple):
    """One way to a fault."""

    route: Route
    site: int | None


@dataclass
class Harvest:
    """What one search has found, or several together."""

    edges: set[Edge] = field(default_factory=set)
    faults: dict[Fault, list[Sighting]] = field(default_factory=dict)
    """The shortest few ways to each."""
    excuses: Counter[str] = field(default_factory=Counter)
    """How many runs ended in each way that is no finding."""
    moves: int = 0
    screens: set[int] = field(default_factory=set)
    """For an executable: a checksum of each text that it has shown."""
    is_complete: bool = False
    """Whether the program takes no input and draws no value, so that one run shows all."""

    def add_fault(self, fault: Fault, sighting: Sighting) -> None:
        known = self.faults.setdefault(fault, [])
        if sighting not in known:
            known.append(sighting)
            known.sort(key=lambda each: each.route.length)
            del known[_ROUTES_KEPT:]

    def add(self, other: "Harvest") -> None:
        self.edges |= other.edges
        self.excuses += other.excuses
        self.moves += other.moves
        self.screens |= other.screens
        self.is_complete |= other.is_complete
        for fault, sightings in other.faults.items():
            for sighting in sightings:
                self.add_fault(fault, sighting)


@dataclass(eq=False)
class _Entry:
    moment: Any
    spent: int = 0
    tried: set[int] = field(default_factory=set)
    """A hash of each move that has been made first from here."""
    stretch: Stretch | None = None
    """The way here from before the last values of RND."""


@dataclass(eq=False)
class _Pool:
    share: float
    spent: float = 0
    """Effort, divided by the share."""
    entries: list[_Entry] = field(default_factory=list)

    @property
    def is_full(self) -> bool:
        return len(self.entries) >= _MOST_IN_A_POOL

    def charge(self, entry: _Entry, cost: int) -> None:
        """A few moments must not use up a whole share for ever, but a fresh one is tried hard."""
        entry.spent += cost
        weight = 2 if entry.spent < _WELL_TRIED else min(len(self.entries) / _FEW_MOMENTS, 1)
        self.spent += cost / self.share / weight

    def least_tried(self) -> _Entry:
        return min(reversed(self.entries), key=attrgetter("spent"))


class Search:
    """With the same `seed`, it makes the same moves. `rnd` fixes ``--rnd``, which else varies."""

    def __init__(self, subject: Subject, seed: int | str, rnd: int | None = None) -> None:
        self._subject, self._random, self._rnd = subject, Random(seed), rnd
        self._lead, *others = subject.players
        self._novelty, self._live = Novelty(), Liveness(self._lead.tracer)
        self._guesser = Guesser(self._lead, others, self._live, self._random)
        self._pools = [_Pool(share) for share in (4, 2, 2, 2, 3)]
        self._by_edge, self._by_record, self._by_mix, self._by_detail, self._by_luck = self._pools
        self._records: dict[Record, _Entry] = {}
        self._origin, self._draws_at_origin = _Entry(subject.start), 0
        """Where the present episode began."""
        self._by_edge.entries.append(self._origin)
        self._has_choice = False
        self._harvest = Harvest()
        self._found: list[Any] = []

    @property
    def is_complete(self) -> bool:
        return self._harvest.is_complete

    def collect(self) -> tuple[Harvest, list[Any]]:
        """What has been found since the last call, and the moments that other searches can use."""
        collected = self._harvest, self._found
        self._harvest, self._found = Harvest(), []
        return collected

    def learn(self, edges: set[Edge], moments: list[Any]) -> None:
        """Take over what another search has collected."""
        for player in self._subject.players:
            player.tracer.learn(edges)
        self._by_edge.entries += map(_Entry, moments)

    def episode(self) -> None:
        subject = self._subject
        pool = min((pool for pool in self._pools if pool.entries), key=attrgetter("spent"))
        for idle in self._pools:
            idle.spent = max(idle.spent, pool.spent)
        entry, effort = pool.least_tried(), subject.effort
        try:
            if pool is self._by_luck and entry.stretch:
                self._go_to(_Entry(entry.stretch.moment), entry.stretch.rnd)
                self._make(entry.stretch.rerolled(self._random))
            else:
                self._go_to(entry, self._next_rnd())
                self._play_on(entry, effort)
        except Over as over:
            self._note_ending(over)
        pool.charge(entry, subject.effort - effort)
        if pool in (self._by_mix, self._by_detail) and pool.is_full:
            pool.entries.remove(max(pool.entries, key=attrgetter("spent")))

    def _go_to(self, entry: _Entry, rnd: int) -> None:
        if entry.moment is self._subject.start:
            self._subject.restart(rnd)
        else:
            self._subject.go_to(entry.moment)
        self._origin, self._draws_at_origin = entry, self._lead.draws

    def _stretch(self) -> Stretch | None:
        """The way here from the start of this episode, or from earlier if it has drawn nothing."""
        origin, route = self._origin, self._subject.route
        stretch = origin.stretch
        if drawn := self._lead.drawn(self._draws_at_origin):
            stretch = Stretch(origin.moment, route.rnd, drawn, ())
        return stretch.continued(route.steps[len(origin.moment.route.steps) :]) if stretch else None

    def _next_rnd(self) -> int:
        if self._rnd is not None:
            return self._rnd
        return self._random.randrange(1, 1000) if self._has_choice else 1

    def _play_on(self, entry: _Entry, effort: int) -> None:
        subject, move = self._subject, self._untried_move(entry)
        is_long = self._random.random() < _LONG_EPISODES
        while True:
            if cycle := self._make(move):
                while subject.effort < effort + _EFFORT_FOR_RECORDS and self._make(cycle):
                    pass
            if subject.effort > effort + _EFFORT_AN_EPISODE:
                return
            odds = _GOES_ON_WHEN_ASKED if self._lead.machine.asking else _GOES_ON_WHEN_POLLED
            if not is_long and self._random.random() > odds:
                return
            move = self._guesser.move()

    def _untried_move(self, entry: _Entry) -> Move:
        guesser = self._guesser
        guesses = [guesser.proven] * 2 if self._random.random() < 0.6 else []
        for guess in guesses + [guesser.move, guesser.any_key] * 3:
            move = guess()
            if (digest := hash(tuple(move))) not in entry.tried:
                entry.tried.add(digest)
                break
        return move

    def _make(self, move: Move) -> Move | None:
        """Make a move, and keep the moment if it is new. Returns what to repeat, if anything."""
        lead, players = self._lead, self._subject.players
        rest, draws = lead.site, lead.draws
        self._harvest.moves += 1
        try:
            self._play_to_an_edge(move)
        finally:
            ran = set().union(*(player.ran for player in players))
            self._guesser.note(rest, move, ran, lead.draws - draws)
            self._has_choice |= lead.draws > draws
            edges = [edge for player in players for edge in player.tracer.new_edges]
            self._harvest.edges.update(edges)
            for player in players:
                player.ran.clear()
                player.tracer.new_edges.clear()
        self._has_choice = True
        return self._keep_if_new(rest, move, has_edge=bool(edges))

    def _play_to_an_edge(self, move: Move) -> None:
        """A move of several holds ends early at a new edge, so that the moment is not passed."""
        if not all(isinstance(step, keys.HoldForReads) for step in move):
            self._subject.play(move)
            return
        for step in move:
            self._subject.play([step])
            if self._lead.tracer.new_edges:
                return

    def _keep_if_new(self, rest: Site | None, move: Move, *, has_edge: bool) -> Move | None:
        lead, stretch = self._lead, self._stretch()
        looks = stretch or move[-1:] == [keys.ENTER]
        has_outcome = bool(looks) and self._novelty.has_outcome(lead.machine.memory)
        if stretch and (has_outcome or has_edge):
            self._by_luck.entries.append(_Entry(None, stretch=stretch))
        site = lead.site
        news = self._novelty.look(lead.machine.memory, site.id if site else 0, self._live.at(site))
        if has_edge or has_outcome or news.has_mix:
            self._guesser.note_success(rest, move)
        pools = (
            (self._by_edge, has_edge),
            (self._by_mix, news.has_mix and not self._by_mix.is_full),
            (self._by_detail, news.has_detail and not self._by_detail.is_full),
        )
        pool = next((pool for pool, is_due in pools if is_due), None)
        # A control that has led somewhere new is often held on, to cross the whole screen.
        goes_on = news.has_detail and lead.machine.polled and self._random.random() < _MOMENTUM
        again = move if goes_on else None
        if not (pool or news.records):
            return again
        if len(self._subject.route.steps) > _LONGEST_ROUTE:
            raise Over
        moment = self._subject.save()
        if pool:
            pool.entries.append(_Entry(moment, stretch=stretch))
        if has_edge:
            self._found.append(moment)
        cycles = [self._keep_record(record, moment) or move for record in news.records]
        return self._random.choice(cycles) if cycles else again

    def _keep_record(self, record: Record, moment: Any) -> Move | None:
        """Returns the steps since the last such record, if that was on the way here."""
        if record not in self._records:
            self._records[record] = _Entry(moment)
            self._by_record.entries.append(self._records[record])
            return None
        entry = self._records[record]
        before, now = entry.moment.route.steps, moment.route.steps
        entry.moment, entry.spent, entry.tried = moment, entry.spent // 2, set()
        is_cycle = now[: len(before)] == before and len(now) - len(before) <= _LONGEST_CYCLE
        return list(now[len(before) :]) if is_cycle else None

    def _note_ending(self, over: Over) -> None:
        if over.fault:
            self._harvest.add_fault(over.fault, Sighting(self._subject.route, over.site))
        elif over.excuse:
            self._harvest.excuses[over.excuse] += 1
        self._harvest.is_complete = not self._has_choice
