"""BASIC's stack of open calls and loops, read from memory, whichever interpreter runs."""

from typing import NamedTuple

from atari.basic.statements import MAX_LINE_NUMBER
from atari.memory_map import BASIC_MEMTOP, RUNSTK, STMTAB, word
from harness.emulator.firmware.places import EntryKind
from harness.emulator.machine import Machine
from harness.session import resident

GOSUB_SIZE = 4
"""The size of every entry but a FOR's."""


class Entry(NamedTuple):
    kind: EntryKind
    """A ``call`` is a GOSUB or an EXEC. A ``loop`` is a WHILE, a REPEAT or a DO."""
    line: int
    """The statement's line number. Without ``strict``, Altirra BASIC keeps the line's address."""


def size(memory: bytearray) -> int:
    """The bytes that the stack takes."""
    return word(memory, BASIC_MEMTOP) - word(memory, RUNSTK)


def entries(machine: Machine) -> list[Entry]:
    """From the newest to the oldest."""
    memory, layout, numbers = machine.memory, machine.hooks.basic.stack, _line_numbers(machine)
    known = {*numbers, *numbers.values(), MAX_LINE_NUMBER + 1}
    bottom, end, found = word(memory, RUNSTK), word(memory, BASIC_MEMTOP), []
    for unfinished in (0, *layout.unfinished):
        top = max(end - unfinished, bottom)
        if top == bottom or (word(memory, top - 3) in known and memory[top - 1] > 2):
            break
    while top - GOSUB_SIZE >= bottom:
        kind, line = layout.kinds.get(memory[top - 4], "for"), word(memory, top - 3)
        if layout.keeps_addresses:
            if line not in known:  # the CPU has stopped between the two bytes of a pointer
                break
            line = numbers.get(line, line)  # at its prompt, it turns some back into numbers
        found.append(Entry(kind, line))
        top -= layout.for_size if kind == "for" else GOSUB_SIZE
    return found


def _line_numbers(machine: Machine) -> dict[int, int]:
    """By the address of each line, the direct command's included."""
    found, address = {}, machine.word(STMTAB)
    for line in resident.program(machine).lines:
        found[address] = line.number
        address += len(line.tokens)
    return found | {address: MAX_LINE_NUMBER + 1}


def is_deeper_than(machine: Machine, most: int) -> bool:
    return size(machine.memory) > most * GOSUB_SIZE and len(entries(machine)) > most
