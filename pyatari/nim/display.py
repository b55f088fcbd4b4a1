"""Draws a state of the game: the whole screen, cell for cell."""

from functools import cache

from atari import Screen, atascii
from atari.screen import COLUMNS
from pyatari.nim.game import Player, State
from pyatari.nim.rules import SIZES

SIZE_ROW, MARKER_ROW, NUMBER_ROW, REPLY_ROW, STATUS_ROW = 13, 14, 15, 17, 18

_FIXED_TEXT = (
    (2, 0, f"⟦{'':36}⟧"),
    (2, 1, f"⟦{'N I M    after Paul Globman':^36}⟧"),
    (2, 2, f"⟦{'':36}⟧"),
    (12, 4, "Take the last stone to win"),
    (2, 20, "⟦ ← → ⟧ choose pile  ⟦ 1-7 ⟧ take stones"),
    (5, 21, "⟦N⟧ew  ⟦R⟧epeat  ⟦S⟧tep up  ⟦ESC⟧ quit"),
    (4, 23, "One start in eight cannot be won"),
)
_STATUS = {
    None: b"Your move.",
    Player.YOU: b"You win! Play again?",
    Player.COMPUTER: b"I win! Play again?",
}
_STONE, _MARKER, _ZERO = atascii.encode("•"), atascii.encode("↑"), atascii.encode("⟦0⟧")[0]


def columns(level: int) -> range:
    """Where the piles stand: three columns apart, in the middle of the screen."""
    width = 3 * level - 2
    left = (COLUMNS - width + 1) // 2
    return range(left, left + width, 3)


def view(state: State) -> Screen:
    """The screen while the game waits for a key in this state."""
    places, status = columns(state.level), _STATUS[state.winner]
    pieces = [
        (places[state.marker], MARKER_ROW, _MARKER),
        ((COLUMNS - len(status)) // 2, STATUS_ROW, status),
    ]
    for column, size in zip(places, state.piles, strict=True):
        pieces.append((column, SIZE_ROW, bytes([_ZERO + size])))
        pieces += [(column, SIZE_ROW - height, _STONE) for height in SIZES[:size]]
    if state.reply:
        pieces.append((9, REPLY_ROW, f"I take {state.reply}.".encode()))
    return _background(state.level).paint(pieces)


@cache
def _background(level: int) -> Screen:
    places = columns(level)
    numbers = [(column, NUMBER_ROW, str(pile)) for pile, column in enumerate(places, 1)]
    labels = (2, 4, f"Level {level}"), (places[0] - 5, NUMBER_ROW, "pile")
    return Screen().paint([*_FIXED_TEXT, *labels, *numbers])
