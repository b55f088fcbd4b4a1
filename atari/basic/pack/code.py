"""The form of a program that the packer's steps hand each other, and helpers for it."""

from collections.abc import Iterator

from atari.basic import numbers
from atari.basic.dialects import tokens
from atari.basic.statements import Operand, Statement

Code = dict[int, list[Statement]]
"""Each line's statements by its number, in ascending order."""


def all_statements(code: Code) -> Iterator[Statement]:
    for statements in code.values():
        yield from statements


def constant(value: int) -> Operand:
    return Operand(tokens.NUMBER, numbers.to_bcd(value))


def operand_tokens(statement: Statement) -> bytes:
    return bytes(operand.token for operand in statement.operands)


def reads_own_bytes(statements: list[Statement]) -> bool:
    """Whether a line takes the address of a string constant, other than to call it.

    Such a line can read the bytes that follow the string, so its tokens must stay as they are.
    """
    address = bytes([tokens.ADR, tokens.FUNCTION_OPEN, tokens.STRING])
    call = bytes([tokens.USR, tokens.FUNCTION_OPEN, *address, tokens.CLOSE])
    return any(address in operand_tokens(statement).replace(call, b"") for statement in statements)
