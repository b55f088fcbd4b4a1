"""The file of the Turbo-BASIC XL interpreter: telling it from other executables, and its variants.

It has no licence that lets us ship it, so users bring their own copy.
"""

from typing import NamedTuple

from atari.executable import is_executable

KEYWORDS = (b"DSOUN\xc4", b"RENU\xcd")
"""Two entries of its table of statements, which no other BASIC has together."""

_VARIANTS = {
    "e91aa6e47b949909f15f1bdaff85a1cec06293d0113570deacb03df1030edf87": "1.5",
    "1c485eeb8dc3fe45124d5d78c39a372400f7cd19ee276cb6dc02301da41efb99": "1.5, other start-up code",
    "bc8503d093015616ec66ceb84dc480704330ecb3e3b6865abfef550e33f81462": "1.5, no title screen",
    "bc511bed4ec582dbc18b79f7383145088012cc214171e71890b255f5cb1768af": "1.5-R",
}
"""By SHA-256."""


class Interpreter(NamedTuple):
    """A copy of Turbo-BASIC XL."""

    name: str
    """Where it was found, as ``FILE`` or ``DISK:NAME``."""
    data: bytes

    @property
    def variant(self) -> str | None:
        """Such as ``1.5``, or None for one that pyatari has not been tried with."""
        import hashlib  # slow to import, and few commands need it

        return _VARIANTS.get(hashlib.sha256(self.data).hexdigest())


def is_interpreter(data: bytes) -> bool:
    """Whether `data` is an executable with Turbo-BASIC XL's keywords in it."""
    return is_executable(data) and all(keyword in data for keyword in KEYWORDS)
