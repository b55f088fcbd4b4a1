"""Is the shuffle fair? If so, each hand is drawn evenly, whatever order the deck had before."""

from collections import Counter
from math import comb, perm
from random import Random

from harness.games.three_card.hands import Play, own_hand
from harness.verify.sweep import Sweep
from pyatari import cards

DEALS = 400
FALSE_ALARMS = 1e-6
"""At most this share of runs fails a fair shuffle. The events divide it evenly among them."""

_DECK = len(cards.DECK)
_STAYS = "one of the first three keeps its place"
_BY_NAME = [f"{cards.name(card)} is dealt" for card in cards.DECK]
_BY_PLACE = [f"the card from place {place + 1} is dealt" for place in range(_DECK)]
_FAIR = dict.fromkeys(_BY_NAME + _BY_PLACE, 3 / _DECK) | {
    _STAYS: 3 / perm(_DECK, 1) - 3 / perm(_DECK, 2) + 1 / perm(_DECK, 3)
}
"""The chance of each event in one fair deal."""


def _chance_of(total: int, fair: float) -> float:
    """The chance that a fair shuffle gives a total this far out, on either side."""
    terms = [comb(DEALS, n) * fair**n * (1 - fair) ** (DEALS - n) for n in range(DEALS + 1)]
    return 2 * min(sum(terms[: total + 1]), sum(terms[total:]))


def _trial(play: Play, number: int, random: Random) -> str:
    seen = Counter[str]()
    for _ in range(DEALS):
        before = play.state.deck
        own_hand(play, number, random)
        hand = play.state.deck[:3]
        seen.update(_BY_NAME[card] for card in hand)
        seen.update(_BY_PLACE[before.index(card)] for card in hand)
        seen[_STAYS] += any(card == before[place] for place, card in enumerate(hand))
    unfair = [
        f"  {event}: {seen[event]} times, where {fair * DEALS:.0f} is fair"
        for event, fair in _FAIR.items()
        if _chance_of(seen[event], fair) < FALSE_ALARMS / len(_FAIR)
    ]
    if unfair:
        raise play.divergence("\n".join([f"the shuffle is unfair in {DEALS} deals", *unfair[:5]]))
    return f"fair in {DEALS} deals"


SHUFFLE = Sweep(1, _trial, unit="trial")
