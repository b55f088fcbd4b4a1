"""What a PROGRAM argument means: a listing, a tokenized file, an XEX, a disk, or a game."""

import contextlib
import errno
import os
import re
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from os import PathLike, fspath
from pathlib import Path

from atari import FormatError, executable
from atari.basic import Program, Tokenized, is_tokenized, tokenize
from atari.disk import Disk, autorun_name, boot_disk, containers, dos_name, is_disk
from atari.disk.boot import SYSTEM_FILE
from atari.disk.executable_disk import executable_disk, program_on, runs_executable
from atari.disk.image import for_emulator
from atari.executable import Executable
from harness import files

Notify = Callable[[str], None]

_SYSTEM_FILES = ("DOS.SYS", "DUP.SYS", SYSTEM_FILE)
_LISTING = re.compile(r"\s*\d+\s*[A-Za-z?]|.*\n", re.DOTALL)
_BUNDLED = Path(__file__).resolve().parent.parent / "basic_src"
_ORIGINAL, _STAND_IN = "PYATARI_MUTATED_FILE", "PYATARI_MUTANT"


@dataclass(frozen=True)
class Loaded:
    """A program that is ready to go on a disk, or a disk that is ready to boot."""

    name: str
    """What the user called it."""
    stem: str
    """Its name without folder or extension, from which its name on a disk is made."""
    saved: bytes | None
    """The tokenized file, or None for a disk that does not say which file is its program."""
    image: bytes | None = None
    """The disk, if the user gave a whole one."""
    listing: Tokenized | None = None
    """Where each line stands in the file, if that was a listing."""
    origin: bytes | None = None
    """The disk that it was taken from, if the user gave ``DISK:NAME``."""
    executable: Executable | None = None
    """The program, if it is an XEX. Then nothing is `saved`."""

    @property
    def program(self) -> Program:
        """Raises `FormatError` for a disk whose program is not known."""
        return Program.from_bytes(self._tokens(), self.name)

    def refuse_executable(self) -> None:
        """Raise `FormatError` if it is an XEX."""
        if self.executable:
            raise FormatError(f"{self.name}: it is an executable (XEX), and this needs BASIC")

    def _tokens(self) -> bytes:
        self.refuse_executable()
        if self.saved is None:
            raise FormatError(f"{self.name}: {self._advice()}")
        return self.saved

    def _advice(self) -> str:
        assert self.image
        names = ", ".join(entry.name for entry in _open(self.image, self.name).files())
        return f"name one of this disk's files, as {self.name}:NAME; it holds {names or 'none'}"

    def disk(self, files: Mapping[str, bytes] | None = None) -> bytes:
        """An image that boots into the program, with `files` beside it."""
        if self.image is None and self.executable:
            return executable_disk(self.executable, dos_name(self.stem, "XEX"), files or {})
        if self.image is None:
            return boot_disk(self._tokens(), dos_name(self.stem, "BAS"), files or {})
        if not files:
            return self.image
        disk = Disk.from_bytes(self.image, self.name)
        for name, data in files.items():
            disk.add(name, data)
        return disk.to_bytes()

    def neighbours(self) -> dict[str, bytes]:
        """The files beside it on its own disk, which it may want to read. A DOS is left out."""
        found: dict[str, bytes] = {}
        if image := self.origin or self.image:
            disk = _open(image, self.name)
            own = dos_name(self.stem, "XEX" if self.executable else "BAS")
            # To see what fits beside the program.
            trial = Disk.from_bytes(self.disk() if self.executable else boot_disk(self.saved))
            for entry in disk.files():
                if entry.name not in (*_SYSTEM_FILES, own):
                    with contextlib.suppress(FormatError):  # damaged, or it does not fit
                        trial.add(entry.name, data := disk.read(entry))
                        found[entry.name] = data
        return found

    def disk_to_run(self, files: Mapping[str, bytes] | None = None) -> bytes:
        """The image to boot, with the program's neighbours. Raises `FormatError` if none would.

        Each of `files` is added, or takes the place of the disk's own file of that name.
        """
        if self.image and _has_empty_boot_sector(self.image, self.name):
            raise FormatError(f"{self.name}: its boot sector is empty, so {self._advice()}")
        if self.image and files:
            disk = Disk.from_bytes(self.image, self.name)
            for name, data in files.items():
                disk.add(name, data, replace=True, unlock=True)
            return disk.to_bytes()
        return self.disk({**(self.neighbours() if self.origin else {}), **(files or {})})


def _open(image: bytes, name: str) -> Disk:
    return Disk.from_bytes(image, name, partial=True)


def _has_empty_boot_sector(image: bytes, name: str) -> bool:
    return not containers.kind(image) and not any(_open(image, name).image.read(1))


def substitution(original: Path, stand_in: Path) -> dict[str, str]:
    """The environment in which `read` gives `stand_in` when asked for `original`."""
    return {_ORIGINAL: str(original), _STAND_IN: str(stand_in)}


def read(path: Path) -> bytes:
    """The file of a program, or under ``pyatari mutate`` its mutant. Raises as `files.read`."""
    original, stand_in = os.environ.get(_ORIGINAL), os.environ.get(_STAND_IN)
    if original and stand_in and os.path.realpath(path) == original:
        path = Path(stand_in)
    return files.read(path)


def bundled() -> dict[str, Path]:
    """The games that ship with pyatari, by name."""
    return {path.stem: path for path in sorted(_BUNDLED.glob("*.bas"))}


def load_bundled(name: str) -> Loaded:
    """One of our games, whatever files of that name the current folder has."""
    listing = tokenize(read(bundled()[name]), name)
    return Loaded(name, name, listing.program.to_bytes(), listing=listing)


def load(spec: str | PathLike[str], notify: Notify, form: str | None = None) -> Loaded:
    """Load a file, a bundled game by its name, or ``DISK:NAME``, tried in that order.

    The content tells what kind of file it is; `form` settles a doubt about a listing. Warnings go
    to `notify`. Raises `OSError` if there is no such program, and `FormatError` if it is damaged.
    """
    name = fspath(spec)
    path = Path(name)
    if not path.exists() or path.is_dir():
        disk, _, member = name.rpartition(":")
        if name in bundled():
            return load_bundled(name)
        if disk and Path(disk).is_file():
            image = read(Path(disk))
            data = _open(image, disk).read(member)
            return replace(from_bytes(data, name, Path(member).stem, notify, form), origin=image)
        if not path.is_dir():
            games = ", ".join(bundled())
            raise OSError(errno.ENOENT, f"no such file, and not a bundled game ({games})", name)
    return from_bytes(read(path), name, path.stem, notify, form)


def is_path(text: str) -> bool:
    """Whether `text` names a file, be it there or not, rather than being a program."""
    suffixed = text.lower().endswith((".bas", ".lst", ".txt", ".atr", ".xfd", ".xex"))
    return "\n" not in text and (suffixed or os.path.exists(text.rpartition(":")[0] or text))  # noqa: PTH110


def is_listing(text: str) -> bool:
    """Whether `text` is source: it begins with a numbered statement, or has several lines."""
    return bool(_LISTING.match(text)) and not is_path(text)


def from_text(text: str, notify: Notify) -> Loaded:
    """Load a listing from Python source, where it may be indented."""
    return from_bytes(textwrap.dedent(text).encode(), "<source>", "program", notify)


def from_bytes(
    data: bytes, name: str, stem: str, notify: Notify, form: str | None = None
) -> Loaded:
    """Load the content of a file: an XEX, a disk, a tokenized program, or else a listing."""
    if executable.is_executable(data):
        return _from_executable(data, name, stem, notify)
    if is_disk(data) or _is_unusual_xfd(data, name):
        return _from_disk(data, name, stem, notify)
    if is_tokenized(data):
        Program.from_bytes(data, name)  # raises if it is damaged
        return Loaded(name, stem, data)
    if name.lower().endswith(".xex") and b"\0" in data:  # or it would be read as a listing
        return _from_executable(data, name, stem, notify)
    tokenized = tokenize(data, name, form)
    for warning in tokenized.warnings:
        notify(str(warning))
    return Loaded(name, stem, tokenized.program.to_bytes(), listing=tokenized)


def _from_executable(data: bytes, name: str, stem: str, notify: Notify) -> Loaded:
    program = executable.read(data, name)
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


def _from_disk(data: bytes, name: str, stem: str, notify: Notify) -> Loaded:
    """Any disk can be booted. Only one that we built must also have a readable program."""
    image = for_emulator(data, name)
    if kind := containers.kind(image):
        if kind == containers.TAPE:
            notify(f"{name}: warning: only a boot tape is loaded, and only by Atari's own OS ROM")
        return Loaded(name, stem, None, image)
    disk = _open(data if is_disk(data) else image, name)
    if cut_short := disk.image.cut_short:
        notify(f"{name}: warning: the {cut_short.place} {cut_short.cause}")
    if runs_executable(image):
        file, program = program_on(disk)
        return Loaded(name, Path(file).stem, None, image, executable=program)
    if member := autorun_name(disk):
        return Loaded(name, Path(member).stem, disk.read(member), image)
    return Loaded(name, stem, None, image)
