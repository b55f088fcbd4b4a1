"""The whole game as a function of keys: its menus, its two kinds of table, and your turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from atari.errors import ArgumentError
from pyatari.holdem import bankroll
from pyatari.holdem.hand import YOU, Hand, deal, play
from pyatari.holdem.opponents import Pick

NAMES = ("You", "Ann", "Bob", "Cal", "Dot")
STACK, NEW_BANKROLL = 100, 1000
BUY_INS = {"1": 500, "2": 1500, "3": 15000}
TABLE_LIMIT = 99_000
"""A cash table closes when it has more chips than this, so that five digits are enough."""

_PRIZE_IN_HALVES = {1: 5, 2: 3, 3: 2}
"""The prize for each place in a sit-and-go, in halves of the buy-in."""
# Without CONTROL, the Atari's four arrow keys type - = + and *.
_BET_CHANGES = {
    **dict.fromkeys(("UP", "↑", "-"), 1),
    **dict.fromkeys(("DOWN", "↓", "="), -1),
    **dict.fromkeys(("LEFT", "←", "+"), -10),
    **dict.fromkeys(("RIGHT", "→", "*"), 10),
}
_LOCKED = f"Cannot save: {bankroll.FILE} is locked"
_ENTER, _ESC = "\n", "ESC"


class Place(Enum):
    """Which screen the game is on."""

    MENU = auto()
    """The main menu."""
    BUY_IN = auto()
    """The choice of a sit-and-go's buy-in."""
    RESET = auto()
    """The question whether to reset the bankroll."""
    TABLE = auto()
    """A cash game or a sit-and-go."""
    GONE = auto()
    """The program has ended."""


class Chance(NamedTuple):
    """All that chance decided between one key and the next."""

    deck: Sequence[int] = ()
    """If the key deals, the top of the deck: two cards for each seat in turn, then five."""
    picks: Sequence[int] = ()
    """The random numbers that the computer players draw, in order."""


@dataclass(frozen=True)
class State:
    """The game while it waits for a key. `start` gives the first."""

    bankroll: int = 0
    """Your dollars, not counting those on the table."""
    place: Place = Place.MENU
    """Which screen the game is on."""
    news: str = ""
    """The menu's message, such as what you have won."""
    disk_news: str = ""
    """The menu's message about the bankroll's file."""
    saved: bytes | None = None
    """What the bankroll's file holds, or None if there is no such file."""
    locked: bool = False
    """Whether that file is locked, so that nothing can be saved."""
    buy_in: int = 0
    """The dollars paid to enter a sit-and-go. 0 in a cash game."""
    hand: Hand | None = None
    """The hand on the table, or None in the menus."""
    pending: int | None = None
    """The bet that RETURN would make. None folds."""


def start(saved: bytes | None, locked: bool = False) -> State:
    """The first menu. `saved` is the bankroll's file, or None if there is none.

    With `locked`, the file is locked, and the game cannot save.
    """
    if saved is None:
        return State(disk_news=f"No {bankroll.FILE} on this disk yet")
    state = State(saved=saved, locked=locked)
    dollars = bankroll.from_bytes(saved)
    if dollars is None:
        return replace(state, disk_news=f"{bankroll.FILE} is damaged or unreadable")
    return replace(state, bankroll=dollars, disk_news=_LOCKED if locked else "")


def step(state: State, key: str, chance: Chance | None = None) -> State:
    """The state after `key`. A key without a use does nothing.

    `chance` is needed if the key deals, or a computer player draws a number. Raises `ValueError` if
    it has too few cards, or its picks are not just those that the rules ask for.
    """
    deck, picks = chance or Chance()
    unused = list(picks)

    def pick(choices: range) -> int:
        if not unused or unused[0] not in choices:
            number = len(picks) - len(unused) + 1
            raise ArgumentError(f"pick {number} of {list(picks)} must be one of {list(choices)}")
        return unused.pop(0)

    key = _ESC if key == "␛" else key.upper()
    hand = state.hand
    if hand is None:
        state = _menu_key(state, key, deck, pick)
    elif key == _ESC:
        state = _leave(state, hand)
    elif not hand.over:
        state = _your_turn(state, hand, key, pick)
    elif key == _ENTER:
        state = _next_hand(state, hand, deck, pick)
    if unused:
        raise ArgumentError(
            f"the rules have no use for the last {len(unused)} of picks {list(picks)}"
        )
    return state


def _menu_key(state: State, key: str, deck: Sequence[int], pick: Pick) -> State:
    fresh = replace(state, news="", disk_news="")
    match state.place, key:
        case Place.MENU, "ESC":
            return replace(fresh, place=Place.GONE)
        case (Place.BUY_IN, "ESC") | (Place.RESET, "ESC" | "N"):
            return replace(fresh, place=Place.MENU)
        case Place.RESET, "Y":
            return _save_bankroll(state, NEW_BANKROLL)
        case Place.MENU, _ if not state.bankroll:
            return _save_bankroll(state, NEW_BANKROLL) if key == "1" else state
        case Place.MENU, "1":
            return _sit_down(fresh, 0, deck, pick)
        case Place.MENU, "2":
            return replace(fresh, place=Place.BUY_IN)
        case Place.MENU, "3":
            return replace(fresh, place=Place.RESET)
        case Place.BUY_IN, _ if key in BUY_INS:
            if BUY_INS[key] > state.bankroll:
                return replace(state, news=f"You do not have ${BUY_INS[key]}")
            return _sit_down(fresh, BUY_INS[key], deck, pick)
    return state


def _save_bankroll(state: State, dollars: int, news: str = "") -> State:
    """Back to the menu with a new bankroll, which is saved."""
    dollars = min(dollars, bankroll.MOST)
    if state.locked:
        return State(dollars, news=news, disk_news=_LOCKED, saved=state.saved, locked=True)
    saved = bankroll.to_bytes(dollars)
    return State(dollars, news=news, disk_news=f"Saved in {bankroll.FILE}", saved=saved)


def _sit_down(state: State, buy_in: int, deck: Sequence[int], pick: Pick) -> State:
    yours = STACK if buy_in else min(STACK, state.bankroll)
    players = [(NAMES[YOU], yours), *((name, STACK) for name in NAMES[1:])]
    left = state.bankroll - (buy_in or yours)
    state = replace(state, place=Place.TABLE, bankroll=left, buy_in=buy_in)
    return _show_hand(state, deal(players, YOU, deck, pick))


def _show_hand(state: State, hand: Hand) -> State:
    return replace(state, hand=hand, pending=_bet_to_call(hand))


def _bet_to_call(hand: Hand) -> int:
    return min(hand.price, hand.seats[YOU].limit)


def _your_turn(state: State, hand: Hand, key: str, pick: Pick) -> State:
    limit = hand.seats[YOU].limit
    if key in (_ENTER, "F"):
        return _show_hand(state, play(hand, state.pending if key == _ENTER else None, pick))
    if key == "A":
        return replace(state, pending=limit)
    if key not in _BET_CHANGES:
        return state
    if state.pending is None:
        return replace(state, pending=_bet_to_call(hand) if _BET_CHANGES[key] > 0 else None)
    total = min(state.pending + _BET_CHANGES[key], limit)
    return replace(state, pending=total if total >= _bet_to_call(hand) else None)


def _next_hand(state: State, hand: Hand, deck: Sequence[int], pick: Pick) -> State:
    if state.buy_in:
        players = [(seat.name, seat.chips) for seat in hand.seats if seat.chips]
    else:
        players = [(seat.name, seat.chips or STACK) for seat in hand.seats]
    too_rich = sum(chips for _, chips in players) > TABLE_LIMIT
    if not hand.seats[YOU].chips or len(players) == 1 or too_rich:
        return _leave(state, hand)
    small_blind = hand.small_blind + 1
    return _show_hand(
        state, deal(players, small_blind if small_blind < len(players) else 0, deck, pick)
    )


def _leave(state: State, hand: Hand) -> State:
    """In the middle of a hand, your bets stay in the pot and nobody else is out yet."""
    if not state.buy_in:
        chips = hand.seats[YOU].chips
        return _save_bankroll(state, state.bankroll + chips, f"You leave the table with ${chips}")
    place = 1 + sum(seat.chips > 0 or not hand.over for seat in hand.seats[1:])
    prize = state.buy_in * _PRIZE_IN_HALVES.get(place, 0) // 2
    return _save_bankroll(state, state.bankroll + prize, f"Place {place} of 5 wins ${prize}")
