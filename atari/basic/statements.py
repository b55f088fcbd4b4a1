"""A tokenized line taken apart into statements and operands, and put together again."""

from collections.abc import Iterable
from typing import NamedTuple

from atari.atascii import EOL
from atari.basic import numbers
from atari.basic.dialects import revision_c as grammar
from atari.basic.program import Line

DATA, ERROR = 0x01, 0x37
COLON, END_OF_LINE, THEN = 0x14, 0x16, 0x1B
HEXADECIMAL = 0x0D
"""In other dialects, before the six bytes of a constant such as $FF."""
RAW = (grammar.REM, DATA, ERROR)
"""The statements that hold the rest of their line as text."""

KEYWORDS = {word: token for token, (word, _) in enumerate(grammar.STATEMENTS)}


class Operand(NamedTuple):
    token: int
    value: bytes = b""
    """The six bytes of a number, or the text of a string."""

    def to_bytes(self) -> bytes:
        length = [len(self.value)] if self.token == grammar.STRING else []
        return bytes([self.token, *length]) + self.value


class Statement(NamedTuple):
    token: int
    operands: tuple[Operand, ...] = ()
    """Without the colon or line end that closes them."""
    text: bytes = b""
    """What a `RAW` statement holds."""

    @property
    def leads_on(self) -> bool:
        """Whether this is ``IF … THEN``, which the next statement follows without a colon."""
        return bool(self.operands) and self.operands[-1].token == THEN


def split(line: Line) -> list[Statement]:
    statements, tokens, at = [], line.tokens, 3
    while at < len(tokens):
        token, body = tokens[at + 1], tokens[at + 2 : tokens[at]]
        if token in RAW:
            statements.append(Statement(token, text=body.removesuffix(bytes([EOL]))))
        else:
            statements.append(Statement(token, _operands(body)))
        at = tokens[at]
    return statements


def _operands(body: bytes) -> tuple[Operand, ...]:
    operands, at = [], 0
    while at < len(body):
        token, at, size = body[at], at + 1, 0
        if token in (grammar.NUMBER, HEXADECIMAL):
            size = numbers.SIZE
        elif token == grammar.STRING and at < len(body):
            size, at = body[at], at + 1
        operands.append(Operand(token, body[at : at + size]))
        at += size
    if operands and operands[-1].token in (COLON, END_OF_LINE):
        operands.pop()
    return tuple(operands)


def with_colons(line: Line) -> Line:
    """Revision C takes ESC for a line's end, stores that token, and reads on as after a colon."""
    tokens, at = bytearray(line.tokens), 3
    while (at := tokens[at]) < len(tokens):
        if tokens[at - 1] == END_OF_LINE:
            tokens[at - 1] = COLON
    return Line(line.number, bytes(tokens))


def size(statement: Statement) -> int:
    """The bytes that it adds to a line, which takes three of its own."""
    return 2 + len(_body(statement, COLON))


def join(number: int, statements: Iterable[Statement]) -> Line:
    """The inverse of `split`. Raises `ValueError` past the limit of a line."""
    tokens, waiting = bytearray(number.to_bytes(2, "little") + b"\0"), list(statements)
    for count, statement in enumerate(waiting, start=1):
        body = _body(statement, END_OF_LINE if count == len(waiting) else COLON)
        end = len(tokens) + 2 + len(body)
        if end > grammar.MAX_LINE_SIZE:
            raise ValueError(f"line {number} takes more than {grammar.MAX_LINE_SIZE} bytes")
        tokens += bytes([end, statement.token]) + body
    tokens[2] = len(tokens)
    return Line(number, bytes(tokens))


def _body(statement: Statement, closer: int) -> bytes:
    if statement.token in RAW:
        return statement.text + bytes([EOL])
    body = b"".join(operand.to_bytes() for operand in statement.operands)
    return body if statement.leads_on else body + bytes([closer])
