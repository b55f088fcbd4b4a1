"""What the subcommands that start the machine share."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from atari import Screen
from atari.compare import framed
from harness.process import MACHINES, Setup

_ROM = click.Path(path_type=Path)


def options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that choose the Atari, and hand them over as one `setup`."""

    @click.option("--machine", type=click.Choice(list(MACHINES), False), default="xl")
    @click.option("--pal", is_flag=True, help="A PAL machine, not NTSC.")
    @click.option("--os-rom", type=_ROM, help="Your own OS ROM, not the built-in AltirraOS.")
    @click.option("--basic-rom", type=_ROM, help="Your own BASIC ROM, not Altirra BASIC.")
    @click.option("--strict", is_flag=True, help="Make the built-in ROMs act as Atari's do.")
    @functools.wraps(command)
    def with_setup(
        machine: str,
        pal: bool,
        strict: bool,
        os_rom: Path | None,
        basic_rom: Path | None,
        **rest: Any,
    ) -> None:
        command(setup=Setup(machine, pal, os_rom, basic_rom, strict=strict), **rest)

    return with_setup


def arguments(setup: Setup) -> list[str]:
    """The options that give this setup."""
    words = ["--machine", setup.machine] * (setup.machine != "xl") + ["--pal"] * setup.pal
    words += ["--strict"] if setup.strict else []
    for option, rom in (("--os-rom", setup.os_rom), ("--basic-rom", setup.basic_rom)):
        words += [option, str(rom)] if rom else []
    return words


def show(screen: Screen) -> None:
    """Print a screen: as it looks on a terminal, and in our notation elsewhere."""
    click.echo(framed(screen) if sys.stdout.isatty() else str(screen))
