"""Draws a state of the game: the whole screen, cell for cell."""

from functools import cache

from atari import Screen, atascii
from atari.screen import Piece
from pyatari.cards import RANKS, SUIT_GLYPHS
from pyatari.three_card.game import State
from pyatari.three_card.rules import Category

RESULT_ROW = 13

_LEFT, _MIDDLE, _RIGHT = 6, 19, 33
_CARD_COLUMNS, _CARD_ROWS = (6, 16, 26), range(3, 12)
_ROWS = {category: row for row, category in enumerate(reversed(Category), start=15)}


def view(state: State) -> Screen:
    """The screen while the game waits for a key in this state."""
    result = str(state.verdict).encode()
    pieces: list[Piece] = [(_MIDDLE - len(result) // 2, RESULT_ROW, result)]
    for column, card in zip(_CARD_COLUMNS, state.hand, strict=True):
        pieces += _face(column, card)
    for category, count in state.counts.items():
        pieces.append((_RIGHT - 9, _ROWS[category], b"%9d" % count))
    return _table(state.verdict.category).paint(pieces)


@cache
def _face(column: int, card: int) -> tuple[Piece, ...]:
    rank, suit = RANKS[card // 4].replace("T", "10"), SUIT_GLYPHS[card % 4]
    marks = ((1, 4, rank), (3, 7, suit), (6 - len(rank), 10, rank))
    return tuple((column + at, row, atascii.encode(f"⟦{text}⟧")) for at, row, text in marks)


@cache
def _table(highlighted: Category) -> Screen:
    return Screen().paint(
        [
            (2, 1, "⟦  T H R E E   C A R D   P O K E R  ⟧"),
            *((column, row, f"⟦{'':7}⟧") for column in _CARD_COLUMNS for row in _CARD_ROWS),
            *((_LEFT + 1, row, category.label) for category, row in _ROWS.items()),
            (_LEFT, _ROWS[highlighted], f"⟦ {highlighted.label} ⟧"),
            (_LEFT, 22, "⟦[ANY KEY]⟧ DEAL   ⟦[ESC]⟧ QUIT"),
        ]
    )
