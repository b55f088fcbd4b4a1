"""Reading the files of a CAS tape image.

The image is a row of chunks, and each ``data`` chunk is a record as the OS writes it: two bytes to
measure the speed by, a type, 128 bytes of data and a checksum. A file is full records, perhaps one
that is partly filled, and an end record. A tape has no names, so its files are numbered, with an
extension for what they start like: ``FILE1.BAS``, ``FILE2.LST``, ``FILE3.DAT``.
"""

import re
import struct
from collections.abc import Iterator

from atari.basic import is_tokenized
from atari.disk import tree
from atari.disk.image import DiskError

_CHUNK = struct.Struct("<4sH2x")  # its kind, and the length of what follows
_RECORD = struct.Struct("<2sB128sB")  # sync, type, data, checksum
_SYNC = b"\x55\x55"
_FULL, _PARTIAL, _END = 0xFC, 0xFA, 0xFE

_NOISE = 16
"""Fewer bytes than this, with no sync, are a crackle between records."""
_SHORTEST_RAW_RECORD = 4 * _RECORD.size
"""An ``fsk`` chunk has two bytes for each change of tone, and a byte needs two changes or more."""

_LISTING = re.compile(rb"\d{1,5} [A-Z?]")


def contents(data: bytes, name: str) -> tree.Contents:
    """The files in their order on the tape. `name` is what errors call it."""
    found = tree.Contents()
    try:
        for records in _split_into_files(_records(data, name)):
            if len(found.files) == tree.MAX_ENTRIES:
                cause = f"the rest is past the limit of {tree.MAX_ENTRIES:,} files"
                raise DiskError(name, "size", cause)
            found.files.append(_file(records, len(found.files) + 1, name))
    except DiskError as error:
        found.errors.append(error)
    return found


def is_program(file: tree.File) -> bool:
    """Whether it starts as BASIC's CSAVE, SAVE or LIST would write it."""
    return file.name.endswith((".BAS", ".LST"))


def _records(data: bytes, name: str) -> Iterator[bytes]:
    """Each record. One that is not stored as plain bytes, and so cannot be read, is empty."""
    at, end = 0, len(data.rstrip(b"\0\x1a"))  # a file transfer may have padded it
    while at < end:
        start = at + _CHUNK.size
        kind, length = _CHUNK.unpack(data[at:start].ljust(_CHUNK.size, b"\0"))
        if not re.fullmatch(rb"[A-Za-z ]{4}", kind) or start + length > len(data):
            raise DiskError(name, f"byte {at}", "the tape image is damaged or cut short here")
        body = data[start : start + length]
        if kind == b"data" and (length >= _NOISE or body.startswith(_SYNC)):
            yield body
        elif kind == b"pwmd" or (kind == b"fsk " and length >= _SHORTEST_RAW_RECORD):
            yield b""
        at = start + length


def _split_into_files(records: Iterator[bytes]) -> Iterator[list[bytes]]:
    """A partial record ends a file too, since CLOAD reads no further and many images stop there."""
    file: list[bytes] = []
    previous = None
    try:
        for record in records:
            kind = _type(record)
            if (previous, kind) != (_PARTIAL, _END):
                file.append(record)
                if kind in (_PARTIAL, _END):
                    yield file
                    file = []
            previous = kind
    except DiskError:
        if file:
            yield file
        raise
    if file:
        yield file


def _type(record: bytes) -> int | None:
    """None if the OS would not have written it."""
    is_standard = len(record) >= _RECORD.size and record.startswith(_SYNC)
    return record[2] if is_standard and record[2] in (_FULL, _PARTIAL, _END) else None


def _file(records: list[bytes], number: int, tape: str) -> tree.File:
    head = records[0][3:] if _type(records[0]) else b""
    extension = "BAS" if is_tokenized(head) else "LST" if _LISTING.match(head) else "DAT"
    name = f"FILE{number}.{extension}"
    try:
        return tree.File((name,), len(records), _join(records, name, tape))
    except DiskError as error:
        return tree.File((name,), len(records), error)


def _join(records: list[bytes], name: str, tape: str) -> bytes:
    content = bytearray()
    for number, record in enumerate(records, 1):
        place = f"{name}, record {number}"
        if not _type(record):
            cause = "not a standard record: it is damaged, or needs a loader of its own"
            raise DiskError(tape, place, cause)
        _, kind, data, checksum = _RECORD.unpack_from(record)
        # Each carry is added back in, so the sum runs from 1 to 255.
        if (sum(record[: _RECORD.size - 1]) - 1) % 255 + 1 != checksum:
            raise DiskError(tape, place, "its checksum is wrong (the OS's error 143)")
        used = {_FULL: len(data), _PARTIAL: data[-1], _END: 0}[kind]
        if used > len(data):
            raise DiskError(tape, place, f"claims {used} bytes, but has room for {len(data)}")
        content += data[:used]
    if _type(records[-1]) == _FULL:
        raise DiskError(tape, name, "the tape stops before the file's end record")
    return bytes(content)
