"""BASIC's stack of open GOSUBs and FOR loops, read from memory."""

from typing import NamedTuple

from atari.memory_map import BASIC_MEMTOP, RUNSTK, word

GOSUB_SIZE, _FOR_SIZE = 4, 16


class Entry(NamedTuple):
    is_gosub: bool
    line: int
    """The statement's line number. Without ``strict``, Altirra BASIC keeps the line's address."""


def size(memory: bytearray) -> int:
    """The bytes that the stack takes."""
    return word(memory, BASIC_MEMTOP) - word(memory, RUNSTK)


def entries(memory: bytearray) -> list[Entry]:
    """From the newest to the oldest. Each ends in a variable's token or 0, a line and an offset."""
    bottom, top, found = word(memory, RUNSTK), word(memory, BASIC_MEMTOP), []
    while top - GOSUB_SIZE >= bottom:
        is_gosub = memory[top - 4] == 0
        found.append(Entry(is_gosub, word(memory, top - 3)))
        top -= GOSUB_SIZE if is_gosub else _FOR_SIZE
    return found


def is_deeper_than(memory: bytearray, most: int) -> bool:
    return size(memory) > most * GOSUB_SIZE and len(entries(memory)) > most
