"""Does a program shuffle at all? Quick checks for the tours, on cards numbered rank * 4 + suit.

They find a deck that stays as it is, or that is always rearranged in the same few ways. Whether a
shuffle is fair takes hundreds of deals, and is for ``--hands shuffle`` to say.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from harness.verify.lockstep import Lockstep

Deck = Sequence[int]

SHUFFLES, _VARIETY = 12, 5
"""Twelve fair shuffles bring fewer than five different cards to a place at most once in 80 million.

That is C(52, 4) * (4 / 52) ** 12. Over 15 places, counted in two ways, it is once in 2 million.
"""


def require_shuffles(
    play: Lockstep[Any], shuffle: Callable[[], tuple[Deck, Deck]], places: int
) -> None:
    """`shuffle` makes the program shuffle once, and gives the deck before and after."""
    require_variety(play, [shuffle() for _ in range(SHUFFLES)], places)


def require_variety(
    play: Lockstep[Any], shuffles: Sequence[tuple[Deck, Deck]], places: int
) -> None:
    """The cards that come to each of the first `places` must vary, and so must where they were."""
    for place in range(places):
        arrivals = {after[place] for _, after in shuffles}
        origins = {
            before.index(after[place]) for before, after in shuffles if after[place] in before
        }
        for what, found in (("the 52 cards", arrivals), ("the 52 places", origins)):
            if len(found) < _VARIETY:
                raise play.divergence(
                    f"the deck is not shuffled: in {len(shuffles)} shuffles,"
                    f" place {place + 1} was filled from only {len(found)} of {what}"
                )


def require_disorder(play: Lockstep[Any], first: Deck) -> None:
    """For the 15 or more cards that a game starts with, since no deck is seen before them.

    In a new deck nearly all neighbours share a rank, or follow each other in a suit or by number.
    In a shuffled one about a tenth do, and four fifths less than once in 10 million.
    """
    related = sum(
        one // 4 == other // 4 or abs(one - other) in (1, 4) for one, other in pairwise(first)
    )
    if related >= 0.8 * (len(first) - 1):
        raise play.divergence("the deck is not shuffled: the game starts with its cards in order")
