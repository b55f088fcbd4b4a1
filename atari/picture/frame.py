"""A whole frame, from memory and the registers of the video chips."""

import numpy as np
from PIL import Image

from atari.errors import ArgumentError
from atari.picture import antic, gtia
from atari.picture.palette import palette

_VISIBLE = slice(2 * 44, 2 * 212)
"""The 336 pixels that atari800 shows of each scan line."""


def draw_frame(memory: bytes, registers: antic.Registers, *, pal: bool = False) -> Image.Image:
    """The frame that the video chips would draw, in any graphics mode: 336 by 240 pixels.

    `memory` is all 64 KiB, or else this raises `ValueError`. `registers` has ANTIC's and GTIA's by
    name, such as DMACTL and HPOSP0, and they hold for the whole frame. Each pixel of the result is
    an Atari colour, and its palette is that of a PAL or an NTSC machine.
    """
    if len(memory) != 0x10000:
        raise ArgumentError(f"the Atari's memory has 65536 bytes, not {len(memory)}")
    cells = np.frombuffer(memory, np.uint8)
    pixels = gtia.colours(antic.playfield(cells, registers), cells, registers)
    image = Image.fromarray(pixels[:, _VISIBLE])
    image.putpalette(palette(pal))
    return image


def overlaps(memory: bytes, registers: antic.Registers) -> dict[str, frozenset[str]]:
    """What each player and missile touches in the frame that `draw_frame` draws."""
    cells = np.frombuffer(memory, np.uint8)
    return gtia.touches(antic.playfield(cells, registers), cells, registers)
