"""A packed line while it is being filled, and how long it would be."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from atari.basic.dialects import Dialect, keywords
from atari.basic.statements import LINE_ROOM, Statement, size
from atari.basic.text.short import spell

_EMPTY, _END = Statement(keywords.REM), Statement(keywords.END)


@dataclass
class PackedRow:
    """A line of the packed program."""

    number: int
    source: int
    """The number of the original line that it starts in."""
    code: list[Statement] = field(default_factory=list)
    data: bytes | None = None
    """DATA runs to the line's end, so it is kept apart and goes last."""

    @property
    def empty(self) -> bool:
        return not self.code and self.data is None

    @property
    def takes_code(self) -> bool:
        """Whether a statement that is added would run whenever the row does."""
        return not any(statement.token in (keywords.IF, keywords.REM) for statement in self.code)

    @property
    def statements(self) -> list[Statement]:
        """All that it holds. A line cannot be empty or end in THEN, so those get a REM."""
        if self.data is not None:
            return [*self.code, Statement(keywords.DATA, text=self.data)]
        return [*self.code, _EMPTY] if not self.code or self.code[-1].leads_on else self.code

    def with_code(self, statements: list[Statement]) -> "PackedRow":
        return PackedRow(self.number, self.source, self.code + statements, self.data)

    def with_data(self, text: bytes) -> "PackedRow | None":
        """The row with `text` added to its DATA, or None if that would be read differently."""
        if self.code and self.code[-1].token == keywords.REM:
            return None
        if self.data is not None:
            if not separable(self.data, text):
                return None
            text = self.data + b"," + text
        return PackedRow(self.number, self.source, self.code, text)


def separable(before: bytes, after: bytes) -> bool:
    """Whether a comma between two runs of DATA reads the same as a new statement does."""
    return before[-1:] not in (b"", b",") and after[:1] not in (b"", b",", b" ")


class Ruler:
    """Measures rows, and remembers each statement's length."""

    def __init__(self, names: Sequence[str], width: int, dialect: Dialect) -> None:
        self.names, self.width, self.dialect = names, width, dialect
        self._lengths: dict[tuple[int | None, Statement, bool], int] = {}

    def room(self, row: PackedRow) -> tuple[int, int]:
        """The characters and the bytes that are left."""
        statements = row.statements
        length = sum(
            self._length(None if at else row.number, statement, at == len(statements) - 1)
            for at, statement in enumerate(statements)
        )
        stored = sum(size(statement, self.dialect) for statement in statements)
        return self.width - length, LINE_ROOM - stored

    def fits(self, row: PackedRow) -> bool:
        return min(self.room(row)) >= 0

    def _length(self, number: int | None, statement: Statement, last: bool) -> int:
        """The characters that a statement adds. The first of a row has its line's `number`.

        The spelling depends on the place: the first statement may need a space after the number,
        and the last needs no closing quote. So an END stands in for the neighbours.
        """
        key = number, statement, last
        if key not in self._lengths:
            line, padding = [statement], ""
            if number is None:
                line, padding = [_END, *line], "0END:"
            if not last:
                line, padding = [*line, _END], padding + "END"
            text = spell(number or 0, line, self.names, self.dialect)
            self._lengths[key] = len(text) - len(padding)
        return self._lengths[key]
