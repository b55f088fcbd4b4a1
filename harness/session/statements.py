"""The statements of a program: what each says, and where it stands in the user's file."""

import functools
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from atari import atascii
from atari.basic import Line
from atari.basic.dialects import keywords, turbo_tokens
from atari.basic.source_map import SourceMap
from atari.basic.statements import Statement, split
from atari.basic.text import lister
from harness.explanation import Location as Location
from harness.programs import Loaded
from harness.session import resident

PASSIVE = frozenset(
    {keywords.REM, keywords.DATA, turbo_tokens.DIVIDER}
    # The interpreter goes on behind one of these when it jumps there, and never fetches it.
    | {turbo_tokens.PROC, turbo_tokens.LABEL, turbo_tokens.ELSE, turbo_tokens.ENDIF}
)


class Located(NamedTuple):
    """One statement of the program."""

    name: str
    """The file that it was written in, which may be an included one."""
    line: int
    """The BASIC line number."""
    position: int
    """Its place among the statements of that line, from 0."""
    offset: int
    """Its address in memory, less that of the program's first line (STMTAB)."""
    statement: Statement
    text: str
    """As ``LIST`` prints it, or as structured source has it."""
    row: int | None
    """The line of the file at which it begins, from 1. None if the file is not a listing."""
    column: int | None

    @property
    def is_passive(self) -> bool:
        """Whether it does nothing, so that it cannot be missed."""
        return self.statement.token in PASSIVE

    @property
    def place(self) -> str:
        """Such as ``game.bas:12``, or without a row ``game.bas: line 420``."""
        return str(self.location)

    @property
    def location(self) -> Location:
        return Location(self.name, self.row, self.column, self.line, self.text)


def labels_of(statement: Statement) -> list[int]:
    """The labels that an ON with EXEC or GO# chooses from, by their indexes among the variables."""
    for at, operand in enumerate(statement.operands):
        if operand.token in (turbo_tokens.ON_EXEC, turbo_tokens.ON_GO_LABEL):
            return [each.variable for each in statement.operands[at:] if each.variable is not None]
    return []


def locate(loaded: Loaded) -> dict[tuple[int, int], Located]:
    """Each statement, by its line number and position. Empty for a disk of unknown program."""
    if loaded.saved is None:
        return {}
    found = statements_of(loaded.source_map)
    return {(each.line, each.position): each for each in found}


@functools.lru_cache(4)
def by_line(source: SourceMap) -> dict[int, dict[int, Located]]:
    """Each statement, by its line number and then by its offset in that line."""
    starts = {line.number: list(resident.offsets(line)) for line in source.program.lines}
    found: dict[int, dict[int, Located]] = {}
    for each in statements_of(source):
        with suppress(IndexError):  # a damaged program can have a line number twice
            found.setdefault(each.line, {})[starts[each.line][each.position]] = each
    return found


def statements_of(source: SourceMap) -> Iterator[Located]:
    """The statements in order, as far as they make sense: the program may be damaged."""
    program, start = source.program, 0
    names = program.names
    for line in program.lines:
        for position, at in enumerate(resident.offsets(line)):
            end = line.tokens[at]
            # The statement as a line of its own: a number, a length, and where the statement ends.
            alone = Line(line.number, b"\0\0\0" + bytes([end - at + 3]) + line.tokens[at + 1 : end])
            (statement,) = split(alone, program.dialect)
            try:
                text = atascii.decode(lister.text([statement], names, program.dialect))
            except (LookupError, ValueError):
                text = "(not Atari BASIC)"
            if statement.token not in program.dialect.text_statements:
                text = text.rstrip()
            place = source.place(line.number, position)
            name, row, column = place[:3] if place else (source.name, None, None)
            if place and source.is_translated:
                text = place.statement
            yield Located(name, line.number, position, start + at, statement, text, row, column)
        start += len(line.tokens)
