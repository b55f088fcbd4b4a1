"""The files that a structured source may include."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Self

from atari import FormatError
from atari.basic.structured.includes import IncludeError
from harness import stamps, substitute

VARIABLE = "PYATARI_INCLUDE"


class Folder:
    """What lies in a source's own folder and below, and in the folders that `VARIABLE` lists."""

    def __init__(self, source: str, unsaved: Callable[[Path], bytes | None] | None = None) -> None:
        self._source = Path(source)
        self._unsaved = unsaved
        """Gives what an editor holds of a file, which goes before what the disk has."""
        self._names: dict[Path, str] = {}

    @classmethod
    def of(cls, source: str) -> Self | None:
        """The folder of the file `source`, or None if there is no such file."""
        return cls(source) if os.path.isfile(source) else None  # noqa: PTH113 - never raises

    def read(self, path: str, beside: str) -> tuple[str, bytes]:
        if not path.isprintable():
            raise IncludeError("a file's name cannot have control characters")
        name = Path(beside).parent / path
        stamps.note(name)
        try:
            real = self._allowed(name)
            held = self._unsaved(real) if self._unsaved else None
            if held is None and not real.is_file():
                raise IncludeError(f"there is no file {name}")
            self._names.setdefault(self._source.resolve(), str(self._source))
            content = substitute.read(real) if held is None else held
            return self._names.setdefault(real, os.path.normpath(name)), content
        except OSError as error:
            raise IncludeError(f"{name}: {error.strerror}") from None
        except (FormatError, RuntimeError) as error:  # too large, or links in a circle
            raise IncludeError(str(error)) from None

    def _allowed(self, path: Path) -> Path:
        """The file behind `path` and its links, if that lies where the source may read."""
        further = filter(None, os.environ.get(VARIABLE, "").split(os.pathsep))
        folders = [self._source.parent, *(Path(folder).expanduser() for folder in further)]
        real = path.resolve()
        if not any(real.is_relative_to(folder.resolve()) for folder in folders):
            raise IncludeError(
                f"{path} is outside the folder of {self._source}; to allow that, name its folder"
                f" in {VARIABLE}"
            )
        return real

    def assemble(self, source: bytes, beside: str) -> bytes:
        from harness import assembler

        return assembler.assemble(source, beside, self)
