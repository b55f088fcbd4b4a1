"""Input from a person, who cannot know what the program will ask for.

It is given as a script's is: in order, each step when the program wants it. But a stray key in a
joystick game is never wanted, and all later moves would wait behind it for ever. So we do the
waiting here, a frame at a time, and hand the driver a step only when its moment has come. Once a
step is overdue, a later text may pass it: one that begins with BREAK or RESET at once, and one
without keys when the program looks at a control. The step itself keeps its place.
What still waits when the program ends is not typed at BASIC's prompt.
"""

import functools
from collections import deque
from collections.abc import Iterator

from atari import keys
from atari.memory_map import CH
from harness.emulator import controls
from harness.session import resident
from harness.session.driver import ANY_INPUT, KEYBOARD, Driver

_OVERDUE = 30
"""Frames after which a step may be passed."""
_UNSEEN = 600
"""Machine code reads its input unseen. If there is any, a step waits so many frames at most."""


class Typist:
    def __init__(self, driver: Driver) -> None:
        self._driver = driver
        self._texts: deque[list[keys.Step]] = deque()
        self._is_unseen = False
        """Whether the last step had to be given without having been wanted."""
        self.left_over: list[keys.Step] = []
        """What the program ended without."""
        self._held: frozenset[str] = frozenset()
        self._let_go: frozenset[str] = frozenset()

    def add(self, steps: list[keys.Step]) -> None:
        """Raises `ArgumentError` for a control that the machine lacks."""
        for name in _controls(*steps):
            controls.check(self._driver.machine, name)
        self._texts.append(steps)

    def clear(self) -> None:
        self._texts.clear()

    def hold(self, held: frozenset[str]) -> None:
        """Keep these controls down in place of the last ones."""
        self._driver.expect(held)
        self._held, self._let_go = held, (self._let_go | self._held) - held
        self._keep_held()

    def _keep_held(self) -> None:
        if (held := self._driver.held - self._let_go | self._held) != self._driver.held:
            self._driver.set_held(held)

    def steps(self) -> Iterator[keys.Step]:
        """Those of the oldest text, with any that pass them. It runs the machine between two."""
        for step in self._texts.popleft() if self._texts else ():
            must_be_wanted = isinstance(step, keys.Key) or bool(_controls(step))
            if must_be_wanted:
                yield from self._wait_for_turn(step)
            if must_be_wanted and self._has_ended():
                self.left_over.append(step)
            elif must_be_wanted and self._is_unseen:
                self._driver.perform_now(step)
                self._after_step()
            else:
                yield from self._give([step])

    def _give(self, steps: list[keys.Step]) -> Iterator[keys.Step]:
        for step in steps:
            yield step
            self._after_step()

    def _after_step(self) -> None:
        """A step leaves the controls as it found them, even if `hold` was called meanwhile."""
        self._keep_held()
        self._let_go = frozenset()

    def _wait_for_turn(self, step: keys.Step) -> Iterator[keys.Step]:
        """Yields the steps that pass it."""
        driver, machine = self._driver, self._driver.machine
        start, is_key = machine.frames, isinstance(step, keys.Key)
        patience = _OVERDUE if self._is_unseen else _UNSEEN
        driver.expect(_controls(step))
        may_read_unseen = functools.cache(self._may_read_unseen)
        while not (machine.frames - start >= patience and may_read_unseen()):
            later = list(self._texts) if machine.frames - start >= _OVERDUE else []
            if interrupt := next(filter(_interrupts, later), None):
                yield from self._take(interrupt)
                continue
            moves = next(filter(_has_no_keys, later), []) if is_key else []
            driver.expect(_controls(*moves))
            if driver.run_until_input(1, KEYBOARD if is_key and not moves else ANY_INPUT):
                if not moves or machine.asking or machine.polled == CH:
                    self._is_unseen = False
                    return
                yield from self._take(moves)
        self._is_unseen = True

    def _take(self, text: list[keys.Step]) -> Iterator[keys.Step]:
        self._texts.remove(text)
        return self._give(text)

    def _has_ended(self) -> bool:
        """A disk that starts no known program may need a command, so it has not."""
        program = self._driver.machine.program
        return bool(program and program.saved) and self._driver.at_prompt()

    def _may_read_unseen(self) -> bool:
        machine = self._driver.machine
        return resident.calls_usr(machine) or not machine.hooks.sees_polls(machine.memory)


def _controls(*steps: keys.Step) -> set[str]:
    held = (each.controls for each in steps if isinstance(each, keys.Hold | keys.HoldForReads))
    return {each.name for each in steps if isinstance(each, keys.Paddle)}.union(*held)


def _interrupts(text: list[keys.Step]) -> bool:
    return isinstance(text[0], keys.Interrupt)


def _has_no_keys(text: list[keys.Step]) -> bool:
    return not any(isinstance(step, keys.Key) for step in text)
