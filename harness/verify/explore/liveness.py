"""Says which variables can still matter when a program stands at a statement.

A variable is *dead* there if it is always overwritten before it is read, as the last key or typed
line usually is. Its value is then no news. This is a compiler's usual backward analysis, but
on the edges that have been seen, since BASIC's jumps may be computed. The untried way of a branch
is taken to read all that any statement reads which has never run.
"""

from collections import defaultdict
from functools import reduce
from operator import or_

from harness.verify.explore.sites import Site
from harness.verify.explore.tracer import Tracer

_ALL = -1
_ASKS_AN_UPDATE = 20


class Liveness:
    def __init__(self, tracer: Tracer) -> None:
        self._tracer = tracer
        self._live: dict[int, int] = {}
        self._edges = self._asks = 0

    def at(self, site: Site | None) -> int:
        """A bit for each variable's index, which is set if it may be live."""
        self._asks += 1
        if self._edges != len(self._tracer.edges) and self._asks >= _ASKS_AN_UPDATE:
            self._edges, self._asks = len(self._tracer.edges), 0
            self._live = self._work_out()
        return self._live.get(site.id, _ALL) if site else _ALL

    def _work_out(self) -> dict[int, int]:
        sites, following, preceding = self._tracer.sites, defaultdict(list), defaultdict(list)
        for before, after in self._tracer.edges:
            if after in sites:
                preceding[after].append(before)
                following[before].append(after)
        unseen = reduce(or_, (site.uses for at, site in sites.items() if at not in preceding), 0)
        live = dict.fromkeys(preceding, 0)
        waiting = set(live)
        while waiting:
            site = sites[waiting.pop()]
            later = following[site.id]
            after = reduce(or_, (live[at] for at in later), unseen if len(later) < site.ways else 0)
            if (now := site.uses | after & ~site.assigns) != live[site.id]:
                live[site.id] = now
                waiting.update(at for at in preceding[site.id] if at in live)
        return live
