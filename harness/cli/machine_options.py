"""The options that choose the Atari: from a command line to a `Setup`, and back."""

import functools
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from atari.basic.contest import CATEGORIES
from harness.cli import common, options
from harness.emulator import rom_folder, turbo_machine
from harness.emulator.setup import MACHINES, Setup
from harness.errors import EmulatorError
from harness.loaded import Loaded

roms_option = click.option(
    "--roms",
    metavar="DIR",
    help="Use the Atari ROMs in this folder; '' for the built-in ones.  [default: $PYATARI_ROMS]",
)


def as_setup(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that choose the Atari, and hand them over as one `setup`."""

    @click.option("--machine", type=click.Choice(list(MACHINES), False), default="xl")
    @click.option("--pal", is_flag=True, help="A PAL machine, not NTSC.")
    @roms_option
    @click.option(
        "--os-rom", type=options.PATH, help="Your own OS ROM, not the built-in AltirraOS."
    )
    @click.option("--basic-rom", type=options.PATH, help="Your own BASIC ROM, not Altirra BASIC.")
    @click.option("--strict", is_flag=True, help="Make the built-in ROMs act as Atari's do.")
    @click.option("--rnd", type=int, metavar="N", help="Make RND follow N alone, on any machine.")
    @click.option("--no-printer", is_flag=True, help="Attach none, so that P: gives error 138.")
    @options.turbo
    @functools.wraps(command)
    def with_setup(
        machine: str,
        pal: bool,
        roms: str | None,
        os_rom: Path | None,
        basic_rom: Path | None,
        strict: bool,
        rnd: int | None,
        no_printer: bool,
        turbo: Path | None,
        **rest: Any,
    ) -> None:
        chosen = Setup(
            machine, pal, os_rom, basic_rom, strict=strict, rnd=rnd, printer=not no_printer
        )
        setup = rom_folder.complete(replace(chosen, turbo=turbo), roms)
        if note := rom_folder.stand_in(setup):
            click.echo(note, err=True)
        command(setup=setup, **rest)

    return with_setup


def with_packed(command: Callable[..., None]) -> Callable[..., None]:
    """Add ``--packed`` to the `setup`. This goes below `as_setup`."""

    @click.option(
        "--packed",
        type=click.Choice(list(CATEGORIES), case_sensitive=False),
        metavar="CATEGORY",
        help="Run the program as it is packed for this category of the contest.",
    )
    @functools.wraps(command)
    def with_option(setup: Setup, packed: str | None, **rest: Any) -> None:
        command(setup=replace(setup, packed=packed), **rest)

    return with_option


def matched(program: Loaded, setup: Setup) -> Loaded:
    """`program` as the chosen machine is to run it. See `turbo_machine.matched`."""
    common.require_basic(program, {"--turbo": setup.turbo, "--packed": setup.packed})
    program = turbo_machine.matched(program, setup, common.notify)
    if program.left_behind:
        common.notify(
            f"{program.name}: warning: it runs from a new disk, without what is damaged or does not"
            f" fit: {', '.join(program.left_behind)}"
        )
    return program


def arguments(setup: Setup) -> list[str]:
    """The options that give this setup, as long as PYATARI_ROMS stays as it is."""
    words = [] if setup.machine == "xl" else ["--machine", setup.machine]
    words += [flag for flag, on in (("--pal", setup.pal), ("--strict", setup.strict)) if on]
    words += [] if setup.rnd is None else ["--rnd", str(setup.rnd)]
    words += [] if setup.printer else ["--no-printer"]
    words += ["--turbo", str(setup.turbo)] if setup.turbo else []
    words += ["--packed", setup.packed] if setup.packed else []
    folder, usual = str(setup.folder or ""), os.environ.get(rom_folder.VARIABLE)
    if folder != (str(Path(usual).expanduser()) if usual else ""):
        words += ["--roms", folder]
    # A ROM needs an option of its own only if the folder would not give it.
    bare = replace(setup, os_rom=None, basic_rom=None)
    with suppress(EmulatorError):
        bare = rom_folder.complete(bare, folder)
    if setup.os_rom != bare.os_rom:
        words += ["--os-rom", str(setup.os_rom)]
    if setup.basic_rom != bare.basic_rom:
        words += ["--basic-rom", str(setup.basic_rom)]
    return words
