"""Moves the hooks to an interpreter that a disk has loaded, just before its first statement.

Such an interpreter switches the OS out and in for every call and interrupt, and each switch loads
the ROM afresh. So the OS's hooks must go into the image from which atari800 loads it. The monitor
cannot reach that image, but a state file holds it: we save one, change it, and load it again.

No hook can announce the loader, since a run under a BASIC ROM must not take a cycle more. But the
loader's first bank switch silences the clock hook, so that `frames` goes over it a frame at a time.
At one of those stops we see the loader, and put a BRK on its last jump.
"""

import gzip
import warnings

from atari.memory_map import CHIP_PAGES, word
from harness.emulator import trace
from harness.emulator.firmware import turbo_basic
from harness.emulator.firmware.polls import JMP
from harness.emulator.hooks import Hooks
from harness.emulator.monitor import SIZE, Monitor
from harness.errors import UnknownInterpreter

_OS_START, _BASIC_AND_RAM = 0xC000, 0x4000


def is_loading(monitor: Monitor) -> bool:
    """Whether a loader is at work. If so, it will stop when it is done."""
    memory = monitor.memory
    if (jump := turbo_basic.last_jump_of_loader(memory)) is None:
        return False
    if memory[jump] == JMP:
        monitor.write(jump, b"\0")
    return memory[jump] == 0


def is_near(memory: bytearray) -> bool:
    """Whether an interpreter has come into memory, and our clock is not yet in it."""
    return turbo_basic.has_arrived(memory) and not turbo_basic.has_our_clock(memory)


def is_due(monitor: Monitor) -> bool:
    """Whether the CPU is at the loader's BRK, or in an interpreter whose loader we do not know."""
    memory = monitor.memory
    if not turbo_basic.runs_unhooked(memory):
        return False
    jump = turbo_basic.last_jump_of_loader(memory)
    return jump is None or monitor.registers.pc == jump + 1


def take_over(monitor: Monitor, old: Hooks, *, printer: bool) -> Hooks:
    """When it `is_due`: install and return the hooks for the interpreter. Warns of any lack."""
    memory = monitor.memory
    if (jump := turbo_basic.last_jump_of_loader(memory)) is not None:
        monitor.jump(word(memory, jump + 1))
        monitor.write(jump, b"\xea")  # neither a JMP nor a BRK: this loader is done
    hooks = old.with_basic(turbo_basic.describe(memory))
    monitor.map(turbo_basic.GATES[0], turbo_basic.GATES[-1], "ROM")
    hooks.install(monitor)
    trace.remove(monitor)  # it ends in instructions of the BASIC ROM
    _change_hidden_os(monitor, hooks.in_os(printer=printer))
    if (found := hooks.basic.from_disk) and found.lacks:
        warnings.warn(
            f"pyatari does not know this version of {found.name}."
            f" It runs, but these cannot be seen: {', '.join(found.lacks)}",
            UnknownInterpreter,
            stacklevel=2,
        )
    return hooks


def _change_hidden_os(monitor: Monitor, changes: dict[int, bytes]) -> None:
    """In a state, the memory and its map are followed by BASIC, the RAM under it, and the OS."""
    state = bytearray(gzip.decompress(monitor.copy_state()))
    image = state.index(monitor.memory[: CHIP_PAGES.start]) + 2 * SIZE + _BASIC_AND_RAM
    for address, code in changes.items():
        at = image + address - _OS_START
        state[at : at + len(code)] = code
    monitor.load_state(gzip.compress(state, 1), {})
