"""Lets ``pyatari mutate`` put a mutant in the place of a file, for a command that it starts."""

import os
from pathlib import Path

from harness import files, stamps

_ORIGINAL, _STAND_IN = "PYATARI_MUTATED_FILE", "PYATARI_MUTANT"


def substitution(original: Path, stand_in: Path) -> dict[str, str]:
    """The environment in which `read` gives `stand_in` when asked for `original`."""
    return {_ORIGINAL: str(original), _STAND_IN: str(stand_in)}


def read(path: Path) -> bytes:
    """The file of a program, or under ``pyatari mutate`` its mutant. Raises as `files.read`."""
    original, stand_in = os.environ.get(_ORIGINAL), os.environ.get(_STAND_IN)
    if original and stand_in and os.path.realpath(path) == original:
        path = Path(stand_in)
    stamps.note(path)
    return files.read(path)
