"""Plays cases that differ only in a few bytes, with little work outside the emulator.

`BulkLockstep` sets each case up in a copy of the machine's memory, and moves all of that memory to
the emulator and back. Here a case is an opening, a few bytes to write and a key. The emulator keeps
each opening's memory, and sends back only the screen and the OS's variables.

The check is the same: the game's own `step` and `view` give every screen, and every cell is
compared. Only `Game.impose` is left out, for the sweep's `Shortcut`. The first and the last
case of each exchange do both, to learn where the bytes go and to see that the two agree.

Whatever does not fit raises `NotQuick`, and the batch is then played by a `BulkLockstep`.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, NoReturn

from atari import Screen
from atari.memory_map import CH, DINDEX, SAVMSC
from harness.emulator.cursors import has_window
from harness.errors import ProgramError, with_remark
from harness.session import Atari
from harness.verify.bulk import BulkLockstep, plain_key
from harness.verify.lockstep import Game, Position, S

Shortcut = Callable[..., tuple[Any, bytes]]
"""`Game.impose` without the machine: from a state and settings, the new state and the bytes that
`impose` would write. They must always go to the same address."""

_SCREEN_SIZE = len(Screen().cells)


class NotQuick(Exception):
    """A `QuickLockstep` cannot judge a case, and is of no further use."""


class _Case(NamedTuple, Generic[S]):
    """An opening, and what has been imposed on it."""

    opening: Position[S]
    settings: dict[str, Any]
    state: S
    data: bytes


class _NoMachine:
    """Stands for the session in `Game.chance`, as a case's memory is not there to be read."""

    def __getattr__(self, name: str) -> NoReturn:
        raise NotQuick


class QuickLockstep(BulkLockstep[S]):
    """For cases of one `restart`, one `impose` and a last key, which leave `atari` alone."""

    capacity = 128

    def __init__(self, atari: Atari, game: Game[S], shortcut: Shortcut) -> None:
        super().__init__(atari, game)
        self._shortcut, self._machine = shortcut, atari.engine.machine
        self._opening: str | None = None
        """That of the present case, from its `restart` to its `impose`."""
        self._case: _Case[S] | None = None
        """The present case, from its `impose` to its `queue`."""
        self._cases: list[tuple[_Case[S], str, int]] = []
        """Those that are queued, each with its key's name and code."""
        self._is_in_opening = False

    @property
    def waiting(self) -> int:
        return len(self._cases)

    def press(self, key: str) -> None:
        if not self._is_in_opening:
            raise NotQuick
        super().press(key)

    def restart(self, opening: str = "") -> None:
        if self._is_in_opening:  # `Lockstep.restart` has come back for the opening's first keys
            super().restart(opening)
            return
        if opening not in self._positions:
            self._is_in_opening = True
            super().restart(opening)
            self._is_in_opening = False
        self._opening, self._case, self.state = opening, None, self._positions[opening].state

    def impose(self, **settings: Any) -> None:
        opening, self._opening = self._opening, None
        if opening is None:
            raise NotQuick
        try:
            self.state, data = self._shortcut(self.state, **settings)
        except ValueError:
            raise NotQuick from None
        self._case = _Case(self._positions[opening], settings, self.state, data)

    def queue(self, key: str) -> None:
        case, self._case, plain = self._case, None, plain_key(key)
        if case is None or plain is None or not case.opening.bookmark.mark.allows_bulk:
            raise NotQuick
        self._cases.append((case, plain.name, plain.code))

    def press_queued(self) -> list[Screen]:
        cases, self._cases = self._cases, []
        address = self._address_of(cases[0][0])
        if self._address_of(cases[-1][0]) != address:
            raise NotQuick
        shown, game = self._screens_after(cases, address), self.game
        no_machine: Any = _NoMachine()
        # Each stage is done for all cases in turn, which keeps the processor's caches warm.
        try:
            states = [
                game.step(case.state, key, game.chance(no_machine, case.state, key))
                for case, key, _ in cases
            ]
            expected = [game.view(state) for state in states]
        except (ProgramError, ValueError):  # the ordinary way knows whose fault that is
            raise NotQuick from None
        for (case, key, _), state, screen, due in zip(cases, states, shown, expected, strict=True):
            if screen != due:
                if self._address_of(case) != address:
                    raise NotQuick
                self.state, self.moves = state, [*case.opening.moves, case.settings, key]
                # `Job.play` shows this only if the ordinary way finds nothing.
                found = self.divergence("the screens differ, but did not when it was played again")
                found.shown = screen
                raise found
        self.compared += len(shown)
        self.shown = shown[-1]
        return shown

    def _address_of(self, case: _Case[S]) -> int:
        """Where the case's bytes go. The ordinary `impose` must write only them, and agree."""
        self._go_to(case.opening)
        super().impose(**case.settings)
        ram, data = case.opening.bookmark.mark.ram, case.data
        after = self._machine.memory[: len(ram)]
        address = after.find(data, CH + 1)
        patched = ram[:address] + data + ram[address + len(data) :]
        if address < 0 or not data or after != patched or self.state != case.state:
            raise NotQuick
        if self._machine.chance:  # `impose` has chosen values of RND
            raise NotQuick
        return address

    def _screens_after(self, cases: list[tuple[_Case[S], str, int]], address: int) -> list[Screen]:
        """Press the keys. Each must lead to a request for the next, on one GRAPHICS 0 screen."""
        start = self._machine.word(SAVMSC)
        if start + _SCREEN_SIZE > len(self._machine.memory):
            raise NotQuick
        presses = [(case.opening.bookmark.mark, code, case.data) for case, _, code in cases]
        try:
            stops = self._machine.glimpse_each(presses, address, range(start, start + _SCREEN_SIZE))
        except ProgramError as error:
            remark = f", in one of the last {len(cases)} cases"
            raise self.divergence(with_remark(error, remark)) from error
        screens, pointer = [], start.to_bytes(2, "little")
        for seen in stops:
            if not seen or seen[DINDEX] or has_window(seen) or not seen.startswith(pointer, SAVMSC):
                raise NotQuick
            screens.append(Screen.from_memory(seen[-_SCREEN_SIZE:]))
        return screens
