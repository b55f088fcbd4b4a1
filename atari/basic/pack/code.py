"""What the passes hand each other, and small questions about it."""

from collections.abc import Iterator

from atari.basic import numbers
from atari.basic.dialects import revision_c as grammar
from atari.basic.statements import KEYWORDS, Operand, Statement

Code = dict[int, list[Statement]]
"""Each line's statements by its number, in ascending order."""

IF, RESTORE = KEYWORDS["IF"], KEYWORDS["RESTORE"]
OPEN, CLOSE, FUNCTION, ASSIGN = 0x2B, 0x2C, 0x3A, 0x2D
NEGATE, NOT, PLUS = 0x36, 0x28, 0x35
USR, ADR, PEEK = 0x3F, 0x43, 0x46


def each(code: Code) -> Iterator[Statement]:
    for statements in code.values():
        yield from statements


def constant(value: int) -> Operand:
    return Operand(grammar.NUMBER, numbers.to_bcd(value))


def tokens(statement: Statement) -> bytes:
    return bytes(operand.token for operand in statement.operands)


def exposed(statements: list[Statement]) -> bool:
    """Whether a line takes the address of a constant, and so can read the bytes around it."""
    address = bytes([ADR, FUNCTION, grammar.STRING])
    call = bytes([USR, FUNCTION, *address, CLOSE])
    return any(address in tokens(statement).replace(call, b"") for statement in statements)
