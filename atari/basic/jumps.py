"""Where a statement names a line."""

from typing import NamedTuple

from atari.basic import numbers
from atari.basic.dialects import revision_c as grammar
from atari.basic.statements import KEYWORDS, THEN, Statement

_COMMA, _ON_GOTO, _ON_GOSUB = 0x12, 0x17, 0x18
_WHOLE = {KEYWORDS[word] for word in ("GOTO", "GO TO", "GOSUB", "TRAP", "RESTORE", "LIST")}
_AFTER = {KEYWORDS["IF"]: (THEN,), KEYWORDS["ON"]: (_ON_GOTO, _ON_GOSUB)}


class Target(NamedTuple):
    """The operands ``start:end`` of a statement give a line number."""

    start: int
    end: int
    line: int | None
    """None if it is computed."""


def targets(statement: Statement) -> list[Target]:
    """The lines that GOTO, GOSUB, ON, THEN, TRAP, RESTORE or LIST name."""
    tokens = [operand.token for operand in statement.operands]
    if statement.token in _AFTER:
        markers = (at for at, token in enumerate(tokens) if token in _AFTER[statement.token])
        start = next(markers, len(tokens)) + 1
    elif statement.token in _WHOLE:
        start = 0
    else:
        return []
    found = []
    for end, token in enumerate([*tokens, _COMMA]):
        if token == _COMMA and end > start:
            first, alone = statement.operands[start], end == start + 1
            constant = alone and first.token == grammar.NUMBER
            line = int(numbers.from_bcd(first.value) + 0.5) if constant else None
            found.append(Target(start, end, line))
            start = end + 1
    return found
