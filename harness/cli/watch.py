"""``pyatari watch``: run, check and pack again at each save."""

import contextlib
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from atari import AtariError
from atari.basic.checks import Subject
from atari.basic.contest import CATEGORIES, ContestCategory
from harness import files
from harness.cli import common, extra, machine_options, options, run
from harness.cli.check import show_as_packed, show_as_typed
from harness.emulator.setup import Setup
from harness.loaded import Loaded
from harness.stamps import Stamps


@contextlib.contextmanager
def _going_on() -> Iterator[None]:
    """Print a failure that the next save may cure."""
    try:
        yield
    except AtariError as error:
        common.notify(str(error))


def _show_all(
    loaded: Loaded, setup: Setup, category: ContestCategory | None, chosen: dict[str, Any]
) -> None:
    # The screen comes first. Packing can take longer, and a terminal keeps the last lines in view.
    with _going_on():
        run.show_run(loaded, setup, **chosen)
    if loaded.saved:
        subject = Subject(loaded.program, loaded.name, loaded.listing)
        if subject.is_long:
            show_as_packed(loaded, subject, category)
        else:
            show_as_typed(subject, category)
    else:
        common.notify(f"{loaded.name}: no BASIC program is known in it, so nothing was checked")


@click.command("watch")
@click.argument("program")
@run.common_options
@options.category("Also apply the ten-liner contest's rules.")
@options.form
@machine_options.as_setup
@machine_options.with_packed
def command(
    program: str, category: str | None, form: str | None, setup: Setup, **chosen: Any
) -> None:
    """Run, check and pack PROGRAM at each save, and show its screen and lengths.

    What it includes, and each --file, is watched too. Ctrl-C ends it.
    """
    extra.require("watchfiles")
    from harness.editor.saves import wait_for_save

    options.validate_keys(chosen["keys"])
    category = category or setup.packed
    rules = CATEGORIES[category] if category else None
    stamps, is_first = Stamps(), True
    for path in (Path(program), *chosen["extras"]):
        stamps.add(path)
    while True:
        try:
            with stamps.renewed(), _going_on():
                _show_all(common.load(program, form), setup, rules, chosen)
        except BrokenPipeError:
            raise
        except OSError as error:
            if is_first:  # a wrong path; later on, an editor may be putting a new file in place
                raise
            common.notify(files.describe_error(error))
        except click.UsageError as error:
            if is_first:
                raise
            common.notify(error.format_message())
        click.echo(f"{time.strftime('%H:%M:%S')} Waiting for a save. Ctrl-C ends.")
        wait_for_save(stamps)
        is_first = False
        click.clear()
