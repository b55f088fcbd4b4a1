"""One numbered line as BASIC takes it in."""

from collections.abc import Callable
from typing import NamedTuple

from atari.basic.dialects import Dialect
from atari.basic.parse.line import parse_line
from atari.basic.parse.parser import Parser, Refused
from atari.basic.statements import Line
from atari.listing import SourceLine


class Entry(NamedTuple):
    """What a line of text gives. It follows from that text, and from the indexes of its `names`."""

    number: int
    line: Line | None
    """None for a bare number, which deletes its line."""
    starts: tuple[int, ...]
    """The offset of each statement in the text."""
    names: list[bytes]
    """As `Parser.read_names`."""
    literals: list[tuple[int, int]]
    """As `Parser.literals`."""
    too_deep: int | None
    """As `Parser.too_deep`."""


Enter = Callable[[SourceLine, dict[bytes, int], Dialect], Entry]


def enter_line(source: SourceLine, names: dict[bytes, int], dialect: Dialect) -> Entry:
    """Parse a line, and add its variables to `names`. Raises `Refused`, and then adds none."""
    parser = Parser(source, names, dialect)
    try:
        number, at = parser.line_number()
        line, starts = parse_line(parser, number, at) if at < len(source.data) else (None, ())
    except Refused:
        for name in parser.new_names:
            del names[name]
        raise
    return Entry(number, line, starts, parser.read_names, parser.literals, parser.too_deep)
