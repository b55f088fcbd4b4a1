"""A text screen as a value: rows of ATASCII cells, inverse video included."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from atari import atascii
from atari.errors import ArgumentError

COLUMNS, ROWS = 40, 24

Piece = tuple[int, int, str | bytes]
"""A column, a row, and the text to put there."""


@dataclass(frozen=True, slots=True, repr=False)
class Screen:
    """What a text screen shows. It never changes, and two are equal when every cell is.

    ``Screen()`` is blank, 40 by 24, and `put` gives a copy with more on it. Columns and rows count
    from 0. Text is in the notation of `atari.atascii`, with inverse video between ``⟦`` and ``⟧``.
    Raises `ValueError` unless `cells` fills whole rows of `width`.

    >>> screen = Screen().put(2, 0, "HELLO ⟦YOU⟧")
    >>> "HELLO YOU" in screen, str(screen.region(8, 0, 3))
    (True, '⟦YOU⟧')
    """

    cells: bytes = b" " * (COLUMNS * ROWS)
    """One byte of ATASCII for each cell, row after row."""
    width: int = COLUMNS
    """The number of columns."""

    def __post_init__(self) -> None:
        if self.width < 1 or len(self.cells) % self.width:
            raise ArgumentError(f"{len(self.cells)} cells do not fill rows of {self.width}")

    @classmethod
    def from_memory(cls, codes: bytes, width: int = COLUMNS) -> Self:
        """The screen that these bytes of screen memory show.

        Screen memory holds the font's codes, not ATASCII. Raises `ValueError` unless `codes` fills
        whole rows of `width`.
        """
        return cls(codes.translate(atascii.FROM_SCREEN), width)

    @classmethod
    def from_text(cls, text: str, width: int = COLUMNS, height: int = ROWS) -> Self:
        """The screen whose ``str()`` is `text`. Short and missing rows are filled with blanks.

        Raises `ValueError` if the text does not fit, or has a character that the Atari lacks.
        """
        rows = enumerate(text.splitlines())
        blank = cls(b" " * (width * height), width)
        return blank.paint((0, row, line) for row, line in rows if line)

    @property
    def height(self) -> int:
        """The number of rows."""
        return len(self.cells) // self.width

    @property
    def rows(self) -> list[bytes]:
        """Each row as ATASCII bytes, from the top."""
        return [self.cells[at : at + self.width] for at in range(0, len(self.cells), self.width)]

    @property
    def lines(self) -> list[str]:
        """Each row as text, one character a cell. Only ``str()`` marks inverse video."""
        return [atascii.glyphs(row) for row in self.rows]

    def region(self, column: int, row: int, width: int, height: int = 1) -> Self:
        """The rectangle whose top left cell is at `column` and `row`, as a screen of its own.

        Raises `ValueError` if it reaches past an edge.
        """
        if not (0 <= column <= self.width - width and 0 <= row <= self.height - height):
            size = f"{self.width}x{self.height}"
            raise ArgumentError(f"{width}x{height} cells at {column},{row} leave the {size} screen")
        rows = self.rows[row : row + height]
        return type(self)(b"".join(cells[column : column + width] for cells in rows), width)

    def put(self, column: int, row: int, text: str | bytes) -> Self:
        """A copy with `text` written from that cell on. The column is first, as in POSITION.

        Bytes are taken as ATASCII. Raises `ValueError` if the text does not fit in its row, or has
        a character that the Atari lacks.
        """
        return self.paint([(column, row, text)])

    def paint(self, pieces: Iterable[Piece]) -> Self:
        """A copy with each (column, row, text) put on it in turn. Raises as `put` does."""
        cells, width, height = memoryview(bytearray(self.cells)), self.width, self.height
        for column, row, text in pieces:
            data = atascii.encode(text) if isinstance(text, str) else text
            size = len(data)
            if not (0 <= row < height and 0 <= column <= width - size):
                place = f"{text!r} at {column},{row}"
                raise ArgumentError(f"{place} leaves the {width}x{height} screen")
            at = row * width + column
            cells[at : at + size] = data
        return type(self)(bytes(cells), width)

    def __contains__(self, text: str) -> bool:
        """Whether one row shows `text`. Inverse video counts only if `text` marks some.

        Raises `ValueError` if `text` has a character that the Atari lacks.
        """
        wanted = atascii.encode(text)
        if atascii.INVERSE_ON in text:
            return any(wanted in row for row in self.rows)
        plain = atascii.glyphs(wanted)
        return any(plain in line for line in self.lines)

    def __str__(self) -> str:
        return "\n".join(atascii.decode(row).rstrip(" ") for row in self.rows)

    def __repr__(self) -> str:
        return f"<Screen {self.width}x{self.height} {' '.join(str(self).split())[:48]!r}>"
