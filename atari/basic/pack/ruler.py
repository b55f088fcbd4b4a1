"""A packed line while it is being filled, and how long it would be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import NamedTuple

from atari.basic.dialects import Dialect, keywords
from atari.basic.pack import small_constants
from atari.basic.pack.code import REMARKS, reads_own_bytes
from atari.basic.pack.origins import Place, origin
from atari.basic.statements import LINE_ROOM, Statement, cannot_end_full_line, size
from atari.basic.text.short import join_spelled, spell_statement

_LAST = *REMARKS, keywords.STOP
_EMPTY = Statement(keywords.REM)
_SHORT_VARIABLES = 128
"""How many variables take one byte. The rest take two."""


@dataclass
class PackedRow:
    """A line of the packed program."""

    number: int
    source: int
    """The number of the original line that it starts in."""
    code: list[Statement] = field(default_factory=list)
    data: bytes | None = None
    """DATA runs to the line's end, so it is kept apart and goes last."""
    data_origin: Place | None = None
    """The statement that the first item of `data` came from."""

    @property
    def empty(self) -> bool:
        return not self.code and self.data is None

    @property
    def takes_code(self) -> bool:
        """Whether a statement that is added would run whenever the row does."""
        return not any(
            each.token in _LAST or (each.token == keywords.IF and each.is_conditional)
            for each in self.code
        )

    @property
    def statements(self) -> list[Statement]:
        """All that it holds. A line cannot be empty or end in THEN, so those get a REM."""
        if self.data is not None:
            return [*self.code, Statement(keywords.DATA, text=self.data)]
        return [*self.code, _EMPTY] if not self.code or self.code[-1].leads_on else self.code

    @property
    def origins(self) -> list[Place | None]:
        """Where each statement came from, but for a REM that only fills the line."""
        return [*map(origin, self.code), *([] if self.data is None else [self.data_origin])]

    def with_code(self, statements: list[Statement]) -> "PackedRow":
        code = self.code + statements
        return PackedRow(self.number, self.source, code, self.data, self.data_origin)

    def with_data(self, text: bytes, place: Place | None) -> "PackedRow | None":
        """The row with `text` added to its DATA, or None if that would be read differently."""
        if self.code and self.code[-1].token in REMARKS:
            return None
        if self.data is not None:
            if not separable(self.data, text):
                return None
            text, place = self.data + b"," + text, self.data_origin
        return PackedRow(self.number, self.source, self.code, text, place)


def separable(before: bytes, after: bytes) -> bool:
    """Whether a comma between two runs of DATA reads the same as a new statement does."""
    return before[-1:] not in (b"", b",") and after[:1] not in (b"", b",", b" ")


class _Measure(NamedTuple):
    statement: Statement
    """Kept so that no other object gets its `id`."""
    text: bytes
    size: int


class Ruler:
    """Measures rows, and remembers each statement's length.

    `variables` are the indexes in the order of the text, in which entering it will number them.
    Unless the tokens are `frozen`, a row is measured with the small constants that it needs.
    """

    def __init__(
        self,
        names: Sequence[str],
        width: int,
        dialect: Dialect,
        variables: Iterable[int],
        frozen: bool,
    ) -> None:
        self.names, self.width, self.dialect = names, width, dialect
        self._may_shrink = small_constants.exist(dialect) and not frozen
        self._growth = {
            old: growth
            for new, old in enumerate(variables)
            if (growth := (new >= _SHORT_VARIABLES) - (old >= _SHORT_VARIABLES))
        }
        self._measures: dict[int, _Measure] = {}
        """By the statement's `id`, which is far quicker to look up than its value."""

    def length(self, statement: Statement) -> int:
        """The characters of a statement that stands alone."""
        return len(self._measure(statement).text)

    def room(self, row: PackedRow) -> tuple[int, int]:
        """The characters and the bytes that are left."""
        statements = row.statements
        measures = [self._measures.get(id(each)) or self._measure(each) for each in statements]
        texts = [measure.text for measure in measures]
        length = len(join_spelled(row.number, statements, texts, self.dialect))
        free = _free_bytes(measures, self.dialect)
        small = self._small_constants_needed(statements, free)
        return self.width - length - small, free + small * small_constants.SAVING

    def finished(self, row: PackedRow) -> PackedRow:
        """The row with the small constants that `room` counts on."""
        free = _free_bytes([self._measure(statement) for statement in row.statements], self.dialect)
        count = self._small_constants_needed(row.statements, free)
        return replace(row, code=small_constants.used(row.code, count, self.dialect))

    def fits(self, row: PackedRow) -> bool:
        return min(self.room(row)) >= 0

    def _measure(self, statement: Statement) -> _Measure:
        if id(statement) not in self._measures:
            stored = size(statement, self.dialect)
            if self._growth:
                indexes = (each.variable for each in statement.operands)
                stored += sum(self._growth.get(index, 0) for index in indexes if index is not None)
            text = spell_statement(statement, self.names, self.dialect)
            self._measures[id(statement)] = _Measure(statement, text, stored)
        return self._measures[id(statement)]

    def _small_constants_needed(self, statements: list[Statement], free: int) -> int:
        if free >= 0 or not self._may_shrink:
            return 0
        possible = 0
        for statement in statements:
            if reads_own_bytes([statement]):
                break
            possible += small_constants.count(statement, self.dialect)
        return min(possible, ceil(-free / small_constants.SAVING))


def _free_bytes(measures: list[_Measure], dialect: Dialect) -> int:
    room = LINE_ROOM - cannot_end_full_line(measures[-1].statement, dialect)
    return room - sum([measure.size for measure in measures])
