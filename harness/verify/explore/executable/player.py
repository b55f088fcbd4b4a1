"""Plays an executable with the driver that ``run`` uses, and can go back to any saved moment."""

from contextlib import suppress
from copy import copy
from typing import NamedTuple

from atari import keys
from harness.emulator.machine import Machine
from harness.emulator.saved import SavedMachine
from harness.emulator.setup import Setup
from harness.errors import Crash, ProgramError
from harness.programs import Loaded
from harness.session.api import FRAME_LIMIT
from harness.session.executable_driver import ExecutableDriver
from harness.verify.explore.endings import Fault, Over, Route

CRASH = Fault("crash")
AFTERMATH = keys.Hold(frozenset(), 60)
"""The wait at the end of a route, in which its last step may yet lead to a crash."""

_EFFORT_OF_A_START, _EFFORT_OF_A_CRASH = 400, 2000
"""So many frames take about as long as starting atari800, and as noticing a crash."""


class Moment(NamedTuple):
    route: Route
    image: SavedMachine
    driver: ExecutableDriver


class ExecutablePlayer:
    """Its methods raise `Over` when the run ends. Call `restart` first."""

    def __init__(self, program: Loaded, setup: Setup) -> None:
        self.program, self.setup = program, setup
        self.route = Route(0, ())
        self.effort = 0
        """The frames that it has run in all."""
        self._disk = program.disk_to_run()
        self._driver: ExecutableDriver | None = None

    @property
    def machine(self) -> Machine:
        assert self._driver
        return self._driver.machine

    def close(self) -> None:
        if self._driver:
            self.machine.close()

    def restart(self, rnd: int) -> None:
        """Switch on with `rnd` as the seed. From here, and only from here, a route is exact."""
        may_hurry = self._driver is not None and not self.machine.has_missed_frames
        self.close()
        self._driver = ExecutableDriver(Machine(self.setup, self._disk, rnd), FRAME_LIMIT)
        if may_hurry:  # which makes a crash far cheaper
            self.machine.hurry()
        self.route, self.effort = Route(rnd, ()), self.effort + _EFFORT_OF_A_START

    def wait_for_start(self) -> None:
        """Start again, with a timed wait that is as long as ``run`` waits before any input."""
        assert self._driver
        with suppress(ProgramError):  # the timed wait will meet it again
            self._driver.wait_until_wanted()
        frames = self.machine.frames
        self.restart(self.route.rnd)
        self.play([keys.Hold(frozenset(), frames + 1)])

    def save(self) -> Moment:
        assert self._driver
        before = self.machine.frames
        try:
            image = self.machine.image()
        except ProgramError as error:
            self._add(AFTERMATH)
            raise _over(error) from None
        if waited := self.machine.frames - before:  # for the end of the frame
            self._add(keys.Hold(frozenset(), waited))
        return Moment(self.route, image, copy(self._driver))

    def go_to(self, moment: Moment) -> None:
        """POKEY's noise does not go back."""
        machine = self.machine
        machine.restore(moment.image)
        if not machine.has_missed_frames:
            machine.hurry()
        self.route, self._driver = moment.route, copy(moment.driver)
        self._driver.machine = machine

    def play(self, steps: list[keys.Step]) -> None:
        assert self._driver
        before = self.machine.frames
        try:
            for step in steps:
                self._add(step)
                self._driver.perform(AFTERMATH if step == keys.UNTIL_INPUT else step)
        except ProgramError as error:
            self.effort += _EFFORT_OF_A_CRASH
            raise _over(error) from None
        finally:
            self.effort += self.machine.frames - before
        if self._driver.at_prompt():
            raise Over

    def _add(self, step: keys.Step) -> None:
        self.route = self.route._replace(steps=(*self.route.steps, step))


def _over(error: ProgramError) -> Over:
    return Over(CRASH) if isinstance(error, Crash) else Over(excuse=str(error))
