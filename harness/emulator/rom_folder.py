"""Finds Atari's ROMs in the user's folder, by checksum, whatever the files are called."""

import os
from dataclasses import replace
from os import PathLike
from pathlib import Path

from harness.emulator import roms
from harness.emulator.setup import Setup
from harness.errors import EmulatorError

VARIABLE = "PYATARI_ROMS"

# CRC-32s, the best first. `roms` has their names.
_SYSTEMS = {
    "xl": (0x1F9CD270, 0x29F133F7, 0x643BCC98),
    "800": (0x0E86D61D, 0x3E28A1FE, 0xC1B3BB02, 0x72B3FED4),
}
_BASICS = (0x7D684184, 0xF0202FB3, 0x4BEC4DE2)


def complete(setup: Setup, folder: str | PathLike[str] | None) -> Setup:
    """`setup`, with ROMs from `folder` for those that it does not name.

    None stands for the folder that PYATARI_ROMS names, and the empty string for no folder. What
    the folder lacks stays built in. Raises `EmulatorError` if it has nothing for this machine.
    """
    name = os.environ.get(VARIABLE, "") if folder is None else os.fspath(folder)
    if not name:
        return setup
    path, place = Path(name).expanduser(), f"{name} (from {VARIABLE})" if folder is None else name
    try:
        found = {roms.checksum_of(file): file for file in sorted(path.iterdir(), reverse=True)}
    except OSError as error:
        raise EmulatorError(f"{place}: cannot read the folder of ROMs: {error.strerror}") from None
    os_rom = setup.os_rom or next((found[n] for n in _SYSTEMS[setup.machine] if n in found), None)
    basic_rom = setup.basic_rom or next((found[n] for n in _BASICS if n in found), None)
    if not (os_rom or basic_rom):
        raise EmulatorError(
            f"{place}: no file here has the checksum of Atari BASIC, or of Atari's OS for the"
            f" {setup.machine}. Give any other ROM with --os-rom or --basic-rom"
        )
    return replace(setup, os_rom=os_rom, basic_rom=basic_rom, folder=path)


def on_machine(setup: Setup, machine: str, pal: bool) -> Setup:
    """The same choice of ROMs on another machine, which may need another OS from the folder."""
    moved = replace(setup, machine=machine, pal=pal)
    if machine == setup.machine or setup.folder is None:
        return moved
    if setup.os_rom and setup.os_rom.parent == setup.folder:
        moved = replace(moved, os_rom=None)
    return complete(moved, setup.folder)


def stand_in(setup: Setup) -> str | None:
    """What to tell a user whose folder has only one of the two ROMs."""
    if setup.folder is None or (setup.os_rom and setup.basic_rom):
        return None
    lacking = "Atari BASIC" if setup.os_rom else f"Atari's OS for the {setup.machine}"
    return f"{setup.folder}: {lacking} is not here, so the built-in ROM stands in for it"
