"""The statements of a program: what each says, and where it stands in the user's file."""

from collections.abc import Iterator
from typing import NamedTuple

from atari import atascii
from atari.basic import Line, Program, Tokenized
from atari.basic.statements import Statement, split
from atari.basic.text import lister
from harness.programs import Loaded
from harness.session import resident


class Located(NamedTuple):
    """One statement of the program in the file `name`."""

    name: str
    line: int
    """The BASIC line number."""
    position: int
    """Its place among the statements of that line, from 0."""
    offset: int
    """Its address in memory, less that of the program's first line (STMTAB)."""
    statement: Statement
    text: str
    """As ``LIST`` prints it."""
    row: int | None
    """The line of the file at which it begins, from 1. None if the file is not a listing."""
    column: int | None

    @property
    def place(self) -> str:
        """Such as ``game.bas:12``, or without a row ``game.bas: line 420``."""
        return f"{self.name}:{self.row}" if self.row else f"{self.name}: line {self.line}"


def locate(loaded: Loaded) -> dict[tuple[int, int], Located]:
    """Each statement, by its line number and position. Empty for a disk of unknown program."""
    if loaded.saved is None:
        return {}
    found = statements_of(loaded.program, loaded.name, loaded.listing)
    return {(each.line, each.position): each for each in found}


def statements_of(program: Program, name: str, listing: Tokenized | None) -> Iterator[Located]:
    """The statements in order, as far as they make sense: the program may be damaged."""
    names, start = program.names, 0
    for line in program.lines:
        for position, at in enumerate(resident.offsets(line)):
            end = line.tokens[at]
            # The statement as a line of its own: a number, a length, and where the statement ends.
            alone = Line(line.number, b"\0\0\0" + bytes([end - at + 3]) + line.tokens[at + 1 : end])
            (statement,) = split(alone)
            try:
                text = atascii.decode(lister.text([statement], names))
            except (LookupError, ValueError):
                text = "(not Atari BASIC)"
            if statement.token not in program.dialect.text_statements:
                text = text.rstrip()
            row = column = None
            if listing:
                spot = listing.sources[line.number].error(listing.starts[line.number][position], "")
                row, column = spot.line, spot.column
            yield Located(name, line.number, position, start + at, statement, text, row, column)
        start += len(line.tokens)
