"""Under a text window, the OS has two cursors and exchanges them while it prints.

Twelve bytes at ROWCRS describe the screen that is being drawn on, and twelve at TXTROW the other.
At rest the first are those of the graphics. A machine can stop at any point of the exchange, even
with one byte in a register, so the readers of the screen get a copy that is put to rest.
"""

from typing import NamedTuple, Self

from atari.memory_map import BOTSCR, ROWCRS, STACK, SWPFLG, TXTROW
from harness.emulator import hooks
from harness.emulator.firmware.places import Swap
from harness.emulator.monitor import Monitor

WINDOW_HEIGHT = 4
_SIZE = 12


class Cpu(NamedTuple):
    """The registers of the program, rather than those of an interrupt."""

    a: int
    x: int
    s: int
    pc: int
    y: int = 0

    @classmethod
    def of_program(cls, monitor: Monitor) -> Self:
        a, x, y, s, _, pc = monitor.registers
        if pc == hooks.TIME_UP:
            # The OS has pushed A, X and Y after the interrupt's address and flags.
            y, x, a, _, low, high = (monitor.memory[STACK + (s + n) % 256] for n in range(1, 7))
            s, pc = (s + 6) % 256, low | high << 8
        return cls(a, x, s, pc, y)


def has_window(memory: bytes | bytearray) -> bool:
    return memory[BOTSCR] == WINDOW_HEIGHT


def at_rest(memory: bytearray, cpu: Cpu, swap: Swap | None) -> bytearray:
    """`memory`, or a copy of it in which the cursors are in their usual places."""
    if swap is None or not has_window(memory):
        return memory
    offset = cpu.pc - swap.start
    if not (memory[SWPFLG] or 0 <= offset < swap.end):
        return memory
    memory = memory.copy()
    if 0 <= offset < swap.end:
        _exchange(memory, cpu.x if offset == swap.byte_done else (cpu.x + 1) % 256)
        if offset in swap.torn and cpu.x < _SIZE:
            holders = {"a": cpu.a, "y": cpu.y, "stack": memory[STACK + (cpu.s + 1) % 256]}
            memory[ROWCRS + cpu.x] = holders[swap.torn[offset]]
    if memory[SWPFLG]:
        _exchange(memory, 0)
    return memory


def _exchange(memory: bytearray, first: int) -> None:
    one, other = (slice(start + first, start + _SIZE) for start in (ROWCRS, TXTROW))
    memory[one], memory[other] = memory[other], memory[one]
