"""Ways to play one hand: whole, or from a hold prompt that has been reached before."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, islice, permutations
from random import Random

from atari import Screen
from harness.verify.lockstep import Lockstep
from harness.verify.sweep import LastKey
from pyatari import cards, poker, ranking
from pyatari.poker import State
from pyatari.poker.rules import BETS, PURSE

Play = Lockstep[State]

PATTERNS = ["".join(keys) for count in range(6) for keys in combinations("12345", count)]
"""The keys of all 32 ways to hold. The first six hold one card at most."""
_MOSTLY_LOW_BETS = (BETS[0],) * 11 + tuple(BETS)
"""A win rings once for each dollar bet, and ringing takes longer than all the rest of a draw."""
_ORDERS = list(permutations(range(5)))
_NAME_CELLS = slice(22 * 40 + 1, 22 * 40 + 17)
"""The cells in which the screen names the hand."""
_TURNED_DECKS = [bytes(cards.DECK[turn:] + cards.DECK[:turn]) for turn in cards.DECK]
_RANK_GLYPHS, _SUIT_GLYPHS = (cards.to_atascii(cards.DECK)[at::2].ljust(256) for at in (0, 1))
"""Tables for `bytes.translate`, from a card to each of its two characters in D$."""
_BLOCK = 1000
"""How many cases of ``--hands all`` are listed at a time."""


def parse(text: str) -> list[int]:
    """The cards that a text such as ``"Th Jh"`` names."""
    return [cards.parse(word) for word in text.split()]


LOSER = parse("2c 4d 7h 9s Kc")


def safe_bet(play: Play, hand: Sequence[int], bet: int) -> int:
    """`bet`, or less if a win would take the cash past what the program can show."""
    rules = play.state.rules
    if rules.caps_cash:
        return bet
    return min(bet, (rules.cash_limit - 2 * PURSE) // max(rules.pay(rules.judge(hand)), 1))


def with_deck(state: State, deck: Sequence[int]) -> tuple[State, bytes]:
    """The sweeps' `Shortcut`: this hold prompt with that deck, and the deck as D$ holds it."""
    order, text = bytes(deck), bytearray(2 * len(deck))
    text[0::2], text[1::2] = order.translate(_RANK_GLYPHS), order.translate(_SUIT_GLYPHS)
    stacked = State(  # `dataclasses.replace` takes three times as long
        rules=state.rules,
        cash=state.cash,
        bet=state.bet,
        deck=tuple(deck),
        shown=state.shown,
        holding=True,
        held=state.held,
    )
    return stacked, bytes(text)


def _stack(play: Play, hand: Sequence[int], random: Random) -> None:
    """Order the deck so that the draw ends with `hand`, whatever is held."""
    deck = list(random.choice(_TURNED_DECKS).translate(None, delete=bytes(hand)))
    for place, at in _drawn_from(play.state.held):
        deck.insert(place, hand[at])
    play.impose(deck=deck)


@cache
def _drawn_from(held: tuple[bool, ...]) -> list[tuple[int, int]]:
    """The places in the deck that a draw shows, from the top, each with its place in the hand."""
    return sorted((at if is_held else at + 5, at) for at, is_held in enumerate(held))


def _name_on(screen: Screen) -> str:
    return screen.cells[_NAME_CELLS].decode().strip() or "Nothing"


_DRAW = LastKey("\n", _name_on)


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
    """Bring the cash back to two digits.

    It goes down one digit at a time, as a program erases only one leftover digit when it prints.
    """
    while play.state.cash >= 100:
        play.impose(cash=10 ** (len(str(play.state.cash)) - 2))
        play.press("$")


def own_hand(play: Play, number: int, random: Random) -> str:
    """One whole hand as the program deals it, with a random bet and random holds."""
    spend_down(play)
    deal(play, random.choice(BETS), "".join(random.choices("12345", k=random.randrange(6))))
    state = poker.step(play.state, "\n")
    # If the win would be more than the program can show, draw a losing hand instead.
    return draw(play, LOSER if state.cash > state.rules.cash_limit else None, random)


def from_the_hold_prompt(
    play: Play, hand: Sequence[int], random: Random, *, mixed: bool = True
) -> LastKey:
    """Set up a draw that ends with `hand`, with a random bet and random holds.

    If `mixed`, the cards come in a random order. The keys that lead to the hold prompt are played
    only the first time; after that, `Lockstep.restart` goes straight there.
    """
    bet = safe_bet(play, hand, random.choice(_MOSTLY_LOW_BETS))
    play.restart("+" * (bet - 1) + "\n" + random.choice(PATTERNS))
    _stack(play, [hand[at] for at in random.choice(_ORDERS)] if mixed else hand, random)
    return _DRAW


def class_hand(play: Play, number: int, random: Random) -> LastKey:
    """A case of ``--hands classes``, which has one hand of each of the 7,462 values."""
    return from_the_hold_prompt(play, ranking.class_hands()[number], random)


def any_hand(play: Play, number: int, random: Random) -> LastKey:
    """A case of ``--hands all``."""
    block, at = divmod(number, _BLOCK)
    return from_the_hold_prompt(play, _hands_of(block)[at], random)


@lru_cache(maxsize=1)
def _hands_of(block: int) -> list[tuple[int, ...]]:
    """So many rows of `ranking.all_hands`, without listing all that come before them."""
    first = ranking.hand_at(block * _BLOCK)
    onwards = (
        (*first[:kept], *rest)
        for kept in reversed(range(5))
        for rest in combinations(cards.DECK[first[kept] + 1 :], 5 - kept)
    )
    return [first, *islice(onwards, _BLOCK - 1)]
