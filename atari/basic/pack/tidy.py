"""Dropping comments, and putting each statement in the shortest form that does the same."""

from atari.basic import numbers
from atari.basic.dialects import revision_c as grammar
from atari.basic.jumps import targets
from atari.basic.pack.code import IF, NEGATE, NOT, PLUS, Code, constant, exposed, tokens
from atari.basic.pack.values import TRUTH, Values
from atari.basic.statements import DATA, KEYWORDS, THEN, Operand, Statement

_GOTO, _ON_GOTO = KEYWORDS["GOTO"], 0x17
_SYNONYMS = {KEYWORDS["PRINT"]: KEYWORDS["?"], KEYWORDS["GO TO"]: _GOTO}
_NO_TRAP = range(grammar.MAX_LINE_NUMBER + 1, 0x10000)
_SIGN = 0x80


def tidy(code: Code, values: Values) -> Code:
    """A line may be left empty, or end in THEN: the layout gives those something to end on."""
    return {
        number: statements if exposed(statements) else _line(statements, values)
        for number, statements in code.items()
    }


def as_typed(statement: Statement) -> Statement:
    """Altirra BASIC folds a minus into its constant, which no text makes revision C do."""
    operands: list[Operand] = []
    for operand in statement.operands:
        signed = bool(operands) and operands[-1].token in (NEGATE, PLUS, NOT, THEN)
        if operand.token == grammar.NUMBER and operand.value[0] & _SIGN and not signed:
            size = bytes([operand.value[0] - _SIGN]) + operand.value[1:]
            operands += Operand(NEGATE), Operand(grammar.NUMBER, size)
        else:
            operands.append(operand)
    return statement._replace(operands=tuple(operands))


def _line(statements: list[Statement], values: Values) -> list[Statement]:
    line = [_statement(s) for s in statements if s.token not in (grammar.REM, DATA)]
    if len(line) > 1 and line[-2].leads_on and line[-1].token == _GOTO:
        jump = line[-1]
        if tokens(jump) == bytes([grammar.NUMBER]):
            line[-2:] = [Statement(IF, line[-2].operands + jump.operands)]
    # ON takes as much room as IF, but lets the line go on.
    if line and line[-1].token == IF and not line[-1].leads_on:
        *condition, _, target = line[-1].operands
        possible = values.of(condition)
        if possible and possible <= TRUTH and numbers.from_bcd(target.value) >= 0:
            line[-1] = Statement(KEYWORDS["ON"], (*condition, Operand(_ON_GOTO), target))
    return line + [s for s in statements if s.token == DATA]


def _statement(statement: Statement) -> Statement:
    if statement.token == KEYWORDS["TRAP"] and (targets(statement)[0].line or 0) in _NO_TRAP:
        return statement._replace(operands=(constant(40000),))  # which is spelled 4E4
    return statement._replace(token=_SYNONYMS.get(statement.token, statement.token))
