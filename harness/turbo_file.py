"""The user's Turbo-BASIC XL: finding it through ``--turbo`` or PYATARI_TURBO, and reading it."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from atari import FormatError, executable
from atari.disk import is_disk, turbo_disk
from atari.turbo_basic import Interpreter, is_interpreter
from harness import files
from harness.errors import EmulatorError

if TYPE_CHECKING:
    from atari.disk.volume import Volume

VARIABLE = "PYATARI_TURBO"


def read(path: Path, place: str | None = None) -> Interpreter:
    """The interpreter in this file: an executable, or a disk that holds one.

    Raises `EmulatorError` if there is none. `place` is what that calls the file.
    """
    place = place or str(path)
    try:
        data = files.read(path.expanduser())
        if is_interpreter(data):
            executable.read(data, str(path))  # raises if it is damaged
            return Interpreter(str(path), data)
        if not is_disk(data):
            raise EmulatorError(f"{place}: this is not Turbo-BASIC XL, nor a disk image")
        from atari.disk.volume import Volume

        if found := on_disk(Volume(data, str(path))):
            return found
    except OSError as error:
        raise EmulatorError(f"{place}: cannot read Turbo-BASIC XL: {error.strerror}") from None
    except FormatError as error:
        raise EmulatorError(f"cannot read Turbo-BASIC XL: {error}") from None
    raise EmulatorError(f"{place}: no file on this disk is Turbo-BASIC XL")


def on_disk(disk: "Volume") -> Interpreter | None:
    """The disk's interpreter. Of several, a known variant. Raises `FormatError` if damaged."""
    found = [interpreter for _, interpreter in turbo_disk.interpreters(disk)]
    if best := min(found, key=lambda each: each.variant is None, default=None):
        executable.read(best.data, best.name)
    return best


def from_environment() -> Interpreter | None:
    """The interpreter that PYATARI_TURBO names, if it is set. Raises as `read` does."""
    name = os.environ.get(VARIABLE)
    return read(Path(name), f"{name} (from {VARIABLE})") if name else None


def named(turbo: Path | None) -> Path | None:
    """The file that `turbo` names, or else PYATARI_TURBO."""
    name = turbo or os.environ.get(VARIABLE)
    return Path(name).expanduser() if name else None


def missing(program: str, *, is_structured: bool = False) -> EmulatorError:
    """The error for a Turbo-BASIC XL program that has no interpreter to run on."""
    other_way = ". Or begin the source with `$dialect atari`, to compile it to Atari BASIC"
    return EmulatorError(
        f"{program}: it is Turbo-BASIC XL, whose interpreter pyatari may not ship. Name your copy"
        f" with --turbo FILE or {VARIABLE}: the executable, or a disk that holds it"
        f"{other_way if is_structured else ''}"
    )


def caveat(interpreter: Interpreter) -> str | None:
    """What to tell a user whose variant is not known."""
    if interpreter.variant:
        return None
    return (
        f"{interpreter.name}: note: pyatari has not been tried with this variant of Turbo-BASIC XL."
        " It is started as 1.5 is, and if it cannot load the program, it shows only READY"
    )
