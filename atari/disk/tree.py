"""The files and folders of a disk, whatever its file system, and the walk that collects them.

A reader of a file system only lists one folder, as `Child` values. `walk` does the rest, and is
where the limits are kept: a damaged disk may have folders that contain themselves, or thousands of
entries that share one long file. Damage in one file or folder hides no other.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from atari.disk.image import DiskError, Image

MAX_ENTRIES, MAX_DEPTH = 10_000, 32
"""Files and folders on a disk, and folders within each other."""
MAX_READS = 300_000
"""Sectors read from one disk. The largest has 65,535, so only files that overlap need more."""

Path = tuple[str, ...]
"""The names from the root down. They stay apart, since a name on a disk may hold a slash."""


@dataclass(frozen=True, eq=False)
class File:
    """One file of a disk or tape."""

    path: Path
    sectors: int
    """Its length in sectors, or on a tape in records."""
    content: bytes | DiskError
    """Its bytes, or why they cannot be read."""
    marks: tuple[str, ...] = ()
    """Such as ``locked``."""

    @property
    def name(self) -> str:
        """Such as ``GAMES/PONG.BAS``."""
        return "/".join(self.path)

    @property
    def is_unclosed(self) -> bool:
        """Whether it is still marked as open for writing, so that its DOS would not open it."""
        return "unclosed" in self.marks


@dataclass
class Contents:
    """All that a disk or tape holds."""

    files: list[File] = field(default_factory=list)
    folders: list[Path] = field(default_factory=list)
    errors: list[DiskError] = field(default_factory=list)
    """One for each part that may hold files which could not be listed."""


class Child(NamedTuple):
    """A file or folder, as the directory of its folder gives it."""

    name: str
    start: int
    """The sector from which it is found."""
    read: Callable[[], bytes] | None = None
    """Gives the bytes of a file. A folder has None."""
    sectors: int = 0
    marks: tuple[str, ...] = ()


ListFolder = Callable[[int, str], Iterator[Child]]
"""Takes a folder's first sector, and its path for errors: ``GAMES/``, or nothing for the root."""


class LimitedImage(Image):
    """An image that gives `MAX_READS` sectors, and then only errors."""

    _reads = 0

    def read(self, number: int) -> bytes:
        self._reads += 1
        if self._reads > MAX_READS:
            cause = f"not read: the files overlap, and pass the limit of {MAX_READS:,} sectors"
            raise self.error(f"sector {number}", cause)
        return super().read(number)


def walk(image: Image, root: int, list_folder: ListFolder) -> Contents:
    """Read every file in and below the folder that starts at sector `root`."""
    contents = Contents()
    visited: dict[int, Path] = {}

    def visit(start: int, path: Path) -> None:
        place = "/".join(path)
        if (earlier := visited.get(start)) is not None:
            if path[: len(earlier)] == earlier:
                raise image.error(place, "the folder contains itself, so it is read only once")
            raise image.error(place, f"the same folder as {'/'.join(earlier)}; it is read once")
        if len(path) > MAX_DEPTH:
            raise image.error(place, f"deeper than the limit of {MAX_DEPTH} folders")
        visited[start] = path
        for child in list_folder(start, f"{place}/" if path else ""):
            if len(contents.files) + len(contents.folders) == MAX_ENTRIES:
                cause = f"the rest is past the limit of {MAX_ENTRIES:,} files and folders"
                raise image.error(place or "directory", cause)
            below = (*path, child.name)
            if child.read:
                content = _content_or_error(child.read)
                contents.files.append(File(below, child.sectors, content, child.marks))
            else:
                contents.folders.append(below)
                visit_or_note(child.start, below)

    def visit_or_note(start: int, path: Path) -> None:
        try:
            visit(start, path)
        except DiskError as error:
            contents.errors.append(error)

    visit_or_note(root, ())
    return contents


def _content_or_error(read: Callable[[], bytes]) -> bytes | DiskError:
    try:
        return read()
    except DiskError as error:
        return error.with_traceback(None)
