"""The characters that no keyboard has, by name, and how a file's notation writes each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atari import atascii
from atari.basic.editing.scanned import ScannedSource

_GRAPHICS = """heart, tee right, right bar, corner bottom right, tee left, corner top right,
    rising diagonal, falling diagonal, triangle bottom right, quarter bottom right,
    triangle bottom left, quarter top right, quarter top left, top bar, bottom bar,
    quarter bottom left, club, corner top left, horizontal line, cross, ball, bottom half, left bar,
    tee down, tee up, left half, corner bottom left, escape, cursor up, cursor down, cursor left,
    cursor right"""
_NAMES = dict(enumerate(re.split(r",\s+", _GRAPHICS))) | {
    0x60: "diamond",
    0x7B: "spade",
    0x7D: "clear screen",
    0x7E: "backspace",
    0x7F: "tab",
    0x9C: "delete line",
    0x9D: "insert line",
    0x9E: "clear tab stop",
    0x9F: "set tab stop",
    0xA0: "solid block",
    0xFD: "bell",
    0xFE: "delete character",
    0xFF: "insert character",
}
_ESCAPE = re.compile(r'\\[0-9A-F]{2}|\["')


class Character(NamedTuple):
    name: str
    byte: int
    glyph: str
    """As our notation shows it."""
    written: str
    """What to put into the file."""


def uses_escapes(source: ScannedSource, file: str) -> bool:
    """Whether a file writes ``\\7D``. One glyph would make ordinary text of all its escapes."""
    return source.form == "escaped" or any(
        _ESCAPE.search(line.source.text) and len(line.source.data) < len(line.source.text.rstrip())
        for line in source.lines_of(file)
        if line.source.text.isascii()
    )


def characters(source: ScannedSource, file: str, is_inverse: bool) -> Iterator[Character]:
    """Each special character, for a place that is inside inverse video or not."""
    as_escapes = uses_escapes(source, file)
    for byte, name in _NAMES.items():
        glyph = written = atascii.decode(bytes([byte]))
        if as_escapes:
            written = f"\\{byte:02X}"
        elif is_inverse:
            if byte | atascii.INVERSE == atascii.EOL:
                continue
            written = atascii.glyphs(bytes([byte]))
        yield Character(name, byte, glyph, written)
