"""A machine's players and missiles, read from its memory and the video chips' registers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

from atari import sprites
from harness.emulator.machine import Machine
from harness.session.shadows import shown_next

_MAY_SHOW = range(1, 224)


@dataclass(frozen=True)
class Sprite:
    """A player or a missile at one moment."""

    x: int
    """Its position as poked. The normal screen runs from 48 to 207."""
    y: int | None
    """Where the first row of `shape` is in the sprite's memory, or None if that is blank."""
    shape: bytes
    """Its rows, from the first that is not blank to the last. A missile's are from 0 to 3."""
    colour: int
    """The value of its colour register."""
    size: int
    """Its width: 1, 2 or 4 times the normal."""
    _name: str = field(repr=False, compare=False)
    _overlaps: Callable[[], Mapping[str, frozenset[str]]] = field(repr=False, compare=False)

    @property
    def touches(self) -> frozenset[str]:
        """What it overlaps, of "P0" to "P3", "M0" to "M3", and the playfield's "PF0" to "PF3"."""
        return self._overlaps()[self._name]


def read(machine: Machine, kind: str) -> tuple[Sprite, ...]:
    """The four players if `kind` is "P", or the four missiles if it is "M"."""
    registers = shown_next(machine, machine.chips())
    memory = machine.hooks.hide(machine.memory)

    @cache
    def overlaps() -> Mapping[str, frozenset[str]]:
        # It takes numpy and a whole frame's work, so it is left until somebody asks.
        from atari.picture.frame import overlaps

        return overlaps(memory, registers)

    def sprite(name: str) -> Sprite:
        rows = _rows(name, memory, registers)
        shape = rows.strip(b"\0")
        y = len(rows) - len(rows.lstrip(b"\0")) if shape else None
        is_fifth = kind == "M" and registers["PRIOR"] & sprites.FIFTH_PLAYER
        colour = registers["COLPF3" if is_fifth else f"COLPM{name[1]}"]
        size = sprites.size(name, registers)
        return Sprite(registers[f"HPOS{name}"], y, shape, colour, size, name, overlaps)

    return tuple(sprite(f"{kind}{number}") for number in range(4))


def looks(memory: bytes | bytearray, registers: Mapping[str, int]) -> dict[str, tuple[bytes, int]]:
    """The rows and the size of each sprite that is not blank, or parked at either side."""
    names = (f"{kind}{number}" for kind in "PM" for number in range(4))
    return {
        name: (rows, sprites.size(name, registers))
        for name in names
        if registers[f"HPOS{name}"] in _MAY_SHOW and any(rows := _rows(name, memory, registers))
    }


def _rows(name: str, memory: bytes | bytearray, registers: Mapping[str, int]) -> bytes:
    start, length = sprites.strip(name, registers)
    if start is None:
        rows = bytes([registers[sprites.shape_register(name)]]) * length
    else:
        rows = bytes(memory[start : start + length])
    return rows if name[0] == "P" else bytes(row >> 2 * int(name[1]) & 3 for row in rows)
