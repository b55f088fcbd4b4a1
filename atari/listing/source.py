"""A line of a listing, and messages that point into it."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from atari import atascii
from atari.errors import FormatError

MAX_LINE = 4096

_EXCERPT = 76
"""How many characters of a line a message shows, so that a terminal does not wrap the mark."""


class _Fields(NamedTuple):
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


class Diagnostic(_Fields):
    """An error or a warning about one place in a file. Lines and columns count from 1.

    It unpacks as ``file, line, column, message, text, warning``, and compares by those.
    """

    code: str = ""
    """The kind of finding, such as ``missing-line``. Unlike the message, it does not change."""
    length: int = 0
    """How many characters it is about, or 0 if only the start is known."""

    def _replace(self, **fields: Any) -> Self:
        changed = super()._replace(**fields)
        changed.__dict__.update(self.__dict__)
        return changed

    def coded(self, code: str) -> Self:
        """The same with this `code`, unless it has one."""
        changed = self._replace()
        changed.code = self.code or code
        return changed

    def spanning(self, length: int) -> Self:
        """The same with this `length`."""
        changed = self._replace()
        changed.length = length
        return changed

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
    cause = f"the line is longer than the limit of {MAX_LINE} characters"
    return Diagnostic(file, line, 1, cause).coded("limit")


def coded(code: str, notes: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The notes, with `code` for each that has none."""
    return [note.coded(code) for note in notes]


def _printable(char: str) -> str:
    """Keep a file's control characters away from the terminal."""
    if char.isprintable() or char in atascii.CODES:
        return char
    return " " if char.isspace() else "\N{REPLACEMENT CHARACTER}"


class ListingError(FormatError):
    """A listing cannot be made into a program. Its message has all of the `diagnostics`."""

    dialect: str | None = None
    """The key of the dialect in which the errors were found, if it came to that."""
    layout: str = "numbered"
    """What the file was taken for: ``numbered``, ``free-form`` or ``structured``."""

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

    def error_up_to(self, index: int, end: int, message: str) -> Diagnostic:
        """An error about the bytes from `index` up to `end`."""
        error = self.error(index, message)
        line, last = self, min(end, len(self.data)) - 1
        while line.parts and last >= 0:
            offset, line, start = next(part for part in reversed(line.parts) if part[0] <= last)
            last += start - offset
        if not 0 <= last < len(line.data) or (line.file, line.line) != error[:2]:
            return error  # the text was generated, and its end is nowhere in the file
        return error.spanning(max(0, line.shift + line.columns[last + 1] - error.column))

    def standing_for(self, text: bytes, index: int) -> "SourceLine":
        """A line of generated `text`, all of whose places are this line's byte `index`."""
        place = self._replace(data=self.data[:index])
        return self._replace(data=text, code=text, notes=(), parts=((0, place, index),))

    def warning(self, index: int, message: str) -> Diagnostic:
        """A warning at the byte `index` of `data`."""
        return self.error(index, message)._replace(warning=True)
