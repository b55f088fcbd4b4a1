"""Play in an emulator's own window: atari800's, or that of a command which the user names."""

import os
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from atari.disk.executable_disk import runs_executable
from atari.disk.turbo_disk import may_start_interpreter
from harness.emulator import turbo_machine
from harness.emulator.process import Process
from harness.emulator.setup import Setup
from harness.errors import EmulatorError
from harness.play import signals
from harness.play.outcome import Outcome

_DISK = "disk.atr"
_POLL_SECONDS = 0.05
_GRACE_SECONDS = 2.0
"""How long an emulator that is told to end gets to close its disk."""

# F8 would open atari800's monitor, and the game would hang, since nothing answers it here.
# So the monitor's key is moved to a code that no keyboard sends.
_SETTINGS = b"SDL_MON_KEY=1\n"


def has_display() -> bool:
    """Whether a window can be opened, as far as the environment tells."""
    if sys.platform == "darwin" and "SSH_CONNECTION" not in os.environ:
        return True
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def play(setup: Setup, disk: bytes) -> Outcome:
    """Show atari800's window until it is closed."""
    system = turbo_machine.cured_os(setup) if may_start_interpreter(disk) else None
    options, contents = setup.prepare(system, basic=not runs_executable(disk))
    contents["settings"] += _SETTINGS
    if sys.platform != "darwin":
        # If SDL may choose and the display does not answer, it runs without any window.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11" if os.environ.get("DISPLAY") else "wayland")
    with signals.collected(*signals.ENDING) as caught:
        process = Process([*options, _DISK], contents | {_DISK: disk}, headless=False)
        try:
            fault = _wait_for_end(process.child, "atari800", caught)
            if fault:
                fault = EmulatorError(f"{fault} (--terminal plays without a window)")
            return Outcome((process.folder / _DISK).read_bytes(), next(iter(caught), None), fault)
        finally:
            process.close()


def hand_over(command: Sequence[str], disk: bytes) -> Outcome:
    """Run `command` on a copy of the disk, whose path replaces ``{}`` or else comes last."""
    with (
        signals.collected(*signals.ENDING) as caught,
        tempfile.TemporaryDirectory(prefix="pyatari-") as folder,
    ):
        path = Path(folder) / _DISK
        path.write_bytes(disk)
        words = [word.replace("{}", str(path)) for word in command]
        if not any("{}" in word for word in command):
            words.append(str(path))
        try:
            child = subprocess.Popen(words)
        except OSError as error:
            raise EmulatorError(f"cannot start {words[0]}: {error.strerror}") from None
        fault = _wait_for_end(child, words[0], caught)
        return Outcome(
            path.read_bytes() if path.exists() else None, next(iter(caught), None), fault
        )


def _wait_for_end(
    child: subprocess.Popen[bytes], name: str, caught: list[int]
) -> EmulatorError | None:
    """Wait until the emulator ends, or end it when a signal comes. Returns its failure, if any."""
    said = b""
    try:
        while not caught:
            ended = child.poll() is not None
            if child.stdout and select.select([child.stdout], [], [], 0)[0]:
                said = said[-1024:] + os.read(child.stdout.fileno(), 65536)
            if ended:
                break
            time.sleep(_POLL_SECONDS)
    finally:
        child.terminate()
        with suppress(subprocess.TimeoutExpired):
            child.wait(_GRACE_SECONDS)
        child.kill()
        status = child.wait()
    if caught or status == 0:
        return None
    how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
    last = said.decode(errors="replace").strip().rpartition("\n")[2]
    last_words = f"; its last words: {last}" if last else ""
    return EmulatorError(f"{name} {how}{last_words}")
