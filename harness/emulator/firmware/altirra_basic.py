"""Altirra BASIC, which atari800 has built in."""

from harness.emulator.firmware import polls
from harness.emulator.firmware.places import BASIC_ROM, Basic, Memory, find_one

_ERRSAVE = 0xC3
_TRAP_TEST = rb"\x85\xc3\xa5.\x30(.)"  # STA ERRSAVE; LDA trap line + 1; BMI untrapped


def recognize(memory: Memory) -> Basic | None:
    test = find_one(_TRAP_TEST, memory, BASIC_ROM)
    # STICK and STRIG end in PEEK's code, so that one place sees every poll.
    read = find_one(polls.PEEK_READ, memory, BASIC_ROM)
    if not test:
        return None
    found = (polls.after_address(memory, read.start()),) if read else ()
    return Basic(error=test.end() + test[1][0], error_number=_ERRSAVE, polls=found)
