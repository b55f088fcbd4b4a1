"""Atari executables (XEX, also called COM or OBJ): what compilers and assemblers make.

A file begins with $FF $FF, and then holds segments. Each has its first and last address, two bytes
each, and the bytes that go there; $FF $FF may come again before any of them. A segment that sets
INITAD has that routine called at once. RUNAD is called when all are loaded.
"""

import struct
from typing import NamedTuple

from atari.errors import FormatError
from atari.memory_map import INITAD, RUNAD

_MARK = b"\xff\xff"
_PADDING = b"\x00\x1a\r\n"
"""What a modem, an editor or a copy of whole sectors leaves at the end of a file."""


class Segment(NamedTuple):
    """Bytes, and where they are loaded."""

    start: int
    data: bytes

    @classmethod
    def of_word(cls, address: int, value: int) -> "Segment":
        return cls(address, value.to_bytes(2, "little"))

    def overlaps(self, addresses: range) -> bool:
        return self.start < addresses.stop and addresses.start < self.start + len(self.data)


class Executable(NamedTuple):
    """A file's segments, in the order of loading."""

    segments: tuple[Segment, ...]
    padding: int = 0
    """How many bytes of padding followed them."""

    def loads_into(self, addresses: range) -> bool:
        return any(segment.overlaps(addresses) for segment in self.segments)

    def runnable(self) -> "Executable":
        """If it sets neither RUNAD nor INITAD, it is run from its first byte, as emulators do."""
        if self.loads_into(range(RUNAD, INITAD + 2)):
            return self
        return Executable((*self.segments, Segment.of_word(RUNAD, self.segments[0].start)))

    def to_bytes(self) -> bytes:
        return _MARK + b"".join(
            struct.pack("<HH", start, start + len(data) - 1) + data for start, data in self.segments
        )


def is_executable(data: bytes) -> bool:
    """Whether `data` begins as an executable does. No listing or tokenized program does."""
    return data.startswith(_MARK)


def read(data: bytes, name: str) -> Executable:
    """The executable in `data`. Raises `FormatError`, which names the file and the byte."""
    if not is_executable(data):
        raise FormatError(f"{name}: byte 0: an executable begins with $FF $FF")
    segments: list[Segment] = []
    at, unpadded = 0, len(data.rstrip(_PADDING))

    def damaged(cause: str) -> FormatError:
        place = f"{name}: byte {at}, segment {len(segments) + 1}"
        return FormatError(f"{place}: this executable (XEX) is damaged: {cause}")

    while at < unpadded:
        if data.startswith(_MARK, at):
            at += len(_MARK)
            continue
        if len(data) < at + 4:
            raise damaged("the file ends within the segment's addresses")
        first, last = struct.unpack_from("<HH", data, at)
        if last < first:
            raise damaged(f"its last address, ${last:04X}, is below its first, ${first:04X}")
        size = last - first + 1
        content = data[at + 4 : at + 4 + size]
        if len(content) < size:
            span = f"${first:04X} to ${last:04X}"
            raise damaged(f"{span} takes {size} bytes, and the file has {len(content)} more")
        segments.append(Segment(first, content))
        at += 4 + size
    if not segments:
        raise damaged("it has no segment")
    return Executable(tuple(segments), len(data) - at)
