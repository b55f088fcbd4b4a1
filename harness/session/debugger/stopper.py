"""Watches the machine while a task runs it, and suspends the task where the debugger is to stop.

It uses only the emulator's breakpoint, which takes no emulated time. With that on BASIC's fetch of
a statement we see every statement, but each costs a round trip. So if there are only breakpoints,
and their statements have the same keyword, it goes on that keyword's routine instead (see
`dispatch`), and all other statements run at full speed. This *shortcut* begins only at the fetch of
a statement that has no breakpoint, so none is met twice.

Coverage wants the breakpoint on the fetch. Then we share that stop, and come first: a statement is
counted only once the debugger lets it begin.
"""

from collections import deque
from contextlib import suppress
from typing import Any, NamedTuple

from atari.basic.source_map import SourceMap
from atari.errors import ArgumentError
from atari.memory_map import BASIC_MEMTOP, RUNSTK, STMCUR, VNTP
from harness.emulator import roms
from harness.emulator.firmware import dispatch
from harness.emulator.machine import Machine, Observer
from harness.errors import EmulatorError
from harness.loaded import Loaded
from harness.session import stack
from harness.session.debugger import code
from harness.session.debugger.expressions import FAILURES, Expression, Scope
from harness.session.debugger.stops import Breakpoint, Change, Reason, Stop, Watch
from harness.session.debugger.task import Task
from harness.session.statements import Located, Location, by_line
from harness.session.variables import Variables

BUSY = "the debugger has stopped the program in mid-run; resume it until it wants input first"


class Target(NamedTuple):
    """What a `Breakpoint` means in the program of `source`."""

    source: SourceMap
    sites: dict[code.Site, Located]
    condition: Expression | None


class Goal(NamedTuple):
    """To stop at the next statement at which at most `depth` calls are open, or at any."""

    reason: Reason
    depth: int | None = None


class Stopper(Observer):
    """The debugger sets its attributes, and reads `stop` when the task has been suspended."""

    machine: Machine

    def __init__(self) -> None:
        self.task: Task | None = None
        self.stop: Stop | None = None
        self.goal: Goal | None = None
        self.stops_at_errors = False
        self.breakpoints: dict[Breakpoint, Target] = {}
        self.watches: dict[Watch, Expression] = {}
        self.trace: deque[Location] = deque(maxlen=0)
        self.upcoming: Located | None = None
        """The statement that the task is suspended before."""
        self._values: dict[Watch, Any] = {}
        self._last: Location | None = None
        """The last statement that was seen to begin."""
        self._sites: frozenset[code.Site] = frozenset()
        self._shortcut: int | None = None
        self._program: Loaded | None = None

    def attach(self, machine: Machine, program: Loaded | None) -> None:
        self.machine, self._variables = machine, Variables(machine)
        self._resident = code.ResidentSource(machine)
        self._depths: dict[bytes, int] = {}
        self._dispatch: dispatch.Dispatch | None = None
        self._rom_fetch: int | None = None
        if not (program and self._is_same(program)):
            self.breakpoints, self.watches = {}, {}
        elif self._program:
            source = program.source_map
            self.breakpoints = {
                each: target._replace(source=source) for each, target in self.breakpoints.items()
            }
        self._program = program
        self.breakpoints_changed()

    def _is_same(self, program: Loaded) -> bool:
        """Whether breakpoints and watches mean the same in it as in the last one."""
        before = self._program
        if before is None or (before.saved, before.image) != (program.saved, program.image):
            return False
        return before.source_map.places == program.source_map.places

    def forget_the_past(self) -> None:
        """The machine is about to start afresh, or from a snapshot."""
        self.stop = self.upcoming = self._last = self._shortcut = None
        self.trace.clear()
        self._values.clear()

    def breakpoints_changed(self) -> None:
        self._sites = frozenset(site for each in self.breakpoints.values() for site in each.sites)
        self._shortcut = None

    # What the program is at

    @property
    def source(self) -> SourceMap:
        """The map of the program that is in memory."""
        return self._resident.get()

    def here(self) -> Located | None:
        """The statement that is about to begin, or else the one under way."""
        if self.upcoming or (line := self.machine.line()) is None:
            return self.upcoming
        following = self.machine.memory[dispatch.next_offset_at(self.machine.hooks.basic)]
        in_line = by_line(self.source).get(line, {})
        return next((in_line[start] for start in reversed(in_line) if start < following), None)

    def frames(self) -> list[stack.Frame]:
        return stack.frames(self.machine, self.source, self.here())

    def scope(self, frame: int = 0) -> Scope:
        return Scope(self.machine, self._variables, lambda: self.frames()[frame].name)

    def depth(self) -> int:
        """How many calls are open."""
        machine = self.machine
        content = bytes(machine.memory[machine.word(RUNSTK) : machine.word(BASIC_MEMTOP)])
        if content not in self._depths:
            if len(self._depths) > 1000:
                self._depths.clear()
            self._depths[content] = sum(each.kind == "call" for each in stack.entries(machine))
        return self._depths[content]

    # Watches

    def note_values(self, *, only_new: bool = False) -> None:
        """Take what the watched expressions are now as unchanged."""
        for watch in self.watches:
            if not (only_new and watch in self._values):
                self._values[watch] = self._value_of(watch)

    def _value_of(self, watch: Watch) -> Any:
        with suppress(*FAILURES):
            return self.watches[watch].value(self.scope())
        return None

    def stop_for_changes(self) -> Stop | None:
        changes = []
        for watch in self.watches:
            old, new = self._values.get(watch), self._value_of(watch)
            is_first_look, self._values[watch] = watch not in self._values, new
            is_only_made = old is None and _is_blank(new)
            if new is not None and new != old and not (is_only_made or is_first_look):
                changes.append(Change(watch, old, new, self._last))
        if not changes:
            return None
        told = (_in_words(each.watch.expression, each.old, each.new) for each in changes)
        return self.stop_here("watch", message="; ".join(told), changes=tuple(changes))

    def stop_here(self, reason: Reason, **details: Any) -> Stop:
        here = self.here()
        return Stop(reason, here.location if here else None, **details)

    # What the machine calls

    def borrow(self, machine: Machine, *, is_shared: bool) -> int | None:
        if self.task is None:
            self._shortcut = None
            return None
        if not self.task.is_current:
            raise ArgumentError(BUSY)
        self.task.check()
        needs_each = bool(self.goal or self.watches or self.trace.maxlen)
        if needs_each or is_shared:
            self._shortcut = None
        return (self._shortcut or self._fetch()) if needs_each or self._sites else None

    def _fetch(self) -> int:
        if (from_disk := self.machine.hooks.basic.from_disk) is None:
            self._rom_fetch = self._rom_fetch or roms.statement_fetch(self.machine.setup)
            return self._rom_fetch
        if from_disk.fetch is None:
            raise EmulatorError(
                f"pyatari cannot see statements in this version of {from_disk.name}"
            )
        return from_disk.fetch

    def reached(self, machine: Machine) -> None:
        if (line := machine.line()) is None:
            return
        if self._shortcut:
            assert self._dispatch
            offset = self._dispatch.statement_offset(machine.memory, machine.registers.s)
            if offset is None or (line, offset) not in self._sites:
                return
            token = machine.memory[machine.word(STMCUR) + offset + 1]
            if self._dispatch.routines.get(token) == self._shortcut:
                self._before_statement((line, offset))
        else:
            site = line, machine.registers.y
            self._before_statement(site)
            if self._sites and site not in self._sites:
                self._take_shortcut()

    def failed(self, machine: Machine) -> None:
        if self.task and self.stops_at_errors:
            self._suspend(self.stop_here("error", message=str(machine.error), error=machine.error))

    def frame(self, machine: Machine) -> None:
        if self.task:
            self._suspend(self.stop_here("frames"))

    # Stopping

    def _take_shortcut(self) -> None:
        if self._dispatch is None:
            self._dispatch = dispatch.find(self.machine.memory, self.machine.hooks.basic)
        statements = (
            each for target in self.breakpoints.values() for each in target.sites.values()
        )
        routines = {self._dispatch.routines.get(each.statement.token) for each in statements}
        self._shortcut = routines.pop() if len(routines) == 1 else None

    def _before_statement(self, site: code.Site) -> None:
        if not (self.goal or self.watches or self.trace.maxlen or site in self._sites):
            return
        if (located := code.stopping_places(self.source).get(site)) is None:
            return
        self.upcoming = located
        try:
            changed, hit = self.stop_for_changes(), self._stop_for_breakpoint(site)
            if changed and hit:
                hit = hit._replace(changes=changed.changes, message=hit.message or changed.message)
            if stop := hit or changed or self._stop_for_goal():
                self._suspend(stop)
        finally:
            self.upcoming = None
        self._last = located.location
        self.trace.append(self._last)

    def _stop_for_breakpoint(self, site: code.Site) -> Stop | None:
        for breakpoint_, target in self.breakpoints.items():
            if site not in target.sites or not self._is_at_line_of(target.source, site[0]):
                continue
            try:
                if target.condition is None or target.condition.value(self.scope()):
                    return self.stop_here("breakpoint", breakpoint=breakpoint_)
            except FAILURES as failure:
                return self.stop_here("breakpoint", breakpoint=breakpoint_, message=str(failure))
        return None

    def _is_at_line_of(self, source: SourceMap, number: int) -> bool:
        """The program may have entered more lines, or have made way for another."""
        if source is self.source:
            return True
        machine, program = self.machine, source.program
        lines = tuple(line.tokens for line in program.lines if line.number == number)
        has_names = machine.memory.startswith(program.name_table, machine.word(VNTP))
        return has_names and machine.memory.startswith(lines, machine.word(STMCUR))

    def _stop_for_goal(self) -> Stop | None:
        if (goal := self.goal) and (goal.depth is None or self.depth() <= goal.depth):
            return self.stop_here(goal.reason)
        return None

    def _suspend(self, stop: Stop) -> None:
        assert self.task
        self.stop = stop
        self.task.suspend()


def _in_words(expression: str, old: Any, new: Any) -> str:
    """Of an array, it names the first element that differs."""
    if isinstance(new, list) and (old is None or _shape(old) != _shape(new)):
        return f"{expression} was dimensioned"
    subscripts = []
    while isinstance(new, list):
        index = next(at for at in range(len(new)) if old[at] != new[at])
        subscripts.append(str(index))
        old, new = old[index], new[index]
    if subscripts:
        expression = expression.replace("()", f"({','.join(subscripts)})")
    return f"{expression} went from {old!r} to {new!r}"


def _shape(array: list[Any]) -> tuple[int, int]:
    return len(array), len(array[0]) if isinstance(array[0], list) else 1


def _is_blank(value: Any) -> bool:
    """Whether it is what a DIM leaves: 0, an empty string, or an array of zeros."""
    return all(map(_is_blank, value)) if isinstance(value, list) else not value
