"""Decides when to give input to an executable (an XEX).

Machine code that waits in the K: handler is seen, just as BASIC's GET is. Its polls are not. So
where `Driver` waits for a poll, this goes by time. A program gets a short while after it has loaded
and after each input. If it has not asked for a key by then, a copy of the machine runs ahead, to
see whether it is only slow: if the copy asks for one soon, or ends, the program is waited for.

A key that nobody has asked for is pressed as on a real keyboard: it goes to CH, and stays down for
a few frames, for programs that read POKEY or have their own handler for its interrupt.
"""

from contextlib import closing

from atari import keys
from atari.disk import executable_disk
from atari.errors import ArgumentError
from atari.memory_map import CH, DAUX1
from harness.emulator import key_interrupt
from harness.emulator.machine import NO_KEY, Machine
from harness.errors import ProgramError
from harness.session.driver import ANY_INPUT, KEYBOARD, Driver, Locks

# All of these are in frames.
_TO_START = 120
"""How long a program gets after the last sector that it has read."""
_TO_REACT = 30
"""How long it gets after input."""
_AHEAD = 600
"""How far the copy runs ahead."""
_DOWN = 6
"""How long a key or a control stays down, and then how long it stays up before the next."""


class ExecutableDriver(Driver):
    """Gives its input to a machine that runs an executable."""

    def __init__(self, machine: Machine, limit: int) -> None:
        super().__init__(machine, limit)
        self._has_started = machine.frames > 0
        """Whether the program has had its time to start, or the user has chosen that time."""
        self._polls = False
        """Whether a look ahead has shown it to ask for no key, and it has not asked since."""
        self._ignores_ch = False
        """Whether a look ahead has shown it to leave a key in CH."""
        self._rested_at = 0
        """The frame from which the last input counts as over."""
        self._key_up_at: int | None = None
        self.keys_too_late = 0
        """How many keys were pressed after the program had ended. No prompt shows them."""

    def restored(self, held: frozenset[str], locks: Locks) -> None:
        super().restored(held, locks)
        self._has_started, self._polls, self._ignores_ch = self.machine.frames > 1, False, False
        self._rested_at, self._key_up_at = 0, None
        if not self.holds_a_key:
            key_interrupt.key_up(self.machine)

    def at_prompt(self) -> bool:
        return self.machine.asking and executable_disk.has_ended(self.machine.memory)

    # Waiting

    def run_until_input(self, limit: int, watched: frozenset[int] = ANY_INPUT) -> bool:
        machine = self.machine
        end = machine.frames + limit
        if self._key_up_at is not None and self._key_up_at <= end:
            super().run_until_input(self._key_up_at - machine.frames, watched)
            self._release_key()
        if is_asking := super().run_until_input(end - machine.frames, watched):
            self._has_started, self._polls = True, False
            self._release_key()
        return is_asking

    def run_frames(self, count: int) -> None:
        machine = self.machine
        end, self._has_started = machine.frames + count, True
        if self._key_up_at is not None and self._key_up_at <= end:
            super().run_frames(max(self._key_up_at - machine.frames, 0))
            self._release_key()
        super().run_frames(end - machine.frames)

    def wait(self, limit: int | None = None, watched: frozenset[int] = ANY_INPUT) -> None:
        """With a `limit`, or with nothing `watched`, only a request for a key will do."""
        if limit is not None or not watched:
            super().wait(limit, watched)
            return
        self._let_start()
        if self.run_until_input(_TO_REACT) or self._polls:
            return
        self._polls = not (self._would_ask() and self.run_until_input(_AHEAD))

    def wait_until_wanted(self, watched: frozenset[int] = ANY_INPUT) -> None:
        machine = self.machine
        if not self._has_started:
            self._let_start()
            if watched == KEYBOARD:
                self.wait()
        if self.run_until_input(self._rested_at - machine.frames) or watched != KEYBOARD:
            return
        if not (self._ignores_ch or self._is_key_taken_within(_TO_REACT)):
            self._ignores_ch = not (self._would_take_key() and self._is_key_taken_within(_AHEAD))

    def _let_start(self) -> None:
        machine, sector = self.machine, None
        since, end = machine.frames, machine.frames + self.limit
        while not self._has_started and machine.frames < min(since + _TO_START, end):
            self.run_until_input(_TO_REACT)
            if sector != (sector := machine.word(DAUX1)):
                since = machine.frames
        self._has_started = True

    def _is_key_taken_within(self, frames: int) -> bool:
        machine = self.machine
        end = machine.frames + frames
        while machine.memory[CH] != NO_KEY and machine.frames < end:
            self.run_until_input(_DOWN)
        return machine.memory[CH] == NO_KEY

    def _would_ask(self) -> bool:
        """Whether the program, left alone, soon asks for a key, ends or fails."""
        with closing(self._copy()) as copy:
            try:
                copy.run(_AHEAD)
            except ProgramError:
                return True
            return copy.asking or copy.unraised is not None

    def _would_take_key(self) -> bool:
        with closing(self._copy()) as copy:
            try:
                copy.run(_AHEAD)
            except ProgramError:
                return True
            return copy.memory[CH] == NO_KEY

    def _copy(self) -> Machine:
        copy = Machine(self.machine.setup, self.machine.image(), self.machine.seed)
        copy.hurry()
        return copy

    # Input

    def perform_now(self, step: keys.Step) -> None:
        if isinstance(step, keys.HoldForReads) and step != keys.UNTIL_INPUT:
            raise ArgumentError(
                f"{step}: pyatari cannot see when an executable (XEX) reads a control;"
                " give frames, as in {STICK0 LEFT 30}"
            )
        super().perform_now(step)
        if step == keys.Interrupt("RESET"):
            self._has_started = self._polls = self._ignores_ch = False

    def _press(self, key: keys.Key) -> None:
        machine = self.machine
        was_asking = machine.asking
        self.keys_too_late += self.at_prompt()
        self._store_by_interrupt(key)
        self._rested_at = machine.frames + 2 * _DOWN
        if not (was_asking or self.holds_a_key):
            key_interrupt.key_down(machine, key.code)
            self._key_up_at = machine.frames + _DOWN

    def _release_key(self) -> None:
        if self._key_up_at is not None:
            self._key_up_at = None
            if not self.holds_a_key:
                key_interrupt.key_up(self.machine)

    def show_paddle(self, paddle: keys.Paddle) -> None:
        self.run_until_input(_DOWN)

    def _tap(
        self, pressed: frozenset[str], about_to_read: int | None, released: frozenset[str]
    ) -> None:
        self.run_frames(_DOWN)
        self._rested_at = self.machine.frames + _DOWN
