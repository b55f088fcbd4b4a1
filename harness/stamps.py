"""Notes which files a program is read from, so that ``pyatari watch`` can tell when one changes."""

import contextlib
from collections.abc import Iterator
from contextvars import ContextVar
from pathlib import Path

_recording: ContextVar["Stamps | None"] = ContextVar("stamps", default=None)


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class Stamps:
    """Files, each with how it stood before it was read. A missing file counts too."""

    def __init__(self) -> None:
        self._files: dict[Path, tuple[int, ...] | None] = {}

    @property
    def paths(self) -> list[Path]:
        return list(self._files)

    def add(self, path: Path) -> None:
        self._files.setdefault(path, _stamp(path))

    def changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._files.items())

    @contextlib.contextmanager
    def renewed(self) -> Iterator[None]:
        """Stamp the known files anew, and add each that `note` is told of inside the block."""
        self._files = {path: _stamp(path) for path in self._files}
        token = _recording.set(self)
        try:
            yield
        finally:
            _recording.reset(token)


def note(path: Path) -> None:
    """Call this before a program's file is read or looked for."""
    if stamps := _recording.get():
        stamps.add(path)
