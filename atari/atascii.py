"""ATASCII, the screen codes behind it, and our way of writing it in Unicode.

The notation keeps all 256 bytes and gives no ASCII character a special meaning. Graphics are
written as their glyphs, and a run of inverse video stands between double brackets: ``⟦A♥⟧``.
"""

import re
from collections.abc import Mapping

from atari.errors import ArgumentError

EOL = 0x9B
"""The Atari's line end."""
INVERSE = 0x80
"""The bit that puts a character in inverse video."""
INVERSE_ON, INVERSE_OFF = BRACKETS = ("⟦", "⟧")
VISIBLE_SPACE = "␣"
"""Stands for a space at the end of a line, where editors would strip a real one."""

GLYPHS = (
    "♥├🮇┘┤┐╱╲◢▗◣▝▘🮂▂▖♣┌─┼•▄▎┬┴▌└␛↑↓←→"
    + bytes(range(0x20, 0x60)).decode()
    + "♦abcdefghijklmnopqrstuvwxyz♠|↰◀▶"
)
"""What each of the 128 characters looks like, one code point each."""

CODES = (
    {chr(code): code for code in range(0x20, 0x7F)}
    | {glyph: code for code, glyph in enumerate(GLYPHS)}
    | {VISIBLE_SPACE: 0x20}
)
"""The byte of each character that the notation reads. Printable ASCII stands for itself."""

# The font has the same characters in another order: the 32 graphics come after the capitals.
_SCREEN_CODES = (*range(0x40, 0x60), *range(0x40), *range(0x60, 0x80))

TO_SCREEN = bytes([*_SCREEN_CODES, *(code | INVERSE for code in _SCREEN_CODES)])
"""A ``bytes.translate`` table from ATASCII to the codes that screen memory holds."""
FROM_SCREEN = bytes(TO_SCREEN.index(code) for code in range(256))
"""The table for the other direction."""

_GLYPH_OF_BYTE = dict(enumerate(GLYPHS * 2))
_INVERSE_RUN = re.compile("[\x80-\xff]+")


def glyphs(data: bytes) -> str:
    """One glyph for each byte, whether it is inverse or not."""
    return data.decode("latin-1").translate(_GLYPH_OF_BYTE)


def decode(data: bytes) -> str:
    """One line of ATASCII in our notation. The byte $9B is shown as a glyph, like any other."""
    marked = _INVERSE_RUN.sub(rf"{INVERSE_ON}\g<0>{INVERSE_OFF}", data.decode("latin-1"))
    return marked.translate(_GLYPH_OF_BYTE)


class EncodeError(ArgumentError, UnicodeEncodeError):
    """A text is not in our notation. `start` is the index of the fault, and `reason` names it."""


class Encoder:
    """Turns our notation into ATASCII, in as many pieces as the caller likes.

    `encode` uses it on a whole line. The ``atascii`` codec and the reader of listings use it piece
    by piece, because they go on after a fault. `codes` gives the byte of each character.
    """

    __slots__ = ("codes", "data", "inverse_from")

    def __init__(self, codes: Mapping[str, int] = CODES) -> None:
        self.codes = codes
        self.data = bytearray()
        """The bytes so far."""
        self.inverse_from: int | None = None
        """The index of the bracket that is still open, or None outside inverse video."""

    def feed(self, text: str, start: int = 0, stop: int | None = None) -> None:
        """Add ``text[start:stop]`` to `data`. At a fault, stop there and raise `EncodeError`."""
        codes, append = self.codes, self.data.append
        video = 0 if self.inverse_from is None else INVERSE
        for index, char in enumerate(text[start:stop], start):
            if char in codes:
                append(codes[char] | video)
            elif char == INVERSE_ON:
                if video:
                    raise _error(text, index, f"{INVERSE_ON} stands inside inverse text")
                self.inverse_from, video = index, INVERSE
            elif char == INVERSE_OFF:
                if not video:
                    raise _error(text, index, f"{INVERSE_OFF} has no {INVERSE_ON} before it")
                self.inverse_from, video = None, 0
            else:
                reason = f"the Atari has no character {char!r} (U+{ord(char):04X})"
                raise _error(text, index, reason)

    def end_line(self, text: str) -> None:
        """Leave inverse video. Raises `EncodeError` if the line `text` had left it open."""
        if self.inverse_from is not None:
            index, self.inverse_from = self.inverse_from, None
            raise _error(text, index, f"{INVERSE_ON} is not closed by {INVERSE_OFF} on its line")


def _error(text: str, index: int, reason: str) -> EncodeError:
    return EncodeError("atascii", text, index, index + 1, reason)


def encode(text: str) -> bytes:
    """The ATASCII of one line in our notation. Raises `EncodeError`, a `UnicodeEncodeError`."""
    if text.isascii() and text.isprintable():  # the common case, which stands for itself
        return text.encode()
    encoder = Encoder()
    encoder.feed(text)
    encoder.end_line(text)
    return bytes(encoder.data)
