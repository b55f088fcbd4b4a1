"""A tokenized line, taken apart into statements and operands and put together again.

A line starts with its number, in two bytes, and its length. Each statement then has the offset of
the next, its keyword's token, its operands, and a colon or line end that closes it.
"""

from collections.abc import Iterable
from typing import NamedTuple

from atari.atascii import EOL
from atari.basic import numbers
from atari.basic.dialects import REVISION_C, Dialect, keywords, turbo_tokens
from atari.basic.dialects.tokens import (
    COLON,
    END_OF_LINE,
    HEXADECIMAL,
    HIGH_VARIABLE,
    NUMBER,
    STRING,
    THEN,
    VARIABLE,
)
from atari.errors import ArgumentError

MAX_LINE_NUMBER = 32767
MAX_LINE_SIZE = 255
LINE_HEADER_SIZE = 3
LINE_ROOM = MAX_LINE_SIZE - LINE_HEADER_SIZE
"""The bytes that a line has for its statements."""
NUMBER_TYPE, ARRAY_TYPE, STRING_TYPE, LABEL_TYPE = 0x00, 0x40, 0x80, 0xC0
"""The type byte of each kind of variable."""
LABEL_MARK = "#"
"""What the name of a label or a procedure ends in here, to tell it from a number of that name."""
_WRAP = keywords.FOR, keywords.READ, keywords.INPUT
_TURBO_WRAP = (
    *(keywords.PUT, keywords.GET, keywords.LOCATE),
    *(turbo_tokens.PUT_NUMBER, turbo_tokens.GET_NUMBER),
)


class Line(NamedTuple):
    """One line of a program."""

    number: int
    """From 0 to 32767."""
    tokens: bytes
    """The line as memory holds it: number, length, and each statement behind the next's offset."""


class Operand(NamedTuple):
    """A token after the keyword: a constant, a variable, an operator or punctuation."""

    token: int
    """As `atari.basic.dialects.tokens` names it. Variables go on counting past 255."""
    value: bytes = b""
    """The six bytes of a number, or the text of a string."""

    @property
    def variable(self) -> int | None:
        """The index of the variable, or None if this is no variable."""
        return self.token - VARIABLE if self.token >= VARIABLE else None

    @property
    def number(self) -> int | float | None:
        """The value of a numeric constant of any kind, or None if this is none."""
        if self.token in (NUMBER, HEXADECIMAL):
            return numbers.from_bcd(self.value)
        if self.token in turbo_tokens.SMALL_CONSTANTS:
            return turbo_tokens.SMALL_CONSTANTS.index(self.token)
        return None

    def to_bytes(self) -> bytes:
        """The operand as a line stores it."""
        if self.token > 0xFF:
            return bytes([HIGH_VARIABLE, self.token & 0xFF])
        length = [len(self.value)] if self.token == STRING else []
        return bytes([self.token, *length]) + self.value


def variable(index: int) -> Operand:
    """The operand for the variable at `index` of the name table."""
    return Operand(VARIABLE + index)


class Statement(NamedTuple):
    """A keyword's token and what follows it."""

    token: int
    """As `atari.basic.dialects.keywords` names it."""
    operands: tuple[Operand, ...] = ()
    """Its operands, without the colon or line end that closes them."""
    text: bytes = b""
    """What REM, DATA and their like hold in place of operands."""

    @property
    def leads_on(self) -> bool:
        """Whether this is ``IF … THEN``, which the next statement follows without a colon."""
        return bool(self.operands) and self.operands[-1].token == THEN

    @property
    def is_conditional(self) -> bool:
        """Whether this is an IF with THEN, which governs the rest of its line and no block."""
        return self.token == keywords.IF and any(token == THEN for token, _ in self.operands)


def split(line: Line, dialect: Dialect = REVISION_C) -> list[Statement]:
    """The statements of a line."""
    statements, tokens, at = [], line.tokens, LINE_HEADER_SIZE
    while at < len(tokens):
        token, body = tokens[at + 1], tokens[at + 2 : tokens[at]]
        if token in dialect.text_statements:
            statements.append(Statement(token, text=body.removesuffix(bytes([EOL]))))
        else:
            statements.append(Statement(token, _operands(body)))
        at = tokens[at]
    return statements


def _operands(body: bytes) -> tuple[Operand, ...]:
    operands, at = [], 0
    while at < len(body):
        token, at, size = body[at], at + 1, 0
        if token in (NUMBER, HEXADECIMAL):
            size = numbers.SIZE
        elif token == STRING and at < len(body):
            size, at = body[at], at + 1
        elif token == HIGH_VARIABLE and at < len(body):
            token, at = 0x100 + body[at], at + 1
        operands.append(Operand(token, body[at : at + size]))
        at += size
    if operands and operands[-1].token in (COLON, END_OF_LINE):
        operands.pop()
    return tuple(operands)


def with_colons(line: Line) -> Line:
    """The line with a colon wherever a line end stands between two statements.

    Revision C takes ESC for a line's end, stores that token, and reads on as after a colon.
    """
    tokens, at = bytearray(line.tokens), LINE_HEADER_SIZE
    while (at := tokens[at]) < len(tokens):
        if tokens[at - 1] == END_OF_LINE:
            tokens[at - 1] = COLON
    return Line(line.number, bytes(tokens))


def size(statement: Statement, dialect: Dialect = REVISION_C) -> int:
    """The bytes that the statement adds to a line."""
    return 2 + len(_body(statement, COLON, dialect))


def cannot_end_full_line(statement: Statement, dialect: Dialect) -> bool:
    """Whether it goes wrong as the last of a line of 255 bytes, where BASIC's index wraps round.

    A FOR gets a wrong step, a block IF gives error 12, and the others run on into the line's start.
    """
    if statement.token == keywords.IF:
        return not statement.is_conditional
    return statement.token in _WRAP or (dialect.key == "turbo" and statement.token in _TURBO_WRAP)


def join(number: int, statements: Iterable[Statement], dialect: Dialect = REVISION_C) -> Line:
    """The inverse of `split`. Raises `ArgumentError` if the line would be too long."""
    tokens, waiting = bytearray(number.to_bytes(2, "little") + b"\0"), list(statements)
    for count, statement in enumerate(waiting, start=1):
        body = _body(statement, END_OF_LINE if count == len(waiting) else COLON, dialect)
        if count == 1 and is_divider(statement.token, dialect):
            body = b""
        end = len(tokens) + 2 + len(body)
        if end > MAX_LINE_SIZE:
            raise ArgumentError(f"line {number} takes more than {MAX_LINE_SIZE} bytes")
        tokens += bytes([end, statement.token]) + body
    tokens[2] = len(tokens)
    return Line(number, bytes(tokens))


def is_divider(token: int, dialect: Dialect) -> bool:
    """Whether a statement is the remark ``--``. First in a line, it stores no text and no end."""
    return token == turbo_tokens.DIVIDER and token in dialect.text_statements


def _body(statement: Statement, closer: int, dialect: Dialect) -> bytes:
    if statement.token in dialect.text_statements:
        return statement.text + bytes([EOL])
    body = b"".join(operand.to_bytes() for operand in statement.operands)
    return body if statement.leads_on else body + bytes([closer])
