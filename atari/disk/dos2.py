"""The files of a DOS 2.0S or 2.5 disk: reading, adding and removing them."""

from math import ceil
from typing import Self

from atari.disk import directory, faults, filesystems, names
from atari.disk.directory import DELETED, DOS_2, IN_USE, LOCKED, SLOTS, WRITING, Entry
from atari.disk.image import DENSITIES, Image
from atari.disk.vtoc import UPPER, Vtoc, format_image
from atari.errors import ArgumentError

DOS_FILE = "DOS.SYS"

# DOS's boot record does not look DOS.SYS up by name. It holds a flag that the file is there, the
# file's first sector, and the bytes of data in a sector. We know the record by its JMP.
_BOOT_JUMP_AT, _BOOT_JUMP = 6, b"\x4c\x14\x07"
_BOOT_FLAG_AT, _BOOT_ROOM_AT = 14, 17


class _UnknownDensityError(ArgumentError, KeyError):
    def __str__(self) -> str:
        return f"{self.args[0]!r} is not a density: choose from {', '.join(DENSITIES)}"


class Disk:
    """The DOS 2 files on a disk image, in memory. Make one with `from_bytes` or `blank`.

    Any image opens, but the methods that deal with files raise `DiskError` if it has another file
    system. A change that is refused leaves the disk as it was.

    >>> disk = Disk.blank()
    >>> disk.add("SCORE", b"100")
    >>> disk.read("SCORE")
    b'100'
    """

    def __init__(self, image: Image) -> None:
        self.image = image
        """The disk's sectors."""

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "disk", *, partial: bool = False) -> Self:
        """Open the bytes of an ATR or XFD image. `name` is what errors call it.

        Raises `DiskError` if `data` is no such image. With `partial`, one that was cut short or has
        a damaged header opens too, and those of its files that are whole can be read.
        """
        return cls(Image(data, name, partial=partial))

    @classmethod
    def blank(cls, name: str = "disk", density: str = "single", *, xfd: bool = False) -> Self:
        """A freshly formatted disk: an ATR image, or with `xfd` an XFD.

        `name` is what errors call it. `density` is ``single``, ``enhanced`` or ``double``, and any
        other raises `KeyError`.
        """
        if density not in DENSITIES:
            raise _UnknownDensityError(density)
        image = Image.blank(name, *DENSITIES[density], xfd=xfd)
        format_image(image)
        return cls(image)

    def to_bytes(self) -> bytes:
        """The image with all changes so far, in the format in which it was opened."""
        return self.image.to_bytes()

    def files(self) -> list[Entry]:
        """The entry of each file, in the order of the directory."""
        filesystems.require_readable(self.image)
        return [entry for entry in directory.entries(self.image) if entry.is_file]

    def free_sectors(self) -> int:
        """How many sectors are left for files. One holds 125 bytes, or 253 in double density."""
        filesystems.require_dos_2(self.image)
        return len(Vtoc(self.image).available())

    def find(self, name: str) -> Entry:
        """The entry of the first file called `name`, in either case. Raises `DiskError` if none."""
        files = self.files() + faults.hidden_files(self.image)
        for spelling in (name, name.upper()):
            for entry in files:
                if entry.name == spelling:
                    return entry
        present = ", ".join(entry.name for entry in files) or "no files"
        raise self.image.error(name, f"no such file; the disk holds {present}")

    def read(self, name: str | Entry) -> bytes:
        """The content of a file, given its name, or its `Entry` if two files have one name.

        Raises `DiskError` if there is no such file, or its chain of sectors is broken.
        """
        entry = self.find(name) if isinstance(name, str) else name
        return b"".join(data for _, data in directory.chain(self.image, entry))

    def add(
        self,
        name: str,
        data: bytes,
        *,
        locked: bool = False,
        replace: bool = False,
        unlock: bool = False,
    ) -> None:
        """Store `data` as the file `name`, in the sectors that DOS would choose.

        `locked` locks the new file. An old file of that name is overwritten only with `replace`,
        and if it is locked, only with `unlock` too. Raises `DiskError` if it may not be, if the
        name is not legal (see `dos_name`), or if the disk is full or damaged.
        """
        self._require_writable()
        if not names.is_legal(name):
            raise self.image.error(name, f"not a DOS 2 name, which is {names.RULE}")
        old = next((entry for entry in self.files() if entry.name == name), None)
        if old and not replace:
            raise self.image.error(name, "the disk already has a file of that name")
        vtoc = Vtoc(self.image)
        released = self._sectors_to_free(old, unlock) if old else set()
        number = old.number if old else self._free_slot(name)
        available = sorted({*vtoc.available(), *released} - {UPPER})
        needed = ceil(len(data) / directory.room(self.image)) or 1  # an empty file has a sector
        if needed > len(available):
            cause = f"its {len(data)} bytes need {needed} sectors, but {len(available)} are free"
            raise self.image.error(name, cause)

        chain = available[:needed]
        # DOS 2.5 marks a file that DOS 2.0S cannot reach with WRITING in place of IN_USE.
        flags = DOS_2 | (WRITING if chain[-1] > UPPER else IN_USE) | (LOCKED if locked else 0)
        is_last = sum(1 for _ in directory.entries(self.image)) == number
        directory.write_chain(self.image, number, chain, data)
        directory.write_entry(self.image, Entry(number, flags, needed, chain[0], name))
        if is_last and number + 1 < SLOTS:  # end the directory here, whatever lies beyond
            directory.write_flags(self.image, number + 1, 0)
        vtoc.set_free((vtoc.free() | released).difference(chain))
        if name == DOS_FILE:
            self._boot_from(chain[0])

    def remove(self, name: str | Entry, *, unlock: bool = False) -> None:
        """Delete a file, given its name or its `Entry`.

        Raises `DiskError` if there is no such file, if it is locked and `unlock` is not given, or
        if the disk is damaged.
        """
        self._require_writable()
        entry = self.find(name) if isinstance(name, str) else name
        vtoc = Vtoc(self.image)
        vtoc.set_free(vtoc.free() | self._sectors_to_free(entry, unlock))
        directory.write_flags(self.image, entry.number, DELETED)
        if entry.name == DOS_FILE:
            self._boot_from(0)

    def _require_writable(self) -> None:
        filesystems.require_writable(self.image)
        for place, cause, harmless in faults.find(self.image):
            if not harmless:
                raise self.image.error(place, f"{cause}; a damaged disk is not written to")

    def _sectors_to_free(self, entry: Entry, unlock: bool) -> set[int]:
        """The sectors of a file that is to be removed. Raises if a lock forbids that."""
        if entry.locked and not unlock:
            raise self.image.error(entry.name, "the file is locked")
        return {sector for sector, _ in directory.chain(self.image, entry)}

    def _free_slot(self, name: str) -> int:
        slots = list(directory.entries(self.image))
        number = next((entry.number for entry in slots if entry.flags & DELETED), len(slots))
        if number == SLOTS:
            raise self.image.error(name, f"the directory is full, at {number} files")
        return number

    def _boot_from(self, first: int) -> None:
        """If the disk has DOS's boot record, give it DOS.SYS's first sector, or 0 for none."""
        record, room = self.image.read(1), directory.room(self.image)
        if record.startswith(_BOOT_JUMP, _BOOT_JUMP_AT) and record[_BOOT_ROOM_AT] == room:
            flag = self.image.sector_size // 128 if first else 0
            self.image.write(1, bytes([flag]) + first.to_bytes(2, "little"), _BOOT_FLAG_AT)


def check(disk: Disk) -> list[str]:
    """What is wrong with a disk, each finding as ``disk: place: cause``. Empty if it is sound.

    Raises `DiskError` if it is not a DOS 2 disk at all.
    """
    filesystems.require_readable(disk.image)
    return [str(disk.image.error(fault.place, fault.cause)) for fault in faults.find(disk.image)]
