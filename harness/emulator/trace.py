"""A log of the statements that BASIC runs, which the machine keeps by itself.

Where BASIC fetches a statement, a call to our code notes that statement's address. The log has room
for 560, so the CPU stops seldom, and we empty it at every stop. The call takes about 70 cycles, so
a run with this log does not keep the timing that a seed needs.

The log lies where the chips' registers repeat, from $20 up in the pages $D0 to $D4. So the program
keeps all of its memory. An entry's high byte is written last, and is zero while the entry is empty.

An address means something only as long as the program's lines stay where they are. So the code
*pauses*, with a BRK before it notes a statement, if STARP is not what we last saw: the lines have
changed. It also pauses when the log is full, by forgetting what we saw. Other lines of the same
size leave STARP as it was. So the code stops once it has noted a statement that may load them, and
we make it pause at the next.

A bank switch wipes the call from BASIC's ROM. `Machine` keeps its breakpoint on the second of the
two instructions that the call replaces, where the CPU can only come if that has happened.
"""

from atari.basic.dialects import keywords
from atari.memory_map import STARP, STMCUR
from harness.emulator.firmware.polls import absolute
from harness.emulator.monitor import Monitor

CODE = 0xD6B0
PAUSED = CODE + 13
"""Where the CPU stands in a pause."""
LOADING = CODE + 65
"""Where it stands when it has noted one of `LOADERS`, and BASIC has yet to carry that out."""
LOADERS = frozenset({keywords.ENTER, keywords.RUN, keywords.CLOAD})
"""Their tokens all end in 5, and so does END's. LOAD and NEW lead to BASIC's prompt."""
SECOND_INSTRUCTION = 2
"""How far that lies behind BASIC's fetch of a statement. The first can be run twice."""

_PAGES, _FIRST = range(0xD0, 0xD5), 0x20
_STRIPS = [slice(page << 8 | _FIRST, page + 1 << 8) for page in _PAGES]
_HIGH_BYTES = [slice(strip.start + 1, strip.stop, 2) for strip in _STRIPS]
_A_STRIP = (256 - _FIRST) // 2
ROOM = _A_STRIP * len(_STRIPS)
_EMPTY = bytes(_A_STRIP)

# The code's variables are the operands of its own instructions.
_SEEN_LOW, _SEEN_HIGH, _OFFSET, _PAGE, _PAGE_AGAIN = (CODE + at for at in (3, 9, 14, 21, 28))


def code(replaced: bytes) -> bytes:
    """Our routine. It ends in the two instructions of BASIC that its call has `replaced`."""
    return b"".join(
        (
            bytes([0xA5, STARP, 0xC9, 0, 0xD0, 6]),  #         LDA STARP; CMP #seen; BNE pause
            bytes([0xA5, STARP + 1, 0xC9, 0, 0xF0, 1]),  #     LDA STARP+1; CMP #seen; BEQ note
            bytes([0x00]),  #                           pause: BRK
            bytes([0xA2, _FIRST]),  #                    note: LDX #offset
            bytes([0x98, 0x18, 0x65, STMCUR]),  #              TYA; CLC; ADC STMCUR
            bytes([0x9D, 0, _PAGES[0]]),  #                    STA page,X
            bytes([0xA5, STMCUR + 1, 0x69, 0]),  #             LDA STMCUR+1; ADC #0
            bytes([0x9D, 1, _PAGES[0]]),  #                    STA page+1,X
            bytes([0xE8, 0xE8, 0xD0, 18]),  #                  INX; INX; BNE keep
            bytes([0xA2, _FIRST]),  #                          LDX #FIRST
            absolute(0xEE, _PAGE),  #                          INC page
            absolute(0xEE, _PAGE_AGAIN),
            absolute(0xAD, _PAGE),  #                          LDA page
            bytes([0xC9, _PAGES.stop, 0xD0, 3]),  #            CMP #end; BNE keep
            absolute(0x8D, _SEEN_HIGH),  #                     STA seen, which STARP cannot be
            absolute(0x8E, _OFFSET),  #                  keep: STX offset
            bytes([0xC8, 0xB1, STMCUR, 0x88]),  #              INY; LDA (STMCUR),Y; DEY
            bytes([0x29, 0x0F, 0xC9, 5, 0xD0, 1]),  #          AND #$0F; CMP #5; BNE done
            bytes([0x00]),  #                                  BRK
            b"\x18" + replaced + b"\x60",  #             done: CLC; ...; RTS
        )
    )


def install(monitor: Monitor, routine: bytes) -> None:
    """Put the routine in place with an empty log. It pauses at the first statement."""
    for strip in _STRIPS:
        monitor.map(strip.start, strip.stop - 1, "RAM")
        monitor.write(strip.start, _EMPTY * 2)
    for variable in (_SEEN_HIGH, _OFFSET, _PAGE, _PAGE_AGAIN):
        monitor.map(variable, variable, "RAM")
    monitor.write(CODE, routine)


def remove(monitor: Monitor) -> None:
    """Forget the routine, which nothing calls any more."""
    monitor.write(CODE, b"\0")


def is_installed(memory: bytearray) -> bool:
    return memory.startswith(bytes([0xA5, STARP]), CODE)


def pause_at_next(monitor: Monitor) -> None:
    monitor.write(_SEEN_HIGH, b"\0")


def go_on(monitor: Monitor, statements: int = ROOM) -> None:
    """In a pause: let BASIC begin so many statements, from 1 to `ROOM`, before the next one."""
    strip, entry = divmod(ROOM - statements, _A_STRIP)
    memory = monitor.memory
    variables = {_SEEN_LOW: memory[STARP], _SEEN_HIGH: memory[STARP + 1]}
    variables |= {_OFFSET: _FIRST + 2 * entry, _PAGE: _PAGES[strip], _PAGE_AGAIN: _PAGES[strip]}
    for address, value in variables.items():
        monitor.write(address, bytes([value]))


def take(monitor: Monitor) -> list[int]:
    """The addresses in the log, in order. They are cleared from it."""
    memory, addresses = monitor.memory, []
    for strip, high_bytes in zip(_STRIPS, _HIGH_BYTES, strict=True):
        if (highs := memory[high_bytes]) != _EMPTY:
            first, last = _A_STRIP - len(highs.lstrip(b"\0")), len(highs.rstrip(b"\0"))
            start, entries = strip.start + 2 * first, bytes(2 * (last - first))
            addresses += monitor.view[start : start + len(entries)].cast("H").tolist()
            monitor.write(start, entries)
    return addresses
