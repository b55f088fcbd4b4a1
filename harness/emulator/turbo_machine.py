"""What Turbo-BASIC XL needs of the machine: an XL, and some tables in the OS.

Its LOG, CLOG, EXP and ``^`` read constants from fixed addresses in Atari's OS. AltirraOS before
3.49 has other bytes there, and the results are wrong without any error. Those bytes are code, so
the tables cannot just be written over them. A disk with the interpreter therefore gets all of our
own floating-point routines (see `strict`), laid out around the tables. That changes no byte of the
interpreter or of the disk, and so it works for every variant.
"""

from collections.abc import Callable

from atari.errors import ArgumentError
from atari.memory_map import OS_ROM
from harness import turbo_file
from harness.emulator import roms, strict
from harness.emulator.setup import Setup
from harness.loaded import Loaded

_LOG10_E_AT, _LOG10_E = 0xDE89, bytes.fromhex("3F 43 42 94")
"""One of those constants, 0.434294, which stands for them all."""


def matched(program: Loaded, setup: Setup, notify: Callable[[str], None]) -> Loaded:
    """`program` as this machine is to run it: packed and under Turbo-BASIC XL, if `setup` says so.

    Warnings go to `notify`. Raises `EmulatorError` if the interpreter is needed and missing, and
    `ArgumentError` if the machine cannot run it.
    """
    if setup.packed and not program.packed_map:
        from harness.packing import packed

        program = packed(program, setup.packed)
    program = program.under(setup.turbo)
    if program.interpreter:
        if setup.machine != "xl":
            raise ArgumentError(f"{program.name}: Turbo-BASIC XL needs an XL, and this is an 800")
        for note in filter(None, (turbo_file.caveat(program.interpreter), caveat(setup))):
            notify(note)
    return program


def cured_os(setup: Setup) -> bytes | None:
    """The OS with the tables put in. None if it has them, or if it is not one that we can patch."""
    if setup.machine != "xl" or not strict.has_patch(roms.os_image(setup)):
        return None
    image = roms.as_run(setup)[0].image
    return None if _has_tables(image) else strict.with_turbo_math(image, _start(image))


def caveat(setup: Setup) -> str | None:
    """What to tell the user if the OS lacks the tables, and cannot be given them."""
    if _has_tables(image := roms.os_image(setup)) or strict.has_patch(image):
        return None
    return (
        f"{setup.os_rom or 'the built-in OS'}: warning: {roms.name(image)} lacks tables that"
        " Turbo-BASIC XL reads, so LOG, CLOG, EXP and fractional powers will be wrong"
    )


def _start(image: bytes) -> int:
    return OS_ROM.stop - len(image)


def _has_tables(image: bytes) -> bool:
    return image.startswith(_LOG10_E, _LOG10_E_AT - _start(image))
