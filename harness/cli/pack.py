"""``pyatari pack``: write long, ship ten lines."""

from pathlib import Path

import click

from atari import listing
from atari.basic.contest import CATEGORIES
from atari.basic.pack import pack
from harness import files
from harness.cli import options
from harness.cli.common import (
    EDITOR_WIDTH,
    counted,
    load,
    notify,
    protect_inputs,
)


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
@options.notation
@options.form
@options.output("The listing to write, in place of standard output.", metavar="FILE")
def command(
    source: str,
    category: str | None,
    width: int | None,
    keep_names: bool,
    notation: listing.Notation,
    form: str | None,
    output: Path | None,
) -> None:
    """Pack SOURCE into few short lines that do the same."""
    if category and width:
        raise click.UsageError("a category has its own width: give --category or --width")
    protect_inputs(output, source)

    width, lines = width or EDITOR_WIDTH, None
    if category:
        width, lines = CATEGORIES[category].width, CATEGORIES[category].lines
    packed = pack(load(source, form).program, width, lines, keep_names=keep_names, name=source)

    text = listing.write(packed.lines, notation)
    if output:
        files.write(output, text)
    else:
        click.echo(text, nl=False)

    for warning in packed.warnings:
        notify(str(warning))
    for note in packed.notes:
        notify(f"{source}: {note}")
    if packed.renamed:
        notify("renamed: " + ", ".join(f"{old} to {new}" for old, new in packed.renamed.items()))
    lengths = [len(line) for line in packed.lines]
    notify(
        f"{source}: {counted(len(lengths), 'line')}, {sum(lengths)} characters,"
        f" the longest {max(lengths)} of {width}" + (f": fits {category}" if category else "")
    )
