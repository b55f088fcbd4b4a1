"""Draws a state of the game: the whole screen, cell for cell."""

from collections.abc import Iterator, Sequence

from atari import Screen
from atari.screen import Piece
from pyatari import cards
from pyatari.holdem import showdown
from pyatari.holdem.game import BUY_INS, NEW_BANKROLL, Place, State
from pyatari.holdem.hand import YOU, Action, Hand

_EMBLEM = [cards.parse(rank + "s") for rank in "TJQKA"]
_SEATS, _LOG, _CELL = 8, 15, 8
_TABLE: tuple[Piece, ...] = (
    (0, 2, "Board             Yours     Pot"),
    *((0, row, " ".join([slot] * 5)) for row, slot in enumerate(("┌┐", "||", "└┘"), 3)),
    (0, _SEATS - 1, "⟦     Chips Cards                 Takes ⟧"),
    (0, _LOG - 1, "⟦    Pre-flop Flop     Turn     River   ⟧"),
)
_TURN_KEYS: tuple[Piece, ...] = (
    (0, 22, "⟦↑↓⟧ 1 chip    ⟦←→⟧ 10 chips  ⟦A⟧ all in"),
    (0, 23, "⟦RETURN⟧ do it ⟦F⟧ fold       ⟦ESC⟧ leave"),
)


def view(state: State) -> Screen:
    """The screen while the game waits for a key in this state. Once it has ended, a blank one."""
    if state.place is Place.GONE:
        return Screen()
    pieces = _table(state, state.hand) if state.hand else _menu(state)
    return Screen().paint([(0, 0, "⟦" + " T E X A S   H O L D ' E M".ljust(39) + "⟧"), *pieces])


def _faces(hand: Sequence[int]) -> bytes:
    return b" ".join(cards.to_atascii([card]) for card in hand)


def _large_cards(column: int, hand: Sequence[int]) -> list[Piece]:
    bodies = b" ".join([b"\xa0\xa0"] * len(hand))  # inverse spaces
    return [(column, 3, _faces(hand)), (column, 4, bodies), (column, 5, bodies)]


def _menu(state: State) -> Iterator[Piece]:
    yield from _large_cards(12, _EMBLEM)
    yield 4, 8, f"Bankroll ${state.bankroll}"
    if state.place is Place.BUY_IN:
        choices = [f"⟦ {key} ⟧ Buy in for ${cost}" for key, cost in BUY_INS.items()]
        choices.append("⟦ESC⟧ Back")
    elif state.place is Place.RESET:
        choices = [f"⟦ Y ⟧ Yes, start again with ${NEW_BANKROLL}", "⟦ N ⟧ No, keep my bankroll"]
    elif state.bankroll:
        choices = ["⟦ 1 ⟧ Cash game", "⟦ 2 ⟧ Sit-and-go", "⟦ 3 ⟧ Reset the bankroll", "⟦ESC⟧ Exit"]
    else:
        choices = [f"⟦ 1 ⟧ New game with ${NEW_BANKROLL}", "⟦ESC⟧ Exit"]
    yield from ((4, 11 + 2 * at, choice) for at, choice in enumerate(choices))
    yield from ((4, 20, state.news), (4, 22, state.disk_news))


def _table(state: State, hand: Hand) -> Iterator[Piece]:
    yield from _TABLE
    yield 28, 0, "⟦Sit-and-go⟧" if state.buy_in else "⟦Cash game⟧"
    yield from _large_cards(0, hand.board)
    yield from _large_cards(18, hand.seats[YOU].hole)
    yield 28, 3, str(hand.pot)
    for at in range(len(hand.seats)):
        yield from _seat(hand, at)
    if hand.over:
        yield 0, 23, "⟦RETURN⟧ go on              ⟦ESC⟧ leave"
        return
    all_in = ", all in" if state.pending == hand.seats[YOU].limit else ""
    yield 3, _SEATS + YOU, "←"
    yield 0, 21, f"Your move: {_words(hand.action(YOU, state.pending))}{all_in}"
    yield from _TURN_KEYS


def _seat(hand: Hand, at: int) -> Iterator[Piece]:
    seat, row = hand.seats[at], _SEATS + at
    yield 0, row, f"{seat.name}  {seat.chips}"
    if seat.folded:
        yield 17, row, "Folded"
    elif hand.shown_down:
        yield 11, row, _faces(seat.hole)
        yield 17, row, showdown.title(showdown.best(seat.hole + hand.board))
    elif seat.chips == seat.taken:
        yield 17, row, "All in"
    if seat.taken:
        yield 33, row, f"+{seat.taken}"
    yield 0, _LOG + at, seat.name
    for number, action in enumerate(seat.actions):
        if action:
            yield 4 + (_CELL + 1) * number, _LOG + at, _words(action, _CELL)


def _words(action: Action, room: int = 20) -> str:
    """A move in at most `room` characters. The verb is cut short if need be, never the number."""
    if action.total is None:
        return action.verb
    number = str(action.total)
    return f"{action.verb} "[: room - len(number)] + number
