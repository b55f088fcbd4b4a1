"""Decides when to send each key or joystick move.

A program asks for input in one of two ways. GET and INPUT wait in the OS, which the machine shows
as `asking`. Or it polls, with PEEK(764), STICK or STRIG, which the machine shows as `polled`. The
driver runs the machine until one of these happens, and only then gives the input, so no key is
lost and no run depends on the host's speed. It also raises the faults that the machine has seen.

To see a poll costs the program a few cycles, and stored seeds depend on there being none for the
paddles and the keyboard's registers. So those *further* inputs count only once a step has used
them, or if the program wants nothing else.
"""

from collections.abc import Set
from contextlib import suppress
from typing import NamedTuple

from atari import atascii, keys
from atari.errors import ArgumentError
from atari.memory_map import BRKKEY, CH, ICIDNO, INVFLG, POKMSK, PORTB, SHFLOK, STMTAB, VVTP
from harness.emulator import controls, key_interrupt
from harness.emulator.machine import NO_KEY, Machine, OutOfFrames
from harness.emulator.probe import reads_a_command
from harness.emulator.saved import Mark
from harness.errors import BasicError, Crash, Hang
from harness.session import display, resident

KEYBOARD = frozenset({CH})
ANY_INPUT = KEYBOARD | controls.USUAL

_CONSOLE = frozenset(keys.CONSOLE)
_NEEDS_ESC = bytes(
    [*range(0x1B, 0x20), *range(0x7D, 0x80), *range(0x9C, 0xA0), *range(0xFD, 0x100)]
)
_ENDS_LINE = {keys.named(name).code for name in ("ENTER", "SHIFT-ENTER", "CTRL-ENTER", "CTRL-3")}

# All of these are in frames.
_KEY_LASTS = 30
"""A program that polls need not clear CH. After this long, we take it to have seen the key."""
_GRACE = 600
"""We cannot tell when machine code reads the keyboard. If a program calls USR and asks for no key
in this long, the next key is pressed anyway."""
_BEFORE_INTERRUPTING = 60
"""How long after the last key BREAK or RESET is pressed, if the program wants no input."""
_TAP, _LONGEST_TAP = 6, 120
"""How long a button is held, and how much longer at most for a program that has not looked."""
_LOOK = 30
"""The time between looks at whether BASIC is running a program, whose text we can then read."""
_TO_REPORT = 90
"""How long BASIC may take to print an error and its prompt. A broken screen can prevent both."""

_KEYS_A_PROCESS = 8000
"""atari800's monitor keeps every command, so the process is replaced now and then."""


Locks = tuple[tuple[int, int, int], ...]
"""The address of each lock that is set for the last key, its value, and its value before."""


class Bookmark(NamedTuple):
    """A machine's mark, and the input that was under way then."""

    mark: Mark
    held: frozenset[str]
    locks: Locks
    key_age: int


class _Poll(NamedTuple):
    """A read of a control. If two are equal, the program has only idled between them."""

    address: int | None
    line: int | None
    variables: bytes


class Driver:
    """Gives one machine its input. `limit` is how many frames a program may take to want some."""

    def __init__(self, machine: Machine, limit: int) -> None:
        self.machine, self.limit = machine, limit
        self.held: frozenset[str] = frozenset()
        self.locks: Locks = ()
        self._last_key = self._keys = 0
        self._gives_keys_unasked = False
        self._tapped: frozenset[str] = frozenset()
        self._poll_while_held: _Poll | None = None
        """Where the program may be waiting for the end of the last tap."""
        self._turned: dict[int, int] = {}
        """For each paddle, the machine's cycle at which it was last turned."""

    def restored(self, held: frozenset[str], locks: Locks) -> None:
        """The machine has gone back to a moment at which things stood so."""
        self.held, self.locks, self._poll_while_held = held, locks, None
        self._last_key, self._turned = min(self._last_key, self.machine.frames), {}

    def bookmark(self) -> Bookmark:
        age = self.machine.frames - self._last_key
        return Bookmark(self.machine.mark(), self.held, self.locks, age)

    def go_back(self, bookmark: Bookmark) -> None:
        if self.held != bookmark.held:
            self.set_held(bookmark.held)
        self.machine.rewind(bookmark.mark)
        self._poll_while_held, self._turned = None, {}
        self.locks, self._last_key = bookmark.locks, self.machine.frames - bookmark.key_age

    # Waiting

    def run_until_input(self, limit: int, watched: frozenset[int] = ANY_INPUT) -> bool:
        """Run until the program wants such input, or for `limit` frames. Raises `BasicError`."""
        machine = self.machine
        self.raise_fault()
        if machine.asking:
            return True
        end = machine.frames + limit
        if machine.further_inputs and watched == ANY_INPUT:
            watched |= machine.further_inputs
        while not (machine.asking or self._polls_for(watched)):
            if machine.frames >= end:
                return False
            machine.run(end - machine.frames, watched)
            self.raise_fault()
        self._unlock_if_read()
        return True

    def wait(self, limit: int | None = None, watched: frozenset[int] = ANY_INPUT) -> None:
        limit = self.limit if limit is None else limit
        if watched == ANY_INPUT:
            is_wanted = self._run_until_any_input(limit)
        else:
            is_wanted = self.run_until_input(limit, watched)
        if not is_wanted:
            reads = resident.may_read(self.machine) if watched == KEYBOARD else frozenset()
            hint = "; to see a key, it may need {HOLD A 30}" if reads & controls.KEY_DOWN else ""
            raise Hang(
                f"the program did not ask for a key within {limit:,} frames{self.place()}{hint}"
            )

    def _run_until_any_input(self, limit: int) -> bool:
        """Further inputs count once the program has run a while, if its text has no others.

        If it has others too, they count when the only choice left is to call it hung.
        """
        machine, looks = self.machine, 0
        end = machine.frames + limit
        while looks < 2 and machine.frames + _LOOK < end:
            if self.run_until_input(_LOOK):
                return True
            looks += machine.line() is not None
        if looks == 2 and not (reads := resident.may_read(machine)) & ANY_INPUT:
            machine.further_inputs |= controls.FURTHER.intersection(reads)
        if self.run_until_input(end - machine.frames):
            return True
        reads = resident.may_read(machine)
        if looks < 2 or not (new := controls.FURTHER.intersection(reads) - machine.further_inputs):
            return False
        machine.further_inputs |= new
        return self.run_until_input(_LONGEST_TAP)

    def show_release(self) -> None:
        """If the program only waits for the last tap to end, let it see that, and `wait` again.

        `wait` does not do this by itself, as that would change what stored seeds give.
        """
        while_held, self._poll_while_held = self._poll_while_held, None
        if while_held and while_held == self._poll():
            self.machine.polled = None
            self.wait()

    def run_frames(self, count: int) -> None:
        machine = self.machine
        end, self._poll_while_held = machine.frames + count, None
        if key := next(filter(None, map(keys.held_key, self.held)), None):
            self._run_with_key_down(key, end)
        if not machine.asking:
            machine.run(end - machine.frames)
            self._unlock_if_read()
        self.raise_fault()
        machine.run(end - machine.frames)
        self.raise_fault()

    def _run_with_key_down(self, key: keys.Key, end: int) -> None:
        """The OS repeats the key by itself, but while it waits for one we would not see that."""
        machine = self.machine
        while machine.frames < end:
            self.raise_fault()
            if machine.asking and not key.silent and controls.take_repeat(machine):
                self._store(key)
            machine.run(1)
            self._unlock_if_read()

    def raise_fault(self) -> None:
        """Raise what the program has done wrong, once. BASIC may first finish its message."""
        machine = self.machine
        if (fault := machine.unraised) is None:
            return
        if isinstance(fault, BasicError):
            end = machine.frames + _TO_REPORT
            with suppress(OutOfFrames, Crash):
                while machine.reporting and machine.frames < end:
                    machine.run(end - machine.frames)
            self._unlock_if_read()
        machine.unraised = None
        raise fault.with_traceback(None)

    def _poll(self) -> _Poll:
        machine = self.machine
        variables = bytes(machine.memory[machine.word(VVTP) : machine.word(STMTAB)])
        return _Poll(machine.polled, machine.line(), variables)

    def _polls_for(self, watched: frozenset[int]) -> bool:
        polled = self.machine.polled
        # Where an 800 has two more joysticks, an XL has its memory control.
        if polled == PORTB and self.machine.setup.machine == "xl":
            return False
        return polled in watched and (polled in controls.FURTHER or not self._key_is_new())

    def _key_is_new(self) -> bool:
        machine = self.machine
        return machine.memory[CH] != NO_KEY and machine.frames < self._last_key + _KEY_LASTS

    def _unlock_if_read(self) -> None:
        if self.locks and self.machine.memory[CH] == NO_KEY:
            self._unlock()

    def wait_until_wanted(self, watched: frozenset[int] = ANY_INPUT) -> None:
        """Wait for the program to want this input, as far as that can be seen."""
        machine = self.machine
        if machine.asking or self.run_until_input(min(_KEY_LASTS, self.limit), watched):
            self._gives_keys_unasked = False
            return
        if machine.hooks.sees_polls(machine.memory) and not resident.calls_usr(machine):
            self.wait(watched=watched)
        elif not self._gives_keys_unasked:
            self._gives_keys_unasked = not self.run_until_input(_GRACE, watched)

    def place(self) -> str:
        """The end of a message, which says where the program is."""
        place = self.machine.place()
        return f"; it is at {place}" if place else ""

    def at_prompt(self) -> bool:
        """Whether it is BASIC itself that waits for a key, and not the program."""
        machine = self.machine
        return machine.asking and machine.memory[ICIDNO] == 0 and reads_a_command(machine)

    # Input

    def perform(self, step: keys.Step) -> None:
        """Wait for the right moment, and do it. What follows is not waited for."""
        match step:
            case keys.Key():
                if self._keys >= _KEYS_A_PROCESS:
                    self._keys = 0
                    self.machine.renew()
                self.wait_until_wanted(KEYBOARD)
            case keys.Interrupt():
                idle = self.machine.frames - self._last_key
                self.run_until_input(max(_BEFORE_INTERRUPTING - idle, 0))
            case keys.Paddle():
                self.expect({step.name})
                if self._turned.get(step.number) == self.machine.cycles:
                    self.show_paddle(step)  # or its last position would never be seen
                self.wait_until_wanted()
            case keys.Hold() if step.controls:
                self.expect(step.controls)
                self.wait_until_wanted()
                # Or two taps would run into one. The console keys share a register.
                on_console = step.frames is None and (step.controls | self._tapped) <= _CONSOLE
                if step.controls == self._tapped or on_console:
                    self.show_release()
        self.perform_now(step)

    @property
    def holds_a_key(self) -> bool:
        return any(name.startswith(keys.HELD) for name in self.held)

    def expect(self, names: Set[str]) -> None:
        """These controls are about to be used, so from now on to read them is to want input."""
        for name in names:
            controls.check(self.machine, name)
            self.machine.further_inputs |= controls.addresses(name) & controls.FURTHER
            if name.startswith(("PADDLE", "PTRIG")):
                self.machine.further_inputs |= controls.PADDLES | controls.PADDLE_TRIGGERS

    def show_paddle(self, paddle: keys.Paddle) -> None:
        """Let the program read a paddle that has just been turned, if it soon does."""
        self.run_until_input(_LONGEST_TAP, controls.addresses(paddle.name))
        self.machine.polled = None

    def _turn(self, paddle: keys.Paddle) -> None:
        """No time passes, so several paddles can be turned before the same read."""
        machine, about_to_read = self.machine, self.machine.polled
        others = (name for name in self.held if not name.startswith(f"PADDLE{paddle.number}"))
        self.set_held(frozenset({*others, paddle.name}))
        machine.polled, self._turned[paddle.number] = about_to_read, machine.cycles

    def perform_now(self, step: keys.Step) -> None:
        """Do it whether or not the program wants input."""
        match step:
            case keys.Key():
                self._press(step)
            case keys.Interrupt("RESET"):
                self.machine.reset()
            case keys.Interrupt():
                if self.machine.memory[POKMSK] & 0x80:
                    self.interrupt()
            case keys.Hold():
                self._hold_for(step)
            case keys.HoldForReads():
                self._hold_for_reads(step)
            case keys.Paddle():
                self._turn(step)
            case keys.NextRnd():
                self.machine.choose([step.millionths])

    def interrupt(self) -> None:
        """BREAK, even if the program has switched that key off."""
        self.machine.write(BRKKEY, b"\0")
        self.machine.asking, self.machine.polled = False, None

    def _press(self, key: keys.Key) -> None:
        self._store(key)

    def _store_by_interrupt(self, key: keys.Key) -> None:
        """As `_store`, but a program's own handler of that interrupt gets the key instead."""
        machine, was_asking = self.machine, self.machine.asking
        self._store(key)
        if not was_asking and key_interrupt.has_own_handler(machine):
            machine.write(CH, bytes([NO_KEY]))
            key_interrupt.call_handler(machine)

    def _store(self, key: keys.Key) -> None:
        """Put the key's code in CH, as the keyboard's interrupt would."""
        machine = self.machine
        self._unlock()
        self._last_key, self._keys, machine.polled = machine.frames, self._keys + 1, None
        if key.code in _ENDS_LINE:
            machine.error = None
        machine.write(CH, bytes([key.code]))
        if key.silent and machine.asking:
            # The OS keeps a key such as CAPS to itself, and goes on waiting.
            machine.run(3)
            return
        machine.asking = False
        # Lower case and inverse are locks, not keys: they are held only until the OS has read.
        for wanted, lock, value in ((key.lower, SHFLOK, 0), (key.inverse, INVFLG, 0x80)):
            if wanted:
                self.locks = (*self.locks, (lock, value, machine.memory[lock]))
                machine.write(lock, bytes([value]))

    def _unlock(self) -> None:
        locks, self.locks = self.locks, ()
        for lock, value, before in locks:
            if self.machine.memory[lock] == value:
                self.machine.write(lock, bytes([before]))

    def type_line(self, line: bytes) -> None:
        """Give the screen editor exactly these characters, and RETURN."""
        self.wait_until_wanted(KEYBOARD)
        if len(line) > (room := display.line_room(self.machine.memory)):
            raise ArgumentError(
                f"the screen editor takes {room} characters a line, not {len(line)}"
            )
        for byte in line + bytes([atascii.EOL]):
            if byte in _NEEDS_ESC:
                self.perform(keys.named("ESC"))
            locked = self.machine.memory[SHFLOK] == keys.SHIFT
            shifted = ord("A") <= byte <= ord("Z") and not locked
            self.perform(keys.named(f"SHIFT-{chr(byte)}") if shifted else keys.for_byte(byte))

    def set_held(self, held: frozenset[str]) -> None:
        """Make just these controls stay as they say: sticks, buttons, paddles and a key."""
        if len(down := sorted(name for name in held if name.startswith(keys.HELD))) > 1:
            names = " and ".join(name.removeprefix(keys.HELD) for name in down)
            raise ArgumentError(f"the Atari sees only one key at a time, so not {names}")
        self.expect(held)
        before, self.held = self.held, held
        controls.apply(self.machine, held, before)
        self.machine.polled = None
        for key in filter(None, map(keys.held_key, held - before)):
            self._store_by_interrupt(key)

    def _hold_for(self, step: keys.Hold) -> None:
        if not step.controls:
            self.run_frames(step.frames or 0)
            return
        before, machine = self.held, self.machine
        about_to_read = machine.polled
        self.set_held(before | step.controls)
        try:
            if step.frames is None:
                self._tap(step.controls, about_to_read, released=before)
            else:
                self.run_frames(step.frames)
        finally:
            if machine.is_on:
                self.set_held(before)

    def wait_for_read(self) -> None:
        """Run until the program asks for a key or is about to read any input, even the last key."""
        self._last_key, self._poll_while_held = -_KEY_LASTS, None
        self.wait()

    def _hold_for_reads(self, step: keys.HoldForReads) -> None:
        """It ends just before the read after the last, or sooner if the program asks for a key."""
        before, machine = self.held, self.machine
        self.expect(step.controls)
        self.wait_for_read()
        has_key = any(map(keys.held_key, step.controls))
        if (machine.asking and not has_key) or not step.reads:
            return
        self.set_held(before | step.controls)
        self._last_key = -_KEY_LASTS  # so that each read counts, even that of the key
        try:
            for _ in range(step.reads):
                machine.polled = None
                self.wait()
        finally:
            if machine.is_on:
                about_to_read = machine.polled
                self.set_held(before)
                machine.polled = about_to_read

    def _tap(
        self, pressed: frozenset[str], about_to_read: int | None, released: frozenset[str]
    ) -> None:
        """Hold `pressed` for a few frames, and then until the program looks, however slow it is.

        If it has looked and gone on to other work, it must not find the same tap at its next look.
        """
        machine, looks = self.machine, []
        first_line = machine.line()
        places = machine.logged_addresses = frozenset().union(*map(controls.addresses, pressed))
        machine.was_read = about_to_read in places
        try:
            for frame in range(_TAP):
                self.run_frames(1)
                if machine.was_read:
                    looks.append(frame)
                machine.was_read = False
        finally:
            machine.logged_addresses = frozenset()
        # If it read the control only in one brief burst, and has moved on, release it now.
        if looks and looks[-1] - looks[0] <= 1 and looks[-1] < _TAP - 1:
            self.set_held(released)
        self.run_until_input(_LONGEST_TAP, places)
        poll = self._poll()
        self.run_frames(1)
        if poll.address in places and poll.line != first_line and self.held != released:
            self._tapped, self._poll_while_held = pressed, poll
