"""Turns the machine's log of addresses into statements, and notes which followed which."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from atari.memory_map import STARP, STMTAB, VNTD, VNTP
from harness.emulator import roms
from harness.emulator.machine import Machine, Observer
from harness.programs import Loaded
from harness.session import resident
from harness.verify.explore.sites import Site, sites_of

Edge = tuple[int, int]
"""The ids of a statement and of the one that ran next. Before the first statement stands 0."""


class Paused(Exception):
    """BASIC is between two statements, as `Tracer.stops_at_pause` has asked."""


@dataclass
class _Listing:
    """A program at one place in memory."""

    sites: dict[int, Site]
    """By address."""
    pairs: set[tuple[int | None, int]] = field(default_factory=set)
    """The addresses of the edges that have been seen in it."""


class Tracer(Observer):
    """It may watch one machine after another, and follows a program that loads the next."""

    traces = True

    def __init__(self) -> None:
        self.sites: dict[int, Site] = {}
        """Every statement that has been in memory, by id."""
        self.edges: set[Edge] = set()
        self.new_edges: list[Edge] = []
        """Those that are new since someone last emptied this list."""
        self.recent: set[Site] = set()
        """The statements that have run since someone last emptied this set."""
        self.counts_outputs = False
        self.outputs = 0
        """How many statements of output have begun, if they are counted."""
        self.stops_at_pause = False
        """Whether to raise `Paused` when the machine pauses in a program."""
        self.is_stepping = False
        """Whether to stop at each statement, so that a crash cannot take the log with it."""
        self.upcoming: Site | None = None
        """While stepping: the statement that has just begun."""
        self._listing = _Listing({})
        self._listings: dict[tuple[bytes, int, int], _Listing] = {}

    def site_at(self, address: int | None) -> Site | None:
        return None if address is None else self._listing.sites.get(address)

    def learn(self, edges: Iterable[Edge]) -> None:
        """Edges that another search has found are no news here."""
        self.edges.update(edges)

    def attach(self, machine: Machine, program: Loaded | None) -> int:
        return roms.statement_fetch(machine.setup)

    def paused(self, machine: Machine) -> None:
        start, end = machine.word(STMTAB), machine.word(STARP)
        # A program may write into its own strings, so only its names and size tell it from another.
        place = bytes(machine.memory[machine.word(VNTP) : machine.word(VNTD)]), start, end
        if place not in self._listings:
            found = sites_of(resident.program(machine))
            sites = {start + at: self.sites.setdefault(site.id, site) for at, site in found}
            self._listings[place] = _Listing(sites)
        self._listing = self._listings[place]
        if self.is_stepping:
            machine.pause_after(1)
            self.upcoming = self.site_at(machine.upcoming_statement)
        if self.stops_at_pause and machine.line() is not None:
            raise Paused

    def ran(self, machine: Machine, statements: list[int]) -> None:
        sites, pairs = self._listing.sites, self._listing.pairs
        ran = {address: sites[address] for address in set(statements) if address in sites}
        self.recent.update(ran.values())
        if self.counts_outputs:
            self.outputs += sum(statements.count(at) for at, site in ran.items() if site.is_output)
        fresh = set(zip([machine.statement, *statements], statements, strict=False)) - pairs
        pairs |= fresh
        for before, after in fresh:
            if after in sites:
                origin = self.site_at(before)
                edge = origin.id if origin else 0, sites[after].id
                if edge not in self.edges:
                    self.edges.add(edge)
                    self.new_edges.append(edge)
