"""The BASIC program that is in a machine's memory. It may have overwritten parts of itself."""

import functools
from collections.abc import Iterator
from contextlib import suppress

from atari.basic import Line, Program
from atari.basic.dialects import Dialect, keywords, named, tokens, turbo_tokens
from atari.basic.source_map import SourceMap
from atari.basic.statements import MAX_LINE_NUMBER, Statement, split
from atari.memory_map import CH, PADDL0, PTRIG0, STICK0, STMTAB, STRIG0, VNTD, VNTP, VVTP, word
from harness.emulator.machine import Machine

_FUNCTIONS = {
    tokens.PADDLE: range(PADDL0, PADDL0 + 8),
    tokens.PTRIG: range(PTRIG0, PTRIG0 + 8),
    tokens.STICK: range(STICK0, STICK0 + 4),
    tokens.STRIG: range(STRIG0, STRIG0 + 4),
    turbo_tokens.INKEY: range(CH, CH + 1),
}
_PEEKS = (tokens.PEEK, turbo_tokens.DPEEK)


def dialect(machine: Machine) -> Dialect:
    """The language of the interpreter that the machine runs."""
    return named(machine.hooks.basic.dialect)


def program(machine: Machine) -> Program:
    memory = machine.memory
    at, lines = word(memory, STMTAB), []
    while at < 0xFF00 and word(memory, at) <= MAX_LINE_NUMBER and memory[at + 2]:
        lines.append(Line(word(memory, at), bytes(memory[at : at + memory[at + 2]])))
        at += memory[at + 2]
    names = memory[word(memory, VNTP) : word(memory, VNTD)]
    types = memory[word(memory, VVTP) : word(memory, STMTAB) : 8]
    kinds = bytes(kind & 0xC0 for kind in types)
    return Program(bytes(names), kinds, tuple(lines), dialect=dialect(machine))


def source_map(machine: Machine) -> SourceMap:
    """The map of the program in memory. If that is not the one that was loaded, it is a bare one.

    A program may RUN another, and a command may enter a line. One that POKEs into its own strings
    is still the same.
    """
    present = program(machine)
    if machine.program and has_loaded_names(machine):
        known = machine.program.source_map
        if _outline(present) == _outline(known.program):
            return known
    return _bare_map(machine.program.name if machine.program else "", present, present.dialect.key)


@functools.lru_cache(4)
def _bare_map(name: str, program: Program, dialect: str) -> SourceMap:
    """The same map for the same program, so that what is worked out from it is kept too."""
    return SourceMap(name, program)


def has_loaded_names(machine: Machine) -> bool:
    """Whether the variables are those of the program that was loaded, and perhaps some more."""
    if machine.program is None:
        return False
    names = machine.program.source_map.program.name_table
    return machine.memory.startswith(names, machine.word(VNTP))


def _outline(program: Program) -> list[tuple[int, int]]:
    return [(line.number, len(line.tokens)) for line in program.lines]


def offsets(line: Line) -> Iterator[int]:
    """Where its statements begin, as far as they make sense."""
    at = 3
    while at < len(line.tokens) and at + 1 < line.tokens[at] <= len(line.tokens):
        yield at
        at = line.tokens[at]


def calls_usr(machine: Machine) -> bool:
    """Whether the program has a USR among its tokens. The same bytes in a string do not count."""
    lines = (line for line in program(machine).lines if tokens.USR in line.tokens)
    statements = (each for line in lines for each in _intact_statements(line, dialect(machine)))
    return any(op.token == tokens.USR for statement in statements for op in statement.operands)


def _intact_statements(line: Line, language: Dialect) -> list[Statement]:
    if not (starts := list(offsets(line))):
        return []
    return list(split(Line(line.number, line.tokens[: line.tokens[starts[-1]]]), language))


def may_read(machine: Machine) -> frozenset[float]:
    """The addresses that the program's text suggests it reads.

    They are those of its functions for controls, CH for GET and INPUT, and the constants that it
    PEEKs or assigns to a variable.
    """
    return _may_read(program(machine).lines, machine.hooks.basic.dialect)


@functools.lru_cache(8)
def _may_read(lines: tuple[Line, ...], key: str) -> frozenset[float]:
    found: set[float] = set()
    for statement in (each for line in lines for each in _intact_statements(line, named(key))):
        if statement.token in (keywords.GET, keywords.INPUT):
            found.add(CH)
        operands = statement.operands
        assigns = statement.token in (keywords.LET, keywords.IMPLIED_LET) and len(operands) == 3
        for at, operand in enumerate(operands):
            found.update(_FUNCTIONS.get(operand.token, ()))
            is_peeked = at > 1 and operands[at - 2].token in _PEEKS
            with suppress(ValueError):
                if (assigns or is_peeked) and (number := operand.number) is not None:
                    found.add(number)
    return frozenset(found)
