"""The files of any disk or tape that we can read, behind one class. Nothing here writes."""

import re

from atari.disk import containers, dos2_family, filesystems, spartados
from atari.disk.image import DiskError, Image, unpacked
from atari.disk.tree import Contents, File, LimitedImage
from atari.disk.vtoc import Vtoc

UNCLOSED = "it was never closed, so its end may be missing"
"""The warning for a file that has the mark ``unclosed``."""

_NAMES_IN_A_MESSAGE = 64


class Volume:
    """A disk or a tape, read whole. `data` is an ATR, XFD or CAS file, which may be gzipped.

    `name` is what errors call it. Raises `DiskError` if it has no file system that we know. A
    damaged one opens, and gives the files that are whole.
    """

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.image: Image | None = None
        """The sectors. A tape has none."""
        self.free_sectors: int | None = None
        """None if the disk does not say."""
        self.system: str | None = None
        """The file system's name, if it is known and is not DOS 2."""
        data = unpacked(data, name)
        if containers.kind(data) == containers.TAPE:
            from atari.disk import tape

            contents = tape.contents(data, name)
        else:
            self.image = Image(data, name, partial=True)
            contents = self._read_disk(LimitedImage(data, name, partial=True))
        self._files = contents.files
        self.folders = contents.folders
        self.errors = contents.errors
        """One for each part that may hold files which could not be listed."""

    def files(self) -> list[File]:
        """Every file, in the order of the directories."""
        return self._files

    def find(self, name: str) -> File:
        """The first file with that path, in either case. Raises `DiskError` if there is none."""
        for spelling in (name, name.upper(), plain_path(name), plain_path(name).upper()):
            for file in self._files:
                if file.name == spelling:
                    return file
        cause = f"no such file; the {self.medium} holds {self.names() or 'no files'}"
        if self.errors:
            cause += f"; not all of it was read ({self.errors[0].place}: {self.errors[0].cause})"
        raise DiskError(self.name, name, cause)

    def read(self, name: str | File) -> bytes:
        """The content of a file. Raises `DiskError` if it is missing or damaged."""
        file = self.find(name) if isinstance(name, str) else name
        if isinstance(file.content, DiskError):
            raise file.content
        return file.content

    @property
    def medium(self) -> str:
        """``disk`` or ``tape``."""
        return "disk" if self.image else "tape"

    def names(self) -> str:
        """The files' names for a message, which a large disk must not flood."""
        listed = ", ".join(file.name for file in self._files[:_NAMES_IN_A_MESSAGE])
        more = len(self._files) - _NAMES_IN_A_MESSAGE
        return f"{listed} and {more} more" if more > 0 else listed

    def _read_disk(self, image: Image) -> Contents:
        if filesystems.is_spartados(image):
            self.system, self.free_sectors = "SpartaDOS", spartados.free_sectors(image)
            contents = spartados.contents(image)
        else:
            if filesystems.litedos_block(image):
                self.system = "LiteDOS"
            elif not filesystems.unlike_dos_2(image):
                filesystems.require_dos_2(image)
                if not image.cut_short:
                    self.free_sectors = len(Vtoc(image).available())
            elif (free := filesystems.mydos_free_sectors(image)) is not None:
                self.system, self.free_sectors = "MyDOS", free
            else:
                filesystems.require_readable(image)
            contents = dos2_family.contents(image)
        if image.cut_short:
            contents.errors.insert(0, image.cut_short)
        return contents


def plain_path(path: str) -> str:
    """`path` as `File.name` spells it. The Atari's DOSes put ``>`` or a backslash between names."""
    return re.sub(r"[>\\]", "/", path).strip("/")
