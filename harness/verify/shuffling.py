"""Does a program shuffle at all? Quick checks for the tours, on cards numbered rank * 4 + suit.

They find a deck that stays as it is, or that is always rearranged in the same few ways. Whether a
shuffle is fair takes hundreds of deals, and is for ``--check shuffle`` to say.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from harness.verify.lockstep import Lockstep

Deck = Sequence[int]

SHUFFLES, _FEWEST_DIFFERENT = 12, 5
"""Twelve fair shuffles bring fewer than five different cards to a place at most once in 80 million.

That is C(52, 4) * (4 / 52) ** 12. Over 15 places, counted in two ways, it is once in 2 million.
"""


def require_shuffles(
    play: Lockstep[Any], shuffle: Callable[[], tuple[Deck, Deck]], places: int
) -> None:
    """Have the program shuffle `SHUFFLES` times, and `require_variety` of the results.

    `shuffle` makes it shuffle once, and returns the deck before and after.
    """
    require_variety(play, [shuffle() for _ in range(SHUFFLES)], places)


def require_variety(
    play: Lockstep[Any], shuffles: Sequence[tuple[Deck, Deck]], places: int
) -> None:
    """Raise `Divergence` unless each of the first `places` gets various cards, from various places.

    Each of `shuffles` is the deck before and after.
    """
    for place in range(places):
        arrivals = {after[place] for _, after in shuffles}
        origins = {
            before.index(after[place]) for before, after in shuffles if after[place] in before
        }
        for what, found in (("the 52 cards", arrivals), ("the 52 places", origins)):
            if len(found) < _FEWEST_DIFFERENT:
                raise play.divergence(
                    f"the deck is not shuffled: in {len(shuffles)} shuffles,"
                    f" place {place + 1} was filled from only {len(found)} of {what}"
                )


def require_disorder(play: Lockstep[Any], first: Deck) -> None:
    """Raise `Divergence` if the `first` cards of a game, 15 or more, are still in order.

    There is no earlier deck to compare them with, so we count the neighbours that are related:
    those that share a rank, or follow each other in a suit or by number. In a new deck nearly all
    are. In a shuffled one about a tenth are, and four fifths less than once in 10 million.
    """
    related = sum(
        one // 4 == other // 4 or abs(one - other) in (1, 4) for one, other in pairwise(first)
    )
    if related >= 0.8 * (len(first) - 1):
        raise play.divergence("the deck is not shuffled: the game starts with its cards in order")
