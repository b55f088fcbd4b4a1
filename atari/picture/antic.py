"""ANTIC: following a display list, to find what the playfield holds at each point of a frame.

Two chips make the picture. ANTIC runs the display list, a small program in memory in which each
instruction draws one row in some mode, leaves blank lines, or jumps. For each point it tells GTIA
only which of four playfield colours is there: a "signal". GTIA (`gtia`) adds the players and
missiles, and looks up the colours.

`playfield` works in three steps. `_rows` runs the display list and fetches each row's bytes,
`_pixels` unpacks them, through the font in a text mode, and `_signals` gives each pixel its signal.
Each step handles a whole row at once, as a numpy array. A row during which an interrupt changes the
font or the scrolling is drawn once for each setting, and pieced together.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from atari.picture.timeline import CLOCKS, HEIGHT, MEMORY, Bytes, Registers, Span, Timeline, within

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
_LINE_COUNT = np.arange(32, dtype=np.uint8) % 16
"""ANTIC counts a row's lines in four bits."""
_BYTES = np.arange(256, dtype=np.uint8)[:, None]
_UNPACKED = {
    bits: _BYTES >> np.arange(8 - bits, -1, -bits, dtype=np.uint8) & (1 << bits) - 1
    for bits in (1, 2)
}
"""The pixels in each byte, for each size of pixel."""

_LAYOUT = ("DMACTL", "VSCROL", MEMORY)
_LOOKS = ("DMACTL", "HSCROL", "CHBASE", "CHACTL", MEMORY)
"""What decides where the rows are and what they hold, and what decides how they look."""
_ROW_END_CHECK = 2 * 111
"""The place in each line at which ANTIC compares VSCROL, to end the last row of a region."""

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
    is_scrolled: bool
    """Whether HSCROL moves it to the right."""
    data: Bytes


def playfield(timeline: Timeline) -> Playfield:
    """What ANTIC sends to GTIA during one frame."""
    field, spans = _blank(HEIGHT), timeline.spans(_LOOKS)
    for row in _rows(timeline):
        lines, start = slice(row.top, row.top + len(row.lines)), row.top * CLOCKS
        strip = Playfield(field.signals[lines], field.lit[lines], field.fine[lines])
        first, *others = within(spans, start, lines.stop * CLOCKS)
        _paint(strip, row, timeline.memory(first.registers), first.registers)
        for span in others:
            later, at = _blank(len(row.lines)), span.start - start
            _paint(later, row, timeline.memory(span.registers), span.registers)
            strip.signals.reshape(-1)[at:] = later.signals.reshape(-1)[at:]
            strip.lit.reshape(-1)[2 * at :] = later.lit.reshape(-1)[2 * at :]
    return field


def _blank(height: int) -> Playfield:
    signals, lit = np.zeros((height, CLOCKS), np.uint8), np.zeros((height, 2 * CLOCKS), np.uint8)
    return Playfield(signals, lit, np.zeros((height, 1), np.bool_))


def _paint(strip: Playfield, row: _Row, memory: Bytes, registers: Registers) -> None:
    """Draw a row on a blank `strip` of its own height."""
    if not (width := registers["DMACTL"] & 3):
        return
    pixels, clocks = _pixels(row, memory, registers), MODES[row.mode].clocks
    start = row.left + (registers["HSCROL"] & 15 if row.is_scrolled else 0)
    left, right = _EDGES[width]
    left, right = max(left, start), min(right, start + clocks * len(row.data))
    if row.mode in _HIGH_RESOLUTION:
        strip.signals[:, left:right], strip.fine[:] = PF2, True
        lit = pixels.reshape(len(pixels), -1)
        strip.lit[:, 2 * left : 2 * right] = lit[:, 2 * (left - start) : 2 * (right - start)]
    else:
        inked = _signals(row, pixels).reshape(len(pixels), -1)
        wide = inked.repeat(clocks // pixels.shape[2], axis=1)
        strip.signals[:, left:right] = wide[:, left - start : right - start]


def _advance(address: int, count: int, block: int) -> int:
    """Add to an address as ANTIC does: it wraps within a block, of 1 KiB or 4 KiB."""
    return address - address % block + (address + count) % block


def _rows(timeline: Timeline) -> Iterator[_Row]:
    """Run the display list, and give each row that is not blank, from the top."""
    spans = timeline.spans(_LAYOUT)
    if not any(span.registers["DMACTL"] & _FETCH_LIST for span in spans):
        return
    counter, scan = spans[0].registers["DLISTH"] << 8 | spans[0].registers["DLISTL"], 0
    top, instruction, was_scrolling = 0, 0, False
    while top < HEIGHT:
        registers = _at(spans, top * CLOCKS)
        memory = timeline.memory(registers)
        if registers["DMACTL"] & _FETCH_LIST:  # or else ANTIC repeats the last instruction
            instruction, low, high = (
                memory.item(_advance(counter, n, _LIST_BLOCK)) for n in range(3)
            )
            if instruction & 15 == _JUMP:
                if instruction & _WAIT_FOR_BLANK:
                    return
                counter = high << 8 | low
            elif instruction & 15 and instruction & _LOAD_SCAN:
                counter, scan = _advance(counter, 3, _LIST_BLOCK), high << 8 | low
            else:
                counter = _advance(counter, 1, _LIST_BLOCK)
        mode = instruction & 15
        height = MODES[mode].lines if mode in MODES else 1 if mode else (instruction >> 4 & 7) + 1

        # A scrolling region begins late in its first row, and ends early in the row after it.
        scrolling = mode in MODES and bool(instruction & _SCROLL_DOWN)
        first = registers["VSCROL"] if scrolling and not was_scrolling else 0
        last = _last_line(spans, top) if was_scrolling and not scrolling else height - 1
        height, was_scrolling = min((last - first) % 16 + 1, HEIGHT - top), scrolling

        if mode in MODES and (width := registers["DMACTL"] & 3):
            across = bool(instruction & _SCROLL_ACROSS)
            left, right = _EDGES[min(width + 1, 3) if across else width]  # room to scroll into
            count = (right - left) // MODES[mode].clocks
            data = memory[scan : scan + count]
            if scan % _SCREEN_BLOCK + count > _SCREEN_BLOCK:
                data = memory[scan & 0xF000 | (scan + np.arange(count)) & 0xFFF]
            lines = _LINE_COUNT[first % 16 : first % 16 + height]
            yield _Row(mode, top, lines, left, across, data)
            scan = _advance(scan, count, _SCREEN_BLOCK)
        top += height


def _at(spans: list[Span], place: int) -> Registers:
    return within(spans, place, place + 1)[0].registers


def _last_line(spans: list[Span], top: int) -> int:
    """Which line of the row after a scrolling region is its last: the first that VSCROL names."""
    for line in range(15):
        if _at(spans, (top + line) * CLOCKS + _ROW_END_CHECK)["VSCROL"] & 15 == line:
            return line
    return 15


def _pixels(row: _Row, memory: Bytes, registers: Registers) -> Bytes:
    """The value of each pixel, by scan line, byte, and place in the byte."""
    shapes = _glyphs(row, memory, registers) if row.mode < 8 else row.data[None]
    return np.asarray(_UNPACKED[MODES[row.mode].bits].take(shapes, axis=0), np.uint8)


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
