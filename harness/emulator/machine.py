"""The emulated computer: it runs until it wants input, fails, or its frames are over.

`Machine.run` lets the CPU go to the next stop again and again. Before each run it arms the hooks,
and after each it works out why the CPU has stopped:

- the clock hook or a scan line: frames have passed (see `frames`);
- the key hook: the OS wants a key, which sets `asking`;
- a poll's hook: BASIC is about to read a watched address, which sets `polled`;
- the breakpoint: BASIC reports an error, which sets `unraised`, or an observer wants to look;
- the RND hook or the trace hook: its table is used up, or its log is full;
- the printer's hook: P: has a record to send, which goes to `printed`;
- a BRK of the program's own, which we carry out as the 6502 would.

The breakpoint is the best hook for errors: it takes no time, and no bank switch wipes it. While an
observer has it, or it guards the trace hook, errors get a BRK instead. That BRK costs 7 cycles, so
we skip the key hook's BRK once, at the prompt that follows, and stop there with the breakpoint. So
observing changes no run.
"""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from atari import AtariError
from atari.basic.error_codes import meaning
from atari.basic.statements import MAX_LINE_NUMBER
from atari.disk.executable_disk import runs_executable
from atari.errors import ArgumentError
from atari.memory_map import (
    BASIC_ROM,
    BRKKEY,
    CH,
    ICAX1Z,
    KBCODE,
    PADDL0,
    PORTB,
    POT0,
    STMCUR,
    STMTAB,
    word,
)
from harness.emulator import boot, chance, cursors, hooks, jam, printer, takeover, trace
from harness.emulator.chance import Chance
from harness.emulator.clock import BLANK_LINE, FIRST_LINE, scan_lines
from harness.emulator.firmware import turbo_basic
from harness.emulator.frames import LONGEST_RUN, FrameCounter
from harness.emulator.monitor import Registers
from harness.emulator.process import PLAYBACK_FRAMES
from harness.emulator.saved import Mark, SavedMachine, StopState
from harness.emulator.setup import Setup
from harness.emulator.sound_log import SoundLog
from harness.emulator.surroundings import DISK, DiskAndChips
from harness.emulator.twin import Twin, Watched
from harness.errors import BasicError, Crash, EmulatorError, ProgramError

if TYPE_CHECKING:
    from harness.programs import Loaded

NO_KEY = 0xFF
"""What CH holds when no key waits to be read."""

_POTS = frozenset(range(POT0, POT0 + 8))
_OS_IN, _OS_OUT = 0xFF, 0xFE
_LINE_CYCLES = 114
_BLANK_STARTS = BLANK_LINE * _LINE_CYCLES + 24
_MANY_BRKS, _BRK_PAUSE = 8, 30
"""After so many of its own BRKs in one frame, a program runs for so many frames without ours."""


class OutOfFrames(AtariError):
    """The machine's `deadline` has come."""


class Observer:
    """Looks at a machine while it runs. Unless it `traces`, that costs no emulated time."""

    every = 0
    """Frames between calls of `frame`, or 0 for none."""
    traces = False
    """Whether to get `ran` and `paused` in place of `stopped`, which is far quicker.

    Then `attach` must return the address at which BASIC fetches a statement.
    """

    def attach(self, machine: Machine, program: Loaded | None) -> int | None:
        """The machine has been switched on. Returns an address at which to call `stopped`."""
        return None

    def frame(self, machine: Machine) -> None:
        pass

    def asked(self, machine: Machine) -> None:
        """The OS has begun to wait for a key."""

    def failed(self, machine: Machine) -> None:
        """BASIC has met an untrapped error, and has not yet touched the screen to report it."""

    def stopped(self, machine: Machine) -> None:
        pass

    def borrow(self, machine: Machine, *, is_shared: bool) -> int | None:
        """The CPU is about to run. Returns an address at which to call `reached`, for this run.

        If the breakpoint `is_shared`, only BASIC's fetch of a statement will do.
        """
        return None

    def reached(self, machine: Machine) -> None:
        """The CPU is at that address. This comes before any observer's `stopped`."""

    def ran(self, machine: Machine, statements: list[int]) -> None:
        """BASIC has begun the statements at these addresses, after `machine.statement`.

        The addresses are those of the program as it was at the last call of `paused`.
        """

    def paused(self, machine: Machine) -> None:
        """BASIC is about to begin a statement, and the program's lines may have changed."""

    def restored(self, machine: Machine) -> None:
        """The machine has gone back to an image or a mark, perhaps of another program."""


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
    chance: Chance | None
    """What RND gives, if that is ours to say."""
    statement: int | None
    """While observers trace, or stop at each statement: the last one that they were told of."""
    printed: bytes
    """All that the printer has been sent, without the padding after each line's end."""
    further_inputs: frozenset[int]
    """The addresses of paddles and of the keyboard's registers that have come to count as input.

    A PEEK of a paddle's register among them always stops the CPU, and is led to the shadow.
    """

    def __init__(self, setup: Setup, start: bytes | SavedMachine, seed: int | None) -> None:
        self.setup, self.seed = setup, seed
        self.program: Loaded | None = None
        """What it was switched on to run, for whoever names places and variables."""
        self.describe: Callable[[Machine, int], str] = lambda _, line: f"line {line}"
        """Puts the line that BASIC is at into words. A session knows those of the source."""
        self.frames = self._missed = 0
        self.deadline: int | None = None
        self.logged_addresses: frozenset[int] = frozenset()
        self.was_read = False
        """Becomes true when BASIC reads one of `logged_addresses`."""
        self._twin = Twin(setup, seed)
        self._observers: list[tuple[Observer, int | None]] = []
        if isinstance(start, SavedMachine):
            self._start_from(start)
            return
        self._stop_state, self.sound = StopState(), SoundLog()
        self._start([DISK], {DISK: start})
        try:
            self.hooks = boot.hook_in(self.monitor, setup, with_basic=self.has_basic)
            if setup.rnd is not None:
                self.control_chance(setup.rnd)
        except BaseException:
            self.close()
            raise
        self._counter.skip()
        if self.has_basic and turbo_basic.may_be_on(start):
            self._counter.go_frame_by_frame()

    # Switching on

    def _start(self, arguments: list[str], files: dict[str, bytes]) -> None:
        # Each process gets the part of POKEY's noise that belongs to its first frame.
        offset = (self.frames - self._missed) * self._frame_cycles
        seed = None if self.seed is None else self.seed + offset
        self.has_basic = not runs_executable(files[DISK])
        """False if the disk runs an executable (an XEX)."""
        self.monitor = boot.start(self.setup, arguments, files, seed, with_basic=self.has_basic)
        self._counter = FrameCounter(self.monitor)
        self._kept_images: dict[tuple[bytes, Registers, int], str] = {}
        self._disk_and_chips = DiskAndChips(self.monitor, files[DISK])
        self._started_at, self._at_blank = self.frames, False
        self._logged_ticks = 0

    def _start_from(self, image: SavedMachine) -> None:
        self.hooks, self._stop_state = image.hooks, image.stop_state
        self.frames, self._missed = image.frames, image.missed
        self.sound = SoundLog(image.sound, image.frames)
        self._start(["-state", "state"], {"state": image.state, DISK: image.disk})
        self.pause_trace()

    @property
    def _stop_state(self) -> StopState:
        requests = self.asking, self.polled, self.error, self.reporting, self._has_left
        devices = self.printed, self.further_inputs, self._key_code
        return StopState(*requests, self.chance, self.statement, *devices)

    @_stop_state.setter
    def _stop_state(self, stop_state: StopState) -> None:
        self.asking, self.polled, self.error, self.reporting, self._has_left = stop_state[:5]
        self.chance, self.statement = stop_state.chance, stop_state.statement
        self.printed, self.further_inputs = stop_state.printed, stop_state.further_inputs
        self._key_code = stop_state.key_code
        self.unraised: ProgramError | None = None
        """What the program has done wrong, until someone takes it and reports it."""
        self._owed_cycles = False
        self._brks = self._no_brks_until = 0

    def observe(self, observer: Observer, program: Loaded | None) -> None:
        self._observers.append((observer, observer.attach(self, program)))
        if observer.traces:
            self.pause_trace()

    def _watchers(self) -> list[tuple[Observer, int | None]]:
        """The observers with their addresses, which follow an interpreter from a disk."""
        from_disk = self.hooks.basic.from_disk
        if from_disk is None:
            return self._observers
        if from_disk.fetch is None and any(address for _, address in self._observers):
            raise EmulatorError(
                f"pyatari cannot see statements in this version of {from_disk.name},"
                " and coverage, profiles, explore and diff need that"
            )
        return [(observer, address and from_disk.fetch) for observer, address in self._observers]

    def _take_over(self) -> None:
        """A disk has loaded an interpreter, which is about to begin."""
        self.hooks = takeover.take_over(self.monitor, self.hooks, printer=self.setup.printer)
        self._counter.trust_the_hook()
        self._missed, self.statement = 0, None
        if self.chance:
            self._require_control_of_chance()

    def pause_trace(self) -> None:
        """Have the next statement wait until those who trace have looked at the program."""
        if trace.is_installed(self.monitor.memory):
            trace.pause_at_next(self.monitor)

    def pause_after(self, statements: int) -> None:
        """For `Observer.paused`: pause again once so many statements have begun, or sooner."""
        trace.go_on(self.monitor, min(statements, trace.ROOM))

    @property
    def upcoming_statement(self) -> int:
        """Where BASIC fetches a statement: the address of the one that is about to begin."""
        return self.word(STMCUR) + self.registers.y

    def forget(self, observer: Observer) -> None:
        self._observers = [entry for entry in self._observers if entry[0] is not observer]

    def require_basic(self, what: str) -> None:
        """Raise `ArgumentError` if an executable is running, and so `what` cannot be done."""
        if not self.has_basic:
            raise ArgumentError(f"{what} needs BASIC, and this program is an executable (XEX)")

    # Chance

    def control_chance(self, seed: int) -> None:
        """From now on, RND follows `seed` alone. Raises `EmulatorError` if BASIC is unknown."""
        self.require_basic("control of RND")
        self._require_control_of_chance()
        self.chance = Chance(seed, 0, {})

    def _require_control_of_chance(self) -> None:
        if self.hooks.can_control_chance:
            return
        if from_disk := self.hooks.basic.from_disk:
            raise EmulatorError(
                f"pyatari cannot find RND in this version of {from_disk.name}, to control it"
            )
        name = self.setup.basic_rom or "the built-in BASIC"
        raise EmulatorError(f"{name}: pyatari cannot find RND in this ROM, to control it")

    def choose(self, values: Iterable[int]) -> None:
        """Decide the next draws, in millionths. If need be, take control of chance first."""
        if self.chance is None:
            self.control_chance(secrets.randbits(32) if self.seed is None else self.seed)
        assert self.chance
        self.chance = self.chance.choosing(values)

    # Reading and writing

    @property
    def is_on(self) -> bool:
        return self.monitor.is_on

    def close(self) -> None:
        """Switch off. The memory can still be read."""
        self._twin.close()
        self.monitor.close()

    @property
    def memory(self) -> bytearray:
        """All 64 KB as the CPU sees them, but for the chips. Change it only through `write`."""
        return self.monitor.memory

    @property
    def registers(self) -> Registers:
        return self.monitor.registers

    def write(self, address: int, data: bytes | bytearray) -> None:
        """Change memory, be it RAM or ROM."""
        self.monitor.write(address, data)

    def read_register(self, address: int) -> int:
        """Read a chip as the CPU would, but without side effects."""
        return self.monitor.read_register(address)

    def word(self, address: int) -> int:
        return word(self.monitor.memory, address)

    def chips(self) -> dict[str, int]:
        """What was last written to each register of ANTIC, GTIA and POKEY, by name."""
        return self.monitor.chips()

    def write_register(self, address: int, value: int) -> None:
        """Store a byte as the CPU would, so that a chip at that address sees it."""
        self._disk_and_chips.forget()
        # A write can switch banks, so other changes of memory must not travel with it.
        self.monitor.sync()
        self.monitor.write_register(address, value)
        self.monitor.sync()

    def show_key_code(self, code: int | None) -> None:
        """Put a constant in KBCODE's place, or with None, POKEY's own register again."""
        self._key_code = code
        self.monitor.map(KBCODE, KBCODE, "HARDWARE" if code is None else "ROM")
        self.monitor.write(KBCODE, bytes([code or 0]))

    def watch_next_frame(self, chips: Mapping[str, int]) -> Watched:
        """What interrupts will write to the video chips. See `Twin.watch`; this one stays put."""
        return self._twin.watch(self.monitor, chips)

    @property
    def program_counter(self) -> int:
        """Where the program is, even while the clock hook has stopped the vertical blank."""
        return cursors.Cpu.of_program(self.monitor).pc

    def display_memory(self) -> bytearray:
        """The memory, with the OS's description of the screen as it is between two characters."""
        swap = self.hooks.system.swap
        return cursors.at_rest(self.memory, cursors.Cpu.of_program(self.monitor), swap)

    def line(self) -> int | None:
        """The number of the line that BASIC is at, or None if it runs no program."""
        pointer = self.word(STMCUR)
        in_basic = self.has_basic and self.hooks.error.is_in_view(self.monitor.memory)
        is_valid = in_basic and 0 < pointer < 0xFFFF and self.word(pointer) <= MAX_LINE_NUMBER
        return self.word(pointer) if is_valid and not self.is_starting_up else None

    def place(self) -> str:
        """For a message: ``line 20`` or ``game.bas:12:3``, or "" if BASIC runs no program."""
        line = self.line()
        return "" if line is None else self.describe(self, line)

    @property
    def is_starting_up(self) -> bool:
        """Whether the lines in memory are the interpreter's own, which load the user's program."""
        from_disk = self.hooks.basic.from_disk
        return from_disk is not None and self.memory.startswith(
            from_disk.start_up, self.word(STMTAB)
        )

    @property
    def _frame_cycles(self) -> int:
        return _LINE_CYCLES * scan_lines(self.setup.pal)

    @property
    def is_between_pictures(self) -> bool:
        """Whether the beam is above or below the lines that ANTIC draws."""
        return not FIRST_LINE <= self.monitor.beam[0] < BLANK_LINE

    @property
    def cycles(self) -> int:
        line, cycle = self.monitor.beam
        since_blank = (line * _LINE_CYCLES + cycle - _BLANK_STARTS) % self._frame_cycles
        return self.frames * self._frame_cycles + since_blank

    # Running

    @property
    def has_missed_frames(self) -> bool:
        """Whether the program has silenced the clock hook. Then a hurried run would overshoot."""
        return self._missed > 0

    def hurry(self) -> None:
        """Keep no journal of this process, so that a run may overshoot its frames."""
        self.monitor.abandon_journal()
        self._counter.may_overshoot = True

    def run(self, frames: int, watched: frozenset[int] = frozenset()) -> None:
        """Run for `frames`, or until a key is asked for, `watched` is read or the program fails."""
        end, was_asking, fault = self.frames + frames, self.asking, self.unraised
        if self.logged_addresses:
            hooks.open_table(self.monitor, writable=True)
        try:
            while self.frames < end:
                self._run_to_a_stop(end, watched)
                if (
                    self.asking != was_asking
                    or self.polled is not None
                    or self.unraised is not fault
                ):
                    return
        finally:
            if self.logged_addresses:
                hooks.open_table(self.monitor, writable=False)

    def _run_to_a_stop(self, end: int, watched: frozenset[int]) -> None:
        if self.deadline is not None:
            if self.frames >= self.deadline:
                raise OutOfFrames
            end = min(end, self.deadline)
        frames, observed, traced = end - self.frames, None, None
        for observer, address in self._watchers():
            if observer.traces:
                traced = address
            else:
                observed = address or observed
            if observer.every:
                frames = min(frames, observer.every - self.frames % observer.every)
        borrowed = self._borrowed(is_shared=bool(observed or traced))
        observed = observed or next(iter(borrowed.values()), None)
        needs_brks = observed or traced or self.chance or self.hooks.basic.from_disk
        use_brks = bool(needs_brks) or self.frames >= self._no_brks_until
        breakpoint_ = self._arm(watched, observed, traced, use_brks=use_brks)

        self._disk_and_chips.forget()
        missed = self._counter.missed
        try:
            passed = self._counter.run(frames, use_hook=use_brks)
        except Crash as crash:
            raise self._located(crash) from None
        self.frames += passed
        self._missed += self._counter.missed - missed
        self._log_sound()
        if passed:
            self._brks = 0
        noted = self.logged_addresses if self._notes_polls else ()
        if any(hooks.noted(self.monitor.memory, address) for address in noted):
            self.was_read = True
        if self.chance:
            self.chance = chance.after_run(self.monitor, self.chance)
        if trace.is_installed(self.monitor.memory):  # it may outlast its last observer a little
            self._pass_on_trace()

        self._at_blank, self.polled = False, None
        pc = self.monitor.registers.pc
        if self.has_basic and takeover.is_due(self.monitor):
            self._take_over()
        elif pc == printer.CALLED:
            self.printed = printer.answer(self.monitor, self.printed)
        elif pc == breakpoint_:
            for observer in [each for each, address in borrowed.items() if address == pc]:
                observer.reached(self)
            self._at_breakpoint(pc)
        elif self._counter.line_stop or self.monitor.interrupted:
            self._at_scan_line(pc)
        else:
            self._after_brk(pc, watched)
        if passed:
            self._frame_ended()

    def _borrowed(self, *, is_shared: bool) -> dict[Observer, int]:
        """Those who want the breakpoint for the next run, and where."""
        return {
            observer: address
            for observer, _ in self._observers
            if (address := observer.borrow(self, is_shared=is_shared))
        }

    def _located(self, crash: Crash) -> Crash:
        """The same crash, with the registers and BASIC's line if they can be found."""
        if (registers := jam.find(self.monitor)) is None:
            return crash
        return Crash.at(str(crash), registers.by_name, self.line(), self.place())

    @property
    def _notes_polls(self) -> bool:
        """Whether `logged_addresses` are noted without a stop. That rules out all stops at PEEK."""
        return bool(self.logged_addresses) and not self.further_inputs & _POTS

    def _arm(
        self, watched: frozenset[int], observed: int | None, traced: int | None, *, use_brks: bool
    ) -> int | None:
        """Set the hooks for the next run. Returns where the breakpoint is."""
        taken = observed or (traced and traced + trace.SECOND_INSTRUCTION)
        breakpoint_ = taken or (None if self.reporting else self.hooks.basic.error)
        if self._owed_cycles:
            breakpoint_ = self.hooks.system.key_entry
        if pots := self.further_inputs & _POTS:
            watched |= pots | self.logged_addresses
        wanted = hooks.Wanted(
            key=not (self.asking or self._owed_cycles),
            error=taken is not None and not self.reporting,
            exit=not self._has_left,
            printer=self.setup.printer,
            watched=watched,
            noting=self._notes_polls,
            chance=self.chance is not None,
            trace=traced,
        )
        # A loader wipes the hooks. To put them back would make its time depend on our stops.
        if not (self.has_basic and takeover.is_loading(self.monitor)):
            self.hooks.arm(self.monitor, wanted if use_brks else hooks.Wanted())
        if self.chance:
            chance.send(self.monitor, self.chance)
        self.monitor.break_at_brk(use_brks)
        self.monitor.break_at(breakpoint_)
        return breakpoint_

    def _log_sound(self) -> None:
        clock = self.monitor.clock
        if clock.ticks > self._logged_ticks:
            last_frame = clock.ticks + self.frames - self._counter.counted
            self.sound.add(clock.take_lines(self._logged_ticks), last_frame + 1)
            self._logged_ticks = clock.ticks

    def _pass_on_trace(self) -> None:
        statements, is_users = trace.take(self.monitor), not self.is_starting_up
        tracing = [observer for observer, _ in self._observers if observer.traces and is_users]
        if statements and is_users:
            for observer in tracing:
                observer.ran(self, statements)
            self.statement = statements[-1]
        if self.monitor.registers.pc == trace.LOADING:
            trace.pause_at_next(self.monitor)
        elif self.monitor.registers.pc == trace.PAUSED:
            trace.go_on(self.monitor)
            for observer in tracing:
                observer.paused(self)

    def _at_breakpoint(self, pc: int) -> None:
        if self._owed_cycles:
            if not self.hooks.key.is_in_view(self.monitor.memory):
                return  # other code has this address in the RAM under the OS
            self._owed_cycles = False
            self._at_key_entry()
        elif pc == self.hooks.basic.error and self.hooks.error.is_in_view(self.monitor.memory):
            self._at_error()
        stopping = [observer for observer, address in self._watchers() if address == pc]
        if self.is_starting_up:
            stopping = []
        for observer in stopping:
            observer.stopped(self)
        if tracing := [address for observer, address in self._watchers() if observer.traces]:
            if pc - trace.SECOND_INSTRUCTION in tracing:
                self.hooks.mend_trace(self.monitor)
        elif stopping:
            self.statement = self.upcoming_statement

    def _at_scan_line(self, pc: int) -> None:
        """The key hook may have been wiped, so look whether the OS is waiting without it."""
        loop, memory = self.hooks.system.key_loop, self.monitor.memory
        about_to_stop = pc == loop.start and self.hooks.key.is_on(memory)
        if pc in loop and self.hooks.key.is_in_view(memory) and not (self.asking or about_to_stop):
            self._key_wanted()

    def _after_brk(self, pc: int, watched: frozenset[int]) -> None:
        monitor = self.monitor

        def is_at(patch: hooks.Patch) -> bool:
            return pc == patch.address + 1 and patch.is_on(monitor.memory)

        if pc == hooks.TIME_UP:
            self._at_blank = True
        elif pc in (chance.REFILL, trace.PAUSED, trace.LOADING):
            pass  # they have been served already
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
            # The hook also stops at any address in the page of its own table.
            self.polled = address if address in watched else None
            self.was_read |= address in self.logged_addresses
            if address in _POTS:
                self.hooks.redirect_peek(monitor, PADDL0 + address - POT0)
        else:
            self._at_own_brk()

    def _at_key_entry(self) -> None:
        self.monitor.jump(hooks.KEY_RESUME)
        self._key_wanted()

    def _key_wanted(self) -> None:
        memory = self.monitor.memory
        is_forced = self.hooks.system.keyboard_forces_read and memory[ICAX1Z] & 1
        self.asking = memory[CH] == NO_KEY and memory[BRKKEY] != 0 and not is_forced
        self.reporting = False
        if self.asking:
            for observer, _ in self._observers:
                observer.asked(self)

    def _at_error(self) -> None:
        code = self.monitor.memory[self.hooks.basic.error_number]
        own = from_disk.meanings if (from_disk := self.hooks.basic.from_disk) else {}
        self.error = BasicError(code, own.get(code) or meaning(code), self.line())
        self.unraised, self.reporting = self.unraised or self.error, True
        for observer, _ in self._observers:
            observer.failed(self)

    def _at_exit(self) -> None:
        place = f" at {self.place()}" if self.line() is not None else ""
        where = "self-test" if self.setup.machine == "xl" else "memo pad"
        self._has_left = True
        if not self.has_basic:
            self.unraised = self.unraised or ProgramError(f"the program left for the {where}")
        self.unraised = self.unraised or ProgramError(
            f"the program left BASIC{place}: BYE, and DOS on a disk without one,"
            f" lead to the Atari's {where}"
        )

    def _at_own_brk(self) -> None:
        self.monitor.finish_brk()
        self._brks += 1
        if self._brks >= _MANY_BRKS:
            self._no_brks_until = self.frames + _BRK_PAUSE

    def _frame_ended(self) -> None:
        for observer, _ in self._observers:
            if observer.every and self.frames % observer.every == 0:
                observer.frame(self)
        # Move on before the playback file ends. A machine without a seed may have one too.
        if self.frames - self._started_at > PLAYBACK_FRAMES * 0.9 and self._can_be_saved:
            self.renew()

    def reset(self) -> None:
        """Press RESET, and stop at the first frame after it."""
        monitor = self.monitor
        self.hooks.disarm(monitor)  # on a cold start the XL's OS adds up its ROM again
        monitor.break_at(self.hooks.system.blank)
        monitor.break_at_line(None)
        monitor.break_at_brk(False)
        monitor.reset(boot.FIRST_BLANK_WITHIN)
        self._counter.skip()
        self._disk_and_chips.forget()
        self._stop_state = StopState(
            chance=self.chance,
            printed=self.printed,
            further_inputs=self.further_inputs,
            key_code=self._key_code,
        )
        self._at_blank = False

    # Images

    def disk(self) -> bytes:
        """The image in the drive, with all that has been written to it."""
        return self._disk_and_chips.read_disk()

    @property
    def _can_be_saved(self) -> bool:
        return self.unraised is None and (self._at_blank or self._counter.line_stop)

    def _finish_frame(self) -> None:
        end = self.frames + 1
        while not self._at_blank and self.frames < end:
            self.run(1)

    def _stop_line(self) -> int | None:
        return self.monitor.beam[0] if self._at_blank else None

    def image(self) -> SavedMachine:
        """Finish this frame, and save the machine."""
        self._finish_frame()
        return self._image()

    def _image(self) -> SavedMachine:
        line, stop_state = self._stop_line(), self._stop_state._replace(polled=None)
        state = self.monitor.save_state()  # which also brings the disk's file up to date
        disk = self.monitor.fetch(DISK)
        time = self.frames, self._missed, line
        return SavedMachine(
            self.setup, self.hooks, state, disk, *time, stop_state, self.sound.saved()
        )

    def renew(self) -> None:
        """Go on in a new process."""
        if not self._can_be_saved:
            self._finish_frame()
        image, fault = self._image(), self.unraised
        self.monitor.close()
        self._start_from(image)
        self.unraised = fault

    def restore(self, image: SavedMachine) -> None:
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
            self._went_back()
            return
        self.monitor.load_state(image.state, {DISK: image.disk})
        self.hooks = image.hooks
        self._started_at += image.frames - self.frames
        self.frames, self._missed, self._stop_state = image.frames, image.missed, image.stop_state
        self._disk_and_chips = DiskAndChips(self.monitor, image.disk)
        self.sound = SoundLog(image.sound, image.frames)
        self.pause_trace()
        self._went_back()

    def _went_back(self) -> None:
        for observer, _ in self._observers:
            observer.restored(self)

    # Marks

    def mark(self) -> Mark:
        """This very moment, for `rewind`."""
        surroundings = self._disk_and_chips.read()
        ram = bytes(self.monitor.view[: BASIC_ROM.stop])
        return Mark(ram, self.monitor.registers, self._stop_state, surroundings, self._bank)

    @property
    def _bank(self) -> int | None:
        """PORTB, if the interpreter switches the OS out."""
        if self.hooks.basic.from_disk is None:
            return None
        return _OS_IN if self.hooks.key.is_in_view(self.memory) else _OS_OUT

    def rewind(self, mark: Mark) -> None:
        """Go back to a mark. The beam, the count of frames and POKEY's noise go on."""
        self._disk_and_chips.put_back(mark.surroundings)
        if mark.bank is not None and mark.bank != self._bank:
            self.monitor.sync()
            self.monitor.write_register(PORTB, mark.bank)
            self.monitor.sync()
        self.monitor.write(0, mark.ram)
        self.monitor.set_registers(mark.registers)
        if self._key_code != mark.stop_state.key_code:
            self.show_key_code(mark.stop_state.key_code)
        self._stop_state = mark.stop_state
        self._went_back()

    def answer_each(self, presses: Sequence[tuple[Mark, int]]) -> Iterator[bool]:
        """From each mark at a request for a key, press that key code and run on, in one exchange.

        Then be at each stop in turn, and say if it is a request for the next key. After the last
        the machine can be rewound; before that it can only be read.
        """
        monitor = self.monitor
        self._arm_for_bulk(mark for mark, _ in presses)
        starts = [self._memory_with_key(mark, code) for mark, code in presses]
        for _ in monitor.resume_each(starts, hooks.RELAUNCH, LONGEST_RUN + 2):
            self.frames += monitor.memory[hooks.COUNTER]
            self.asking = monitor.registers.pc == self.hooks.key.address + 1
            yield self.asking and monitor.memory[CH] == NO_KEY
        self._counter.skip()
        if self.asking:
            monitor.jump(hooks.KEY_RESUME)

    def glimpse_each(
        self, presses: Sequence[tuple[Mark, int, bytes]], address: int, part: range
    ) -> list[bytes | None]:
        """As `answer_each`, but each press also has bytes to write at `address` beforehand.

        Returns each stop's memory up to CH, followed by `part`; or None for a stop that is no
        request for the next key. Afterwards the machine can be rewound.
        """
        monitor, kept = self.monitor, self._kept_images
        self._arm_for_bulk(mark for mark, _, _ in presses)
        starts = []
        for mark, code, data in presses:
            if (image := kept.get(key := (mark.ram, mark.registers, code))) is None:
                image = kept[key] = monitor.keep_image(self._memory_with_key(mark, code))
            starts.append((image, address, data))
        counted, asking_at = self._counter.counted, self.hooks.key.address + 1
        stops = monitor.glimpse_each(starts, hooks.RELAUNCH, LONGEST_RUN + 2, [range(CH + 1), part])
        self._counter.skip()
        self.frames += self._counter.counted - counted
        self.asking = monitor.registers.pc == asking_at
        if self.asking:
            monitor.jump(hooks.KEY_RESUME)
        return [seen if pc == asking_at and seen[CH] == NO_KEY else None for pc, seen in stops]

    def type_ahead(self, codes: Sequence[int]) -> bool:
        """Press these keys in one exchange, right after a run has stopped at a request for one.

        It is for the middle of a line. Returns whether each led to a request for the next; if not,
        the machine must be rewound.
        """
        monitor, counted = self.monitor, self._counter.counted
        self._disk_and_chips.forget()
        monitor.break_at_line(None)
        monitor.write(hooks.COUNTER, b"\0")
        stops = monitor.resume_with_each(CH, codes, hooks.KEY_RESUME)
        self._counter.skip()
        self.frames += self._counter.counted - counted
        monitor.jump(hooks.KEY_RESUME)
        return stops == [self.hooks.key.address + 1] * len(codes)

    def _arm_for_bulk(self, marks: Iterable[Mark]) -> None:
        if any(mark.stop_state.chance for mark in marks):
            raise ValueError("keys cannot be pressed in bulk while RND is controlled")
        self._disk_and_chips.forget()
        self._log_sound()  # or the clock's lines would pile up
        self._stop_state, self._at_blank = StopState(key_code=self._key_code), False
        self._arm(frozenset(), None, None, use_brks=True)
        self._counter.may_overshoot = True
        self.monitor.break_at_line(None)
        self.monitor.write(hooks.COUNTER, b"\0")

    def _memory_with_key(self, mark: Mark, code: int) -> tuple[bytes | memoryview, ...]:
        """In pieces, the memory in which `hooks.RELAUNCH` goes on from `mark` with this key."""
        ram, launch = memoryview(mark.ram), hooks.relaunch(mark.registers)
        below = self.monitor.view[BASIC_ROM.stop : hooks.RELAUNCH]
        above = self.monitor.view[hooks.RELAUNCH + len(launch) : hooks.PAGES.stop]
        return ram[:CH], bytes([code]), ram[CH + 1 :], below, launch, above
