"""The shortest text that enters as given tokens."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from atari.atascii import INVERSE
from atari.basic import numbers
from atari.basic.dialects import REVISION_C, Dialect, keywords, tokens
from atari.basic.program import Program
from atari.basic.statements import Statement, split

_CONTINUES_A_NUMBER = re.compile(rb"\.|E\d")
_INVERSE_PARENTHESIS = bytes([ord("(") | INVERSE])


def shortest(program: Program) -> list[bytes]:
    """Each line in ATASCII, without its line end."""
    names, dialect = program.names, program.dialect
    return [spell(line.number, split(line, dialect), names, dialect) for line in program.lines]


def spell(
    number: int,
    statements: Sequence[Statement],
    names: Sequence[str],
    dialect: Dialect = REVISION_C,
) -> bytes:
    """The text of one line. It enters as the same tokens, except in two cases that no text gives.

    An implied LET gains its keyword if the name starts with another, as ``PRINTER`` does. A sign
    that Altirra BASIC stored in a constant comes back as an operator.
    """
    text, after_then = b"", False
    for statement in statements:
        spelled = _statement(statement, names, dialect)
        if after_then and numbers.CONSTANT.match(spelled):  # the remark ".5" would be a line
            spelled = b"R" + spelled
        if text and not after_then:
            text += b":"
        text += spelled
        after_then = statement.leads_on
    if statements and statements[-1].operands:
        last = statements[-1].operands[-1]
        # The screen editor drops the spaces that end a line, and so do many text editors.
        if last.token == tokens.STRING and not last.value.endswith(b" "):
            text = text[:-1]
    label = _line_number(number)
    if label.isdigit() and _CONTINUES_A_NUMBER.match(text):
        label += b" "
    return label + text


def _statement(statement: Statement, names: Sequence[str], dialect: Dialect) -> bytes:
    if statement.token == keywords.ERROR:
        return statement.text
    parts, after_name = [statement.text], False
    for token, value in statement.operands:
        if token >= tokens.VARIABLE:
            part = names[token - tokens.VARIABLE].encode()
        elif token == tokens.NUMBER:
            part = _constant(value)
        elif token == tokens.STRING:
            part = b'"%b"' % value
        elif after_name and token in dialect.word_operators:  # the name would swallow it
            part = b" " + dialect.operators[token].encode()
        elif token in tokens.ARRAY_OPENERS:
            # An array's name has its parenthesis. After a plain name, only an inverse one does not
            # become part of the name.
            part = _INVERSE_PARENTHESIS if after_name else b""
        else:
            part = dialect.operators[token].encode()
        parts.append(part)
        after_name = token >= tokens.VARIABLE and not part.endswith((b"$", b"("))
    operands = b"".join(parts)
    if statement.token != keywords.IMPLIED_LET:
        return _abbreviation(statement.token, dialect) + operands
    if operands.decode("latin-1").startswith(dialect.all_keywords()):
        return _abbreviation(keywords.LET, dialect) + operands
    return operands


@cache
def _abbreviation(token: int, dialect: Dialect) -> bytes:
    """The shortest spelling of a keyword. An abbreviation stands for the first that it starts."""
    word, words = dialect.keyword(token), dialect.all_keywords()
    earlier_words = words[: words.index(word)]
    for length in range(len(word) - 1):
        if not any(earlier.startswith(word[:length]) for earlier in earlier_words):
            return word[:length].encode() + b"."
    return word.encode()


@lru_cache(maxsize=4096)
def _constant(value: bytes) -> bytes:
    return numbers.shortest(value).encode()


@cache
def _line_number(number: int) -> bytes:
    return _constant(numbers.to_bcd(number))
