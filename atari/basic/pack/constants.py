"""Variables in place of frequent constants: a constant takes seven bytes, and a variable one."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from atari.basic import numbers
from atari.basic.dialects import REVISION_C, Dialect, keywords, tokens
from atari.basic.jumps import targets
from atari.basic.pack.code import CACHED, Code, all_statements, loses_newline, reads_own_bytes
from atari.basic.pack.rename import uses
from atari.basic.statements import Operand, Statement

_MIN_USES = 3
"""The assignment costs 12 bytes, and each use saves 6."""
_LIKE_SEPARATORS = tokens.VARIABLE + tokens.COMMA, tokens.VARIABLE + tokens.SEMICOLON
"""The indexes of the variables whose second byte would cost a PRINT its newline."""


def frequent(code: Code, dialect: Dialect) -> list[Operand]:
    """The constants that could become variables, most frequent first."""
    return _best(code, dialect, lambda _, count: count - _MIN_USES + 1)


def thrifty(code: Code, dialect: Dialect) -> list[Operand]:
    """The constants for which a name of one letter would save characters, most first."""

    def saving(constant: Operand, count: int) -> int:
        digits = len(numbers.shortest(constant.value))
        return count * (digits - 1) - digits - len("A=:")

    return _best(code, dialect, saving)


def _best(code: Code, dialect: Dialect, gain: Callable[[Operand, int], int]) -> list[Operand]:
    """The constants with a `gain`, which is worked out from each and its number of uses."""
    lines = (line for line in code.values() if not reads_own_bytes(line))
    counts = Counter(s.operands[at] for line in lines for s in line for at in places(s, dialect))
    gains = Counter({operand: gain(operand, count) for operand, count in counts.items()})
    found = [operand for operand, amount in gains.most_common() if amount > 0]
    if any(statement.token == keywords.CLR for statement in all_statements(code)):
        # CLR would set the new variables to zero.
        found = [operand for operand in found if operand.value == numbers.ZERO]
    return found[: len(_free_indexes(code, dialect))]


def hoist(
    code: Code, names: list[str], chosen: list[Operand], dialect: Dialect
) -> tuple[Code, list[str]]:
    """The code with a variable for each `chosen` constant, and the names, with "" for those.

    The variables are set at the start of the first line, behind its label. RUN, or a jump to that
    line, only sets them again. Zero needs no setting.
    """
    slots = dict(zip(chosen, _free_indexes(code, dialect), strict=False))
    names = names + [""] * (max(slots.values(), default=0) + 1 - len(names))
    for index in slots.values():
        names[index] = ""
    variables = {value: Operand(tokens.VARIABLE + index) for value, index in slots.items()}

    def replaced(statement: Statement) -> Statement:
        if variables.keys().isdisjoint(statement.operands):
            return statement
        operands = list(statement.operands)
        for at in places(statement, dialect):
            operands[at] = variables.get(operands[at], operands[at])
        return statement._replace(operands=tuple(operands))

    code = {
        n: line if reads_own_bytes(line) else list(map(replaced, line)) for n, line in code.items()
    }
    number, first = next(iter(code.items()))
    start = 1 if first and first[0].token in dialect.line_starters else 0
    settings = [
        Statement(keywords.IMPLIED_LET, (variable, Operand(tokens.ASSIGN), value))
        for value, variable in variables.items()
        if value.value != numbers.ZERO
    ]
    code[number] = [*first[:start], *settings, *first[start:]]
    return code, names


def _free_indexes(code: Code, dialect: Dialect) -> list[int]:
    taken = {*uses(code), *_LIKE_SEPARATORS}
    return [index for index in range(dialect.max_variables) if index not in taken]


@lru_cache(maxsize=CACHED)
def places(statement: Statement, dialect: Dialect) -> tuple[int, ...]:
    """The constants that something else can replace, by their index among the operands.

    Line numbers stay constants, since THEN takes nothing else and they are yet to change.
    """
    fixed = {target.start for target in targets(statement) if target.line is not None}
    if dialect is not REVISION_C and loses_newline(statement):
        fixed.add(len(statement.operands) - 1)
    return tuple(
        at
        for at, operand in enumerate(statement.operands)
        if operand.token == tokens.NUMBER
        and at not in fixed
        and not operand.value[0] & numbers.SIGN
    )
