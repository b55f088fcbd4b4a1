"""A program that has been read, and the disk that boots into it."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass

from atari import FormatError
from atari.basic import Program, Tokenized
from atari.disk import Disk, boot_disk, containers, dos_name
from atari.disk.boot import SYSTEM_FILE
from atari.disk.executable_disk import executable_disk
from atari.executable import Executable

_SYSTEM_FILES = ("DOS.SYS", "DUP.SYS", SYSTEM_FILE)


@dataclass(frozen=True)
class Loaded:
    """A program that is ready to go on a disk, or a disk that is ready to boot."""

    name: str
    """What the user called it."""
    stem: str
    """Its name without folder or extension, from which its name on a disk is made."""
    saved: bytes | None
    """The tokenized file, or None for a disk that does not say which file is its program."""
    image: bytes | None = None
    """The disk, if the user gave a whole one."""
    listing: Tokenized | None = None
    """Where each line stands in the file, if that was a listing."""
    origin: bytes | None = None
    """The disk that it was taken from, if the user gave ``DISK:NAME``."""
    executable: Executable | None = None
    """The program, if it is an XEX. Then nothing is `saved`."""

    @property
    def program(self) -> Program:
        """Raises `FormatError` for a disk whose program is not known."""
        return Program.from_bytes(self._tokens(), self.name)

    def refuse_executable(self) -> None:
        """Raise `FormatError` if it is an XEX."""
        if self.executable:
            raise FormatError(f"{self.name}: it is an executable (XEX), and this needs BASIC")

    def _tokens(self) -> bytes:
        self.refuse_executable()
        if self.saved is None:
            raise FormatError(f"{self.name}: {self._advice()}")
        return self.saved

    def _advice(self) -> str:
        assert self.image
        names = ", ".join(entry.name for entry in open_disk(self.image, self.name).files())
        return f"name one of this disk's files, as {self.name}:NAME; it holds {names or 'none'}"

    def disk(self, files: Mapping[str, bytes] | None = None) -> bytes:
        """An image that boots into the program, with `files` beside it."""
        if self.image is None and self.executable:
            return executable_disk(self.executable, dos_name(self.stem, "XEX"), files or {})
        if self.image is None:
            return boot_disk(self._tokens(), dos_name(self.stem, "BAS"), files or {})
        if not files:
            return self.image
        disk = Disk.from_bytes(self.image, self.name)
        for name, data in files.items():
            disk.add(name, data)
        return disk.to_bytes()

    def neighbours(self) -> dict[str, bytes]:
        """The files beside it on its own disk, which it may want to read. A DOS is left out."""
        found: dict[str, bytes] = {}
        if image := self.origin or self.image:
            disk = open_disk(image, self.name)
            own = dos_name(self.stem, "XEX" if self.executable else "BAS")
            # To see what fits beside the program.
            trial = Disk.from_bytes(self.disk() if self.executable else boot_disk(self.saved))
            for entry in disk.files():
                if entry.name not in (*_SYSTEM_FILES, own):
                    with contextlib.suppress(FormatError):  # damaged, or it does not fit
                        trial.add(entry.name, data := disk.read(entry))
                        found[entry.name] = data
        return found

    def disk_to_run(self, files: Mapping[str, bytes] | None = None) -> bytes:
        """The image to boot, with the program's neighbours. Raises `FormatError` if none would.

        Each of `files` is added, or takes the place of the disk's own file of that name.
        """
        if self.image and _has_empty_boot_sector(self.image, self.name):
            raise FormatError(f"{self.name}: its boot sector is empty, so {self._advice()}")
        if self.image and files:
            disk = Disk.from_bytes(self.image, self.name)
            for name, data in files.items():
                disk.add(name, data, replace=True, unlock=True)
            return disk.to_bytes()
        return self.disk({**(self.neighbours() if self.origin else {}), **(files or {})})


def open_disk(image: bytes, name: str) -> Disk:
    return Disk.from_bytes(image, name, partial=True)


def _has_empty_boot_sector(image: bytes, name: str) -> bool:
    return not containers.kind(image) and not any(open_disk(image, name).image.read(1))
