"""Finding the atari800 that is installed, and asking for its version."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from harness.errors import EmulatorError

VARIABLE = "ATARI800"
"""The environment variable that names the emulator."""


def find_emulator() -> str:
    """The absolute path of the program that ``ATARI800`` names, or else of atari800 on ``PATH``.

    Raises an `EmulatorError` that says what to do if there is none.
    """
    named = os.environ.get(VARIABLE)
    # We expand ~ ourselves: a shell does not inside quotes, and make never does.
    found = shutil.which(os.path.expanduser(named or "atari800"))  # noqa: PTH111
    if found:
        return str(Path(found).absolute())
    if named:
        raise EmulatorError(
            f"{VARIABLE} is set to {named!r}, which is not an executable file.\n"
            "Point it at the atari800 program, or unset it to use the one on PATH."
        )
    raise EmulatorError(
        f"The atari800 emulator is not on PATH. Name yours in {VARIABLE}, or install it with:\n"
        f"    {shlex.join([*own_command(), 'doctor', '--install'])}"
    )


def emulator_version(path: str, patience: float = 10) -> str:
    """Ask the emulator at `path` for its version, and wait `patience` seconds for the answer.

    Raises `EmulatorError` if it does not answer as atari800 does.
    """
    # atari800 writes its settings into HOME even when it is only asked a question.
    with tempfile.TemporaryDirectory(prefix="pyatari-") as home:
        private = {"HOME": home, "XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home}
        try:
            answer = subprocess.run(
                [path, "-v"],
                env=os.environ | private | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"},
                cwd=home,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=patience,
            ).stdout.decode(errors="replace")
        except subprocess.TimeoutExpired:
            raise EmulatorError(f"{path} did not answer -v within {patience:g} s.") from None
        except OSError as error:
            raise EmulatorError(f"{path} does not start: {error.strerror}.") from None
    if version := re.search(r"Atari 800 Emulator, Version (\S+)", answer):
        return version[1]
    said = repr(answer.strip()[:200]) if answer.strip() else "nothing"
    raise EmulatorError(f"{path} is not a working atari800: asked for its version, it said {said}.")


def own_command() -> list[str]:
    """How to call pyatari from the user's shell, where our environment may not be active."""
    if shutil.which("pyatari"):
        return ["pyatari"]
    script = Path(sys.executable).with_name("pyatari")
    return [str(script)] if script.is_file() else [sys.executable, "-m", "harness"]
