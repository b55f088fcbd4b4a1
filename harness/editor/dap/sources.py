"""Files, rows and columns as the editor counts them.

The debugger counts from 1, and its columns are characters. The editor may count from 0, and its
columns are UTF-16 units, of which a glyph beyond U+FFFF takes two.

An editor cannot show a tokenized file or one in ATASCII. In its place it gets the program as LIST
prints it, which it fetches by a reference and not by a path.
"""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from atari import FormatError
from atari.basic.source_map import Place
from atari.basic.structured.directives import unjoined
from atari.errors import ArgumentError
from atari.listing.reader import declared_encoding, is_atascii, split_lines
from harness import files
from harness.editor.dap.wire import Json, optional, required
from harness.session import Atari
from harness.session.statements import Location, by_line

_LISTED = 1
"""The reference of the program as LIST prints it."""


class Counting(NamedTuple):
    """The editor's numbers for the first row and the first column."""

    row: int = 1
    column: int = 1


class Span(NamedTuple):
    """A statement's place in the editor's numbers."""

    line: int
    column: int
    end: int

    def as_json(self) -> Json:
        start = {"line": self.line, "column": self.column}
        return start | {"endLine": self.line, "endColumn": self.end}


class Sources:
    """The program's files as they were when it was launched."""

    def __init__(self, atari: Atari, counting: Counting) -> None:
        assert atari.engine.program
        self._debugger, self._counting = atari.debugger, counting
        self._map = atari.engine.program.source_map
        self._contents = {name: _read(name) for name in self._map.files if self._map.places}
        self._rows = {name: _rows(data) for name, data in self._contents.items()}

    def statements(self, source: Json) -> list[tuple[Span, Location]]:
        """Where the program can stop in one of the editor's sources. Raises `ArgumentError`."""
        if optional(source, "sourceReference", int) == _LISTED:
            found = [each for each in self._debugger.statements() if not self._has_text(each)]
        elif found := self._debugger.statements(path := required(source, "path", str)):
            if not self._has_text(found[0]):
                raise ArgumentError(f"{path} is not text; stop on entry, and use the listing")
            if _read(found[0].file) != self._contents[found[0].file]:
                raise ArgumentError(f"{path} has changed since the launch; restart the program")
        spans = {span: each for each in found if (span := self.span(each))}
        return sorted(spans.items())

    def _has_text(self, location: Location) -> bool:
        return bool(location.row and self._rows.get(location.file))

    def source(self, location: Location) -> Json:
        if self._has_text(location):
            return {"name": Path(location.file).name, "path": location.file}
        return {"name": f"{Path(self._map.name).stem} (listed).bas", "sourceReference": _LISTED}

    def content(self, arguments: Json) -> Json:
        """Answer ``source``."""
        if (reference := required(arguments, "sourceReference", int)) != _LISTED:
            raise ArgumentError(f"there is no source with the reference {reference}")
        return {"content": self._listed[0]}

    def span(self, location: Location) -> Span | None:
        """None for a statement that the program did not have at its launch."""
        if not (location.row and location.column and self._has_text(location)):
            return self._listed[1].get(location)
        rows = self._rows[location.file]
        number, column = unjoined(rows, location.row, location.column)
        row = "".join(rows[number - 1 : number])
        written = Place(location.file, number, column, row).statement
        return self._span(number, row[: column - 1], written)

    def _span(self, row: int, before: str, statement: str) -> Span:
        column = _units(before) + self._counting.column
        return Span(row - 1 + self._counting.row, column, column + _units(statement))

    @cached_property
    def _listed(self) -> tuple[str, dict[Location, Span]]:
        rows: list[str] = []
        spans: dict[Location, Span] = {}
        for number, statements in by_line(self._map).items():
            row = f"{number} "
            for each in statements.values():
                spans.setdefault(each.location, self._span(len(rows) + 1, row, each.text))
                row += each.text + (" " if each.statement.leads_on else ":")
            rows.append(f"{row[:-1]}\n")
        return "".join(rows), spans


def _read(name: str) -> bytes:
    with suppress(OSError, FormatError):
        return files.read(Path(name))
    return b""


def _rows(data: bytes) -> list[str]:
    """As an editor shows them. A file in ATASCII has none."""
    encoding = declared_encoding(data)
    if not encoding and is_atascii(data):
        return []
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode("latin-1")
    return split_lines(text)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2
