"""Joins and splits lines, and numbers them.

Statements are added to a row until one does not fit. A new row also has to start where a jump
leads, at a label or a PROC, and after an IF with THEN, which governs the rest of its line. Then the
jumps get the new numbers.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from atari.basic.dialects import keywords, tokens
from atari.basic.jumps import MAY_NAME_LINES, targets
from atari.basic.pack.code import Code, constant, reads_own_bytes
from atari.basic.pack.data import place_data
from atari.basic.pack.origins import origin
from atari.basic.pack.ruler import PackedRow, Ruler
from atari.basic.pack.survey import Survey
from atari.basic.statements import MAX_LINE_NUMBER, Statement

Moves = dict[tuple[bool, int], int]
"""The new line number for each (whether RESTORE names it, old number). A jump and a RESTORE to the
same line can part ways, since its DATA may move."""

# Why a new row starts, as messages say it.
JUMP, PIN, AFTER_IF = "a jump leads there", "it has to keep its number", "an IF comes before"
AFTER_STOP = "a STOP comes before"
NAMED = "a label or a PROC has to start its line"
NO_CHARACTERS = "the line before has no characters left"
NO_BYTES = "the line before has no bytes left"


class Layout(NamedTuple):
    rows: list[PackedRow]
    breaks: dict[str, list[int]]
    """The index of each row but the first, by why it had to start. Rows for DATA have none."""
    numbers: dict[int, int]
    """The new number of each source line that starts a row."""


def lay_out(code: Code, survey: Survey, ruler: Ruler) -> Layout:
    """The code in as few rows as `ruler` and `survey` allow."""
    # A jump's length depends on the layout, and the layout on that length. Leave room for one
    # digit, and then for more wherever that was too little.
    digits = Counter({(False, label): 1 for label in survey.labels})
    if survey.renumber:
        digits.update((True, number) for number in survey.restores)
    while True:
        room = {key: int("1" * length) for key, length in digits.items()}
        layout, moves = _attempt(code, survey, ruler, room)
        needed = Counter({key: len(str(number)) for key, number in moves.items()})
        if needed <= digits:
            break
        digits |= needed
    return layout._replace(rows=[ruler.finished(_retargeted(row, moves)) for row in layout.rows])


def _attempt(code: Code, survey: Survey, ruler: Ruler, room: Moves) -> tuple[Layout, Moves]:
    """One layout, in which each jump is measured with the stand-in number that `room` gives it."""
    joiner = _Joiner(survey, ruler, room)
    ends = [*list(code)[1:], MAX_LINE_NUMBER + 1]
    for (number, statements), end in zip(code.items(), ends, strict=True):
        joiner.add(number, statements, end)
    rows = joiner.rows
    moves = {(False, label): rows[at].number for label, at in joiner.labels.items()}
    if survey.renumber:
        # Small gaps can save a line, but each one that is used costs another ":D.".
        drafts = [joiner.measurable(row) for row in rows]
        tries = []
        for gap in (ruler.width, ruler.width // 2, ruler.width // 4, ruler.width // 8, 0):
            free = _free_numbers(survey, rows[-1].number + 1)
            tries.append(place_data(code, drafts, survey.restores, free, ruler, gap))
            if len(tries[-1][0]) == len(rows):
                break
        filled, restores = min(tries, key=lambda result: len(result[0]))
        for row, full in zip(rows, filled, strict=False):
            row.data, row.data_origin = full.data, full.data_origin
        rows += filled[len(rows) :]
        moves |= {(True, old): new for old, new in restores.items()}
    numbers = {number: rows[at].number for number, at in joiner.starts.items()}
    return Layout(rows, joiner.breaks, numbers), moves


class _Joiner:
    """Fills each row before it starts the next, which gives the fewest rows."""

    def __init__(self, survey: Survey, ruler: Ruler, room: Moves) -> None:
        self.survey, self.ruler, self.room = survey, ruler, room
        self.restores = sorted(survey.restores)
        self.rows: list[PackedRow] = []
        self.labels: dict[int, int] = {}
        """The index of the row that each label starts."""
        self.starts: dict[int, int] = {}
        """The same for every source line that starts a row."""
        self.breaks: dict[str, list[int]] = {}
        self.pinned = False
        self._stand_ins: dict[int, Statement] = {}
        """Each jump with the numbers of `room`, by the `id` of the statement in the code."""

    def measurable(self, row: PackedRow) -> PackedRow:
        """The row with the stand-in numbers in its jumps."""
        code = [self._stand_ins.get(id(statement), statement) for statement in row.code]
        return PackedRow(row.number, row.source, code, row.data, row.data_origin)

    def add(self, number: int, statements: list[Statement], end: int) -> None:
        """Add the source line `number`. `end` is the number of the next one."""
        survey, rows = self.survey, self.rows
        self._stand_ins.update((id(each), retarget(each, self.room)) for each in statements)
        pinned = number in survey.pinned
        is_named = bool(statements) and statements[0].token in self.ruler.dialect.line_starters
        if pinned and rows and rows[-1].empty and not self.pinned:
            rows[-1].number, self.pinned = number, True
        elif pinned or not rows or (number in survey.labels and not rows[-1].empty):
            self._start(self._number(number), number, PIN if pinned else JUMP)
            self.pinned = pinned
        elif is_named and not rows[-1].empty:
            self._start(self._number(number), number, NAMED)
        if number in survey.labels:
            self.labels[number] = len(rows) - 1
        if rows[-1].empty:
            self.starts[number] = len(rows) - 1

        # What is split off must not come into the reach of a RESTORE that passed over this line.
        later = bisect_right(self.restores, number)
        end = number + 1 if number in survey.whole else min([end, *self.restores[later:][:1]])
        for position, part in enumerate(parts(statements)):
            if part[0].token == keywords.DATA and survey.renumber:
                continue
            stop = stop_number(part, survey)
            if not rows[-1].empty and (cause := self._obstacle(part, stop)):
                new = self._number(number)
                if survey.renumber or new < end:
                    self._start(new, number, cause)
                    if position == 0:
                        self.starts[number] = len(rows) - 1
            longer = _extended(rows[-1], part)
            assert longer, "a part that cannot follow another starts its line, so it has a number"
            rows[-1] = longer
            longer.number = max(longer.number, stop or 0)

    def _obstacle(self, part: list[Statement], stop: int | None) -> str | None:
        """Why `part` cannot go on the last row, or None if it can. It may bring its own number."""
        longer = _extended(self.rows[-1], part)
        if longer is None:
            if part[0].token == keywords.DATA:
                return NO_CHARACTERS
            return AFTER_STOP if self.rows[-1].code[-1].token == keywords.STOP else AFTER_IF
        longer.number = max(longer.number, stop or 0)
        characters, size = self.ruler.room(self.measurable(longer))
        if characters < 0:
            return NO_CHARACTERS
        return NO_BYTES if size < 0 else None

    def _number(self, source: int) -> int:
        least = self.rows[-1].number + 1 if self.rows else 0
        return next(
            _free_numbers(self.survey, least if self.survey.renumber else max(least, source))
        )

    def _start(self, number: int, source: int, cause: str) -> None:
        if self.rows:
            self.breaks.setdefault(cause, []).append(len(self.rows))
        self.rows.append(PackedRow(number, source))
        self.pinned = False


def stop_number(code: list[Statement], survey: Survey) -> int | None:
    """The number that a row with this code must have, since it ends in one of `Survey.stops`."""
    place = origin(code[-1]) if code and code[-1].token == keywords.STOP else None
    return place[0] if place and place[0] in survey.stops else None


def _extended(row: PackedRow, part: list[Statement]) -> PackedRow | None:
    if part[0].token == keywords.DATA:
        return row.with_data(part[0].text, origin(part[0]))
    return row.with_code(part) if row.takes_code else None


def parts(statements: list[Statement]) -> Iterator[list[Statement]]:
    """The runs of statements that have to share a line."""
    code = [statement for statement in statements if statement.token != keywords.DATA]
    for at, statement in enumerate(code):
        if (
            statement.is_conditional
            or statement.token == keywords.STOP
            or reads_own_bytes([statement])
        ):
            yield code[at:]
            break
        yield [statement]
    if len(code) < len(statements):
        yield statements[-1:]


def _free_numbers(survey: Survey, least: int) -> Iterator[int]:
    return (number for number in count(least) if number not in survey.missing)


def _retargeted(row: PackedRow, moves: Moves) -> PackedRow:
    code = [retarget(statement, moves) for statement in row.code]
    return PackedRow(row.number, row.source, code, row.data, row.data_origin)


def retarget(statement: Statement, moves: Moves) -> Statement:
    if statement.token not in MAY_NAME_LINES:
        return statement
    for start, _, line in targets(statement):
        if line is not None and (key := (statement.token == keywords.RESTORE, line)) in moves:
            operands = list(statement.operands)
            if operands[start].token == tokens.NUMBER or moves[key] != line:  # $10 or %1 may stay
                operands[start] = constant(moves[key])
            statement = statement._replace(operands=tuple(operands))
    return statement
