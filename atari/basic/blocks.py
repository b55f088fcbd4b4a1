"""The blocks of a dialect that has them, such as WHILE … WEND, as the text shows them."""

from collections.abc import Iterable, Iterator, Sequence

from atari.basic.dialects import Dialect, turbo_tokens
from atari.basic.statements import Statement

_MOST_LEVELS = 126


def opens(statement: Statement, dialect: Dialect) -> bool:
    """Whether it starts a block. An IF with THEN does not."""
    return statement.token in dialect.blocks and not statement.is_conditional


def closes(statement: Statement, dialect: Dialect) -> bool:
    """Whether it ends a block, of whatever kind."""
    return statement.token in dialect.blocks.values()


def depths(rows: Iterable[Sequence[Statement]], dialect: Dialect) -> Iterator[int]:
    """How many levels LIST indents each row. It only counts, and pairs nothing."""
    level = 0
    for row in rows:
        steps_out = closes(row[0], dialect) or row[0].token == turbo_tokens.ELSE
        yield max(0, level - steps_out)
        for statement in row if dialect.blocks else ():
            level += opens(statement, dialect) - closes(statement, dialect)
            level = min(max(0, level), _MOST_LEVELS)
