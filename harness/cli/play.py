"""``pyatari play``: let a person play, in a window or in the terminal."""

import shlex
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from atari.disk import is_disk
from atari.disk.image import require_plain
from harness import files
from harness.cli import common, machine_options, options
from harness.emulator.setup import Setup
from harness.errors import ProgramError, in_program
from harness.play import saving, window

_WINDOW_KEYS = (
    "F9 quit, keypad 4 8 6 5 stick, right Ctrl fire,"
    " F2 OPTION, F3 SELECT, F4 START, F5 RESET, F7 BREAK"
)


def _split_command(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise click.BadParameter(str(error).lower()) from None
    if not words:
        raise click.BadParameter("the command is empty")
    return words


def _save(path: Path, original: bytes, played: bytes) -> None:
    written = saving.write_back(path, original, played)
    if written != path:
        common.notify(f"{path}: changed during play, so the played disk is saved as {written}")
    else:
        with suppress(OSError):  # after a hang-up there is nobody to tell
            common.notify(f"{path}: saved")


@click.command("play")
@click.argument("program")
@click.option("--terminal", is_flag=True, help="Play in the terminal even if there is a display.")
@click.option(
    "--emulator",
    metavar="CMD",
    callback=_split_command,
    help="Hand the disk to this command. Its path replaces {}, or else comes last.",
)
@click.option("--save", is_flag=True, help="Keep what the program writes to PROGRAM, a disk image.")
@click.option("--seed", type=int, help="Start RND from this seed. Plays in the terminal.")
@options.form
@machine_options.as_setup
@machine_options.with_packed
def command(
    program: str,
    terminal: bool,
    emulator: list[str] | None,
    save: bool,
    seed: int | None,
    form: str | None,
    setup: Setup,
) -> None:
    """Play PROGRAM: in atari800's window if there is a display, or else in the terminal."""
    given = [flag for flag, on in (("--terminal", terminal), ("--seed", seed is not None)) if on]
    given += machine_options.arguments(replace(setup, turbo=None))
    if emulator and given:
        raise click.UsageError(f"{given[0]} does not go with --emulator, which gets only the disk")
    loaded, path = machine_options.matched(common.load(program, form), setup), Path(program)
    common.require_basic(loaded, {"--rnd": setup.rnd})
    disk = loaded.disk()
    original = files.read(path) if path.is_file() else b""
    on_disk = not loaded.needs_new_disk and is_disk(original)
    build_first = ""
    if not on_disk:
        build_first = f"make a disk with `pyatari build {shlex.quote(program)} -o X.atr` and "
    if save and on_disk:
        require_plain(original, program)
    if save and not on_disk:
        raise click.UsageError(f"--save needs a whole disk image: {build_first}play that")

    if emulator:
        outcome = window.hand_over(emulator, disk)
    # A seed reaches atari800 as an input recording, and while it plays one its window takes no
    # keys. The strict patches and --rnd need the monitor, which nobody serves in a window.
    elif terminal or (seed, setup.rnd) != (None, None) or setup.strict or not window.has_display():
        from harness.play.terminal import play

        outcome = play(setup, seed, loaded)
    else:
        common.notify(_WINDOW_KEYS)
        outcome = window.play(setup, disk)

    if outcome.disk is None or (outcome.fault and outcome.disk != disk):
        if save:  # the program may have been half-way through a write
            common.notify(f"{path}: left as it was, since play did not end in good order")
    elif outcome.disk != disk and save:
        _save(path, original, outcome.disk)
    elif outcome.disk != disk:
        common.notify(
            f"{program}: what the program wrote to its disk was not kept;"
            f" to keep it, {build_first}play with --save"
        )
    if isinstance(outcome.fault, ProgramError):
        raise ProgramError(in_program(loaded.name, outcome.fault))
    if outcome.fault:
        raise outcome.fault
    if outcome.signal:
        raise click.exceptions.Exit(128 + outcome.signal)
