"""atari800's monitor. Only this module and `pipes` know its commands.

The CPU is stopped between calls, and `Monitor.memory` is a copy of all 64 KB. Changes are made to
the copy and sent with the next `resume`, which fetches a new copy at the next stop. A key press
is therefore one round trip, and nothing but numbers and our own file names is ever in a command.

The monitor cannot go backwards, and its state files leave out POKEY's noise, from which RND comes.
So `take_back` undoes a run the long way: it starts a new process with the same noise, and repeats
all that the journal holds up to that run.
"""

import functools
import re
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from atari.memory_map import BASIC_ROM, IRQ_VECTOR, RANDOM, STACK
from harness.emulator.history import Look
from harness.emulator.journal import Changes, Entry, Journal
from harness.emulator.pipes import DUMP, EXCERPTS, Buffer, Pipes
from harness.emulator.process import Process, playback
from harness.errors import Crash, EmulatorError

SIZE = 0x10000

_CHIP_REGISTER = re.compile(rb"\b([A-Z][A-Z0-9]{3,})= ?([0-9A-F]{2})\b")
_REGISTERS = re.compile(rb" A=(\w\w) X=(\w\w) Y=(\w\w) S=(\w\w) P=(\S{8}) PC=(\w{4})")
_STOP_PC = re.compile(rb" PC=(\w{4})")
_AT_JAM = re.compile(rb" PC=\w{4}: [0-79BDF]2 ")
_LOOK = "HISTORY\nANTIC\nGTIA"
_VIDEO_REGISTER = re.compile(r"(\w+)= ?([0-9A-F]{2})\b")
_SUM = re.compile(rb"SUM: (\w+)")
_FRAMES_A_VALUE = 10
_FEW_WRITES = 3
_OUR_RAM = range(0xD6F8, 0xD6FA)
"""The hooks' counter and spare byte, which are RAM amid the chips' pages."""
_NO_ADDRESS, _NO_LINE = 0xD000, 999
"""The monitor's ways to switch a breakpoint off: a place that is never reached."""
_READ_NOISE, _NOISE_CHECKS = f"SUM {RANDOM:X} {RANDOM:X}", 5
"""The first few answers hold a random number, which tells one seed from the next."""
_A_MINUTE = 3600


class Registers(NamedTuple):
    a: int
    x: int
    y: int
    s: int
    flags: str
    """As the monitor shows them: ``NV*BDIZC``, with a dash for each that is clear."""
    pc: int

    @property
    def status(self) -> int:
        """The flags as the byte that the 6502 pushes."""
        return sum(0x80 >> bit for bit, flag in enumerate(self.flags) if flag != "-")

    @property
    def by_name(self) -> dict[str, int]:
        return {"PC": self.pc, "A": self.a, "X": self.x, "Y": self.y, "S": self.s, "P": self.status}


Start = tuple[str, int, bytes]
"""Memory to run from: the name of a kept image, and an address with the bytes to put there."""


class Monitor:
    """A stopped atari800. With a `seed`, POKEY's noise is the same in every run."""

    registers: Registers
    beam: tuple[int, int]
    """The scan line, and the cycle in it."""

    def __init__(
        self, options: Sequence[str], contents: Mapping[str, bytes], seed: int | None = None
    ) -> None:
        self._options, self._contents = options, contents
        self.memory = bytearray(SIZE)
        self.view = memoryview(self.memory)
        """The same memory. Slicing a view, or assigning to one, spares a copy."""
        self._dumps = memoryview(b"")
        self._chips: dict[str, int] = defaultdict(int)
        self._settings = {"BBRK": "ON"}
        self._changes = Changes([], [], {})
        self._journal = Journal()
        before = time.time() - 0.1
        self._start(seed)
        # Without a seed, atari800 takes the second in which it started.
        self._seeds = range(int(before), int(time.time()) + 1) if seed is None else [seed]

    def _start(self, seed: int | None) -> None:
        options, contents = self._options, self._contents
        if seed is not None:
            options, contents = (
                [*options, "-playback", "seed"],
                {**contents, "seed": playback(seed)},
            )
        self._pipes = Pipes(options, contents)
        self._image_loaders: dict[str, str] = {}
        self.clock = self._pipes.clock
        text = self._converse(["BBRK ON", "SHOW"], None)
        if b"Invalid command" in text:
            self.close()
            raise EmulatorError(
                "this atari800 was built without breakpoints (--disable-monitorbreak),"
                " and pyatari needs them"
            )

    @property
    def process(self) -> Process:
        return self._pipes.process

    @property
    def is_on(self) -> bool:
        return self._pipes.close.alive

    @property
    def interrupted(self) -> bool:
        """Whether the last run went past its frames, so that we had to stop it."""
        return self._pipes.interrupted

    def close(self) -> None:
        """End the process. The copy of its memory stays."""
        self._pipes.close()

    # Changes, which wait for the next exchange

    def write(self, address: int, data: bytes | bytearray) -> None:
        """Change memory, be it RAM or ROM."""
        end = address + len(data)
        if not 0 <= address <= end <= SIZE:
            raise ValueError(f"{len(data)} bytes at {address} do not fit in memory")
        self.view[address:end] = data
        self._changes.writes.append((address, bytes(data)))

    def write_register(self, address: int, value: int) -> None:
        """Store a byte as the CPU would, so that a chip at that address sees it."""
        self._changes.commands.append(f"C {address:04X} {value:02X}")

    def map(self, first: int, last: int, kind: str) -> None:
        """Make a range of addresses ``RAM``, ``ROM`` or ``HARDWARE``."""
        assert kind in ("RAM", "ROM", "HARDWARE")
        self._changes.commands.append(f"{kind} {first:04X} {last:04X}")

    def break_at(self, address: int | None) -> None:
        """Move the one breakpoint. It takes no emulated time."""
        self._set("BPC", f"{_NO_ADDRESS if address is None else address:04X}")

    def break_at_line(self, line: int | None) -> None:
        """Stop before every instruction on this scan line. That takes no emulated time either."""
        self._set("BLINE", str(_NO_LINE if line is None else line))

    def break_at_brk(self, on: bool) -> None:
        """While on, a BRK takes its 7 cycles, does nothing, and stops with PC one past it."""
        self._set("BBRK", "ON" if on else "OFF")

    def _set(self, setting: str, value: str) -> None:
        if self._settings.get(setting) != value:
            self._settings[setting] = value
            self._changes.commands.append(f"{setting} {value}")

    def set_registers(self, new: Registers) -> None:
        old, self.registers = self.registers, new
        if new == old:
            return
        for name, was, now in zip(Registers._fields, old, new, strict=True):
            if now != was and name != "flags":
                self._changes.commands.append(f"SET{name.upper()} 0{now:X}")
        for flag, was, now in zip("NV*BDIZC", old.flags, new.flags, strict=True):
            if now != was and flag not in "*B":
                self._changes.commands.append(f"SET{flag} {int(now != '-')}")

    def jump(self, address: int) -> None:
        """Go on from there at the next `resume`."""
        if address != self.registers.pc:
            self.registers = self.registers._replace(pc=address)
            self._changes.commands.append(f"SETPC 0{address:X}")

    def finish_brk(self) -> None:
        """Do the work of the BRK at which the CPU has stopped. Its cycles have been taken."""
        registers = self.registers
        back = registers.pc + 1
        for depth, byte in enumerate((back >> 8 & 0xFF, back & 0xFF, registers.status | 0x30)):
            self.write(STACK + (registers.s - depth) % 256, bytes([byte]))
        handler = int.from_bytes(self.memory[IRQ_VECTOR:], "little")
        flags = f"{registers.flags[:5]}I{registers.flags[6:]}"
        self.set_registers(registers._replace(s=(registers.s - 3) % 256, flags=flags, pc=handler))

    # Running

    def resume(self, frames: int = _A_MINUTE) -> None:
        """Run to the next stop. Some time after `frames`, the run is `interrupted`."""
        self._exchange("CONT", frames)

    def step(self, count: int) -> None:
        """Run so many instructions. If that raises `Crash`, `registers` are those at the jam.

        atari800 5.0.0 dies where a step should lead to its crash menu. That is a `Crash` too.
        """
        try:
            self._exchange("\n".join(["G"] * count), count)
        except (Crash, EmulatorError) as error:
            text = self._pipes.unanswered
            last = text[max(text.rfind(b" A=") - 7, 0) :]
            if not _AT_JAM.search(last):
                raise EmulatorError(str(error)) from None
            self._note(_stops(last)[0])
            raise Crash from None

    def resume_through(self, lines: Sequence[int]) -> bool:
        """Run to each of these scan lines in turn, in one exchange.

        Returns whether nothing else stopped the CPU. If something did, it has run on regardless,
        and the exchange must be taken back.
        """
        commands = "\n".join(f"BLINE {line}\nCONT" for line in lines)
        self._settings.pop("BLINE", None)
        stops = _stops(self._exchange(commands, len(lines) + 2))
        breakpoint_ = self._settings.get("BPC", "").encode()
        return [int(line) for line, *_, pc in stops if pc != breakpoint_] == list(lines)

    def look_at_lines(self, lines: Sequence[int]) -> list[Look]:
        """Run to each of these scan lines in turn, unless something else stops the CPU first."""
        self._settings.pop("BLINE", None)
        return self._looks("\n".join(f"BLINE {line}\nCONT\n{_LOOK}" for line in lines))

    def look_after_step(self) -> Look:
        """Run one instruction."""
        self.break_at_line(None)
        return self._looks(f"G\n{_LOOK}")[0]

    def _looks(self, commands: str) -> list[Look]:
        looks = []
        text, end = self._exchange(commands, 3), 0
        while (chips := text.find(b"DMACTL=", end)) >= 0:  # a stop's row, its history, its chips
            stop = text.index(b" A=", end) - 7
            history, end = text.index(b"\n", stop) + 1, text.index(b"GRACTL=", chips) + 9
            line, cycle, *_, pc = _stops(text[stop:history])[0]
            values: dict[str, int] = {}
            for row in text[chips:end].splitlines():
                values |= _video_registers(row)
            beam = int(line), int(cycle)
            looks.append(Look(beam, int(pc, 16), values, text[history:chips], None))
        looks[-1] = looks[-1]._replace(memory=bytes(self.memory))
        return looks

    def resume_with_each(self, address: int, values: Sequence[int], entry: int) -> list[int]:
        """For each value in turn, store it and run from `entry`. Returns the PC of each stop."""
        runs = (f"C 0{address:X} 0{value:X}\nCONT 0{entry:X}" for value in values)
        text = self._exchange("\n".join(runs), _FRAMES_A_VALUE * len(values))
        return [int(pc, 16) for pc in _STOP_PC.findall(text)]

    def reset(self, frames: int) -> None:
        """Press RESET, and run as `resume` does."""
        self._exchange("WARMSTART", frames)

    def resume_each(
        self, starts: Sequence[Sequence[Buffer]], entry: int, frames: int
    ) -> Iterator[None]:
        """Run from `entry` once for each image of memory (in pieces), then visit each stop.

        With all the commands sent at once, each side keeps its caches warm. From then on, nothing
        can be taken back.
        """
        self.sync()
        self._journal.abandon()
        commands = []
        for number, pieces in enumerate(starts):
            size = self._pipes.store(f"in{number}", pieces)
            commands += [f"READ in{number} 0000 {size:04X}", f"CONT 0{entry:X}", DUMP]
        stops = _stops(self._pipes.exchange(commands, self._room(SIZE * len(starts)), frames))
        if len(stops) != len(starts):
            raise EmulatorError(f"atari800 stopped {len(stops)} times, not {len(starts)}")
        for number, stop in enumerate(stops):
            self.view[:] = self._dumps[number * SIZE : (number + 1) * SIZE]
            self._note(stop)
            yield

    def keep_image(self, pieces: Sequence[Buffer]) -> str:
        """Keep an image of memory from address 0 on. Returns its name, for `glimpse_each`."""
        name = f"ram{len(self._image_loaders)}"
        self._image_loaders[name] = f"READ {name} 0 0{self._pipes.store_once(name, pieces):X}"
        return name

    def glimpse_each(
        self, starts: Sequence[Start], entry: int, frames: int, parts: Sequence[range]
    ) -> list[tuple[int, bytes]]:
        """As `resume_each`, but it moves far fewer bytes, and ends at the last stop.

        Returns the PC of each stop, with these `parts` of its memory joined.
        """
        self.sync()
        self._journal.abandon()
        run = [f"CONT 0{entry:X}", *(f"WRITE 0{at[0]:X} 0{at[-1]:X} {EXCERPTS}" for at in parts)]
        commands: list[str] = []
        for number, (image, address, data) in enumerate(starts):
            self._pipes.store_often(f"few{number}", data)
            patch = f"READ few{number} 0{address:X} 0{len(data):X}"
            commands += (self._image_loaders[image], patch, *run)
        size = sum(map(len, parts))
        excerpts = self._room(size * len(starts))
        text = self._pipes.exchange_with_excerpts([*commands, DUMP], excerpts, self.view, frames)
        if len(stops := _STOP_PC.findall(text)) != len(starts):
            raise EmulatorError(f"atari800 stopped {len(stops)} times, not {len(starts)}")
        self._note(_stops(text[text.rindex(b" A=") - 7 :])[-1])
        return [
            (int(pc, 16), bytes(excerpts[number * size : (number + 1) * size]))
            for number, pc in enumerate(stops)
        ]

    def _room(self, size: int) -> memoryview:
        """A buffer for the emulator's answers. A new one each time would cost more."""
        if len(self._dumps) != size:
            self._dumps = memoryview(bytearray(size))
        return self._dumps

    def abandon_journal(self) -> None:
        """From now on, nothing can be taken back."""
        self._journal.abandon()

    @property
    def can_take_back(self) -> bool:
        """Whether the last run can be taken back."""
        return self._journal.is_whole

    @property
    def can_take_back_next(self) -> bool:
        return self._journal.is_whole and not (self._journal.is_full or self.interrupted)

    def take_back(self) -> None:
        """Undo the last `resume`, even if the process has ended. The changes before it are kept."""
        *entries, last = self._journal.entries
        for seed in self._seeds:
            self.close()
            self._start(seed)
            answers = (hash(self._perform(entry)[1]) for entry in entries)
            if all(new == old for new, old in zip(answers, self._journal.answers, strict=False)):
                self._seeds = [seed]
                del self._journal.entries[-1], self._journal.answers[len(entries) :]
                self._changes = last.changes
                self.sync()
                return
        self.close()
        raise EmulatorError("atari800 did not repeat a run, which counting its frames needs")

    # Questions

    def read_register(self, address: int) -> int:
        """Read a byte as the CPU would, but without side effects."""
        self._changes.commands.append(f"SUM {address:04X} {address:04X}")
        return int(_SUM.findall(self._exchange("SHOW"))[0], 16)

    def chips(self) -> dict[str, int]:
        """The registers of ANTIC, GTIA and POKEY. Once closed, as they were last seen."""
        if self.is_on:
            self._changes.commands.extend(["ANTIC", "GTIA", "POKEY"])
            found = _CHIP_REGISTER.findall(self._exchange("SHOW"))
            self._chips = {name.decode(): int(value, 16) for name, value in found}
        return self._chips

    def save_state(self) -> bytes:
        """Loading it again at once makes atari800 write out the sector that it has buffered."""
        self._exchange_state("SAVESTATE state\nLOADSTATE state")
        return self.fetch("state")

    def copy_state(self) -> bytes:
        """A state for another process. It is safe at any stop, and changes nothing in this one."""
        if any(self._changes):
            self.sync()
        # It is left out of the journal, whose repeat it would only slow.
        if b"Failed" in self._converse(["SAVESTATE copy", "SHOW"], None):
            raise EmulatorError(f"{self.process.folder}: cannot keep a state; is the disk full?")
        return self.fetch("copy")

    def load_state(self, state: bytes, contents: Mapping[str, bytes]) -> None:
        """Load what `save_state` gave, after putting these files in the emulator's folder."""
        self._changes.files.update({"state": state, **contents})
        self._exchange_state("LOADSTATE state")

    def _exchange_state(self, commands: str) -> None:
        if b"state: Failed" in self._exchange(f"{commands}\nSHOW"):
            raise EmulatorError(f"{self.process.folder}: cannot keep a state; is the disk full?")

    def fetch(self, name: str) -> bytes:
        """A file in the emulator's folder."""
        return (self.process.folder / name).read_bytes()

    def was_written(self, name: str) -> bool:
        """Whether the emulator has written to a file of its folder since we put it there."""
        return (self.process.folder / name).stat().st_mtime != 0

    def sync(self) -> None:
        """Carry out the waiting changes without running."""
        self._exchange("SHOW")

    # One round trip

    def _exchange(self, command: str, frames: int | None = None) -> bytes:
        """Send the waiting changes and `command`, and fetch memory. Returns what was printed."""
        if not self.is_on:
            raise EmulatorError("the emulator has been closed")
        if self.interrupted:  # at a moment of real time
            self._journal.abandon()
        if len(self._journal.entries) < _NOISE_CHECKS and self._journal.is_whole:
            self._changes.commands.append(_READ_NOISE)
        entry, self._changes = Entry(self._changes, command, frames), Changes([], [], {})
        self._journal.add(entry)
        text, answer = self._perform(entry)
        self._journal.answered(answer)
        return text

    def _perform(self, entry: Entry) -> tuple[bytes, tuple[object, ...]]:
        """Returns what was printed, and the part of it that a repeat must print too."""
        commands, writes, files = entry.changes
        for name, data in files.items():
            self.process.put(name, data)
        text = self._converse([*commands, *self._send(writes), entry.command], entry.frames)
        noise = _SUM.findall(text) if _READ_NOISE in commands else ()
        return text, (self.registers, self.beam, *noise)

    def _send(self, writes: Sequence[tuple[int, bytes]]) -> list[str]:
        """The commands for these writes. Beyond a few bytes, one READ of their span is quickest."""
        if not writes:
            return []
        start, end = SIZE, 0
        for address, data in writes:
            self.view[address : address + len(data)] = data
            start, end = min(start, address), max(end, address + len(data))
        if len(writes) <= _FEW_WRITES and all(_is_plain_byte(*write) for write in writes):
            return [f"C {address:04X} {data[0]:02X}" for address, data in writes]
        commands = []
        if end - start == SIZE:  # too many bytes for the monitor, which counts them in 16 bits
            commands, start = [f"C 0000 {self.memory[0]:02X}"], 1
        size = self._pipes.store("in", [self.view[start:end]])
        return [*commands, f"READ in {start:04X} {size:04X}"]

    def _converse(self, commands: list[str], frames: int | None) -> bytes:
        text = self._pipes.exchange([*commands, DUMP], self.view, frames)
        if not (stops := _stops(text)):
            raise EmulatorError(f"atari800's monitor gave an unknown answer: {text[-200:]!r}")
        self._note(stops[-1])
        return text

    def _note(self, stop: Sequence[bytes]) -> None:
        line, cycle, a, x, y, s, flags, pc = stop
        self.beam = int(line), int(cycle)
        self.registers = Registers(
            int(a, 16), int(x, 16), int(y, 16), int(s, 16), flags.decode(), int(pc, 16)
        )


@functools.lru_cache(1024)
def _video_registers(row: bytes) -> dict[str, int]:
    """Those in one row of the monitor's list. Few rows change from stop to stop."""
    return {name: int(value, 16) for name, value in _VIDEO_REGISTER.findall(row.decode())}


def _is_plain_byte(address: int, data: bytes) -> bool:
    """Whether C stores this just as READ would. At a chip's address it would not."""
    return len(data) == 1 and (address < BASIC_ROM.start or address in _OUR_RAM)


def _stops(text: bytes) -> list[tuple[bytes, ...]]:
    """The beam's place and the registers, as the monitor prints them at each stop."""
    return [
        (*text[found.start() - 7 : found.start()].split()[-2:], *found.groups())
        for found in _REGISTERS.finditer(text)
    ]
