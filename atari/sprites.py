"""Players and missiles: where the registers say that their shapes are, and how wide they show.

A sprite is named as in GTIA's registers, "P0" to "P3" and "M0" to "M3". Its shape is a strip of
memory as tall as the screen, with a byte for each scan line or for every two. The four missiles
share one strip, two bits each.
"""

from collections.abc import Mapping

NAMES = ("P0", "P1", "P2", "P3", "M0", "M1", "M2", "M3")
SINGLE_LINES, DOUBLE_LINES = 256, 128
"""The two lengths of a strip."""
FIFTH_PLAYER = 0x10
"""The bit of PRIOR that gives all missiles the playfield's fourth colour."""

_FETCH_MISSILES, _FETCH_PLAYERS, _SINGLE_LINE = 4, 8, 0x10  # bits of DMACTL
_TAKE_MISSILES, _TAKE_PLAYERS = 1, 2  # of GRACTL
_STRETCH = (1, 2, 1, 4)


def strip(name: str, registers: Mapping[str, int]) -> tuple[int | None, int]:
    """The strip's address and length. Without DMA it has no address: see `shape_register`."""
    dma, taken = registers["DMACTL"], registers["GRACTL"]
    length = SINGLE_LINES if dma & _SINGLE_LINE else DOUBLE_LINES
    if name[0] == "P":
        number, is_fetched = 4 + int(name[1]), dma & _FETCH_PLAYERS and taken & _TAKE_PLAYERS
    else:
        number, is_fetched = 3, dma & (_FETCH_PLAYERS | _FETCH_MISSILES) and taken & _TAKE_MISSILES
    if not is_fetched:
        return None, length
    base = registers["PMBASE"] * 256 // (8 * length) * (8 * length)  # aligned to its own size
    return base + number * length, length


def shape_register(name: str) -> str:
    """The register whose byte shows on every line while nothing is fetched from memory."""
    return f"GRAF{name}" if name[0] == "P" else "GRAFM"


def size(name: str, registers: Mapping[str, int]) -> int:
    """How many colour clocks one bit of the shape fills."""
    code = registers[f"SIZE{name}"] if name[0] == "P" else registers["SIZEM"] >> 2 * int(name[1])
    return _STRETCH[code & 3]


def is_delayed(name: str, registers: Mapping[str, int]) -> bool:
    """Whether a double-line sprite shows one scan line lower."""
    return bool(registers["VDELAY"] >> int(name[1]) + (4 if name[0] == "P" else 0) & 1)
