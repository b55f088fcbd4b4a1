"""One change for each constant, operator and variable of a program."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from atari import atascii
from atari.basic import Program, numbers
from atari.basic.dialects import Dialect, keywords, tokens, turbo_tokens
from atari.basic.statements import LINE_ROOM, Operand, Statement, join, size, split
from atari.basic.text import lister

_COMPARISONS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "=": "<>", "<>": "="}
_BETWEEN_NUMBERS = (
    *tokens.COMPARISONS,
    *tokens.ARITHMETIC,
    tokens.OR,
    tokens.AND,
    turbo_tokens.DIV,
    turbo_tokens.MOD,
    turbo_tokens.BIT_AND,
    turbo_tokens.BIT_OR,
    turbo_tokens.EXOR,
)
_SWAPS = (
    (_BETWEEN_NUMBERS, _COMPARISONS | {"+": "-", "-": "+", "*": "+", "/": "*", "^": "*"}),
    (_BETWEEN_NUMBERS, {"AND": "OR", "OR": "AND"}),
    (_BETWEEN_NUMBERS, {"DIV": "MOD", "MOD": "DIV", "&": "!", "!": "&", "EXOR": "!"}),
    (tokens.STRING_COMPARISONS, _COMPARISONS),
    (tokens.UNARY, {"NOT": "+", "-": "+", "+": "-"}),
)
"""One spelling can have several tokens, so each swap stays within its family."""

SWAPPED = {old: new for _, swaps in reversed(_SWAPS) for old, new in swaps.items()}
"""The same by spelling alone."""

DATA_ITEM = re.compile(rb"[^,]+")


class Edit(NamedTuple):
    """A change to the text of a file. Rows and columns count from 1."""

    file: str
    row: int
    column: int
    length: int
    new: str


class Mutant(NamedTuple):
    """A program with one token changed."""

    name: str
    """``LINE.STATEMENT``, and that statement as it now reads."""
    kind: str
    """What changed: a number, string, variable, operator, or item of data."""
    line: int
    """BASIC's number of the line."""
    statement: int
    """Which statement of the line, from 0."""
    token: int
    """Which of its operands or items of data, from 0."""
    original: str
    """The statement as it read before."""
    program: Program
    edit: Edit | None = None
    """For structured source. Then `program` is the unchanged one, and `line` is a row."""


def mutants(program: Program) -> Iterator[Mutant]:
    """Each mutant of `program`, in the order of its listing."""
    names, dialect = program.names, program.dialect

    def spelled(statement: Statement) -> str:
        return atascii.decode(lister.text([statement], names, dialect)).strip()

    for row, line in enumerate(program.lines):
        statements = split(line, dialect)
        for at, statement in enumerate(statements):
            original = spelled(statement)
            for kind, token, changed in _changes(statement, program):
                new = [*statements[:at], changed, *statements[at + 1 :]]
                if sum(size(each, dialect) for each in new) > LINE_ROOM:
                    continue  # DATA 9 cannot become DATA 10 in a full line
                lines = list(program.lines)
                lines[row] = join(line.number, new, dialect)
                name = f"{line.number}.{at + 1} {spelled(changed)}"
                mutated = replace(program, lines=tuple(lines))
                yield Mutant(name, kind, line.number, at, token, original, mutated)


def _changes(statement: Statement, program: Program) -> Iterator[tuple[str, int, Statement]]:
    """The kind of each change, the index of its token, and the statement with it."""
    if statement.token == keywords.DATA:
        text = statement.text
        for at, item in enumerate(DATA_ITEM.finditer(text)):
            new = b"%d" % (int(item[0]) + 1) if item[0].isdigit() else item[0][:-1]
            changed_text = text[: item.start()] + new + text[item.end() :]
            yield "data", at, statement._replace(text=changed_text)
    # A larger DIM could change nothing, so there a number shrinks.
    step = -1 if statement.token == keywords.DIM else 1
    for at, operand in enumerate(statement.operands):
        kind, changed = _change(operand, program, step)
        if changed != operand:
            operands = (*statement.operands[:at], changed, *statement.operands[at + 1 :])
            yield kind, at, statement._replace(operands=operands)


def _change(operand: Operand, program: Program, step: int) -> tuple[str, Operand]:
    token, value = operand
    if token == tokens.HEXADECIMAL:  # it holds only 0 to $FFFF
        return "number", Operand(token, numbers.to_bcd((numbers.from_bcd(value) + step) % 0x10000))
    if token in (small := turbo_tokens.SMALL_CONSTANTS):
        return "number", Operand(small[(small.index(token) + step) % len(small)])
    if token in program.dialect.number_tokens and numbers.is_number(value):
        return "number", Operand(token, numbers.to_bcd(numbers.from_bcd(value) + step))
    if token == tokens.STRING:
        return "string", Operand(token, value[:-1])
    if (index := operand.variable) is not None:
        ring = [other for other, kind in enumerate(program.types) if kind == program.types[index]]
        return "variable", Operand(tokens.VARIABLE + ring[(ring.index(index) + 1) % len(ring)])
    return "operator", Operand(_partners(program.dialect).get(token, token), value)


@cache
def _partners(dialect: Dialect) -> dict[int, int]:
    """The token that each operator's token becomes."""
    spellings = dialect.operators
    return {
        old: new
        for family, swaps in _SWAPS
        for old in family
        for new in family
        if old in spellings and new in spellings and swaps.get(spellings[old]) == spellings[new]
    }
