"""The examples behind three-card poker's fingerprint. Changing them voids its records."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from atari import Screen
from harness.verify.fingerprint import KEYS, FixedRandom
from pyatari import three_card
from pyatari.three_card import State

_DECK = range(52)
_COUNTS = (9, 99_999, 999_999_997, 999_999_998, 999_999_999)


def answers() -> Iterator[Screen | str]:
    random = FixedRandom()
    start = three_card.start((0, 21, 46), random.shuffled(_DECK))
    for key in (*KEYS, "SHIFT-ESC", "CTRL-ESC", "CAPS", "INVERSE"):
        yield "quits" if three_card.quits(key) else "stays"
        yield three_card.view(three_card.step(start, key, _DECK))
    state, named = start, set[str]()
    for number, cards in enumerate(combinations(_DECK, 3)):
        hand = random.shuffled(cards)
        yield (name := str(three_card.judge(hand)))
        if name not in named or number % 16 == 0:  # a screen costs ten times as much as a name
            named.add(name)
            state = _dealt(state, hand)
            yield three_card.view(state)
    for count in _COUNTS:
        counted = start._replace(counts=dict.fromkeys(start.counts, count))
        yield three_card.view(three_card.step(counted, " ", _DECK))


def _dealt(state: State, hand: Sequence[int]) -> State:
    """Two deals, since the first decides the deck of the second."""
    deck = [*hand, *(card for card in _DECK if card not in hand)]
    return three_card.step(three_card.step(state, " ", deck), " ", _DECK)
