"""Finds out whether a program deals before its first key, by starting it with other seeds."""

from contextlib import suppress
from typing import NamedTuple, Self

from atari import Screen, keys
from harness.emulator.setup import Setup
from harness.errors import ProgramError
from harness.programs import Loaded
from harness.session import Atari, atari_with

_VVTP, _STMTAB, _STARP, _RUNSTK = 0x86, 0x88, 0x8C, 0x8E
_SEEDS = (1, 2, 3, 4)


class Opening(NamedTuple):
    """How a program was started."""

    program: Loaded
    setup: Setup
    keys: str
    limit: int

    @classmethod
    def of(cls, atari: Atari) -> Self | None:
        """None for a machine that draws nothing, as its user decides all chance."""
        setup, program = atari.engine.machine.setup, atari.engine.program
        if program is None or not setup.draws:
            return None
        return cls(program, setup, atari.keys_pressed, atari.limit)

    def depends_on_chance(self) -> bool:
        with suppress(ProgramError, keys.KeysError):
            first, *others = _SEEDS
            seen = self._start(first)
            return any(self._start(seed) != seen for seed in others)
        return False

    def _start(self, seed: int) -> tuple[Screen, bytes]:
        """The screen and the values of all variables."""
        with atari_with(self.setup, seed * 7919) as atari:
            atari.limit = self.limit
            atari.run(self.program)
            atari.type(self.keys)
            word = atari.engine.machine.word
            tables = ((word(_VVTP), word(_STMTAB)), (word(_STARP), word(_RUNSTK)))
            return atari.screen, b"".join(atari.read(start, end - start) for start, end in tables)
