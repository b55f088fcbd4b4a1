"""Where the debugger can stop: at the first of the statements that one of the source became."""

import functools
import re
from pathlib import Path

from atari.basic.dialects import keywords
from atari.basic.source_map import SourceMap
from atari.basic.statements import MAX_LINE_NUMBER
from atari.errors import ArgumentError
from atari.memory_map import STMTAB
from harness.emulator.machine import Machine
from harness.session import resident
from harness.session.statements import Located, by_line

Site = tuple[int, int]
"""A statement's line number, and its offset in that line."""

_ASSIGNMENTS = keywords.LET, keywords.IMPLIED_LET
_HEADING = re.compile(r"(?i)(PROC|ELSE)\b")


@functools.lru_cache(4)
def stopping_places(source: SourceMap) -> dict[Site, Located]:
    """In the program's order. Remarks, labels and what a tool has added are left out."""
    found, previous = {}, None
    for line, statements in by_line(source).items():
        for offset, each in statements.items():
            place = source.place(line, each.position)
            if each.is_passive or (source.places and not place) or _is_scaffolding(each, source):
                continue
            if place is None or place != previous:
                found[line, offset] = each
            previous = place
    return found


def _is_scaffolding(located: Located, source: SourceMap) -> bool:
    """Whether the compiler made it for a PROC or an ELSE, or to fill a string of its own."""
    token, operands, _ = located.statement
    if not source.is_structured:
        return False
    if token not in _ASSIGNMENTS and _HEADING.match(located.text):
        return True
    if token not in (keywords.DIM, *_ASSIGNMENTS) or operands[0].variable is None:
        return False
    name = source.program.names[operands[0].variable]
    return name.endswith("$") and not source.long_name(name)


def from_row(source: SourceMap, file: str | None, row: int, column: int) -> dict[Site, Located]:
    """The first statement at or after this place, once for each time that its file is included."""
    if not source.places:
        raise ArgumentError(f"{source.name} is not a listing and has no rows; use break_at_line")
    name = source.name if file is None else known_file(source, file)
    later = {
        site: (each.row, each.column)
        for site, each in stopping_places(source).items()
        if each.name == name and (each.row or 0, each.column or 0) >= (row, column)
    }
    if not later:
        raise ArgumentError(f"{name}:{row}: there is no code here or further down")
    first = min(later.values())
    return {site: stopping_places(source)[site] for site, at in later.items() if at == first}


def from_line(source: SourceMap, line: int) -> dict[Site, Located]:
    """The first statement of this line or a later one. Lines count as before any packing."""
    later = [
        (number, site)
        for site, each in stopping_places(source).items()
        if (number := source.source_line(each.line, each.position)) is not None and number >= line
    ]
    if not later:
        raise ArgumentError(f"{source.name}: there is no code in line {line} or after it")
    _, site = min(later)
    return {site: stopping_places(source)[site]}


def known_file(source: SourceMap, file: str) -> str:
    """The map's name for the file with this path, or else for the one whose path ends in it."""
    if "\0" in file:
        raise ArgumentError(f"{file!r} is no path")
    path = Path(file)
    same = [name for name in source.files if Path(name).resolve() == path.resolve()]
    ending = [name for name in source.files if Path(name).parts[-len(path.parts) :] == path.parts]
    if found := same or (ending if len(ending) == 1 else []):
        return found[0]
    cause = "may be more than one file" if ending else "has no code in this program"
    raise ArgumentError(f"{file} {cause}; its files are {', '.join(source.files)}")


class ResidentSource:
    """`resident.source_map`, but quick enough to ask at each statement."""

    def __init__(self, machine: Machine) -> None:
        self._machine, self._code = machine, b""
        self._source: SourceMap | None = None

    def get(self) -> SourceMap:
        machine = self._machine
        start = machine.word(STMTAB)
        end = min(start + len(self._code), 0xFFFE)
        is_same = machine.memory.startswith(self._code, start)
        if self._source is None or not is_same or machine.word(end) <= MAX_LINE_NUMBER:
            self._source = resident.source_map(machine)
            size = sum(len(line.tokens) for line in self._source.program.lines)
            self._code = bytes(machine.memory[start : start + size])
        return self._source
