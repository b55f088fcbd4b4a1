"""Where procedures and blocks end."""

from collections.abc import Iterator
from typing import NamedTuple

from atari.basic import blocks
from atari.basic.dialects import keywords, turbo_tokens
from atari.basic.dialects.turbo import TURBO
from atari.basic.editing.scanned import ScannedLine, ScannedSource
from atari.basic.editing.words import ScannedStatement

_DEEPEST = 100


class Placed(NamedTuple):
    """A statement, and what is around it."""

    line: ScannedLine
    statement: ScannedStatement
    procedure: ScannedStatement | None
    """The PROC that it belongs to."""


def placed_statements(source: ScannedSource) -> Iterator[Placed]:
    """Each statement with its procedure. An ENDPROC inside an IF or a loop only returns early."""
    procedure, depth = None, 0
    for line in source.lines:
        governed = False
        for each in line.statements if line.is_code else ():
            if each.token == turbo_tokens.PROC:
                procedure, depth = each, 0
            yield Placed(line, each, procedure)
            if governed or each is procedure:
                continue
            if each.token != turbo_tokens.ENDPROC:
                opened = blocks.opens(each.statement, TURBO) - blocks.closes(each.statement, TURBO)
                depth = max(0, depth + opened)
            elif not depth:
                procedure = None
            governed = each.statement.is_conditional


def depths(lines: list[ScannedLine]) -> list[int] | None:
    """How many blocks each line starts in, or None if one is not closed, or they are too many.

    A FOR needs no NEXT, and may have several. It reaches to the first that no IF governs.
    """
    changes = [0] * (len(lines) + 1)
    opened: list[tuple[int, ScannedStatement]] = []
    for at, line in enumerate(lines):
        if len(opened) > _DEEPEST:
            return None
        for count, each in enumerate(line.statements if line.is_code else ()):
            if each.statement.is_conditional:
                break
            if each.token in TURBO.blocks and not (each.is_broken and each.token == keywords.IF):
                opened.append((at, each))
            elif each.token == turbo_tokens.ELSE and opened and not count:
                changes[at] -= 1
                changes[at + 1] += 1
            elif (start := _closed_by(each, opened)) is not None:
                if opened[start][0] < at:
                    changes[opened[start][0] + 1] += 1
                    changes[at + 1 if count else at] -= 1
                del opened[start:]
    if any(each.token != keywords.FOR for _, each in opened):
        return None
    found, depth = [], 0
    for change in changes[:-1]:
        depth += change
        found.append(max(0, depth))
    return found


def _closed_by(closer: ScannedStatement, opened: list[tuple[int, ScannedStatement]]) -> int | None:
    """Which of the open blocks ends here. Only loops that lack their NEXT may be open inside it."""
    if closer.token not in TURBO.blocks.values():
        return None
    for at in reversed(range(len(opened))):
        opener = opened[at][1]
        if TURBO.blocks[opener.token] == closer.token and (
            opener.token != keywords.FOR or _counter(opener) == _counter(closer)
        ):
            return at
        if opener.token != keywords.FOR:
            break
    return None


def _counter(statement: ScannedStatement) -> list[str]:
    return [word.name for word in statement.operands[:1]]
