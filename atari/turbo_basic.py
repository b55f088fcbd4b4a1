"""The file of the Turbo-BASIC XL interpreter: telling it from other executables, and its variants.

It has no licence that lets us ship it, so users bring their own copy.
"""

import re
from typing import NamedTuple

from atari.executable import is_executable

KEYWORDS = (b"DSOUN\xc4", b"RENU\xcd")
"""Two entries of its table of statements. We know of no other BASIC that has both."""

_STARTUP_NAME = re.compile(rb"D1?:([A-Z][A-Z0-9]{0,7})\**(\.[A-Z0-9]{1,3})")
"""The file that it runs at its start. Those who shorten that name fill the gap with stars."""


class Variant(NamedTuple):
    """A release or a patch of the interpreter that pyatari has been tried with."""

    title: str
    largest_program: int
    """The greatest `Program.size` that it loads beside our ``D:``, found by trying."""


_VARIANTS = {
    "e91aa6e47b949909f15f1bdaff85a1cec06293d0113570deacb03df1030edf87": Variant("1.5", 34_037),
    "1c485eeb8dc3fe45124d5d78c39a372400f7cd19ee276cb6dc02301da41efb99": Variant(
        "1.5 with other start-up code", 34_037
    ),
    "bc8503d093015616ec66ceb84dc480704330ecb3e3b6865abfef550e33f81462": Variant(
        "1.5 without its title screen", 34_037
    ),
    "bc511bed4ec582dbc18b79f7383145088012cc214171e71890b255f5cb1768af": Variant("1.5-R", 35_008),
}
"""By SHA-256."""


class Interpreter(NamedTuple):
    """A copy of Turbo-BASIC XL."""

    name: str
    """Where it was found, as ``FILE`` or ``DISK:NAME``."""
    data: bytes

    @property
    def sha256(self) -> str:
        import hashlib  # slow to import, and few commands need it

        return hashlib.sha256(self.data).hexdigest()

    @property
    def variant(self) -> Variant | None:
        """None for one that pyatari has not been tried with."""
        return _VARIANTS.get(self.sha256)

    @property
    def title(self) -> str:
        """Such as ``Turbo-BASIC XL 1.5``."""
        which = self.variant.title if self.variant else f"of unknown variant {self.sha256[:8]}"
        return f"Turbo-BASIC XL {which}"

    @property
    def startup_file(self) -> str | None:
        """The program that it runs by itself, usually AUTORUN.BAS. None if it names none."""
        found = _STARTUP_NAME.search(self.data)
        return (found[1] + found[2]).decode() if found else None


def is_interpreter(data: bytes) -> bool:
    """Whether `data` is an executable with Turbo-BASIC XL's keywords in it."""
    return is_executable(data) and all(keyword in data for keyword in KEYWORDS)
