"""How play ended."""

from typing import NamedTuple

from atari import AtariError


class Outcome(NamedTuple):
    """What is left when play ends, and the signal or the error that ended it, if one did."""

    disk: bytes | None
    """The image as the program left it, or None if it was lost with the emulator."""
    signal: int | None = None
    fault: AtariError | None = None
