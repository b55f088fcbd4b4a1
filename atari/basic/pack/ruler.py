"""A packed line while it is being filled, and how long it would be."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from atari.basic.dialects import Dialect, keywords, tokens
from atari.basic.pack import small_constants
from atari.basic.pack.code import REMARKS, constant
from atari.basic.pack.origins import Place, origin
from atari.basic.statements import LINE_ROOM, Operand, Statement, size
from atari.basic.text.short import spell

_EMPTY, _END = Statement(keywords.REM), Statement(keywords.END)
_IF = Statement(keywords.IF, (constant(1), Operand(tokens.THEN)))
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
        return not any(each.is_conditional or each.token in REMARKS for each in self.code)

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
        self._lengths: dict[tuple[int | None, Statement, bool, bool], int] = {}

    def room(self, row: PackedRow) -> tuple[int, int]:
        """The characters and the bytes that are left."""
        statements = row.statements
        length = sum(
            self._length(
                None if at else row.number,
                statement,
                after_then=at > 0 and statements[at - 1].leads_on,
                last=at == len(statements) - 1,
            )
            for at, statement in enumerate(statements)
        )
        free = self._free_bytes(statements)
        small = self._small_constants_needed(statements, free)
        return self.width - length - small, free + small * small_constants.SAVING

    def finished(self, row: PackedRow) -> PackedRow:
        """The row with the small constants that `room` counts on."""
        count = self._small_constants_needed(row.statements, self._free_bytes(row.statements))
        return replace(row, code=small_constants.used(row.code, count, self.dialect))

    def fits(self, row: PackedRow) -> bool:
        return min(self.room(row)) >= 0

    def _free_bytes(self, statements: list[Statement]) -> int:
        stored = sum(size(statement, self.dialect) for statement in statements)
        if self._growth:
            indexes = (each.variable for statement in statements for each in statement.operands)
            stored += sum(self._growth.get(index, 0) for index in indexes if index is not None)
        # In Turbo-BASIC XL, a true block IF gives error 12 at the end of a line of full length.
        last = statements[-1]
        return LINE_ROOM - stored - (last.token == keywords.IF and not last.is_conditional)

    def _small_constants_needed(self, statements: list[Statement], free: int) -> int:
        if free >= 0 or not self._may_shrink:
            return 0
        possible = len(list(small_constants.places(statements, self.dialect)))
        return min(possible, ceil(-free / small_constants.SAVING))

    def _length(
        self, number: int | None, statement: Statement, after_then: bool, last: bool
    ) -> int:
        """The characters that a statement adds. The first of a row has its line's `number`.

        The spelling depends on the place: the first statement may need a space after the number,
        one after THEN must not look like a number, and the last needs no closing quote. So other
        statements stand in for the neighbours.
        """
        key = number, statement, after_then, last
        if key not in self._lengths:
            line, padding = [statement], ""
            if after_then:
                line, padding = [_IF, *line], "0IF1THEN"
            elif number is None:
                line, padding = [_END, *line], "0END:"
            if not last:
                line, padding = [*line, _END], padding + "END"
            text = spell(number or 0, line, self.names, self.dialect)
            self._lengths[key] = len(text) - len(padding)
        return self._lengths[key]
