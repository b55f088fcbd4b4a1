"""``pyatari play``: let a person play, in a window or in the terminal."""

import shlex
from contextlib import suppress
from pathlib import Path

import click

from atari.disk import Disk, is_disk
from harness import files
from harness.cli import common, machine_options
from harness.emulator.setup import Setup
from harness.errors import ProgramError
from harness.play import window

_ATR_MAGIC = b"\x96\x02"
_WINDOW_KEYS = (
    "F9 quit, keypad 4 8 6 5 stick, right Ctrl fire,"
    " F2 OPTION, F3 SELECT, F4 START, F5 RESET, F7 BREAK"
)


def _words(_: click.Context, __: click.Parameter, text: str | None) -> list[str] | None:
    if text is None:
        return None
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise click.BadParameter(str(error).lower()) from None
    if not words:
        raise click.BadParameter("the command is empty")
    return words


def _keep(path: Path, original: bytes, disk: bytes) -> None:
    """Write the disk back, unless that would undo what someone else has done to the file."""
    if not path.is_file() or files.read(path) != original:
        spare = next(
            spare
            for number in range(1, 1 << 30)
            if not (spare := path.with_name(f"{path.stem}-played-{number}.atr")).exists()
        )
        files.write(spare, disk)
        common.notify(f"{path}: changed during play, so the played disk is saved as {spare}")
        return
    files.write(path, disk if original.startswith(_ATR_MAGIC) else disk[16:])
    with suppress(OSError):  # after a hang-up there is nobody to tell
        common.notify(f"{path}: saved")


@click.command("play")
@click.argument("program")
@click.option("--terminal", is_flag=True, help="Play in the terminal even if there is a display.")
@click.option(
    "--emulator",
    metavar="CMD",
    callback=_words,
    help="Hand the disk to this command. Its path replaces {}, or else comes last.",
)
@click.option("--save", is_flag=True, help="Keep what the program writes to PROGRAM, a disk image.")
@click.option("--seed", type=int, help="Start RND from this seed. Plays in the terminal.")
@common.from_option
@machine_options.options
def command(
    program: str,
    terminal: bool,
    emulator: list[str] | None,
    save: bool,
    seed: int | None,
    setup: Setup,
) -> None:
    """Play PROGRAM: in atari800's window if there is a display, or else in the terminal."""
    ours = (
        ["--terminal"] * terminal
        + ["--seed"] * (seed is not None)
        + machine_options.arguments(setup)
    )
    if emulator and ours:
        raise click.UsageError(f"{ours[0]} does not go with --emulator, which gets only the disk")
    loaded, path = common.load(program), Path(program)
    disk = loaded.disk()
    original = files.read(path) if path.is_file() else b""
    on_disk = loaded.image is not None and is_disk(original)
    how = (
        "" if on_disk else f"make a disk with `pyatari build {shlex.quote(program)} -o X.atr` and "
    )
    if save and not on_disk:
        raise click.UsageError(f"--save needs a whole disk image: {how}play that")

    if emulator:
        outcome = window.hand_over(emulator, disk)
    # A seed comes from a recording, and while atari800 plays one its window takes no keys.
    # The strict patches need the monitor.
    elif terminal or seed is not None or setup.strict or not window.has_display():
        from harness.play.terminal import play

        outcome = play(setup, seed, loaded)
    else:
        common.notify(_WINDOW_KEYS)
        outcome = window.play(setup, disk)

    if outcome.disk is None or (outcome.fault and outcome.disk != disk):
        if save:  # the program may have been half-way through a write
            common.notify(f"{path}: left as it was, since play did not end in good order")
    elif outcome.disk != disk and save:
        Disk.from_bytes(outcome.disk, f"the played copy of {path}", partial=True)
        _keep(path, original, outcome.disk)
    elif outcome.disk != disk:
        common.notify(
            f"{program}: what the program wrote to its disk was not kept;"
            f" to keep it, {how}play with --save"
        )
    if isinstance(outcome.fault, ProgramError):
        raise ProgramError(f"{loaded.name}: {outcome.fault}")
    if outcome.fault:
        raise outcome.fault
    if outcome.signal:
        raise click.exceptions.Exit(128 + outcome.signal)
