"""Variables in place of frequent constants: a constant takes seven bytes, and a variable one."""

from collections import Counter
from collections.abc import Iterator

from atari.basic import numbers
from atari.basic.dialects import revision_c as grammar
from atari.basic.jumps import targets
from atari.basic.pack.code import ASSIGN, Code, each, exposed
from atari.basic.pack.rename import uses
from atari.basic.statements import KEYWORDS, Operand, Statement

_WORTHWHILE = 3
"""The assignment costs 12 bytes, and each use saves 6."""


def frequent(code: Code) -> list[Operand]:
    """The constants that could become variables, most frequent first."""
    lines = (line for line in code.values() if not exposed(line))
    counts = Counter(s.operands[at] for line in lines for s in line for at in _places(s))
    found = [operand for operand, count in counts.most_common() if count >= _WORTHWHILE]
    if any(statement.token == KEYWORDS["CLR"] for statement in each(code)):
        found = [operand for operand in found if operand.value == numbers.ZERO]
    return found[: grammar.MAX_VARIABLES - len(uses(code))]


def hoist(code: Code, names: list[str], chosen: list[Operand]) -> tuple[Code, list[str]]:
    """The new variables are nameless, and are set first of all.

    RUN, or a jump to the first line, only sets them again. Zero needs no setting.
    """
    used = uses(code)
    free = (index for index in range(grammar.MAX_VARIABLES) if index not in used)
    slots = dict(zip(chosen, free, strict=False))
    names = names + [""] * (max(slots.values(), default=0) + 1 - len(names))
    for index in slots.values():
        names[index] = ""
    variables = {value: Operand(grammar.VARIABLE + index) for value, index in slots.items()}

    def replaced(statement: Statement) -> Statement:
        operands = list(statement.operands)
        for at in _places(statement):
            operands[at] = variables.get(operands[at], operands[at])
        return statement._replace(operands=tuple(operands))

    code = {n: line if exposed(line) else list(map(replaced, line)) for n, line in code.items()}
    code[min(code)] = [
        Statement(grammar.IMPLIED_LET, (variable, Operand(ASSIGN), value))
        for value, variable in variables.items()
        if value.value != numbers.ZERO
    ] + code[min(code)]
    return code, names


def _places(statement: Statement) -> Iterator[int]:
    """Line numbers stay constants, since THEN takes nothing else and they are yet to change."""
    lines = {target.start for target in targets(statement) if target.line is not None}
    for at, operand in enumerate(statement.operands):
        if operand.token == grammar.NUMBER and at not in lines and operand.value[0] < 0x80:
            yield at
