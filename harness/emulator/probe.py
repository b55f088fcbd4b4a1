"""What differs from one BASIC ROM to another, found out by trying rather than from a list."""

import functools
from dataclasses import replace

from atari.basic import tokenize
from atari.disk import boot_disk
from atari.memory_map import BASIC_ROM, STACK, STARP
from harness.emulator import roms
from harness.emulator.firmware.places import BasicTraits
from harness.emulator.machine import Machine
from harness.emulator.setup import Setup
from harness.errors import EmulatorError, ProgramError

OUTERMOST_CALL = STACK + 0xFE
"""The first return address on the 6502's stack."""

_TRIAL = "1 DIM A(1,1):A(0,1)=0:A(1,0)=1"
_ONE = bytes.fromhex("400100000000")


def traits_of(machine: Machine) -> BasicTraits:
    """Those of the interpreter that the machine runs now."""
    from_disk = machine.hooks.basic.from_disk
    return from_disk.traits if from_disk else basic_traits(machine.setup)


def reads_a_command(machine: Machine) -> bool:
    """Whether the interpreter's prompt has called the OS, and no statement."""
    return machine.word(OUTERMOST_CALL) == traits_of(machine).prompt_caller


def require_working_roms(setup: Setup) -> None:
    """Try any ROM that we do not know, and name it if it fails: that is not the program's fault."""
    if all(path is None or roms.is_ataris(path) for path in (setup.os_rom, setup.basic_rom)):
        return
    try:
        basic_traits(setup)
    except EmulatorError as error:
        if not (setup.os_rom and setup.basic_rom) or str(error).startswith(f"{setup.basic_rom}:"):
            raise
        basic_traits(replace(setup, basic_rom=None))  # raises if the OS is the one
        raise EmulatorError(f"{setup.basic_rom}: the Atari does not start with this ROM") from None


@functools.cache
def basic_traits(setup: Setup) -> BasicTraits:
    """Runs a line on a machine of its own. Raises `EmulatorError` if BASIC does not start."""
    machine = Machine(setup, boot_disk(tokenize(_TRIAL).program.to_bytes()), None)
    try:
        machine.run(1000)
        if machine.asking and machine.word(OUTERMOST_CALL) in BASIC_ROM:
            second = machine.word(STARP) + len(_ONE)
            rows_first = not machine.memory.startswith(_ONE, second)
            return BasicTraits(machine.word(OUTERMOST_CALL), rows_first)
    except ProgramError:
        pass
    finally:
        machine.close()
    raise EmulatorError(f"{setup.basic_rom or setup.os_rom}: BASIC does not start with this ROM")
