"""The files of a DOS 2.0S or 2.5 disk: reading, adding and removing them."""

from typing import Self

from atari.disk import directory, faults, filesystems, names
from atari.disk.directory import DELETED, DOS_2, IN_USE, LOCKED, SLOTS, WRITING, Entry
from atari.disk.image import DENSITIES, Image
from atari.disk.vtoc import UPPER, Vtoc, format_image

DOS_FILE = "DOS.SYS"

# DOS's boot record does not look DOS.SYS up: it holds a flag, a first sector, and a sector's room.
_BOOT_JUMP_AT, _BOOT_JUMP = 6, b"\x4c\x14\x07"
_BOOT_FLAG_AT, _BOOT_ROOM_AT = 14, 17


class Disk:
    """The files on an image. One with no DOS 2 file system is refused when they are asked for.

    A change that is refused leaves the disk as it was.
    """

    def __init__(self, image: Image) -> None:
        self.image = image

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "disk", *, partial: bool = False) -> Self:
        """Open an ATR or XFD image. `name` is what errors call it.

        With `partial`, one that was cut short or has a ruined header opens too, and its whole
        files can be read.
        """
        return cls(Image(data, name, partial=partial))

    @classmethod
    def blank(cls, name: str = "disk", density: str = "single", *, xfd: bool = False) -> Self:
        """A freshly formatted disk, of single, enhanced or double density."""
        image = Image.blank(name, *DENSITIES[density], xfd=xfd)
        format_image(image)
        return cls(image)

    def to_bytes(self) -> bytes:
        return self.image.to_bytes()

    def files(self) -> list[Entry]:
        """The files, in the order of the directory."""
        filesystems.require_readable(self.image)
        return [entry for entry in directory.entries(self.image) if entry.is_file]

    def free_sectors(self) -> int:
        filesystems.require_dos_2(self.image)
        return len(Vtoc(self.image).available())

    def find(self, name: str) -> Entry:
        """The first file of that name, which may be given in lower case."""
        files = self.files() + faults.hidden_files(self.image)
        for spelling in (name, name.upper()):
            for entry in files:
                if entry.name == spelling:
                    return entry
        present = ", ".join(entry.name for entry in files) or "no files"
        raise self.image.error(name, f"no such file; the disk holds {present}")

    def read(self, name: str | Entry) -> bytes:
        """The content of a file. An `Entry` tells apart two that have one name."""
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
        """Store a file where DOS would put it.

        One of that name gives way only to `replace`, and if it is locked, only with `unlock` too.
        """
        self._require_writable()
        if not names.is_legal(name):
            raise self.image.error(name, f"not a DOS 2 name, which is {names.RULE}")
        old = next((entry for entry in self.files() if entry.name == name), None)
        if old and not replace:
            raise self.image.error(name, "the disk already has a file of that name")
        vtoc = Vtoc(self.image)
        released = self._release(old, unlock) if old else set()
        number = old.number if old else self._free_slot(name)
        available = sorted({*vtoc.available(), *released} - {UPPER})
        needed = max(1, -(-len(data) // directory.room(self.image)))  # an empty file owns a sector
        if needed > len(available):
            cause = f"its {len(data)} bytes need {needed} sectors, but {len(available)} are free"
            raise self.image.error(name, cause)

        chain = available[:needed]
        flags = DOS_2 | (WRITING if chain[-1] > UPPER else IN_USE) | (LOCKED if locked else 0)
        last = sum(1 for _ in directory.entries(self.image)) == number
        directory.write_chain(self.image, number, chain, data)
        directory.write_entry(self.image, Entry(number, flags, needed, chain[0], name))
        if last and number + 1 < SLOTS:  # whatever lay past the directory's end stays hidden
            directory.write_flags(self.image, number + 1, 0)
        vtoc.set_free((vtoc.free() | released).difference(chain))
        if name == DOS_FILE:
            self._boot_from(chain[0])

    def remove(self, name: str | Entry, *, unlock: bool = False) -> None:
        """Delete a file. A locked one goes only with `unlock`."""
        self._require_writable()
        entry = self.find(name) if isinstance(name, str) else name
        vtoc = Vtoc(self.image)
        vtoc.set_free(vtoc.free() | self._release(entry, unlock))
        directory.write_flags(self.image, entry.number, DELETED)
        if entry.name == DOS_FILE:
            self._boot_from(0)

    def _require_writable(self) -> None:
        filesystems.require_dos_2(self.image)
        for place, cause, harmless in faults.find(self.image):
            if not harmless:
                raise self.image.error(place, f"{cause}; a damaged disk is not written to")

    def _release(self, entry: Entry, unlock: bool) -> set[int]:
        """The sectors that removing a file would free."""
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
        """Tell DOS's boot record, if the disk has it, where DOS.SYS now starts. 0 is nowhere."""
        record, room = self.image.read(1), directory.room(self.image)
        if record.startswith(_BOOT_JUMP, _BOOT_JUMP_AT) and record[_BOOT_ROOM_AT] == room:
            flag = self.image.sector_size // 128 if first else 0
            self.image.write(1, bytes([flag]) + first.to_bytes(2, "little"), _BOOT_FLAG_AT)


def check(disk: Disk) -> list[str]:
    """What is wrong with a disk, each finding as ``disk: place: cause``. Empty if it is sound."""
    filesystems.require_readable(disk.image)
    return [str(disk.image.error(fault.place, fault.cause)) for fault in faults.find(disk.image)]
