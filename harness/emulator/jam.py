"""Finds the instruction at which the CPU has jammed.

A jam opens atari800's crash menu, from which the monitor cannot be reached. So the run is taken
back, and repeated one instruction at a time. The monitor prints the registers before each, and the
last that it printed are those at the jam. By then `frames` has cut the run down to a frame or less.
"""

from harness.emulator.monitor import Monitor, Registers
from harness.errors import Crash, EmulatorError

_STEPS_AN_EXCHANGE = 64
"""Memory is fetched after so many, which is far fewer than BASIC takes from a line to its USR."""
_MOST_STEPS = 40_000
"""More instructions than two frames can hold."""


def find(monitor: Monitor) -> Registers | None:
    """The registers at the jam that has ended the last run, or None if it cannot be repeated.

    The monitor is left closed, with the memory as it was just before.
    """
    if not monitor.can_take_back:
        return None
    try:
        monitor.take_back()
        monitor.break_at_line(None)
        for _ in range(_MOST_STEPS // _STEPS_AN_EXCHANGE):
            try:
                monitor.step(_STEPS_AN_EXCHANGE)
            except EmulatorError:
                _run_into_next_frame(monitor)
    except Crash:
        return monitor.registers
    except EmulatorError:
        pass
    finally:
        monitor.close()
    return None


def _run_into_next_frame(monitor: Monitor) -> None:
    """atari800 also dies if it shows a frame while stepping, which it does by the host's clock."""
    try:
        monitor.take_back()
        monitor.break_at_line(0)
        monitor.resume(2)
    except Crash as crash:
        raise EmulatorError(str(crash)) from None
    monitor.break_at_line(None)
