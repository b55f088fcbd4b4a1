"""DOS 2's directory, and the chain of sectors that each of its entries starts.

The directory is 64 entries in sectors 361 to 368. An entry gives a file's name, its length in
sectors and its first sector. The last three bytes of each sector are its link: the number of the
file's entry, the next sector (0 at the end), and how many bytes of the sector are data.
"""

import struct
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from atari.disk import names
from atari.disk.image import BOOT_SECTOR_SIZE, BOOT_SECTORS, DiskError, Image
from atari.disk.vtoc import DIRECTORY, VTOC

DELETED, IN_USE, LOCKED, DOS_2, WRITING = 0x80, 0x40, 0x20, 0x02, 0x01
"""The flags of a directory entry."""
SUBDIRECTORY, LONG_LINKS = 0x10, 0x04
"""MyDOS's further flags. A long link uses all 16 bits for the sector, and has no entry number."""

SLOTS = 64

RESERVED = frozenset([*range(1, BOOT_SECTORS + 1), VTOC, *DIRECTORY])
"""The sectors in which no file can lie."""

_ENTRY = struct.Struct("<BHH11s")  # flags, sectors, first sector, name
_ENTRIES_A_SECTOR = 8  # in double density too, where half of the sector goes unused
_LINK = struct.Struct(">HB")  # ends a sector: 6 bits of entry number and 10 of next; bytes used


class Entry(NamedTuple):
    """One entry of a disk's directory, as `Disk.files` and `Disk.find` give it."""

    number: int
    """Its place in the directory, from 0 to 63."""
    flags: int
    """DOS's status byte. `locked` and `is_file` read it."""
    sectors: int
    """The file's length in sectors, as the entry states it."""
    first: int
    """The number of the file's first sector."""
    name: str
    """Such as ``GAME.BAS``. A byte that cannot be printed is shown as ``?``."""

    @property
    def locked(self) -> bool:
        """Whether the file is protected from being changed or deleted."""
        return bool(self.flags & LOCKED)

    @property
    def is_file(self) -> bool:
        """Whether it is a file that was closed, and has not been deleted."""
        # IN_USE with WRITING was never closed. DOS 2.5 sets WRITING alone on a file that reaches
        # past sector 719, to hide it from DOS 2.0S.
        return self.flags & (DELETED | IN_USE | WRITING) in (IN_USE, WRITING)


def entries(
    image: Image, *, hidden: bool = False, sectors: Sequence[int] = DIRECTORY
) -> Iterator[Entry]:
    """Each entry up to the first unused one, where DOS stops. With `hidden`, all 64.

    `sectors` is for a directory that lies elsewhere, such as a MyDOS folder's.
    """
    for number in range(len(sectors) * _ENTRIES_A_SECTOR):
        sector, offset = _slot(number, sectors)
        if not image.has(sector):
            return
        flags, length, first, name = _ENTRY.unpack_from(image.read(sector), offset)
        if not (flags or hidden):
            return
        yield Entry(number, flags, length, first, names.unpack(name))


def write_entry(image: Image, entry: Entry) -> None:
    fields = _ENTRY.pack(entry.flags, entry.sectors, entry.first, names.pack(entry.name))
    sector, offset = _slot(entry.number)
    image.write(sector, fields, offset)


def write_flags(image: Image, number: int, flags: int) -> None:
    sector, offset = _slot(number)
    image.write(sector, bytes([flags]), offset)


def room(image: Image) -> int:
    """How many bytes of a file a sector holds."""
    return image.sector_size - _LINK.size


def chain(
    image: Image, entry: Entry, reserved: Container[int] = RESERVED
) -> Iterator[tuple[int, bytes]]:
    """The number and the data of each sector of a file. Raises `DiskError` where it breaks."""
    seen: set[int] = set()
    number, long_links = entry.first, entry.flags & LONG_LINKS
    while number or not seen:
        place = f"{entry.name}, sector {number}"
        is_short = number <= BOOT_SECTORS and image.sector_size > BOOT_SECTOR_SIZE
        if not 0 < number <= image.sectors or number in reserved or is_short:
            raise image.error(place, "no file can lie there, so the chain is broken")
        if number in seen:
            raise image.error(place, "the file's chain of sectors loops back to here")
        if not image.has(number):
            raise image.error(place, "lost, since the image was cut short")
        seen.add(number)
        sector = image.read(number)
        link, used = _LINK.unpack_from(sector, room(image))
        owner, following = divmod(link, 1 << 10)
        if long_links and link <= image.sectors:  # some tools set the flag, yet link as DOS 2 does
            owner, following = entry.number, link
        if owner != entry.number:
            cause = f"belongs to directory entry {owner}, not {entry.number} (DOS's error 164)"
            raise image.error(place, cause)
        if used > room(image):
            raise image.error(place, f"claims {used} bytes, but has room for {room(image)}")
        yield number, sector[:used]
        number = following
    if long_links and len(seen) != entry.sectors:  # long links have no owner to check
        raise image.error(entry.name, wrong_length(entry, len(seen)))


def wrong_length(entry: Entry, sectors: int) -> str:
    """The message for a file whose chain has another number of `sectors` than its entry says."""
    return f"the directory counts {entry.sectors} sectors, but its chain has {sectors}"


def is_whole(image: Image, entry: Entry) -> bool:
    """Whether it is a file with a chain of the stated length, which random bytes hardly are."""
    try:
        return entry.is_file and sum(1 for _ in chain(image, entry)) == entry.sectors
    except DiskError:
        return False


def is_unclosed_but_whole(image: Image, entry: Entry) -> bool:
    """Whether it is marked as open for writing, yet has all the sectors that its entry counts."""
    is_unclosed = entry.flags & (DELETED | IN_USE | WRITING) == IN_USE | WRITING
    return is_unclosed and is_whole(image, entry._replace(flags=entry.flags & ~WRITING))


def next_sector(image: Image, number: int) -> int:
    """The sector that sector `number` links to."""
    link: int = _LINK.unpack_from(image.read(number), room(image))[0]
    return link % (1 << 10)


def write_chain(image: Image, number: int, sectors: Sequence[int], data: bytes) -> None:
    """Spread `data` over `sectors`, as the file of directory entry `number`."""
    size = room(image)
    for at, (sector, following) in enumerate(zip(sectors, [*sectors[1:], 0], strict=True)):
        piece = data[at * size : (at + 1) * size]
        link = _LINK.pack(number << 10 | following, len(piece))
        image.write(sector, piece.ljust(size, b"\0") + link)


def _slot(number: int, sectors: Sequence[int] = DIRECTORY) -> tuple[int, int]:
    """The sector of a directory entry, and its offset there."""
    index, place = divmod(number, _ENTRIES_A_SECTOR)
    return sectors[index], place * _ENTRY.size
