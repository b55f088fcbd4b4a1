"""Runs the program a frame at a time, at the Atari's speed, until the editor should hear of it."""

import time
from collections.abc import Callable

from harness.session import Atari
from harness.session.debugger.stops import Stop

_FRAME = 1 / 60
_MOST_LAG = 0.25
"""Seconds. A host that is further behind does not try to catch up."""
_PAUSE_FRAMES = 30
"""How long a pause waits for the statement to end. Machine code or a PAUSE may take longer."""
_FAST_SLICE = 10
"""Frames between two looks for a request, during the boot and with `fast`."""
_LONGEST_BOOT = 1200
"""Frames. A disk of machine code never reaches a line of BASIC."""


class Runner:
    """While `delay` is not None, call `advance` each time that it is over."""

    def __init__(self, atari: Atari, *, fast: bool) -> None:
        self._atari, self._debugger, self._fast = atari, atari.debugger, fast
        self._next: Callable[[int], Stop] | None = None
        self._due = 0.0
        self._pause_by: int | None = None
        self._has_booted = False
        self.waits_for_key = False
        """Whether there is nothing to do until the user sends input."""

    @property
    def delay(self) -> float | None:
        """Seconds until the next frame is due. None if only a request can change anything."""
        if self._next is None or self.waits_for_key:
            return None
        return max(self._due - time.monotonic(), 0)

    def start(self, how: Callable[[int], Stop]) -> None:
        """`how` is the debugger's `resume` or one of its steps."""
        self._next, self._pause_by = how, None
        self.wake()

    def wake(self) -> None:
        """Input has been sent."""
        self.waits_for_key = False

    def pause(self) -> None:
        if self._pause_by is None:
            self._pause_by = self._atari.frames + _PAUSE_FRAMES
        self._next = self._debugger.resume
        self._debugger.pause()
        self.wake()

    def advance(self) -> Stop | None:
        """Run one slice, and return the stop that ends the run, if there is one."""
        assert self._next
        machine = self._atari.engine.machine
        if machine.line() is not None or machine.frames >= _LONGEST_BOOT:
            self._has_booted = True
        how, self._next, before = self._next, self._debugger.resume, machine.frames
        is_paced = self._has_booted and not self._fast
        stop = how(1 if is_paced else _FAST_SLICE)
        if is_paced:
            due = self._due + (machine.frames - before) * _FRAME
            self._due = due if due > (now := time.monotonic()) - _MOST_LAG else now
        if stop.reason in ("frames", "input"):
            self.waits_for_key = stop.reason == "input" and machine.asking
            if not self._is_pause_overdue():
                return None
            self._debugger.cancel_step()
            stop = stop._replace(reason="pause", message="paused in the middle of this statement")
        self._next = None
        return stop

    def _is_pause_overdue(self) -> bool:
        if self._pause_by is None:
            return False
        return self.waits_for_key or (self._has_booted and self._atari.frames >= self._pause_by)
