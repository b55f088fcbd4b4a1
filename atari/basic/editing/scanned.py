"""A whole source as words, and where each stands in the main file or in one that it includes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from atari import atascii
from atari.basic.dialects import REVISION_C, Dialect
from atari.basic.editing.words import Kind, ScannedStatement, Word
from atari.basic.structured.directives import ROW_JOINT, unjoined
from atari.basic.structured.includes import Includes
from atari.basic.tokenizer import Tokenized, tokenize
from atari.listing import Diagnostic, ListingError, SourceLine

DEFINING = ("$DEFINE", "$INCBIN", "$FONT", "$SPRITE", "$ASM")
"""The directives that give a value to a name."""


class Position(NamedTuple):
    """A place between two characters of a file."""

    row: int
    column: int


class Extent(NamedTuple):
    """A stretch of a file."""

    file: str
    start: Position
    end: Position

    def __str__(self) -> str:
        return f"{self.file}:{self.start.row + 1}:{self.start.column + 1}"


class ScannedLine(NamedTuple):
    """A line that is not blank. A comment, prose or a picture's row has no words."""

    source: SourceLine
    number: Word | None = None
    statements: tuple[ScannedStatement, ...] = ()
    directive: Word | None = None
    """If it has one, its operands are the only statement."""
    comment: int | None = None
    """The offset from which on it is no part of the program."""

    @property
    def words(self) -> list[Word]:
        first = self.number or self.directive
        return ([first] if first else []) + [w for each in self.statements for w in each.words]

    def slice_of(self, word: Word) -> slice:
        """Where a word stands in ``source.text``. Only literals own brackets of inverse video."""
        text, columns = self.source.text, self.source.columns
        start, end = columns[word.start] - 1, columns[word.end] - 1
        if word.kind in (Kind.REMARK, Kind.DATA):
            return slice(start - text.endswith(atascii.INVERSE_ON, 0, start), end)
        if word.kind is Kind.STRING:
            return slice(start, end)
        return slice(start, start + len(text[start:end].rstrip("".join(atascii.BRACKETS))))

    def text_of(self, word: Word) -> str:
        """A word as it is written."""
        return self.source.text[self.slice_of(word)]

    @property
    def is_code(self) -> bool:
        return not self.directive and bool(self.number or self.statements)

    @property
    def is_broken(self) -> bool:
        is_unreadable = any(not note.warning for note in self.source.notes)
        return is_unreadable or any(each.is_broken for each in self.statements)


@dataclass(eq=False)
class ScannedSource:
    """What `scan_source` gives."""

    name: str
    """That of the main file."""
    text: str
    form: str | None
    chosen: Dialect | str | None
    """The dialect that the user asked for, if any."""
    includes: Includes | None
    dialect: Dialect = REVISION_C
    """What it builds to."""
    grammar: Dialect = REVISION_C
    """What it is written in, which for structured source is `STRUCTURED`."""
    is_free_form: bool = False
    lines: list[ScannedLine] = field(default_factory=list)
    """In the order in which the compiler reads them."""
    rows: dict[str, list[str]] = field(default_factory=dict)
    """The text of each file. A file in ATASCII has none, and cannot be edited."""
    unread: list[Diagnostic] = field(default_factory=list)
    """An error for each part that has no `lines`: a row past the limit, or a missing file."""
    included: dict[tuple[str, int], str] = field(default_factory=dict)
    """The file that each of the others names, by its own file and row."""

    @cached_property
    def built(self) -> Tokenized | ListingError:
        """What the tokenizer makes of it."""
        try:
            return tokenize(
                self.text, self.name, self.form, dialect=self.chosen, includes=self.includes
            )
        except ListingError as refusal:
            return refusal

    def statements(self) -> Iterator[tuple[ScannedLine, ScannedStatement]]:
        """Every statement of the program, with its line."""
        return ((line, each) for line in self.lines if line.is_code for each in line.statements)

    def lines_of(self, file: str) -> list[ScannedLine]:
        """The lines of one file, each once, however often it is included."""
        lines = (line for line in self.lines if line.source.file == file)
        return list({(line.source.line, line.source.shift): line for line in lines}.values())

    def line_at(self, file: str, position: Position) -> ScannedLine | None:
        """The line that `position` is in or behind."""
        near = (line for line in reversed(self.lines) if line.source.line <= position.row + 1)
        for line in (line for line in near if line.source.file == file):
            if self._position(line.source, 0) <= position:
                end = self._position(line.source, len(line.source.text))
                return line if position.row <= end.row else None
        return None

    def word_at(self, file: str, position: Position) -> tuple[ScannedLine, Word] | None:
        """The word that starts at or holds `position`, or else the one that ends there."""
        if line := self.line_at(file, position):
            for word in reversed(line.words):
                _, start, end = self.extent(line, word)
                is_punctuation = word.kind is Kind.SIGN and word.name not in ("&", "!")
                if start <= position <= end and not is_punctuation:
                    return line, word
        return None

    def extent(self, line: ScannedLine, word: Word) -> Extent:
        """Where a word stands in its file."""
        source, part = line.source, line.slice_of(word)
        start, end = self._position(source, part.start), self._position(source, part.stop)
        return Extent(source.file, start, end)

    def whole_extent(self, line: ScannedLine) -> Extent:
        """Where a line stands in its file."""
        source = line.source
        start, end = self._position(source, 0), self._position(source, len(source.text))
        return Extent(source.file, start, end)

    def _position(self, source: SourceLine, index: int) -> Position:
        """Where the character ``source.text[index]`` stands."""
        row, column = source.line, index + source.shift + 1
        if ROW_JOINT in source.text:
            row, column = unjoined(self.rows.get(source.file, []), row, column)
        return Position(row - 1, column - 1)


def defined_by(line: ScannedLine) -> Word | None:
    """The name that a directive defines."""
    if line.directive and line.directive.name in DEFINING:
        first = line.statements[0].operands[:1]
        if first and first[0].kind is Kind.NAME and line.source.code[first[0].start] != ord("@"):
            return first[0]
    return None
