"""The BASIC program that is in a machine's memory. It may have overwritten parts of itself."""

from collections.abc import Iterator

from atari.basic import Line, Program
from atari.basic.dialects.tokens import USR
from atari.basic.statements import split
from atari.memory_map import STMTAB, VNTD, VNTP, VVTP

_DIRECT_LINE = 32768


def program(memory: bytearray) -> Program:
    def word(address: int) -> int:
        return memory[address] | memory[address + 1] << 8

    at, lines = word(STMTAB), []
    while at < 0xFF00 and word(at) < _DIRECT_LINE and memory[at + 2]:
        lines.append(Line(word(at), bytes(memory[at : at + memory[at + 2]])))
        at += memory[at + 2]
    names = memory[word(VNTP) : word(VNTD)]
    types = memory[word(VVTP) : word(STMTAB) : 8]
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
            sound = Line(line.number, line.tokens[: line.tokens[starts[-1]]])
            if any(op.token == USR for statement in split(sound) for op in statement.operands):
                return True
    return False
