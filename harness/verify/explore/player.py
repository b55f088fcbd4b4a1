"""Plays steps on one machine just as ``run`` would, and can go back to any moment that it saved.

Between steps the program is always *at rest*: it waits for a key, or is about to read the keyboard
or a control. Steps are measured in such reads and never in frames, so a route gives the same run on
a slower or a quicker machine. A run that can go no further raises `Over`.
"""

from collections import deque
from collections.abc import Iterable, Set
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from atari import keys
from atari.basic.dialects import keywords
from atari.memory_map import CH, NOCLIK
from harness.emulator import controls
from harness.emulator.chance import Chance
from harness.emulator.hooks import KEY_RESUME
from harness.emulator.machine import Machine
from harness.emulator.probe import require_working_roms
from harness.emulator.setup import Setup
from harness.errors import BasicError, Crash, ProgramError
from harness.programs import Loaded
from harness.session import resident
from harness.session.api import FRAME_LIMIT
from harness.session.driver import ANY_INPUT, Bookmark, Driver
from harness.session.variables import Variables
from harness.verify.explore import loops
from harness.verify.explore.endings import Endless, Fault, Over, Route
from harness.verify.explore.sites import Site
from harness.verify.explore.tracer import Paused, Tracer

CHARACTER_KEYS = [keys.for_byte(byte) for byte in range(ord(" "), ord("_") + 1)]
"""The capitals, digits and signs."""
PLAIN_KEYS: dict[keys.Step, int] = {key: key.code for key in CHARACTER_KEYS}
"""The same, with their codes."""

MOST_DRAWS = 60
"""How many values of RND one move may choose."""

_SAMPLE = 120
"""Frames between looks at a program that does not come to rest."""
_RECENT_READS = 16
"""What a program has read within so many reads, it is taken to want."""
_STOP_EFFORT, _START_EFFORT = 4, 2000
"""What a stop and a new emulator cost, in frames that could be run in that time."""
_EFFORT_A_PROCESS = 300_000
_OUT_OF_MEMORY, _NOT_A_NUMBER, _NO_ANSWER = 2, 8, 138


class Moment(NamedTuple):
    """A point at rest to go back to, in this process or another."""

    bookmark: Bookmark
    route: Route
    reads: dict[int, int]
    outputs: int


class _WatchedDriver(Driver):
    """Leaves each wait to the player, which knows when to give up."""

    def __init__(self, machine: Machine, player: "Player") -> None:
        super().__init__(machine, FRAME_LIMIT)
        self._player = player

    def wait(self, limit: int | None = None, watched: frozenset[int] = ANY_INPUT) -> None:
        self._player.come_to_rest()


class Player:
    """One program on one machine. Raises `ProgramError` if it never begins a BASIC statement."""

    def __init__(self, program: Loaded, setup: Setup) -> None:
        self.program, self.setup = program, replace(setup, rnd=0)
        self.tracer = Tracer()
        self.is_patient = False
        """Whether to wait four times as long for input, and never to guess that none will come."""
        self.has_polled = False
        self.deepest_stack = loops.DEEPEST_STACK
        self.effort = 0
        """The work so far, in frames. Unlike time, it is the same in every run."""
        self.ran: set[Site] = set()
        """The statements that have run since someone last emptied this set."""
        self._rnd = 0
        self._steps: list[keys.Step] = []
        self._reads: dict[int, int] = {}
        """For each address of input, how many reads ago it was last read."""
        self._endless: list[tuple[Set[Site], Over]] = []
        """The statements of runs that never came to rest, so that the next need not be awaited."""
        self._finite: set[Set[Site]] = set()
        require_working_roms(self.setup)
        self._switch_on()
        reads = resident.may_read(self.machine)
        self._reads_paddles = bool(reads & (controls.PADDLES | controls.PADDLE_TRIGGERS))
        self.start = self.save()
        """Just before the first statement. It is the one moment that is not at rest."""

    def _switch_on(self) -> None:
        self.machine = machine = Machine(
            self.setup, self.program.under(self.setup.turbo).disk_to_run(), None
        )
        self.driver = _WatchedDriver(machine, self)
        self.variables = Variables(machine)
        self.effort += _START_EFFORT
        self._renew_at = self.effort + _EFFORT_A_PROCESS
        try:
            machine.observe(self.tracer, self.program)
            if not self.run_to_pause(FRAME_LIMIT):
                raise ProgramError(f"{self.program.name}: it starts no BASIC program by itself")
        except BaseException:
            machine.close()
            raise
        machine.hurry()
        machine.write(NOCLIK, b"\1")  # a click takes a frame

    def close(self) -> None:
        self.machine.close()

    # Where it is

    @property
    def players(self) -> list["Player"]:
        return [self]

    @property
    def route(self) -> Route:
        return Route(self._rnd, tuple(self._steps))

    @property
    def site(self) -> Site | None:
        """The statement that is running, or None before the first."""
        return self.tracer.site_at(self.machine.statement)

    @property
    def is_at_input(self) -> bool:
        """Whether an INPUT statement waits for a key."""
        site = self.site
        return self.machine.asking and site is not None and site.keyword == keywords.INPUT

    @property
    def wanted(self) -> list[int]:
        """The addresses of input that the program has read of late."""
        return sorted(self._reads)

    @property
    def draws(self) -> int:
        assert self.machine.chance
        return self.machine.chance.draws

    def drawn(self, after: int) -> tuple[int, ...]:
        """The values of RND since there were `after` draws, or none if they are very many."""
        assert self.machine.chance
        return tuple(self.machine.chance.drawn(after)) if self.draws - after <= MOST_DRAWS else ()

    def save(self) -> Moment:
        return Moment(self.driver.bookmark(), self.route, self._reads, self.tracer.outputs)

    def go_to(self, moment: Moment) -> None:
        if not self.machine.is_on or self.effort >= self._renew_at:
            self.close()
            self._switch_on()
        self.driver.go_back(moment.bookmark)
        self.tracer.paused(self.machine)
        self._rnd, self._steps = moment.route.rnd, list(moment.route.steps)
        self._reads, self.tracer.outputs = moment.reads, moment.outputs
        self.effort += _STOP_EFFORT

    def restart(self, rnd: int) -> None:
        """Go to the start, with this ``--rnd``."""
        self.go_to(self.start)
        self._rnd, self.machine.chance = rnd, Chance(rnd, 0, {})

    # Playing

    def play(self, steps: Iterable[keys.Step]) -> None:
        """Raises `Over`. A step that the program has no use for is left out of the `route`."""
        waiting, machine = deque(steps), self.machine
        while waiting:
            step = waiting.popleft()
            is_unplugged = self._reads_paddles and not machine.further_inputs
            if is_unplugged and not isinstance(step, keys.NextRnd | keys.Paddle):
                self._turn(keys.Paddle(0, keys.PADDLE_LEFT))  # from then on, their reads count
            if isinstance(step, keys.Paddle):
                self._turn(step)
            elif isinstance(step, keys.Key):
                self._press(step)
                if step in PLAIN_KEYS and self.is_at_input and machine.registers.pc == KEY_RESUME:
                    self._type_ahead(waiting)
            elif isinstance(step, keys.NextRnd) or not self.machine.asking:
                self._steps.append(step)
                self.driver.perform_now(step)

    def _turn(self, paddle: keys.Paddle) -> None:
        """A second turn before the same read is left out, as `run` would let time pass for it."""
        turns = takewhile(lambda step: isinstance(step, keys.Paddle), reversed(self._steps))
        if all(turn[0] != paddle.number for turn in turns):
            self._steps.append(paddle)
            self.driver.expect({paddle.name})
            self.come_to_rest()
            self.driver.perform_now(paddle)

    def _type_ahead(self, waiting: deque[keys.Step]) -> None:
        """Take the plain characters that come next, and press them all at once, which is quick."""
        typed = []
        while waiting and waiting[0] in PLAIN_KEYS:
            typed.append(waiting.popleft())
        self._steps += typed
        self.effort += len(typed)
        if typed and not self.machine.type_ahead([PLAIN_KEYS[key] for key in typed]):
            self.close()
            raise Over

    def run_to_pause(self, limit: int) -> bool:
        """Run until the log pauses between statements. False if a key or `limit` comes first."""
        self.tracer.stops_at_pause, self.effort = True, self.effort + _STOP_EFFORT
        try:
            self.driver.run_until_input(limit, frozenset())
        except Paused:
            return True
        finally:
            self.tracer.stops_at_pause = False
        return False

    def _press(self, key: keys.Key) -> None:
        """Press it when the keyboard is next read, unless that takes many reads."""
        machine, idle = self.machine, keys.HoldForReads(frozenset(), 1)
        if not (machine.asking or machine.polled):
            self.play([keys.UNTIL_INPUT])
        before = len(self._steps)
        for _ in range(_RECENT_READS):
            if machine.asking or machine.polled == CH:
                self._steps[before:] = [key]  # `run` waits for the keyboard by itself
                self.driver.perform_now(key)
                self.driver.wait_for_read()
                return
            self.play([idle])

    def come_to_rest(self) -> None:
        """Run until the program wants input. Raises `Over` if it never will."""
        machine = self.machine
        if machine.asking or machine.polled:
            return
        samples: list[loops.Sample] = []
        try:
            while not self._run_a_sample(samples):
                self._give_up_if_endless(samples)
        except BasicError as error:
            raise self._ending_of(error, samples) from None
        except Crash:
            site = self.tracer.upcoming if self.tracer.is_stepping else None
            raise Over(Fault("crash"), site.id if site else None) from None
        except ProgramError:
            self.close()  # what has taken BASIC's place may have switched it off
            raise Over(excuse="the program left BASIC") from None
        self._finite.update(sample.ran for sample in samples)
        if self.driver.at_prompt():
            raise Over
        if fault := loops.leak(machine, self.deepest_stack):
            raise Over(fault)
        self._reads = {at: age + 1 for at, age in self._reads.items() if age < _RECENT_READS}
        if machine.polled:
            self._reads[machine.polled], self.has_polled = 0, True

    def _run_a_sample(self, samples: list[loops.Sample]) -> bool:
        """Returns whether the program has come to rest. If not, there is one more sample."""
        machine, tracer = self.machine, self.tracer
        frames, tracer.recent = machine.frames, set()
        try:
            if self.driver.run_until_input(_SAMPLE):
                return True
        finally:
            self.ran |= tracer.recent
            self.effort += machine.frames - frames + _STOP_EFFORT
        samples.append(loops.Sample.take(machine, tracer.recent))
        return False

    def _give_up_if_endless(self, samples: list[loops.Sample]) -> None:
        last = samples[-1].ran
        if not (last in self._finite or self.is_patient):
            for statements, ending in self._endless:
                if last <= statements and (last or not statements):
                    raise self._given_up(ending)
        cycle = loops.certain_cycle(samples)
        if cycle or len(samples) * _SAMPLE >= FRAME_LIMIT * (4 if self.is_patient else 1):
            late = cycle or samples[len(samples) // 2 :]
            self._finite.difference_update(sample.ran for sample in late)
            self._endless.append((loops.statements(late), loops.judge(self.machine, late)))
            raise self._given_up(self._endless[-1][1])

    def _given_up(self, ending: Over) -> Over:
        if not self.tracer.recent:
            self._renew_at = 0  # machine code may have changed what going back does not undo
        return ending.with_traceback(None)

    def _ending_of(self, error: BasicError, samples: list[loops.Sample]) -> Over:
        site = self.site
        was_typed = site and site.keyword == keywords.INPUT and self._steps[-1:] == [keys.ENTER]
        if error.code == _NOT_A_NUMBER and was_typed:
            return Over(excuse="no number was typed at a numeric INPUT")
        if error.code == _NO_ANSWER:
            return Over(excuse="a printer, a tape or another drive did not answer")
        if error.code == _OUT_OF_MEMORY and (leak := loops.leak(self.machine, loops.DEEPEST_STACK)):
            if late := samples[len(samples) // 2 :]:
                self._endless.append((loops.statements(late), Endless(leak)))
            return Over(leak)
        return Over(Fault("error", error.line, error.code), site.id if site else None)
