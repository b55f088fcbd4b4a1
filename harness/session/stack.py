"""BASIC's stack of open GOSUBs and FOR loops, read from memory."""

from typing import NamedTuple

from atari.basic.statements import MAX_LINE_NUMBER
from atari.memory_map import BASIC_MEMTOP, RUNSTK, STMTAB, word
from harness.session import resident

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
    # In the middle of a FOR or a GOSUB, BASIC has made room for an entry that is not yet whole.
    lines, lowest = _lines(memory), max(top - _FOR_SIZE, bottom)
    while top > lowest and not (word(memory, top - 3) in lines and memory[top - 1] > 2):
        top -= GOSUB_SIZE
    while top - GOSUB_SIZE >= bottom:
        is_gosub = memory[top - 4] == 0
        found.append(Entry(is_gosub, word(memory, top - 3)))
        top -= GOSUB_SIZE if is_gosub else _FOR_SIZE
    return found


def _lines(memory: bytearray) -> set[int]:
    """The number and the address of each line, the direct command's included."""
    found, address = {MAX_LINE_NUMBER + 1}, word(memory, STMTAB)
    for line in resident.program(memory).lines:
        found |= {line.number, address}
        address += len(line.tokens)
    return found | {address}


def is_deeper_than(memory: bytearray, most: int) -> bool:
    return size(memory) > most * GOSUB_SIZE and len(entries(memory)) > most
