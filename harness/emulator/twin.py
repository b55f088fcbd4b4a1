"""A second atari800, in which we watch a machine's display list interrupts for one frame.

The machine itself must not run on, so its state is saved and loaded into this twin. There the
program is *parked*: the CPU goes round a small loop of ours, and only interrupts do any work. That
keeps the screen as it is now, and keeps the twin away from keys and disks.

A state can be loaded safely only in the vertical blank, so the twin always ends there. With its
interrupts off, it runs to the line where the machine stands, since handlers often take turns and
must stay in step. Then they go on, through the vertical blank and the frame that we want.

That frame is first watched the quick way, with one stop after each interrupt: our loop notices the
return address that an interrupt leaves on the stack. `stores` then times the writes. If a handler
is long, or writes a register twice, we begin again and stop on each of the lines that handlers run
on. If even a line has too much, a third try stops at each of its instructions.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise

from atari import memory_map
from atari.memory_map import ATRACT, DRKMSK, NMI_VECTOR, STACK, word
from harness.emulator import boot, hooks, stores
from harness.emulator.clock import BLANK_LINE, FIRST_LINE
from harness.emulator.history import Beam, Look
from harness.emulator.monitor import Monitor
from harness.emulator.setup import Setup
from harness.errors import Crash

_PARK = range(hooks.RELAUNCH, hooks.RELAUNCH + 11)
_RETURNED = _PARK.start + 8
"""Where our loop goes once after each interrupt."""
_LAST_LINE = 261
_INTERRUPT_CYCLE = 12
"""When in its line an interrupt begins."""
_NO_INTERRUPTS, _ATTRACTING = 0x04, 0xF6  # the CPU's flag; what the OS puts in DRKMSK
_MOST_LINES = 12
"""Stops in one exchange. The text of more would not fit in the pipe."""
_FRAMES_A_PROCESS = 500
"""How many to watch before the process is replaced, since its monitor keeps every command."""


class Lost(Exception):
    """The interrupts could not be followed through the frame."""


@dataclass
class Watched:
    """One frame: the chips and the memory at its top, and how they changed."""

    chips: Mapping[str, int]
    memories: list[tuple[Beam, bytes]]
    """The memory at the top, and again wherever an interrupt has changed it."""
    writes: list[stores.Stored] = field(default_factory=list)


class Twin:
    """Its process starts when it is first needed. With a `seed`, its noise repeats too."""

    def __init__(self, setup: Setup, seed: int | None) -> None:
        self._setup, self._seed = replace(setup, draws=True), seed
        self._monitor: Monitor | None = None
        self._watched = 0

    def close(self) -> None:
        if self._monitor:
            self._monitor.close()
        self._monitor, self._watched = None, 0

    def watch(self, original: Monitor, chips: Mapping[str, int]) -> Watched:
        """The next frame of `original`, which has these `chips` and is left as it is.

        Raises `Lost` if an interrupt crashes, or never lets the frame end.
        """
        state = original.copy_state()
        try:
            monitor = self._started()
            top = _go_to_top(monitor, state, original, chips)
            watched, _ = _read(top, list(_after_each_interrupt(monitor)))
            crowded: set[int] = set()
            for _ in range(2):
                if watched is None:
                    top = _go_to_top(monitor, state, original, chips)
                    watched, crowded = _read(top, list(_on_each_line(monitor, crowded)))
        except Crash:
            self.close()
            raise Lost("one of them crashes") from None
        except BaseException:
            self.close()  # it may not be in the vertical blank
            raise
        if watched is None:
            raise Lost("they do not act the same way twice")
        return watched

    def _started(self) -> Monitor:
        if self._watched >= _FRAMES_A_PROCESS:
            self.close()
        self._watched += 1
        if self._monitor is None:
            self._monitor = boot.start(self._setup, [], {}, self._seed)
            self._monitor.abandon_journal()
            self._monitor.break_at_brk(False)
            self._monitor.resume_through([BLANK_LINE])
        return self._monitor


def _go_to_top(monitor: Monitor, state: bytes, original: Monitor, chips: Mapping[str, int]) -> Look:
    """Load the state, park the program, and run to the line above the next frame's picture."""
    monitor.break_at(None)
    monitor.load_state(state, {})
    is_masked = _is_masked(monitor)
    _park(monitor, is_masked=is_masked)
    line, cycle = original.beam
    in_picture = FIRST_LINE <= line < BLANK_LINE
    monitor.write_register(memory_map.NMIEN, 0)
    if in_picture:  # ANTIC is amid its list, and needs a frame to find the start again
        _run_through(monitor, [_LAST_LINE, _LAST_LINE - 1, line + (cycle >= _INTERRUPT_CYCLE)])
    else:
        _run_through(monitor, [_LAST_LINE, BLANK_LINE])
        monitor.write_register(memory_map.DLISTL, chips["DLISTL"])
        monitor.write_register(memory_map.DLISTL + 1, chips["DLISTH"])
    monitor.write_register(memory_map.NMIEN, chips["NMIEN"])
    if (
        is_masked
    ):  # we may have cut short a handler that lasts into the next frame: let it run again
        _run_through(monitor, [_LAST_LINE, BLANK_LINE - 1])
    return _at_lines(monitor, [FIRST_LINE - 1])[0]


def _is_masked(monitor: Monitor) -> bool:
    """Whether the vertical blank has come upon code that masks interrupts. The OS then skips its
    shadows. That code's flags lie on the stack under A, X and Y.
    """
    flags = monitor.memory[STACK + (monitor.registers.s + 4) % 256]
    return monitor.registers.pc == hooks.TIME_UP and bool(flags & _NO_INTERRUPTS)


def _park(monitor: Monitor, *, is_masked: bool) -> None:
    registers, memory = monitor.registers, monitor.memory
    slot = (STACK + registers.s).to_bytes(2, "little")
    loop = [
        *(0x2C, *slot),  # wait: BIT slot, where an interrupt pushes this loop's page
        *(0x10, 0xFB),  #        BPL wait
        *(0x4E, *slot),  #       LSR slot
        *(0x4C, *_PARK.start.to_bytes(2, "little")),  # JMP wait
    ]
    monitor.write(_PARK.start, bytes(loop))
    monitor.write(STACK + registers.s, b"\0")
    monitor.write(hooks.COUNTER, b"\0")
    if memory[DRKMSK] == _ATTRACTING:
        monitor.write(ATRACT, b"\0")
    monitor.write_register(memory_map.IRQEN, 0)
    flags = "--*--I--" if is_masked else "--*-----"
    monitor.set_registers(registers._replace(pc=_PARK.start, flags=flags))


def _run_through(monitor: Monitor, lines: list[int]) -> None:
    if not monitor.resume_through(lines):
        raise Lost("the emulator did not stop where it should")


def _at_lines(monitor: Monitor, lines: list[int]) -> list[Look]:
    monitor.break_at(None)
    looks = monitor.look_at_lines(lines)
    if [look.beam[0] for look in looks] != lines:
        raise Lost("the emulator did not stop where it should")
    return looks


def _at_address(monitor: Monitor, address: int) -> Look:
    """Run until the CPU is there, or the picture is over."""
    monitor.break_at(address)
    (look,) = monitor.look_at_lines([BLANK_LINE])
    if monitor.interrupted:
        raise Lost("the emulator did not stop where it should")
    return look


def _after_each_interrupt(monitor: Monitor) -> Iterator[Look]:
    while monitor.beam[0] != BLANK_LINE:
        yield _at_address(monitor, _RETURNED)


def _on_each_line(monitor: Monitor, crowded: set[int]) -> Iterator[Look]:
    """Stop once on each line of an interrupt, and at each instruction of the `crowded` lines."""
    count = 1
    while (line := monitor.beam[0]) != BLANK_LINE:
        if monitor.registers.pc in _PARK:
            look, count = _at_address(monitor, word(monitor.memory, NMI_VECTOR)), 1
            looks = [look]
        else:
            count = min(2 * count, _MOST_LINES)  # most handlers are short
            ahead = range(line + 1, min(line + count, BLANK_LINE) + 1)
            # A crowded line ends its batch, so that it can be stepped through.
            last = next((each for each in ahead if each in crowded), ahead[-1])
            looks = _at_lines(monitor, list(range(ahead[0], last + 1)))
        yield from looks
        while monitor.beam[0] in crowded and monitor.registers.pc not in _PARK:
            yield monitor.look_after_step()


def _read(top: Look, looks: list[Look]) -> tuple[Watched | None, set[int]]:
    """The frame, if these stops were close enough; and the lines on which they were not."""
    assert top.memory
    watched, crowded = Watched(top.chips, [(top.beam, top.memory)]), set[int]()
    for before, after in pairwise([top, *looks]):
        ran = after.since(before.beam, stores.OPCODES)
        # What lies beyond the monitor's 64 instructions is known only if it is all our own loop.
        is_whole = after.reaches(before.beam) or (before.pc in _PARK and after.oldest_pc in _PARK)
        writes = stores.between(before, after, ran) if is_whole else None
        if writes is None:
            crowded.update(range(before.beam[0], min(after.beam[0] + 1, BLANK_LINE)))
        watched.writes += writes or []
        if after.memory and _differs(after.memory, watched.memories[-1][1]):
            watched.memories.append((after.beam, after.memory))
    return None if crowded else watched, crowded


def _differs(memory: bytes, other: bytes) -> bool:
    """Leaving out the first two pages and the chips', which always change and hold no picture."""
    chips = memory_map.CHIP_PAGES
    parts = slice(STACK + 256, chips.start), slice(chips.stop, None)
    return any(memory[part] != other[part] for part in parts)
