"""Frees DATA from the labels of Turbo-BASIC XL, each of which has to start a line."""

from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.pack.code import Code, all_statements, constant
from atari.basic.statements import Operand, Statement

DEFINITIONS = turbo_tokens.LABEL, turbo_tokens.PROC


def restores_by_number(code: Code) -> Code:
    """The code with a line's number in each ``RESTORE #label``, so that the DATA can move."""
    lines: dict[Operand, int | None] = {}
    for number, (first, *_) in code.items():
        if first.token in DEFINITIONS:  # of two equal labels, the first counts
            is_label = first.token == turbo_tokens.LABEL
            lines.setdefault(first.operands[0], number if is_label else None)

    def numbered(statement: Statement) -> Statement:
        token, operands, _ = statement
        if token != keywords.RESTORE or operands[:1] != (Operand(tokens.HASH),):
            return statement
        line = lines.get(operands[1])
        return statement if line is None else statement._replace(operands=(constant(line),))

    return {number: list(map(numbered, line)) for number, line in code.items()}


def without_unused(code: Code) -> Code:
    """The code without the labels that nothing names."""
    others = (each for each in all_statements(code) if each.token != turbo_tokens.LABEL)
    named = {operand for statement in others for operand in statement.operands}
    return {
        number: [s for s in line if s.token != turbo_tokens.LABEL or s.operands[0] in named]
        for number, line in code.items()
    }
