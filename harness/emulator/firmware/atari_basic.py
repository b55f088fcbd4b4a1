"""Atari's own BASIC, of which revision C is the one that we have run."""

import re
import zlib

from atari.memory_map import BASIC_ROM, ERRNUM, word
from harness.emulator.firmware import polls
from harness.emulator.firmware.places import Basic, Memory, Rnd, find_one

_TRAP_TEST = rb"\xa5\xbd\x30(.)\x85\xa1"  # LDA TRAPLN+1; BMI untrapped; STA TSLNUM+1
_PEEK = rb"\x20..\xa0\x00" + polls.PEEK_READ  # JSR get the argument; LDY #0; read
_CONVERT = bytes.fromhex("20 D2 D9  B0 01  60")
_STICK = rb"\xbd[\x70\x78]\x02"  # LDA PADDL0,X, which STICK and STRIG share
_RND = rb"\xac\x0a\xd2\x84\xd4.{11}(\x4c..)"  # LDY RANDOM; STY FR0; ...; JMP push
_STATEMENT_FETCH = {0x7D684184: 0xA96C}
"""By the ROM's CRC-32."""


def statement_fetch(image: bytes) -> int | None:
    return _STATEMENT_FETCH.get(zlib.crc32(image))


def recognize(memory: Memory) -> Basic | None:
    if not (test := find_one(_TRAP_TEST, memory, BASIC_ROM)):
        return None
    found = []
    if peek := _peek(memory):
        found.append(peek)
        if stick := find_one(_STICK, memory, BASIC_ROM):
            found.append(polls.indexed(stick.start(), word(memory, stick.start() + 1)))
    draw = find_one(_RND, memory, BASIC_ROM)
    rnd = Rnd(draw.start(), draw[1]) if draw else None
    return Basic(test.start(1) + 1 + test[1][0], ERRNUM, tuple(found), rnd)


def _peek(memory: Memory) -> polls.Poll | None:
    if read := find_one(polls.PEEK_READ, memory, BASIC_ROM):
        return polls.after_address(memory, read.start())
    # ASC ends in the same bytes. Only PEEK's routine goes on to make an integer of the argument.
    for found in re.compile(_PEEK, re.DOTALL).finditer(
        bytes(memory), BASIC_ROM.start, BASIC_ROM.stop
    ):
        routine = word(memory, found.start() + 1)  # JSR pop; JMP convert
        convert = word(memory, routine + 4)  # JSR FPI; BCS refuse; RTS
        if memory.startswith(_CONVERT, convert):
            return polls.with_address(
                site=found.start(),
                pop=word(memory, routine + 1),
                to_integer=word(memory, convert + 1),
                refuse=convert + len(_CONVERT),
                result=word(memory, found.end()),
            )
    return None
