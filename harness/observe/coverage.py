"""Which statements of a BASIC program ran, which way they branched, and for how long.

`Coverage` holds a tally for each program. For each machine that it watches, a `Tracker` adds to
those tallies. It learns of statements in one of two ways, which give the same counts:

- The emulator stops where BASIC fetches each one. A stop takes no emulated time, so this changes
  nothing in the run, and the cycles between two stops are a statement's time. It is slow.
- The machine logs them by itself (`harness.emulator.trace`). That is quick, but takes cycles. So it
  will not do for a profile, nor for a seed, with which RND depends on every cycle.
"""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from atari.memory_map import STMCUR
from harness.emulator import roms
from harness.emulator.machine import Machine, Observer
from harness.observe import coverage_report
from harness.observe.coverage_report import DATA_VERSION, ProgramTally
from harness.observe.coverage_tracker import Stopwatch, Tracker
from harness.programs import Loaded
from harness.session import Atari


class _Missed(NamedTuple):
    program: str
    """The name of the program's file."""
    line: int
    """The BASIC line number."""
    statement: int
    """Its place among the statements of that line, from 0."""
    text: str
    """The statement, as ``LIST`` prints it, or as structured source has it."""


class Missed(_Missed):
    """A statement that never ran, as `Coverage.missed` gives it.

    It unpacks as `program`, `line`, `statement` (its place in that line, from 0) and `text`.
    """

    place: str = ""
    """``file:row:column``, if the program came from a listing."""


class Coverage(Observer):
    """Counts how often each BASIC statement runs, which way it branches, and for how many cycles.

    The counts add up over all the runs and sessions that it watches::

        coverage = Coverage()
        with Atari(seed=1) as atari:
            coverage.watch(atari)
            atari.run("game.bas")
            atari.press("A")
        assert not coverage.missed(), coverage.report()

    Measuring is slower on the host, but the Atari's frames, screens and RND stay the same.

    With ``profile=False`` no cycles are counted. A session that has `rnd`, or no `seed`, is then
    measured at nearly full speed, and each of its statements takes about 75 cycles longer.
    """

    every = 1
    """For the emulator: with a profile, `frame` is to be called in every frame."""

    def __init__(self, *, profile: bool = True) -> None:
        self._is_timed, self.every = profile, 1 if profile else 0
        self._programs: dict[object, ProgramTally] = {}
        self._watched: dict[Machine, tuple[Tracker, Stopwatch]] = {}
        """The machines that stop at each statement."""

    def watch(self, atari: Atari) -> None:
        """Measure all that `atari` runs from now on.

        It needs Altirra BASIC, Atari BASIC revision C or Turbo-BASIC XL. With any other,
        `EmulatorError` is raised: here if the machine is already on, and otherwise when it starts.
        """
        engine = atari.engine
        keeps_timing = self._is_timed or (engine.seed is not None and engine.setup.rnd is None)
        engine.observe(self if keeps_timing else _LogReader(self._register))

    def missed(self) -> list[Missed]:
        """Return the statements that never ran, in order. REM, DATA and labels are left out."""
        found = []
        for program in self._programs.values():
            for tally in (each for each in program.tallies if each.missed):
                found.append(Missed(program.name, tally.line, tally.index, tally.text))
                found[-1].place = tally.place
        return found

    def report(self, colour: bool = False, *, branches: bool = False) -> str:
        """Return each program's listing, with the statements that never ran marked.

        Each ends with the percentage that did run, and at 100% that line is all. `branches` adds
        the ways that an IF or ON never went. `colour` adds terminal colours.
        """
        return coverage_report.coverage(self._programs.values(), colour, branches)

    def profile(self, colour: bool = False) -> str:
        """Return each program's listing, with each line's share of the time.

        Each ends with the ten statements that took longest. `colour` adds terminal colours.
        """
        return coverage_report.profile(self._programs.values(), colour)

    def lcov(self) -> str:
        """Return an LCOV tracefile. It holds the programs that came from a listing in a file."""
        from harness.observe import coverage_lcov

        return coverage_lcov.tracefile(self._programs.values())

    def html(self) -> str:
        """Return a web page that needs no other file, with each program's counts and branches."""
        from harness.observe import coverage_html

        return coverage_html.page(list(self._programs.values()))

    def data(self) -> dict[str, Any]:
        """Return the counts and cycles, with a ``version``, as plain data that JSON can hold."""
        return {"version": DATA_VERSION, "programs": list(map(asdict, self._programs.values()))}

    def merge(self, data: Mapping[str, Any]) -> None:
        """Add the counts in `data`, which is what `data()` returned, perhaps in another process.

        Raises `ArgumentError`, which is a `ValueError`, if it is anything else. Nothing is added
        then. Version 1 has no branches, so the programs in it are left without any.
        """
        from harness.observe import coverage_data  # so that a plain run need not import msgspec

        programs = coverage_data.read(data)
        coverage_data.require_same_branches([*self._programs.values(), *programs])
        for program in programs:
            self._register(program)

    def _register(self, program: ProgramTally) -> ProgramTally:
        """Add `program` to the tally that we keep for its name and statements, and return that."""
        kept = self._programs.setdefault(program.key, program)
        if kept is not program:
            kept.add(program)
        return kept

    def attach(self, machine: Machine, program: Loaded | None) -> int:
        """For the emulator: `machine` is on. Returns the address at which to call `stopped`."""
        machine.require_basic("coverage")
        address = roms.statement_fetch(machine.setup)
        tracker = Tracker(machine, program, self._register, is_timed=self._is_timed)
        self._watched = {each: pair for each, pair in self._watched.items() if each.is_on}
        self._watched[machine] = tracker, Stopwatch(machine)
        return address

    def stopped(self, machine: Machine) -> None:
        """For the emulator: BASIC is about to run a statement."""
        tracker, stopwatch = self._watched[machine]
        tracker.before_statement()
        tally = tracker.count([machine.word(STMCUR) + machine.registers.y])
        if self._is_timed:
            stopwatch.switch_to(tally)

    def frame(self, machine: Machine) -> None:
        """For the emulator: a frame has passed."""
        self._watched[machine][1].frame()

    def asked(self, machine: Machine) -> None:
        """For the emulator: the OS waits for a key."""
        self._watched[machine][0].asked()

    def restored(self, machine: Machine) -> None:
        """For the emulator: `machine` has gone back in time."""
        self._watched[machine][0].restored()


def tallies_of(coverage: Coverage) -> list[ProgramTally]:
    """For our own reports."""
    return list(coverage._programs.values())


class _LogReader(Observer):
    """Counts from the machine's own log, for one session, whose machines are on in turn."""

    traces = True

    def __init__(self, register: Callable[[ProgramTally], ProgramTally]) -> None:
        self._register = register

    def attach(self, machine: Machine, program: Loaded | None) -> int:
        machine.require_basic("coverage")
        address = roms.statement_fetch(machine.setup)
        self._tracker = Tracker(machine, program, self._register, is_timed=False)
        return address

    def paused(self, machine: Machine) -> None:
        self._tracker.before_statement()

    def ran(self, machine: Machine, statements: list[int]) -> None:
        self._tracker.count(statements)

    def asked(self, machine: Machine) -> None:
        self._tracker.asked()

    def restored(self, machine: Machine) -> None:
        self._tracker.restored()
