"""The five rules of play that D. Scott Williamson suggests in the notes to his game.

The notes are silent on made hands and ties. docs/games/odds.md gives the reading used here.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations

from pyatari.cards import ACE, JACK, TEN
from pyatari.ranking import Category, strength

# Rank -1 is the ace, played low.
_STRAIGHTS = [{rank % (ACE + 1) for rank in range(low, low + 5)} for low in range(-1, TEN + 1)]
_WHOLE = {Category.STRAIGHT, Category.FLUSH, Category.FULL_HOUSE, Category.STRAIGHT_FLUSH}


def hold(deal: Sequence[int], *, inside_draws: bool = True) -> Sequence[int]:
    """The cards to keep. Without `inside_draws`, a straight draw must be open at both ends."""
    category = strength(deal).category
    ranks = _ranks(deal)
    matched = [card for card in deal if ranks.count(card >> 2) > 1]
    if category >= Category.TWO_PAIR:
        return deal if category in _WHOLE else matched

    least = 1 if inside_draws else 2
    draws = [
        four for four in combinations(deal, 4) if _suited(four) or _outs(_ranks(four)) >= least
    ]
    if draws:
        return max(draws, key=_promise)
    three = next(filter(_suited, combinations(deal, 3)), ())  # no four are suited, so one at most
    if three and min(_ranks(three)) >= TEN:
        return three
    if matched:
        return matched
    if three and any(straight.issuperset(_ranks(three)) for straight in _STRAIGHTS):
        return three
    return [card for card in deal if card >> 2 >= JACK]


def _promise(four: Sequence[int]) -> tuple[bool, bool, int, int, list[int]]:
    """Of several four-card draws, the one to keep has the greatest."""
    ranks, suited = _ranks(four), _suited(four)
    high = sum(rank >= JACK for rank in ranks)
    return suited, suited and min(ranks) >= TEN, _outs(ranks), high, sorted(ranks, reverse=True)


@cache
def _outs(ranks: tuple[int, ...]) -> int:
    """How many ranks complete a straight with these four."""
    return sum(len(straight.difference(ranks)) == 1 for straight in _STRAIGHTS)


def _ranks(cards: Iterable[int]) -> tuple[int, ...]:
    return tuple([card >> 2 for card in cards])


def _suited(cards: Iterable[int]) -> bool:
    return len({card & 3 for card in cards}) == 1
