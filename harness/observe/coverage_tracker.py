"""Follows one machine from statement to statement, and from program to program.

A statement is known by its address. Less STMTAB, that is its offset in the program, which leads to
its tally. A branch is a pair of statements that ran in turn.

A program may load another, or change its own lines. So whenever that may have happened, the lines
in memory are compared with those that we know. A different program gets tallies of its own, but
only once one of its statements runs: what is typed or loaded on the way there is no program.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from atari import FormatError
from atari.basic import Program, is_tokenized
from atari.basic.dialects import keywords
from atari.basic.source_map import SourceMap
from atari.basic.statements import MAX_LINE_NUMBER
from atari.disk import Disk
from atari.memory_map import ICIDNO, STMCUR, STMTAB
from harness import programs
from harness.emulator import trace
from harness.emulator.machine import Machine
from harness.emulator.probe import reads_a_command
from harness.observe.coverage_branches import COMPUTED, END
from harness.observe.coverage_layout import Layout, lay_out
from harness.observe.coverage_report import ProgramTally, StatementTally
from harness.session import resident

_LONGEST_GAP = 2 * 312 * 114
"""Two PAL frames, in cycles. We look in every frame, so a longer gap is a jump of the clock."""

_LOADING = {*trace.LOADERS, keywords.LOAD, keywords.NEW}


class Tracker:
    """Counts in the tallies that `register` gives for each blank one."""

    def __init__(
        self,
        machine: Machine,
        loaded: programs.Loaded | None,
        register: Callable[[ProgramTally], ProgramTally],
        *,
        is_timed: bool,
    ) -> None:
        self._machine, self._loaded, self._register = machine, loaded, register
        self._is_timed = is_timed
        self._start, self._code = 0, b""
        """Where the program's lines were when we last looked, and their bytes."""
        self._changed: Program | None = None
        """Those lines, until `_layout` is theirs."""
        self._layout, self._layout_size = Layout({}, set(), {}, {}), 0
        self._known: dict[bytes, Layout] = {}
        """Each program that this machine has run, by its lines."""
        self._may_have_loaded = True
        """Whether a statement that can replace the program has just run."""
        self._loader: int | None = None
        """Its address, which may now be that of another statement."""
        self._is_busy = False
        """Whether BASIC has left its prompt."""
        if loaded and loaded.saved:
            self._add_program(loaded.source_map)
        self.restored()

    def restored(self) -> None:
        self._look()
        self._is_busy = not (self._machine.asking and self._is_at_prompt)

    def before_statement(self) -> None:
        """BASIC is about to fetch a statement, and the lines may have changed."""
        self._look()
        machine = self._machine
        line = machine.word(STMCUR)
        if machine.word(line) > MAX_LINE_NUMBER:  # LOAD overwrites the command, so read it now
            self._may_have_loaded |= machine.memory[line + machine.registers.y + 1] in _LOADING

    def count(self, addresses: list[int]) -> StatementTally | None:
        """These statements have begun, after `machine.statement`. Returns the last one's tally."""
        start, previous, last = self._start, self._machine.statement, addresses[-1]
        self._is_busy = True
        if min(addresses) < start + len(self._code):  # not just direct commands
            self._identify_program()
            self._may_have_loaded = False
            tallies, counted, statements, forks = self._layout
            first = 0 if previous is None or previous == self._loader else previous
            for (earlier, address), times in Counter(pairwise([first, *addresses])).items():
                if (offset := address - start) in counted:
                    tallies[offset].count += times
                if offset in statements and (ways := forks.get(earlier - start)):
                    computed = ways.get(COMPUTED) if statements[offset].position == 0 else None
                    if branch := ways.get(offset, computed):
                        branch.count += times

        is_direct = last >= start + len(self._code)
        tally = None if is_direct else self._layout.tallies.get(last - start)
        token = (
            self._layout.statements[last - start].statement.token
            if tally
            else self._machine.memory[last + 1]
        )
        if tally and token in trace.LOADERS:
            self._accept_pokes()  # the machine has stopped short of loading
        self._may_have_loaded |= token in _LOADING
        self._loader = last if token in _LOADING else None
        return tally

    def asked(self) -> None:
        """The OS waits for a key. If that is for BASIC's prompt, the program has ended."""
        machine = self._machine
        if not (self._is_busy and self._is_at_prompt):
            return
        self._is_busy = False
        # After an error or BREAK, BASIC is still at a line of the program.
        ran_off_the_end = machine.word(machine.word(STMCUR)) > MAX_LINE_NUMBER
        if ran_off_the_end and machine.statement and not (self._may_have_loaded or self._changed):
            ways = self._layout.branches.get(machine.statement - self._start, {})
            if branch := ways.get(END):
                branch.count += 1
        self._accept_pokes()
        machine.pause_trace()  # whatever is typed or loaded here

    @property
    def _is_at_prompt(self) -> bool:
        machine = self._machine
        return machine.memory[ICIDNO] == 0 and reads_a_command(machine)

    def _look(self) -> None:
        """Note where the lines are, and whether they have changed."""
        machine = self._machine
        self._start = machine.word(STMTAB)
        is_same = machine.memory.startswith(self._code, self._start)
        if not is_same or machine.word(self._start + len(self._code)) <= MAX_LINE_NUMBER:
            self._changed = resident.program(machine)
            self._code = _code(self._changed)

    def _accept_pokes(self) -> None:
        """Look for what the program has written into itself, before a RUN gets the blame."""
        if not self._may_have_loaded:
            self._look()
            if len(self._code) == self._layout_size:
                self._identify_program()

    def _identify_program(self) -> None:
        """If the lines have changed, find or make the tallies for them."""
        if self._changed is None:
            return
        if self._code in self._known:
            self._layout = self._known[self._code]
        # A program that writes into its own strings is still the same program.
        elif self._may_have_loaded or len(self._code) != self._layout_size:
            self._layout = self._add_program(SourceMap(self._name_of(self._code), self._changed))
        self._changed, self._layout_size = None, len(self._code)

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

    def _add_program(self, source: SourceMap) -> Layout:
        layout = lay_out(source, self._register, is_timed=self._is_timed)
        self._known[_code(source.program)] = layout
        return layout


class Stopwatch:
    """Gives the cycles that pass to the statement that is running."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._running: StatementTally | None = None
        self._since = machine.cycles
        """The cycle up to which time has been counted."""

    def switch_to(self, tally: StatementTally | None) -> None:
        self._add_time()
        self._running = tally

    def frame(self) -> None:
        if reads_a_command(self._machine):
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


def _code(program: Program) -> bytes:
    """The bytes of the program's lines, as they lie in memory."""
    return b"".join(line.tokens for line in program.lines)
