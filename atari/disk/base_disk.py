"""Disks that boot the user's own DOS and then run a program: ``pyatari build --base``.

We add the program and an AUTORUN.SYS to a copy of the user's disk. DOS runs that file at boot, and
it types the RUN command. Its 6502 source is in ``autorun/``.
"""

from collections.abc import Mapping
from pathlib import Path

from atari.disk import names
from atari.disk.dos2 import DOS_FILE, Disk
from atari.disk.image import DiskError

AUTORUN_FILE = "AUTORUN.SYS"

_CODE = Path(__file__).with_name("autorun") / "autorun.bin"
_COMMAND = slice(6, 26)  # the first field, after the header of a binary file


def on_base(base: Disk, program: bytes, name: str, files: Mapping[str, bytes] = {}) -> Disk:
    """A copy of `base` that runs the tokenized `program`, stored as `name`, once DOS is up.

    The program and `files` replace the base's files of the same names. Raises `DiskError` if one of
    those is locked, if they do not fit, or if the base would not run our AUTORUN.SYS.
    """
    disk = copy_of_base(base)
    if taken := sorted({name, AUTORUN_FILE, DOS_FILE}.intersection(files)):
        raise disk.image.error(taken[0], "the disk needs that name to start the program")

    disk.add(name, program, replace=True)
    for other, data in {AUTORUN_FILE: _autorun(name), **files}.items():
        disk.add(other, data, replace=True)
    return disk


def copy_of_base(base: Disk, *, replaces_autorun: bool = False) -> Disk:
    """A copy to build on. Raises `DiskError` if its DOS would not run an AUTORUN.SYS of ours.

    The base's own may be overwritten only if we made it, or with `replaces_autorun`.
    """
    disk = Disk.from_bytes(base.to_bytes(), base.image.name)
    present = {entry.name for entry in disk.files()}
    if DOS_FILE not in present:
        raise disk.image.error(DOS_FILE, "not on this disk, so it has no DOS to build on")
    if not disk.image.read(1)[1]:
        raise disk.image.error("sector 1", "no boot record, so this disk would not start its DOS")
    if b"D1:*AR0" in disk.read(DOS_FILE):
        cause = f"this is a MyDOS that starts *.AR0 and not {AUTORUN_FILE}; use DOS 2.0S or 2.5"
        raise disk.image.error(DOS_FILE, cause)
    if AUTORUN_FILE in present and not replaces_autorun and autorun_name(disk) is None:
        cause = "the base has one already, and DOS runs only one; take it off a copy of the base"
        raise disk.image.error(AUTORUN_FILE, f"{cause} with `pyatari disk rm`")
    return disk


def autorun_name(disk: Disk) -> str | None:
    """The file that the disk's AUTORUN.SYS runs, if it has ours."""
    try:
        code = disk.read(AUTORUN_FILE)
    except DiskError:
        return None
    name = names.name_in_run_command(code[_COMMAND])
    return name if name and code == _autorun(name) else None


def _autorun(name: str) -> bytes:
    """Our AUTORUN.SYS, filled in to run the program of that name."""
    command = names.run_command(name)
    code = _CODE.read_bytes()
    return code[: _COMMAND.start] + command + code[_COMMAND.start + len(command) :]
