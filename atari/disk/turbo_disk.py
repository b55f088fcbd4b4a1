"""Disks that start Turbo-BASIC XL: making one, and finding the interpreter on anyone's.

The custom is that a DOS starts the interpreter as AUTORUN.SYS, and the interpreter runs
AUTORUN.BAS, unless someone has changed that name in it. Our disks keep to this, with
``asm/interpreter.s`` and our ``D:`` in place of the DOS.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from atari.disk import boot, containers
from atari.disk.base_disk import AUTORUN_FILE, copy_of_base
from atari.disk.dos2 import DOS_FILE, Disk
from atari.disk.executable_disk import density_for, runs_executable
from atari.errors import FormatError
from atari.turbo_basic import KEYWORDS, Interpreter, is_interpreter

if TYPE_CHECKING:
    from atari.disk.volume import Volume

_MYDOS_AUTORUN = ".AR0"


def turbo_disk(
    interpreter: Interpreter, program: bytes | None, files: Mapping[str, bytes] = {}
) -> bytes:
    """An ATR image that boots `interpreter` and runs the tokenized `program`, or shows READY.

    It has enhanced density if single will not do. Raises `FormatError` if `files` do not fit that,
    or if one has a name that the disk needs.
    """
    contents = _contents(interpreter, program, files)
    code = boot.assembled("turbo.bin")
    disk = boot.with_boot_code(code, density_for([code, *contents.values()]))
    for name, data in contents.items():
        disk.add(name, data)
    return disk.to_bytes()


def on_base(
    base: Disk, interpreter: Interpreter, program: bytes, files: Mapping[str, bytes] = {}
) -> Disk:
    """A copy of `base` whose DOS starts `interpreter`. Raises as `base_disk.on_base` does."""
    disk = copy_of_base(base, replaces_autorun=started_interpreter(base) is not None)
    if DOS_FILE in files:
        raise disk.image.error(DOS_FILE, "the disk needs that name to start the program")
    for name, data in _contents(interpreter, program, files).items():
        disk.add(name, data, replace=True)
    return disk


def _contents(
    interpreter: Interpreter, program: bytes | None, files: Mapping[str, bytes]
) -> dict[str, bytes]:
    own = {AUTORUN_FILE: interpreter.data}
    if program is not None:
        if interpreter.startup_file is None:
            raise FormatError(f"{interpreter.name}: this variant runs no program at its start")
        own[interpreter.startup_file] = program
    if taken := sorted(own.keys() & files.keys()):
        raise FormatError(f"{taken[0]}: a Turbo-BASIC XL disk needs that name to start the program")
    return {**own, **files}


def interpreters(disk: "Volume") -> Iterator[tuple[str, Interpreter]]:
    """Each copy of Turbo-BASIC XL among the disk's readable files, with its name there."""
    for entry in disk.files():
        with suppress(FormatError):
            if is_interpreter(data := disk.read(entry)):
                yield entry.name, Interpreter(f"{disk.name}:{entry.name}", data)


def started_interpreter(disk: Disk) -> Interpreter | None:
    """The copy that the disk starts by itself when it boots, if any."""
    with suppress(FormatError):  # a disk with no file system may still boot
        if may_start_interpreter(disk.to_bytes()) and any(disk.image.read(1)):
            from atari.disk.volume import Volume

            for name, interpreter in interpreters(Volume(disk.to_bytes(), disk.image.name)):
                if name == AUTORUN_FILE or (name.endswith(_MYDOS_AUTORUN) and "/" not in name):
                    return interpreter
    return None


def may_start_interpreter(image: bytes) -> bool:
    """Whether Turbo-BASIC XL is somewhere in this image, which we did not build for anything else.

    It is quick, and needs no file system. The end of a sector may cut one keyword, but not both.
    """
    if not any(keyword in image for keyword in KEYWORDS) or runs_executable(image):
        return False
    if containers.kind(image):
        return True
    return boot.autorun_name(Disk.from_bytes(image, partial=True)) is None
