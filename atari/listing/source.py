"""A line of a listing, and messages that point into it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from atari import atascii
from atari.errors import FormatError

MAX_LINE = 4096

_EXCERPT = 76
"""How many characters of a line a message shows, so that a terminal does not wrap the mark."""


class Diagnostic(NamedTuple):
    """An error or a warning about one place in a file. Lines and columns count from 1."""

    file: str
    """The file's name."""
    line: int
    """The line of the file, which is not BASIC's line number."""
    column: int
    """The character in that line."""
    message: str
    """What is wrong there."""
    text: str = ""
    """The line as the file has it."""
    warning: bool = False
    """False for an error."""

    def shifted(self, columns: int) -> Self:
        """The same message, moved `columns` to the right, for a `text` that starts in mid-line."""
        if not columns:
            return self
        return self._replace(column=self.column + columns, text=" " * columns + self.text)

    def __str__(self) -> str:
        kind = "warning: " if self.warning else ""
        head = f"{self.file}:{self.line}:{self.column}: {kind}{self.message}"
        if not self.text:
            return head
        start = max(0, min(self.column - _EXCERPT // 2, len(self.text) - _EXCERPT))
        before = self.text[start : self.column - 1]
        after = self.text[self.column - 1 : start + _EXCERPT]
        if start > 0:
            before = "…" + before
        if start + _EXCERPT < len(self.text):
            after += "…"
        shown = "".join(map(_printable, before + after))
        return f"{head}\n    {shown}\n    {' ' * len(before)}^"


def too_long(file: str, line: int) -> Diagnostic:
    """The error for a line of more than `MAX_LINE` characters."""
    return Diagnostic(file, line, 1, f"the line is longer than the limit of {MAX_LINE} characters")


def _printable(char: str) -> str:
    """Keep a file's control characters away from the terminal."""
    if char.isprintable() or char in atascii.CODES:
        return char
    return " " if char.isspace() else "\N{REPLACEMENT CHARACTER}"


class ListingError(FormatError):
    """A listing cannot be made into a program. Its message has all of the `diagnostics`."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        """All of the listing's errors, in the file's order."""
        super().__init__("\n".join(map(str, self.diagnostics)))

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[Diagnostic, ...]]]:
        return type(self), (self.diagnostics,)


class SourceLine(NamedTuple):
    """One line of a listing, without its line end."""

    file: str
    """The file's name."""
    line: int
    """Which line of the file it is, from 1."""
    data: bytes
    """The line in ATASCII, as it counts in strings, remarks and data."""
    code: bytes
    """The same, byte for byte, as it counts elsewhere: text files have case and tabs mended."""
    text: str
    """The line as messages show it."""
    columns: Sequence[int]
    """The column in the file of each byte, and last that of the line's end."""
    notes: tuple[Diagnostic, ...] = ()
    """What was mended or could not be read."""
    shift: int = 0
    """How many characters of the file's line stand before `text`."""
    parts: tuple[tuple[int, "SourceLine", int], ...] = ()
    """If it was joined from several lines: each offset here, with the line and offset there."""

    def error(self, index: int, message: str) -> Diagnostic:
        """An error at the byte `index` of `data`."""
        for offset, part, start in reversed(self.parts):
            if offset <= index:
                return part.error(min(start + index - offset, len(part.data)), message)
        error = Diagnostic(self.file, self.line, self.columns[index], message, self.text)
        return error.shifted(self.shift)

    def standing_for(self, text: bytes, index: int) -> "SourceLine":
        """A line of generated `text`, all of whose places are this line's byte `index`."""
        place = self._replace(data=self.data[:index])
        return self._replace(data=text, code=text, notes=(), parts=((0, place, index),))

    def warning(self, index: int, message: str) -> Diagnostic:
        """A warning at the byte `index` of `data`."""
        return self.error(index, message)._replace(warning=True)
