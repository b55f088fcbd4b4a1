"""The emulated computer below BASIC: it runs until it wants input, and counts frames."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from atari import AtariError
from harness import hooks, roms
from harness.errors import Crash, EmulatorError
from harness.monitor import Monitor, Registers
from harness.process import PLAYBACK_FRAMES, Setup, playback

if TYPE_CHECKING:
    from harness.programs import Loaded

CH, NO_KEY = 0x2FC, 0xFF
"""Where the keyboard leaves a key's code for the OS, and what it holds when there is none."""
BREAK_KEY = 0x11
"""Zero while BREAK waits to be noticed."""

_RAM_END = 0xC000
_DISK = "disk.atr"
_SLICE = 255
_LINE, _BLANK_STARTS = 114, 248 * 114 + 24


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


class Mark(NamedTuple):
    """RAM and the CPU at a request for a key. The chips are not in it."""

    ram: bytes
    registers: Registers


@dataclass(frozen=True)
class Image:
    """The whole machine at a vertical blank, and its disk."""

    setup: Setup
    hooks: hooks.Hooks = field(repr=False)
    state: bytes = field(repr=False)
    disk: bytes = field(repr=False)
    frames: int
    asking: bool


class Machine:
    """An Atari that has just been switched on with a disk in drive 1, or taken from an image."""

    def __init__(self, setup: Setup, start: bytes | Image, seed: int | None) -> None:
        self.setup, self.seed = setup, seed
        self.frames = 0
        self.asking = False
        """Whether the OS is waiting for a key."""
        self.polled: int | None = None
        """The watched address that BASIC is about to read, if the CPU has stopped for that."""
        self.deadline: int | None = None
        self._observers: list[tuple[Observer, int | None]] = []
        if isinstance(start, Image):
            self._start_from(start)
            return
        self._start([_DISK], {_DISK: start})
        try:
            self._hook_in()
        except BaseException:
            self.monitor.close()
            raise

    def _start(self, extra: list[str], files: dict[str, bytes]) -> None:
        patched = roms.as_run(self.setup) if self.setup.strict else ()
        options, contents = self.setup.prepare(*(rom.image for rom in patched))
        if self.seed is not None:
            # Each start gets the part of the noise that belongs to its frame.
            contents["seed"] = playback(self.seed + self.frames * self._frame_cycles)
            options += ["-playback", "seed"]
        self.monitor = Monitor(options + extra, contents | files)
        self._born, self._at_blank = self.frames, False
        for rom in patched if "state" not in files else ():
            for address, code in rom.beside.items():
                self.monitor.map(address, address + len(code) - 1, "RAM")
                self.monitor.write(address, code)

    def _start_from(self, image: Image) -> None:
        self.hooks, self.frames, self.asking = image.hooks, image.frames, image.asking
        self._start(["-state", "state"], {"state": image.state, _DISK: image.disk})

    def _hook_in(self) -> None:
        monitor, name = self.monitor, self.setup.os_rom or self.setup.basic_rom or "the built-in OS"
        blank = hooks.find_blank(monitor.memory)
        if blank is not None:
            # The XL's OS adds up its ROM at power-on, so it is left whole until the first frame.
            monitor.break_at(blank)
            try:
                monitor.resume()
            except Crash:
                blank = None
        if blank is None or monitor.registers.pc != blank:
            raise EmulatorError(f"{name}: the Atari does not start with this ROM")
        try:
            self.hooks = hooks.Hooks(monitor.memory, blank)
        except ValueError as error:
            raise EmulatorError(f"{name}: {error}") from None
        self.hooks.install(monitor)

    def observe(self, observer: Observer, program: Loaded | None) -> None:
        self._observers.append((observer, observer.attach(self, program)))

    def forget(self, observer: Observer) -> None:
        self._observers = [entry for entry in self._observers if entry[0] is not observer]

    def word(self, address: int) -> int:
        memory = self.monitor.memory
        return memory[address] | memory[address + 1] << 8

    def chips(self) -> dict[str, int]:
        """What was last written to each register of ANTIC, GTIA and POKEY, by name."""
        return self.monitor.chips()

    @property
    def _frame_cycles(self) -> int:
        return _LINE * (312 if self.setup.pal else 262)

    @property
    def cycles(self) -> int:
        line, cycle = self.monitor.beam
        since_blank = (line * _LINE + cycle - _BLANK_STARTS) % self._frame_cycles
        return self.frames * self._frame_cycles + since_blank

    def run(self, frames: int, watched: frozenset[int] = frozenset()) -> None:
        """Run for `frames`, until the OS begins to ask for a key, or BASIC reads `watched`."""
        end, was_asking = self.frames + frames, self.asking
        while self.frames < end:
            self._resume(end, watched)
            if self.asking != was_asking or self.polled is not None:
                return

    def _resume(self, end: int, watched: frozenset[int]) -> None:
        if self.deadline is not None:
            if self.frames >= self.deadline:
                raise OutOfFrames
            end = min(end, self.deadline)
        count, stop = min(end - self.frames, _SLICE), None
        for observer, address in self._observers:
            stop = address or stop
            if observer.every:
                count = min(count, observer.every - self.frames % observer.every)
        monitor = self.monitor
        self.hooks.arm(monitor, keys=not self.asking, watched=watched)
        monitor.break_at(stop)
        monitor.write(hooks.COUNTER, bytes([256 - count]))
        monitor.resume()
        passed = (monitor.memory[hooks.COUNTER] + count) % 256
        self.frames += passed

        pc, memory = monitor.registers.pc, monitor.memory
        self._at_blank, self.polled = pc == hooks.TIME_UP, self.hooks.polled(monitor)
        if pc == self.hooks.key_stop:
            monitor.set_registers(monitor.registers._replace(pc=self.hooks.key_resume))
            self.asking = memory[CH] == NO_KEY and memory[BREAK_KEY] != 0
            for observer, _ in self._observers if self.asking else ():
                observer.asked(self)
        elif self._at_blank:
            self._frame_ended()
        elif pc == stop:
            for observer, address in self._observers:
                if address == pc:
                    observer.stopped(self)
        elif monitor.interrupted:
            if not passed and not self.chips()["NMIEN"] & 0x40:
                self.frames = end  # the vertical blank is off, and frames cannot be counted
        elif self.polled is None:
            monitor.close()
            raise Crash(f"the Atari crashed: it ran into a BRK instruction at ${pc - 1:04X}")

    def _frame_ended(self) -> None:
        for observer, _ in self._observers:
            if observer.every and self.frames % observer.every == 0:
                observer.frame(self)
        if self.seed is not None and self.frames - self._born > PLAYBACK_FRAMES * 0.9:
            self.restore(self.image(), afresh=True)

    def reset(self) -> None:
        """Press RESET, and stop at the first frame after it."""
        self.hooks.disarm(self.monitor)  # on a cold start the XL's OS adds up its ROM again
        self.monitor.break_at(self.hooks.blank)
        self.monitor.reset()
        self.asking, self.polled, self._at_blank = False, None, False

    def disk(self) -> bytes:
        """The image in the drive, with all that has been written to it."""
        self.monitor.save_state()
        return self.monitor.fetch(_DISK)

    def _finish_frame(self) -> bool:
        """A state can be loaded only at the point of a frame where it was saved."""
        end = self.frames + 1
        while not self._at_blank and self.frames < end:
            self.run(1)
        return self._at_blank

    def image(self) -> Image:
        if not self._finish_frame():
            raise EmulatorError("a snapshot needs the vertical blank, which the program has off")
        state = self.monitor.save_state()
        disk = self.monitor.fetch(_DISK)
        return Image(self.setup, self.hooks, state, disk, self.frames, self.asking)

    def restore(self, image: Image, *, afresh: bool) -> None:
        """Only a fresh process starts POKEY's noise again from the seed."""
        observers, self._observers = self._observers, []
        try:
            afresh = afresh or not (self.monitor.close.alive and self._finish_frame())
        except Crash:
            afresh = True
        finally:
            self._observers = observers
        self.polled = None
        if afresh:
            self.monitor.close()
            self._start_from(image)
        else:
            self.monitor.load_state(image.state, {_DISK: image.disk})
            self._born += image.frames - self.frames
            self.frames, self.asking = image.frames, image.asking

    def mark(self) -> Mark:
        return Mark(bytes(self.monitor.view[:_RAM_END]), self.monitor.registers)

    def rewind(self, mark: Mark) -> None:
        """Go back to a request for a key. It costs next to nothing, as no command is sent yet."""
        self.monitor.write(0, mark.ram)
        self.monitor.set_registers(mark.registers)
        self.asking, self.polled = True, None

    def answer_each(self, presses: Sequence[tuple[Mark, int]]) -> Iterator[bool]:
        """From each mark, press that key code and run on, all in one exchange.

        Then be at each stop in turn, and say if it is a request for the next key. After the last
        the machine can run again; before that it can only be read.
        """
        monitor = self.monitor
        self.hooks.arm(monitor, keys=True, watched=frozenset())
        monitor.break_at(None)
        monitor.write(hooks.COUNTER, b"\0")
        starts, launch_at = [], hooks.RELAUNCH
        for mark, code in presses:
            ram, launch = memoryview(mark.ram), hooks.relaunch(mark.registers)
            below = monitor.view[_RAM_END:launch_at]
            above = monitor.view[launch_at + len(launch) : hooks.PAGES.stop]
            starts.append((ram[:CH], bytes([code]), ram[CH + 1 :], below, launch, above))
        for _ in monitor.resume_each(starts, hooks.RELAUNCH):
            self.frames += monitor.memory[hooks.COUNTER]
            self.asking = monitor.registers.pc == self.hooks.key_stop
            yield self.asking and monitor.memory[CH] == NO_KEY
        self._at_blank = False
        if self.asking:
            monitor.set_registers(monitor.registers._replace(pc=self.hooks.key_resume))
