"""Reference models of the games: what each BASIC program should show after each key.

Every game has a `State`, a `step` from a state and a key to the next state, and a `view` of a state
as an `atari.Screen`. The models are pure: no files, no clock, no emulator, and no random numbers.
Whatever chance decides, such as the order of a deck, is an argument of `step`. If the rules do not
allow that argument, `step` raises an `AtariError` that is also a `ValueError`.

A key is the character that it types, ``"\\n"`` for RETURN, or a name such as ``ESC``. A card is a
number from 0 to 51: see `pyatari.cards`.
"""

import importlib
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyatari import blackjack, holdem, nim, poker, three_card

__all__ = ["blackjack", "holdem", "nim", "poker", "three_card"]


def __getattr__(name: str) -> ModuleType:
    """Load a game when it is first named, so that commands which need none start fast."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return importlib.import_module(f"{__name__}.{name}")
