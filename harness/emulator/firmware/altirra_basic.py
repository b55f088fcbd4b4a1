"""Altirra BASIC, which atari800 has built in."""

from atari.memory_map import BASIC_ROM, ERRSAVE
from harness.emulator.firmware import polls
from harness.emulator.firmware.places import Basic, Memory, Rnd, find_one

_TRAP_TEST = rb"\x85\xc3\xa5.\x30(.)"  # STA ERRSAVE; LDA trap line + 1; BMI untrapped
_FETCH = bytes.fromhex("B18A 8593 C8 B18A C8 8492")  # LDA (STMCUR),Y and what follows it
_RND = rb"\xa2\x05\xa9\x3f\x85\xd4\xad\x0a\xd2"  # LDX #5; LDA #$3F; STA FR0; LDA RANDOM
_STRICT_RND = rb"\xad\x0a\xd2\xac\x0a\xd2"  # LDA RANDOM; LDY RANDOM


def statement_fetch(image: bytes) -> int | None:
    """The place differs from one version to the next."""
    if b"Altirra 8K BASIC" in image and image.count(_FETCH) == 1:
        return BASIC_ROM.start + image.index(_FETCH)
    return None


def recognize(memory: Memory) -> Basic | None:
    test = find_one(_TRAP_TEST, memory, BASIC_ROM)
    # STICK and STRIG end in PEEK's code, so that one place sees every poll.
    read = find_one(polls.PEEK_READ, memory, BASIC_ROM)
    if not test:
        return None
    found = (polls.after_address(memory, read.start()),) if read else ()
    return Basic(test.end() + test[1][0], ERRSAVE, found, _rnd(memory))


def _rnd(memory: Memory) -> Rnd | None:
    if found := find_one(_RND, memory, BASIC_ROM):
        return Rnd(found.start(), bytes.fromhex("18 60"))  # CLC; RTS
    if found := find_one(_STRICT_RND, memory, BASIC_ROM):
        return Rnd(found.start(), bytes.fromhex("A9 00  85 D2  60"))  # LDA #0; STA VTYPE; RTS
    return None
