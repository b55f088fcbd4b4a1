"""One version of a file's text, and the way between the client's positions and ours.

Our lines and columns count from 1, in characters, as in a `Diagnostic`. The client's count from 0,
in code units of the encoding that was agreed on. pygls has its own conversion, which is not used:
it also ends a line at a form feed, U+0085 and U+2028, where no editor does.
"""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from lsprotocol import types
from pygls import uris

from atari.basic.review import Review, Reviewer
from atari.basic.structured.includes import Includes
from harness.editor.lsp.settings import Settings
from harness.includes import Folder

MAX_SIZE = 256 << 10
"""The most characters in a document that is served. No Atari holds a fifth of that."""

_LINE_END = re.compile(r"\r\n|\r|\n")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")
_BOM = "\ufeff"


@dataclass(frozen=True, eq=False)
class Document:
    """It never changes: the server makes a new one after any edit, be it of another file."""

    uri: str
    text: str
    version: int | None
    """None for a file that is not open, and was read from the disk."""
    settings: Settings
    encoding: str
    """What the client counts in: ``utf-8``, ``utf-16`` or ``utf-32``."""
    open_text: Callable[[Path], bytes | None]
    """Gives the `source` of a file that is open in the editor, by its resolved path."""
    reviewer: Callable[[str], Reviewer]
    """Gives the one that has seen the earlier versions of a file, by its name."""

    @cached_property
    def path(self) -> Path | None:
        """None for a buffer that is no file, such as ``untitled:1``."""
        name = uris.to_fs_path(self.uri)
        return Path(os.path.normpath(name)) if name and "\0" not in name else None

    @property
    def name(self) -> str:
        """What a `Diagnostic` or a `SourceLine` has as its ``file``."""
        return str(self.path or self.uri)

    @property
    def is_too_large(self) -> bool:
        return len(self.text) > MAX_SIZE

    @cached_property
    def rows(self) -> list[str]:
        """The lines without their ends or a byte order mark. Our line 1 is ``rows[0]``."""
        return _LINE_END.split(_LONE_SURROGATE.sub("\ufffd", self.text.removeprefix(_BOM)))

    @cached_property
    def source(self) -> bytes:
        """What to give `tokenize` or `listing.read`, so that their lines are the `rows`."""
        return "\n".join(self.rows).encode()

    @property
    def includes(self) -> Includes | None:
        """The files around this one. One that is open is read from the editor, not the disk."""
        return Folder(self.name, self.open_text) if self.path else None

    @cached_property
    def review(self) -> Review:
        """Its findings and its program, taking it for a whole one. See `Server.main_document`."""
        category = self.settings.rules
        form, dialect = self.settings.form, self.settings.dialect
        return self.reviewer(self.name).review(self.source, form, dialect, category, self.includes)

    def position(self, line: int, column: int) -> types.Position:
        """The client's position for ours. One past an end is moved to that end."""
        if line > len(self.rows):
            line, column = len(self.rows), len(self.rows[-1]) + 1
        before = self._hidden(line) + self.rows[line - 1][: max(column - 1, 0)]
        return types.Position(line - 1, self.units(before))

    def range(self, line: int, column: int, end: int) -> types.Range:
        """The client's range for the columns of one line from `column` up to, not with, `end`."""
        return types.Range(self.position(line, column), self.position(line, end))

    def place(self, position: types.Position) -> tuple[int, int]:
        """Our line and column for the client's position. One past an end is moved to that end."""
        if position.line >= len(self.rows):
            return len(self.rows), len(self.rows[-1]) + 1
        line, row = position.line + 1, self.rows[position.line]
        left = position.character - self.units(self._hidden(line))
        for column, char in enumerate(row, 1):
            left -= self.units(char)
            if left < 0:
                return line, column
        return line, len(row) + 1

    def units(self, text: str) -> int:
        """The length of `text` as the client counts."""
        if self.encoding == "utf-32" or text.isascii():
            return len(text)
        return (
            len(text.encode()) if self.encoding == "utf-8" else len(text.encode("utf-16-le")) // 2
        )

    def _hidden(self, line: int) -> str:
        """What the client has before our column 1."""
        return _BOM if line == 1 and self.text.startswith(_BOM) else ""
