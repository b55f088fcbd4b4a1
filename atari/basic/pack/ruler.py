"""A packed line while it is being filled, and how long it would be."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from atari.basic.dialects import revision_c as grammar
from atari.basic.pack.code import IF
from atari.basic.statements import DATA, KEYWORDS, Statement, size
from atari.basic.text.short import spell

_EMPTY, _END = Statement(grammar.REM), Statement(KEYWORDS["END"])


@dataclass
class Row:
    number: int
    source: int
    """The line that it starts in."""
    code: list[Statement] = field(default_factory=list)
    data: bytes | None = None
    """DATA runs to the line's end, so it is kept apart and goes last."""

    @property
    def empty(self) -> bool:
        return not self.code and self.data is None

    @property
    def open(self) -> bool:
        """Whether a statement that is added would run whenever the row does."""
        return not any(statement.token in (IF, grammar.REM) for statement in self.code)

    @property
    def statements(self) -> list[Statement]:
        if self.data is not None:
            return [*self.code, Statement(DATA, text=self.data)]
        return [*self.code, _EMPTY] if not self.code or self.code[-1].leads_on else self.code

    def with_code(self, statements: list[Statement]) -> "Row":
        return Row(self.number, self.source, self.code + statements, self.data)

    def with_data(self, text: bytes) -> "Row | None":
        if self.code and self.code[-1].token == grammar.REM:
            return None
        if self.data is not None:
            if not separable(self.data, text):
                return None
            text = self.data + b"," + text
        return Row(self.number, self.source, self.code, text)


def separable(before: bytes, after: bytes) -> bool:
    """Whether a comma between two runs of DATA reads the same as a new statement does."""
    return before[-1:] not in (b"", b",") and after[:1] not in (b"", b",", b" ")


class Ruler:
    """Measures rows, and remembers each statement's length."""

    def __init__(self, names: Sequence[str], width: int) -> None:
        self.names, self.width = names, width
        self._lengths: dict[tuple[int | None, Statement, bool], int] = {}

    def room(self, row: Row) -> tuple[int, int]:
        """The characters and the bytes that are left."""
        statements = row.statements
        length = sum(
            self._length(None if at else row.number, statement, at == len(statements) - 1)
            for at, statement in enumerate(statements)
        )
        return self.width - length, grammar.MAX_LINE_SIZE - 3 - sum(map(size, statements))

    def fits(self, row: Row) -> bool:
        return min(self.room(row)) >= 0

    def _length(self, number: int | None, statement: Statement, last: bool) -> int:
        """Spelled between stand-ins, as the first may need a space and the last no end quote."""
        key = number, statement, last
        if key not in self._lengths:
            before, after = [_END] * (number is None), [_END] * (not last)
            text = spell(number or 0, [*before, statement, *after], self.names)
            self._lengths[key] = len(text) - len("0END:" * len(before) + "END" * len(after))
        return self._lengths[key]
