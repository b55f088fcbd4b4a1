"""Variables in place of frequent constants: a constant takes seven bytes, and a variable one."""

from collections import Counter
from collections.abc import Iterator

from atari.basic import numbers
from atari.basic.dialects import Dialect, keywords, tokens
from atari.basic.jumps import targets
from atari.basic.pack.code import Code, all_statements, reads_own_bytes
from atari.basic.pack.rename import uses
from atari.basic.statements import Operand, Statement

_MIN_USES = 3
"""The assignment costs 12 bytes, and each use saves 6."""


def frequent(code: Code, dialect: Dialect) -> list[Operand]:
    """The constants that could become variables, most frequent first."""
    lines = (line for line in code.values() if not reads_own_bytes(line))
    counts = Counter(s.operands[at] for line in lines for s in line for at in _places(s))
    found = [operand for operand, count in counts.most_common() if count >= _MIN_USES]
    if any(statement.token == keywords.CLR for statement in all_statements(code)):
        # CLR would set the new variables to zero.
        found = [operand for operand in found if operand.value == numbers.ZERO]
    return found[: dialect.max_variables - len(uses(code))]


def hoist(
    code: Code, names: list[str], chosen: list[Operand], dialect: Dialect
) -> tuple[Code, list[str]]:
    """The code with a variable for each `chosen` constant, and the names, with "" for those.

    The variables are set at the start of the first line. RUN, or a jump to that line, only sets
    them again. Zero needs no setting.
    """
    used = uses(code)
    free = (index for index in range(dialect.max_variables) if index not in used)
    slots = dict(zip(chosen, free, strict=False))
    names = names + [""] * (max(slots.values(), default=0) + 1 - len(names))
    for index in slots.values():
        names[index] = ""
    variables = {value: Operand(tokens.VARIABLE + index) for value, index in slots.items()}

    def replaced(statement: Statement) -> Statement:
        operands = list(statement.operands)
        for at in _places(statement):
            operands[at] = variables.get(operands[at], operands[at])
        return statement._replace(operands=tuple(operands))

    code = {
        n: line if reads_own_bytes(line) else list(map(replaced, line)) for n, line in code.items()
    }
    code[min(code)] = [
        Statement(keywords.IMPLIED_LET, (variable, Operand(tokens.ASSIGN), value))
        for value, variable in variables.items()
        if value.value != numbers.ZERO
    ] + code[min(code)]
    return code, names


def _places(statement: Statement) -> Iterator[int]:
    """The constants that a variable can replace, by their index among the operands.

    Line numbers stay constants, since THEN takes nothing else and they are yet to change.
    """
    lines = {target.start for target in targets(statement) if target.line is not None}
    for at, operand in enumerate(statement.operands):
        if (
            operand.token == tokens.NUMBER
            and at not in lines
            and not operand.value[0] & numbers.SIGN
        ):
            yield at
