"""The other ways in which Turbo-BASIC XL writes a number: ``%0`` to ``%3``, and ``$FF``.

``%1`` takes six bytes less than ``1``, and one character more. So all constants are first made
plain, and each packed line then gets just as many of the small ones as it needs to stay within its
bytes. Hexadecimal saves no byte, and with its ``$`` is never shorter than decimal.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from atari.basic import numbers
from atari.basic.dialects import Dialect, tokens
from atari.basic.dialects.turbo_tokens import SMALL_CONSTANTS
from atari.basic.pack import constants
from atari.basic.pack.code import CACHED, Code, constant, reads_own_bytes
from atari.basic.statements import Operand, Statement

SAVING = numbers.SIZE
"""The bytes that each saves."""

SMALL = {constant(value): Operand(token) for value, token in enumerate(SMALL_CONSTANTS)}
"""The small constant for each plain one that has one."""
_PLAIN = {small: plain for plain, small in SMALL.items()}


def exist(dialect: Dialect) -> bool:
    return SMALL_CONSTANTS[0] in dialect.operators


def made_plain(code: Code) -> Code:
    """The code with decimal constants only, except where a program may read their bytes."""
    return {
        number: [*map(_plain, line[: _changeable(line)]), *line[_changeable(line) :]]
        for number, line in code.items()
    }


def places(statements: Sequence[Statement], dialect: Dialect) -> Iterator[tuple[int, int]]:
    """The statement and the operand, by index, of each constant that could be a small one."""
    for index, statement in enumerate(statements[: _changeable(statements)]):
        for at in constants.places(statement, dialect):
            if statement.operands[at] in SMALL:
                yield index, at


@lru_cache(maxsize=CACHED)
def count(statement: Statement, dialect: Dialect) -> int:
    """How many `places` one statement has."""
    return len(list(places([statement], dialect)))


def used(statements: Sequence[Statement], count: int, dialect: Dialect) -> list[Statement]:
    """The statements with small constants in the first `count` of their `places`."""
    changed = list(statements)
    if not count:
        return changed
    for index, at in islice(places(statements, dialect), count):
        operands = list(changed[index].operands)
        operands[at] = SMALL[operands[at]]
        changed[index] = changed[index]._replace(operands=tuple(operands))
    return changed


def _changeable(statements: Sequence[Statement]) -> int:
    """How many statements come before the first that takes the address of a string constant."""
    found = (at for at, statement in enumerate(statements) if reads_own_bytes([statement]))
    return next(found, len(statements))


def _plain(statement: Statement) -> Statement:
    operands = (
        each._replace(token=tokens.NUMBER)
        if each.token == tokens.HEXADECIMAL
        else _PLAIN.get(each, each)
        for each in statement.operands
    )
    return statement._replace(operands=tuple(operands))
