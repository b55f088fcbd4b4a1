"""How the computer players bet. A move is the player's total for the round, or None to fold."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor

from pyatari.holdem.showdown import ROYAL, best
from pyatari.ranking import HandType

Pick = Callable[[range], int]
"""A function that draws one number of a range at random."""

_ACE, _QUEEN = 14, 12
_HIGH_CARD_POINTS = {14: 10, 13: 8, 12: 7, 11: 6}
_GAP_COST = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4}
_LOW_ACE_COST = {2: 0, 3: 1, 4: 2, 5: 4}
_WIDE_GAP_COST = 5
_COURAGE, _OPENING_BETS = range(1, 3), range(6)


def points(hole: Sequence[int]) -> int:
    """Two cards by a variant of Bill Chen's formula: from -1 for 7-2 to 20 for two aces."""
    low, high = sorted(card // 4 + 2 for card in hole)
    gap = high - low
    score = _HIGH_CARD_POINTS.get(high, high / 2) * (2 if gap == 0 else 1)
    if hole[0] % 4 == hole[1] % 4:  # suited
        score += 2
    if high == _ACE and low in _LOW_ACE_COST:
        score -= _LOW_ACE_COST[low]
    else:
        score -= _GAP_COST.get(gap, _WIDE_GAP_COST)
    if gap in (1, 2) and high <= _QUEEN:
        score += 1
    return floor(score + 0.5)


def before_the_flop(hole: Sequence[int], price: int) -> int | None:
    """The move with these two cards, where `price` is the bet to match."""
    worth = points(hole)
    if (worth < 6 and price > 5) or (worth < 9 and price > 10):
        return None
    if (worth >= 12 and price <= 10) or (worth >= 9 and price <= 5):
        return 2 * price
    return price


def confidence(hole: Sequence[int], board: Sequence[int]) -> Fraction:
    """The largest part of the pot that a timid player will pay. Draws count for nothing."""
    made = best([*hole, *board])
    lead = made.ranks[0] + 2
    if made.category in (HandType.STRAIGHT, HandType.STRAIGHT_FLUSH):
        lead -= 4  # a straight is counted from its bottom
    level = 10 if made == ROYAL else made.category + 1  # from 1 for a high card
    value = 100 * level + lead
    if value > 400:
        value *= 2
    return Fraction(3 * value**2, 100_000 * len(board))


def after_the_flop(
    hole: Sequence[int], board: Sequence[int], price: int, pot: int, pick: Pick
) -> int | None:
    """The move once the board is out. `pot` includes this round's bets.

    `pick` is called only where a random number can change the move.
    """
    sure = confidence(hole, board)
    if price:
        return None if pick(_COURAGE) * sure < Fraction(price, pot) else price
    return pick(_OPENING_BETS) if sure > Fraction(1, 4) else 0
