"""Finds the program that includes a file, since a part alone would seem full of faults.

The ``$include`` lines are searched for, not compiled, so a broken program is found too.
"""

import contextlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

from harness.editor.lsp.document import MAX_SIZE

_INCLUDE = re.compile(rb'\$ *include *"([^"\0\r\n]+)"', re.IGNORECASE)
_SUFFIXES = {".bas", ".lst", ".txt", ".tur", ".tba", ".tbxl"}
_MOST_LEVELS, _MOST_FILES = 3, 2000
"""How many folders up a program is looked for, and at how many files in each."""


def programs_with(path: Path, buffers: Mapping[Path, bytes], roots: Sequence[Path]) -> list[Path]:
    """The files that include `path`, be it through others, and that nothing includes.

    They are looked for among the `buffers`, which come first, and on the disk: in the folder of
    `path` and in those above it, but not above one of the `roots`.
    """
    held = {_real(name): source for name, source in buffers.items()}
    included: dict[Path, set[Path]] = {}

    def closure(file: Path) -> set[Path]:
        found, waiting = set[Path](), [file]
        while waiting:
            each = waiting.pop()
            if each not in included:
                names = _named_in(held[each]) if each in held else _named_in_file(each)
                included[each] = {_real(each.parent / name) for name in names}
            waiting += included[each] - found
            found |= included[each]
        return found

    own = _real(path)
    candidates = {_real(name): name for name in reversed([*buffers, *_neighbours(path, roots)])}
    reaching = {real: parts for real in candidates if own in (parts := closure(real))}
    outermost = [
        candidates[real] for real in reaching if not any(real in each for each in reaching.values())
    ]
    return sorted(outermost, key=lambda name: (name not in buffers, name))


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _neighbours(path: Path, roots: Sequence[Path]) -> Iterator[Path]:
    """The sources near `path` that include something."""
    suffixes = _SUFFIXES | {path.suffix.lower()}
    for folder in path.parents[: _MOST_LEVELS + 1]:
        with contextlib.suppress(OSError), os.scandir(folder) as entries:
            files = (Path(entry.path) for entry in islice(entries, _MOST_FILES))
            yield from (f for f in files if f.suffix.lower() in suffixes and _named_in_file(f))
        if folder in roots:
            return


def _named_in(source: bytes) -> list[str]:
    """The paths of its ``$include`` lines."""
    return [
        os.fsdecode(found[1])
        for found in _INCLUDE.finditer(source)
        if re.search(
            rb"(?:^|[\r\n\x9b\xbf])[ \t]*$", source[max(0, found.start() - 99) : found.start()]
        )
    ]


def _named_in_file(path: Path) -> list[str]:
    try:
        status = path.stat()
        is_source = path.is_file() and status.st_size <= MAX_SIZE
        return _named_in_version(path, status.st_mtime_ns, status.st_size) if is_source else []
    except OSError:
        return []


@lru_cache(maxsize=4 * _MOST_FILES)
def _named_in_version(path: Path, changed: int, size: int) -> list[str]:
    return _named_in(path.read_bytes())
