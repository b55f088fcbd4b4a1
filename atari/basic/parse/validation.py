"""Makes sure that a SAVE file's tokens are valid, so that no later step needs to doubt them.

There is no second grammar for tokens. Each statement is written out with a sample in place of every
constant and variable, and must come back from the parser as the same tokens.
"""

from collections.abc import Sequence
from functools import lru_cache

from atari.basic import numbers
from atari.basic.dialects import REVISION_C, Dialect, foreign_tokens, keywords, named, tokens
from atari.basic.parse.parser import Parser
from atari.basic.statements import (
    LABEL_TYPE,
    STRING_TYPE,
    Line,
    Statement,
    join,
    split,
    with_colons,
)
from atari.errors import FormatError
from atari.listing import SourceLine

_NUMERIC_NAME, _STRING_NAME, _LABEL_NAME = range(tokens.VARIABLE, tokens.VARIABLE + 3)
_SAMPLES = {
    tokens.NUMBER: b"1 ",
    tokens.HEXADECIMAL: b"$1 ",
    tokens.STRING: b'"" ',
    _NUMERIC_NAME: b"V ",
    _STRING_NAME: b"V$ ",
    _LABEL_NAME: b"V ",
}
"""A text for each token that has no spelling of its own."""
_SAMPLE_NAMES = {b"V": 0, b"V(": 0, b"V$": 1, b"V#": 2}


def dialect_of(lines: Sequence[Line], types: bytes, dialect: Dialect | None, file: str) -> Dialect:
    """`dialect`, or without one the first that can have stored these lines.

    `types` has each variable's type byte. Raises `FormatError` for another dialect, or for a line
    that BASIC cannot have stored.
    """
    tried = dialect or REVISION_C
    cause = _first_fault(lines, types, tried)
    if cause is None:
        return tried
    first_foreign, candidates = foreign_dialects(lines, tried)
    if dialect is None:
        turbo = named("turbo")
        cause_in_turbo = _first_fault(lines, types, turbo)
        if cause_in_turbo is None:
            return turbo
        if candidates == [turbo.name]:
            raise FormatError(f"{file}: {cause_in_turbo}")
        candidates = [name for name in candidates if name != turbo.name]
    if candidates:
        raise FormatError(
            f"{file}: this is {' or '.join(candidates)}:"
            f" line {first_foreign} uses a word that {tried.name} does not have"
        )
    raise FormatError(f"{file}: {cause}")


def foreign_dialects(lines: Sequence[Line], dialect: Dialect) -> tuple[int | None, list[str]]:
    """The first line with a token that `dialect` lacks, and the BASICs that have them all."""
    foreign = [
        (line.number, statement)
        for line in lines
        for statement in split(line, dialect)
        if _is_foreign(statement, dialect)
    ]
    if not foreign:
        return None, []
    token_lists = [(s.token, [operand.token for operand in s.operands]) for _, s in foreign]
    return foreign[0][0], foreign_tokens.recognise(token_lists)


def _first_fault(lines: Sequence[Line], types: bytes, dialect: Dialect) -> str | None:
    by_type = {STRING_TYPE: _STRING_NAME} | (
        {LABEL_TYPE: _LABEL_NAME} if dialect.has_labels else {}
    )
    kinds = [by_type.get(kind, _NUMERIC_NAME) for kind in types]
    for line in lines:
        if cause := _fault(line, split(line, dialect), kinds, dialect):
            return f"line {line.number} {cause}"
    return None


def _is_foreign(statement: Statement, dialect: Dialect) -> bool:
    """Whether it has a token that another BASIC may have added, and that `dialect` lacks."""
    if statement.token > keywords.ERROR and statement.token not in dialect.statements:
        return True
    return any(
        (token == tokens.HEXADECIMAL and token not in dialect.number_tokens)
        or (token in foreign_tokens.FREE_OPERANDS and token not in dialect.operators)
        or (token > 0xFF and dialect.max_variables <= 128)
        for token, _ in statement.operands
    )


def _fault(
    line: Line, statements: list[Statement], kinds: list[int], dialect: Dialect
) -> str | None:
    for statement in statements:
        if _is_foreign(statement, dialect):
            return f"is damaged, or in an unknown dialect: it has a token that {dialect.name} lacks"
        if statement.token in dialect.text_statements:
            if statement is not statements[-1]:
                return "is damaged: a statement follows its text"
            continue
        shape: list[int] = []
        for token, value in statement.operands:
            if token in dialect.number_tokens and not numbers.is_number(value):
                return f"is damaged: the bytes {value.hex(' ')} are not a number"
            if token >= tokens.VARIABLE + len(kinds):
                return "is damaged: it uses a variable that the file does not have"
            if token >= tokens.VARIABLE:
                token = kinds[token - tokens.VARIABLE]
            # Altirra BASIC takes NOT NOT B and -+B, and any Atari BASIC can run them.
            if not (token in tokens.UNARY and shape and shape[-1] in tokens.UNARY):
                shape.append(token)
        ends_in_then = statement.leads_on and statement is statements[-1]
        if ends_in_then or not _is_grammatical(statement.token, bytes(shape), dialect):
            *others, last = (
                each.name for each in foreign_tokens.KNOWN if each.name != dialect.name
            )
            return (
                f"has a form of {dialect.keyword(statement.token)} that {dialect.name}"
                f" lacks: the file is damaged, or is {', '.join(others)} or {last}"
            )
    try:
        whole = join(line.number, statements, dialect) == with_colons(line)
    except ValueError:
        whole = False
    return None if whole else "is damaged: a statement does not end where the next one starts"


@lru_cache(maxsize=4096)
def _is_grammatical(token: int, shape: bytes, dialect: Dialect) -> bool:
    """Whether a text with these tokens enters as these tokens."""
    if token == keywords.INPUT and not shape:  # revision A takes it
        return True
    samples = {each: f"{word} ".encode() for each, word in dialect.operators.items()} | _SAMPLES
    if not all(operand in samples for operand in shape):
        return False
    text = b"".join(samples[operand] for operand in shape).replace(b"V (", b"V(")
    names = dict(_SAMPLE_NAMES)
    parsed = Parser(SourceLine("", 0, text, text, "", ()), names, dialect).operands(token, 0)
    if parsed is None:
        return False
    string = bytes([tokens.STRING])
    entered = parsed[0].replace(numbers.to_bcd(1), b"").replace(string + b"\0", string)
    return entered.removesuffix(bytes([tokens.END_OF_LINE])) == shape
