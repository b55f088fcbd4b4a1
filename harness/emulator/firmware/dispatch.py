"""How an interpreter gets from a statement's keyword to the routine that carries it out.

All of them note where the next statement and the operands begin, and call a few instructions that
look the keyword up in a table. A breakpoint on one routine stops the CPU only for that keyword.
Other code may come there too, which `Dispatch.statement_offset` tells by the 6502's stack.
"""

import re
from typing import NamedTuple

from atari.basic.dialects import keywords
from atari.memory_map import BASIC_ROM, ERRSAVE, STACK, word
from harness.emulator.firmware.places import Basic, Memory, find_one
from harness.emulator.firmware.polls import JMP

_CALL = rb"\xc8\xb1\x8a\xc8\x84(.)\xaa?\x20(..)"  # INY; LDA (STMCUR),Y; INY; STY index; JSR
_PUSH = re.compile(rb"(\x0a\xaa)?\xbd(..)\x48\xbd(..)\x48\x60", re.DOTALL)  # LDA high,X; PHA; ...
_JUMP = re.compile(rb"\x0a\x8d..\x6c.(.)", re.DOTALL)  # ASL; STA into the JMP; JMP (table)
_LONGEST_LOOK_UP = 40


class Dispatch(NamedTuple):
    routines: dict[int, int]
    """By the keyword's token. Empty if the code is not one that we know."""
    operands: int = 0
    """The address that holds the offset of the operands."""
    caller: int = 0
    """What the call of a routine leaves on the stack."""

    def statement_offset(self, memory: Memory, stack_pointer: int) -> int | None:
        """At a routine's start: the offset of the statement that begins. None if none does."""
        is_called = word(memory, STACK + stack_pointer + 1) == self.caller
        return memory[self.operands] - 2 if is_called else None


def find(memory: Memory, basic: Basic) -> Dispatch:
    """The CPU must be at the fetch of a statement, so that the interpreter is in view."""
    within = range(BASIC_ROM.stop, 0x10000) if basic.from_disk else BASIC_ROM
    if not (call := find_one(_CALL, memory, within)):
        return Dispatch({})
    start, routines = word(call[2], 0), {}
    if memory[start] == JMP:  # to the patch of --strict
        start = word(memory, start + 1)
    look_up = bytes(memory[start : start + _LONGEST_LOOK_UP])
    if jump := _JUMP.match(look_up):
        routines = {token: word(memory, jump[1][0] * 256 + 2 * token) for token in range(128)}
    elif push := _PUSH.search(look_up):
        high, low, stride = word(push[2], 0), word(push[3], 0), 2 if push[1] else 1
        for token in range(keywords.ERROR):
            routines[token] = memory[high + stride * token] * 256 + memory[low + stride * token] + 1
    return Dispatch(routines, call[1][0], call.end() - 1)


def next_offset_at(basic: Basic) -> int:
    """The address that holds the offset of the statement after the one under way."""
    return 0x93 if basic.error_number == ERRSAVE else 0xA7
