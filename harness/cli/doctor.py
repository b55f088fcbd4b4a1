"""``pyatari doctor``: what is installed, what is missing, and how to get it."""

import os
import platform
import shlex
import shutil
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import click

from harness import turbo_file
from harness.cli import common, options
from harness.cli.machine_options import roms_option
from harness.emulator import rom_folder
from harness.emulator.probe import basic_traits
from harness.emulator.roms import can_be_strict, in_use
from harness.emulator.setup import Setup
from harness.errors import EmulatorError
from harness.install import VARIABLE, emulator_version, find_emulator, own_command, packages


@click.command("doctor")
@click.option("--install", is_flag=True, help="Install what is missing, after saying what.")
@click.option("--dev", is_flag=True, help="Also require ca65, which pyatari's own tests use.")
@roms_option
@click.option(
    "--turbo",
    metavar="FILE",
    type=options.PATH,
    help="Check this Turbo-BASIC XL, or a disk that holds it.  [default: $PYATARI_TURBO]",
)
def command(install: bool, dev: bool, roms: str | None, turbo: Path | None) -> None:
    """Report what is installed, what is missing, and how to get it.

    Exits with status 3 unless there is a working atari800: the one that ATARI800 names, or else
    the one on PATH.
    """
    repair = ["doctor", "--install", *(["--dev"] if dev else [])]
    if install and (missing := _missing(dev)):
        # Root has another PATH, and must leave no byte code of its own in the user's files.
        as_root = [sys.executable, "-B", "-m", "harness", *repair]
        packages.install(missing, as_root, say=lambda text: click.echo(text, err=True))
        if still_missing := _missing(dev):
            raise EmulatorError(f"{' and '.join(still_missing)}: installed, but not found on PATH.")

    _row("pyatari", version("pyatari"), f"Python {platform.python_version()}, {sys.executable}")
    faults = []
    try:
        emulator = find_emulator()
        origin = f" (from {VARIABLE})" if os.environ.get(VARIABLE) else ""
        _row("atari800", emulator_version(emulator), emulator + origin)
    except EmulatorError as error:
        _row("atari800", "missing", "needed to run and verify programs, but not to build them")
        faults.append(str(error))
    else:
        try:
            in_use(Setup())
            basic_traits(Setup())
        except EmulatorError as error:
            faults.append(f"{emulator} cannot be driven through its monitor: {error}")
        else:
            try:
                _show_roms(roms)
            except EmulatorError as error:
                faults.append(str(error))
    try:
        _show_turbo(turbo)
    except EmulatorError as error:
        _row("Turbo", "missing", "the file that was named will not do")
        faults.append(str(error))
    if assembler := shutil.which("ca65"):
        _row("ca65", "found", assembler)
    elif dev:
        _row("ca65", "missing", "needed to assemble the boot code")
        advice = shlex.join([*own_command(), *repair])
        faults.append(f"The ca65 assembler is not on PATH. Install cc65 with:\n    {advice}")
    if faults:
        raise EmulatorError("\n".join(faults))


def _show_roms(folder: str | None) -> None:
    """The ROMs of the XL, and the OS of the 800 if that is the user's."""
    setup = rom_folder.complete(Setup(), folder)
    names = in_use(setup)
    for title, name, path in (
        ("OS", names["os"], setup.os_rom),
        ("BASIC", names["basic"], setup.basic_rom),
    ):
        _row(title, "yours" if path else "built in", f"{name}, {path}" if path else name)
    with suppress(EmulatorError):
        if path := (older := rom_folder.on_machine(setup, "800", pal=False)).os_rom:
            _row("800 OS", "yours", f"{in_use(older)['os']}, {path}")
    if can_be_strict(setup):
        _row("--strict", "works", "with these ROMs")
    else:
        _row("--strict", "missing", "pyatari has no patches for these ROMs")


def _show_turbo(path: Path | None) -> None:
    interpreter = turbo_file.read(path) if path else turbo_file.from_environment()
    if interpreter is None:
        _row("Turbo", "not set", f"to run Turbo-BASIC XL, name your copy in {turbo_file.VARIABLE}")
        return
    _row("Turbo", "yours", f"{interpreter.title}, {interpreter.name}")
    if note := turbo_file.caveat(interpreter):
        common.notify(note)


def _missing(dev: bool) -> list[str]:
    """The packages to install. None would help while ATARI800 names something else."""
    missing = []
    if not os.environ.get(VARIABLE) and not shutil.which("atari800"):
        missing.append("atari800")
    if dev and not shutil.which("ca65"):
        missing.append("cc65")
    return missing


def _row(name: str, state: str, detail: str) -> None:
    shown = click.style(f"{state:8}", fg="red" if state == "missing" else "green")
    click.echo(f"{name:9} {shown} {detail}")
