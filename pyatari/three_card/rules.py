"""What three cards are called."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from atari.errors import ArgumentError
from pyatari.cards import DECK, SIX

_CARDS = frozenset(DECK)
_RANKS = (
    *("TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN"),
    *("JACK", "QUEEN", "KING", "ACE"),
)


class Category(IntEnum):
    """The kinds of three-card hand, lowest first.

    The order is the original game's, and not that of the odds: a triple is rarer than a flush.
    """

    HIGH_CARD = 1
    PAIR = 2
    TRIPLE = 3
    STRAIGHT = 4
    FLUSH = 5
    STRAIGHT_FLUSH = 6

    @property
    def label(self) -> str:
        """The name on the screen, such as ``HIGH CARD``."""
        return self.name.replace("_", " ")


class Verdict(NamedTuple):
    """What a hand makes. ``str()`` gives the words on the screen, such as ``PAIR, SIXES``."""

    category: Category
    """The kind of hand."""
    rank: int
    """The rank of the matching cards, or else of the top card: 0 for a two, 12 for an ace."""

    def __str__(self) -> str:
        rank = _RANKS[self.rank]
        if self.category in (Category.PAIR, Category.TRIPLE):
            rank += "ES" if self.rank == SIX else "S"
        elif self.category is not Category.HIGH_CARD:
            rank += " HIGH"
        return f"{self.category.label}, {rank}"


def judge(hand: Sequence[int]) -> Verdict:
    """The best category that `hand` makes. The ace is high only.

    Raises `ValueError` unless it is three different cards.
    """
    if len(hand) != 3 or len(_CARDS.intersection(hand)) != 3:
        raise ArgumentError(f"a hand is three different cards from 0 to 51, not {tuple(hand)}")
    low, middle, high = sorted(card // 4 for card in hand)
    straight = (middle, high) == (low + 1, low + 2)
    if len({card % 4 for card in hand}) == 1:
        return Verdict(Category.STRAIGHT_FLUSH if straight else Category.FLUSH, high)
    if straight:
        return Verdict(Category.STRAIGHT, high)
    if low == high:
        return Verdict(Category.TRIPLE, high)
    if middle in (low, high):
        return Verdict(Category.PAIR, middle)
    return Verdict(Category.HIGH_CARD, high)
