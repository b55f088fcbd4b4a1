"""What a hand is called and what it pays."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from atari.errors import ArgumentError
from pyatari.cards import ACE, JACK, KING
from pyatari.ranking import HandType, strength

BETS = range(1, 6)
PURSE = 25
"""The cash at the start, and what ``$`` adds."""


class Hand(Enum):
    """The kinds of hand, best first. The value of each is its name on the screen."""

    ROYAL_FLUSH = "Royal Flush"
    STRAIGHT_FLUSH = "Straight Flush"
    FOUR_OF_A_KIND = "Four of a Kind"
    FULL_HOUSE = "Full House"
    FLUSH = "Flush"
    STRAIGHT = "Straight"
    THREE_OF_A_KIND = "Three of a Kind"
    TWO_PAIR = "Two Pair"
    JACKS_OR_BETTER = "Jacks or Better"
    NOTHING = ""


_PLACES = {hand: place for place, hand in enumerate(Hand)}
_BY_CATEGORY = {
    HandType.STRAIGHT_FLUSH: Hand.STRAIGHT_FLUSH,
    HandType.FOUR_OF_A_KIND: Hand.FOUR_OF_A_KIND,
    HandType.FULL_HOUSE: Hand.FULL_HOUSE,
    HandType.FLUSH: Hand.FLUSH,
    HandType.STRAIGHT: Hand.STRAIGHT,
    HandType.THREE_OF_A_KIND: Hand.THREE_OF_A_KIND,
    HandType.TWO_PAIR: Hand.TWO_PAIR,
    HandType.PAIR: Hand.JACKS_OR_BETTER,
    HandType.HIGH_CARD: Hand.NOTHING,
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """All that differs from one Jacks or Better machine to another.

    Raises `ValueError` unless `pays` has one entry for each `Hand`.
    """

    pays: tuple[int, ...] = (250, 50, 25, 9, 6, 4, 3, 2, 1, 0)
    """The pay for each dollar bet, in the order of `Hand`."""
    royal_from: int = ACE
    """The lowest top card that makes a straight flush royal."""
    cash_limit: int = 99_999
    """The most cash that the program shows correctly."""
    caps_cash: bool = True
    """Whether the program itself stops the cash at that limit."""

    def __post_init__(self) -> None:
        if len(self.pays) != len(Hand):
            raise ArgumentError(f"a pay table has {len(Hand)} entries, not {len(self.pays)}")

    def judge(self, cards: Sequence[int]) -> Hand:
        """The kind of hand that five different cards make. Raises `ValueError` for others."""
        category, ranks = strength(cards)
        if category is HandType.PAIR and ranks[0] < JACK:
            return Hand.NOTHING
        if category is HandType.STRAIGHT_FLUSH and ranks[0] >= self.royal_from:
            return Hand.ROYAL_FLUSH
        return _BY_CATEGORY[category]

    def pay(self, hand: Hand) -> int:
        """What `hand` wins for each dollar bet."""
        return self.pays[_PLACES[hand]]

    def credit(self, cash: int, amount: int) -> int:
        """The cash after `amount` is added, up to `cash_limit` if the program `caps_cash`."""
        return min(cash + amount, self.cash_limit) if self.caps_cash else cash + amount


STANDARD = Rules()
"""The usual 9/6 Jacks or Better, which our own program follows."""
PUBLISHED = Rules(royal_from=KING, cash_limit=999, caps_cash=False)
"""The published VIDEO POKER: suited 9-T-J-Q-K is a royal too, and $1000 breaks its screen."""
