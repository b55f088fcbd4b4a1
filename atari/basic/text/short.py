"""The shortest text that enters as given tokens."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from atari.basic import numbers
from atari.basic.dialects import revision_c as grammar
from atari.basic.program import Program
from atari.basic.statements import ERROR, KEYWORDS, Statement, split

_WORDS = tuple(word for word, _ in grammar.STATEMENTS if word)
_OPERATORS = {token: word.encode() for token, word in grammar.OPERATORS.items()}
_OPERATORS |= dict.fromkeys(grammar.ARRAY_PARENTHESES, b"")
_GOES_ON_WITH_A_NUMBER = re.compile(rb"\.|E\d")


def shortest(program: Program) -> list[bytes]:
    """Each line in ATASCII, without its line end."""
    names = program.names
    return [spell(line.number, split(line), names) for line in program.lines]


def spell(number: int, statements: Sequence[Statement], names: Sequence[str]) -> bytes:
    """One line. The tokens come back as they are, but for two that no text can give.

    An implied LET gains its keyword if the name starts with another, as ``PRINTER`` does. A sign
    that Altirra BASIC stored in a constant comes back as an operator.
    """
    text, after_then = b"", False
    for statement in statements:
        spelled = _statement(statement, names)
        if after_then and numbers.CONSTANT.match(spelled):  # the remark ".5" would be a line
            spelled = b"R" + spelled
        text += b":" * (bool(text) and not after_then) + spelled
        after_then = statement.leads_on
    if statements and statements[-1].operands:
        last = statements[-1].operands[-1]
        # The screen editor drops the spaces that end a line, and so do many text editors.
        if last.token == grammar.STRING and not last.value.endswith(b" "):
            text = text[:-1]
    label = _line_number(number)
    return label + b" " * bool(label.isdigit() and _GOES_ON_WITH_A_NUMBER.match(text)) + text


def _statement(statement: Statement, names: Sequence[str]) -> bytes:
    if statement.token == ERROR:
        return statement.text
    parts, after_name = [statement.text], False
    for token, value in statement.operands:
        if token >= grammar.VARIABLE:
            part = names[token - grammar.VARIABLE].encode()
        elif token == grammar.NUMBER:
            part = _constant(value)
        elif token == grammar.STRING:
            part = b'"%b"' % value
        elif after_name and token in grammar.WORD_OPERATORS:  # the name would swallow it
            part = b" " + _OPERATORS[token]
        elif after_name and token in grammar.ARRAY_PARENTHESES:  # only inverse stays out of a name
            part = b"\xa8"
        else:
            part = _OPERATORS[token]
        parts.append(part)
        after_name = token >= grammar.VARIABLE and part.isalnum()
    operands = b"".join(parts)
    if statement.token != grammar.IMPLIED_LET:
        return _keyword(statement.token) + operands
    swallowed = operands.decode("latin-1").startswith(_WORDS)
    return _keyword(KEYWORDS["LET"]) * swallowed + operands


@cache
def _keyword(token: int) -> bytes:
    """An abbreviation stands for the first keyword that it starts."""
    word = _WORDS[token]
    for length in range(len(word) - 1):
        if not any(earlier.startswith(word[:length]) for earlier in _WORDS[:token]):
            return word[:length].encode() + b"."
    return word.encode()


@lru_cache(maxsize=4096)
def _constant(value: bytes) -> bytes:
    return numbers.shortest(value).encode()


@cache
def _line_number(number: int) -> bytes:
    return _constant(numbers.to_bcd(number))
