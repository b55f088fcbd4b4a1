"""Telling DOS 2 from the other file systems.

Only a DOS 2 disk is written to. SpartaDOS, MyDOS and LiteDOS are known by their own marks. Any
other disk is read if it has a directory like DOS 2's with a whole file in it, as one has whose
table of contents has been overwritten.
"""

from atari.disk import directory
from atari.disk.image import DiskError, Image
from atari.disk.vtoc import DIRECTORY, DOS_CODE, VTOC, VTOC2

_SPARTADOS = "a SpartaDOS disk"
_SIGNATURES = (  # name, sector, the bytes at some offsets
    (_SPARTADOS, 1, {6: b"\x4c\x80", 32: b"\x11"}),
    (_SPARTADOS, 1, {6: b"\x4c\x80", 32: b"\x20"}),
    (_SPARTADOS, 1, {6: b"\x4c\x80", 32: b"\x21"}),
    ("a KBoot disk, which holds one executable", 1, {0: b"\x00\x03\x00\x07\x14\x07\x4c\x14\x07"}),
    ("a DOS 3 disk", 16, {0: bytes(14), 15: b"\xa5"}),
    ("a DOS 1 disk", VTOC, {0: b"\x01\xc5\x02"}),
)

_LARGEST_TOTAL = 1011
"""The most sectors that DOS 2 offers. MyDOS offers all but a few, on a disk of any size."""

_MYDOS_CODES = range(DOS_CODE, 36)
"""The code grows with the bitmap, which a large disk continues in the sectors below 360."""
_MYDOS_OVERHEAD = 80
"""The boot sectors, the directory and the largest bitmap come to less than this."""

_LITEDOS_CLUSTERS = (1, 2, 4, 8, 16, 32, 64)
_LITEDOS_FLAG, _LITEDOS_NAME = 0x40, b"LiteDOS"

_MYDOS_FLAGS = {
    directory.SUBDIRECTORY: "a MyDOS subdirectory",
    directory.LONG_LINKS: "a MyDOS file with 16-bit links",
}


def require_dos_2(image: Image) -> None:
    """Raise unless `image` holds a DOS 2 file system. A damaged one passes."""
    if refusal := _other_system(image) or unlike_dos_2(image):
        raise refusal


def require_writable(image: Image) -> None:
    """As `require_dos_2`, with a message for one who wants to change the disk."""
    if refusal := _other_system(image) or unlike_dos_2(image):
        raise image.error(refusal.place, f"{refusal.cause}; only DOS 2 disks are written to")


def require_readable(image: Image) -> None:
    """Raise unless `image` is a DOS 2 disk, or is like enough to have a file that we can read."""
    if refusal := _other_system(image):
        raise refusal
    if (refusal := unlike_dos_2(image)) and not _has_a_whole_file(image):
        raise refusal


def is_spartados(image: Image) -> bool:
    """Whether it has the file system of SpartaDOS and BW-DOS."""
    found = _signature(image)
    return found is not None and found[0] == _SPARTADOS


def mydos_free_sectors(image: Image) -> int | None:
    """The free sectors that a MyDOS table of contents states, or None if this is no such table."""
    code, total = _code_and_total(image)
    if code not in _MYDOS_CODES or not 0 < image.sectors - total < _MYDOS_OVERHEAD:
        return None
    is_dos_25 = code == DOS_CODE and total <= _LARGEST_TOTAL and image.sectors >= VTOC2
    free = int.from_bytes(image.read(VTOC)[3:5], "little")
    return None if is_dos_25 or free > total or _signature(image) else free


def litedos_block(image: Image) -> range:
    """The sectors of LiteDOS's table of contents and directory. Empty if it is not LiteDOS.

    The table starts with the size of a cluster, less one. One layout has its name in the table, and
    takes the cluster in which sector 360 lies. The other takes a pair of clusters, and counts the
    disk's sectors or its clusters.
    """
    code, total = _code_and_total(image)
    if code is None or (cluster := code % _LITEDOS_FLAG + 1) not in _LITEDOS_CLUSTERS:
        return range(0)
    if code >= _LITEDOS_FLAG and image.read(VTOC).startswith(_LITEDOS_NAME, 3):
        size = max(cluster, 2)
    elif code // _LITEDOS_FLAG == 1 and total in (image.sectors, image.sectors // cluster):
        size = 2 * cluster
    else:
        return range(0)
    start = VTOC - VTOC % size
    return range(start, start + size)


def _has_a_whole_file(image: Image) -> bool:
    entries = directory.entries(image, hidden=True)
    return any(directory.is_whole(image, entry) for entry in entries)


def _code_and_total(image: Image) -> tuple[int | None, int]:
    """The DOS code and the count of sectors that start the table of contents, if it is there."""
    if not image.has(DIRECTORY[0]):
        return None, 0
    table = image.read(VTOC)
    return table[0], int.from_bytes(table[1:3], "little")


def _other_system(image: Image) -> DiskError | None:
    """The error to raise if the image has the signature of another file system."""
    if found := _signature(image):
        name, sector = found
        return image.error(f"sector {sector}", f"not a DOS 2 disk, but {name}")
    return None


def _signature(image: Image) -> tuple[str, int] | None:
    """The kind of disk whose signature the image has, and the sector that shows it."""
    code, total = _code_and_total(image)
    # A file's data may look like a signature, and another system's sector 360 may start with a 2.
    if code != DOS_CODE or not 700 <= total <= image.sectors:
        for name, sector, signature in _SIGNATURES:
            data = image.read(sector) if image.has(sector) else b""
            if all(data.startswith(mark, at) for at, mark in signature.items()):
                return name, sector
    return None


def unlike_dos_2(image: Image) -> DiskError | None:
    """An error that names what DOS 2 would not have in this table of contents or directory."""
    code, total = _code_and_total(image)
    if code is None and image.cut_short:
        return image.error("directory", f"lost: the image {image.cut_short.cause}")
    if code is None:
        cause = f"not a DOS 2 disk: it ends at sector {image.sectors}{_hint(image)}"
        return image.error("directory", cause)
    if litedos_block(image):
        return image.error(f"sector {VTOC}", "not a DOS 2 disk, but a LiteDOS disk")
    if code >= DOS_CODE and max(_LARGEST_TOTAL, image.sectors - 64) < total < image.sectors:
        return image.error(f"sector {VTOC}", "not a DOS 2 disk, but a large MyDOS disk")
    if code != DOS_CODE and mydos_free_sectors(image) is not None:
        return image.error(f"sector {VTOC}", "not a DOS 2 disk, but a MyDOS disk")
    if code != DOS_CODE:
        cause = f"its table of contents starts with {code}, not {DOS_CODE}"
        if _has_a_whole_file(image):
            return image.error(f"sector {VTOC}", f"{cause}: it is damaged, or of another DOS")
        return image.error(f"sector {VTOC}", f"not a DOS 2 disk: {cause}{_hint(image)}")
    for entry in directory.entries(image):
        for flag, name in _MYDOS_FLAGS.items():
            if entry.flags & (flag | directory.DELETED) == flag:
                return image.error(entry.name, f"not a DOS 2 disk: this is {name}")
    return None


def _hint(image: Image) -> str:
    """The end of an error's message: what a disk with no known file system may be."""
    boots = image.has(1) and image.read(1)[1]
    return "; a boot-only disk, or an unknown file system" if boots else "; it may be unformatted"
