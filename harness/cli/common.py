"""What the subcommands share."""

from pathlib import Path

import click

from atari.listing import FORMS
from harness import files, programs
from harness.cli.output import visible
from pyatari import published

_FORM = "pyatari.form"


def _keep_form(context: click.Context, _: click.Parameter, form: str | None) -> None:
    context.meta[_FORM] = form


from_option = click.option(
    "--from",
    type=click.Choice(FORMS, case_sensitive=False),
    metavar="FORM",
    callback=_keep_form,
    expose_value=False,
    help=f"The form of a listing whose content leaves a doubt: {', '.join(FORMS)}.",
)
"""Gives a command ``--from``, which `load` then follows."""


def notify(message: str) -> None:
    click.echo(visible(message), err=True)


def load(spec: str) -> programs.Loaded:
    """Load a PROGRAM argument. Here the published poker's README is one too."""
    path = Path(spec)
    context = click.get_current_context(silent=True)
    form = context.meta.get(_FORM) if context else None
    if not form and path.is_file() and published.looks_like_readme(data := files.read(path)):
        listing = published.restore(data, spec)
        notify(f"{spec}: this is the published video poker's README; restored its ten lines")
        return programs.from_bytes(listing, spec, "poker", notify)
    return programs.load(spec, notify, form)


def require_distinct(output: Path, *sources: Path) -> None:
    for source in sources:
        if source.is_file() and output.exists() and source.samefile(output):
            raise click.UsageError(f"writing {output} would overwrite the input {source}")


def protect(output: Path | None, program: str, *others: Path | None) -> None:
    """Refuse to write over a PROGRAM argument, the disk of ``DISK:NAME``, or other inputs."""
    if output:
        holder = Path(program.rpartition(":")[0])
        require_distinct(output, Path(program), holder, *filter(None, others))
