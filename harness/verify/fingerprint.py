"""A model's fingerprint: the SHA-256 of what it answers to a fixed set of examples.

No source code goes into it, so renaming or moving the model keeps it, and a rule that changes any
answer changes it. Each game has its examples in a module of their own, apart from its tour and its
sweeps. Records hold fingerprints, so a change to the examples voids every record of that game.
"""

import hashlib
from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from atari import Screen

T = TypeVar("T")

KEYS = (
    *map(chr, range(32, 127)),
    *("\n", "ESC", "TAB", "BACKSPACE", "CLEAR", "UP", "DOWN", "LEFT", "RIGHT", "CTRL-3", "CTRL-M"),
    *(f"⟦{key}⟧" for key in "1+*$ANRSnrs"),
)
"""Keys to try in each phase of a game, whether or not they have a use there."""


class FixedRandom:
    """Random choices that are the same in every run, and in every version of Python.

    Python promises that only of `Random.random`, and not of `choice` or `shuffle`.
    """

    def __init__(self) -> None:
        self._next = Random(0).random

    def choice(self, items: Sequence[T]) -> T:
        return items[int(self._next() * len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())


def of(answers: Iterable[Screen | str]) -> str:
    """The fingerprint, in hexadecimal. An answer is a screen, or text for what no screen shows."""
    digest = hashlib.sha256()
    for answer in answers:
        data = answer.encode() if isinstance(answer, str) else answer.cells
        digest.update(b"%d:" % len(data) + data)
    return digest.hexdigest()
