"""The machines of a trial: Atari's ROMs from a folder, the built-in ones, or a mix."""

import zlib
from pathlib import Path

from harness import files
from harness.errors import EmulatorError
from harness.process import Setup

_CHECKSUMS = {"xl": (0x1F9CD270,), "800": (0x0E86D61D, 0x3E28A1FE), "basic": (0x7D684184,)}


def setup(
    machine: str, system: str, basic: str, folder: Path | None = None, *, strict: bool = False
) -> Setup:
    """`system` and `basic` are each ``atari``, ``built-in``, or the path of an image."""
    os_rom, basic_rom = _image(system, machine, folder), _image(basic, "basic", folder)
    return Setup(machine, os_rom=os_rom, basic_rom=basic_rom, strict=strict)


def _image(choice: str, part: str, folder: Path | None) -> Path | None:
    if choice != "atari":
        return None if choice == "built-in" else Path(choice)
    for path in sorted(folder.iterdir()) if folder else ():
        if path.is_file() and zlib.crc32(files.read(path)) in _CHECKSUMS[part]:
            return path
    raise EmulatorError(f"{folder}: Atari's {part} ROM is not there")
