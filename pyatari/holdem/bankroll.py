"""The bankroll's file: one line of the game's name, the format's version and the dollars."""

import re

FILE = "HOLDEM.DAT"
MOST = 999_999_999
"""The largest bankroll. Atari BASIC's numbers are exact to nine digits."""

_LINE = re.compile(rb"HOLDEM 1 (0|[1-9][0-9]{0,8})\x9b")


def to_bytes(dollars: int) -> bytes:
    """The file that holds this bankroll."""
    return b"HOLDEM 1 %d\x9b" % dollars


def from_bytes(data: bytes) -> int | None:
    """The dollars, or None if the file is damaged."""
    found = _LINE.match(data)
    return int(found[1]) if found else None
