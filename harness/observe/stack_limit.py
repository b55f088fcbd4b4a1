"""``run --max-stack``: fails a run in which too many GOSUBs and FOR loops are open at once."""

from harness.emulator.machine import Machine, Observer
from harness.errors import ProgramError
from harness.session import stack
from harness.session.driver import Driver


class StackTooDeep(ProgramError):
    """More GOSUBs and loops are open than the limit allows."""


class StackLimit(Observer):
    """Looks once a frame, and whenever the program asks for a key."""

    every = 1

    def __init__(self, most: int) -> None:
        self._most = most

    def frame(self, machine: Machine) -> None:
        if machine.line() is not None and stack.is_deeper_than(machine, self._most):
            machine.unraised = machine.unraised or StackTooDeep(
                f"more than {self._most} GOSUBs and FOR loops are open at {machine.place()}"
            )

    def asked(self, machine: Machine) -> None:
        self.frame(machine)

    def check_last(self, driver: Driver) -> None:
        """Look once more, since a run can end between two frames. Raises `StackTooDeep`."""
        self.frame(driver.machine)
        driver.raise_fault()
