"""Reading DOS 2, and the two file systems that keep its directory entries and chains of sectors.

MyDOS adds folders, each a directory of eight sectors in a row, and 16-bit links for large disks.
LiteDOS has no folders. It hands out sectors in clusters, and the size of its directory follows
from theirs, so files may lie where DOS 2 has its directory.
"""

from collections.abc import Container, Iterator
from functools import partial

from atari.disk import directory, faults, filesystems, tree
from atari.disk.directory import DELETED, LONG_LINKS, SLOTS, SUBDIRECTORY, Entry
from atari.disk.image import BOOT_SECTORS, Image
from atari.disk.vtoc import DIRECTORY, VTOC


def contents(image: Image) -> tree.Contents:
    """The files and folders. A DOS 2 disk is read as a MyDOS disk that has no folders."""
    list_folder = _list_litedos if filesystems.litedos_block(image) else _list_folder
    return tree.walk(image, DIRECTORY.start, partial(list_folder, image))


def _list_folder(image: Image, start: int, folder: str) -> Iterator[tree.Child]:
    sectors = range(start, start + len(DIRECTORY))
    if folder and (start <= BOOT_SECTORS or not image.has(sectors[-1])):
        place = f"{folder.removesuffix('/')}, sector {start}"
        raise image.error(place, "no folder can lie there, or the image was cut short")
    for entry in directory.entries(image, sectors=sectors):
        if entry.flags & (SUBDIRECTORY | DELETED) == SUBDIRECTORY:
            yield tree.Child(entry.name, entry.first)
        elif entry.is_file:
            yield _file(image, entry, folder)
        elif directory.is_unclosed_but_whole(image, entry):
            yield _file(image, entry, folder, marks=("unclosed",))
    if not folder:
        for entry in faults.hidden_files(image):
            yield _file(image, entry, folder, marks=("hidden",))


def _list_litedos(image: Image, start: int, folder: str) -> Iterator[tree.Child]:
    block = filesystems.litedos_block(image)
    sectors = [*range(start, block.stop), *range(block.start, VTOC)]
    for entry in directory.entries(image, sectors=sectors):
        if entry.number >= SLOTS:  # a link has no room for so high a number
            entry = entry._replace(flags=entry.flags | LONG_LINKS)
        if entry.is_file:
            yield _file(image, entry, folder, reserved={1, *block})


def _file(
    image: Image,
    entry: Entry,
    folder: str,
    marks: tuple[str, ...] = (),
    reserved: Container[int] = directory.RESERVED,
) -> tree.Child:
    def read() -> bytes:
        chain = directory.chain(image, entry._replace(name=folder + entry.name), reserved)
        return b"".join(data for _, data in chain)

    locked = ("locked",) if entry.locked else ()
    return tree.Child(entry.name, entry.first, read, entry.sectors, locked + marks)
