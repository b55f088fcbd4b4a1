"""A function that can be suspended anywhere inside, and go on later.

The driver gives input in long methods, such as "hold FIRE until the program has looked". A
breakpoint may come in the middle of one, and the run must then go on exactly as it would have. So
the method runs in a thread of its own, which serves only as a second stack: of that thread and its
caller, one always waits for the other.
"""

import threading
from collections.abc import Callable


class _Cancelled(BaseException):
    """Unwinds a task. It is no `Exception`, so nothing on the way catches it."""


class Task:
    """`work` begins at the first `advance`."""

    def __init__(self, work: Callable[[], object]) -> None:
        self.is_done = False
        self._work = work
        self._thread = threading.Thread(target=self._run, name="pyatari debugger", daemon=True)
        self._may_run, self._has_yielded = threading.Semaphore(0), threading.Semaphore(0)
        self._is_cancelled = self._ends_at_check = False
        self._raised: BaseException | None = None

    @property
    def is_current(self) -> bool:
        """Whether the caller is the task itself."""
        return threading.current_thread() is self._thread

    def advance(self) -> None:
        """Let it run until it is suspended or done. Raises what it raises."""
        try:
            if self._thread.ident is None:
                self._thread.start()
            self._may_run.release()
            self._has_yielded.acquire()
        except BaseException:  # such as Ctrl-C
            self.cancel()
            raise
        if self._raised:
            raise self._raised

    def cancel(self) -> None:
        """Unwind it from where it is suspended, or else from its next `check`."""
        self._is_cancelled = True
        self._may_run.release()
        if self._thread.is_alive():  # Ctrl-C may have come while it was being started
            self._thread.join()

    def end_at_next_check(self) -> None:
        """Unlike `cancel`, this lets it finish what it was suspended in."""
        self._ends_at_check = True

    def suspend(self) -> None:
        """For the task: return from `advance`, and wait for the next."""
        self._has_yielded.release()
        self._may_run.acquire()
        if self._is_cancelled:
            raise _Cancelled

    def check(self) -> None:
        """For the task: end here if it has been told to."""
        if self._is_cancelled or self._ends_at_check:
            raise _Cancelled

    def _run(self) -> None:
        self._may_run.acquire()
        try:
            if not self._is_cancelled:
                self._work()
        except _Cancelled:
            pass
        except BaseException as error:
            self._raised = error
        finally:
            self.is_done = True
            self._has_yielded.release()
