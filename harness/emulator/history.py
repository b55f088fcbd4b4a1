"""A close look at one stop of the CPU: the video chips, and the instructions that led there."""

import functools
import re
from typing import NamedTuple

Beam = tuple[int, int]
"""A scan line, and a cycle in it."""

_PLACE = re.compile(rb" *(\d+) +(\d+) (\w{4}): ")


class Instruction(NamedTuple):
    began: Beam
    ended: Beam
    code: bytes


class Look(NamedTuple):
    beam: Beam
    pc: int
    chips: dict[str, int]
    """ANTIC's and GTIA's registers, by name."""
    history: bytes
    """The monitor's list of the last 64 instructions, such as ``127  40 0603: 8D 0A D4  STA``."""
    memory: bytes | None
    """Only the last stop of an exchange has it."""

    @property
    def oldest_pc(self) -> int:
        return self._place(0)[1]

    def reaches(self, beam: Beam) -> bool:
        """Whether the history goes back to that place in this frame."""
        return not beam < self._place(0)[0] <= self.beam

    def since(self, beam: Beam, opcodes: bytes) -> list[Instruction]:
        """Those instructions with these opcodes that have run from that place to this stop."""
        found = []
        for match in _pattern(opcodes).finditer(self.history):
            began = self._place(self.history.rfind(b"\n", 0, match.start()) + 1)[0]
            if beam <= began < self.beam:
                following = self.history.index(b"\n", match.end()) + 1
                ended = self._place(following)[0] if following < len(self.history) else self.beam
                found.append(Instruction(began, ended, bytes.fromhex(match[1].decode())))
        return found

    def _place(self, offset: int) -> tuple[Beam, int]:
        """The beam and the address in the history's row that begins at `offset`."""
        match = _PLACE.match(self.history, offset)
        assert match
        return (int(match[1]), int(match[2])), int(match[3], 16)


@functools.cache
def _pattern(opcodes: bytes) -> re.Pattern[bytes]:
    choices = opcodes.hex("|").upper().encode()
    return re.compile(rb": ((?:%s)(?: [0-9A-F]{2}\b){1,2})" % choices)
