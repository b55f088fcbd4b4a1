"""A program that has been read, and the disk that boots into it.

The modules for Turbo-BASIC XL are imported only where they are needed, so that building an Atari
BASIC program does not wait for them.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from atari import FormatError
from atari.basic import Dialect, Program, Tokenized
from atari.disk import Disk, Image, boot_disk, containers, dos_name
from atari.disk.boot import SYSTEM_FILE
from atari.disk.executable_disk import executable_disk
from atari.executable import Executable

if TYPE_CHECKING:
    from atari.basic.source_map import SourceMap
    from atari.disk.volume import Volume
    from atari.turbo_basic import Interpreter

_SYSTEM_FILES = ("DOS.SYS", "DUP.SYS", SYSTEM_FILE)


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
    turbo: Path | None = None
    """The file of Turbo-BASIC XL that it is to run under, whatever its dialect."""
    dialect: Dialect | None = None
    """The language that it was read in, if that is known."""
    folder: tuple[str, ...] = ()
    """Its folder on the disk that it was taken from."""
    packed_map: SourceMap | None = field(default=None, compare=False, repr=False)
    """The way back to its source, if it was packed in memory. Then it has no `listing`."""

    def under(self, turbo: Path | None) -> Loaded:
        """The same program, to be run under this Turbo-BASIC XL if one is given."""
        return self if turbo in (None, self.turbo) else replace(self, turbo=turbo)

    @cached_property
    def _started_interpreter(self) -> Interpreter | None:
        """The Turbo-BASIC XL that the user's disk starts by itself."""
        if not self.image or containers.kind(self.image):
            return None
        from atari.disk.turbo_disk import started_interpreter

        return started_interpreter(Disk.from_bytes(self.image, self.name, partial=True))

    @cached_property
    def interpreter(self) -> Interpreter | None:
        """The Turbo-BASIC XL that will run it, or None if it needs none.

        That is the first of these: the one that its disk starts, `turbo`, and for a program of that
        dialect one on its own disk, or the one that PYATARI_TURBO names. Raises `EmulatorError` if
        it needs one and there is none.
        """
        if self.executable:
            return None
        if self._started_interpreter:
            return self._started_interpreter
        if not (self.turbo or self._is_turbo_dialect()):
            return None
        from harness import turbo_file

        if self.turbo:
            return turbo_file.read(self.turbo)
        image = self.origin or self.image
        found = turbo_file.on_disk(open_disk(image, self.name)) if image else None
        if found := found or turbo_file.from_environment():
            return found
        is_structured = bool(self.listing and self.listing.structured)
        raise turbo_file.missing(self.name, is_structured=is_structured)

    def _is_turbo_dialect(self) -> bool:
        if self.saved is None:
            return False
        try:
            return (self.dialect or self.program.dialect).key == "turbo"
        except FormatError:  # a disk whose program is damaged still boots
            return False

    @property
    def needs_new_disk(self) -> bool:
        """Whether it has no disk, or one that would not start its interpreter."""
        return self.image is None or self.interpreter is not self._started_interpreter

    @property
    def program(self) -> Program:
        """Raises `FormatError` for a disk whose program is not known."""
        return Program.from_bytes(self._tokens(), self.name, dialect=self.dialect)

    @cached_property
    def source_map(self) -> SourceMap:
        """Its places and names in the source. It is empty if there is no known BASIC program."""
        from atari.basic.source_map import SourceMap

        if self.packed_map:
            return self.packed_map
        if self.listing:
            return SourceMap.of(self.listing, self.name)
        try:
            return SourceMap(self.name, self.program)
        except FormatError:
            return SourceMap(self.name, Program(b"", b"", ()))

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
        volume = open_disk(self.image, self.name)
        held = volume.names() or "none"
        return f"name one of this {volume.medium}'s files, as {self.name}:NAME; it holds {held}"

    def disk(self, files: Mapping[str, bytes] | None = None) -> bytes:
        """An image that boots into the program, with `files` beside it."""
        if self.image is None and self.executable:
            return executable_disk(self.executable, dos_name(self.stem, "XEX"), files or {})
        if self.image is None or self.needs_new_disk:
            beside = {**(self.neighbours() if self.image else {}), **(files or {})}
            return self._new_disk(self._tokens(), dos_name(self.stem, "BAS"), beside)
        if not files:
            return self.image
        disk = Disk.from_bytes(self.image, self.name)
        for name, data in files.items():
            disk.add(name, data)
        return disk.to_bytes()

    def _new_disk(self, program: bytes | None, name: str, files: Mapping[str, bytes]) -> bytes:
        if not self.interpreter:
            return boot_disk(program, name, files)
        from atari.disk.turbo_disk import turbo_disk

        # The interpreter would hide its error 19, and show READY as if the program had ended.
        if (variant := self.interpreter.variant) and self.program.size > variant.largest_program:
            raise FormatError(
                f"{self.name}: it takes {self.program.size} bytes, and {self.interpreter.title}"
                f" has only {variant.largest_program} free"
            )
        return turbo_disk(self.interpreter, program, files)

    @property
    def name_to_load(self) -> str:
        """Its name on `disk_to_load`."""
        name = dos_name(self.stem, "BAS")
        would_run = self.interpreter and name == self.interpreter.startup_file
        return "PROGRAM.BAS" if would_run else name

    def disk_to_load(self, files: Mapping[str, bytes]) -> bytes:
        """An image that boots to the prompt, and holds the program, its neighbours and `files`."""
        name = self.name_to_load
        program = self.program.to_bytes()
        return self._new_disk(None, name, {**self.neighbours(), **files, name: program})

    def neighbours(self) -> dict[str, bytes]:
        """The files in its own folder of its disk, which it may want to read. A DOS is left out."""
        return dict(self._neighbours_kept_and_refused[0])

    @property
    def left_behind(self) -> list[str]:
        """The neighbours that its new disk lacks: they are damaged, or there is no room."""
        return self._neighbours_kept_and_refused[1] if self.needs_new_disk else []

    @cached_property
    def _neighbours_kept_and_refused(self) -> tuple[dict[str, bytes], list[str]]:
        found: dict[str, bytes] = {}
        refused: list[str] = []
        if image := self.origin or self.image:
            disk = open_disk(image, self.name)
            own = dos_name(self.stem, "XEX" if self.executable else "BAS")
            left_out = _SYSTEM_FILES if self.interpreter else (*_SYSTEM_FILES, own)
            # To see what fits beside the program.
            bare = self.disk() if self.executable else self._new_disk(self.saved, "PROGRAM.BAS", {})
            trial = Disk.from_bytes(bare)
            provided = {own, *(entry.name for entry in trial.files())}
            for entry in disk.files():
                name = entry.path[-1]
                is_beside = entry.path[:-1] == self.folder and not entry.is_unclosed
                if is_beside and name not in left_out:
                    try:
                        trial.add(name, data := disk.read(entry))
                        found[name] = data
                    except FormatError:
                        if name not in provided:
                            refused.append(name)
        return found, refused

    def disk_to_run(self, files: Mapping[str, bytes] | None = None) -> bytes:
        """The image to boot, with the program's neighbours. Raises `FormatError` if none would.

        Each of `files` is added, or takes the place of the disk's own file of that name.
        """
        if self.needs_new_disk:
            return self.disk({**(self.neighbours() if self.origin else {}), **(files or {})})
        if self.image and _has_empty_boot_sector(self.image, self.name):
            raise FormatError(f"{self.name}: its boot sector is empty, so {self._advice()}")
        if self.image and files:
            disk = Disk.from_bytes(self.image, self.name)
            for name, data in files.items():
                disk.add(name, data, replace=True, unlock=True)
            return disk.to_bytes()
        return self.disk(files)


def open_disk(image: bytes, name: str) -> Volume:
    """The files of any disk or tape, to read. Raises `DiskError` if it has none that we know."""
    from atari.disk.volume import Volume  # most commands do without it

    return Volume(image, name)


def _has_empty_boot_sector(image: bytes, name: str) -> bool:
    return not containers.kind(image) and not any(Image(image, name, partial=True).read(1))
