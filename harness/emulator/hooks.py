"""Small patches to the emulator's copy of the ROMs, which stop the CPU when we want it to.

The monitor has one breakpoint, but it can also stop at any BRK. So each hook puts a BRK in the
CPU's way: in the ROM itself, or in our own code in two pages that no Atari uses. A program keeps
all of its memory, timers and vectors.

| Hook  | Where                         | Stops                                 |
|-------|-------------------------------|---------------------------------------|
| clock | the OS's vertical blank       | after a given number of frames        |
| key   | the K: handler                | when the OS is asked for a key        |
| polls | BASIC's PEEK, STICK and STRIG | before a watched address is read      |
| exit  | where BYE and DOS lead        | when the program leaves BASIC         |
| error | BASIC's report of an error    | while an observer has the breakpoint  |
| print | P:'s calls of the serial bus  | for an answer (see `printer`)         |
| RND   | BASIC's RND and PEEK          | for more values (see `chance`)        |
| trace | BASIC's fetch of a statement  | when its log is full (see `trace`)    |

Switching banks loads a ROM afresh, so the patches are checked before each run. Seeded RND depends
on every cycle, so a hook must take the same time in every release. The last two are
there only when they are asked for. An interpreter from a disk gets its hooks from `takeover`.
"""

import functools
from typing import NamedTuple

from atari.memory_map import CHIP_PAGES, FR0, STACK
from harness.emulator import chance, firmware, printer, trace
from harness.emulator.firmware.polls import JMP, JSR, SPARE, TABLE, absolute
from harness.emulator.monitor import Monitor, Registers

PAGES = range(0xD600, 0xD800)
COUNTER = 0xD6F8
"""Goes up by one each frame. The CPU stops when it passes 255."""
RELAUNCH = 0xD6A0
KEY_RESUME = 0xD610
"""Where to go on after the key hook: the instruction that its BRK replaced."""
SIGNAL = 0xD6F0
"""An address that only our own direct commands PEEK."""

_CLOCK = 0xD600

# Both ways through take the same time, so stopping more often does not change a run.
_CLOCK_CODE = bytes.fromhex(
    "EE F8 D6"  #       INC COUNTER
    "F0 07"  #          BEQ stop
    "EA EA EA EA"  #    NOP x 4
    "6C 22 02"  #       JMP (VVBLKI)
    "00"  #       stop: BRK
    "6C 22 02"  #       JMP (VVBLKI)
)
TIME_UP = _CLOCK + _CLOCK_CODE.index(0) + 1
"""Where the CPU stands when the clock has stopped it."""


class Wanted(NamedTuple):
    """Which hooks are to stop the CPU in the next run."""

    key: bool = False
    error: bool = False
    exit: bool = False
    printer: bool = False
    watched: frozenset[int] = frozenset()
    noting: bool = False
    """Instead of stopping at polls, note them all for `noted`."""
    chance: bool = False
    trace: int | None = None
    """Where BASIC fetches a statement, if those are to be logged."""


class Patch(NamedTuple):
    """Some bytes of a ROM in each of their forms. They are long enough to tell it from RAM."""

    address: int
    original: bytes
    patched: tuple[bytes, ...]

    @classmethod
    def of(cls, memory: bytearray, address: int, *forms: bytes) -> "Patch":
        original = bytes(memory[address : address + 8])
        return cls(address, original, tuple(form + original[len(form) :] for form in forms))

    def is_on(self, memory: bytearray) -> bool:
        return memory.startswith(self.patched, self.address)

    def is_in_view(self, memory: bytearray) -> bool:
        """Whether this part of the ROM is at its address, patched or not."""
        return self.is_on(memory) or memory.startswith(self.original, self.address)

    def switch(self, monitor: Monitor, *, on: bool, form: int = 0) -> None:
        wanted, memory = self.patched[form] if on else self.original, monitor.memory
        if not memory.startswith(wanted, self.address) and self.is_in_view(memory):
            monitor.write(self.address, wanted)


class Hooks:
    """The patches for one pair of ROMs, which are in `memory`."""

    def __init__(self, memory: bytearray, system: firmware.System, basic: firmware.Basic) -> None:
        self.system, self.basic = system, basic
        self.key = Patch.of(memory, system.key_entry, b"\0")
        self.exit = Patch.of(memory, system.exit, b"\0")
        self.error = Patch.of(memory, basic.error, b"\0")
        self._clock = Patch.of(memory, system.blank, absolute(JMP, _CLOCK))
        self._polls = []
        replaced = bytes(memory[system.key_entry : system.key_second])
        self._code = {_CLOCK: _CLOCK_CODE, KEY_RESUME: replaced + absolute(JMP, system.key_second)}
        self._code[printer.ENTRY] = printer.CODE
        self._printer = [
            Patch.of(memory, call, absolute(memory[call], printer.ENTRY))
            for call in system.printer_calls
        ]
        for poll in basic.polls:
            routines = poll.stopping, poll.noting
            calls = (absolute(poll.opcode, routine.address) for routine in routines)
            self._polls.append(Patch.of(memory, poll.site, *calls))
            self._code.update(routines)
        self._patches = [self._clock, self.key, self.exit, self.error, *self._polls, *self._printer]
        self._unpatched = memory.copy()
        self._lasting: dict[int, bytes] = {}
        """What is written once, and never switched."""
        self._trace: Patch | None = None
        self._rnd: Patch | None = None
        if basic.rnd and basic.polls and (end_of_peek := basic.polls[0].result):
            self._rnd = Patch.of(memory, basic.rnd.site, absolute(JMP, chance.RND))
            self._patches.append(self._rnd)
            self._chance_code = chance.code(basic.rnd.end, end_of_peek)
            self._chance_code |= basic.polls[0].ending_at(chance.AFTER_PEEK)

    def with_basic(self, basic: firmware.Basic) -> "Hooks":
        """The hooks for the same OS, and an interpreter that has been loaded from a disk."""
        assert basic.from_disk
        memory = self._unpatched.copy()
        changes = {**basic.from_disk.changes, basic.from_disk.blank: absolute(JMP, _CLOCK)}
        for address, code in changes.items():
            if address in CHIP_PAGES:
                memory[address : address + len(code)] = code
        hooks = Hooks(memory, self.system, basic)
        hooks._lasting = changes
        return hooks

    def in_os(self, *, printer: bool) -> dict[int, bytes]:
        """By address, the bytes that switch the OS's hooks on."""
        patches = [self._clock, self.key, self.exit, *(self._printer if printer else ())]
        return {patch.address: patch.patched[0][:3] for patch in patches}

    def install(self, monitor: Monitor) -> None:
        """Put our code in place, as ROM, so that a program that clears memory leaves it whole."""
        monitor.map(PAGES[0], PAGES[-1], "ROM")
        monitor.map(COUNTER, SPARE, "RAM")
        for address, code in (self._code | self._lasting).items():
            monitor.write(address, code)

    def arm(self, monitor: Monitor, wanted: Wanted) -> None:
        """Make the ROMs that are in view hold just these hooks, and the clock."""
        self._clock.switch(monitor, on=True)
        self.key.switch(monitor, on=wanted.key)
        self.exit.switch(monitor, on=wanted.exit)
        self.error.switch(monitor, on=wanted.error)
        for patch in self._printer:
            patch.switch(monitor, on=wanted.printer)
        for patch in self._polls:
            if patch.is_on(monitor.memory) or not _may_resume_at(monitor, patch.address + 2):
                patch.switch(monitor, on=True, form=wanted.noting)
        if not monitor.memory.startswith(table := _table(wanted.watched), TABLE):
            monitor.write(TABLE, table)
        self._arm_chance(monitor, on=wanted.chance)
        self._arm_trace(monitor, wanted.trace)

    @property
    def can_control_chance(self) -> bool:
        return self._rnd is not None

    def _arm_chance(self, monitor: Monitor, *, on: bool) -> None:
        if self._rnd is None:
            return
        peek = self.basic.polls[0].stopping
        if on == monitor.memory.startswith(peek.code, peek.address):  # PEEK is in the other form
            chance.map_page(monitor)
            for address, code in (self._chance_code if on else self._code).items():
                monitor.write(address, code)
        _switch_when_safe(self._rnd, monitor, on=on)

    def _arm_trace(self, monitor: Monitor, fetch: int | None) -> None:
        if fetch and self._trace is None:
            self._trace = Patch.of(self._unpatched, fetch, absolute(JSR, trace.CODE) + b"\xea")
            self._patches.append(self._trace)
        if self._trace is None:
            return
        if fetch and not trace.is_installed(monitor.memory):
            trace.install(monitor, trace.code(self._trace.original[:4]))
        _switch_when_safe(self._trace, monitor, on=fetch is not None)

    def mend_trace(self, monitor: Monitor) -> None:
        """The CPU is amid the instructions that the trace hook replaces. Go back, and call it."""
        if self._trace and self._trace.is_in_view(monitor.memory):
            self._trace.switch(monitor, on=True)
            monitor.jump(self._trace.address)

    def disarm(self, monitor: Monitor) -> None:
        for patch in self._patches:
            patch.switch(monitor, on=False)

    def hide(self, memory: bytearray) -> bytes:
        """A copy of `memory` with the ROMs as they were."""
        copy = memory.copy()
        for patch in self._patches:
            if patch.is_on(memory):
                copy[patch.address : patch.address + len(patch.original)] = patch.original
        return bytes(copy)

    def sees_polls(self, memory: bytearray) -> bool:
        return bool(self._polls) and self._polls[0].is_on(memory)

    def polled(self, monitor: Monitor) -> int | None:
        """The address that BASIC is about to read, if the CPU has stopped at a poll's BRK."""
        registers = monitor.registers
        for poll in self.basic.polls:
            if registers.pc == poll.stop and poll.base is None:
                return int.from_bytes(monitor.memory[FR0 : FR0 + 2], "little") + registers.y
            if registers.pc == poll.stop and poll.base is not None:
                return poll.base + registers.x
        return None

    def redirect_peek(self, monitor: Monitor, address: int) -> None:
        """The CPU has stopped at PEEK's BRK. Have it read this address instead."""
        monitor.write(FR0, (address - monitor.registers.y).to_bytes(2, "little"))


def chance_patches(basic: firmware.Basic) -> dict[int, bytes]:
    """What leads BASIC's RND and PEEK to our code, by address."""
    if not (basic.rnd and basic.polls):
        return {}
    peek = basic.polls[0]
    return {
        basic.rnd.site: absolute(JMP, chance.RND),
        peek.site: absolute(peek.opcode, peek.stopping.address),
    }


def open_table(monitor: Monitor, *, writable: bool) -> None:
    """Polls can be noted only while the table is writable."""
    monitor.map(TABLE, TABLE + 255, "RAM" if writable else "ROM")


def noted(memory: bytearray, address: int) -> bool:
    """Whether the last run, which was `noting`, read this address."""
    return memory[TABLE + address % 256] == address >> 8


@functools.cache
def _table(watched: frozenset[int]) -> bytes:
    """Of two addresses with the same low byte, such as POT0 and PORTA, it has the lower."""
    pages = {address & 0xFF: address >> 8 for address in sorted(watched, reverse=True)}
    return bytes(pages.get(low, TABLE >> 8) for low in range(256))


def _switch_when_safe(patch: Patch, monitor: Monitor, *, on: bool) -> None:
    """Not while the CPU is between the two instructions that the patch replaces, or in its call."""
    if patch.is_on(monitor.memory) != on and not _may_resume_at(monitor, patch.address + 2):
        patch.switch(monitor, on=on)


def _may_resume_at(monitor: Monitor, address: int) -> bool:
    """Whether the CPU is there, or an interrupt may return there: the middle of a new JMP."""
    stack = monitor.memory[STACK + monitor.registers.s + 1 : STACK + 256]
    return monitor.registers.pc == address or address.to_bytes(2, "little") in stack


@functools.lru_cache(256)
def relaunch(registers: Registers) -> bytes:
    """Code for `RELAUNCH` that goes on with these registers. Commands would cost more."""
    return bytes(
        (
            *(0xA2, registers.s, 0x9A),  # LDX, TXS
            *(0xA9, registers.status, 0x48),  # LDA, PHA
            *(0xA9, registers.a, 0xA2, registers.x, 0xA0, registers.y),  # LDA, LDX, LDY
            0x28,  # PLP
        )
    ) + absolute(JMP, registers.pc)
