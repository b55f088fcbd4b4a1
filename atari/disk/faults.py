"""What can be wrong with a DOS 2 file system."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from atari.disk import directory, filesystems
from atari.disk.directory import DELETED, Entry
from atari.disk.image import DiskError, Image
from atari.disk.vtoc import VTOC, Vtoc


class Fault(NamedTuple):
    """One thing that is wrong, such as a broken chain, and the file or sector where it is."""

    place: str
    cause: str
    harmless: bool = False
    """Whether it is still safe to write to the disk, as when some sectors are merely wasted."""


def find(image: Image) -> Iterator[Fault]:
    """Each fault: of the image, then of the directory, the chains and the bitmaps."""
    if image.cut_short:
        yield Fault(image.cut_short.place, image.cut_short.cause)
    if image.unusable_header:
        yield Fault(image.unusable_header.place, image.unusable_header.cause)
    if image.wrong_size:
        within_reach = Vtoc(image).total * image.sector_size < image.stated_size
        yield Fault(image.wrong_size.place, image.wrong_size.cause, harmless=within_reach)
    if unlike := filesystems.unlike_dos_2(image):
        yield Fault(unlike.place, unlike.cause)
    slots = [entry for entry in directory.entries(image) if not entry.flags & DELETED]
    files = [entry for entry in slots if entry.is_file]
    for entry in slots:
        if not entry.is_file:
            cause = f"was never closed, or is no file (flags ${entry.flags:02X})"
            yield Fault(entry.name, cause, harmless=True)
        elif any(other.name == entry.name for other in files if other.number < entry.number):
            yield Fault(entry.name, "an earlier file has the same name", harmless=True)

    walks = {entry: _walk(image, entry) for entry in files}
    owners = {sector: entry for entry, (sectors, _) in walks.items() for sector in sectors}
    for entry, (sectors, error) in walks.items():
        if error:
            # Each sector names its file, so a chain that runs into another file breaks right there.
            stop = directory.next_sector(image, sectors[-1]) if sectors else entry.first
            other = owners.get(stop, entry)
            crossed = f"the chain is crossed with that of {other.name} (DOS's error 164)"
            yield Fault(error.place, error.cause if other == entry else crossed)
        elif len(sectors) != entry.sectors:
            yield Fault(entry.name, directory.wrong_length(entry, len(sectors)), harmless=True)

    vtoc = Vtoc(image)
    if not unlike and all(image.has(part.sector) for part in vtoc.maps):
        yield from _bitmap_faults(image, vtoc, {entry: walks[entry][0] for entry in files})


def hidden_files(image: Image) -> list[Entry]:
    """Files that DOS does not list, because an unused entry comes before theirs.

    An old entry whose first sector has been freed is not one of them.
    """
    seen = sum(1 for _ in directory.entries(image))
    behind = list(directory.entries(image, hidden=True))[seen:]
    whole = [entry for entry in behind if directory.is_whole(image, entry)]
    if not whole or filesystems.unlike_dos_2(image):
        return whole
    maps = [part for part in Vtoc(image).maps if image.has(part.sector)]
    free = {sector for part in maps for sector in part.free(image)}
    return [entry for entry in whole if entry.first not in free]


def _walk(image: Image, entry: Entry) -> tuple[list[int], DiskError | None]:
    """A file's sectors as far as they can be followed, and what stopped the walk."""
    sectors = []
    try:
        for sector, _ in directory.chain(image, entry):
            sectors.append(sector)
    except DiskError as error:
        return sectors, error
    return sectors, None


def _bitmap_faults(image: Image, vtoc: Vtoc, chains: dict[Entry, list[int]]) -> Iterator[Fault]:
    """Where the table of free sectors disagrees with itself, or with the files' `chains`."""
    place, free = f"sector {VTOC}", vtoc.free()
    if vtoc.total != len(vtoc.data_sectors):
        cause = f"gives a total of {vtoc.total} sectors, not {len(vtoc.data_sectors)}"
        yield Fault(place, cause)
    for part in vtoc.maps:
        if (count := part.count(image)) != (marked := len(part.free(image))):
            cause = f"the free count is {count}, but the bitmap has {marked} free sectors"
            yield Fault(f"sector {part.sector}", cause, harmless=True)
    for entry, sectors in chains.items():
        if exposed := free.intersection(sectors):
            yield Fault(entry.name, f"in use, but free in the bitmap: {_describe_sectors(exposed)}")
        if outside := set(sectors) - vtoc.data_sectors:
            yield Fault(entry.name, f"outside the space for files: {_describe_sectors(outside)}")
    if reserved := free - vtoc.data_sectors:
        yield Fault(
            place, f"reserved, but free in the bitmap: {_describe_sectors(reserved)}", harmless=True
        )
    if lost := vtoc.data_sectors.difference(free, *chains.values()):
        yield Fault(
            place, f"taken in the bitmap, but in no file: {_describe_sectors(lost)}", harmless=True
        )
        for entry in directory.entries(image, hidden=True):
            if entry.is_file and entry not in chains and entry.first in lost:
                yield Fault(entry.name, "hidden from DOS by an empty directory entry before it")


def _describe_sectors(sectors: Collection[int]) -> str:
    """As in ``sectors 4-6, 9``."""
    starts = sorted(sector for sector in sectors if sector - 1 not in sectors)
    ends = sorted(sector for sector in sectors if sector + 1 not in sectors)
    runs = [str(a) if a == b else f"{a}-{b}" for a, b in zip(starts, ends, strict=True)]
    listed = ", ".join(runs[:8]) + (f" and more, {len(sectors)} in all" if runs[8:] else "")
    return f"sectors {listed}" if len(sectors) > 1 else f"sector {listed}"
