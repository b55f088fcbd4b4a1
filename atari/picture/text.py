"""Drawing text of any size, as GRAPHICS 0 would."""

from typing import NamedTuple

import numpy as np
from PIL import Image

from atari import atascii
from atari.errors import ArgumentError
from atari.picture.antic import HIDE_INVERSE, INVERT_INVERSE, UPSIDE_DOWN
from atari.picture.palette import palette
from atari.screen import Screen

FONT_SIZE = 1024
"""The bytes in a character set: 8 for each of 128 characters."""
BORDER_WIDTH, BORDER_HEIGHT = 8, 24
"""Around 40 by 24 cells this makes 336 by 240 pixels, which is what atari800 shows."""


class Colours(NamedTuple):
    """The colours of a text screen, as their registers hold them. The defaults are the OS's."""

    text: int = 0xCA
    """COLOR1 (709). Only its brightness counts: text has the background's hue."""
    background: int = 0x94
    """COLOR2 (710)."""
    border: int = 0x00
    """COLOR4 (712)."""


def draw_text(
    screen: Screen,
    font: bytes,
    colours: Colours,
    *,
    pal: bool = False,
    control: int = INVERT_INVERSE,
) -> Image.Image:
    """A picture of `screen` as GRAPHICS 0 shows it: 8 by 8 pixels a cell, inside a border.

    `font` is a character set of `FONT_SIZE` bytes, or else this raises `ValueError`. `control` is
    the byte at CHACT (755). Each pixel of the result is an Atari colour, and its palette is that of
    a PAL or an NTSC machine.
    """
    if len(font) != FONT_SIZE:
        raise ArgumentError(f"a font has {FONT_SIZE} bytes, not {len(font)}")
    plain = np.frombuffer(font, np.uint8).reshape(128, 8)
    if control & UPSIDE_DOWN:
        plain = plain[:, ::-1]
    inverse = np.zeros_like(plain) if control & HIDE_INVERSE else plain
    glyphs = np.concatenate([plain, ~inverse if control & INVERT_INVERSE else inverse])

    codes = np.frombuffer(screen.cells.translate(atascii.TO_SCREEN), np.uint8)
    cells = glyphs[codes].reshape(screen.height, screen.width, 8)
    lit = np.unpackbits(cells.swapaxes(1, 2).reshape(-1, screen.width), axis=1)

    # GTIA ignores a colour's lowest bit. Text has its own brightness, but the background's hue.
    text, background, border = (colour & 0xFE for colour in colours)
    inks = np.array([background, background & 0xF0 | text & 0x0F], np.uint8)
    pixels = np.pad(inks[lit], [[BORDER_HEIGHT], [BORDER_WIDTH]], constant_values=border)
    image = Image.fromarray(pixels)
    image.putpalette(palette(pal))
    return image
