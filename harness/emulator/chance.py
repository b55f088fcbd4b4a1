"""``--rnd``: the values of RND come from us, and not from the moment at which it runs.

Each RND and each PEEK(53770) of a BASIC program is one *draw*. Draws are numbered from 1, and a
`Chance` says what each gives: a value that the test has chosen, or else one that follows from the
seed and the draw's number alone. Golden screens hold those values, so `_block` must never change.

So that the CPU need not stop at each draw, the machine holds the values of 32 in a table, in a page
that only a cartridge would use. Our code counts the draws, takes the entry, and stops with a BRK
when it comes to the next 32. It counts before it reads, so the table always follows from the count,
and the CPU may be stopped or saved anywhere.
"""

import functools
import hashlib
import struct
from collections.abc import Iterable
from typing import NamedTuple

from atari.basic import numbers
from atari.keys import MILLION
from atari.memory_map import FR0, RANDOM
from harness.emulator.firmware.polls import JMP, JSR, absolute
from harness.emulator.monitor import Monitor

LARGEST = 999_984
"""In millionths, the most that RND gives on a real Atari, which divides 16 bits by 65,536."""

_BLOCK = 32
_PAGE = range(0xD500, 0xD600)
_TABLE = _PAGE.start
"""Five rows of 32: the first four bytes of each number, and the byte that PEEK gives."""
_PEEKED = _TABLE + 4 * _BLOCK
_COUNT = _PEEKED + _BLOCK
_DRAW, AFTER_PEEK, RND = 0xD5A1, 0xD5B0, 0xD5D0

_DRAW_CODE = (
    absolute(0xEE, _COUNT)  # INC COUNT
    + absolute(0xAD, _COUNT)  # LDA COUNT
    + bytes.fromhex(
        "29 1F"  #       AND #31
        "D0 01"  #       BNE ready
        "00"  #          BRK
        "A8"  #   ready: TAY
        "60"  #          RTS
    )
)
REFILL = _DRAW + _DRAW_CODE.index(0) + 1
"""Where the CPU stands when it has stopped for the next table."""


class Chance(NamedTuple):
    """What every draw gives, in millionths, and how many `draws` there have been."""

    seed: int
    draws: int
    chosen: dict[int, int]
    """By the number of the draw, in order. It is replaced, and never changed."""

    def value(self, draw: int) -> int:
        if draw in self.chosen:
            return self.chosen[draw]
        return _block(self.seed, draw // _BLOCK)[draw % _BLOCK]

    def drawn(self, after: int = 0) -> list[int]:
        """The values so far, but for the first `after`."""
        return [self.value(draw) for draw in range(after + 1, self.draws + 1)]

    def choosing(self, values: Iterable[int]) -> "Chance":
        """With these values for the next draws that have none chosen. Later draws keep theirs."""
        first = max(self.draws, next(reversed(self.chosen), 0)) + 1
        return self._replace(chosen={**self.chosen, **dict(enumerate(values, first))})

    def branch(self, number: int) -> "Chance":
        """The same so far, and with the same choices, but other values to come for each number."""
        chosen = dict(enumerate(self.drawn(), 1)) | self.chosen
        return Chance(other_seed(self.seed, number), self.draws, chosen)


def other_seed(seed: int, number: int) -> int:
    """A seed that follows from these two, and is unrelated to those that others lead to."""
    return int.from_bytes(hashlib.shake_128(f"{seed}/{number}".encode()).digest(8))


@functools.lru_cache(256)
def _block(seed: int, number: int) -> tuple[int, ...]:
    """As on a real Atari, each value is one of 65,536."""
    noise = hashlib.shake_128(f"{seed} {number}".encode()).digest(2 * _BLOCK)
    return tuple(-(-bits * MILLION // 0x10000) for bits in struct.unpack(f"<{_BLOCK}H", noise))


@functools.lru_cache(1 << 17)
def _entry(value: int) -> bytes:
    return numbers.to_bcd(value / MILLION)[:4] + bytes([value * 256 // MILLION])


@functools.lru_cache(256)
def _table(values: tuple[int, ...]) -> bytes:
    entries = b"".join(map(_entry, values))
    return b"".join(entries[row::5] for row in range(5))


def code(end_of_rnd: bytes, end_of_peek: int) -> dict[int, bytes]:
    """Our routines, by address. BASIC's own RND and PEEK end in that code, and at that place."""
    rnd = absolute(JSR, _DRAW)
    for row in range(4):
        rnd += absolute(0xB9, _TABLE + row * _BLOCK) + bytes([0x85, FR0 + row])  # LDA ,Y; STA
    rnd += bytes([0xA9, 0, 0x85, FR0 + 4, 0x85, FR0 + 5])  # LDA #0; STA; STA
    low, high = RANDOM.to_bytes(2, "little")
    after_peek = (
        bytes([0x08, 0xA4, FR0, 0xC0, low, 0xD0, 12])  #        PHP; LDY FR0; CPY #low; BNE done
        + bytes([0xA4, FR0 + 1, 0xC0, high, 0xD0, 6])  #        LDY FR0+1; CPY #high; BNE done
        + absolute(JSR, _DRAW)
        + absolute(0xB9, _PEEKED)  #                            LDA PEEKED,Y
        + bytes.fromhex("A0 00  28  09 00")  #            done: LDY #0; PLP; ORA #0
        + absolute(JMP, end_of_peek)
    )
    return {_DRAW: _DRAW_CODE, AFTER_PEEK: after_peek, RND: rnd + end_of_rnd}


def map_page(monitor: Monitor) -> None:
    """Make room for the code and the table."""
    monitor.map(_PAGE[0], _PAGE[-1], "ROM")
    monitor.map(_COUNT, _COUNT, "RAM")


def send(monitor: Monitor, chance: Chance) -> None:
    """Give the machine the count, and the table that goes with it."""
    first = chance.draws - chance.draws % _BLOCK
    values = _block(chance.seed, first // _BLOCK)
    if chance.chosen:
        values = tuple(chance.chosen.get(draw, value) for draw, value in enumerate(values, first))
    data = _table(values) + bytes([chance.draws % 256])
    if not monitor.memory.startswith(data, _TABLE):
        monitor.write(_TABLE, data)


def after_run(monitor: Monitor, chance: Chance) -> Chance:
    """`chance`, with the draws of the last run counted."""
    draws = (monitor.memory[_COUNT] - chance.draws) % 256
    return chance._replace(draws=chance.draws + draws) if draws else chance
