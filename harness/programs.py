"""What a PROGRAM argument means: a listing, a tokenized file, an XEX, a disk, or a game."""

import contextlib
import errno
import os
import re
import textwrap
from collections.abc import Callable
from dataclasses import replace
from os import PathLike, fspath
from pathlib import Path

from atari import FormatError, executable
from atari.basic import REVISION_C, Program, dialects, is_tokenized, tokenize
from atari.disk import Disk, autorun_name, containers, is_disk
from atari.disk.executable_disk import program_on, runs_executable
from atari.disk.image import for_emulator, unpacked
from harness.includes import Folder
from harness.loaded import Loaded as Loaded
from harness.loaded import open_disk
from harness.substitute import read as read
from harness.substitute import substitution as substitution

Notify = Callable[[str], None]

_LISTING = re.compile(r"\s*\d+\s*[A-Za-z?]|.*\n", re.DOTALL)
_BUNDLED = Path(__file__).resolve().parent.parent / "basic_src"


def bundled() -> dict[str, Path]:
    """The games that ship with pyatari, by name."""
    return {path.stem: path for path in sorted(_BUNDLED.glob("*.bas"))}


def load_bundled(name: str) -> Loaded:
    """One of our games, whatever files of that name the current folder has."""
    listing = tokenize(read(bundled()[name]), name)
    program = listing.program
    return Loaded(name, name, program.to_bytes(), listing=listing, dialect=program.dialect)


def load(
    spec: str | PathLike[str], notify: Notify, form: str | None = None, dialect: str | None = None
) -> Loaded:
    """Load a file, a bundled game by its name, or ``DISK:NAME``, tried in that order.

    The content tells what kind of file it is; `form` and `dialect` settle a doubt. Warnings go
    to `notify`. Raises `OSError` if there is no such program, and `FormatError` if it is damaged.
    """
    name = fspath(spec)
    path = Path(name)
    if not path.exists() or path.is_dir():
        disk, _, member = name.rpartition(":")
        if name in bundled():
            return load_bundled(name)
        if disk and Path(disk).is_file():
            return _from_member(read(Path(disk)), disk, member, notify, form, dialect)
        if not path.is_dir():
            games = ", ".join(bundled())
            raise OSError(errno.ENOENT, f"no such file, and not a bundled game ({games})", name)
    return from_bytes(read(path), name, path.stem, notify, form, dialect)


def _from_member(
    image: bytes, disk: str, member: str, notify: Notify, form: str | None, dialect: str | None
) -> Loaded:
    """Load ``DISK:PATH``."""
    from atari.disk.volume import UNCLOSED

    volume, name = open_disk(image, disk), f"{disk}:{member}"
    file = volume.find(member)
    if file.is_unclosed:
        notify(f"{name}: warning: {UNCLOSED}")
    loaded = from_bytes(volume.read(file), name, Path(file.path[-1]).stem, notify, form, dialect)
    return replace(loaded, origin=image, folder=file.path[:-1])


def preferring_turbo(load_in: Callable[[str | None], Loaded]) -> Loaded:
    """A program that is to run under Turbo-BASIC XL, so that ``RAND(9)`` is no array if it can be
    helped. `load_in` loads it in a dialect, or by its content.
    """
    try:
        return load_in("turbo")
    except FormatError:
        return load_in(None)


def is_path(text: str) -> bool:
    """Whether `text` names a file, be it there or not, rather than being a program."""
    suffixed = text.lower().endswith((".bas", ".lst", ".txt", ".atr", ".xfd", ".xex"))
    return "\n" not in text and (suffixed or os.path.exists(text.rpartition(":")[0] or text))  # noqa: PTH110


def is_listing(text: str) -> bool:
    """Whether `text` is source: it begins with a numbered statement, or has several lines."""
    return bool(_LISTING.match(text)) and not is_path(text)


def from_text(text: str, notify: Notify, dialect: str | None = None) -> Loaded:
    """Load a listing from Python source, where it may be indented."""
    return from_bytes(textwrap.dedent(text).encode(), "<source>", "program", notify, None, dialect)


def from_bytes(
    data: bytes,
    name: str,
    stem: str,
    notify: Notify,
    form: str | None = None,
    dialect: str | None = None,
) -> Loaded:
    """Load the content of a file: an XEX, a disk, a tokenized program, or else a listing."""
    if executable.is_executable(data):
        return _from_executable(data, name, stem, notify)
    if is_disk(data) or _is_unusual_xfd(data, name):
        data = unpacked(data, name)
        if containers.kind(data) == containers.TAPE:
            return _from_tape(data, name, stem, notify, form, dialect)
        loaded = _from_disk(data, name, stem, notify)
        return replace(loaded, dialect=dialects.named(dialect)) if dialect else loaded
    if is_tokenized(data):
        return _from_saved(data, name, stem, notify, dialect)
    if name.lower().endswith(".xex") and b"\0" in data:  # or it would be read as a listing
        return _from_executable(data, name, stem, notify)
    tokenized = tokenize(data, name, form, dialect=dialect, includes=Folder.of(name))
    for warning in tokenized.warnings:
        notify(str(warning))
    program = tokenized.program
    return Loaded(name, stem, program.to_bytes(), listing=tokenized, dialect=program.dialect)


def _from_saved(data: bytes, name: str, stem: str, notify: Notify, dialect: str | None) -> Loaded:
    from atari.basic.parse.validation import foreign_dialects

    program = Program.from_bytes(data, name, dialect=dialect)  # raises if it is damaged
    if not dialect and program.dialect is not REVISION_C:
        _, fitting = foreign_dialects(program.lines, REVISION_C)
        if others := [other for other in fitting if other != program.dialect.name]:
            doubt = f"its tokens also fit {' and '.join(others)}"
            notify(f"{name}: warning: read as {program.dialect.name}, but {doubt}")
    return Loaded(name, stem, data, dialect=program.dialect)


def _from_executable(data: bytes, name: str, stem: str, notify: Notify) -> Loaded:
    from atari.disk.turbo_disk import turbo_disk
    from atari.turbo_basic import Interpreter, is_interpreter

    program = executable.read(data, name)
    if is_interpreter(data):  # it needs a loader of its own
        return Loaded(name, stem, None, turbo_disk(Interpreter(name, data), None))
    if program.padding:
        place = f"{name}: byte {len(data) - program.padding}"
        notify(f"{place}: warning: the rest of the file is padding, and is left out")
    if program.runnable() != program:
        start = program.segments[0].start
        notify(f"{name}: warning: it sets no run address, so it is run from ${start:04X}")
    return Loaded(name, stem, None, executable=program)


def _is_unusual_xfd(data: bytes, name: str) -> bool:
    """An XFD has no header, so one of an unusual size is known only by its name."""
    return name.lower().endswith(".xfd") and len(data) % 128 == 0 and b"\0" in data[:6]


def _from_tape(
    data: bytes, name: str, stem: str, notify: Notify, form: str | None, dialect: str | None
) -> Loaded:
    """The BASIC program that a tape starts with, or else the tape itself, to be booted."""
    from atari.disk import tape

    volume = open_disk(data, name)
    files = volume.files()
    if not files and volume.errors:
        raise volume.errors[0]
    if not files or not tape.is_program(files[0]):
        notify(f"{name}: warning: only a boot tape is loaded, and only by Atari's own OS ROM")
        return Loaded(name, stem, None, data)
    loaded = from_bytes(volume.read(files[0]), name, stem, notify, form, dialect)
    if files[1:]:
        notify(f"{name}: warning: only the first file is loaded, of {volume.names()}")
    for error in volume.errors:
        notify(f"{name}: {error.place}: warning: {error.cause}")
    return replace(loaded, origin=data)


def _from_disk(data: bytes, name: str, stem: str, notify: Notify) -> Loaded:
    """Any disk can be booted. Only one that we built must also have a readable program."""
    image = for_emulator(data, name)
    if containers.kind(image):
        return Loaded(name, stem, None, image)
    disk = Disk.from_bytes(data if is_disk(data) else image, name, partial=True)
    if cut_short := disk.image.cut_short:
        notify(f"{name}: warning: the {cut_short.place} {cut_short.cause}")
    if runs_executable(image):
        file, program = program_on(disk)
        return Loaded(name, Path(file).stem, None, image, executable=program)
    if member := autorun_name(disk):
        return Loaded(name, Path(member).stem, disk.read(member), image)
    from atari.disk.turbo_disk import started_interpreter

    if (turbo := started_interpreter(disk)) and (member := turbo.startup_file):
        with contextlib.suppress(FormatError):  # the interpreter would show READY
            dialect = Program.from_bytes(saved := disk.read(member), dialect="turbo").dialect
            return Loaded(name, Path(member).stem, saved, image, dialect=dialect)
    return Loaded(name, stem, None, image)
