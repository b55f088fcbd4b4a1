"""Recover D. Scott Williamson's VIDEO POKER from the copy of its README that survives on the web.

That copy is ATASCII, shown as Windows-1252 and saved as UTF-8. Undoing those steps gives most of
the ten lines. Two byte values were dropped on the way, and inverse spaces were mixed up with plain
ones: a table says where they belong. None of the program's text is kept here.
"""

import codecs
import re
import unicodedata
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from atari import FormatError
from atari.atascii import EOL

SHA256 = "b0a8c5f5256869a0e0479ea844ee040876e02e078baf351302a933b5882a25d4"
"""The digest of the restored listing: ATASCII, with $9B after each line."""

MAX_README = 1 << 20

_CLUBS, _INVERSE_MINUS, _INVERSE_SPACE = 0x90, 0xAD, 0xA0


class _Line(NamedTuple):
    """How to recognise one line of the program, and where it has lost bytes."""

    crc: int
    """The CRC-32 of the restored line. The README has other lines with the same number."""
    clubs: Sequence[int] = ()
    """This and the next two are offsets into the restored line."""
    inverse_minus: Sequence[int] = ()
    inverse_spaces: Sequence[int] = ()


_LINES = {
    1: _Line(0x87534081),
    2: _Line(
        0xD1E8003F, inverse_spaces=(*range(193, 201), *range(219, 230, 2), *range(228, 239, 2))
    ),
    3: _Line(0x5692AEE4, inverse_minus=(151,), inverse_spaces=(200, 202, 204)),
    4: _Line(0xA7A6F415),
    5: _Line(0x755E469C, clubs=range(179, 204, 2)),
    6: _Line(0x42C20BF7),
    7: _Line(0x27D52C09, inverse_spaces=(*range(230, 243, 3), *range(231, 244, 3))),
    8: _Line(0x101997F6),
    9: _Line(0x91C3DE15),
    10: _Line(0xF51953EE),
}
_SHORTEST = 190
"""The ten lines are all longer than this. The README's commentary on them is shorter."""

_TITLE = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t]*Jacks or Better VIDEO POKER\b", re.MULTILINE)
_LINE_3_MARK = "\u06f5\u0760".encode()  # four bytes that happened to be valid UTF-8
_NUMBER = re.compile(rb"(\d{1,2}) ")

_BYTE_OF = {chr(code): bytes([code]) for code in range(256)} | {
    char: bytes([code])
    for code in range(0x80, 0xA0)
    if (char := bytes([code]).decode("cp1252", "ignore"))
}


def looks_like_readme(data: bytes) -> bool:
    """Whether `data` is the README, or the ten lines pasted from it, and not a usable program."""
    if len(data) > MAX_README:
        return False
    text = _without_utf16(data)
    if b"\0" in text:  # a disk may well hold the README as one of its files
        return False
    return _LINE_3_MARK in text or (b"Williamson" in text and _TITLE.search(text) is not None)


def restore(data: bytes, name: str) -> bytes:
    """The listing that the README `data` holds, byte for byte.

    Raises `FormatError`, which starts with `name`, if a line is missing or was changed.
    """
    if len(data) > MAX_README:
        raise FormatError(f"{name}: not the VIDEO POKER README: over {MAX_README >> 20} MiB")
    found: dict[int, bytes] = {}
    altered: dict[int, int] = {}
    for place, row in enumerate(_rows(data), start=1):
        if len(row) < _SHORTEST:
            continue
        text = _decode(row)
        if (match := _NUMBER.match(text)) and (number := int(match[1])) in _LINES:
            line = _put_back_lost_bytes(text, _LINES[number])
            if zlib.crc32(line) == _LINES[number].crc:
                found[number] = line
            else:
                altered.setdefault(number, place)
    if len(found) < len(_LINES):
        raise FormatError(_explain(name, found, altered))
    listing = b"".join(found[number] + bytes([EOL]) for number in _LINES)
    import hashlib  # every command asks whether its file is the README, and few get here

    if (digest := hashlib.sha256(listing).hexdigest()) != SHA256:
        raise FormatError(f"{name}: the restored listing has SHA-256 {digest}, not {SHA256}")
    return listing


def _without_utf16(data: bytes) -> bytes:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace").encode()
    return data


def _rows(data: bytes) -> list[bytes]:
    rows = _without_utf16(data).removeprefix(codecs.BOM_UTF8).splitlines()
    return rows[0].split(bytes([EOL])) if len(rows) == 1 else rows


def _decode(row: bytes) -> bytes:
    """A row as ATASCII, without the bytes that some copies have lost, so that all are alike."""
    try:
        text = unicodedata.normalize("NFC", row.decode())
    except UnicodeDecodeError:
        pass  # still ATASCII
    else:
        # A character outside Windows-1252 is a run of ATASCII that was taken for UTF-8.
        row = b"".join(_BYTE_OF.get(char) or char.encode() for char in text)
    row = row.replace(bytes([_INVERSE_SPACE]), b" ")
    return row.translate(None, bytes([_CLUBS, _INVERSE_MINUS])).strip()


def _put_back_lost_bytes(text: bytes, line: _Line) -> bytes:
    mended = bytearray(text)
    for at in line.clubs:
        mended.insert(at, _CLUBS)
    for at in line.inverse_minus:
        mended.insert(at, _INVERSE_MINUS)
    for at in line.inverse_spaces:
        if mended[at : at + 1] == b" ":
            mended[at] = _INVERSE_SPACE
    return bytes(mended)


def _explain(name: str, found: dict[int, bytes], altered: dict[int, int]) -> str:
    if not found:
        return (
            f"{name}: none of the ten lines of VIDEO POKER is here. "
            "Give its README as plain text, with long lines not wrapped."
        )
    faults = [
        f"{name}:{altered[number]}: line {number} of the program differs from the published one"
        if number in altered
        else f"{name}: line {number} of the program is missing, wrapped or cut short"
        for number in _LINES
        if number not in found
    ]
    return "\n".join([*faults, "Save the README again from the web, unedited and as UTF-8."])
