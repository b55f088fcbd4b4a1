"""Finds the subcommand. Only the one that is called is imported, so that each starts quickly."""

import importlib
from typing import Any

import click

from harness.cli import output
from harness.cli.status import plain_warnings, reporting_failures

# fmt: off
COMMANDS = (
    "build", "check", "dap", "diff", "disk", "doctor", "entry", "explore", "list", "lsp", "merge",
    "mutate", "new", "pack", "play", "poker", "run", "tokenize", "verify", "watch",
)
# fmt: on

_OWN_ESCAPE_CODES = {  # of the commands that write any: to standard output, and to standard error
    "diff": (output.COLOURS, output.PROGRESS_BAR),
    "doctor": (output.COLOURS, None),
    "explore": (output.COLOURS, output.PROGRESS_BAR),
    "run": (output.COLOURS, output.COLOURS),
    "verify": (output.COLOURS, output.PROGRESS_BAR),
    "watch": (output.CLEARING, output.COLOURS),
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"harness.cli.{cmd_name}").command
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        with output.guarded():
            return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with reporting_failures():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with reporting_failures(), plain_warnings():
            return super().invoke(ctx)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pyatari")
@click.pass_context
def main(context: click.Context) -> None:
    """Build, run and test Atari BASIC programs on the atari800 emulator."""
    if context.invoked_subcommand in _OWN_ESCAPE_CODES:
        output.allow(*_OWN_ESCAPE_CODES[context.invoked_subcommand])
    else:
        context.color = True  # or click would drop from redirected text what looks like a colour
