"""Disks that start by themselves, with our own boot code and ``D:`` handler in place of a DOS.

The code is assembled beforehand, and ``asm/boot.s`` says how it works. Its first 384 bytes go into
the boot sectors and the rest into a file, and we fill in the command that starts the program.

There are two binaries. ``point.bin`` has a stricter POINT, and goes to programs that may use that
statement. All others get ``boot.bin``, so that their disks keep the same bytes from one version of
pyatari to the next. A third, ``turbo.bin``, is for `atari.disk.turbo_disk`.
"""

import re
from collections.abc import Mapping
from pathlib import Path

from atari.basic import Program, is_tokenized, statements
from atari.basic.dialects.keywords import POINT
from atari.basic.dialects.tokens import HASH
from atari.disk import base_disk, names
from atari.disk.dos2 import Disk
from atari.disk.image import BOOT_SECTOR_SIZE, BOOT_SECTORS
from atari.errors import FormatError

SYSTEM_FILE = "PYATARI.SYS"
"""The code that does not fit the boot sectors. It is a file, so no DOS will overwrite it."""

LARGEST_PROGRAM = 32_294
"""The greatest `Program.size` that revision C loads beside our ``D:``, found by trying."""

_ASSEMBLED = Path(__file__).with_name("asm")
_POINT_AND_CHANNEL = bytes([POINT, HASH])

# The fields of sector 1, as asm/loader.s lays them out.
_SIGNATURE_OFFSET, _SIGNATURE = 9, names.pack(SYSTEM_FILE) + b"\x01"
_COMMAND_OFFSET = _SIGNATURE_OFFSET + len(_SIGNATURE)


def boot_disk(
    program: bytes | None, name: str = "PROGRAM.BAS", files: Mapping[str, bytes] = {}
) -> bytes:
    """A single-density ATR image that boots and runs the tokenized `program`, stored as `name`.

    `files` gives the name and content of further files. With no `program`, the disk boots to
    BASIC's prompt, with ``D:`` ready. Raises `DiskError` if a name is not legal or is used twice,
    or if the files do not fit.
    """
    may_point = program is None or any(map(_uses_point, [program, *files.values()]))
    disk = with_boot_code(assembled("point.bin" if may_point else "boot.bin"))
    if program is not None:
        disk.add(name, program)
        disk.image.write(1, names.run_command(name), _COMMAND_OFFSET)
    for other, data in files.items():
        disk.add(other, data)
    return disk.to_bytes()


def assembled(name: str) -> bytes:
    """One of the binaries in ``asm/``."""
    return (_ASSEMBLED / name).read_bytes()


def with_boot_code(code: bytes, density: str = "single") -> Disk:
    """A new disk that has `code` in its boot sectors and in `SYSTEM_FILE`."""
    disk = Disk.blank("new disk", density)
    for at in range(BOOT_SECTORS):
        disk.image.write(at + 1, code[at * BOOT_SECTOR_SIZE : (at + 1) * BOOT_SECTOR_SIZE])
    disk.add(SYSTEM_FILE, code[BOOT_SECTORS * BOOT_SECTOR_SIZE :], locked=True)
    return disk


def _uses_point(file: bytes) -> bool:
    """Whether `file` is a tokenized program or a listing that has a POINT statement."""
    if not is_tokenized(file):
        return re.search(rb"[ :]POINT ?#", file) is not None
    if _POINT_AND_CHANNEL not in file:  # spares most programs the time that parsing takes
        return False
    try:
        lines = Program.from_bytes(file).lines
    except FormatError:
        return False
    return any(statement.token == POINT for line in lines for statement in statements.split(line))


def autorun_name(disk: Disk) -> str | None:
    """The name of the program that `disk` runs at boot, or None if pyatari did not set one."""
    record = disk.image.read(1)
    if not record.startswith(_SIGNATURE, _SIGNATURE_OFFSET):
        return base_disk.autorun_name(disk)
    return names.name_in_run_command(record[_COMMAND_OFFSET:])
