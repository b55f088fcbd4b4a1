"""The `files` argument of `Atari.run` and `Atari.load`."""

from collections.abc import Iterable, Iterator, Mapping
from os import PathLike
from pathlib import Path

from atari.disk import dos_name
from atari.disk.names import RULE, is_legal
from atari.errors import ArgumentError, ArgumentTypeError
from harness import files as host

Files = Mapping[str, bytes | PathLike[str]] | Iterable[str | PathLike[str]]


def contents(files: Files) -> dict[str, bytes]:
    """Each file by its name on the disk. Raises `OSError` if one cannot be read."""
    found: dict[str, bytes] = {}
    for name, data in _named(files) if isinstance(files, Mapping) else _listed(files):
        if name in found:
            raise ArgumentError(f"files: two of them would be {name} on the disk")
        found[name] = data
    return found


def _named(files: Mapping[str, bytes | PathLike[str]]) -> Iterator[tuple[str, bytes]]:
    for given, data in files.items():
        if not is_legal(name := str(given).upper().removeprefix("D:")):
            raise ArgumentError(f"files: {given!r} cannot be a name on a disk: {RULE}")
        if isinstance(data, PathLike):
            yield name, host.read(Path(data))
        elif isinstance(data, bytes | bytearray):
            yield name, bytes(data)
        else:
            raise ArgumentTypeError(
                f"files: {given!r} must be bytes or a Path, not {type(data).__name__}"
            )


def _listed(files: Iterable[str | PathLike[str]]) -> Iterator[tuple[str, bytes]]:
    paths = list(files) if isinstance(files, Iterable) and not isinstance(files, str) else None
    if paths is None or not all(isinstance(path, str | PathLike) for path in paths):
        raise ArgumentTypeError("files must be a list of paths, or a dict of names and bytes")
    for path in map(Path, paths):
        yield dos_name(path.name), host.read(path)
