"""What POKEY's sound registers held in each frame.

The lines that `clock` counts are those registers, so this log costs no emulated time. atari800
takes them once a frame, on its last scan line, which is soon after the vertical blank has begun. We
keep only the frames at which they changed.
"""

import struct
from itertools import pairwise

from atari.sound.pokey import Stretch

_CHANGE = struct.Struct("<Q9s")
"""A frame, and the registers from then on."""
_MOST_CHANGES = 1_000_000
"""Beyond these, the older half is dropped. It takes over four hours of change in every frame."""


class SoundLog:
    """The log of one machine. It goes on from `saved`, which an earlier one gave."""

    def __init__(self, saved: bytes = b"", end: int = 0) -> None:
        self._changes = bytearray(saved)
        self._line = saved[-9:].hex().encode() + b"\n"
        self.end = end
        """The first frame that has not been logged."""

    def saved(self) -> bytes:
        return bytes(self._changes)

    def add(self, lines: bytes, end: int) -> None:
        """Take atari800's lines for the frames just before `end`."""
        count = lines.count(b"\n")
        if lines != self._line * count:
            for frame, line in enumerate(lines.splitlines(keepends=True), end - count):
                if line != self._line:
                    self._line = line
                    # Frames that the machine does not count, as at RESET, take no time here.
                    self.end = max(self.end, frame)
                    self._changes += _CHANGE.pack(self.end, bytes.fromhex(line.decode()))
            if len(self._changes) > _MOST_CHANGES * _CHANGE.size:
                del self._changes[: _MOST_CHANGES // 2 * _CHANGE.size]
        self.end = max(self.end, end)

    def stretches(self) -> list[Stretch]:
        changes = [*_CHANGE.iter_unpack(self._changes), (self.end, b"")]
        return [
            Stretch(start, end - start, registers)
            for (start, registers), (end, _) in pairwise(changes)
            if end > start
        ]
