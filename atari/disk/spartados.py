"""Reading the file system of SpartaDOS, which BW-DOS has too.

A file is found through its *map*: a chain of sectors, each of which holds the number of the next
map sector, that of the one before, and then the numbers of the file's data sectors. A folder is a
file of 23-byte entries, of which the first describes the folder itself and gives its length.
Sector 1 says where the map of the root folder is.
"""

import struct
from collections.abc import Iterator
from functools import partial
from math import ceil

from atari.disk import names, tree
from atari.disk.image import BOOT_SECTORS, Image

_BOOT_RECORD = struct.Struct("<9xH2xH")  # the root folder's map, the free sectors
_ENTRY = struct.Struct("<BH3s11s6x")  # flags, map, length in bytes, name; then date and time
_LOCKED, _HIDDEN, _IN_USE, _DELETED, _FOLDER, _WRITING = 0x01, 0x02, 0x08, 0x10, 0x20, 0x80
_MARKS = {_LOCKED: "locked", _HIDDEN: "hidden", _WRITING: "unclosed"}


def contents(image: Image) -> tree.Contents:
    """The files and folders."""
    root, _ = _BOOT_RECORD.unpack_from(image.read(1))
    return tree.walk(image, root, partial(_list_folder, image))


def free_sectors(image: Image) -> int:
    """As the disk states it."""
    free: int = _BOOT_RECORD.unpack_from(image.read(1))[1]
    return free


def _list_folder(image: Image, start: int, folder: str) -> Iterator[tree.Child]:
    place = folder.removesuffix("/") or "directory"
    stated = _ENTRY.unpack(_read_file(image, place, start, _ENTRY.size))[2]
    size = int.from_bytes(stated, "little")
    if size < _ENTRY.size:
        raise image.error(place, f"the folder gives its length as {size} bytes, so it is damaged")
    # Entries are taken as their sectors come, so that a break loses only those behind it.
    pending = b""
    is_first = True
    for data in _data(image, place, start, size):
        pending += data
        whole = len(pending) - len(pending) % _ENTRY.size
        for flags, first_map, length, packed_name in _ENTRY.iter_unpack(pending[:whole]):
            if is_first:
                is_first = False
            elif not flags:
                return
            elif flags & (_IN_USE | _DELETED) == _IN_USE:
                name = names.unpack(packed_name)
                yield _child(image, folder, name, flags, first_map, length)
        pending = pending[whole:]


def _child(
    image: Image, folder: str, name: str, flags: int, first_map: int, length: bytes
) -> tree.Child:
    if flags & _FOLDER:
        return tree.Child(name, first_map)
    size = int.from_bytes(length, "little")
    read = partial(_read_file, image, folder + name, first_map, size)
    marks = tuple(mark for flag, mark in _MARKS.items() if flags & flag)
    return tree.Child(name, first_map, read, ceil(size / image.sector_size), marks)


def _read_file(image: Image, name: str, first_map: int, size: int) -> bytes:
    return b"".join(_data(image, name, first_map, size))


def _data(image: Image, name: str, first_map: int, size: int) -> Iterator[bytes]:
    """The first `size` bytes of a file, a sector at a time. Raises `DiskError` where it breaks."""
    seen: set[int] = set()

    def read(number: int) -> bytes:
        place = f"{name}, sector {number}"
        if not BOOT_SECTORS < number <= image.sectors:
            raise image.error(place, "no file can lie there, so the sector map is broken")
        if number in seen:
            raise image.error(place, "the file's sector map loops back to here")
        if not image.has(number):
            raise image.error(place, "lost, since the image was cut short")
        seen.add(number)
        return image.read(number)

    done, next_map = 0, first_map
    while done < size:
        if not next_map:
            raise image.error(name, f"its sector map ends after {done} of {size} bytes")
        next_map, _, *sectors = struct.unpack(f"<{image.sector_size // 2}H", read(next_map))
        for number in sectors[: ceil((size - done) / image.sector_size)]:
            if not number:
                raise image.error(name, f"has no sector for byte {done}: it is sparse, or damaged")
            yield read(number)[: size - done]
            done += image.sector_size
