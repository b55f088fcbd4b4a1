"""``pyatari lsp``: the language server, which an editor starts."""

import click

from harness.cli.extra import require


@click.command("lsp")
@click.option("--stdio", is_flag=True, help="Changes nothing; many editors pass it.")
def command(stdio: bool) -> None:
    """Serve an editor by the Language Server Protocol, on standard input and output."""
    require("pygls")
    from harness.editor.lsp.server import serve

    raise click.exceptions.Exit(serve())
