"""The text of a screen that a program has laid out by itself, read by following its display list.

Machine code seldom leaves the screen to the OS, whose record of it then describes nothing in view.
"""

from collections.abc import Iterator

from atari import Screen
from atari.memory_map import SAVMSC
from atari.screen import COLUMNS
from harness.emulator.machine import Machine
from harness.session import display
from harness.session.shadows import shown_next

_LINES = (0, 0, 8, 10, 8, 16, 8, 16, 8, 4, 4, 2, 1, 2, 1, 1)
_BYTES = (0, 0, 40, 40, 40, 40, 20, 20, 10, 10, 20, 20, 20, 40, 40, 40)
"""The scan lines of a row in each of ANTIC's modes, and its bytes at the normal width."""
_TEXT_MODES, _LARGE_TEXT = range(2, 8), (6, 7)
_HEIGHT = 240
_JUMP, _SCROLL_ACROSS, _LOAD_SCAN = 1, 0x10, 0x40
_NORMAL, _WIDE = 2, 3


def text(machine: Machine) -> Screen:
    """The rows of characters in view, or the OS's screen if that is what is shown."""
    memory = machine.display_memory()
    registers = shown_next(machine, machine.chips())
    start = registers["DLISTH"] << 8 | registers["DLISTL"]
    rows = list(_rows(memory, start, registers["DMACTL"] & 3 or _NORMAL))
    if not rows or rows[0][1] == machine.word(SAVMSC):
        return display.text(memory)
    half = 0x40 if registers["CHBASE"] & 2 else 0
    lines = []
    for mode, address, size in rows:
        codes = bytes(memory[address : address + size])
        if mode in _LARGE_TEXT:
            codes = bytes(code & 0x3F | half for code in codes)
        if mode in _TEXT_MODES:
            lines.append(codes)
    width = max([COLUMNS, *map(len, lines)])
    return Screen.from_memory(b"".join(line.ljust(width, b"\0") for line in lines), width)


def _rows(memory: bytearray, at: int, width: int) -> Iterator[tuple[int, int, int]]:
    """The mode, address and size of each row."""
    top = scan = 0
    while top < _HEIGHT:
        instruction, low, high = (memory[at & 0xFC00 | at + n & 0x3FF] for n in range(3))
        mode = instruction & 15
        if mode == _JUMP:
            if instruction & _LOAD_SCAN:
                return
            at, top = high << 8 | low, top + 1
            continue
        has_address = mode and instruction & _LOAD_SCAN
        at = at & 0xFC00 | at + (3 if has_address else 1) & 0x3FF
        top += _LINES[mode] if mode else (instruction >> 4 & 7) + 1
        if mode:
            scan = high << 8 | low if has_address else scan
            fetched = min(width + bool(instruction & _SCROLL_ACROSS), _WIDE)
            size = _BYTES[mode] * (fetched + 3) // 5
            yield mode, scan, size
            scan = scan & 0xF000 | scan + size & 0xFFF
