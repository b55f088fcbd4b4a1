"""From the arguments of a launch to a machine that is about to boot the program."""

import os
import sys
import warnings
from pathlib import Path
from typing import NamedTuple, Self

from atari import keys
from atari.errors import ArgumentError
from harness import programs
from harness.editor.dap.wire import Json, optional
from harness.emulator import rom_folder
from harness.session import Atari

ARGUMENTS = {
    "program": str,
    "keys": str,
    "stopOnEntry": bool,
    "noDebug": bool,
    "fast": bool,
    "roms": str,
    "strict": bool,
    "rnd": int,
    "turbo": str,
    "dialect": str,
    "cwd": str,
}
"""The arguments of a launch. Any others are the editor's own, and are ignored."""


class Launch(NamedTuple):
    """What the user has asked for. Paths are absolute."""

    program: Path
    keys: str
    stop_on_entry: bool
    no_debug: bool
    fast: bool
    roms: str | None
    strict: bool
    rnd: int | None
    turbo: str | None
    dialect: str | None

    @classmethod
    def of(cls, arguments: Json) -> Self:
        """Raises `ArgumentError`."""
        given: Json = {name: optional(arguments, name, kind) for name, kind in ARGUMENTS.items()}
        folder = _absolute(Path.cwd(), given["cwd"] or ".")
        if not folder.is_dir():
            raise ArgumentError(f'"cwd": there is no folder {folder}')
        if not given["program"]:
            raise ArgumentError('"program" is missing')
        program = _absolute(folder, given["program"])
        if not program.is_file():
            program = programs.bundled().get(given["program"], program)
        keys.parse(given["keys"] or "")
        return cls(
            program=program,
            keys=given["keys"] or "",
            stop_on_entry=bool(given["stopOnEntry"]),
            no_debug=bool(given["noDebug"]),
            fast=bool(given["fast"]),
            roms=given["roms"] and str(_absolute(folder, given["roms"])),
            strict=bool(given["strict"]),
            rnd=given["rnd"],
            turbo=given["turbo"] and str(_absolute(folder, given["turbo"])),
            dialect=given["dialect"],
        )

    def switch_on(self) -> Atari:
        """Read the program as it is now. Raises what `Atari.run` does, and warns as it does."""
        atari = Atari(
            limit=sys.maxsize,  # the user decides when it has run for too long
            roms=self.roms,
            strict=self.strict,
            rnd=self.rnd,
            turbo=self.turbo,
            dialect=self.dialect,
        )
        try:
            if note := rom_folder.stand_in(atari.engine.setup):
                warnings.warn(note, stacklevel=1)
            atari.run(self.program, wait=False)
            atari.engine.machine.require_basic(f"{self.program}: the debugger")
            atari.debugger.send(self.keys)
        except BaseException:
            atari.close()
            raise
        return atari


def _absolute(folder: Path, name: str) -> Path:
    """Links are kept, so that the editor knows the path again."""
    if "\0" in name:
        raise ArgumentError(f"{name!r} is no path")
    return Path(os.path.normpath(folder / os.path.expanduser(name)))  # noqa: PTH111 - never raises
