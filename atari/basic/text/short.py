"""The shortest text that enters as given tokens."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from atari.atascii import INVERSE
from atari.basic import numbers
from atari.basic.dialects import REVISION_C, Dialect, keywords, tokens
from atari.basic.parse.parser import Parser
from atari.basic.program import Program
from atari.basic.statements import LABEL_MARK, Operand, Statement, split
from atari.basic.text.lister import quoted
from atari.listing import SourceLine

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
    texts = [spell_statement(statement, names, dialect) for statement in statements]
    return join_spelled(number, statements, texts, dialect)


def join_spelled(
    number: int, statements: Sequence[Statement], texts: Sequence[bytes], dialect: Dialect
) -> bytes:
    """The text of one line, from what `spell_statement` gave for each of its statements."""
    text, after_then = b"", False
    for statement, spelled in zip(statements, texts, strict=True):
        if after_then and numbers.CONSTANT.match(spelled):
            # The remark ".5" would be a line's number, and so would "-.5", which is -MOVE 5.
            dot = spelled.index(b".")
            spelled = dialect.keyword(statement.token)[: dot + 1].encode() + spelled[dot:]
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


def spell_statement(statement: Statement, names: Sequence[str], dialect: Dialect) -> bytes:
    """The text of one statement, whatever stands around it."""
    if statement.token == keywords.ERROR:
        return statement.text
    parts, after_name = [statement.text], False
    previous = Operand(tokens.COLON)
    for operand in statement.operands:
        token, value = operand
        if token >= tokens.VARIABLE:
            part = names[token - tokens.VARIABLE].removesuffix(LABEL_MARK).encode()
        elif token == tokens.HEXADECIMAL:
            part = b"$%X" % int(numbers.from_bcd(value))
        elif token == tokens.NUMBER:
            part = _constant(value)
        elif token == tokens.STRING:
            part = quoted(value, dialect)
        elif after_name and token in dialect.word_operators:  # the name would swallow it
            part = b" " + dialect.operators[token].encode()
        elif token in tokens.ARRAY_OPENERS:
            # An array's name has its parenthesis. After a plain name, only an inverse one does not
            # become part of the name, or where that is mended, one behind a space.
            apart = b" (" if dialect.mends_case else _INVERSE_PARENTHESIS
            part = apart if after_name else b""
        else:
            part = dialect.operators[token].encode()
        if _would_join(previous, parts[-1], part):
            part = b" " + part
        parts.append(part)
        previous = operand
        after_name = token >= tokens.VARIABLE and not part.endswith((b"$", b"("))
    operands = b"".join(parts)
    if statement.token != keywords.IMPLIED_LET:
        return _keyword(statement.token, operands, dialect) + operands
    if operands.decode("latin-1").startswith(dialect.all_keywords()):
        return _abbreviation(keywords.LET, dialect) + operands
    return operands


def _keyword(token: int, operands: bytes, dialect: Dialect) -> bytes:
    """The shortest spelling of a keyword that `operands` do not turn into another."""
    word = _abbreviation(token, dialect)
    if word.endswith(b".") or not dialect.longer_keywords:
        return word
    return word if _read_keyword(word + operands, dialect) == (token, len(word)) else word + b" "


def _read_keyword(text: bytes, dialect: Dialect) -> tuple[int, int]:
    return Parser(SourceLine("", 0, text, text, "", ()), {}, dialect).keyword(0)


def _would_join(previous: Operand, before: bytes, part: bytes) -> bool:
    """Whether `part` would be read as more digits of a hexadecimal constant."""
    is_open = previous.token == tokens.HEXADECIMAL and len(before.strip(b" $")) < 4
    return is_open and part[:1] in (b"A", b"D", b"E")


@cache
def _abbreviation(token: int, dialect: Dialect) -> bytes:
    """The shortest spelling of a keyword. An abbreviation stands for the first that it starts."""
    word = dialect.keyword(token)
    for length in range(len(word) - 1):
        text = word[:length].encode() + b"."
        if _read_keyword(text, dialect) == (token, len(text)):
            return text
    return word.encode()


@lru_cache(maxsize=4096)
def _constant(value: bytes) -> bytes:
    return numbers.shortest(value).encode()


@cache
def _line_number(number: int) -> bytes:
    return _constant(numbers.to_bcd(number))
