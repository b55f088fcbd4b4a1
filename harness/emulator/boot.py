"""Switching on: starts atari800 with the right ROMs, and puts the hooks in at its first frame."""

import functools
from collections.abc import Mapping, Sequence
from contextlib import suppress

from atari.disk.turbo_disk import may_start_interpreter
from atari.memory_map import BASIC_ROM
from harness.emulator import firmware, roms, turbo_machine
from harness.emulator.hooks import Hooks, chance_patches
from harness.emulator.monitor import Monitor
from harness.emulator.setup import Setup
from harness.emulator.surroundings import DISK
from harness.errors import Crash, EmulatorError

FIRST_BLANK_WITHIN = 600
"""Frames that an OS may take to reach its first vertical blank."""


def start(
    setup: Setup,
    arguments: Sequence[str],
    files: Mapping[str, bytes],
    seed: int | None,
    *,
    with_basic: bool = True,
) -> Monitor:
    """A stopped atari800 with these further arguments, and these files in its folder."""
    system, basic = (rom.image for rom in roms.as_run(setup)) if setup.strict else (None, None)
    if may_start_interpreter(files.get(DISK, b"")):
        system = turbo_machine.cured_os(setup) or system
    if _keeps_chance_in_rom(setup):
        basic = _with_chance_patches(roms.as_run(setup)[1].image)
    options, contents = setup.prepare(system, basic, basic=with_basic)
    return Monitor([*options, *arguments], {**contents, **files}, seed)


def _keeps_chance_in_rom(setup: Setup) -> bool:
    """An XL loads BASIC afresh when machine code switches it back in.

    RND may come before the next stop, at which hooks are put back. So these go in the ROM's file.
    """
    return setup.rnd is not None and setup.machine == "xl"


@functools.cache
def _with_chance_patches(image: bytes) -> bytes:
    memory = bytearray(0x10000)
    memory[BASIC_ROM.start : BASIC_ROM.stop] = image
    with suppress(ValueError):  # `hook_in` reports a BASIC that we do not know
        for address, code in chance_patches(firmware.basic(memory)).items():
            memory[address : address + len(code)] = code
    return bytes(memory[BASIC_ROM.start : BASIC_ROM.stop])


def hook_in(monitor: Monitor, setup: Setup, *, with_basic: bool = True) -> Hooks:
    """Run from power-on to the first frame, and install the hooks.

    Raises `EmulatorError`, naming the ROM, if it does not start or is not one that we can drive.
    """
    for rom in roms.as_run(setup) if setup.strict else ():
        for address, code in rom.beside.items():
            monitor.map(address, address + len(code) - 1, "RAM")
            monitor.write(address, code)
    os_name = setup.os_rom or setup.basic_rom or "the built-in OS"
    # The XL's OS adds up its ROM at power-on, so it is left whole until the first frame.
    if not _reaches_first_blank(monitor):
        raise EmulatorError(f"{os_name}: the Atari does not start with this ROM")
    if _keeps_chance_in_rom(setup):  # the hooks' places are found by the ROM's own code
        image = roms.as_run(setup)[1].image
        if monitor.memory.startswith(_with_chance_patches(image), BASIC_ROM.start):
            monitor.write(BASIC_ROM.start, image)
    try:
        system = firmware.system(monitor.memory)
    except ValueError as error:
        raise EmulatorError(f"{os_name}: {error}") from None
    try:
        is_absent = not (setup.basic_rom or any(monitor.memory[BASIC_ROM.start :][:0x1000]))
        basic = firmware.NO_BASIC if is_absent or not with_basic else firmware.basic(monitor.memory)
    except ValueError as error:
        raise EmulatorError(f"{setup.basic_rom or os_name}: {error}") from None
    hooks = Hooks(monitor.memory, system, basic)
    hooks.install(monitor)
    return hooks


def _reaches_first_blank(monitor: Monitor) -> bool:
    if (blank := firmware.find_blank(monitor.memory)) is None:
        return False
    monitor.break_at(blank)
    try:
        monitor.resume(FIRST_BLANK_WITHIN)
    except Crash:
        return False
    return monitor.registers.pc == blank
