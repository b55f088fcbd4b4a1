"""Whose cards are best, and who gets which chips."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from pyatari.cards import ACE
from pyatari.ranking import HandType, Strength, strength

ROYAL = Strength(HandType.STRAIGHT_FLUSH, (ACE,))


def best(cards: Sequence[int]) -> Strength:
    """The strongest five of five, six or seven cards."""
    return max(map(strength, combinations(cards, 5)))


def title(made: Strength) -> str:
    """The hand's name on the screen, such as ``Two pair``."""
    return "Royal flush" if made == ROYAL else made.category.name.replace("_", " ").capitalize()


def share_out(paid: Sequence[int], live: Mapping[int, Strength], small_blind: int) -> list[int]:
    """What each seat takes from a pot into which it has `paid` so much.

    A hand wins from each player no more than it has paid itself. The rest is a side pot.
    """
    left, taken = list(paid), [0] * len(paid)
    while claims := {seat: made for seat, made in live.items() if left[seat]}:
        winners = [seat for seat, made in claims.items() if made == max(claims.values())]
        winners.sort(key=lambda seat: (seat - small_blind) % len(paid))
        stake = min(left[seat] for seat in winners)
        share, odd = divmod(sum(min(chips, stake) for chips in left), len(winners))
        left = [max(chips - stake, 0) for chips in left]
        for place, seat in enumerate(winners):
            taken[seat] += share + 1 if place < odd else share
    # What is left was bet by players who folded, and no live player matched it.
    return [won + unmatched for won, unmatched in zip(taken, left, strict=True)]
