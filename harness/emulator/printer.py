"""The printer at the far end of the serial bus.

The OS's own P: handler does its work: it fills a record of 40 characters, pads it, and calls SIOV
to send it or to ask for the printer's status. Those calls are led to a BRK, at which we answer as a
printer would. So a run that does not print is not changed by a cycle, and atari800's P: patch,
which hands the text to a command of the host, stays off.
"""

from atari.atascii import EOL
from atari.memory_map import AUDC1, DBYTLO, DCOMND, DSTATS, DVSTAT, PRNBUF, SIOV
from harness.emulator.firmware.polls import JMP, absolute
from harness.emulator.monitor import Monitor

PAPER = 1_000_000
"""After so many characters the printer no longer answers."""

ENTRY = 0xD670
_TRANSFER = bytes.fromhex(
    "CA D0 FD"  # wait: DEX; BNE wait
    "88 D0 FA"  # DEY; BNE wait
    "C8 60"  #    INY, which makes the status 1; RTS
)
CODE = bytes.fromhex("00 EA") + absolute(JMP, SIOV) + _TRANSFER  # BRK; NOP; no answer; an answer
CALLED = ENTRY + 1
"""Where the CPU stands when the handler has called."""
_UNANSWERED, _ANSWERED = ENTRY + 2, ENTRY + 5

_WRITE, _SUCCESS = ord("W"), b"\1"
_RECORD_TIME, _STATUS_TIME = 40, 4
"""Rounds of that wait. The bus takes about two frames for a record."""
_STATUS = bytes([0, 0, 30, 0])
"""No faults, and the seconds that the OS should allow for a record."""


def answer(monitor: Monitor, printed: bytes) -> bytes:
    """Serve the call at which the CPU has stopped. Returns all that has been printed, then."""
    memory = monitor.memory
    if len(printed) >= PAPER:
        monitor.jump(_UNANSWERED)
        return printed
    if memory[DCOMND] == _WRITE:
        line, end, _padding = memory[PRNBUF : PRNBUF + memory[DBYTLO]].partition(bytes([EOL]))
        printed += line + end
    else:
        monitor.write(DVSTAT, _STATUS)
    monitor.write(DSTATS, _SUCCESS)
    for voice in range(4):  # the bus borrows POKEY, and leaves it silent
        monitor.write_register(AUDC1 + 2 * voice, 0)
    time = _RECORD_TIME if memory[DCOMND] == _WRITE else _STATUS_TIME
    monitor.set_registers(monitor.registers._replace(x=0, y=time, pc=_ANSWERED))
    return printed
