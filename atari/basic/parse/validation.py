"""Making sure that a file's tokens are Atari BASIC, so that no later step needs to doubt them."""

from functools import lru_cache

from atari.basic import numbers
from atari.basic.dialects import foreign_tokens as extensions
from atari.basic.dialects import revision_c as grammar
from atari.basic.parse.parser import Parser
from atari.basic.program import Line, Program
from atari.basic.statements import KEYWORDS, RAW, Statement, join, split, with_colons
from atari.errors import FormatError
from atari.listing import SourceLine

_NUMERIC_NAME, _STRING_NAME = grammar.VARIABLE, grammar.VARIABLE + 1
_SAMPLES = {token: f"{word} ".encode() for token, word in grammar.OPERATORS.items()} | {
    grammar.NUMBER: b"1 ",
    grammar.STRING: b'"" ',
    _NUMERIC_NAME: b"V ",
    _STRING_NAME: b"V$ ",
}
"""A text for each token."""


def vet(program: Program, name: str) -> None:
    """Raise `FormatError` for another dialect, or for a line that BASIC cannot have stored."""
    lines = [(line, split(line)) for line in program.lines]
    extended = [(line, s) for line, parts in lines for s in parts if extensions.is_extended(s)]
    if extended and (dialects := extensions.dialects([s for _, s in extended])):
        raise FormatError(
            f"{name}: this is {' or '.join(dialect.name for dialect in dialects)}:"
            f" line {extended[0][0].number} uses a word that Atari BASIC does not have"
        )
    strings = [variable.endswith("$") for variable in program.names]
    for line, statements in lines:
        if cause := _fault(line, statements, strings):
            raise FormatError(f"{name}: line {line.number} {cause}")


def _fault(line: Line, statements: list[Statement], strings: list[bool]) -> str | None:
    for statement in statements:
        if extensions.is_extended(statement):
            return "is damaged, or in an unknown dialect: it has a token that Atari BASIC lacks"
        if statement.token in RAW:
            if statement is not statements[-1]:
                return "is damaged: a statement follows its text"
            continue
        shape: list[int] = []
        for token, value in statement.operands:
            if token == grammar.NUMBER and not numbers.is_number(value):
                return f"is damaged: the bytes {value.hex(' ')} are not a number"
            if token >= grammar.VARIABLE + len(strings):
                return "is damaged: it uses a variable that the file does not have"
            if token >= grammar.VARIABLE:
                token = _STRING_NAME if strings[token - grammar.VARIABLE] else _NUMERIC_NAME
            # Altirra BASIC takes NOT NOT B and -+B, and any Atari BASIC can run them.
            if not (token in grammar.UNARY and shape and shape[-1] in grammar.UNARY):
                shape.append(token)
        block = statement.leads_on and statement is statements[-1]
        if block or not _is_grammatical(statement.token, bytes(shape)):
            *others, last = (dialect.name for dialect in extensions.DIALECTS)
            return (
                f"has a form of {grammar.STATEMENTS[statement.token][0] or 'LET'} that Atari BASIC"
                f" lacks: the file is damaged, or is {', '.join(others)} or {last}"
            )
    try:
        whole = join(line.number, statements) == with_colons(line)
    except ValueError:
        whole = False
    return None if whole else "is damaged: a statement does not end where the next one starts"


@lru_cache(maxsize=4096)
def _is_grammatical(token: int, shape: bytes) -> bool:
    """Whether a text with these tokens enters as these tokens."""
    if token == KEYWORDS["INPUT"] and not shape:  # revision A takes it
        return True
    if not all(operand in _SAMPLES for operand in shape):
        return False
    text = b"".join(_SAMPLES[operand] for operand in shape).replace(b"V (", b"V(")
    names = {b"V": 0, b"V(": 0, b"V$": 1}
    parsed = Parser(SourceLine("", 0, text, text, "", ()), names).operands(token, 0)
    if parsed is None:
        return False
    entered = parsed[0].replace(b"\x0e" + numbers.to_bcd(1), b"\x0e").replace(b"\x0f\0", b"\x0f")
    return entered.removesuffix(b"\x16") == shape
