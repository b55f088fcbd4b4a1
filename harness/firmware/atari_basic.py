"""Atari's own BASIC, of which revision C is the one that we have run."""

from harness.firmware import polls
from harness.firmware.places import BASIC_ROM, Basic, Memory, find_one, word

_ERRNUM = 0xB9
_TRAP_TEST = rb"\xa5\xbd\x30(.)\x85\xa1"  # LDA TRAPLN+1; BMI untrapped; STA TSLNUM+1
_PEEK = rb"\x20..\xa0\x00" + polls.PEEK_READ  # JSR get the argument; LDY #0; read
_STICK = rb"\xbd[\x70\x78]\x02"  # LDA PADDL0,X, which STICK and STRIG share


def recognize(memory: Memory) -> Basic | None:
    if not (test := find_one(_TRAP_TEST, memory, BASIC_ROM)):
        return None
    found = []
    if peek := _peek(memory):
        found.append(peek)
        if stick := find_one(_STICK, memory, BASIC_ROM):
            found.append(polls.indexed(stick.start(), word(memory, stick.start() + 1)))
    return Basic(error=test.start(1) + 1 + test[1][0], error_number=_ERRNUM, polls=tuple(found))


def _peek(memory: Memory) -> polls.Poll | None:
    if read := find_one(polls.PEEK_READ, memory, BASIC_ROM):
        return polls.after_address(memory, read.start())
    if not (found := find_one(_PEEK, memory, BASIC_ROM)):
        return None
    # PEEK calls a routine that pops the argument and jumps to another, which makes an integer of
    # it or else raises an error.
    routine = word(memory, found.start() + 1)
    convert = word(memory, routine + 4)
    return polls.with_address(
        site=found.start(),
        pop=word(memory, routine + 1),
        to_integer=word(memory, convert + 1),
        refuse=convert + 6,
        result=word(memory, found.end()),
    )
