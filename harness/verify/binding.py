"""What ``pyatari verify`` needs to know of a game, beyond what `Lockstep` does."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, ClassVar

from atari import Screen
from harness.verify.lockstep import Game, S
from harness.verify.sweep import Sweep


class Binding(Game[S]):
    """A game that ``pyatari verify`` knows. Its module calls it ``GAME``."""

    rule_sets: ClassVar[tuple[str, ...]] = ("standard",)
    keys: ClassVar[str] = "{ENTER}"
    """The game's keys, as `Atari.type` takes them. One named twice is pressed twice as often."""
    strays: ClassVar[str] = "09AZaz *,.?@{ESC}{TAB}{UP}{LEFT}{BACKSPACE}{CLEAR}{CTRL-M}⟦1A⟧"
    """More keys for ``--hands sequences``. The model must know what they do, if anything."""

    def __init__(self, rules: str = "standard") -> None:
        self.rules = rules

    def may_press(self, state: S, key: str) -> bool:
        """Whether a sequence may press `key` now. Refuse one that leaves the program."""
        return True

    def offer(self, state: S, random: Random) -> Mapping[str, Any] | None:
        """Settings that a sequence may `impose` now. JSON must be able to hold them."""
        return None

    def answers(self) -> Iterator[Screen | str]:
        """What the model makes of its fixed examples. A record knows the model by these."""
        raise NotImplementedError(f"{type(self).__name__} has no examples, so it has no records")

    @abstractmethod
    def tour(self) -> Sweep:
        """The default check: short, and visiting every rule."""

    @abstractmethod
    def whole_hands(self, count: int) -> Sweep:
        """Hands as a person would play them, with the program's own chance."""

    @abstractmethod
    def sweeps(self) -> Mapping[str, Sweep]:
        """The sweeps that ``--hands`` can name."""
