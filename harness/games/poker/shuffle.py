"""``--hands shuffle``: is the shuffle fair?

If it is, the ten cards in play are drawn evenly from the 52, whatever order the deck had before.
So they are uniform both by name and by their earlier place, and deals are independent. We count
many kinds of event over the program's own deals, work out the exact distribution that each count
has under a fair shuffle, and fail if any count lies too far out in it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import comb, perm
from random import Random
from typing import Any, NamedTuple

from harness.games.poker.hands import PATTERNS, Play, deal, spend_down
from harness.verify.sweep import Sweep
from pyatari import cards

DEALS = 300
FALSE_ALARMS = 1e-6
"""At most this share of runs fails a fair shuffle. The counts divide it evenly among them."""

_DECK, _IN_PLAY, _HAND = 52, 10, 5

Deck = Sequence[int]


class Count(NamedTuple):
    """How often something happened in all the deals together."""

    what: str
    total: int
    fair: tuple[float, ...]
    """The chance that one fair deal adds 0, 1, 2... to the total."""

    def chance(self, deals: int) -> float:
        """The chance that a fair shuffle gives a total this far out, on either side."""
        totals = _distribution_of_total(self.fair, deals)
        return 2 * float(min(totals[: self.total + 1].sum(), totals[self.total :].sum()))

    def describe(self, deals: int) -> str:
        mean = sum(value * chance for value, chance in enumerate(self.fair))
        return f"{self.what}: {self.total / deals:.3f} a deal, where {mean:.3f} is fair"


@cache
def _distribution_of_total(fair: tuple[float, ...], deals: int) -> Any:
    import numpy

    totals: Any = numpy.ones(1)
    for _ in range(deals):
        totals = numpy.convolve(totals, fair)
    return totals


def _yes_or_no(chance: float) -> tuple[float, float]:
    return 1 - chance, chance


def counts(deals: Sequence[tuple[Deck, Deck]]) -> Iterator[Count]:
    """All the counts, from the deck before and after each deal. The report quotes the first."""
    dealt = [after[:_IN_PLAY] for _, after in deals]
    origins = [[before.index(card) for card in after[:_IN_PLAY]] for before, after in deals]

    carried = sum(origin < _IN_PLAY for row in origins for origin in row[:_HAND])
    ways = [comb(_IN_PLAY, n) * comb(_DECK - _IN_PLAY, _HAND - n) for n in range(_HAND + 1)]
    fair = tuple(way / comb(_DECK, _HAND) for way in ways)
    yield Count("cards of a hand from the previous first ten", carried, fair)

    stayed = sum(any(place == origin for place, origin in enumerate(row)) for row in origins)
    none = sum((-1) ** n * comb(_IN_PLAY, n) / perm(_DECK, n) for n in range(_IN_PLAY + 1))
    yield Count("one of the first ten keeps its place", stayed, _yes_or_no(1 - none))

    for half, places in (("an odd place", range(0, _DECK, 2)), ("the top half", range(_DECK // 2))):
        for place in range(_IN_PLAY):
            total = sum(row[place] in places for row in origins)
            yield Count(f"a card from {half} in place {place + 1}", total, _yes_or_no(1 / 2))

    by_name = [cards.names([card]) for card in range(_DECK)]
    by_origin = [f"the card from place {place + 1}" for place in range(_DECK)]
    for rows, names in ((origins, by_origin), (dealt, by_name)):
        seen = Counter(pair for row in rows for pair in enumerate(row))
        for item, name in enumerate(names):
            total = sum(seen[place, item] for place in range(_IN_PLAY))
            yield Count(f"{name} among the first ten", total, _yes_or_no(_IN_PLAY / _DECK))
        for place, item in product(range(_IN_PLAY), range(_DECK)):
            yield Count(
                f"{names[item]} in place {place + 1}", seen[place, item], _yes_or_no(1 / _DECK)
            )


def unfair(deals: Sequence[tuple[Deck, Deck]]) -> list[Count]:
    """The counts that are too unlikely for a fair shuffle."""
    every = list(counts(deals))
    return [count for count in every if count.chance(len(deals)) < FALSE_ALARMS / len(every)]


def _trial(play: Play, number: int, random: Random) -> str:
    deals = []
    for _ in range(DEALS + 1):
        spend_down(play)
        before = play.state.deck
        # RND follows the clock, so the holds also vary the time from one deal to the next.
        deal(play, 1, random.choice(PATTERNS[:6]))
        deals.append((before, play.state.deck))
        play.press("\n")
    del deals[0]  # the model does not know the order of the deck before the first deal
    if found := unfair(deals):
        lines = [f"  {count.describe(DEALS)} (p = {count.chance(DEALS):.0e})" for count in found]
        raise play.divergence("\n".join([f"the shuffle is unfair in {DEALS} deals", *lines[:5]]))
    return f"fair in {DEALS} deals; {next(counts(deals)).describe(DEALS)}"


SHUFFLE = Sweep(1, _trial, unit="trial")
