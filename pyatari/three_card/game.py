"""The game as a value, and what a key does to it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from atari import keys
from pyatari.cards import check_deck
from pyatari.three_card.rules import Category, Verdict, judge

COUNT_LIMIT = 999_999_999
"""Where a count stops. Nine digits are exact on every Atari."""

_ESCAPES = {keys.named(name).code for name in ("ESC", "SHIFT-ESC", "CTRL-ESC")}
_END_OF_FILE = keys.named("CTRL-3").code


class State(NamedTuple):
    """The game while it waits for a key. `start` gives the first."""

    hand: tuple[int, ...]
    """The three cards on the table."""
    verdict: Verdict
    """What they make."""
    counts: Mapping[Category, int]
    """How many hands of each category have been dealt, this one included."""
    deck: tuple[int, ...]
    """The 52 cards, already shuffled for the next hand, which is the first three."""


def quits(key: str) -> bool:
    """Whether `key` is ESC, which ends the program. Raises `ValueError` for an unknown key."""
    pressed = keys.named(key)
    return pressed.code in _ESCAPES and not pressed.inverse


def deals(key: str) -> bool:
    """Whether `key` deals, as any that gives a character does, except ESC.

    Raises `ValueError` for an unknown key.
    """
    pressed = keys.named(key)
    return not (pressed.silent or pressed.code == _END_OF_FILE or quits(key))


def start(hand: Sequence[int], deck: Sequence[int]) -> State:
    """The first state, with `hand` on the table and `deck` shuffled for the next hand.

    Raises `ValueError` unless they are 3 and 52 different cards.
    """
    return _dealt(hand, dict.fromkeys(Category, 0), deck)


def step(state: State, key: str, deck: Sequence[int]) -> State:
    """The state after `key`. If it `deals`, `deck` is how the cards are shuffled afterwards.

    Raises `ValueError` for an unknown key, or if that deck is not the 52 different cards.
    """
    return _dealt(state.deck[:3], state.counts, deck) if deals(key) else state


def _dealt(hand: Sequence[int], counts: Mapping[Category, int], deck: Sequence[int]) -> State:
    check_deck(deck)
    verdict = judge(hand)
    count = min(counts[verdict.category] + 1, COUNT_LIMIT)
    return State(tuple(hand), verdict, {**counts, verdict.category: count}, tuple(deck))
