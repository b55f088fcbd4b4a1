"""A disk image as sectors, numbered from 1. This layer knows nothing of files.

An ATR file is a 16-byte header and then the sectors. An XFD file is the sectors alone.
"""

import struct
from typing import Self

from atari.disk import containers
from atari.errors import ArgumentError, FormatError

BOOT_SECTORS, BOOT_SECTOR_SIZE = 3, 128
"""The OS reads the first sectors as 128 bytes each, whatever the density."""

DENSITIES = {"single": (720, 128), "enhanced": (1040, 128), "double": (720, 256)}
"""Sectors, and bytes in each."""

MAX_SIZE = 16 << 20
"""65,535 sectors of 256 bytes, all that a drive can address, come to a little less."""

_MAGIC = b"\x96\x02"
_HEADER = struct.Struct("<2sHHB9x")  # magic, size in paragraphs, sector size, the size's high byte
_PARAGRAPH = 16
_BOOT_SIZE = BOOT_SECTORS * BOOT_SECTOR_SIZE

# An XFD has no header, so its size gives the density. One that was cut short is recognised by a
# DOS 2 table of contents at the offset where some density has it.
_XFD = (  # size, sector size, the offset of sector 360, how it starts
    (92_160, 128, 45_952, b"\x02\xc3\x02"),
    (133_120, 128, 45_952, b"\x02\xf2\x03"),
    (183_936, 256, 91_520, b"\x02\xc3\x02"),
    (184_320, 256, 91_904, b"\x02\xc3\x02"),
)

_PADDING = 1024
"""A file transfer may have added less than this to the end of an image."""


class DiskError(FormatError):
    """A disk is damaged, or cannot do what was asked. Reads ``disk: place: cause``."""

    def __init__(self, disk: str, place: str, cause: str) -> None:
        super().__init__(disk, place, cause)
        self.disk = disk
        """The name under which the disk was opened."""
        self.place = place
        """Where the fault is: a file's name, ``sector 360`` or ``header``, for example."""
        self.cause = cause
        """What is wrong there."""

    def __str__(self) -> str:
        return f"{self.disk}: {self.place}: {self.cause}"


def is_disk(data: bytes) -> bool:
    """Whether `data` looks like a disk image, even of a format that `Disk` cannot open."""
    if data.startswith(_MAGIC) or containers.kind(data):
        return True
    # A listing may have the size of an XFD by chance, but then it is text from end to end.
    return _xfd_geometry(data) is not None and bytes(64) in data


def unpacked(data: bytes, name: str) -> bytes:
    """The image inside a gzip archive, or else `data` itself. Raises `DiskError` if it has none."""
    if containers.kind(data) != containers.GZIP:
        return data
    content = containers.gunzip(data, MAX_SIZE + 1)
    if content is None:
        raise DiskError(name, "size", f"this is {containers.GZIP}, but it is damaged or cut short")
    if len(content) > MAX_SIZE:
        cause = f"unpacks to more than the limit of {MAX_SIZE >> 20} MiB for a disk"
        raise DiskError(name, "size", cause)
    if containers.kind(content) == containers.GZIP or not is_disk(content):
        raise DiskError(name, "header", f"this is {containers.GZIP}, but not of a disk or a tape")
    return content


def require_plain(data: bytes, name: str) -> None:
    """Raise `DiskError` for a gzip archive, a tape, and any other kind that is not written to."""
    if kind := containers.kind(data):
        raise DiskError(name, "header", f"this is {kind}; only ATR and XFD images are written to")


def for_emulator(data: bytes, name: str) -> bytes:
    """The image in a form that atari800 can boot. Raises `DiskError` if there is none."""
    data = unpacked(data, name)
    kind = containers.kind(data)
    if not containers.looks_whole(data):
        raise DiskError(name, "size", f"this is {kind}, but it is damaged or cut short")
    if kind:
        return data
    if not is_disk(data):  # sectors without a header, and not as many as a floppy has
        return _header(len(data), 128 if len(data) <= _XFD[1][0] else 256) + data
    image = Image(data, name, partial=True)
    if image.unusable_header:
        raise image.unusable_header
    return image.to_atr()


class Image:
    """The sectors of an ATR or XFD image, as `Disk.image` gives them.

    `data` is the file's bytes, and `name` is what errors call it. Raises `DiskError` if it is no
    such image. With `partial`, it opens even if it was cut short or its header is damaged.
    """

    def __init__(self, data: bytes, name: str, *, partial: bool = False) -> None:
        self.name = name
        """What errors call the image."""
        self.wrong_size: DiskError | None = None
        """Set if the header states the wrong size. We then use the sectors that are there."""
        self.unusable_header: DiskError | None = None
        """Set if the header is damaged, and `partial` let the image open all the same."""
        if len(data) > MAX_SIZE:
            raise self.error("size", f"larger than the limit of {MAX_SIZE >> 20} MiB for a disk")
        try:
            self._start, size, sector_size = self._geometry(data)
        except DiskError as error:
            body = _xfd_geometry(data[_HEADER.size :])
            if not partial or not body or containers.kind(data):
                raise
            self.unusable_header, self._start = error, _HEADER.size
            size, sector_size = body
        self.sector_size = sector_size
        """128 or 256. The three boot sectors have 128 bytes in either case."""
        self._data = bytearray(data)
        self.stated_size = size
        """The bytes of sectors that the image claims to have, and that a drive would serve."""
        size = self._true_size(size, len(data) - self._start)

        self.cut_short: DiskError | None = None
        """Set if sectors are missing at the end, and `partial` let the image open."""
        if (present := len(data) - self._start) < size:
            source = "header" if self._start else "table of contents"
            cause = f"promises {size} bytes of sectors, but {present} follow: it was cut short"
            self.cut_short = self.error(source, cause)
            if not partial:
                raise self.cut_short

        # Some tools give the boot sectors of a double-density image their full 256 bytes. The
        # padding comes either after each of them or, as zeros, after all three.
        padded_size = BOOT_SECTORS * self.sector_size
        self._boot_size = _BOOT_SIZE if size % self.sector_size else padded_size
        boot = data[self._start : self._start + self._boot_size]
        spread = any(boot[_BOOT_SIZE:])
        if not self._start and self._boot_size == padded_size:  # an XFD usually pads after each
            spread |= not any(boot[BOOT_SECTOR_SIZE : self.sector_size])
        self._boot_step = self.sector_size if spread else BOOT_SECTOR_SIZE
        self.sectors: int = (
            BOOT_SECTORS + (size - self._boot_size) // self.sector_size
            if size >= self._boot_size
            else size // self.sector_size
        )
        """How many sectors the disk has, including any that were cut off."""

    @classmethod
    def blank(cls, name: str, sectors: int, sector_size: int, *, xfd: bool = False) -> Self:
        """An unformatted image of so many sectors, all zeros: an ATR, or with `xfd` an XFD."""
        if xfd:
            return cls(bytes(sectors * sector_size), name)
        size = _BOOT_SIZE + (sectors - BOOT_SECTORS) * sector_size
        return cls(_header(size, sector_size) + bytes(size), name)

    @property
    def density(self) -> str | None:
        """``single``, ``enhanced`` or ``double``, or None for a disk of any other size."""
        shape = self.sectors, self.sector_size
        return next((name for name in DENSITIES if DENSITIES[name] == shape), None)

    def has(self, number: int) -> bool:
        """Whether the disk has that sector, and it was not cut off."""
        return 1 <= number <= self.sectors and self._place(number).stop <= len(self._data)

    def read(self, number: int) -> bytes:
        """The bytes of a sector. Raises `DiskError` if the image does not have it."""
        return bytes(self._data[self._span(number)])

    def write(self, number: int, data: bytes, offset: int = 0) -> None:
        """Overwrite a sector from `offset` on. Raises `DiskError` if the image does not have it.

        `data` must fit in the rest of the sector, or else this raises `ValueError`.
        """
        sector = memoryview(self._data)[self._span(number)]
        part = sector[offset : offset + len(data)]
        if len(part) != len(data):
            raise ArgumentError(f"{len(data)} bytes at {offset} leave a sector of {len(sector)}")
        part[:] = data

    def to_bytes(self) -> bytes:
        """The image as a file. Every byte that was not written to is as it came."""
        return bytes(self._data)

    def to_atr(self) -> bytes:
        """The image as an ATR file. An XFD gains a header."""
        header = b"" if self._start else _header(len(self._data), self.sector_size)
        return header + self._data

    def to_xfd(self) -> bytes:
        """The image as an XFD file. Raises `DiskError` unless it has one of the three densities."""
        if not self.density:
            raise self.error("size", f"an XFD cannot hold {self.sectors} sectors")
        return b"".join(
            self.read(n + 1).ljust(self.sector_size, b"\0") for n in range(self.sectors)
        )

    def error(self, place: str, cause: str) -> DiskError:
        """A `DiskError` about this image, for the caller to raise."""
        return DiskError(self.name, place, cause)

    def _geometry(self, data: bytes) -> tuple[int, int, int]:
        """Where the sectors start, how many bytes they should come to, and the size of one."""
        if not data.startswith(_MAGIC):
            if other := containers.kind(data):
                is_read = other in (containers.GZIP, containers.TAPE)
                use = "changed or checked" if is_read else "read"
                raise self.error("header", f"this is {other}; only ATR and XFD images are {use}")
            if geometry := _xfd_geometry(data):
                return 0, *geometry
            cause = "not an ATR image, which starts with the bytes $96 $02, nor the size of an XFD"
            raise self.error("header", cause)
        if len(data) < _HEADER.size:
            raise self.error("header", f"cut short after {len(data)} of {_HEADER.size} bytes")
        _, low, sector_size, high = _HEADER.unpack_from(data)
        if sector_size not in (128, 256):
            raise self.error("header", f"sectors of {sector_size} bytes; only 128 and 256 are read")
        return _HEADER.size, (high << 16 | low) * _PARAGRAPH, sector_size

    def _true_size(self, stated: int, present: int) -> int:
        """The bytes of sectors to go by: the header's figure, unless it is plainly wrong."""
        # Some tools leave rubbish in the size's high byte, or the size of another density.
        high_byte_is_rubbish = stated > present > 0 and stated % (_PARAGRAPH << 16) == present
        more_sectors = present >= stated + _PADDING and present % BOOT_SECTOR_SIZE == 0
        if not (high_byte_is_rubbish or more_sectors):
            return stated
        cause = f"gives {stated} bytes of sectors, but there are {present}"
        self.wrong_size = self.error("header", cause)
        return present

    def _span(self, number: int) -> slice:
        """As `_place`, but raises `DiskError` for a sector that is not there."""
        if not 1 <= number <= self.sectors:
            raise self.error(f"sector {number}", f"the image has only {self.sectors} sectors")
        if not self.has(number):
            raise self.error(f"sector {number}", "lost, since the image was cut short")
        return self._place(number)

    def _place(self, number: int) -> slice:
        """Where a sector lies in the file."""
        if number > BOOT_SECTORS:
            start = self._start + self._boot_size + (number - BOOT_SECTORS - 1) * self.sector_size
            return slice(start, start + self.sector_size)
        start = self._start + (number - 1) * self._boot_step
        return slice(start, start + BOOT_SECTOR_SIZE)


def _header(size: int, sector_size: int) -> bytes:
    high, low = divmod(size // _PARAGRAPH, 1 << 16)
    return _HEADER.pack(_MAGIC, low, sector_size, high)


def _xfd_geometry(data: bytes) -> tuple[int, int] | None:
    """The full size and the sector size of an XFD image, or None if `data` is not one."""
    for size, sector_size, _, _ in _XFD:
        if len(data) == size:
            return size, sector_size
    for size, sector_size, offset, contents in _XFD:
        if len(data) < size and data.startswith(contents, offset):
            return size, sector_size
    return None
