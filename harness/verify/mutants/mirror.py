"""A private view of the file system, in which the working folder is a copy.

The mirror of ``/home/me/game`` is ``ROOT/home/me/game``. The working folder is copied, so that what
a command writes there reaches neither the user nor another trial. The folders above it, and those
above the program, hold links to their real entries, so that ``../roms`` still leads somewhere. The
program itself is left out, with what it includes: each trial puts its own files in those places.
"""

import errno
import os
import shutil
from pathlib import Path

_MAX_FILES = 20_000
_MAX_BYTES = 500 << 20
_LINKED_FOLDERS = {".git", ".hg", ".svn", ".nox", ".tox", "node_modules"}
"""These are large, and tests only read them. So are Python's virtual environments."""


def inside(root: Path, path: Path) -> Path:
    """Where the absolute `path` is in the mirror at `root`."""
    return root / path.relative_to(path.anchor)


def build(root: Path, folder: Path, *programs: Path) -> None:
    """Make the mirror of the working `folder` at `root`, whose parent is not mirrored.

    All paths are resolved ones. The mirror can itself be copied, if its links are kept as they are.
    Raises `OSError`, also if the folder is too large.
    """
    on_the_way = {folder, *folder.parents, *(above for each in programs for above in each.parents)}
    file_count = byte_count = 0
    waiting = [(Path(folder.anchor), False)]
    while waiting:
        source, copying = waiting.pop()
        copying = copying or source == folder
        inside(root, source).mkdir()
        entries = set(source.iterdir()) if os.access(source, os.R_OK) else set()
        entries |= {path for path in on_the_way if path.parent == source != path}
        for entry in entries - {*programs, root.parent}:
            mirrored = inside(root, entry)
            wanted = copying and os.access(entry, os.R_OK) and not _is_linked_folder(entry)
            if os.path.islink(entry):  # noqa: PTH114 (unlike Path's, it never raises)
                # It must lead to the mirror's copy, for it may be a link to the program.
                mirrored.symlink_to(os.path.relpath(os.path.realpath(entry), source))
            elif entry in on_the_way or (wanted and entry.is_dir()):
                waiting.append((entry, wanted))
            elif wanted and entry.is_file():
                file_count, byte_count = file_count + 1, byte_count + entry.stat().st_size
                _require_small(folder, file_count, byte_count)
                shutil.copy2(entry, mirrored)
            else:
                mirrored.symlink_to(entry)


def _is_linked_folder(path: Path) -> bool:
    marks = ("pyvenv.cfg", "conda-meta")
    return path.name in _LINKED_FOLDERS or any(os.access(path / mark, os.F_OK) for mark in marks)


def _require_small(folder: Path, file_count: int, byte_count: int) -> None:
    if file_count > _MAX_FILES or byte_count > _MAX_BYTES:
        limit = f"{_MAX_FILES:,} files or {_MAX_BYTES >> 20} MiB"
        cause = f"each trial copies the working folder, and this has over {limit}"
        raise OSError(errno.EFBIG, f"{cause}; run mutate in a smaller one", str(folder))
