"""The form of a program that the packer's steps hand each other, and helpers for it."""

from collections.abc import Iterator
from functools import lru_cache

from atari.basic import numbers
from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.statements import Operand, Statement

Code = dict[int, list[Statement]]
"""Each line's statements by its number, in ascending order."""

CACHED = 8192
"""How many statements a cache holds: about as many as the largest program has."""

REMARKS = keywords.REM, turbo_tokens.DIVIDER
LETS = keywords.LET, keywords.IMPLIED_LET
PRINTS = keywords.PRINT, keywords.QUESTION_MARK, keywords.LPRINT
MOVES = turbo_tokens.MOVE, turbo_tokens.MOVE_DOWN

_ADDRESS = [tokens.ADR, tokens.FUNCTION_OPEN, tokens.STRING, tokens.CLOSE]
_SEPARATORS = tokens.COMMA, tokens.SEMICOLON


def all_statements(code: Code) -> Iterator[Statement]:
    for statements in code.values():
        yield from statements


@lru_cache(maxsize=CACHED)
def constant(value: int) -> Operand:
    return Operand(tokens.NUMBER, numbers.to_bcd(value))


def operand_tokens(statement: Statement) -> bytes:
    """The operands' tokens, with one and the same for all variables."""
    return bytes(min(operand.token, tokens.VARIABLE) for operand in statement.operands)


def loses_newline(statement: Statement) -> bool:
    """Whether Turbo-BASIC XL mistakes the last byte of this PRINT for a comma or a semicolon."""
    if statement.token not in PRINTS or not statement.operands:
        return False
    last = statement.operands[-1]
    return last.token not in _SEPARATORS and last.to_bytes()[-1] in _SEPARATORS


def reads_own_bytes(statements: list[Statement]) -> bool:
    """Whether a line takes the address of a string constant, other than to call or copy it.

    Such a line can read the bytes that follow the string, so its tokens must stay as they are.
    """
    return any(map(_takes_address, statements))


@lru_cache(maxsize=CACHED)
def _takes_address(statement: Statement) -> bool:
    address = bytes([tokens.ADR, tokens.FUNCTION_OPEN, tokens.STRING])
    call = bytes([tokens.USR, tokens.FUNCTION_OPEN, *address, tokens.CLOSE])
    return operand_tokens(statement).replace(call, b"").count(address) > _copies_string(statement)


def _copies_string(statement: Statement) -> bool:
    """Whether this is ``MOVE ADR("…"),to,count``, with a count that stays inside the string."""
    operands = statement.operands
    if statement.token not in MOVES or [t for t, _ in operands[:5]] != [*_ADDRESS, tokens.COMMA]:
        return False
    count = operands[-1].number if operands[-2].token == tokens.COMMA else None
    return count is not None and 0 <= count <= len(operands[2].value)
