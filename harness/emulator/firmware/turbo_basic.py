"""Turbo-BASIC XL, which is loaded from a disk and lives mostly in the RAM under the OS.

That RAM is out of view at most stops, so a hook in it could not be switched. Each place that we
need is therefore led, once and for all, to a *gate*: a copy of the replaced instructions in our own
pages, which are always in view. The hooks and the breakpoint then treat a gate as they treat a
place in a BASIC ROM. A gate costs 6 cycles, or a few more for a poll.

The places are found by their code, so that one description fits the versions that move it about.
"""

import re

from atari.basic.dialects import keywords
from atari.basic.dialects import turbo_tokens as added
from atari.basic.error_codes import TURBO_MEANINGS
from atari.memory_map import BASIC_ROM, CH, ERRNUM, NMI_VECTOR, PADDL0, word
from harness.emulator.firmware import polls
from harness.emulator.firmware.places import (
    NOWHERE,
    Basic,
    BasicTraits,
    FromDisk,
    Memory,
    Rnd,
    StackLayout,
    find_one,
)
from harness.emulator.firmware.polls import JMP, JSR, absolute

NAME = "Turbo-BASIC XL"
GATES = range(0xD100, 0xD120)
"""Those that do not fit between the polls' routines. The trace's log begins right above."""

# A hook is known by eight bytes, so each gate is filled up to that size.
_INKEY, _STICK, _ERROR, _FETCH, _PEEK_AND_END = 0xD100, 0xD102, 0xD10A, 0xD112, 0xD11A
_DPEEK, _PEEK, _PEEK_RETURN, _RND = 0xD63A, 0xD63B, 0xD640, 0xD643

_RTS, _DEY, _LDX = b"\x60", b"\x88", b"\xa2"
_UNDER_THE_OS = range(BASIC_ROM.stop, 0x10000)
_NEAR = 0x200
"""How far its NMI entry is from DPEEK, at most. Loading leaves stale copies of both elsewhere."""
_LOADER = range(0x6000, 0x6200)

_NMI_ENTRY = bytes.fromhex("2C 0F D4  10 03  6C 00 02  48 8A 48 A9")  # BIT NMIST; BPL; JMP (VDSLST)
_BEFORE_BLANK = bytes.fromhex("EE 01 D3  8D 0F D4")  # INC PORTB; STA NMIRES
_BLANK = _BEFORE_BLANK + bytes.fromhex("6C 22 02")  # JMP (VVBLKI)
_NMI_SIZE = 40
_START_UP = bytes.fromhex("00 00 19  07 0D 67 14  19 25 0F 0D")
"""Its first program, ``0 TRAP %1:RUN "D:AUTORUN.BAS"``, up to the name, which people change."""

# In each of these, the first group is what a jump to a gate replaces.
_ERROR_CODE = rb"\xa5\xb9\xc9\x80\xd0\x03\x4c..(\x20..)"  # LDA ERRNUM; unless it is BREAK, JSR
_FETCH_CODE = rb"(\xb1\x8a\x85\xa7)\xc8\xb1\x8a\xc8\x84\xa8\x20"  # LDA (STMCUR),Y; STA; ...; JSR
_PEEK_CODE = rb"\x20..\xa0\x00(\xb1\xd4\x4c)(..)\xc6\xaa"  # LDA (FR0),Y; JMP; and FRE follows
_DPEEK_CODE = rb"\xee\x01\xd3\xa0\x01\xb1\xd4\xaa(\x88\xb1\xd4)"  # DEY; LDA (FR0),Y
_STICK_CODE = rb"\xaa(\xbd\x70\x02)"  # LDA PADDL0,X, which STICK, STRIG, PADDLE and PTRIG share
_INKEY_CODE = rb"(\xad\xfc\x02)\xa0\x00\xc9\xc0"  # LDA CH
_RND_CODE = rb"(\xa9\x3f\x85\xd4)\xa2\x05\xad\x0a\xd2.{27}(\x4c..)"  # LDA #$3F; STA FR0; ...; JMP
_PROMPT_CODE = rb"\xa2\xff\x9a\xd8\x20..\xa9\x5d\x85\xc2\x20.."  # TXS; ...; JSR read a line

_STACK = StackLayout(
    kinds={
        0: "for",
        # ENDPROC's token stands for an ON with EXEC.
        **dict.fromkeys((keywords.GOSUB, keywords.ON, added.EXEC, added.ENDPROC), "call"),
        **dict.fromkeys((added.WHILE, added.REPEAT, added.DO), "loop"),
    },
    for_size=17,
    unfinished=(4, 13, 17),
    keeps_addresses=True,
)


def may_be_on(disk: bytes) -> bool:
    """A quick guess. The end of a sector can cut one of these pieces of code in two."""
    return _NMI_ENTRY in disk or _BLANK in disk


def has_arrived(memory: Memory) -> bool:
    """Whether its low part is in memory, as it came from the disk."""
    return memory.find(_BLANK, 0, BASIC_ROM.start) >= 0


def has_our_clock(memory: Memory) -> bool:
    return memory.find(_BEFORE_BLANK + bytes([JMP]), 0, BASIC_ROM.start) >= 0


def last_jump_of_loader(memory: Memory) -> int | None:
    """While its loader is in memory: where that jumps to the first statement, with all in place."""
    found = memory.find(_START_UP, _LOADER.start, _LOADER.stop)
    return found - 3 if found >= 0 else None


def runs_unhooked(memory: Memory) -> bool:
    """Whether the OS is switched out, and interrupts lead to this interpreter as it came."""
    entry = word(memory, NMI_VECTOR)
    return memory.startswith(_NMI_ENTRY, entry) and _BLANK in memory[entry : entry + _NMI_SIZE]


def describe(memory: Memory) -> Basic:
    """The interpreter that `runs_unhooked`. What is not found is left out, and named in `lacks`."""
    changes: dict[int, bytes] = {}
    lacks: list[str] = []
    entry = word(memory, NMI_VECTOR)

    def find(pattern: bytes, purpose: str, within: range = _UNDER_THE_OS) -> re.Match[bytes] | None:
        if not (found := find_one(pattern, memory, within)):
            lacks.append(purpose)
        return found

    def detour(found: re.Match[bytes], gate: int) -> int:
        changes[found.start(1)] = absolute(JMP, gate)
        changes[gate] = (found[1] + absolute(JMP, found.end(1))).ljust(8, _RTS)
        return gate

    error = find(_ERROR_CODE, "errors")
    prompt = find(_PROMPT_CODE, "the prompt")
    fetch = find(_FETCH_CODE, "statements")
    rnd = find(_RND_CODE, "RND")

    reads = []
    if peek := find(_PEEK_CODE, "polls"):
        gates = bytearray(0x10000)
        read = peek[1] + _PEEK_RETURN.to_bytes(2, "little")
        gates[_PEEK : _PEEK + len(read)] = read
        reads.append(polls.after_address(gates, _PEEK))
        changes[peek.start(1)] = absolute(JMP, _PEEK_AND_END)
        changes[_PEEK_AND_END] = absolute(JSR, _PEEK) + bytes([JMP]) + peek[2]
        changes[_DPEEK] = _DEY + read.ljust(8, _RTS)
        if dpeek := find(_DPEEK_CODE, "polls with DPEEK", range(entry - _NEAR, entry + _NEAR)):
            changes[dpeek.start(1)] = absolute(JSR, _DPEEK)
        reads.append(polls.indexed(_STICK, PADDL0))
        changes[_INKEY] = _LDX + bytes([CH - PADDL0]) + absolute(0xBD, PADDL0).ljust(8, _RTS)
        if stick := find(_STICK_CODE, "polls with STICK and STRIG"):
            changes[stick.start(1)] = absolute(JSR, _STICK)
        if inkey := find(_INKEY_CODE, "polls with INKEY$"):
            changes[inkey.start(1)] = absolute(JSR, _INKEY)

    from_disk = FromDisk(
        name=NAME,
        blank=memory.index(_BLANK, entry) + len(_BEFORE_BLANK),
        fetch=detour(fetch, _FETCH) if fetch else None,
        traits=BasicTraits(prompt.end() - 1 if prompt else NOWHERE, rows_first=True),
        start_up=_START_UP,
        changes=changes,
        meanings=TURBO_MEANINGS,
        lacks=tuple(lacks),
    )
    return Basic(
        error=detour(error, _ERROR) if error else NOWHERE,
        error_number=ERRNUM,
        polls=tuple(reads),
        rnd=Rnd(detour(rnd, _RND), rnd[2]) if rnd else None,
        dialect="turbo",
        stack=_STACK,
        from_disk=from_disk,
    )
