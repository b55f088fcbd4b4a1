"""Fonts and sprites, drawn in the source or in a PNG, as the bytes that the Atari shows.

A picture here is its rows of pixels, each 1 or 0.
"""

import io
import warnings

from atari.listing import SourceLine

Picture = list[list[int]]

_CELL = 8
_PIXELS = {".": 0, "X": 1, "x": 1, "#": 1, "*": 1}
_MOST_PIXELS = 1 << 16
_HALF = 128


class BadPicture(Exception):
    """The message is the cause. `at` is the row of the source and the offset, if there is one."""

    def __init__(self, cause: str, at: tuple[SourceLine, int] | None = None) -> None:
        super().__init__(cause)
        self.at = at


def drawn(lines: list[SourceLine]) -> Picture:
    """The picture in these lines. Spaces only help the eye, and a ``'`` starts a comment."""
    picture: Picture = []
    for line in lines:
        row = []
        for at, char in enumerate(line.code.decode("latin-1").partition("'")[0]):
            if char in _PIXELS:
                row.append(_PIXELS[char])
            elif char != " ":
                raise BadPicture("expected . for a dark pixel, or X for a lit one", (line, at))
        if picture and row and len(row) != len(picture[0]):
            cause = f"this row has {len(row)} pixels, and the first has {len(picture[0])}"
            raise BadPicture(cause, (line, len(line.code) - len(line.code.lstrip())))
        if row:
            picture.append(row)
    if not picture:
        raise BadPicture("the picture has no rows")
    return picture


def from_png(data: bytes) -> Picture:
    """Lit are the opaque pixels if only one colour is opaque, and else the lighter colour's."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="error"):
            image = Image.open(io.BytesIO(data), formats=["PNG"])
        if image.width * image.height > _MOST_PIXELS:
            raise BadPicture(f"the picture has more than the limit of {_MOST_PIXELS} pixels")
        raw = image.convert("RGBA").tobytes()
    except (OSError, SyntaxError, ValueError, Warning, Image.DecompressionBombError):
        raise BadPicture("it is not a PNG, or is damaged or too large") from None
    pixels = [raw[at : at + 3] if raw[at + 3] >= _HALF else None for at in range(0, len(raw), 4)]
    colours = {pixel for pixel in pixels if pixel}
    if len(colours) > 2:
        raise BadPicture(f"the picture has {len(colours)} colours, and can have two")
    lit = max(colours, key=lambda colour: (sum(colour), colour), default=b"")
    if None not in pixels and len(colours) == 1 and sum(lit) < 3 * _HALF:
        lit = b""  # all dark
    bits = [int(pixel == lit) for pixel in pixels]
    return [bits[at : at + image.width] for at in range(0, len(bits), image.width)]


def sprite(picture: Picture) -> bytes:
    """A byte for each row. A wider picture gives one strip of eight pixels after another."""
    return b"".join(_strip(picture, left) for left in range(0, len(picture[0]), _CELL))


def font(picture: Picture) -> bytes:
    """Eight bytes for each character, from left to right and then from top to bottom."""
    width, height = len(picture[0]), len(picture)
    if width % _CELL or height % _CELL:
        raise BadPicture(f"a font is made of 8 by 8 pixels, and this is {width} by {height}")
    return b"".join(sprite(picture[top : top + _CELL]) for top in range(0, height, _CELL))


def _strip(rows: Picture, left: int) -> bytes:
    return bytes(
        sum(bit << (_CELL - 1 - x) for x, bit in enumerate(row[left : left + _CELL]))
        for row in rows
    )
