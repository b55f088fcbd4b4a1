"""ATASCII lines as a file, in a notation that reads back to the same bytes."""

import re
from collections.abc import Iterable
from typing import Literal

from atari import atascii
from atari.listing.reader import is_atascii

Notation = Literal["unicode", "atascii", "escaped"]
"""One of `NOTATIONS`."""
NOTATIONS: tuple[Notation, ...] = ("unicode", "atascii", "escaped")
"""What `write` can write: UTF-8 with glyphs, the Atari's own bytes, or ASCII with escapes."""


def write(lines: Iterable[bytes], notation: Notation = "unicode") -> bytes:
    """The content of a file in `notation` that holds `lines`: ATASCII, without line ends."""
    if notation == "atascii":
        end = bytes([atascii.EOL])
        data = b"".join(line + end for line in lines)
        # Inverse video before each line end can pass for UTF-8. An empty first line cannot.
        return data if not data or is_atascii(data) else end + data
    if notation == "escaped":
        return b"".join(map(_escaped, lines))
    text = "".join(map(_unicode, lines))
    if text.isascii():
        # An empty pair of brackets stands for nothing, and shows that this is no escape.
        empty = atascii.INVERSE_ON + atascii.INVERSE_OFF
        text = re.sub(r'(?<=\\)(?=[0-9A-F]{2})|(?<=\[)(?=")', empty, text, count=1)
    return text.encode()


def _unicode(line: bytes) -> str:
    kept = line.rstrip(b" ")
    return atascii.decode(kept) + atascii.VISIBLE_SPACE * (len(line) - len(kept)) + "\n"


def _escaped(line: bytes) -> bytes:
    unsafe = rb"[^\x20-\x5b\x5d-\x5fa-z|]| \Z"
    return re.sub(unsafe, lambda found: b"\\%02X" % found[0][0], line) + b"\n"
