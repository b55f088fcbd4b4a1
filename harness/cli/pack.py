"""``pyatari pack``: write long, ship ten lines."""

from dataclasses import replace
from pathlib import Path

import click

from atari import listing
from atari.basic.contest import CATEGORIES, exclusion
from atari.basic.pack import DoesNotFit
from harness import files, programs
from harness.cli import options
from harness.cli.common import (
    EDITOR_WIDTH,
    cores,
    counted,
    load,
    notify,
    protect_inputs,
)
from harness.cli.output import PROGRESS_BAR, allow
from harness.packing import pack_source

_SECONDS = 10


def _verify(source: programs.Loaded, form: str | None, text: bytes, seconds: int) -> None:
    """Exit unless the packed `text` does what `source` does, as far as a search can tell."""
    # Packing itself needs no emulator, and works where there can be none.
    from harness.cli import diff, machine_options
    from harness.emulator import rom_folder
    from harness.emulator.setup import Setup
    from harness.verify.explore.commands import Budget

    setup = rom_folder.complete(Setup(strict=True, turbo=source.turbo), None)
    source = machine_options.matched(source, setup)
    packed = programs.from_bytes(
        text, "the packed program", source.stem, lambda _: None, dialect=source.program.dialect.key
    )
    packed = replace(packed, origin=source.origin or source.image, folder=source.folder)
    packed = packed.under(source.turbo)
    allow(None, PROGRESS_BAR)
    report, status = diff.compare(
        diff.Contender(source.name, source, setup, source.name, form),
        diff.Contender(packed.name, packed, setup, None, None),
        Budget(seconds, 1, cores()),
        colour=False,
    )
    click.echo(report, err=True)
    if status:
        notify(f"{source.name}: nothing was written")
        raise click.exceptions.Exit(status)


@click.command("pack")
@click.argument("source")
@options.category("Fit this category of the ten-liner contest, or fail.")
@click.option(
    "--width",
    type=click.IntRange(10, 256),
    metavar="N",
    help=f"Any number of lines of at most N characters; {EDITOR_WIDTH} without a category.",
)
@click.option("--keep-names", is_flag=True, help="Leave the variables' names as they are.")
@click.option("--optimize", is_flag=True, help="Also rewrite the code, even if it fits without.")
@click.option("--verify", is_flag=True, help="First compare the result with SOURCE, as diff does.")
@click.option(
    "--seconds",
    type=click.IntRange(0, 1_000_000),
    metavar="N",
    help=f"How long --verify searches.  [default: {_SECONDS}]",
)
@options.notation
@options.form
@options.turbo
@options.output("The listing to write, in place of standard output.", metavar="FILE")
def command(
    source: str,
    category: str | None,
    width: int | None,
    keep_names: bool,
    optimize: bool,
    verify: bool,
    seconds: int | None,
    notation: listing.Notation,
    form: str | None,
    turbo: Path | None,
    output: Path | None,
) -> None:
    """Pack SOURCE into few short lines that do the same."""
    if category and width:
        raise click.UsageError("a category has its own width: give --category or --width")
    if seconds is not None and not verify:
        raise click.UsageError("--seconds is how long --verify searches: give --verify too")
    if turbo and not verify:
        raise click.UsageError("--turbo is what --verify runs under: give --verify too")
    protect_inputs(output, source, turbo)

    width, lines = width or EDITOR_WIDTH, None
    if category:
        width, lines = CATEGORIES[category].width, CATEGORIES[category].lines
    loaded = load(source, form)
    if category and (cause := exclusion(CATEGORIES[category], loaded.program.dialect)):
        raise DoesNotFit(f"{source}: {cause}; give another category, or --width {width}")
    packed = pack_source(loaded, width, lines, keep_names=keep_names, optimize=optimize)
    if verify:
        seconds = _SECONDS if seconds is None else seconds
        _verify(loaded.under(turbo), form, listing.write(packed.lines, "unicode"), seconds)

    text = listing.write(packed.lines, notation)
    if output:
        files.write(output, text)
    else:
        click.echo(text, nl=False)

    for warning in packed.warnings:
        notify(str(warning))
    for note in packed.notes:
        notify(note if note.startswith(f"{source}:") else f"{source}: {note}")
    in_source = {loaded.source_map.long_name(old): new for old, new in packed.renamed.items()}
    if changes := [f"{old} to {new}" for old, new in in_source.items() if old]:  # "" is hidden
        notify(f"renamed: {', '.join(changes)}")
    lengths = [len(line) for line in packed.lines]
    notify(
        f"{source}: {counted(len(lengths), 'line')}, {sum(lengths)} characters,"
        f" the longest {max(lengths)} of {width}" + (f": fits {category}" if category else "")
    )
