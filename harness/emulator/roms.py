"""Which OS and BASIC a machine has, told from their bytes."""

import functools
import gzip
import hashlib
import re
import zlib
from contextlib import closing
from pathlib import Path

from atari import atascii
from atari.memory_map import BASIC_ROM, CHIP_PAGES, OS_ROM
from harness.emulator import firmware, strict
from harness.emulator.monitor import Monitor
from harness.emulator.setup import Setup
from harness.errors import EmulatorError
from harness.install import emulator_version, find_emulator

REVISION_C = "Atari BASIC revision C"

_ATARI = {
    0xC1B3BB02: "Atari 400/800 OS revision A (NTSC)",
    0x72B3FED4: "Atari 400/800 OS revision A (PAL)",
    0x0E86D61D: "Atari 400/800 OS revision B",
    0x3E28A1FE: "Atari 400/800 OS revision B (variant)",
    0xC5C11546: "Atari 1200XL OS revision 10",
    0x1A1D7B1B: "Atari 1200XL OS revision 11",
    0x643BCC98: "Atari XL OS revision 1",
    0x1F9CD270: "Atari XL OS revision 2",
    0x0D477AA1: "Atari 1450XLD OS revision 3",
    0xD425A9CF: "Atari 1450XLD OS revision 3, version 4",
    0x29F133F7: "Atari XE OS revision 3",
    0x1EAF4002: "Atari XEGS OS revision 4",
    0x0E000B99: "Atari XL OS revision 5",
    0x45F47988: "Atari Arabic XE OS revision 59",
    0xF0A236D3: "Atari Arabic XE OS revision 59A",
    0x4BEC4DE2: "Atari BASIC revision A",
    0xF0202FB3: "Atari BASIC revision B",
    0x7D684184: REVISION_C,
}
"""By CRC-32."""

FORMER_NAMES = {"unknown (CRC-32 3E28A1FE)": _ATARI[0x3E28A1FE]}
"""How records of version 1 name the ROMs that we did not know then."""

_BANNERS = {
    "Altirra BASIC": re.compile(rb"Altirra 8K BASIC (\d\.\d+)"),
    "AltirraOS": re.compile(rb"AltirraOS [ -~]{0,20}?(\d\.\d+)"),
}


def name(image: bytes) -> str:
    """What an OS or BASIC ROM is, such as ``Altirra BASIC 1.55``."""
    crc = zlib.crc32(image)
    if crc in _ATARI:
        return _ATARI[crc]
    # The XL's AltirraOS holds its banner in screen codes.
    for title, banner in _BANNERS.items():
        if found := banner.search(image + image.translate(atascii.FROM_SCREEN)):
            return f"{title} {found[1].decode()}"
    return f"unknown (CRC-32 {crc:08X})"


def is_ataris(path: Path) -> bool:
    """Whether this file is one of Atari's own ROMs."""
    return checksum_of(path) in _ATARI


def checksum_of(path: Path) -> int | None:
    """The CRC-32 of a file that has the size of a ROM."""
    try:
        is_sized = path.is_file() and path.stat().st_size in (0x2000, 0x2800, 0x4000)
        return zlib.crc32(path.read_bytes()) if is_sized else None
    except OSError:
        return None


def in_use(setup: Setup) -> dict[str, str]:
    """The version of the ``emulator``, and the names of the ``os`` and the ``basic``."""
    return {
        "emulator": _version(find_emulator()),
        "os": name(os_image(setup)),
        "basic": name(basic_image(setup)),
    }


def checksums(setup: Setup) -> dict[str, str]:
    """The SHA-256 of the ``os`` and the ``basic`` as they run, so with any strict patches."""
    found = {}
    for part, rom in zip(("os", "basic"), as_run(setup), strict=True):
        found[part] = hashlib.sha256(rom.image + b"".join(rom.beside.values())).hexdigest()
    return found


def os_image(setup: Setup) -> bytes:
    if setup.os_rom:
        return setup.prepare()[1]["os.img"]
    return _built_in(find_emulator(), setup.machine)[0]


def basic_image(setup: Setup) -> bytes:
    if setup.basic_rom:
        return setup.prepare()[1]["basic.img"]
    return _built_in(find_emulator(), setup.machine)[1]


def statement_fetch(setup: Setup) -> int:
    """Where this BASIC begins a statement. Raises `EmulatorError` for one that we do not know."""
    image = basic_image(setup)
    if address := firmware.statement_fetch(image):
        return address
    raise EmulatorError(
        f"{setup.basic_rom or 'the built-in BASIC'}: coverage and profiles need Altirra BASIC or"
        f" {REVISION_C}, and this ROM is {name(image)}"
    )


def as_run(setup: Setup) -> tuple[strict.Patched, strict.Patched]:
    """The OS and the BASIC, made strict if the setup asks for that."""
    system, basic = os_image(setup), basic_image(setup)
    if not setup.strict:
        return strict.Patched(system, {}), strict.Patched(basic, {})
    return (
        _strict(system, OS_ROM.stop - len(system), setup.os_rom),
        _strict(basic, BASIC_ROM.start, setup.basic_rom),
    )


def can_be_strict(setup: Setup) -> bool:
    """Whether each ROM is Atari's, or one that we have patches for."""
    images = os_image(setup), basic_image(setup)
    return all(zlib.crc32(image) in _ATARI or strict.has_patch(image) for image in images)


def _strict(image: bytes, start: int, path: Path | None) -> strict.Patched:
    if zlib.crc32(image) in _ATARI:
        return strict.Patched(image, {})
    if patched := strict.patch(image, start):
        return patched
    raise EmulatorError(
        f"{path or find_emulator()}: --strict cannot make {name(image)} act as Atari's ROM."
        " It knows the ROMs that are built into atari800 4.2.0, 5.0.0, 5.2.0 and 7.1.2"
    )


_version = functools.cache(emulator_version)


@functools.cache
def _built_in(emulator: str, machine: str) -> tuple[bytes, bytes]:
    """The OS and the BASIC that `emulator` has built in, without its patches or ours."""
    options, contents = Setup(machine).prepare()
    with closing(Monitor([*options, "-nopatchall"], contents)) as monitor:
        memory = bytes(monitor.memory)
        if machine == "800":
            return memory[OS_ROM.start :], memory[BASIC_ROM.start : BASIC_ROM.stop]
        # An XL hides its BASIC and a part of its OS. A state file has both: after the memory and
        # its map come BASIC, the RAM under it, and the OS.
        state = gzip.decompress(monitor.save_state())
    basic = state.index(memory[: CHIP_PAGES.start]) + 2 * len(memory)
    system = basic + 0x4000
    return state[system : system + 0x4000], state[basic : basic + 0x2000]
