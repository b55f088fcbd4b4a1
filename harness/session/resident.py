"""The BASIC program that is in a machine's memory. It may have overwritten parts of itself."""

import functools
from collections.abc import Iterator
from contextlib import suppress

from atari.basic import Line, Program, numbers
from atari.basic.dialects import keywords, tokens
from atari.basic.statements import MAX_LINE_NUMBER, Statement, split
from atari.memory_map import CH, PADDL0, PTRIG0, STICK0, STMTAB, STRIG0, VNTD, VNTP, VVTP, word

_FUNCTIONS = {
    tokens.PADDLE: range(PADDL0, PADDL0 + 8),
    tokens.PTRIG: range(PTRIG0, PTRIG0 + 8),
    tokens.STICK: range(STICK0, STICK0 + 4),
    tokens.STRIG: range(STRIG0, STRIG0 + 4),
}


def program(memory: bytearray) -> Program:
    at, lines = word(memory, STMTAB), []
    while at < 0xFF00 and word(memory, at) <= MAX_LINE_NUMBER and memory[at + 2]:
        lines.append(Line(word(memory, at), bytes(memory[at : at + memory[at + 2]])))
        at += memory[at + 2]
    names = memory[word(memory, VNTP) : word(memory, VNTD)]
    types = memory[word(memory, VVTP) : word(memory, STMTAB) : 8]
    return Program(bytes(names), bytes(kind & 0xC0 for kind in types), tuple(lines))


def offsets(line: Line) -> Iterator[int]:
    """Where its statements begin, as far as they make sense."""
    at = 3
    while at < len(line.tokens) and at + 1 < line.tokens[at] <= len(line.tokens):
        yield at
        at = line.tokens[at]


def calls_usr(memory: bytearray) -> bool:
    """Whether the program has a USR among its tokens. The same bytes in a string do not count."""
    lines = (line for line in program(memory).lines if tokens.USR in line.tokens)
    statements = (statement for line in lines for statement in _intact_statements(line))
    return any(op.token == tokens.USR for statement in statements for op in statement.operands)


def _intact_statements(line: Line) -> list[Statement]:
    if not (starts := list(offsets(line))):
        return []
    return list(split(Line(line.number, line.tokens[: line.tokens[starts[-1]]])))


def may_read(memory: bytearray) -> frozenset[float]:
    """The addresses that the program's text suggests it reads.

    They are those of its functions for controls, CH for GET and INPUT, and the constants that it
    PEEKs or assigns to a variable.
    """
    return _may_read(program(memory).lines)


@functools.lru_cache(8)
def _may_read(lines: tuple[Line, ...]) -> frozenset[float]:
    found: set[float] = set()
    for statement in (statement for line in lines for statement in _intact_statements(line)):
        if statement.token in (keywords.GET, keywords.INPUT):
            found.add(CH)
        operands = statement.operands
        assigns = statement.token in (keywords.LET, keywords.IMPLIED_LET) and len(operands) == 3
        for at, operand in enumerate(operands):
            found.update(_FUNCTIONS.get(operand.token, ()))
            is_peeked = at > 1 and operands[at - 2].token == tokens.PEEK
            if operand.token == tokens.NUMBER and (assigns or is_peeked):
                with suppress(ValueError):
                    found.add(numbers.from_bcd(operand.value))
    return frozenset(found)
