"""Pictures as the bytes of a file."""

import io
from collections.abc import Iterable

import numpy as np
from PIL import GifImagePlugin, Image

from atari.errors import ArgumentError

_SHORTEST, _LONGEST = 2, 0xFFFF
"""A GIF's delays, in hundredths of a second. Browsers lengthen a delay under 2."""


def _scaled(image: Image.Image, scale: int) -> Image.Image:
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def png(image: Image.Image, scale: int = 2) -> bytes:
    """The bytes of a PNG of `image`, in which each pixel is a sharp square, `scale` wide."""
    file = io.BytesIO()
    _scaled(image, scale).save(file, "PNG", optimize=True)
    return file.getvalue()


def gif(shots: Iterable[tuple[Image.Image, float]], scale: int = 2) -> bytes:
    """The bytes of a looping GIF. Each of `shots` is a picture and how many seconds it shows.

    All must have the first picture's size and palette. `scale` is as in `png`. Raises `ValueError`
    if there are no pictures.
    """
    # Pillow's own `save` would hold every picture in memory at once, so write them one by one.
    parts: list[bytes] = []
    before, due, shown = None, 0.0, 0
    for image, seconds in shots:
        pixels, box = np.asarray(image), (0, 0, *image.size)
        if before is None:
            parts += GifImagePlugin.getheader(_scaled(image, scale), info={"loop": 0})[0]
        else:  # only the part that changed
            box = Image.fromarray(pixels != before).getbbox() or (0, 0, 1, 1)
        due += 100 * seconds  # kept as a sum, so that rounding does not change the speed
        delay = min(max(round(due) - shown, _SHORTEST), _LONGEST)
        corner = (box[0] * scale, box[1] * scale)
        parts += GifImagePlugin.getdata(
            _scaled(image.crop(box), scale), corner, duration=10 * delay, disposal=1
        )
        before, shown = pixels, shown + delay
    if before is None:
        raise ArgumentError("a GIF needs at least one picture")
    return b"".join(parts) + b";"  # a GIF ends in a semicolon
