"""The libraries that only the package's extra ``editor`` installs."""

import importlib.util
import shlex
import sys

import click

from harness.cli.status import ENVIRONMENT


def require(library: str) -> None:
    """Exit, saying how to install it, unless `library` can be imported."""
    if importlib.util.find_spec(library):
        return
    command = click.get_current_context().info_name
    click.echo(
        f"pyatari {command} needs {library}, which comes with pyatari[editor]. Install it with:\n"
        f"    {shlex.quote(sys.executable)} -m pip install 'pyatari[editor]'",
        err=True,
    )
    raise click.exceptions.Exit(ENVIRONMENT)
