"""The ``pyatari`` command. Each subcommand is a module here, imported only when it is called."""

import contextlib
import errno
import importlib
from collections.abc import Iterator
from typing import Any

import click

from atari import AtariError
from harness.cli import output
from harness.errors import EmulatorError

FINDING, USAGE, ENVIRONMENT, INTERRUPTED = 1, 2, 3, 130

# fmt: off
COMMANDS = (
    "build", "check", "disk", "doctor", "entry", "list", "merge", "pack", "play", "poker", "run",
    "tokenize", "verify",
)
# fmt: on

_BAD_PATH = {errno.ENOENT, errno.EISDIR, errno.ENOTDIR, errno.EEXIST, errno.ENAMETOOLONG}

_OWN_ESCAPE_CODES = {  # of the commands that write any: to standard output, and to standard error
    "doctor": (output.COLOURS, None),
    "run": (output.COLOURS, output.COLOURS),
    "verify": (output.COLOURS, output.PROGRESS_BAR),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # here, "list" is the subcommand's module once that is loaded

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"harness.cli.{cmd_name}").command
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        with output.guarded():
            return super().main(*args, **kwargs)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _reporting_failures():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _reporting_failures():
            return super().invoke(ctx)


@contextlib.contextmanager
def _reporting_failures() -> Iterator[None]:
    """Turn every expected failure into one message and the exit status of its kind."""
    try:
        yield
    except EmulatorError as error:
        message, status = str(error), ENVIRONMENT
    except AtariError as error:
        message, status = str(error), FINDING
    except BrokenPipeError:
        raise
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        status = USAGE if error.errno in _BAD_PATH else ENVIRONMENT
    except KeyboardInterrupt:
        message, status = "Interrupted.", INTERRUPTED
    else:
        return
    finally:
        output.allow(None, None)
    click.echo(output.visible(message), err=True)
    raise click.exceptions.Exit(status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="pyatari")
@click.pass_context
def main(context: click.Context) -> None:
    """Build, run and test Atari BASIC programs on the atari800 emulator."""
    if context.invoked_subcommand in _OWN_ESCAPE_CODES:
        output.allow(*_OWN_ESCAPE_CODES[context.invoked_subcommand])
    else:
        context.color = True  # or click would drop from redirected text what looks like a colour
