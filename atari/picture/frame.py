"""A whole frame, from memory and the registers of the video chips."""

import numpy as np
from PIL import Image

from atari.errors import ArgumentError
from atari.picture import antic, gtia
from atari.picture.palette import palette
from atari.picture.timeline import VISIBLE, Registers, Timeline


def draw_frame(memory: bytes, registers: Registers, *, pal: bool = False) -> Image.Image:
    """The frame that the video chips would draw, in any graphics mode: 336 by 240 pixels.

    `memory` is all 64 KiB, or else this raises `ValueError`. `registers` has ANTIC's and GTIA's by
    name, such as DMACTL and HPOSP0, and they hold for the whole frame. Each pixel of the result is
    an Atari colour, and its palette is that of a PAL or an NTSC machine.
    """
    if len(memory) != 0x10000:
        raise ArgumentError(f"the Atari's memory has 65536 bytes, not {len(memory)}")
    return draw_timeline(Timeline([memory], registers), pal=pal)


def draw_timeline(timeline: Timeline, *, pal: bool) -> Image.Image:
    """As `draw_frame`, for a frame during which the registers or the memory change."""
    pixels = gtia.colours(antic.playfield(timeline), timeline)
    image = Image.fromarray(pixels[:, 2 * VISIBLE.start : 2 * VISIBLE.stop])
    image.putpalette(palette(pal))
    return image


def overlaps(memory: bytes, registers: Registers) -> dict[str, frozenset[str]]:
    """What each player and missile touches in the frame that `draw_frame` draws."""
    field = antic.playfield(Timeline([memory], registers))
    return gtia.touches(field, np.frombuffer(memory, np.uint8), registers)
