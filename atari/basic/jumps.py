"""Which operands of a statement give a line number."""

from typing import NamedTuple

from atari.basic.dialects import keywords, tokens
from atari.basic.statements import MAX_LINE_NUMBER, Statement

TRAP_OFF = range(MAX_LINE_NUMBER + 1, 0x10000)
"""With one of these, TRAP names no line but turns trapping off."""

_ONLY_LINE_NUMBERS = {
    keywords.GOTO,
    keywords.GO_TO,
    keywords.GOSUB,
    keywords.TRAP,
    keywords.RESTORE,
    keywords.LIST,
}
_LINE_NUMBERS_AFTER = {keywords.IF: (tokens.THEN,), keywords.ON: (tokens.ON_GOTO, tokens.ON_GOSUB)}
MAY_NAME_LINES = frozenset({*_ONLY_LINE_NUMBERS, *_LINE_NUMBERS_AFTER})
"""The statements that can have targets."""


class Target(NamedTuple):
    """The operands ``start:end`` of a statement give a line number."""

    start: int
    end: int
    line: int | None
    """None if it is computed."""


def targets(statement: Statement) -> list[Target]:
    """The lines that GOTO, GOSUB, ON, THEN, TRAP, RESTORE or LIST name."""
    if statement.token not in MAY_NAME_LINES:
        return []
    kinds = [operand.token for operand in statement.operands]
    if markers := _LINE_NUMBERS_AFTER.get(statement.token):
        start = next((at for at, token in enumerate(kinds) if token in markers), len(kinds)) + 1
    elif kinds[:1] == [tokens.HASH]:  # a label
        return []
    else:
        start = 0
    found = []
    for end, token in enumerate([*kinds, tokens.COMMA]):
        if token == tokens.COMMA and end > start:
            constant = statement.operands[start].number if end == start + 1 else None
            found.append(Target(start, end, None if constant is None else int(constant + 0.5)))
            start = end + 1
    return found
