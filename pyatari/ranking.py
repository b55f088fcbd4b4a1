"""The order of five-card poker hands, for one hand in plain Python and for many in numpy.

Hands that tie share a *value*, from 0 (seven high) to 7461 (a royal flush). `strength` states the
rules, and every table here is derived from it. Only the functions on arrays import numpy.
"""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations, combinations_with_replacement, permutations
from math import comb
from typing import TYPE_CHECKING, NamedTuple

from atari.errors import ArgumentError
from pyatari.cards import ACE, DECK, FIVE, FOUR, RANKS, THREE, TWO

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

HANDS = comb(52, 5)
VALUES = 7462


class HandType(IntEnum):
    """The kinds of five-card hand, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


class Strength(NamedTuple):
    """What a hand is worth. Of two hands, the one with the greater strength wins."""

    category: HandType
    ranks: tuple[int, ...]
    """The ranks that break a tie, the most important first. A straight has only its top card."""


_BY_SHAPE = {  # (how many different ranks, how many cards share the commonest)
    (4, 2): HandType.PAIR,
    (3, 2): HandType.TWO_PAIR,
    (3, 3): HandType.THREE_OF_A_KIND,
    (2, 3): HandType.FULL_HOUSE,
    (2, 4): HandType.FOUR_OF_A_KIND,
}
_STRAIGHT_TOPS = {tuple(range(top, top - 5, -1)): top for top in range(FIVE + 1, ACE + 1)}
_STRAIGHT_TOPS[ACE, FIVE, FOUR, THREE, TWO] = FIVE

_CARDS = frozenset(DECK)
_PATTERNS = len(RANKS) ** 5
_BLOCK = 1 << 15  # hands ranked at a time, few enough to stay in the processor's cache


def strength(hand: Sequence[int]) -> Strength:
    """What a hand is worth. Raises `ValueError` unless it is five different cards."""
    if len(hand) != 5 or len(_CARDS.intersection(hand)) != 5:
        raise ArgumentError(f"a hand is five different cards from 0 to 51, not {tuple(hand)}")
    ranks = sorted([card // 4 for card in hand], reverse=True)
    if len(set(ranks)) < 5:
        ranks.sort(key=ranks.copy().count, reverse=True)  # stable, so high ranks lead equal groups
        groups = tuple(dict.fromkeys(ranks))
        return Strength(_BY_SHAPE[len(groups), ranks.count(ranks[0])], groups)
    ordered = tuple(ranks)
    suited = len({card % 4 for card in hand}) == 1
    if (top := _STRAIGHT_TOPS.get(ordered)) is not None:
        return Strength(HandType.STRAIGHT_FLUSH if suited else HandType.STRAIGHT, (top,))
    return Strength(HandType.FLUSH if suited else HandType.HIGH_CARD, ordered)


def value(hand: Sequence[int]) -> int:
    """The place of the hand among the 7,462 values. Higher wins."""
    return _value_by_strength()[strength(hand)]


def values(hands: ArrayLike) -> NDArray[np.uint16]:
    """The `value` of each row of an (n, 5) array of cards."""
    import numpy as np

    rows = np.asarray(hands)
    if rows.ndim != 2 or rows.shape[1] != 5 or rows.dtype.kind not in "iu":
        raise ArgumentError(
            f"hands are an (n, 5) array of integers, not {rows.shape} of {rows.dtype}"
        )
    if rows.size and not 0 <= rows.min() <= rows.max() < len(DECK):
        raise ArgumentError(f"cards go from 0 to 51, not from {rows.min()} to {rows.max()}")
    table = _value_by_pattern()
    found = np.empty(len(rows), np.uint16)
    for start in range(0, len(rows), _BLOCK):
        columns = np.ascontiguousarray(rows[start : start + _BLOCK].T, np.uint8)
        for one, other in combinations(columns, 2):
            if (same := one == other).any():
                raise ArgumentError(f"hand {start + same.argmax()} holds one card twice")
        suits = columns & 3
        pattern = (suits[1:] == suits[0]).all(axis=0).astype(np.int32)
        for ranks in columns >> 2:
            pattern *= len(RANKS)
            pattern += ranks
        found[start : start + _BLOCK] = table.take(pattern)
    return found


def all_hands() -> NDArray[np.uint8]:
    """All 2,598,960 hands as rows, in the order of ``itertools.combinations(DECK, 5)``."""
    import numpy as np

    columns = np.empty((0, 1), np.uint8)  # a column at a time is copied in long runs
    for size in range(5):
        # What can follow a card is the end of the shorter list: the hands with only higher cards.
        counts = [comb(len(DECK) - 1 - card, size) for card in DECK]
        tails = np.hstack([columns[:, columns.shape[1] - count :] for count in counts])
        columns = np.vstack([np.repeat(np.array(DECK, np.uint8), counts), tails])
    return columns.T


def hand_at(index: int) -> tuple[int, ...]:
    """Row `index` of `all_hands`, without building it."""
    if not 0 <= index < HANDS:
        raise IndexError(f"hands are numbered from 0 to {HANDS - 1}, not {index}")
    hand: list[int] = []
    for card in DECK:
        with_card = comb(len(DECK) - 1 - card, 4 - len(hand))
        if index >= with_card:
            index -= with_card
            continue
        hand.append(card)
        if len(hand) == 5:
            break
    return tuple(hand)


@cache
def class_hands() -> tuple[tuple[int, ...], ...]:
    """One hand of each value, at the index of that value. The suits vary from hand to hand."""
    hands = []
    for turn, ranks in enumerate(combinations_with_replacement(range(len(RANKS)), 5)):
        if ranks[0] != ranks[4]:  # suits in rotation: equal ranks differ, and there is no flush
            hands.append(tuple(rank * 4 + (turn + at) % 4 for at, rank in enumerate(ranks)))
        if len(set(ranks)) == 5:
            hands.append(tuple(rank * 4 + turn % 4 for rank in ranks))
    return tuple(sorted(hands, key=strength))


@cache
def _value_by_strength() -> dict[Strength, int]:
    return {strength(hand): index for index, hand in enumerate(class_hands())}


@cache
def _value_by_pattern() -> NDArray[np.uint16]:
    """The value at ``suited, rank, rank, rank, rank, rank``, read as a number in base 13.

    Every order of the ranks has an entry, which spares `values` a sort.
    """
    import numpy as np

    hands = np.array(class_hands())
    suited = ((hands & 3) == (hands[:, :1] & 3)).all(axis=1, keepdims=True)
    weights = len(RANKS) ** np.array(list(permutations(range(5))))
    table = np.zeros(2 * _PATTERNS, np.uint16)
    table[suited * _PATTERNS + (hands >> 2) @ weights.T] = np.arange(VALUES)[:, None]
    return table
