"""``--strict``: patches that make atari800's built-in ROMs act as Atari's do.

The built-in Altirra ROMs forgive things at which Atari's stop, such as a POKE of 300. For each
built-in ROM that we support, `patches/` holds a file named after that ROM's CRC-32. It is a list
of segments (first address, last address, bytes), assembled from the sources in `asm/`.

A segment that lies in the ROM is written into a copy of its image, and atari800 starts with that
copy, so switching banks or a cold start cannot undo it. Any other segment lies where the Atari has
no memory, and is mapped in at power-on. The program keeps all of its RAM, and the checks run inside
the machine at full speed.
"""

import struct
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PATCHES = Path(__file__).with_name("patches")


class Patched(NamedTuple):
    """A strict ROM: its image, and the code that goes beside it, by address."""

    image: bytes
    beside: dict[int, bytes]


def _patch_file(image: bytes) -> Path:
    return PATCHES / f"{zlib.crc32(image):08x}.bin"


def has_patch(image: bytes) -> bool:
    return _patch_file(image).is_file()


def patch(image: bytes, start: int) -> Patched | None:
    """The strict form of the built-in ROM that begins at `start`, or None if we have none."""
    if not has_patch(image):
        return None
    return _apply(_patch_file(image), image, start)


def with_turbo_math(image: bytes, start: int) -> bytes:
    """A built-in OS, strict or not, with floating-point tables where Turbo-BASIC XL reads them."""
    return _apply(PATCHES / "turbo_math.bin", image, start).image


def _apply(file: Path, image: bytes, start: int) -> Patched:
    patched, beside = bytearray(image), {}
    for address, code in _segments(file.read_bytes()):
        is_chip_page = 0xD000 <= address < 0xD800  # in an XL's image, this is the self-test
        if start <= address < start + len(image) and not is_chip_page:
            patched[address - start : address - start + len(code)] = code
        else:
            beside[address] = code
    return Patched(bytes(patched), beside)


def _segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at < len(data):
        first, last = struct.unpack_from("<HH", data, at)
        end = at + 4 + last - first + 1
        yield first, data[at + 4 : end]
        at = end
