"""Disks that start by themselves. The 6502 source of ``boot.bin`` is beside it, in ``asm/``."""

import re
from collections.abc import Mapping
from pathlib import Path

from atari.basic import Program, is_tokenized, statements
from atari.disk import base_disk, names
from atari.disk.dos2 import Disk
from atari.disk.image import BOOT_SECTOR_SIZE, BOOT_SECTORS
from atari.errors import FormatError

SYSTEM_FILE = "PYATARI.SYS"
"""Holds what does not fit the boot sectors. As a file, it is safe from any DOS that writes."""

LARGEST_PROGRAM = 32_294
"""The greatest `Program.size` that revision C loads beside our ``D:``, found by trying."""

_ASSEMBLED = Path(__file__).with_name("asm")
_POINT = 0x1C  # the statement's token
_POINT_AND_CHANNEL = b"\x1c\x1c"  # that token, and then the one for "#"

# The fields of sector 1, as asm/loader.s lays them out.
_SIGNATURE_OFFSET, _SIGNATURE = 9, names.pack(SYSTEM_FILE) + b"\x01"
_COMMAND_OFFSET = _SIGNATURE_OFFSET + len(_SIGNATURE)
_COMMAND = re.compile(rb'RUN"D:([A-Z0-9.]{1,12})"\x9b')


def boot_disk(
    program: bytes | None, name: str = "PROGRAM.BAS", files: Mapping[str, bytes] = {}
) -> bytes:
    """A single-density ATR image that boots and runs the tokenized `program`, stored as `name`.

    `files` are stored beside it. With no `program` it boots to BASIC's prompt, with ``D:`` there.
    """
    # Only POINT differs between the two, so any other program's disk stays as it always was.
    points = program is None or any(map(_uses_point, [program, *files.values()]))
    code = (_ASSEMBLED / ("point.bin" if points else "boot.bin")).read_bytes()
    disk = Disk.blank("new disk")
    for at in range(BOOT_SECTORS):
        disk.image.write(at + 1, code[at * BOOT_SECTOR_SIZE : (at + 1) * BOOT_SECTOR_SIZE])
    disk.add(SYSTEM_FILE, code[BOOT_SECTORS * BOOT_SECTOR_SIZE :], locked=True)
    if program is not None:
        disk.add(name, program)
        disk.image.write(1, b'RUN"D:%s"\x9b' % name.encode("ascii"), _COMMAND_OFFSET)
    for other, data in files.items():
        disk.add(other, data)
    return disk.to_bytes()


def _uses_point(file: bytes) -> bool:
    """Whether it is a tokenized program with that statement, or a listing for ENTER with it."""
    if not is_tokenized(file):
        return re.search(rb"[ :]POINT ?#", file) is not None
    if _POINT_AND_CHANNEL not in file:  # spares most programs the time that parsing takes
        return False
    try:
        lines = Program.from_bytes(file).lines
    except FormatError:
        return False
    return any(statement.token == _POINT for line in lines for statement in statements.split(line))


def autorun_name(disk: Disk) -> str | None:
    """The file that a disk of ours runs when it boots. None for any other disk."""
    record = disk.image.read(1)
    if not record.startswith(_SIGNATURE, _SIGNATURE_OFFSET):
        return base_disk.autorun_name(disk)
    command = _COMMAND.match(record, _COMMAND_OFFSET)
    return command[1].decode("ascii") if command else None
