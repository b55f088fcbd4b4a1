"""``pyatari list``: a program as text."""

from pathlib import Path

import click

from atari import listing
from atari.basic.text import lister, short
from atari.basic.typed import as_typed, to_file
from harness import files
from harness.cli import common, options


@click.command("list")
@click.argument("program")
@options.notation
@click.option("--as-typed", "typed", is_flag=True, help="Keep a listing's own spelling.")
@click.option("--short", "shorten", is_flag=True, help="The shortest text that enters the same.")
@click.option("--expand", is_flag=True, help="One indented statement a line, for reading.")
@options.output("The file to write, in place of standard output.", options.FILE)
@options.form
def command(
    program: str,
    notation: listing.Notation,
    typed: bool,
    shorten: bool,
    expand: bool,
    output: Path | None,
    form: str | None,
) -> None:
    """Print PROGRAM as its BASIC's LIST would."""
    if [typed, shorten, expand].count(True) > 1:
        raise click.UsageError("give only one of --as-typed, --short and --expand")
    common.protect_inputs(output, program)

    loaded = common.load(program, form)
    tokens = loaded.listing.program if loaded.listing else loaded.program
    if shorten:
        lines = short.shortest(tokens)
    elif expand:
        lines = lister.expanded(tokens)
    elif not typed:
        lines = lister.listed(tokens)
    elif loaded.listing:
        # An ATASCII file is read as the ROM reads it, which takes no lower case and no tabs.
        lines = as_typed(loaded.listing, mended=notation == "atascii")
    else:
        raise click.UsageError(
            f"{program} is tokenized, which keeps no spelling: --as-typed needs a listing."
            " --short gives the shortest way to type it"
        )
    for caveat in lister.caveats(tokens):
        common.notify(f"{program}: warning: {caveat}")

    data = to_file(lines, notation, tokens.dialect)
    if output:
        files.write(output, data)
    else:
        click.echo(data, nl=False)
