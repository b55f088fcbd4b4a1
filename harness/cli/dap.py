"""``pyatari dap``: the debugger, for an editor."""

import sys

import click

from harness.editor.dap.adapter import Adapter
from harness.editor.dap.wire import Wire


@click.command("dap")
def command() -> None:
    """Debug in an editor: speak the Debug Adapter Protocol on standard input and output."""
    if sys.stdin is None:
        raise click.UsageError("standard input is closed")
    if sys.stdin.isatty():
        click.echo("pyatari dap is for an editor to start. Ctrl-D ends it.", err=True)
    # A signal needs no handler: however this process ends, the emulator's guard clears up.
    Adapter(Wire(sys.stdin.fileno(), sys.stdout.buffer)).serve()
