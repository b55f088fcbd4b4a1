"""The two ways to keep a moment of a machine: a quick `Mark`, and a whole `SavedMachine`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from harness.emulator.chance import Chance
from harness.emulator.hooks import Hooks
from harness.emulator.monitor import Registers
from harness.emulator.setup import Setup
from harness.emulator.surroundings import Surroundings
from harness.errors import BasicError


class StopState(NamedTuple):
    """How far a machine has come, as far as its memory does not say."""

    asking: bool = False
    polled: int | None = None
    error: BasicError | None = None
    reporting: bool = False
    has_left: bool = False
    chance: Chance | None = None
    statement: int | None = None
    printed: bytes = b""
    further_inputs: frozenset[int] = frozenset()
    key_code: int | None = None


class Mark(NamedTuple):
    """A point to `rewind` to. Unlike a `SavedMachine`, it is quick and can be mid-frame."""

    ram: bytes
    registers: Registers
    stop_state: StopState
    surroundings: Surroundings
    bank: int | None = None
    """PORTB, under an interpreter that switches the OS out."""

    @property
    def allows_bulk(self) -> bool:
        """Whether keys can be pressed from here in bulk, where a run gets a key code and no more.

        It must already wait for one, and need neither values of RND nor its bank put back.
        """
        return self.stop_state.asking and not self.stop_state.chance and self.bank is None


@dataclass(frozen=True)
class SavedMachine:
    """The whole machine at the end of a frame, and its disk."""

    setup: Setup
    hooks: Hooks = field(repr=False)
    state: bytes = field(repr=False)
    disk: bytes = field(repr=False)
    frames: int
    missed: int
    """Those of the frames that the clock hook did not see."""
    line: int | None
    """The scan line, if the clock hook had stopped the CPU."""
    stop_state: StopState
    sound: bytes = field(default=b"", repr=False)
    """What its `SoundLog` has saved."""
