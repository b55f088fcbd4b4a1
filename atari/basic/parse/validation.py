"""Makes sure that a SAVE file's tokens are valid, so that no later step needs to doubt them.

There is no second grammar for tokens. Each statement is written out with a sample in place of every
constant and variable, and must come back from the parser as the same tokens.
"""

from collections.abc import Sequence
from functools import lru_cache

from atari.basic import numbers
from atari.basic.dialects import Dialect, foreign_tokens, keywords, tokens
from atari.basic.parse.parser import Parser
from atari.basic.statements import Line, Statement, join, split, with_colons
from atari.errors import FormatError
from atari.listing import SourceLine

_NUMERIC_NAME, _STRING_NAME = tokens.VARIABLE, tokens.VARIABLE + 1
_SAMPLES = {
    tokens.NUMBER: b"1 ",
    tokens.STRING: b'"" ',
    _NUMERIC_NAME: b"V ",
    _STRING_NAME: b"V$ ",
}
"""A text for each token that has no spelling of its own."""


def validate(lines: Sequence[Line], names: Sequence[str], dialect: Dialect, file: str) -> None:
    """Raise `FormatError` for another dialect, or for a line that BASIC cannot have stored."""
    parsed = [(line, split(line, dialect)) for line in lines]
    foreign = [
        (line, statement)
        for line, statements in parsed
        for statement in statements
        if _is_foreign(statement, dialect)
    ]
    token_lists = [(s.token, [operand.token for operand in s.operands]) for _, s in foreign]
    if foreign and (candidates := foreign_tokens.recognise(token_lists)):
        raise FormatError(
            f"{file}: this is {' or '.join(candidates)}:"
            f" line {foreign[0][0].number} uses a word that {dialect.name} does not have"
        )
    is_string = [name.endswith("$") for name in names]
    for line, statements in parsed:
        if cause := _fault(line, statements, is_string, dialect):
            raise FormatError(f"{file}: line {line.number} {cause}")


def _is_foreign(statement: Statement, dialect: Dialect) -> bool:
    """Whether it has a token that another BASIC may have added, and that `dialect` lacks."""
    if statement.token > keywords.ERROR and statement.token not in dialect.statements:
        return True
    return any(
        (token == tokens.HEXADECIMAL and token not in dialect.number_tokens)
        or (token in foreign_tokens.FREE_OPERANDS and token not in dialect.operators)
        for token, _ in statement.operands
    )


def _fault(
    line: Line, statements: list[Statement], is_string: list[bool], dialect: Dialect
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
            if token == tokens.NUMBER and not numbers.is_number(value):
                return f"is damaged: the bytes {value.hex(' ')} are not a number"
            if token >= tokens.VARIABLE + len(is_string):
                return "is damaged: it uses a variable that the file does not have"
            if token >= tokens.VARIABLE:
                token = _STRING_NAME if is_string[token - tokens.VARIABLE] else _NUMERIC_NAME
            # Altirra BASIC takes NOT NOT B and -+B, and any Atari BASIC can run them.
            if not (token in tokens.UNARY and shape and shape[-1] in tokens.UNARY):
                shape.append(token)
        ends_in_then = statement.leads_on and statement is statements[-1]
        if ends_in_then or not _is_grammatical(statement.token, bytes(shape), dialect):
            *others, last = (each.name for each in foreign_tokens.KNOWN)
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
    names = {b"V": 0, b"V(": 0, b"V$": 1}
    parsed = Parser(SourceLine("", 0, text, text, "", ()), names, dialect).operands(token, 0)
    if parsed is None:
        return False
    number, string = bytes([tokens.NUMBER]), bytes([tokens.STRING])
    entered = parsed[0].replace(number + numbers.to_bcd(1), number).replace(string + b"\0", string)
    return entered.removesuffix(bytes([tokens.END_OF_LINE])) == shape
