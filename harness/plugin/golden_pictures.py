"""Golden pictures: one in a PNG file, and how two differ. This loads numpy and Pillow."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin

from atari import FormatError

VERSION = 1
_MARK = "pyatari picture"
"""The key of a note in the file. It says that the pixels' numbers are still those that we wrote."""
_CHANGED = (255, 0, 255)


def dumps(picture: Image.Image) -> bytes:
    """The file for `picture`, pixel for pixel."""
    notes, file = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text(_MARK, str(VERSION))
    (picture if picture.mode == "P" else picture.convert("RGB")).save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def loads(data: bytes, name: str) -> Image.Image:
    """The picture in a PNG file. Raises a `FormatError` that calls the file `name`."""
    try:
        picture = Image.open(io.BytesIO(data), formats=["PNG"])
        picture.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise FormatError(f"{name}: is not a PNG file, or is damaged") from None
    version = picture.info.get(_MARK)
    if version not in (None, str(VERSION)):
        raise FormatError(f"{name}: is of version {version!r}, and this pyatari reads {VERSION}")
    return picture if version else picture.convert("RGB")


def changed(actual: Image.Image, expected: Image.Image) -> NDArray[np.bool_]:
    """For each point of either picture, whether they differ there.

    Two screenshots are compared by their Atari colours, so that the palette does not matter.
    """
    if not actual.mode == expected.mode == "P":
        actual, expected = actual.convert("RGB"), expected.convert("RGB")
    (narrow, wide), (low, high) = map(sorted, zip(actual.size, expected.size, strict=True))
    one, other = (np.atleast_3d(np.asarray(each))[:low, :narrow] for each in (actual, expected))
    points = np.ones((high, wide), np.bool_)
    points[:low, :narrow] = (one != other).any(axis=2)
    return points


def describe(actual: Image.Image, expected: Image.Image) -> str | None:
    """How the two differ, or None if they do not."""
    if actual.size != expected.size:
        return "it is {}x{}, not {}x{}".format(*actual.size, *expected.size)
    rows, columns = np.nonzero(changed(actual, expected))
    if not len(rows):
        return None
    count = "1 pixel differs" if len(rows) == 1 else f"{len(rows):,} pixels differ"
    return f"{count}, within x {columns.min()} to {columns.max()}, y {rows.min()} to {rows.max()}"


def difference(actual: Image.Image, expected: Image.Image) -> Image.Image:
    """The expected picture in dim grey, with magenta wherever the actual one differs."""
    points = changed(actual, expected)
    canvas = np.zeros((*points.shape, 3), np.uint8)
    canvas[: expected.height, : expected.width] = np.asarray(expected.convert("L"))[..., None] // 2
    canvas[points] = _CHANGED
    return Image.fromarray(canvas)
