"""Counts frames, and ends a run at the very frame that was asked for.

The fast way is the clock hook, which stops the CPU by itself after up to 255 frames. It lives in
the OS's vertical blank, so a program can silence it: by switching that interrupt off, by putting
RAM in the ROM's place, or just by switching banks. The emulator's own frame clock then shows that
the run has gone too far. We take that run back, and go on the slow way, in which the monitor stops
at a scan line once a frame. Those stops take no emulated time, so both ways give the same run.

Most of a stop's cost is the round trip. So when nothing but scan lines has stopped the CPU for a
while, we ask for many frames at once, and take that back too if a hook turns out to have fired, or
an interpreter to have been loaded (see `takeover`).
"""

from contextlib import suppress

from harness.emulator import hooks, takeover
from harness.emulator.clock import BLANK_LINE
from harness.emulator.monitor import Monitor
from harness.errors import Crash

LONGEST_RUN = 255

_AFTER_THE_HOOK, _LAST_BLANK_LINE, _ABOVE_THE_PICTURE = BLANK_LINE + 2, 261, 7
_STRIDE = 32
"""How many scan-line stops go into one exchange."""
_TRIAL = 600
"""The fewest frames for which the hook must work again before we rely on it."""


class FrameCounter:
    """Runs one process, and says how many frames each run took."""

    def __init__(self, monitor: Monitor) -> None:
        self._monitor = monitor
        self.counted = 0
        """The vertical blanks of this process so far."""
        self.missed = 0
        """Those that the clock hook did not see."""
        self.line_stop = False
        """Whether the last run stopped at a scan line, and so not at a BRK."""
        self.may_overshoot = False
        """Whether to keep to the fast way even though a run cannot be taken back."""
        self._slow_until = 0
        self._quiet_stops, self._quiet_needed = 0, _STRIDE

    @property
    def is_slow(self) -> bool:
        can_mend = self._monitor.can_take_back_next or self.may_overshoot
        return self.counted < self._slow_until or not can_mend

    def run(self, frames: int, *, use_hook: bool = True) -> int:
        """Run to the next stop, for `frames` at most. Returns how many have passed.

        Without `use_hook`, the clock hook's BRK is never reached.
        """
        is_quiet = self._quiet_stops >= self._quiet_needed and self._monitor.can_take_back_next
        if self.is_slow and use_hook and is_quiet and frames > 2:
            return self._stride(min(frames - 1, _STRIDE))
        if self.is_slow or not use_hook:
            return self._run_slowly(is_last=frames == 1, use_hook=use_hook)
        monitor, frames = self._monitor, min(frames, LONGEST_RUN)
        monitor.break_at_line(None)
        monitor.write(hooks.COUNTER, bytes([256 - frames]))
        self.line_stop = False
        try:
            monitor.resume(frames + 1)
        except Crash:
            # The CPU may have jammed only after the frames were over.
            if not monitor.can_take_back:
                raise
        else:
            overshot = monitor.interrupted or self._blanks_over() > self.counted + frames
            if not (overshot and monitor.can_take_back):
                return self._count(started_at=256 - frames)
        monitor.take_back()
        self._distrust_the_hook()
        return self._run_slowly(is_last=frames == 1, use_hook=True)

    def _run_slowly(self, *, is_last: bool, use_hook: bool) -> int:
        monitor = self._monitor
        line = _next_line(monitor.beam[0], is_last=is_last)
        # The last frame ends at the hook if that works, just as it does on the fast way.
        started_at = 255 if is_last and use_hook else 0
        monitor.break_at_line(line)
        monitor.write(hooks.COUNTER, bytes([started_at]))
        monitor.resume(3)
        self.line_stop = monitor.beam[0] == line or monitor.interrupted
        self._quiet_stops = self._quiet_stops + 1 if self.line_stop else 0
        return self._count(started_at)

    def _stride(self, stops: int) -> int:
        monitor, lines = self._monitor, [self._monitor.beam[0]]
        for _ in range(stops):
            lines.append(_next_line(lines[-1], is_last=False))
        monitor.write(hooks.COUNTER, b"\0")
        with suppress(Crash):
            if monitor.resume_through(lines[1:]) and not takeover.is_near(monitor.memory):
                self.line_stop = True
                return self._count(started_at=0)
        monitor.take_back()
        self._quiet_stops, self._quiet_needed = 0, 2 * self._quiet_needed
        return self._run_slowly(is_last=False, use_hook=True)

    def go_frame_by_frame(self) -> None:
        """The hook is about to be silenced. This spares us taking a run back."""
        self._distrust_the_hook()
        self._quiet_stops = -_TRIAL

    def trust_the_hook(self) -> None:
        """What had silenced it has been mended."""
        self._slow_until = self._quiet_stops = 0

    def skip(self) -> None:
        """Leave out the frames that have passed outside `run`."""
        self.counted = self._blanks_over()

    def _blanks_over(self) -> int:
        return self._monitor.clock.times_at(BLANK_LINE + 1, self._monitor.beam[0])

    def _count(self, started_at: int) -> int:
        """On the line of the blank itself, only the hook can tell whether the frame has ended."""
        monitor = self._monitor
        by_hook = (monitor.memory[hooks.COUNTER] - started_at) % 256
        begun = monitor.clock.times_at(BLANK_LINE, monitor.beam[0])
        passed = min(max(self.counted + by_hook, self._blanks_over()), begun) - self.counted
        self.counted += passed
        if passed > by_hook:
            self.missed += passed - by_hook
            self._distrust_the_hook()
        return passed

    def _distrust_the_hook(self) -> None:
        # Taking a run back repeats all before it. Doubling the wait keeps that cost in proportion.
        self._slow_until = self.counted + max(_TRIAL, self.counted)


def _next_line(now: int, *, is_last: bool) -> int:
    """The scan line of the next stop.

    The monitor stops at every instruction of a line, so we take the line before this one, which
    is a whole frame away. Only lines outside the picture will do: within it, ANTIC can take all
    of a line's cycles, and the stop would not come.
    """
    if BLANK_LINE <= now <= _AFTER_THE_HOOK:
        return _ABOVE_THE_PICTURE
    if is_last:
        return _AFTER_THE_HOOK
    if 0 < now <= _ABOVE_THE_PICTURE or _AFTER_THE_HOOK < now <= _LAST_BLANK_LINE:
        return now - 1
    return _LAST_BLANK_LINE
