"""BASIC's stack of open calls and loops, read from memory, whichever interpreter runs.

`entries` gives it as BASIC keeps it, and `frames` in the words of the source.
"""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from atari.basic import jumps
from atari.basic.source_map import SourceMap
from atari.basic.statements import LABEL_MARK, MAX_LINE_NUMBER
from atari.memory_map import BASIC_MEMTOP, ERRSAVE, RUNSTK, STMTAB, word
from harness.emulator.firmware.places import EntryKind
from harness.emulator.machine import Machine
from harness.explanation import Frame as Frame
from harness.session import resident
from harness.session.statements import Located, Location, by_line

GOSUB_SIZE = 4
"""The size of every entry but a FOR's."""
MAIN = "main program"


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
    return [entry for entry, _ in _with_offsets(machine)]


def _with_offsets(machine: Machine) -> Iterator[tuple[Entry, int]]:
    """An offset lies past the first byte of its statement, and at most at that of the next."""
    memory, layout, numbers = machine.memory, machine.hooks.basic.stack, _line_numbers(machine)
    known = {*numbers, *numbers.values(), MAX_LINE_NUMBER + 1}
    bottom, end = word(memory, RUNSTK), word(memory, BASIC_MEMTOP)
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
        yield Entry(kind, line), memory[top - 1]
        top -= layout.for_size if kind == "for" else GOSUB_SIZE


def _line_numbers(machine: Machine) -> dict[int, int]:
    """By the address of each line, the direct command's included."""
    found, address = {}, machine.word(STMTAB)
    for line in resident.program(machine).lines:
        found[address] = line.number
        address += len(line.tokens)
    return found | {address: MAX_LINE_NUMBER + 1}


def is_deeper_than(machine: Machine, most: int) -> bool:
    return size(machine.memory) > most * GOSUB_SIZE and len(entries(machine)) > most


def frames(machine: Machine, source: SourceMap, here: Located | None) -> list[Frame]:
    """From the innermost, which is at `here`, to the main program. `source` is what runs."""
    found: list[Frame] = []
    loops: list[Location] = []
    # Only Altirra BASIC keeps its error's number in ERRSAVE.
    has_addresses = machine.hooks.basic.error_number == ERRSAVE and not machine.setup.strict
    numbers = _line_numbers(machine) if has_addresses else {}
    called = functools.cache(_called)  # a runaway stack has the same call thousands of times
    for entry, offset in _with_offsets(machine):
        in_line = by_line(source).get(numbers.get(entry.line, entry.line), {})
        opener = next((in_line[start] for start in reversed(in_line) if start < offset), None)
        if entry.kind == "call":
            name = called(opener, here, source)
            found.append(Frame(name, here.location if here else None, tuple(loops)))
            here, loops = opener, []
        elif opener:
            loops.append(opener.location)
    return [*found, Frame(MAIN, here.location if here else None, tuple(loops))]


def _called(call: Located | None, inside: Located | None, source: SourceMap) -> str:
    """The name of what `call` has entered. Of an ON's choices, that is the last before `inside`."""
    lines = _destinations(call, source) if call else []
    if len(lines) != 1:
        lines = [line for line in lines if inside and line <= inside.line]
    if not lines:
        return "subroutine"
    line = max(lines)
    if label := source.label_at(line):
        return label
    if source.source_has_numbers:
        return f"GOSUB {source.source_line(line) or line}"
    return f"subroutine at {source.describe(line)}"


def _destinations(call: Located, source: SourceMap) -> list[int]:
    """The lines that the statement can call. Empty if any of them is computed."""
    names = source.program.names
    indexes = (operand.variable for operand in call.statement.operands)
    used = (names[index] for index in indexes if index is not None and index < len(names))
    if labels := {source.long_name(name)[:-1] for name in used if name.endswith(LABEL_MARK)}:
        return [line for line in by_line(source) if source.label_at(line) in labels]
    lines = [target.line for target in jumps.targets(call.statement)]
    return [] if None in lines else [line for line in lines if line is not None]
