"""Keeping what a program wrote to its disk during play."""

from itertools import count
from pathlib import Path

from atari.disk import Disk
from harness import files

_ATR_MAGIC, _ATR_HEADER_SIZE = b"\x96\x02", 16


def write_back(path: Path, original: bytes, played: bytes) -> Path:
    """Put the `played` ATR in the place of `original` at `path`, and give the path written.

    If something else has changed that file during play, it stays, and the disk goes into a new
    file beside it. Raises `FormatError`, and writes nothing, if `played` is no longer a disk.
    """
    Disk.from_bytes(played, f"the played copy of {path}", partial=True)
    if path.is_file() and files.read(path) == original:
        was_atr = original.startswith(_ATR_MAGIC)
        files.write(path, played if was_atr else played[_ATR_HEADER_SIZE:])
        return path
    candidates = (path.with_name(f"{path.stem}-played-{number}.atr") for number in count(1))
    spare = next(candidate for candidate in candidates if not candidate.exists())
    files.write(spare, played)
    return spare
