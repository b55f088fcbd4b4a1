"""Ways to play one hand: whole, or from a hold prompt that has been reached before."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, permutations
from random import Random
from typing import Any

from atari import Screen
from harness.verify.lockstep import Lockstep
from harness.verify.sweep import LastKey
from pyatari import cards, poker, ranking
from pyatari.poker import State
from pyatari.poker.rules import BETS, PURSE

Play = Lockstep[State]

PATTERNS = ["".join(keys) for count in range(6) for keys in combinations("12345", count)]
_MOSTLY_LOW_BETS = (BETS[0],) * 11 + tuple(BETS)
"""A win rings once for each dollar bet, and ringing takes longer than all the rest of a draw."""
_ORDERS = list(permutations(range(5)))
_NAME = slice(22 * 40 + 1, 22 * 40 + 17)


def parse(text: str) -> list[int]:
    return [cards.parse(word) for word in text.split()]


LOSER = parse("2c 4d 7h 9s Kc")


def safe_bet(play: Play, hand: Sequence[int], bet: int) -> int:
    """`bet`, or less if a win would take the cash past what the program can show."""
    rules = play.state.rules
    if rules.caps_cash:
        return bet
    return min(bet, (rules.cash_limit - 2 * PURSE) // max(rules.pay(rules.judge(hand)), 1))


def _stack(play: Play, hand: Sequence[int], random: Random) -> None:
    """Order the deck so that the draw ends with `hand`, whatever is held."""
    turn = random.randrange(len(cards.DECK))
    deck = list(cards.DECK[turn:] + cards.DECK[:turn])
    for card in hand:
        deck.remove(card)
    places = [place if held else place + 5 for place, held in enumerate(play.state.held)]
    for place, card in sorted(zip(places, hand, strict=True)):
        deck.insert(place, card)
    play.impose(deck=deck)


def _name_on(screen: Screen) -> str:
    return screen.cells[_NAME].decode().strip() or "Nothing"


def draw(play: Play, hand: Sequence[int] | None, random: Random) -> str:
    """Draw, so as to end with `hand` if one is given. Returns the name that the screen shows."""
    if hand is not None:
        _stack(play, hand, random)
    play.press("\n")
    return _name_on(play.shown)


def deal(play: Play, bet: int, holds: str) -> None:
    """Set the bet with its keys, find the money for it, deal and hold."""
    play.type("+" * (bet - play.state.bet) + "-" * (play.state.bet - bet))
    if play.state.cash < bet:
        play.press("$")
    play.type("\n" + holds)


def spend_down(play: Play) -> None:
    """Bring the cash back to two digits. A program wipes only one stale digit at a time."""
    while play.state.cash >= 100:
        play.impose(cash=10 ** (len(str(play.state.cash)) - 2))
        play.press("$")


def own_hand(play: Play, number: int, random: Random) -> str:
    spend_down(play)
    deal(play, random.choice(BETS), "".join(random.choices("12345", k=random.randrange(6))))
    state = poker.step(play.state, "\n")
    # A program that cannot show this win is spared it.
    return draw(play, LOSER if state.cash > state.rules.cash_limit else None, random)


def from_the_hold_prompt(
    play: Play, hand: Sequence[int], random: Random, *, mixed: bool = True
) -> LastKey:
    """One draw, with any holds and bet, and if `mixed` with the cards in any order.

    The way to the prompt is played only once.
    """
    bet = safe_bet(play, hand, random.choice(_MOSTLY_LOW_BETS))
    play.restart("+" * (bet - 1) + "\n" + random.choice(PATTERNS))
    _stack(play, [hand[at] for at in random.choice(_ORDERS)] if mixed else hand, random)
    return LastKey("\n", _name_on)


def class_hand(play: Play, number: int, random: Random) -> LastKey:
    return from_the_hold_prompt(play, ranking.class_hands()[number], random)


def any_hand(play: Play, number: int, random: Random) -> LastKey:
    return from_the_hold_prompt(play, _all_hands()[number].tolist(), random)


@cache
def _all_hands() -> Any:
    return ranking.all_hands()
