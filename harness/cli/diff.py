"""``pyatari diff``: find input on which two programs, or one on two sets of ROMs, part."""

import sys
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

import click

from atari import atascii
from atari.compare import side_by_side
from atari.screen import COLUMNS
from harness.cli import common, machine_options, options, searching
from harness.cli.status import ENVIRONMENT, FINDING
from harness.emulator.setup import Setup
from harness.programs import Loaded
from harness.verify.explore import commands
from harness.verify.explore.commands import Budget, Difference
from harness.verify.explore.sites import in_source


class Contender(NamedTuple):
    """One of the two that are compared."""

    title: str
    program: Loaded
    setup: Setup
    spec: str | None
    """Its PROGRAM argument, or None if it is in no file."""
    form: str | None


def compare(one: Contender, other: Contender, budget: Budget, *, colour: bool) -> tuple[str, int]:
    """Search for a difference. Returns the report, and the exit status."""
    with searching.progress(budget.seconds) as show:
        sides = (one.program, one.setup), (other.program, other.setup)
        extent, difference = commands.diff(*sides, budget, show)
    if difference:
        return _describe(difference, one, other, colour=colour), FINDING
    lines = searching.set_apart(extent) + searching.never_reached(extent)
    if not extent.compared:
        lines.append(f"UNDECIDED: {one.title} and {other.title} could not be compared")
        return "\n".join(lines), ENVIRONMENT
    lines.append(
        f"PASS: no difference between {one.title} and {other.title} in"
        f" {common.counted(extent.compared, 'move')}, which reached {searching.reach(extent)}"
    )
    return "\n".join(lines), 0


def _describe(difference: Difference, one: Contender, other: Contender, *, colour: bool) -> str:
    parted, titles = difference.parted, (one.title, other.title)
    if max(map(len, titles)) > COLUMNS:
        titles = "the first", "the second"
    when = f"after {difference.keys}" if difference.keys else "before any input"
    lines = [f"{one.title} and {other.title} differ {when}"]
    first, second = parted.views
    if first.doing != second.doing:
        lines.append(f"With {one.title}, the Atari {first.doing}.")
        lines.append(f"With {other.title}, it {second.doing}.")
    if parted.aspects:
        lines.append(f"What differs: {', '.join(parted.aspects)}.")
    if first.printed != second.printed:
        lines += _first_printed_apart(first.printed, second.printed, titles)
    if first.screen.cells.strip() or second.screen.cells.strip():
        lines.append(side_by_side(first.screen, second.screen, titles, colour=colour))
    if site := difference.clock:
        maps = (each.program.source_map for each in (one, other))
        source = next((each for each in maps if in_source(each, site)), None)
        where = source.describe(site.line, site.position) if source else f"line {site.line}"
        lines.append(f"Speed alone may be the cause, as {where} reads a clock.")
    for each in (one, other):
        if each.spec:
            setup = replace(each.setup, rnd=difference.rnd)
            command = searching.run_command(each.spec, each.form, setup, difference.keys)
            lines.append(f"Repeat: {command}")
    return "\n".join(lines)


def _first_printed_apart(one: bytes, other: bytes, titles: tuple[str, str]) -> list[str]:
    """The first line on which two different printouts part, as each has it."""
    papers = (printed.split(bytes([atascii.EOL])) for printed in (one, other))
    number, pair = next(
        (number, pair) for number, pair in enumerate(zip_longest(*papers), 1) if pair[0] != pair[1]
    )
    return [
        f"Printed line {number} with {title}: {atascii.decode(line) if line else '(nothing)'}"
        for title, line in zip(titles, pair, strict=True)
    ]


@click.command("diff")
@click.argument("first", metavar="A")
@click.argument("second", metavar="[B]", required=False)
@searching.with_budget
@options.form
@machine_options.as_setup
@machine_options.with_packed
def command(first: str, second: str | None, budget: Budget, form: str | None, setup: Setup) -> None:
    """Search for input on which the programs A and B differ, and print the shortest.

    Both run with --strict. With no B, it compares A on the built-in ROMs, strict only if you say
    so, with A on those of --roms; or with --packed, A with A packed. The exit status is 1 if they
    differ.
    """
    source, strict = common.load(first, form), replace(setup, strict=True)
    program = machine_options.matched(source, setup)
    if second is None and setup.packed:
        plain = replace(strict, packed=None)
        one = Contender(first, source.under(setup.turbo), plain, first, form)
        other = Contender("the packed program", program, strict, first, form)
    elif second is not None:
        one = Contender(first, program, strict, first, form)
        rival = machine_options.matched(common.load(second, form), setup)
        other = Contender(second, rival, strict, second, form)
    elif setup.os_rom or setup.basic_rom:
        built_in = replace(setup, os_rom=None, basic_rom=None, folder=None)
        one = Contender("the built-in ROMs", program, built_in, first, form)
        other = Contender("your ROMs", program, setup, first, form)
    else:
        raise click.UsageError("give a second program, or --roms DIR to compare two sets of ROMs")
    for each in (one, other):
        each.program.refuse_executable()
    report, status = compare(one, other, budget, colour=sys.stdout.isatty())
    click.echo(report)
    raise click.exceptions.Exit(status)
