"""What the video chips' registers and the memory hold at each point of one frame.

A *place* counts colour clocks from the top left of the picture, `CLOCKS` to a line. So it is an
index into a flattened frame, and the part of a frame between two changes is one slice.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Registers = Mapping[str, int]

TOP, HEIGHT = 8, 240
"""The scan lines that ANTIC draws."""
CLOCKS = 256
"""The width of our arrays in colour clocks, the unit of a player's position. One is two pixels."""
VISIBLE = range(44, 212)
"""The colour clocks that atari800 shows."""
MEMORY = "memory"
"""It stands among the registers, and its value says which of the memories holds."""

_DELAYS = {
    **{f"{name}{n}": 4 for name in ("HPOSP", "GRAFP") for n in range(4)},
    "PRIOR": 2,
    "CHACTL": 4,
    "CHBASE": 10,
}
"""How many colour clocks later than a colour these registers take effect."""
_READ_ONCE_A_LINE = ("PMBASE", "GRACTL", "VDELAY")


class Write(NamedTuple):
    """A register gets a new value, when the beam is at this scan line and CPU cycle."""

    line: int
    cycle: int
    name: str
    value: int


class Span(NamedTuple):
    """The places from `start` to before `stop`."""

    start: int
    stop: int
    registers: Registers


class Timeline:
    """The `registers` at the top of a frame, and the `writes` that follow, in order."""

    def __init__(
        self, memories: Sequence[bytes], registers: Registers, writes: Iterable[Write] = ()
    ) -> None:
        self._memories = [np.frombuffer(memory, np.uint8) for memory in memories]
        # `|` keeps a defaultdict one.
        self._first = (registers if isinstance(registers, dict) else dict(registers)) | {MEMORY: 0}
        self._changes = sorted(((_place(write), write) for write in writes), key=lambda x: x[0])

    def memory(self, registers: Registers) -> Bytes:
        """The memory that goes with a span's registers, if `MEMORY` was among its names."""
        return self._memories[registers[MEMORY]]

    def spans(self, names: Collection[str]) -> list[Span]:
        """The frame, cut wherever one of these registers changes. Others keep their first value."""
        spans, start, registers = [], 0, self._first
        for place, (_, _, name, value) in self._changes:
            if name in names and value != registers[name] and place < HEIGHT * CLOCKS:
                if place > start:
                    spans.append(Span(start, place, registers))
                    start = place
                registers = registers | {name: value}
        return [*spans, Span(start, HEIGHT * CLOCKS, registers)]


def within(spans: Sequence[Span], start: int, stop: int) -> Sequence[Span]:
    """Those of a frame's `spans` that have a place from `start` to before `stop`."""
    if len(spans) == 1:
        return spans
    first, last = (bisect_right(spans, at, key=lambda span: span.start) for at in (start, stop - 1))
    return spans[first - 1 : last]


def _place(write: Write) -> int:
    """Where a write begins to show. One in the border is moved to the start of a line."""
    line = (write.line - TOP) * CLOCKS
    if write.name == "VSCROL":  # it counts at fixed cycles, not where the beam is
        return line + 2 * write.cycle
    clock = 2 * write.cycle - 5 + _DELAYS.get(write.name, 0)
    if clock >= VISIBLE.stop or write.name in _READ_ONCE_A_LINE:
        return line + CLOCKS
    return line + clock if clock > VISIBLE.start else line
