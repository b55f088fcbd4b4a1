"""Which statements of a BASIC program ran, and for how long.

The emulator stops where BASIC fetches each statement. BASIC's pointer to the current line, plus the
offset in the Y register, is the statement's address, and so leads to its tally. The cycles that
pass until the next stop are that statement's time. Nothing is added to the program or to the
Atari's memory, and a stop takes no emulated time, so measuring changes nothing.

A program may load another, or change its own lines. So at each stop the lines in memory are
compared with those that we know, and a different program gets tallies of its own.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from typing import Any, NamedTuple

from atari import FormatError, atascii
from atari.basic import Line, Program, Tokenized, is_tokenized
from atari.basic.dialects import keywords
from atari.basic.statements import MAX_LINE_NUMBER, split
from atari.basic.text import lister
from atari.disk import Disk
from atari.memory_map import STMCUR, STMTAB
from harness.emulator import roms
from harness.emulator.machine import Machine, Observer
from harness.emulator.probe import OUTERMOST_CALL, basic_traits
from harness.observe import coverage_report
from harness.observe.coverage_report import DATA_VERSION, ProgramTally, StatementTally
from harness.programs import Loaded
from harness.session import Atari, resident

_LONGEST_GAP = 2 * 312 * 114
"""Two PAL frames, in cycles. We look in every frame, so a longer gap is a jump of the clock."""

_PASSIVE = {keywords.REM, keywords.DATA}
_LOADING = {keywords.RUN, keywords.LOAD, keywords.CLOAD, keywords.ENTER, keywords.NEW}


class Missed(NamedTuple):
    """A statement that never ran, as `Coverage.missed` gives it."""

    program: str
    """The name of the program's file."""
    line: int
    """The BASIC line number."""
    statement: int
    """Its place among the statements of that line, from 0."""
    text: str
    """The statement, as ``LIST`` prints it."""


class Coverage(Observer):
    """Counts how often each BASIC statement runs, and for how many cycles.

    The counts add up over all the runs and sessions that it watches::

        coverage = Coverage()
        with Atari(seed=1) as atari:
            coverage.watch(atari)
            atari.run("game.bas")
            atari.press("A")
        assert not coverage.missed(), coverage.report()

    Measuring is slower on the host, but the Atari's frames, screens and RND stay the same.
    """

    every = 1
    """For the emulator: `frame` is to be called in every frame."""

    def __init__(self) -> None:
        self._programs: dict[object, ProgramTally] = {}
        self._trackers: dict[int, _Tracker] = {}

    def watch(self, atari: Atari) -> None:
        """Measure all that `atari` runs from now on.

        It needs Altirra BASIC or Atari BASIC revision C. With any other, `EmulatorError` is raised:
        here if the machine is already on, and otherwise when it starts.
        """
        atari.engine.observe(self)

    def missed(self) -> list[Missed]:
        """Return the statements that never ran, in order. REM and DATA are left out."""
        return [
            Missed(program.name, tally.line, tally.index, tally.text)
            for program in self._programs.values()
            for tally in program.tallies
            if tally.missed
        ]

    def report(self, colour: bool = False) -> str:
        """Return each program's listing, with the statements that never ran marked.

        Each ends with the percentage that did run. `colour` adds terminal colours.
        """
        return coverage_report.coverage(self._programs.values(), colour)

    def profile(self, colour: bool = False) -> str:
        """Return each program's listing, with each line's share of the time.

        Each ends with the ten statements that took longest. `colour` adds terminal colours.
        """
        return coverage_report.profile(self._programs.values(), colour)

    def data(self) -> dict[str, Any]:
        """Return the counts and cycles, with a ``version``, as plain data that JSON can hold."""
        return {"version": DATA_VERSION, "programs": list(map(asdict, self._programs.values()))}

    def merge(self, data: Mapping[str, Any]) -> None:
        """Add the counts in `data`, which is what `data()` returned, perhaps in another process.

        Raises `ArgumentError`, which is a `ValueError`, if it is anything else. Nothing is added
        then.
        """
        from harness.observe import coverage_data  # so that a plain run need not import msgspec

        for theirs in coverage_data.read(data):
            ours = self._register(theirs)
            if ours is not theirs:
                for total, more in zip(ours.tallies, theirs.tallies, strict=True):
                    total.count += more.count
                    total.cycles += more.cycles

    def _register(self, program: ProgramTally) -> ProgramTally:
        """The tally that we keep for this name and these statements: `program`, if it is new."""
        key = program.name, *((tally.line, tally.text) for tally in program.tallies)
        return self._programs.setdefault(key, program)

    def attach(self, machine: Machine, program: Loaded | None) -> int:
        """For the emulator: `machine` is on. Returns the address at which to call `stopped`."""
        address = roms.statement_fetch(machine.setup)
        self._trackers = {key: each for key, each in self._trackers.items() if each.is_on}
        self._trackers[id(machine)] = _Tracker(machine, program, self._register)
        return address

    def stopped(self, machine: Machine) -> None:
        """For the emulator: BASIC is about to run a statement."""
        self._trackers[id(machine)].statement()

    def frame(self, machine: Machine) -> None:
        """For the emulator: a frame has passed."""
        self._trackers[id(machine)].frame()


class _Tracker:
    """Follows one machine from statement to statement, and from program to program."""

    def __init__(
        self,
        machine: Machine,
        loaded: Loaded | None,
        register: Callable[[ProgramTally], ProgramTally],
    ) -> None:
        self._machine, self._loaded, self._register = machine, loaded, register
        self._prompt_caller = basic_traits(machine.setup).prompt_caller
        self._running: StatementTally | None = None
        """The statement that the passing time belongs to."""
        self._since = machine.cycles
        """The cycle up to which time has been counted."""
        self._code = b""
        """The lines of the program in memory."""
        self._tallies: dict[int, StatementTally] = {}
        """By the statement's offset in `_code`."""
        self._may_have_loaded = True
        """Whether a statement that can replace the program has just run."""
        self._known: dict[bytes, dict[int, StatementTally]] = {}
        """The tallies of each program that this machine has run, by its lines."""
        if loaded and loaded.saved:
            self._add_program(loaded.name, loaded.program, loaded.listing)

    @property
    def is_on(self) -> bool:
        return self._machine.is_on

    def statement(self) -> None:
        """Count the statement that BASIC is about to run."""
        self._add_time()
        machine = self._machine
        memory, line = machine.memory, machine.word(STMCUR)
        address = line + machine.registers.y
        self._running = None
        if machine.word(line) <= MAX_LINE_NUMBER:
            start = machine.word(STMTAB)
            end = start + len(self._code)
            if not memory.startswith(self._code, start) or machine.word(end) <= MAX_LINE_NUMBER:
                self._identify_program()
            self._may_have_loaded = False
            self._running = self._tallies.get(address - start)
        if self._running:
            self._running.count += 1
        self._may_have_loaded |= memory[address + 1] in _LOADING

    def frame(self) -> None:
        if self._machine.word(OUTERMOST_CALL) == self._prompt_caller:
            self._running = None  # the program has ended, and BASIC is at its prompt
        self._add_time()

    def _add_time(self) -> None:
        """Add the cycles since the last call to the running statement, unless it awaits a key."""
        passed = self._machine.cycles - self._since
        self._since += passed
        if not 0 <= passed <= _LONGEST_GAP:
            self._running = None  # a snapshot was restored, and the clock with it
        if self._running and not self._machine.asking:
            self._running.cycles += passed

    def _identify_program(self) -> None:
        """The lines in memory have changed: find or make the tallies for them."""
        program = resident.program(self._machine.memory)
        code = _code(program)
        if code in self._known:
            self._tallies = self._known[code]
        # A program that writes into its own strings is still the same program.
        elif self._may_have_loaded or len(code) != len(self._code):
            self._tallies = self._add_program(self._name_of(code), program, None)
        self._code = code

    def _name_of(self, code: bytes) -> str:
        """The name of the file on the disk that holds these lines, or else a description."""
        if self._loaded is None:
            return "<typed in>"
        with suppress(FormatError):
            disk = Disk.from_bytes(self._loaded.disk(), self._loaded.name)
            for entry in disk.files():
                with suppress(FormatError):
                    data = disk.read(entry.name)
                    if is_tokenized(data) and _code(Program.from_bytes(data)) == code:
                        return f"{self._loaded.name}:{entry.name}"
        return f"{self._loaded.name} (as changed while running)"

    def _add_program(
        self, name: str, program: Program, source: Tokenized | None
    ) -> dict[int, StatementTally]:
        fresh = dict(_tallies(program, source))
        kept = self._register(ProgramTally(name, list(fresh.values())))
        tallies = self._known[_code(program)] = dict(zip(fresh, kept.tallies, strict=True))
        return tallies


def _code(program: Program) -> bytes:
    """The bytes of the program's lines, as they lie in memory."""
    return b"".join(line.tokens for line in program.lines)


def _tallies(program: Program, source: Tokenized | None) -> Iterator[tuple[int, StatementTally]]:
    """A blank tally for each statement, with its offset in the program."""
    names, start = program.names, 0
    for line in program.lines:
        for index, at in enumerate(resident.offsets(line)):
            token, end = line.tokens[at + 1], line.tokens[at]
            # The statement as a line of its own: a number, a length, and where the statement ends.
            alone = Line(line.number, b"\0\0\0" + bytes([end - at + 3]) + line.tokens[at + 1 : end])
            try:
                text = atascii.decode(lister.text(split(alone), names))
            except (LookupError, ValueError):
                text = "(not Atari BASIC)"
            passive, place = token in _PASSIVE, ""
            if source:
                spot = source.sources[line.number].error(source.starts[line.number][index], "")
                place = f"{spot.file}:{spot.line}:{spot.column}"
            text = text if passive else text.rstrip()
            yield start + at, StatementTally(line.number, index, text, place, passive)
        start += len(line.tokens)
