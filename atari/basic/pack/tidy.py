"""Dropping comments, and putting each statement in the shortest form that does the same."""

from atari.basic import numbers
from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.jumps import TRAP_OFF, targets
from atari.basic.pack.code import (
    REMARKS,
    Code,
    all_statements,
    constant,
    operand_tokens,
    reads_own_bytes,
)
from atari.basic.pack.values import TRUTH, Values
from atari.basic.statements import Operand, Statement

_SYNONYMS = {keywords.PRINT: keywords.QUESTION_MARK, keywords.GO_TO: keywords.GOTO}


def tidy(code: Code, values: Values) -> Code:
    """The code without remarks, and with each statement in its shortest form.

    A line may be left empty, or end in THEN. The layout gives those something to end on.
    """
    searches = any(scans(statement) for statement in all_statements(code))
    return {
        number: statements if reads_own_bytes(statements) else _line(statements, values, searches)
        for number, statements in code.items()
    }


def unfold_signs(statement: Statement) -> Statement:
    """The statement with a minus and a positive constant in place of each negative constant.

    Altirra BASIC stores negative constants, but no text makes revision C do so.
    """
    operands: list[Operand] = []
    for operand in statement.operands:
        signed = bool(operands) and operands[-1].token in (
            tokens.UNARY_MINUS,
            tokens.UNARY_PLUS,
            tokens.NOT,
            tokens.THEN,
        )
        if operand.token == tokens.NUMBER and operand.value[0] & numbers.SIGN and not signed:
            magnitude = bytes([operand.value[0] - numbers.SIGN]) + operand.value[1:]
            operands += Operand(tokens.UNARY_MINUS), Operand(tokens.NUMBER, magnitude)
        else:
            operands.append(operand)
    return statement._replace(operands=tuple(operands))


def scans(statement: Statement) -> bool:
    """Whether this is a block IF or an ELSE, which search the text for their ENDIF."""
    is_block_if = statement.token == keywords.IF and not statement.is_conditional
    return is_block_if or statement.token == turbo_tokens.ELSE


def _line(statements: list[Statement], values: Values, searches: bool) -> list[Statement]:
    """`searches` is whether the program searches for an ENDIF anywhere. Turbo-BASIC XL then takes
    ``IF … THEN 10`` for the start of a block, so that form may neither come nor go.
    """
    line = [_statement(s) for s in statements if s.token not in (*REMARKS, keywords.DATA)]
    if len(line) > 1 and line[-2].leads_on and line[-1].token == keywords.GOTO:
        jump = line[-1]
        if operand_tokens(jump) == bytes([tokens.NUMBER]):
            # THEN GOTO 10 becomes THEN 10.
            short = _as_on(line[-2]._replace(operands=line[-2].operands + jump.operands), values)
            if short.token == keywords.ON or not searches:
                line[-2:] = [short]
    elif line and line[-1].is_conditional and not line[-1].leads_on and not searches:
        line[-1] = _as_on(line[-1], values)
    return line + [s for s in statements if s.token == keywords.DATA]


def _as_on(jump: Statement, values: Values) -> Statement:
    """``IF A=1 THEN 10`` as ``ON A=1 GOTO 10``, which is as long, but lets the line go on."""
    *condition, _, target = jump.operands
    possible = values.of(condition)
    if possible and possible <= TRUTH and numbers.from_bcd(target.value) >= 0:
        return jump._replace(
            token=keywords.ON, operands=(*condition, Operand(tokens.ON_GOTO), target)
        )
    return jump


def _statement(statement: Statement) -> Statement:
    lines = (target.line or 0 for target in targets(statement))
    if statement.token == keywords.TRAP and any(line in TRAP_OFF for line in lines):
        return statement._replace(operands=(constant(40000),))  # which is spelled 4E4
    return statement._replace(token=_SYNONYMS.get(statement.token, statement.token))
