"""The machines of a trial: Atari's ROMs from a folder, the built-in ones, or a mix."""

from pathlib import Path

from harness.emulator import rom_folder
from harness.emulator.setup import Setup
from harness.errors import EmulatorError


def setup(
    machine: str, system: str, basic: str, folder: Path | None = None, *, strict: bool = False
) -> Setup:
    """`system` and `basic` are each ``atari``, ``built-in``, or the path of an image."""
    ataris = rom_folder.complete(Setup(machine), folder or "")
    os_rom = _image(system, ataris.os_rom, f"Atari's OS for the {machine}")
    basic_rom = _image(basic, ataris.basic_rom, "Atari BASIC")
    return Setup(machine, os_rom=os_rom, basic_rom=basic_rom, strict=strict, printer=False)


def _image(choice: str, ataris: Path | None, title: str) -> Path | None:
    if choice != "atari":
        return None if choice == "built-in" else Path(choice)
    if ataris is None:
        raise EmulatorError(f"--roms must name a folder that has {title}")
    return ataris
