"""``pyatari tokenize``: the file that SAVE would write."""

from pathlib import Path

import click

from harness import files
from harness.cli import common, options


@click.command("tokenize")
@click.argument("program")
@options.output("The file to write, such as GAME.BAS.", options.FILE, required=True)
@options.form
def command(program: str, output: Path, form: str | None) -> None:
    """Write PROGRAM as the tokenized file that SAVE would write."""
    common.protect_inputs(output, program)
    files.write(output, common.load(program, form).program.to_bytes())
