"""Finds out whether a program uses chance before its first key, as when it deals at the start.

`Lockstep.restart` goes back to that first key, so such a program would play the same deal every
time. To find out, the program is started on new machines with different seeds, and their screens
and variables are compared.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

from atari import Screen, keys
from atari.memory_map import RUNSTK, STARP, STMTAB, VVTP
from harness.emulator.setup import Setup
from harness.errors import ProgramError
from harness.programs import Loaded
from harness.session import Atari, atari_with

_SEEDS = (7919, 15838, 23757, 31676)


class Start(NamedTuple):
    """How a program was started, with any keys that it got before the `Lockstep` was made."""

    program: Loaded
    setup: Setup
    keys: str
    limit: int

    @classmethod
    def of(cls, atari: Atari) -> Self | None:
        """None if there is no program, or the display is off: such a sweep imposes all chance."""
        setup, program = atari.engine.machine.setup, atari.engine.program
        if program is None or not setup.draws:
            return None
        return cls(program, setup, atari.keys_pressed, atari.limit)

    def depends_on_chance(self) -> bool:
        """Whether the seed makes a difference. False if the program cannot be started again."""
        with suppress(ProgramError, keys.KeysError):
            first, *others = _SEEDS
            seen = self._first_state(first)
            return any(self._first_state(seed) != seen for seed in others)
        return False

    def _first_state(self, seed: int) -> tuple[Screen, bytes]:
        """The screen and the values of all variables, after a start with this seed."""
        setup = self.setup if self.setup.rnd is None else replace(self.setup, rnd=seed)
        with atari_with(setup, seed) as atari:
            atari.limit = self.limit
            atari.run(self.program, wait=not self.keys.startswith("{RND"))
            atari.type(self.keys)
            word = atari.engine.machine.word
            tables = ((word(VVTP), word(STMTAB)), (word(STARP), word(RUNSTK)))
            return atari.screen, b"".join(atari.read(start, end - start) for start, end in tables)
