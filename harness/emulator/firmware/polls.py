"""6502 code that shows when BASIC reads a key or a control for the program.

BASIC's own read is led through a check against `TABLE`, in which an address is watched if the
entry at its low byte holds its high byte. Each check comes in two forms that take the same cycles:
one stops at a watched address with a BRK, and one stops nowhere and notes every address in the
table. Seeded RND depends on every cycle, so the cycle counts here must never change.
"""

from typing import NamedTuple

TABLE = 0xD700
SPARE = 0xD6F9
"""A byte of RAM for the code."""
PEEK_READ = rb"\xb1\xd4\x4c"
"""How both BASICs end PEEK: LDA (FR0),Y and a JMP."""

_PEEK_STOPPING, _PEEK_NOTING, _STICK_STOPPING, _STICK_NOTING = 0xD620, 0xD650, 0xD680, 0xD690
JMP, JSR = 0x4C, 0x20


class Routine(NamedTuple):
    address: int
    code: bytes


class Poll(NamedTuple):
    """One read in BASIC's ROM, and our code for it."""

    site: int
    """Where three bytes of the ROM are replaced, by `opcode` and the address of a routine."""
    opcode: int
    stopping: Routine
    noting: Routine
    stop: int
    """Where the CPU stands after the BRK."""
    base: int | None
    """The address read is this plus X, or if there is none, FR0 plus Y."""
    result: int | None = None
    """For PEEK: where the routines jump with the byte that they have read."""

    def ending_at(self, address: int) -> dict[int, bytes]:
        """PEEK's routines by their addresses, changed to jump there with the byte."""
        assert self.result is not None
        old, new = (b"\xb1\xd4" + absolute(JMP, end) for end in (self.result, address))
        return {at: code.replace(old, new) for at, code in (self.stopping, self.noting)}


def absolute(opcode: int, address: int) -> bytes:
    """An instruction with a 16-bit operand."""
    return bytes([opcode]) + address.to_bytes(2, "little")


def after_address(memory: bytes | bytearray, site: int) -> Poll:
    """For a `PEEK_READ` at `site`. It makes each PEEK take 37 cycles more."""
    index = bytes.fromhex(
        "08"  #       PHP
        "8C F9 D6"  # STY SPARE
        "98 18"  #    TYA, CLC
        "65 D4"  #    ADC FR0
        "A8"  #       TAY
    )
    check = index + bytes.fromhex(
        "B9 00 D7"  # LDA TABLE,Y
        "AC F9 D6"  # LDY SPARE
        "45 D5"  #    EOR FR0+1
        "D0 01"  #    BNE on
        "00"  #       BRK
    )
    note = index + bytes.fromhex(
        "A5 D5"  #    LDA FR0+1
        "99 00 D7"  # STA TABLE,Y
        "AC F9 D6"  # LDY SPARE
        "EA"  #       NOP
    )
    on = b"\x28" + bytes(memory[site : site + 5])  # PLP, and the read as it was
    stopping, noting = Routine(_PEEK_STOPPING, check + on), Routine(_PEEK_NOTING, note + on)
    result = int.from_bytes(memory[site + 3 : site + 5], "little")
    return Poll(site, JMP, stopping, noting, _PEEK_STOPPING + len(check), None, result)


def with_address(site: int, pop: int, to_integer: int, refuse: int, result: int) -> Poll:
    """A whole PEEK for revision C, which takes the same cycles as the one at `site`.

    It calls the ROM's routines directly, and spends the 15 cycles that this saves on the check.
    """
    read = bytes.fromhex("A0 00  B1 D4") + absolute(JMP, result)  # LDY #0; LDA (FR0),Y

    def routine(address: int, body: bytes) -> Routine:
        start = absolute(JSR, pop) + absolute(JSR, to_integer) + bytes([0xB0, len(body)])  # BCS
        bad = address + len(start) + len(body)
        # The first of these jumps only takes the time that the ROM's way to the error takes.
        return Routine(address, start + body + absolute(JMP, bad + 3) + absolute(JMP, refuse))

    check = bytes.fromhex(
        "A4 D4"  #    LDY FR0
        "B9 00 D7"  # LDA TABLE,Y
        "45 D5"  #    EOR FR0+1
        "F0 07"  #    BEQ watched, which is after the read
    )
    watched = bytes.fromhex("A0 00  00")  # LDY #0; BRK
    note = bytes.fromhex(
        "AC D4 00"  # LDY FR0, in the longer form
        "A5 D5"  #    LDA FR0+1
        "99 00 D7"  # STA TABLE,Y
    )
    stopping = routine(_PEEK_STOPPING, check + read + watched + read)
    stop = stopping.address + stopping.code.index(watched + read) + len(watched)
    return Poll(site, JMP, stopping, routine(_PEEK_NOTING, note + read), stop, None, result)


def indexed(site: int, base: int) -> Poll:
    """For an ``LDA base,X`` at `site`, where `base` is in page 2."""
    entries, read = TABLE + base % 256, absolute(0xBD, base) + b"\x60"  # LDA base,X; RTS
    check = absolute(0xBD, entries) + bytes.fromhex(  # LDA entries,X
        "49 02"  # EOR #2
        "D0 01"  # BNE read
        "00"  #    BRK
    )
    note = b"\xa9\x02" + absolute(0x9D, entries) + b"\xea"  # LDA #2; STA entries,X; NOP
    stopping, noting = Routine(_STICK_STOPPING, check + read), Routine(_STICK_NOTING, note + read)
    return Poll(site, JSR, stopping, noting, _STICK_STOPPING + len(check), base)
