"""Disks that run an executable (an XEX), with our own loader. ``asm/executable.s`` says how.

The loader must lie where the program does not load. If there is room for the ``D:`` handler of
`atari.disk.boot` too, as there is for any program that DOS could load at $1F00 or above, the loader
lies just behind that. Otherwise it takes the first two free pages, and there is no ``D:``.
"""

from collections.abc import Iterable, Mapping

from atari import executable
from atari.disk import names
from atari.disk.boot import SYSTEM_FILE, assembled
from atari.disk.dos2 import Disk
from atari.disk.image import BOOT_SECTOR_SIZE, BOOT_SECTORS
from atari.errors import FormatError
from atari.executable import Executable, Segment
from atari.memory_map import DOSINI, INITAD, MEMLO, STACK, word

WITH_HANDLER = range(0x0700, 0x1F00)
"""What the ``D:`` handler and the loader take together."""

_LOADER_SIZE, _CASSETTE_BUFFER = 0x200, 0x400
_BOOT_SIZE = BOOT_SECTORS * BOOT_SECTOR_SIZE
_PLACES = range(0x0700, 0x9A00, 0x100)
"""Where the loader can lie: below the screen of a machine that boots with BASIC on."""
_ATR_HEADER_SIZE = 16
_FITS_SINGLE_DENSITY = 707
_SECTOR_DATA = 125
_JMP = b"\x4c"

# The fields of sector 1, as asm/executable.s lays them out.
_INIT_OFFSET = 4
_SIGNATURE_OFFSET, _SIGNATURE = 9, names.pack(SYSTEM_FILE) + b"\x81"
_NAME = slice(21, 32)


def executable_disk(program: Executable, name: str, files: Mapping[str, bytes] = {}) -> bytes:
    """An ATR image that runs `program`, stored as `name`, with `files` beside it.

    It has enhanced density if single will not do. Raises `FormatError` if they do not fit that,
    or if the program leaves no room for the loader.
    """
    record, basic_off = _loader_at(_place(program, name))
    record[_NAME] = names.pack(name)
    system = [Segment(_CASSETTE_BUFFER, basic_off), Segment.of_word(INITAD, _CASSETTE_BUFFER)]
    if has_handler(program):
        system += _handler()
    own = {SYSTEM_FILE: Executable(tuple(system)).to_bytes(), name: program.runnable().to_bytes()}
    contents = [*own.items(), *files.items()]
    disk = Disk.blank("new disk", density_for(data for _, data in contents))
    for at in range(BOOT_SECTORS):
        disk.image.write(at + 1, bytes(record[at * BOOT_SECTOR_SIZE :][:BOOT_SECTOR_SIZE]))
    for each, data in contents:
        disk.add(each, data, locked=each == SYSTEM_FILE)
    return disk.to_bytes()


def density_for(files: Iterable[bytes]) -> str:
    """``single`` if files with these contents fit that, or else ``enhanced``."""
    sectors = sum(len(data) // _SECTOR_DATA + 1 for data in files)
    return "single" if sectors <= _FITS_SINGLE_DENSITY else "enhanced"


def has_handler(program: Executable) -> bool:
    """Whether the program gets ``D:``."""
    return not program.loads_into(WITH_HANDLER)


def runs_executable(image: bytes) -> bool:
    """Whether this ATR or XFD image is one that `executable_disk` made."""
    return any(image.startswith(_SIGNATURE, at + _SIGNATURE_OFFSET) for at in (0, _ATR_HEADER_SIZE))


def program_on(disk: Disk) -> tuple[str, Executable]:
    """The name and content of what such a disk runs. Raises `FormatError` if it is damaged."""
    name = names.unpack(disk.image.read(1)[_NAME])
    return name, executable.read(disk.read(name), f"{disk.image.name}:{name}")


def has_ended(memory: bytearray) -> bool:
    """Whether it is the loader that waits for a key in this memory, since the program is over."""
    caller = word(memory, STACK + 0xFE)
    is_loader = memory.startswith(_SIGNATURE, (caller & 0xFF00) + _SIGNATURE_OFFSET)
    return is_loader and memory.startswith(_JMP, caller + 1)


def _place(program: Executable, name: str) -> int:
    if has_handler(program):
        return WITH_HANDLER.stop - _LOADER_SIZE
    for start in _PLACES:
        if not program.loads_into(range(start, start + _LOADER_SIZE)):
            return start
    raise FormatError(
        f"{name}: it leaves no two pages free for the loader,"
        f" from ${_PLACES[0]:04X} to ${_PLACES[-1] + _LOADER_SIZE - 1:04X}"
    )


def _loader_at(address: int) -> tuple[bytearray, bytes]:
    """The boot sectors and the code that switches BASIC off, for a loader at this address."""
    both = assembled("executable.bin")
    lower, higher = both[: len(both) // 2], both[len(both) // 2 :]
    pages = (address - _PLACES[0]) >> 8
    code = bytes(
        (low + (high - low) * pages) % 256 for low, high in zip(lower, higher, strict=True)
    )
    return bytearray(code[:_BOOT_SIZE]), code[_BOOT_SIZE:]


def _handler() -> list[Segment]:
    """The boot code of a BASIC disk, loaded whole. Only its `install` is called."""
    code = assembled("point.bin")
    install = word(code, _INIT_OFFSET)
    return [
        Segment(WITH_HANDLER.start, code),
        Segment.of_word(DOSINI, install),
        Segment.of_word(INITAD, install),
        Segment.of_word(MEMLO, WITH_HANDLER.stop),
    ]
