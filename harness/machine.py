"""The emulated computer: it runs until it wants input, fails, or its frames are over.

`Machine.run` lets the CPU go to the next stop again and again. Before each run it arms the hooks,
and after each it works out why the CPU has stopped:

- the clock hook or a scan line: frames have passed (see `frames`);
- the key hook: the OS wants a key, which sets `asking`;
- a poll's hook: BASIC is about to read a watched address, which sets `polled`;
- the breakpoint: BASIC reports an error, which sets `fault`, or an observer wants to look;
- a BRK of the program's own, which we carry out as the 6502 would.

The breakpoint is the best hook for errors: it takes no time, and no bank switch wipes it. While an
observer has it, errors get a BRK instead. The seven cycles of that BRK are given back at BASIC's
prompt, where the breakpoint stands in for the key hook once. So observing changes no run.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from atari import AtariError
from atari.basic.errors import meaning
from harness import chips, cursors, firmware, hooks, roms
from harness.clock import BLANK_LINE, scan_lines
from harness.errors import BasicError, Crash, EmulatorError, ProgramError
from harness.frames import LONGEST_RUN, FrameCounter
from harness.monitor import Monitor, Registers
from harness.process import PLAYBACK_FRAMES, Setup

if TYPE_CHECKING:
    from harness.programs import Loaded

CH, NO_KEY = 0x2FC, 0xFF
"""Where the keyboard leaves a key's code for the OS, and what it holds when there is none."""
BREAK_KEY = 0x11
"""Zero while BREAK waits to be noticed."""

_ICAX1Z, _STMCUR, _STACK, _DCOMND, _IRQ_VECTOR = 0x2A, 0x8A, 0x100, 0x302, 0xFFFE
_RAM_END, _DIRECT_LINE = 0xC000, 32768
_DISK = "disk.atr"
_LINE_CYCLES = 114
_BLANK_STARTS = BLANK_LINE * _LINE_CYCLES + 24
_TO_START = 600
"""Frames that an OS may take to reach its first vertical blank."""
_MANY_BRKS, _BRK_PAUSE = 8, 30
"""After so many of its own BRKs in one frame, a program runs for so many frames without ours."""


class OutOfFrames(AtariError):
    """The machine's `deadline` has come."""


class Observer:
    """Looks at a machine while it runs. That costs no emulated time, so it changes nothing."""

    every = 0
    """Frames between calls of `frame`, or 0 for none."""

    def attach(self, machine: Machine, program: Loaded | None) -> int | None:
        """The machine has been switched on. Returns an address at which to call `stopped`."""
        return None

    def frame(self, machine: Machine) -> None:
        pass

    def asked(self, machine: Machine) -> None:
        """The OS has begun to wait for a key."""

    def stopped(self, machine: Machine) -> None:
        pass


class Progress(NamedTuple):
    """How far a machine has come, as far as its memory does not say."""

    asking: bool = False
    polled: int | None = None
    error: BasicError | None = None
    reporting: bool = False
    has_left: bool = False


class Surroundings(NamedTuple):
    """What a program changes outside the RAM."""

    chips: dict[int, int]
    disk: bytes


class Mark(NamedTuple):
    """A point to `rewind` to. Unlike an `Image` it can be anywhere in a frame, and is quick."""

    ram: bytes
    registers: Registers
    progress: Progress
    surroundings: Surroundings


@dataclass(frozen=True)
class Image:
    """The whole machine at the end of a frame, and its disk."""

    setup: Setup
    hooks: hooks.Hooks = field(repr=False)
    state: bytes = field(repr=False)
    disk: bytes = field(repr=False)
    frames: int
    missed: int
    """Those of the frames that the clock hook did not see."""
    line: int | None
    """The scan line, if the clock hook had stopped the CPU."""
    progress: Progress


class Machine:
    """An Atari that has just been switched on with a disk in drive 1, or taken from an image."""

    asking: bool
    """Whether the OS is waiting for a key."""
    polled: int | None
    """The watched address that BASIC is about to read, if the CPU has stopped for that."""
    error: BasicError | None
    """The error that BASIC last stopped with, until whoever gives it a command clears this."""
    reporting: bool
    """Whether BASIC is on its way from that error to its prompt."""

    def __init__(self, setup: Setup, start: bytes | Image, seed: int | None) -> None:
        self.setup, self.seed = setup, seed
        self.frames = self._missed = 0
        self.deadline: int | None = None
        self.noting: frozenset[int] = frozenset()
        self.looked = False
        """Becomes true when BASIC reads an address of `noting`."""
        self._observers: list[tuple[Observer, int | None]] = []
        if isinstance(start, Image):
            self._start_from(start)
            return
        self._progress = Progress()
        patched = self._start([_DISK], {_DISK: start})
        try:
            for address, code in patched.items():
                self.monitor.map(address, address + len(code) - 1, "RAM")
                self.monitor.write(address, code)
            self._hook_in()
        except BaseException:
            self.monitor.close()
            raise

    # Switching on

    def _start(self, extra: list[str], files: dict[str, bytes]) -> dict[int, bytes]:
        """Start a process. Returns the code that goes beside its ROMs."""
        strict = roms.as_run(self.setup) if self.setup.strict else ()
        options, contents = self.setup.prepare(*(rom.image for rom in strict))
        # Each start gets the part of the noise that belongs to its frame.
        offset = (self.frames - self._missed) * self._frame_cycles
        seed = None if self.seed is None else self.seed + offset
        self.monitor = Monitor(options + extra, contents | files, seed)
        self._counter = FrameCounter(self.monitor)
        self._born, self._at_blank, self._disk = self.frames, False, files[_DISK]
        self._surroundings: Surroundings | None = None
        return {address: code for rom in strict for address, code in rom.beside.items()}

    def _start_from(self, image: Image) -> None:
        self.hooks, self._progress = image.hooks, image.progress
        self.frames, self._missed = image.frames, image.missed
        self._start(["-state", "state"], {"state": image.state, _DISK: image.disk})

    def _hook_in(self) -> None:
        monitor, setup = self.monitor, self.setup
        os_name = setup.os_rom or setup.basic_rom or "the built-in OS"
        blank = firmware.find_blank(monitor.memory)
        if blank is not None:
            # The XL's OS adds up its ROM at power-on, so it is left whole until the first frame.
            monitor.break_at(blank)
            try:
                monitor.resume(_TO_START)
            except Crash:
                blank = None
        if blank is None or monitor.registers.pc != blank:
            raise EmulatorError(f"{os_name}: the Atari does not start with this ROM")
        self._counter.skip()
        try:
            system = firmware.system(monitor.memory)
        except ValueError as error:
            raise EmulatorError(f"{os_name}: {error}") from None
        try:
            is_absent = not (setup.basic_rom or any(monitor.memory[0xA000:0xB000]))
            basic = firmware.NO_BASIC if is_absent else firmware.basic(monitor.memory)
        except ValueError as error:
            raise EmulatorError(f"{setup.basic_rom or os_name}: {error}") from None
        self.hooks = hooks.Hooks(monitor.memory, system, basic)
        self.hooks.install(monitor)

    @property
    def _progress(self) -> Progress:
        return Progress(self.asking, self.polled, self.error, self.reporting, self._has_left)

    @_progress.setter
    def _progress(self, progress: Progress) -> None:
        self.asking, self.polled, self.error, self.reporting, self._has_left = progress
        self.fault: ProgramError | None = None
        """What the program has done wrong, until someone takes it and reports it."""
        self._owed_cycles = False
        self._brks = self._quiet_until = 0

    def observe(self, observer: Observer, program: Loaded | None) -> None:
        self._observers.append((observer, observer.attach(self, program)))

    def forget(self, observer: Observer) -> None:
        self._observers = [entry for entry in self._observers if entry[0] is not observer]

    # Reading and writing

    @property
    def is_on(self) -> bool:
        return self.monitor.is_on

    def word(self, address: int) -> int:
        memory = self.monitor.memory
        return memory[address] | memory[address + 1] << 8

    def chips(self) -> dict[str, int]:
        """What was last written to each register of ANTIC, GTIA and POKEY, by name."""
        return self.monitor.chips()

    def write_register(self, address: int, value: int) -> None:
        self._surroundings = None
        self.monitor.write_register(address, value)

    def display_memory(self) -> bytearray:
        """The memory, with the OS's description of the screen as it is between two characters."""
        memory, (a, x, y, s, _, pc) = self.monitor.memory, self.monitor.registers
        if pc == hooks.TIME_UP:
            # The OS has pushed A, X and Y after the interrupt's address and flags.
            y, x, a, _, low, high = (memory[_STACK + (s + n) % 256] for n in range(1, 7))
            s, pc = (s + 6) % 256, low | high << 8
        return cursors.at_rest(memory, cursors.Cpu(a, x, s, pc, y), self.hooks.system.swap)

    def line(self) -> int | None:
        """The number of the line that BASIC is at, or None if it runs no program."""
        pointer = self.word(_STMCUR)
        in_basic = self.hooks.error.is_in_view(self.monitor.memory)
        number = self.word(pointer) if in_basic and 0 < pointer < 0xFFFF else _DIRECT_LINE
        return number if number < _DIRECT_LINE else None

    @property
    def _frame_cycles(self) -> int:
        return _LINE_CYCLES * scan_lines(self.setup.pal)

    @property
    def cycles(self) -> int:
        line, cycle = self.monitor.beam
        since_blank = (line * _LINE_CYCLES + cycle - _BLANK_STARTS) % self._frame_cycles
        return self.frames * self._frame_cycles + since_blank

    # Running

    def run(self, frames: int, watched: frozenset[int] = frozenset()) -> None:
        """Run for `frames`, or until a key is asked for, `watched` is read, or a `fault` arises."""
        end, was_asking, fault = self.frames + frames, self.asking, self.fault
        if self.noting:
            hooks.open_table(self.monitor, writable=True)
        try:
            while self.frames < end:
                self._run_to_a_stop(end, watched)
                if self.asking != was_asking or self.polled is not None or self.fault is not fault:
                    return
        finally:
            if self.noting:
                hooks.open_table(self.monitor, writable=False)

    def _run_to_a_stop(self, end: int, watched: frozenset[int]) -> None:
        if self.deadline is not None:
            if self.frames >= self.deadline:
                raise OutOfFrames
            end = min(end, self.deadline)
        frames, observed = end - self.frames, None
        for observer, address in self._observers:
            observed = address or observed
            if observer.every:
                frames = min(frames, observer.every - self.frames % observer.every)
        use_brks = observed is not None or self.frames >= self._quiet_until
        breakpoint_ = self._arm(watched, observed, use_brks=use_brks)

        missed, self._surroundings = self._counter.missed, None
        passed = self._counter.run(frames, use_hook=use_brks)
        self.frames += passed
        self._missed += self._counter.missed - missed
        if passed:
            self._brks = 0
        if any(hooks.noted(self.monitor.memory, address) for address in self.noting):
            self.looked = True

        self._at_blank, self.polled = False, None
        pc = self.monitor.registers.pc
        if pc == breakpoint_:
            self._at_breakpoint(pc)
        elif self._counter.line_stop or self.monitor.interrupted:
            self._at_scan_line(pc)
        else:
            self._after_brk(pc)
        if passed:
            self._frame_ended()

    def _arm(self, watched: frozenset[int], observed: int | None, *, use_brks: bool) -> int | None:
        """Set the hooks for the next run. Returns where the breakpoint is."""
        breakpoint_ = observed or (None if self.reporting else self.hooks.basic.error)
        if self._owed_cycles:
            breakpoint_ = self.hooks.system.key_entry
        wanted = hooks.Wanted(
            key=not (self.asking or self._owed_cycles),
            error=observed is not None and not self.reporting,
            exit=not self._has_left,
            watched=watched,
            noting=bool(self.noting),
        )
        self.hooks.arm(self.monitor, wanted if use_brks else hooks.Wanted())
        self.monitor.break_at_brk(use_brks)
        self.monitor.break_at(breakpoint_)
        return breakpoint_

    def _at_breakpoint(self, pc: int) -> None:
        if self._owed_cycles:
            self._owed_cycles = False
            self._at_key_entry()
        elif pc == self.hooks.basic.error and self.hooks.error.is_in_view(self.monitor.memory):
            self._at_error()
        for observer, address in self._observers:
            if address == pc:
                observer.stopped(self)

    def _at_scan_line(self, pc: int) -> None:
        """The key hook may have been wiped, so look whether the OS is waiting without it."""
        loop, memory = self.hooks.system.key_loop, self.monitor.memory
        about_to_stop = pc == loop.start and self.hooks.key.is_on(memory)
        if pc in loop and self.hooks.key.is_in_view(memory) and not (self.asking or about_to_stop):
            self._key_wanted()

    def _after_brk(self, pc: int) -> None:
        monitor = self.monitor

        def is_at(patch: hooks.Patch) -> bool:
            return pc == patch.address + 1 and patch.is_on(monitor.memory)

        if pc == hooks.TIME_UP:
            self._at_blank = True
        elif is_at(self.hooks.key):
            self._at_key_entry()
        elif is_at(self.hooks.error):
            monitor.jump(pc - 1)
            self._owed_cycles = True
            self._at_error()
        elif is_at(self.hooks.exit):
            monitor.jump(pc - 1)
            self._at_exit()
        elif (address := self.hooks.polled(monitor)) is not None:
            self.polled = address
        else:
            self._carry_out_brk()

    def _at_key_entry(self) -> None:
        self.monitor.jump(hooks.KEY_RESUME)
        self._key_wanted()

    def _key_wanted(self) -> None:
        memory = self.monitor.memory
        is_forced = self.hooks.system.keyboard_forces_read and memory[_ICAX1Z] & 1
        self.asking = memory[CH] == NO_KEY and memory[BREAK_KEY] != 0 and not is_forced
        self.reporting = False
        if self.asking:
            for observer, _ in self._observers:
                observer.asked(self)

    def _at_error(self) -> None:
        code = self.monitor.memory[self.hooks.basic.error_number]
        self.error = BasicError(code, meaning(code), self.line())
        self.fault, self.reporting = self.fault or self.error, True

    def _at_exit(self) -> None:
        place = "" if (line := self.line()) is None else f" at line {line}"
        where = "self-test" if self.setup.machine == "xl" else "memo pad"
        self._has_left = True
        self.fault = self.fault or ProgramError(
            f"the program left BASIC{place}: BYE, and DOS on a disk without one,"
            f" lead to the Atari's {where}"
        )

    def _carry_out_brk(self) -> None:
        """The monitor has charged the BRK's cycles, and skipped its work."""
        monitor, registers = self.monitor, self.monitor.registers
        back = registers.pc + 1
        for depth, byte in enumerate((back >> 8 & 0xFF, back & 0xFF, registers.status | 0x30)):
            monitor.write(_STACK + (registers.s - depth) % 256, bytes([byte]))
        flags, stack = f"{registers.flags[:5]}I{registers.flags[6:]}", (registers.s - 3) % 256
        monitor.set_registers(registers._replace(s=stack, flags=flags, pc=self.word(_IRQ_VECTOR)))
        self._brks += 1
        if self._brks >= _MANY_BRKS:
            self._quiet_until = self.frames + _BRK_PAUSE

    def _frame_ended(self) -> None:
        for observer, _ in self._observers:
            if observer.every and self.frames % observer.every == 0:
                observer.frame(self)
        # Even a machine without a seed gets a playback file once a run has been taken back.
        if self.frames - self._born > PLAYBACK_FRAMES * 0.9 and self._can_be_saved:
            self.renew()

    def reset(self) -> None:
        """Press RESET, and stop at the first frame after it."""
        monitor = self.monitor
        self.hooks.disarm(monitor)  # on a cold start the XL's OS adds up its ROM again
        monitor.break_at(self.hooks.system.blank)
        monitor.break_at_line(None)
        monitor.break_at_brk(False)
        monitor.reset(_TO_START)
        self._counter.skip()
        self._progress, self._at_blank, self._surroundings = Progress(), False, None

    # Images

    def disk(self) -> bytes:
        """The image in the drive, with all that has been written to it."""
        self.monitor.save_state()
        return self.monitor.fetch(_DISK)

    @property
    def _can_be_saved(self) -> bool:
        return self.fault is None and (self._at_blank or self._counter.line_stop)

    def _finish_frame(self) -> None:
        end = self.frames + 1
        while not self._at_blank and self.frames < end:
            self.run(1)

    def _stop_line(self) -> int | None:
        return self.monitor.beam[0] if self._at_blank else None

    def image(self) -> Image:
        """Finish this frame, and save the machine."""
        self._finish_frame()
        return self._image()

    def _image(self) -> Image:
        line, progress = self._stop_line(), self._progress._replace(polled=None)
        state = self.monitor.save_state()
        disk = self.monitor.fetch(_DISK)
        return Image(self.setup, self.hooks, state, disk, self.frames, self._missed, line, progress)

    def renew(self) -> None:
        """Go on in a new process."""
        if not self._can_be_saved:
            self._finish_frame()
        image, fault = self._image(), self.fault
        self.monitor.close()
        self._start_from(image)
        self.fault = fault

    def restore(self, image: Image) -> None:
        """Go back in this process, if that can be done. POKEY's noise does not go back."""
        observers, self._observers = self._observers, []
        try:
            if self.is_on:
                self._finish_frame()
        except Crash:
            pass
        finally:
            self._observers = observers
        # A running process can load a state only at the point of a frame where it was saved.
        if not self.is_on or image.line is None or image.line != self._stop_line():
            self.monitor.close()
            self._start_from(image)
            return
        self.monitor.load_state(image.state, {_DISK: image.disk})
        self._born += image.frames - self.frames
        self.frames, self._missed, self._progress = image.frames, image.missed, image.progress
        self._disk, self._surroundings = image.disk, None

    # Marks

    def _look_around(self) -> Surroundings:
        if self._surroundings is None:
            # atari800 holds back the last sector that was written, until it reads or writes again.
            if self.monitor.was_written(_DISK) or self.monitor.memory[_DCOMND] in b"PW":
                self._insert(self.disk())
            self._surroundings = Surroundings(chips.read(self.monitor), self._disk)
        return self._surroundings

    def _insert(self, disk: bytes) -> None:
        self.monitor.load_state(self.monitor.save_state(), {_DISK: disk})
        self._disk = disk

    def mark(self) -> Mark:
        surroundings = self._look_around()
        ram = bytes(self.monitor.view[:_RAM_END])
        return Mark(ram, self.monitor.registers, self._progress, surroundings)

    def rewind(self, mark: Mark) -> None:
        """Go back to a mark. The beam, the count of frames and POKEY's noise go on."""
        now, then = self._look_around(), mark.surroundings
        if now is not then:
            if now.disk != then.disk:
                self._insert(then.disk)
            chips.change(self.monitor, now.chips, then.chips)
        self.monitor.write(0, mark.ram)
        self.monitor.set_registers(mark.registers)
        self._progress, self._surroundings = mark.progress, then

    def answer_each(self, presses: Sequence[tuple[Mark, int]]) -> Iterator[bool]:
        """From each mark at a request for a key, press that key code and run on, in one exchange.

        Then be at each stop in turn, and say if it is a request for the next key. After the last
        the machine can be rewound; before that it can only be read.
        """
        monitor = self.monitor
        self._progress, self._surroundings, self._at_blank = Progress(), None, False
        self._arm(frozenset(), None, use_brks=True)
        self._counter.may_overshoot = True
        monitor.break_at_line(None)
        monitor.write(hooks.COUNTER, b"\0")
        starts, launch_at = [], hooks.RELAUNCH
        for mark, code in presses:
            ram, launch = memoryview(mark.ram), hooks.relaunch(mark.registers)
            below = monitor.view[_RAM_END:launch_at]
            above = monitor.view[launch_at + len(launch) : hooks.PAGES.stop]
            starts.append((ram[:CH], bytes([code]), ram[CH + 1 :], below, launch, above))
        for _ in monitor.resume_each(starts, hooks.RELAUNCH, LONGEST_RUN + 2):
            self.frames += monitor.memory[hooks.COUNTER]
            self.asking = monitor.registers.pc == self.hooks.key.address + 1
            yield self.asking and monitor.memory[CH] == NO_KEY
        self._counter.skip()
        if self.asking:
            monitor.jump(hooks.KEY_RESUME)
