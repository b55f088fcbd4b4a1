"""What ``pyatari verify`` needs to know of a game, beyond what `Lockstep` does."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, Self

from atari import Screen
from harness.verify import fingerprint
from harness.verify.lockstep import Game, S
from harness.verify.sweep import Sweep


class Binding(Game[S]):
    """A `Game` with its own sweeps and keys, which ``pyatari verify`` can check unaided.

    `rules` is one of `rule_sets`.
    """

    rule_sets: tuple[str, ...] = ("standard",)
    """What ``--rules`` may name."""
    keys: str = "{ENTER}"
    """The game's keys, as `Atari.type` takes them. One named twice is pressed twice as often."""
    strays: str = "09AZaz *,.?@{ESC}{TAB}{UP}{LEFT}{BACKSPACE}{CLEAR}{CTRL-M}⟦1A⟧"
    """More keys for the sequences. The model must know what they do, if anything."""
    files: Sequence[Path] = ()
    """The files of a user's model, which its fingerprint is made of. A bundled one has none."""

    def __init__(self, rules: str = "standard") -> None:
        self.rules = rules

    def with_rules(self, rules: str) -> Self:
        """The same game with another of its `rule_sets`."""
        return type(self)(rules)

    def fingerprint(self) -> str:
        """A SHA-256 that changes when the model does."""
        return fingerprint.of(self.answers())

    def may_press(self, state: S, key: str) -> bool:
        """Whether a sequence may press `key` now. False if it ends the program."""
        return True

    def offer(self, state: S, random: Random) -> Mapping[str, Any] | None:
        """Settings that a sequence may `impose` now, as JSON values, or None."""
        return None

    def answers(self) -> Iterator[Screen | str]:
        """The model's answers to a fixed set of examples, of which its fingerprint is made."""
        raise NotImplementedError(f"{type(self).__name__} has no examples, so it has no records")

    @abstractmethod
    def tour(self) -> Sweep:
        """The default check: short, and visiting every rule."""

    @abstractmethod
    def whole_hands(self, count: int) -> Sweep:
        """`count` hands as a person would play them, with the program's own chance."""

    @abstractmethod
    def sweeps(self) -> Mapping[str, Sweep]:
        """The sweeps that ``--check`` and ``--hands`` can name."""
