"""The game as a state machine: a state and a key give the next state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from atari.errors import ArgumentError
from pyatari.cards import DECK, check_deck
from pyatari.poker.rules import BETS, PURSE, STANDARD, Hand, Rules

RETURN = "\n"
_HOLD_KEYS = {key: place for place, key in enumerate("12345")}
_NONE_HELD = (False,) * 5


@dataclass(frozen=True, slots=True, kw_only=True)
class State:
    """The game while it waits for a key. ``State()`` is the game just started."""

    rules: Rules = STANDARD
    """The pay table and the limits of this machine."""
    cash: int = PURSE
    """The player's dollars. The bet is taken at the deal."""
    bet: int = BETS[0]
    """The dollars bet on a hand, from 1 to 5."""
    deck: tuple[int, ...] = DECK
    """The 52 cards of the last shuffle. The first five are dealt, and the next five drawn."""
    shown: tuple[int, ...] = ()
    """The cards on the screen: none before the first deal, then five."""
    holding: bool = False
    """Whether a hand is in play, waiting for holds."""
    held: tuple[bool, ...] = _NONE_HELD
    """For each of the five cards, whether it is kept at the draw."""
    result: Hand | None = None
    """The hand that the draw made. None before it, and from the next deal on."""
    win: int = 0
    """The dollars that `result` paid. The bet may have changed since."""


def deals(state: State, key: str) -> bool:
    """Whether `key` starts a hand, so that `step` needs a shuffled deck."""
    return key == RETURN and not state.holding and state.cash >= state.bet


def step(state: State, key: str, chance: Sequence[int] | None = None) -> State:
    """The state after `key`. RETURN is a line feed, and a key without a use does nothing.

    `chance` is the shuffled deck, and is read only if the key `deals`. Raises `ValueError` if it is
    then missing, or is not the 52 different cards.
    """
    if state.holding:
        if key == RETURN:
            return _draw(state)
        return _toggle_hold(state, _HOLD_KEYS[key]) if key in _HOLD_KEYS else state
    if deals(state, key):
        return _deal(state, chance)
    if key == "+":
        return replace(state, bet=min(state.bet + 1, BETS[-1]))
    if key == "-":
        return replace(state, bet=max(state.bet - 1, BETS[0]))
    if key == "$":
        return replace(state, cash=state.rules.credit(state.cash, PURSE))
    return state


def _deal(state: State, shuffled: Sequence[int] | None) -> State:
    if shuffled is None:
        raise ArgumentError("this key deals, so it needs a shuffled deck")
    deck = tuple(shuffled)
    check_deck(deck)
    return State(
        rules=state.rules,
        cash=state.cash - state.bet,
        bet=state.bet,
        deck=deck,
        shown=deck[:5],
        holding=True,
    )


def _toggle_hold(state: State, place: int) -> State:
    held = list(state.held)
    held[place] = not held[place]
    return replace(state, held=tuple(held))


def _draw(state: State) -> State:
    rules, deck = state.rules, state.deck
    hand = tuple([deck[place if held else place + 5] for place, held in enumerate(state.held)])
    result = rules.judge(hand)
    win = rules.pay(result) * state.bet
    return State(
        rules=rules,
        cash=rules.credit(state.cash, win),
        bet=state.bet,
        deck=deck,
        shown=hand,
        result=result,
        win=win,
    )
