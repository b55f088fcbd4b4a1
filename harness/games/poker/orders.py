"""``--hands orders``: hands in every order, because the listing ranks one by comparing places.

First come all sequences of five ranks but five of a kind, in suits that make no flush. Then each
sequence of five different ranks comes six times: with each one card off suit, and as a flush.
"""

from functools import cache
from itertools import permutations, product
from math import perm
from random import Random

from harness.games.poker.hands import Play, from_the_hold_prompt, with_deck
from harness.verify.sweep import LastKey, Sweep

_RANKS, _SUITS = range(13), range(4)
_SEQUENCES = len(_RANKS) ** 5 - len(_RANKS)
_SUITINGS = 6


@cache
def _sequences() -> list[tuple[int, ...]]:
    return [ranks for ranks in product(_RANKS, repeat=5) if len(set(ranks)) > 1]


@cache
def _different() -> list[tuple[int, ...]]:
    return list(permutations(_RANKS, 5))


def hand(number: int, random: Random) -> list[int]:
    """The cards of case `number`, from left to right. `random` chooses the suits."""
    if number < _SEQUENCES:
        return _in_mixed_suits(_sequences()[number], random)
    sequence, odd_place = divmod(number - _SEQUENCES, _SUITINGS)  # no card has place 5: the flush
    suit, odd_suit = random.sample(_SUITS, 2)
    return [
        4 * rank + (odd_suit if place == odd_place else suit)
        for place, rank in enumerate(_different()[sequence])
    ]


def _in_mixed_suits(ranks: tuple[int, ...], random: Random) -> list[int]:
    while True:
        suits = random.choices(_SUITS, k=5)
        cards = [4 * rank + suit for rank, suit in zip(ranks, suits, strict=True)]
        if len(set(cards)) == 5 and len(set(suits)) > 1:
            return cards


def _case(play: Play, number: int, random: Random) -> LastKey:
    return from_the_hold_prompt(play, hand(number, random), random, mixed=False)


ORDERS = Sweep(
    _SEQUENCES + _SUITINGS * perm(len(_RANKS), 5),
    _case,
    batch=7000,
    imposed=True,
    shortcut=with_deck,
)
