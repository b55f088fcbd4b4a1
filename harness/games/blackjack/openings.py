"""``--hands all``: every first two cards against every up card, with each allowed action."""

from functools import cache
from itertools import combinations_with_replacement, product
from random import Random
from typing import NamedTuple

from harness.games.blackjack.rounds import Play, any_decisions, keys_to_bet, play_round, stacked
from harness.verify.sweep import Sweep
from pyatari import cards
from pyatari.blackjack import Hand, rules

_RANKS = range(len(cards.RANKS))
_ACTIONS = {"H": "hit", "S": "stand", "D": "double", "R": "surrender", "P": "split"}


class Opening(NamedTuple):
    """How a round begins: the player's ranks, the dealer's up card, and the first keys."""

    ranks: tuple[int, int]
    up: int
    holes: tuple[int, ...]
    """The ranks that the hole card may have: all make a blackjack, or none does."""
    keys: str
    name: str


def _hand(*ranks: int) -> Hand:
    return Hand(tuple(4 * rank for rank in ranks))


@cache
def openings() -> list[Opening]:
    found = []
    for (low, high), up in product(combinations_with_replacement(_RANKS, 2), _RANKS):
        hand = _hand(low, high)
        blackjack_holes = tuple(hole for hole in _RANKS if _hand(hole, up).blackjack)
        other_holes = tuple(hole for hole in _RANKS if hole not in blackjack_holes)
        actions = {key: name for key, name in _ACTIONS.items() if key != "P" or hand.pair}
        if hand.blackjack:
            actions = {"": "player's blackjack"}
        for answer in ("Y", "N") if up == cards.ACE else ("",):
            if blackjack_holes:
                found.append(
                    Opening((low, high), up, blackjack_holes, answer, "dealer's blackjack")
                )
            for key, name in actions.items():
                found.append(Opening((low, high), up, other_holes, answer + key, name))
    return found


def case(play: Play, number: int, random: Random) -> str:
    """Play one opening. The order of the cards, the suits, the bet and later keys are random."""
    opening = openings()[number]
    play.restart(keys_to_bet(random.choice(rules.BETS), rules.BETS[0]))
    first, second = random.sample(opening.ranks, 2)
    play.impose(stock=stacked([first, random.choice(opening.holes), second, opening.up], random))
    play_round(play, opening.keys, any_decisions(play, random))
    return opening.name


def sweep() -> Sweep:
    return Sweep(len(openings()), case, imposed=True, unit="rounds")
