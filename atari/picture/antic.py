"""ANTIC: following a display list, to find what the playfield holds at each point of a frame.

Two chips make the picture. ANTIC runs the display list, a small program in memory in which each
instruction draws one row in some mode, leaves blank lines, or jumps. For each point it tells GTIA
only which of four playfield colours is there: a "signal". GTIA (`gtia`) adds the players and
missiles, and looks up the colours.

`playfield` works in three steps. `_rows` runs the display list and fetches each row's bytes,
`_pixels` unpacks them, through the font in a text mode, and `_signals` gives each pixel its signal.
Each step handles a whole row at once, as a numpy array.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Registers = Mapping[str, int]

TOP, HEIGHT = 8, 240
"""The scan lines that ANTIC draws."""
CLOCKS = 256
"""The width of our arrays in colour clocks, the unit of a player's position. One is two pixels."""

PF0, PF1, PF2, PF3 = 1, 2, 4, 8
"""The playfield's four colours, as signals to GTIA. No signal is the background."""


class Mode(NamedTuple):
    lines: int
    """Scan lines in a row."""
    clocks: int
    """Colour clocks that one byte fills."""
    bits: int
    """Bits in a pixel."""


MODES = {
    2: Mode(8, 4, 1),  # GRAPHICS 0
    3: Mode(10, 4, 1),
    4: Mode(8, 4, 2),  # 12
    5: Mode(16, 4, 2),  # 13
    6: Mode(8, 8, 1),  # 1
    7: Mode(16, 8, 1),  # 2
    8: Mode(8, 16, 2),  # 3
    9: Mode(4, 16, 1),  # 4
    10: Mode(4, 8, 2),  # 5
    11: Mode(2, 8, 1),  # 6
    12: Mode(1, 8, 1),  # 14
    13: Mode(2, 4, 2),  # 7
    14: Mode(1, 4, 2),  # 15
    15: Mode(1, 4, 1),  # 8 to 11
}
"""ANTIC's modes by number. The comments give BASIC's GRAPHICS number."""
_HIGH_RESOLUTION = (2, 3, 15)
_EDGES = {1: (64, 192), 2: (48, 208), 3: (32, 224)}
"""The narrow, normal and wide playfields, in colour clocks."""

_LIST_BLOCK, _SCREEN_BLOCK = 1024, 4096

_JUMP = 1
_SCROLL_ACROSS, _SCROLL_DOWN, _LOAD_SCAN = 0x10, 0x20, 0x40  # bits of an instruction
_WAIT_FOR_BLANK = 0x40  # of a jump
_FETCH_LIST = 0x20  # of DMACTL
HIDE_INVERSE, INVERT_INVERSE, UPSIDE_DOWN = 1, 2, 4  # of CHACTL


class Playfield(NamedTuple):
    signals: Bytes
    """For each scan line and colour clock, one of PF0 to PF3, or 0."""
    lit: Bytes
    """For each scan line and half clock, 1 where a high-resolution pixel is on."""
    fine: NDArray[np.bool_]
    """For each scan line, as a column, whether it has high resolution."""


class _Row(NamedTuple):
    """One instruction's part of the picture."""

    mode: int
    top: int
    lines: Bytes
    """Which of the mode's scan lines are shown. Fine scrolling cuts some off."""
    left: int
    data: Bytes


def playfield(memory: Bytes, registers: Registers) -> Playfield:
    """What ANTIC sends to GTIA during one frame."""
    signals = np.zeros((HEIGHT, CLOCKS), np.uint8)
    lit = np.zeros((HEIGHT, 2 * CLOCKS), np.uint8)
    fine = np.zeros((HEIGHT, 1), np.bool_)
    width = registers["DMACTL"] & 3
    if not width or not registers["DMACTL"] & _FETCH_LIST:
        return Playfield(signals, lit, fine)
    for row in _rows(memory, registers):
        pixels = _pixels(row, memory, registers)
        lines, clocks = slice(row.top, row.top + len(row.lines)), MODES[row.mode].clocks
        right = row.left + clocks * len(row.data)
        if row.mode in _HIGH_RESOLUTION:
            signals[lines, row.left : right], fine[lines] = PF2, True
            lit[lines, 2 * row.left : 2 * right] = pixels.reshape(len(pixels), -1)
        else:
            inked = _signals(row, pixels).reshape(len(pixels), -1)
            signals[lines, row.left : right] = inked.repeat(clocks // pixels.shape[2], axis=1)
    left, right = _EDGES[width]
    signals[:, :left] = signals[:, right:] = lit[:, : 2 * left] = lit[:, 2 * right :] = 0
    return Playfield(signals, lit, fine)


def _advance(address: int, count: int, block: int) -> int:
    """Add to an address as ANTIC does: it wraps within a block, of 1 KiB or 4 KiB."""
    return address - address % block + (address + count) % block


def _rows(memory: Bytes, registers: Registers) -> Iterator[_Row]:
    """Run the display list, and give each row that is not blank, from the top."""
    counter, scan = registers["DLISTH"] << 8 | registers["DLISTL"], 0
    top, was_scrolling = 0, False
    while top < HEIGHT:
        instruction, low, high = (int(memory[_advance(counter, n, _LIST_BLOCK)]) for n in range(3))
        mode = instruction & 15
        if mode == _JUMP:
            if instruction & _WAIT_FOR_BLANK:
                return
            counter, height = high << 8 | low, 1
        elif mode and instruction & _LOAD_SCAN:
            counter = _advance(counter, 3, _LIST_BLOCK)
            scan, height = high << 8 | low, MODES[mode].lines
        else:
            counter = _advance(counter, 1, _LIST_BLOCK)
            height = MODES[mode].lines if mode else (instruction >> 4 & 7) + 1

        # A scrolling region begins late in its first row, and ends early in the row after it.
        scrolling = mode in MODES and bool(instruction & _SCROLL_DOWN)
        first = registers["VSCROL"] if scrolling and not was_scrolling else 0
        last = registers["VSCROL"] if was_scrolling and not scrolling else height - 1
        height, was_scrolling = min((last - first) % 16 + 1, HEIGHT - top), scrolling

        if mode in MODES:
            width, across = registers["DMACTL"] & 3, instruction & _SCROLL_ACROSS
            left, right = _EDGES[min(width + 1, 3) if across else width]  # room to scroll into
            count = (right - left) // MODES[mode].clocks
            data = memory[scan & 0xF000 | (scan + np.arange(count)) & 0xFFF]
            lines = (np.arange(first, first + height) % 16).astype(np.uint8)
            shift = registers["HSCROL"] & 15 if across else 0
            yield _Row(mode, top, lines, left + shift, data)
            scan = _advance(scan, count, _SCREEN_BLOCK)
        top += height


def _pixels(row: _Row, memory: Bytes, registers: Registers) -> Bytes:
    """The value of each pixel, by scan line, byte, and place in the byte."""
    shapes = _glyphs(row, memory, registers) if row.mode < 8 else row.data[None]
    bits = MODES[row.mode].bits
    shifts = np.arange(8 - bits, -1, -bits, dtype=np.uint8)
    return (shapes[..., None] >> shifts & (1 << bits) - 1).astype(np.uint8)


def _glyphs(row: _Row, memory: Bytes, registers: Registers) -> Bytes:
    """A row of characters, as the bytes of their shapes on each scan line."""
    control, size = registers["CHACTL"], 64 if row.mode in (6, 7) else 128
    font_bytes = 8 * size
    start = registers["CHBASE"] * 256 // font_bytes * font_bytes  # aligned to its own size
    font = memory[start : start + font_bytes].reshape(size, 8)
    lines, codes = row.lines[:, None], row.data % size
    within = lines >> 1 if MODES[row.mode].lines == 16 else lines & 7
    shapes: Bytes = font[codes, within ^ 7 if control & UPSIDE_DOWN else within]
    if row.mode in (2, 3):
        # The last quarter of a font has descenders: its top two lines show below the rest.
        descends = codes >= 96
        shapes[np.where(descends, (lines < 2) & (row.mode == 3), lines >> 1 == 4)] = 0
        inverse = row.data >= 128
        if control & HIDE_INVERSE:
            shapes[:, inverse] = 0
        if control & INVERT_INVERSE:
            shapes[:, inverse] ^= 0xFF
    return shapes


def _signals(row: _Row, pixels: Bytes) -> Bytes:
    """Each pixel's signal. In coloured text modes, it depends on the character's top bits."""
    codes = row.data[:, None]
    if row.mode in (6, 7):
        return (pixels << (codes >> 6)).astype(np.uint8)
    signals = np.array([0, PF0, PF1, PF2], np.uint8)[pixels]
    if row.mode in (4, 5):
        signals[(signals == PF2) & (codes >= 128)] = PF3
    return signals
