"""One change for each constant, operator and variable of a program."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from atari import atascii
from atari.basic import Program, numbers
from atari.basic.dialects import REVISION_C, keywords, tokens
from atari.basic.statements import Operand, Statement, join, split
from atari.basic.text import lister

_COMPARISONS = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "=": "<>", "<>": "="}
_BETWEEN_NUMBERS = (*tokens.COMPARISONS, *tokens.ARITHMETIC, tokens.OR, tokens.AND)
_SWAPS = (
    (_BETWEEN_NUMBERS, _COMPARISONS | {"+": "-", "-": "+", "*": "+", "/": "*", "^": "*"}),
    (_BETWEEN_NUMBERS, {"AND": "OR", "OR": "AND"}),
    (tokens.STRING_COMPARISONS, _COMPARISONS),
    (tokens.UNARY, {"NOT": "+", "-": "+", "+": "-"}),
)
"""One spelling can have several tokens, so each swap stays within its family."""

_OPERATORS = {
    old: new
    for family, swaps in _SWAPS
    for old in family
    for new in family
    if swaps.get(REVISION_C.operators[old]) == REVISION_C.operators[new]
}


class Mutant(NamedTuple):
    name: str
    """``LINE.STATEMENT``, and that statement as it now reads."""
    kind: str
    line: int
    program: Program


def mutants(program: Program) -> Iterator[Mutant]:
    """In the order of the listing."""
    names = program.names
    for row, line in enumerate(program.lines):
        statements = split(line)
        for at, statement in enumerate(statements):
            for kind, changed in _changes(statement, program.types):
                text = atascii.decode(lister.text([changed], names)).strip()
                lines = list(program.lines)
                lines[row] = join(line.number, [*statements[:at], changed, *statements[at + 1 :]])
                name = f"{line.number}.{at + 1} {text}"
                yield Mutant(name, kind, line.number, replace(program, lines=tuple(lines)))


def _changes(statement: Statement, types: bytes) -> Iterator[tuple[str, Statement]]:
    if statement.token == keywords.DATA:
        text = statement.text
        for item in re.finditer(rb"[^,]+", text):
            new = b"%d" % (int(item[0]) + 1) if item[0].isdigit() else item[0][:-1]
            yield "data", statement._replace(text=text[: item.start()] + new + text[item.end() :])
    # A larger DIM could change nothing, so there a number shrinks.
    step = -1 if statement.token == keywords.DIM else 1
    for at, operand in enumerate(statement.operands):
        kind, changed = _change(operand, types, step)
        if changed != operand:
            operands = (*statement.operands[:at], changed, *statement.operands[at + 1 :])
            yield kind, statement._replace(operands=operands)


def _change(operand: Operand, types: bytes, step: int) -> tuple[str, Operand]:
    token, value = operand
    if token == tokens.NUMBER:
        return "number", Operand(token, numbers.to_bcd(numbers.from_bcd(value) + step))
    if token == tokens.STRING:
        return "string", Operand(token, value[:-1])
    if token >= tokens.VARIABLE:
        index = token - tokens.VARIABLE
        ring = [other for other, kind in enumerate(types) if kind == types[index]]
        return "variable", Operand(tokens.VARIABLE + ring[(ring.index(index) + 1) % len(ring)])
    return "operator", Operand(_OPERATORS.get(token, token), value)
