"""Reading and writing users' files: bounded reads and atomic writes."""

import os
from pathlib import Path

from atari import FormatError

MAX_INPUT = 17 * 1024 * 1024
"""Above the largest ATR image there is. Each format has a tighter limit of its own."""


def describe_error(error: OSError) -> str:
    """Such as ``game.bas: Permission denied``."""
    return f"{error.filename}: {error.strerror}" if error.filename else str(error)


def read(path: Path) -> bytes:
    """The whole file. Raises `OSError`, or `FormatError` if it is larger than `MAX_INPUT`."""
    with path.open("rb") as file:
        data = file.read(MAX_INPUT + 1)
    if len(data) > MAX_INPUT:
        raise FormatError(f"{path}: larger than the limit of {MAX_INPUT >> 20} MiB for any input")
    return data


def write(path: Path, data: bytes) -> None:
    """Replace `path` in one step, so that a failure leaves what was there.

    Missing folders are made, and a link is followed. Raises an `OSError` that names `path`.
    """
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a device or a pipe must not be replaced
        return
    target = path.resolve()
    draft = target.with_name(f".pyatari-{os.urandom(6).hex()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
