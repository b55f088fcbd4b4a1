"""The BASIC program that is in a machine's memory. It may have overwritten parts of itself."""

from collections.abc import Iterator

from atari.basic import Line, Program
from atari.basic.dialects.tokens import USR
from atari.basic.statements import MAX_LINE_NUMBER, split
from atari.memory_map import STMTAB, VNTD, VNTP, VVTP, word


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
    for line in program(memory).lines:
        if USR in line.tokens and (starts := list(offsets(line))):
            intact = Line(line.number, line.tokens[: line.tokens[starts[-1]]])
            if any(op.token == USR for statement in split(intact) for op in statement.operands):
                return True
    return False
