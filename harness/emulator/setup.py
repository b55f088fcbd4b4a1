"""Which Atari to emulate, and the options and files that tell atari800 so."""

from dataclasses import dataclass, field
from pathlib import Path

from atari.basic.contest import CATEGORIES
from atari.errors import ArgumentError
from harness import files
from harness.errors import EmulatorError

MACHINES = {"xl": ("-xl", "xl", "xlxe", 16), "800": ("-atari", "800", "osb", 10)}
"""For each machine: its flag, how the options for its OS begin, and that ROM's size in KiB."""

_ROM_SLOTS = (
    "OS_A_NTSC OS_A_PAL OS_B_NTSC OS_AA00R10 OS_AA00R11 OS_BB00R1 OS_BB01R2 OS_BB02R3 OS_BB02R3V4"
    " OS_CC01R4 OS_BB01R3 OS_BB01R4 OS_BB01R59 OS_BB01R59A 5200 5200_A BASIC_A BASIC_B BASIC_C"
    " XEGAME 400/800_CUSTOM XL/XE_CUSTOM 5200_CUSTOM BASIC_CUSTOM XEGAME_CUSTOM"
)

# atari800 fills each slot that its settings leave out with ROMs that it finds lying about, and
# may prefer those to the user's. Naming a settings file also keeps it from writing beside itself.
# The H: and P: patches would let a program reach the host's files and its print command.
_SETTINGS = """Atari 800 Emulator, Version 5.0.0
ENABLE_H_PATCH=0
ENABLE_P_PATCH=0
SCREEN_SHOW_IO_ACTIVITY=0
RTIME=0
""" + "".join(f"ROM_{slot}=\n" for slot in _ROM_SLOTS.split())


@dataclass(frozen=True)
class Setup:
    """Which Atari to emulate. Without ROM files it has atari800's built-in Altirra ROMs."""

    machine: str = "xl"
    pal: bool = False
    os_rom: Path | None = None
    basic_rom: Path | None = None
    draws: bool = True
    """Without drawing, screen memory is the same, but collisions and exact timing are lost."""
    strict: bool = False
    """Whether the built-in ROMs are made to act as Atari's."""
    folder: Path | None = field(default=None, compare=False)
    """Where the ROMs were looked for, if they were not all named one by one."""
    rnd: int | None = field(default=None, compare=False)
    """The number that alone decides what RND gives, if any."""
    printer: bool = True
    """Whether a printer answers."""
    turbo: Path | None = field(default=None, compare=False)
    """The file of Turbo-BASIC XL that every BASIC program is to run under, if any."""
    packed: str | None = field(default=None, compare=False)
    """The contest's category for which every program is packed before it runs, if any."""

    def __post_init__(self) -> None:
        if self.packed is not None and self.packed not in CATEGORIES:
            names = ", ".join(CATEGORIES)
            raise ArgumentError(f"packed must be one of {names}, not {self.packed!r}")
        if self.machine not in MACHINES:
            raise ArgumentError(f"machine must be 'xl' or '800', not {self.machine!r}")

    def prepare(
        self, os_image: bytes | None = None, basic_image: bytes | None = None, *, basic: bool = True
    ) -> tuple[list[str], dict[str, bytes]]:
        """The options that select this Atari, and the files that they name.

        An image that is given takes the place of that ROM. Without `basic`, BASIC is switched off.
        """
        flag, revision, rom, size = MACHINES[self.machine]
        options = ["-config", "settings", flag, "-basic" if basic else "-nobasic"]
        options.append("-pal" if self.pal else "-ntsc")
        contents = {"settings": _SETTINGS.encode()}
        if not self.draws:
            options += ["-refresh", "1000000"]
        if self.os_rom and not os_image:
            os_image = _rom(self.os_rom, size, f"an OS ROM for the {self.machine}")
        if self.basic_rom and not basic_image:
            basic_image = _rom(self.basic_rom, 8, "a BASIC ROM")
        if os_image:
            contents["os.img"] = os_image
            options += [f"-{rom}_rom", "os.img"]
        else:
            options += [f"-{revision}-rev", "altirra"]
        if basic_image:
            contents["basic.img"] = basic_image
            options += ["-basic_rom", "basic.img"]
        else:
            options += ["-basic-rev", "altirra"]
        return options, contents


def _rom(path: Path, kib: int, what: str) -> bytes:
    try:
        data = files.read(path)
    except OSError as error:
        raise EmulatorError(f"{path}: cannot read {what}: {error.strerror}") from None
    if len(data) != kib * 1024:
        raise EmulatorError(f"{path}: has {len(data):,} bytes, but {what} has {kib * 1024:,}")
    return data
