"""GTIA: laying players and missiles over the playfield, and giving each point its colour.

At each point, one byte says which of the four playfield colours and the four players are there. The
register PRIOR decides which of them hide which. `_priorities` works that out for all 256 bytes, so
that colouring a frame is one lookup in that table.
"""

from functools import lru_cache

import numpy as np

from atari.picture.antic import CLOCKS, HEIGHT, PF0, PF1, PF2, PF3, TOP, Bytes, Playfield, Registers

_P0, _P1, _P2, _P3 = _PLAYERS = 0x10, 0x20, 0x40, 0x80
"""The players' signals, which share a byte with the playfield's."""
_COLOURS = [f"COL{kind}{n}" for kind in ("PF", "PM") for n in range(4)]
"""The register for each bit of that byte."""

_FETCH_MISSILES, _FETCH_PLAYERS, _SINGLE_LINE = 4, 8, 0x10  # bits of DMACTL
_TAKE_MISSILES, _TAKE_PLAYERS = 1, 2  # of GRACTL
_FIFTH_PLAYER, _MIX_PLAYERS = 0x10, 0x20  # of PRIOR
_SHADES, _NINE_COLOURS, _HUES = 1, 2, 3  # its top two bits: GRAPHICS 9, 10 and 11
_STRETCH = (1, 2, 1, 4)
_NINE_SIGNALS = np.array([*_PLAYERS, PF0, PF1, PF2, PF3, 0, 0, 0, 0, PF0, PF1, PF2, PF3], np.uint8)


def colours(field: Playfield, memory: Bytes, registers: Registers) -> Bytes:
    """The Atari colour at each scan line and half clock."""
    # GTIA ignores the lowest bit of a colour register.
    inks = tuple(registers[name] & 0xFE for name in _COLOURS)
    background, prior = registers["COLBK"] & 0xFE, registers["PRIOR"]
    table, sprites = _priorities(prior, inks, background), _sprites(memory, registers)
    if not (mode := prior >> 6):
        # A high-resolution pixel has only a brightness of its own, even on top of a player.
        under = table.take(field.signals | sprites).repeat(2, axis=1)
        return np.where(field.lit, under & 0xF0 | inks[1] & 0x0F, under).astype(np.uint8)

    values = _nibbles(field)
    if mode == _NINE_COLOURS:
        signals = _NINE_SIGNALS[np.roll(values, 1, axis=1)]  # this mode is one clock late
        return np.asarray(table[signals | sprites]).repeat(2, axis=1)
    under = table[sprites]
    tinted = (
        under | values if mode == _SHADES else np.where(values, under | values << 4, under & 0xF0)
    )
    return np.where(sprites >= _P0, under, tinted).repeat(2, axis=1)


def _nibbles(field: Playfield) -> Bytes:
    """In its own modes, GTIA reads the two bits of each of two clocks as one wide pixel."""
    pairs = field.lit[:, ::2] << 1 | field.lit[:, 1::2]
    for value, signal in enumerate((PF1, PF2, PF3), 1):
        pairs[(field.signals == signal) & ~field.fine] = value
    return (pairs[:, ::2] << 2 | pairs[:, 1::2]).astype(np.uint8).repeat(2, axis=1)


@lru_cache(16)
def _priorities(prior: int, inks: tuple[int, ...], background: int) -> Bytes:
    """The colour for each set of signals. Where several show, GTIA ORs their colours."""
    table = np.zeros(256, np.uint8)
    table[0] = background
    for signals in range(1, 256):
        shown = signals & ~_hidden(signals, prior)
        for bit, ink in enumerate(inks):
            if shown >> bit & 1:
                table[signals] |= ink
    return table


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


def _sprites(memory: Bytes, registers: Registers) -> Bytes:
    """The signals of the players and missiles, at each scan line and colour clock."""
    signals = np.zeros((HEIGHT, CLOCKS + 32), np.uint8)  # with room for one that hangs over
    dma, taken, delays = registers["DMACTL"], registers["GRACTL"], registers["VDELAY"]

    def shape(strip: int, fetched: int, held: str, delayed: int) -> Bytes:
        """A byte for each scan line: from memory, or else whatever was put in the register."""
        if not fetched:
            return np.full(HEIGHT, registers[held], np.uint8)
        lines = np.arange(TOP, TOP + HEIGHT)
        if dma & _SINGLE_LINE:
            return memory[(registers["PMBASE"] & 0xF8 | strip) * 256 + lines]
        start = (registers["PMBASE"] & 0xFC) * 256 + strip * 128
        return np.roll(memory[start + lines // 2], delayed)  # the top line is the last frame's

    def place(bits: Bytes, left: int, size: int, signal: int) -> None:
        wide = bits.repeat(_STRETCH[size & 3], axis=1)
        signals[:, left : left + wide.shape[1]] |= wide * np.uint8(signal)

    players = dma & _FETCH_PLAYERS and taken & _TAKE_PLAYERS
    missiles = dma & (_FETCH_PLAYERS | _FETCH_MISSILES) and taken & _TAKE_MISSILES
    for n, signal in enumerate(_PLAYERS):
        bits = np.unpackbits(shape(4 + n, players, f"GRAFP{n}", delays >> 4 + n & 1)[:, None], 1)
        place(bits, registers[f"HPOSP{n}"], registers[f"SIZEP{n}"], signal)
        bits = np.unpackbits(shape(3, missiles, "GRAFM", delays >> n & 1)[:, None], 1)
        place(
            bits[:, 6 - 2 * n : 8 - 2 * n],
            registers[f"HPOSM{n}"],
            registers["SIZEM"] >> 2 * n,
            PF3 if registers["PRIOR"] & _FIFTH_PLAYER else signal,
        )
    return signals[:, :CLOCKS]
