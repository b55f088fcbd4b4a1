"""What cards are worth, and what a hand wins."""

from collections.abc import Sequence
from dataclasses import dataclass

from pyatari.cards import ACE

PURSE = 1000
BETS = range(10, 101, 10)
CUT_OFF = 26
"""With fewer cards than this in the stock, the deck is shuffled before the deal."""
MOST_HANDS = 4
BEST, DEALER_STANDS = 21, 17


def value(card: int) -> int:
    """Face value, 10 for a picture and 11 for an ace."""
    rank = card // 4
    return 11 if rank == ACE else min(rank + 2, 10)


def is_ace(card: int) -> bool:
    return card // 4 == ACE


def score(cards: Sequence[int]) -> int:
    """The total, with as many aces lowered to 1 as it takes not to pass 21."""
    total = sum(map(value, cards))
    for _ in filter(is_ace, cards):
        if total > BEST:
            total -= 10
    return total


@dataclass(frozen=True, slots=True)
class Hand:
    """The cards of the player or the dealer, and the bet on them."""

    cards: tuple[int, ...] = ()
    """In the order dealt. The dealer's first card is the one that lies face down."""
    bet: int = 0
    """The dollars on this hand, which a double doubles. The dealer's is 0."""
    split: bool = False
    """Whether it came from a split."""
    stood: bool = False
    """Whether the player has stood or doubled."""
    surrendered: bool = False
    """Whether the player has given it up, for half the bet."""

    @property
    def score(self) -> int:
        """The total. An ace counts 11, or 1 if that keeps the total from passing 21."""
        return score(self.cards)

    @property
    def blackjack(self) -> bool:
        """Whether it is 21 in two cards, and not from a split."""
        return len(self.cards) == 2 and self.score == BEST and not self.split

    @property
    def bust(self) -> bool:
        """Whether the score is over 21."""
        return self.score > BEST

    @property
    def pair(self) -> bool:
        """Whether it is two cards of the same value, such as a ten and a king."""
        return len(self.cards) == 2 and value(self.cards[0]) == value(self.cards[1])

    @property
    def finished(self) -> bool:
        """Whether the player has nothing more to decide."""
        split_ace = self.split and is_ace(self.cards[0])
        return self.stood or self.surrendered or split_ace or self.score >= BEST


def gain(hand: Hand, dealer: Hand) -> int:
    """What `hand` wins beyond its bet. A loss is negative."""
    if hand.surrendered:
        return -hand.bet // 2
    if hand.blackjack:
        return 0 if dealer.blackjack else hand.bet * 3 // 2
    if hand.bust or dealer.blackjack:
        return -hand.bet
    if dealer.bust or hand.score > dealer.score:
        return hand.bet
    return 0 if hand.score == dealer.score else -hand.bet
