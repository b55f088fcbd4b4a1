"""The Atari's formats, as bytes in and bytes out. Nothing here starts a process.

- `atascii`, `keys`, `screen`: the characters, the keyboard, and a text screen as a value
- `listing`, `basic`: a BASIC program as text, and as tokens
- `disk`: disk images, their files, and disks that boot
- `picture`: a screen as an image
- `memory_map`: the machine's addresses, by name

Importing this package registers the codec ``atascii``.
"""

import codecs

from atari.errors import AtariError, FormatError
from atari.screen import Screen

__all__ = ["AtariError", "FormatError", "Screen"]


def _find_codec(name: str) -> codecs.CodecInfo | None:
    if name != "atascii":
        return None
    from atari.codec import INFO

    return INFO


codecs.register(_find_codec)
