"""Ways to deal one hand: as the program shuffled it, or imposed."""

from functools import cache
from itertools import combinations
from math import comb
from random import Random

from atari import Screen
from harness.verify.lockstep import Lockstep
from harness.verify.sweep import LastKey, Sweep
from pyatari.cards import DECK
from pyatari.three_card import State
from pyatari.three_card.display import RESULT_ROW

Play = Lockstep[State]


def category_on(screen: Screen) -> str:
    """The kind of hand that the screen names, without its rank."""
    return screen.rows[RESULT_ROW].decode().partition(",")[0].strip()


def own_hand(play: Play, number: int, random: Random) -> str:
    """One hand as the program deals it."""
    play.press(random.choice(" \nD"))
    return category_on(play.shown)


def any_hand(play: Play, number: int, random: Random) -> LastKey:
    """A case of ``--hands all``, with the cards in a random order."""
    play.restart()
    play.impose(hand=random.sample(_all_hands()[number], 3))
    return LastKey(" ", category_on)


@cache
def _all_hands() -> list[tuple[int, int, int]]:
    return list(combinations(DECK, 3))


ALL = Sweep(comb(len(DECK), 3), any_hand, batch=850, imposed=True)
