"""The exit statuses, and which error leads to which."""

import contextlib
import errno
import warnings
from collections.abc import Iterator
from typing import Any

import click

from atari import AtariError
from harness import files
from harness.cli import output
from harness.errors import EmulatorError, ModelError, UnknownInterpreter

FINDING, USAGE, ENVIRONMENT, INTERRUPTED = 1, 2, 3, 130

_BAD_PATH = {errno.ENOENT, errno.EISDIR, errno.ENOTDIR, errno.EEXIST, errno.ENAMETOOLONG}


@contextlib.contextmanager
def reporting_failures() -> Iterator[None]:
    """Turn every expected failure into one message and the exit status of its kind."""
    try:
        yield
    except EmulatorError as error:
        message, status = str(error), ENVIRONMENT
    except ModelError as error:
        message, status = str(error), USAGE
    except AtariError as error:
        message, status = str(error), FINDING
    except BrokenPipeError:
        raise
    except OSError as error:
        message = files.describe_error(error)
        status = USAGE if error.errno in _BAD_PATH else ENVIRONMENT
    except KeyboardInterrupt:
        message, status = "Interrupted.", INTERRUPTED
    else:
        return
    finally:
        output.allow(None, None)
    click.echo(output.visible(message), err=True)
    raise click.exceptions.Exit(status)


@contextlib.contextmanager
def plain_warnings() -> Iterator[None]:
    """Show what a running machine warns of as one line, without Python's file and source."""
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if category is UnknownInterpreter:
            click.echo(f"warning: {message}", err=True)
        else:
            usual(message, category, *place, **more)

    with warnings.catch_warnings():
        warnings.showwarning = show
        yield
