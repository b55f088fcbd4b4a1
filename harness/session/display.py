"""What the OS has put on the screen, read from memory: text, or pixels."""

from typing import Any

from atari import Screen
from atari.errors import ArgumentError
from atari.memory_map import CHBAS, DINDEX, LMARGN, RMARGN, SAVMSC, TXTMSC, word
from atari.screen import COLUMNS
from harness.emulator.cursors import WINDOW_HEIGHT, has_window

_TEXT = {0: (40, 24), 1: (20, 24), 2: (20, 12), 12: (40, 24), 13: (40, 12)}
"""Columns and rows of the full screen. A text window takes the last sixth."""
_PIXELS = {
    3: (40, 24, 2), 4: (80, 48, 1), 5: (80, 48, 2), 6: (160, 96, 1), 7: (160, 96, 2),
    8: (320, 192, 1), 9: (80, 192, 4), 10: (80, 192, 4), 11: (80, 192, 4),
    14: (160, 192, 1), 15: (160, 192, 2),
}  # fmt: skip
"""The same, and the bits of a pixel."""


def _at(memory: bytearray, pointer: int, count: int) -> bytes:
    start = word(memory, pointer)
    return bytes(memory[start : start + count]).ljust(count, b"\0")


def text_window(memory: bytearray) -> Screen:
    """The rows under a graphics mode, if there are any."""
    height = WINDOW_HEIGHT if has_window(memory) else 0
    return Screen.from_memory(_at(memory, TXTMSC, COLUMNS * height))


def text(memory: bytearray) -> Screen:
    """All the text in view, with the text window below the rest."""
    width, height = _TEXT.get(memory[DINDEX] & 15, (COLUMNS, 0))
    windowed = has_window(memory)
    codes = _at(memory, SAVMSC, width * (height * 5 // 6 if windowed else height))
    if width < COLUMNS:
        # Large text spends two bits on colour, and takes its glyphs from one half of the font.
        half = 0x40 if memory[CHBAS] & 2 else 0
        codes = bytes(code & 0x3F | half for code in codes)
    screen = Screen.from_memory(codes, width)
    if not windowed:
        return screen
    return Screen(b"".join(row.ljust(COLUMNS) for row in screen.rows) + text_window(memory).cells)


def pixel_memory(memory: bytearray) -> bytes:
    """The bytes that hold the pixels. A mode with characters has none."""
    width, height, depth = _PIXELS.get(memory[DINDEX] & 15, (0, 0, 0))
    height = height * 5 // 6 if has_window(memory) else height
    return _at(memory, SAVMSC, width * height * depth // 8)


def pixels(memory: bytearray) -> Any:
    """The COLOR of each pixel, as a numpy array of rows."""
    import numpy as np

    mode = memory[DINDEX] & 15
    if mode not in _PIXELS:
        raise ArgumentError(f"GRAPHICS {mode} has characters, not pixels: read the screen instead")
    width, _, depth = _PIXELS[mode]
    bits = np.unpackbits(np.frombuffer(pixel_memory(memory), np.uint8))
    return bits.reshape(-1, width, depth) @ (1 << np.arange(depth)[::-1])


def line_room(memory: bytearray) -> int:
    """How many characters the screen editor takes in one line."""
    return 3 * (memory[RMARGN] - memory[LMARGN] + 1) - 1
