"""What the Atari shows, as rows of coloured terminal cells."""

import re
from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from atari import atascii
from atari.memory_map import CHACT, CHBAS, COLOR0, COLOR1, SDLSTL, SDMCTL
from atari.picture.palette import palette
from atari.screen import COLUMNS, ROWS
from harness.session import Atari
from harness.session.picture import draw

_WINDOW_ROWS = 4
_WIDTH, _HEIGHT = 320, 192

# The OS swaps its own record of the mode while it prints in the text window, so we ask the
# display list: how it begins after the blank lines, and whether it ends in four rows of text.
# $70 is eight blank lines, $4n a row of ANTIC mode n with its address, and $41 the list's end.
_TEXT_MODES = {0x42: 0, 0x46: 1, 0x47: 2}
"""The GRAPHICS mode for each first instruction."""
_TEXT_START = re.compile(rb"\x70*([\x42\x46\x47])(..)", re.DOTALL)
_LIST_END = re.compile(rb".{6,}?(?:\x42(..)\x02{3}|[\x02-\x0f]{4})\x41", re.DOTALL)


class Cell(NamedTuple):
    """One character on the terminal. A colour is three bytes of RGB, or empty for the default."""

    glyph: str
    ink: bytes = b""
    paper: bytes = b""


Row = tuple[Cell, ...]


def is_text(atari: Atari) -> bool:
    """Whether the screen is in GRAPHICS 0, 1 or 2, which `text` can show, or is not set up yet."""
    return not atari.engine.machine.word(SDLSTL) or bool(_TEXT_START.match(_display_list(atari)))


def text(atari: Atari) -> list[Row]:
    """GRAPHICS 0, 1 or 2, as 24 rows of 40 cells."""
    first, colours = _TEXT_START.match(_display_list(atari)), _colours(atari)
    if not first or not atari.peek(SDMCTL) & 3:
        return [(Cell(" ", colours[4], colours[4]),) * COLUMNS] * ROWS
    mode, start = _TEXT_MODES[ord(first[1])], int.from_bytes(first[2], "little")
    if mode == 0:
        return _mode_0_rows(atari, start, ROWS)
    below, rows = _text_window(atari), []
    lower_case = 0x40 if atari.peek(CHBAS) & 2 else 0  # the second half of the font
    for row in range((ROWS - len(below)) // mode):
        rows.append(_wide_row(atari.read((start + 20 * row) & 0xFFFF, 20), lower_case, colours))
        rows += [_wide_row(bytes(20), 0, colours)] * (mode - 1)
    return rows + below


def picture(atari: Atari, columns: int, rows: int) -> list[Row]:
    """Any screen in half blocks, two pixels a cell, with the text window as text below it."""
    # Not `screenshot`, whose warnings would land amid the game.
    image, below = draw(atari.engine.machine).convert("RGB"), _text_window(atari)
    zoom = max(image.width // _WIDTH, 1)
    left, top = (image.width - zoom * _WIDTH) // 2, (image.height - zoom * _HEIGHT) // 2
    lines = _HEIGHT - 8 * len(below)
    image = image.crop((left, top, left + zoom * _WIDTH, top + zoom * lines))
    scale = min(columns / _WIDTH, 2 * (rows - len(below)) / lines, 1)
    width, height = round(_WIDTH * scale), round(lines * scale / 2)
    # Averaging keeps a thin line in sight, where taking every fourth pixel would lose it.
    data = image.resize((width, 2 * height), Image.Resampling.BOX).tobytes()
    pixels = [data[at : at + 3] for at in range(0, len(data), 3)]
    return [
        tuple(Cell("▀", pixels[at], pixels[at + width]) for at in range(first, first + width))
        for first in range(0, len(pixels), 2 * width)
    ] + below


def _display_list(atari: Atari) -> bytes:
    return atari.read(atari.engine.machine.word(SDLSTL), 256)


def _rgb(atari: Atari, colour: int) -> bytes:
    at = 3 * (colour & 0xFE)
    return palette(atari.pal)[at : at + 3]


def _colours(atari: Atari) -> tuple[bytes, ...]:
    return tuple(_rgb(atari, colour) for colour in atari.read(COLOR0, 5))


def _text_window(atari: Atari) -> list[Row]:
    end = _LIST_END.match(_display_list(atari))
    if not end or not end[1]:
        return []
    return _mode_0_rows(atari, int.from_bytes(end[1], "little"), _WINDOW_ROWS)


def _mode_0_rows(atari: Atari, start: int, count: int) -> list[Row]:
    brightness, paper = atari.read(COLOR1, 2)
    colours = _rgb(atari, paper & 0xF0 | brightness & 0x0F), _rgb(atari, paper)
    control = atari.peek(CHACT)
    return [
        _mode_0_row(atari.read((start + COLUMNS * row) & 0xFFFF, COLUMNS), *colours, control)
        for row in range(count)
    ]


@lru_cache(256)
def _mode_0_row(codes: bytes, ink: bytes, paper: bytes, control: int) -> Row:
    """For inverse characters, bit 0 of `control` blanks them and bit 1 inverts them."""
    inverse = (paper, ink) if control & 2 else (ink, paper)
    return tuple(
        Cell(glyph, ink, paper) if code < 0x80 else Cell(" " if control & 1 else glyph, *inverse)
        for code, glyph in zip(codes, _glyphs(codes), strict=True)
    )


@lru_cache(256)
def _wide_row(codes: bytes, lower_case: int, colours: tuple[bytes, ...]) -> Row:
    """A row of GRAPHICS 1 or 2, two cells a character. A code's top two bits choose its colour."""
    glyphs = _glyphs(bytes(code & 0x3F | lower_case for code in codes))
    return tuple(
        Cell(half, colours[code >> 6], colours[4])
        for code, glyph in zip(codes, glyphs, strict=True)
        for half in (glyph, " ")
    )


def _glyphs(codes: bytes) -> str:
    return atascii.glyphs(codes.translate(atascii.FROM_SCREEN))
