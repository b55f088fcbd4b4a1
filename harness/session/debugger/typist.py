"""Input from a person, who cannot know what the program will ask for.

It is given as a script's is: in order, each step when the program wants it. But a stray key in a
joystick game is never wanted, and all later moves would wait behind it for ever. So we do the
waiting here, a frame at a time, and hand the driver a step only when its moment has come. Once a
step is overdue, a later text may pass it: one that begins with BREAK or RESET at once, and one
without keys when the program looks at a control. The step itself keeps its place.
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

    def add(self, steps: list[keys.Step]) -> None:
        """Raises `ArgumentError` for a control that the machine lacks."""
        for name in _controls(*steps):
            controls.check(self._driver.machine, name)
        self._texts.append(steps)

    def steps(self) -> Iterator[keys.Step]:
        """Those of the oldest text, with any that pass them. It runs the machine between two."""
        for step in self._texts.popleft() if self._texts else ():
            if isinstance(step, keys.Key) or _controls(step):
                yield from self._wait_for_turn(step)
                if self._is_unseen:
                    self._driver.perform_now(step)
                    continue
            yield step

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

    def _take(self, text: list[keys.Step]) -> list[keys.Step]:
        self._texts.remove(text)
        return text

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
