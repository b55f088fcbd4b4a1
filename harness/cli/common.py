"""What the subcommands share: loading a program, guarding inputs, and notes for the user."""

import os
import sys
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

import click

from atari import Screen
from atari.compare import framed
from atari.disk import dos_name
from harness import files, programs
from harness.cli import options
from harness.cli.output import visible
from pyatari import published

EDITOR_WIDTH = 120
"""The longest line that can be typed: three rows of the screen, with the margins at its edges."""


def notify(message: str) -> None:
    """Print one line on standard error."""
    click.echo(visible(message), err=True)


def show_screen(screen: Screen) -> None:
    """Print a screen: as it looks on a terminal, and in our notation elsewhere."""
    click.echo(framed(screen) if sys.stdout.isatty() else str(screen))


def counted(number: int, noun: str) -> str:
    """Such as ``1 line`` or ``2 lines``."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def load(spec: str, form: str | None) -> programs.Loaded:
    """Load a PROGRAM argument, which may also be the README of the published video poker."""
    path = Path(spec)
    if not form and path.is_file() and published.looks_like_readme(data := files.read(path)):
        listing = published.restore(data, spec)
        notify(f"{spec}: this is the published video poker's README; restored its ten lines")
        return programs.from_bytes(listing, spec, "poker", notify)
    load_in = partial(programs.load, spec, notify, form)
    if options.has_turbo() and not options.dialect():
        return programs.preferring_turbo(load_in)
    return load_in(options.dialect())


def require_basic(program: programs.Loaded, given: Mapping[str, object]) -> None:
    """Raise a usage error if `program` is an XEX, and one of the options in `given` is set."""
    for option, value in given.items():
        if program.executable and value is not None and value is not False:
            raise click.UsageError(
                f"{option} needs BASIC, and {program.name} is an executable (XEX)"
            )


def require_distinct(output: Path, *sources: Path) -> None:
    """Raise a usage error if `output` is the same file as one of `sources`."""
    for source in sources:
        if source.is_file() and output.exists() and source.samefile(output):
            raise click.UsageError(f"writing {output} would overwrite the input {source}")


def protect_inputs(output: Path | None, program: str, *others: Path | None) -> None:
    """Refuse to write over a PROGRAM argument, the disk of ``DISK:NAME``, or other inputs."""
    if output:
        holder = Path(program.rpartition(":")[0])
        require_distinct(output, Path(program), holder, *filter(None, others))


def name_files(paths: Iterable[Path]) -> dict[str, Path]:
    """Each host file by its name on a disk."""
    named: dict[str, Path] = {}
    for path in paths:
        name = dos_name(path.name)
        if named.setdefault(name, path) != path:
            raise click.UsageError(f"{named[name]} and {path} would both be {name} on the disk")
    return named


def report_renamed(named: dict[str, Path]) -> None:
    """Tell the user of each file that has another name on the disk."""
    for name, path in named.items():
        if name != path.name.upper():
            click.echo(f"{path} is D:{name} on the disk", err=True)
