"""DOS 2's volume table of contents (VTOC): which sectors are free, and how many.

Sector 360 has a bitmap of the sectors below 720. On an enhanced-density disk, DOS 2.5 keeps a
second bitmap for the higher ones in sector 1024.
"""

import struct
from math import ceil
from typing import NamedTuple

from atari.disk.image import BOOT_SECTORS, Image

VTOC, VTOC2 = 360, 1024
DIRECTORY = range(361, 369)
DOS_CODE = 2

UPPER = 720
"""The first sector that DOS 2.0S cannot use. A disk has 1 to 720, but its bitmap 0 to 719."""

_START = struct.Struct("<BH")  # DOS code, sectors in all
_LOWER_DATA = (*range(BOOT_SECTORS + 1, VTOC), *range(DIRECTORY.stop, UPPER))
_UPPER_DATA = range(UPPER + 1, VTOC2)
_COPIED = slice(16, 100)  # DOS 2.5 starts its second table with this much of the first


class Bitmap(NamedTuple):
    """Where a bitmap and its count of free sectors lie, and which sectors it covers.

    A set bit is a free sector. The highest bit of each byte comes first.
    """

    sector: int
    bits_at: int
    count_at: int
    covers: range

    def free(self, image: Image) -> list[int]:
        bits = image.read(self.sector)[self.bits_at :]
        return [sector for at, sector in enumerate(self.covers) if bits[at // 8] & (0x80 >> at % 8)]

    def count(self, image: Image) -> int:
        return int.from_bytes(image.read(self.sector)[self.count_at :][:2], "little")

    def write(self, image: Image, free: set[int]) -> None:
        """Write the bits and the count together, so that they cannot disagree."""
        size = ceil(len(self.covers) / 8)
        top = self.covers.start + size * 8 - 1
        bits = sum(1 << (top - sector) for sector in free if sector in self.covers)
        image.write(self.sector, bits.to_bytes(size), self.bits_at)
        image.write(self.sector, bits.bit_count().to_bytes(2, "little"), self.count_at)


class Vtoc:
    """The table of an image.

    Its layout follows from the total that it states, since a large image may hold a small disk.
    """

    def __init__(self, image: Image) -> None:
        self._image = image
        _, self.total = _START.unpack_from(image.read(VTOC))
        self.enhanced = self.total > UPPER and image.sector_size == 128 and image.sectors >= VTOC2
        self.data_sectors = {*_LOWER_DATA, *(_UPPER_DATA if self.enhanced else ())}
        # MyDOS and some tools format a disk that differs only in putting sector 720 to use.
        if self.total == len(self.data_sectors) + 1:
            self.data_sectors.add(UPPER)
        self.maps = [Bitmap(VTOC, bits_at=10, count_at=3, covers=range(UPPER))]
        if self.enhanced:
            self.maps.append(Bitmap(VTOC2, bits_at=84, count_at=122, covers=range(UPPER, VTOC2)))
        elif UPPER in self.data_sectors:
            self.maps = [self.maps[0]._replace(covers=range(UPPER + 1))]

    def free(self) -> set[int]:
        """Every sector that the bitmaps call free."""
        return {sector for part in self.maps for sector in part.free(self._image)}

    def available(self) -> list[int]:
        """The free sectors that any DOS 2 can use, in the order in which it takes them."""
        usable = self.free() & self.data_sectors - {UPPER}
        return sorted(sector for sector in usable if sector <= self._image.sectors)

    def set_free(self, free: set[int]) -> None:
        """Mark these sectors as free, and all others as taken."""
        for part in self.maps:
            part.write(self._image, free & self.data_sectors)
        if self.enhanced:
            self._image.write(VTOC2, self._image.read(VTOC)[_COPIED])


def format_image(image: Image) -> None:
    """Write the table of an empty disk to a blank image."""
    total = len(_LOWER_DATA) + (len(_UPPER_DATA) if image.sectors >= VTOC2 else 0)
    image.write(VTOC, _START.pack(DOS_CODE, total))
    vtoc = Vtoc(image)
    vtoc.set_free(vtoc.data_sectors)
