"""The five rules of play that D. Scott Williamson suggests in the notes to his game.

The notes are silent on made hands and ties. docs/games/odds.md gives the reading used here.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

from pyatari.cards import ACE, JACK, TEN
from pyatari.ranking import HandType, strength

# Rank -1 is the ace, played low.
_STRAIGHTS = [{rank % (ACE + 1) for rank in range(low, low + 5)} for low in range(-1, TEN + 1)]
_USES_ALL_FIVE = {HandType.STRAIGHT, HandType.FLUSH, HandType.FULL_HOUSE, HandType.STRAIGHT_FLUSH}


def hold(deal: Sequence[int], *, inside_draws: bool = True) -> Sequence[int]:
    """The cards to keep. Without `inside_draws`, a straight draw must be open at both ends."""
    category = strength(deal).category
    ranks = _ranks(deal)
    matched = [card for card in deal if ranks.count(card // 4) > 1]
    if category >= HandType.TWO_PAIR:
        return deal if category in _USES_ALL_FIVE else matched

    least = 1 if inside_draws else 2
    draws = [
        four for four in combinations(deal, 4) if _suited(four) or _outs(_ranks(four)) >= least
    ]
    if draws:
        return max(draws, key=_draw_quality)
    three = next(filter(_suited, combinations(deal, 3)), ())  # there is at most one
    if three and min(_ranks(three)) >= TEN:
        return three
    if matched:
        return matched
    if three and any(straight.issuperset(_ranks(three)) for straight in _STRAIGHTS):
        return three
    return [card for card in deal if card // 4 >= JACK]


def _draw_quality(four: Sequence[int]) -> tuple[bool, bool, int, int, list[int]]:
    """A sort key for four-card draws. The greatest is the one to keep."""
    ranks, suited = _ranks(four), _suited(four)
    high = sum(rank >= JACK for rank in ranks)
    return suited, suited and min(ranks) >= TEN, _outs(ranks), high, sorted(ranks, reverse=True)


@cache
def _outs(ranks: tuple[int, ...]) -> int:
    """How many ranks complete a straight with these four."""
    return sum(len(straight.difference(ranks)) == 1 for straight in _STRAIGHTS)


def _ranks(cards: Iterable[int]) -> tuple[int, ...]:
    return tuple([card // 4 for card in cards])


def _suited(cards: Iterable[int]) -> bool:
    return len({card % 4 for card in cards}) == 1
