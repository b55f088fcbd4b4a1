"""GTIA: laying players and missiles over the playfield, and giving each point its colour.

At each point, one byte says which of the four playfield colours and the four players are there. The
register PRIOR decides which of them hide which. `_priorities` works that out for all 256 bytes, so
that colouring a frame is one lookup in that table, or one for each part between two interrupts.
"""

from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from atari import sprites
from atari.picture.antic import PF0, PF1, PF2, PF3, Playfield
from atari.picture.timeline import CLOCKS, HEIGHT, MEMORY, TOP, Bytes, Registers, Timeline

_P0, _P1, _P2, _P3 = _PLAYERS = 0x10, 0x20, 0x40, 0x80
"""The players' signals, which share a byte with the playfield's."""
_COLOURS = [f"COL{kind}{n}" for kind in ("PF", "PM") for n in range(4)]
"""The register for each bit of that byte."""

_FIFTH_PLAYER, _MIX_PLAYERS = sprites.FIFTH_PLAYER, 0x20  # bits of PRIOR
_SHADES, _NINE_COLOURS, _HUES = 1, 2, 3  # its top two bits: GRAPHICS 9, 10 and 11
_SPRITE_REGISTERS = {
    *(f"{kind}{name}" for kind in ("HPOS", "SIZE", "GRAF") for name in (*sprites.NAMES, "M")),
    *("DMACTL", "GRACTL", "PMBASE", "VDELAY", "PRIOR", MEMORY),
}
_OVERHANG = 32
"""How far the widest player can hang over the right edge."""
_COLLIDING = slice(34, 222)
"""The colour clocks at which GTIA notices collisions."""
_NINE_SIGNALS = np.array([*_PLAYERS, PF0, PF1, PF2, PF3, 0, 0, 0, 0, PF0, PF1, PF2, PF3], np.uint8)


def colours(field: Playfield, timeline: Timeline) -> Bytes:
    """The Atari colour at each scan line and half clock."""
    signals, lit, moving = field.signals.reshape(-1), field.lit.reshape(-1), _sprites(timeline)
    spans = timeline.spans((*_COLOURS, "COLBK", "PRIOR"))
    nibbles = _nibbles(field).reshape(-1) if any(s.registers["PRIOR"] >> 6 for s in spans) else lit
    parts = []
    for start, stop, registers in spans:
        # GTIA ignores the lowest bit of a colour register.
        inks = tuple(registers[name] & 0xFE for name in _COLOURS)
        table = _priorities(registers["PRIOR"], inks, registers["COLBK"] & 0xFE)
        here = moving[start:stop]
        if not (mode := registers["PRIOR"] >> 6):
            # A high-resolution pixel has only a brightness of its own, even on top of a player.
            under = table.take(signals[start:stop] | here).repeat(2)
            parts.append(np.where(lit[2 * start : 2 * stop], under & 0xF0 | inks[1] & 0x0F, under))
        elif mode == _NINE_COLOURS:
            late = nibbles.take(np.arange(start - 1, stop - 1))  # this mode is one clock late
            parts.append(table[_NINE_SIGNALS[late] | here].repeat(2))
        else:
            under, values = table[here], nibbles[start:stop]
            if mode == _SHADES:
                tinted = under | values
            else:
                tinted = np.where(values, under | values << 4, under & 0xF0)
            parts.append(np.where(here >= _P0, under, tinted).repeat(2))
    return np.concatenate(parts, dtype=np.uint8).reshape(HEIGHT, 2 * CLOCKS)


def _nibbles(field: Playfield) -> Bytes:
    """In its own modes, GTIA reads the two bits of each of two clocks as one wide pixel."""
    pairs = field.lit[:, ::2] << 1 | field.lit[:, 1::2]
    for value, signal in enumerate((PF1, PF2, PF3), 1):
        pairs[(field.signals == signal) & ~field.fine] = value
    return (pairs[:, ::2] << 2 | pairs[:, 1::2]).astype(np.uint8).repeat(2, axis=1)


@lru_cache(256)
def _priorities(prior: int, inks: tuple[int, ...], background: int) -> Bytes:
    """The colour for each set of signals. Where several show, GTIA ORs their colours."""
    table: Bytes = np.bitwise_or.reduce(_shown(prior) * np.array(inks, np.uint8)[:, None])
    table[0] = background
    return table


@cache
def _shown(prior: int) -> Bytes:
    """For each signal and each set of signals, 1 if it is in the set and not hidden."""
    shown = np.array([signals & ~_hidden(signals, prior) for signals in range(256)], np.uint8)
    return np.unpackbits(shown[None], axis=0, bitorder="little")


def _hidden(signals: int, prior: int) -> int:
    """Which of the `signals` at one point are hidden by others, with this value in PRIOR."""
    front, back, low, high = _P0 | _P1, _P2 | _P3, PF0 | PF1, PF2 | PF3
    rules = [  # what hides, what it hides, and when
        (front, back, True),
        (_P0, _P1, not prior & _MIX_PLAYERS),
        (_P2, _P3, not prior & _MIX_PLAYERS),
        (front, low, prior & 0b0011),
        (front, high, not prior & 0b0100),
        (back, low, prior & 0b0001),
        (back, high, prior & 0b1001),
        (low, front, prior & 0b1100),
        (low, back, not prior & 0b0001),
        (high, front, prior & 0b0100),
        (high, back, prior & 0b0110),
    ]
    hidden = 0
    for over, under, applies in rules:
        if applies and signals & over:
            hidden |= under
    if signals & PF3 & ~hidden:  # the fifth player has this colour, and covers the other three
        hidden |= PF0 | PF1 | PF2
    return hidden


def _sprites(timeline: Timeline) -> Bytes:
    """The signals of the players and missiles, at each place of the frame."""
    parts = []
    for start, stop, registers in timeline.spans(_SPRITE_REGISTERS):
        lines = slice(start // CLOCKS, (stop - 1) // CLOCKS + 1)
        signals = np.zeros((lines.stop - lines.start, CLOCKS + _OVERHANG), np.uint8)
        for name, left, bits in _placed(timeline.memory(registers), registers, lines):
            is_fifth = name[0] == "M" and registers["PRIOR"] & _FIFTH_PLAYER
            signal = PF3 if is_fifth else _PLAYERS[int(name[1])]
            signals[:, left : left + bits.shape[1]] |= bits * np.uint8(signal)
        parts.append(signals[:, :CLOCKS].reshape(-1)[start % CLOCKS :][: stop - start])
    return np.concatenate(parts)


def _placed(
    memory: Bytes, registers: Registers, lines: slice = slice(None)
) -> Iterator[tuple[str, int, Bytes]]:
    """Each sprite that is not blank: its name, its left edge, and its bits by line and clock."""
    for name in sprites.NAMES:
        start, length = sprites.strip(name, registers)
        if start is None:
            if not (held := registers[sprites.shape_register(name)]):
                continue
            rows = np.full(HEIGHT, held, np.uint8)
        elif length == sprites.SINGLE_LINES:
            rows = memory[start + TOP : start + TOP + HEIGHT]
        else:
            rows = memory[start + TOP // 2 : start + (TOP + HEIGHT) // 2].repeat(2)
            if sprites.is_delayed(name, registers):
                rows = np.roll(rows, 1)  # the top line is the last frame's
        if (rows := rows[lines]).any():
            bits = np.unpackbits(rows[:, None], 1)
            if name[0] == "M":
                bits = bits[:, 6 - 2 * int(name[1]) :][:, :2]
            yield name, registers[f"HPOS{name}"], bits.repeat(sprites.size(name, registers), axis=1)


def touches(field: Playfield, memory: Bytes, registers: Registers) -> dict[str, frozenset[str]]:
    """For each sprite, the other sprites and the playfield's colours that share a point with it."""
    if (mode := registers["PRIOR"] >> 6) == _NINE_COLOURS:
        solid = _NINE_SIGNALS[np.roll(_nibbles(field), 1, axis=1)]
    elif mode:
        solid = np.zeros_like(field.signals)
    else:  # in high resolution, only the pixels that are on collide
        solid = np.where(field.fine, (field.lit[:, ::2] | field.lit[:, 1::2]) * PF2, field.signals)
    places: dict[str, Bytes] = {f"PF{n}": (solid >> n & 1).astype(np.uint8) for n in range(4)}
    for name, left, bits in _placed(memory, registers):
        whole = np.zeros((HEIGHT, CLOCKS + _OVERHANG), np.uint8)
        whole[:, left : left + bits.shape[1]] = bits
        places[name] = whole[:, :CLOCKS]
    seen = {name: place[:, _COLLIDING] for name, place in places.items()}
    return {
        name: frozenset(
            other
            for other in seen
            if name in seen and other != name and (seen[name] & seen[other]).any()
        )
        for name in sprites.NAMES
    }
