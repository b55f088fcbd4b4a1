"""The running machine: an `Atari` to drive, and `Lockstep` to hold it against a model."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from harness.errors import (
        BasicError,
        Crash,
        Divergence,
        EmulatorError,
        Hang,
        ProgramError,
        VariableError,
    )
    from harness.explanation import Explanation, Frame, Location
    from harness.observe.coverage import Coverage, Missed
    from harness.session import Atari, Note, Snapshot, Sprite, Variables, Voice
    from harness.session.debugger.api import Debugger
    from harness.session.debugger.stops import Breakpoint, Change, Stop, Watch
    from harness.verify.lockstep import Game, Lockstep
    from harness.verify.sweep import Sweep

_HOMES = {
    **dict.fromkeys(("Atari", "Note", "Snapshot", "Sprite", "Variables", "Voice"), "session"),
    **dict.fromkeys(("Breakpoint", "Change", "Stop", "Watch"), "session.debugger.stops"),
    "Debugger": "session.debugger.api",
    **dict.fromkeys(("Explanation", "Frame", "Location"), "explanation"),
    "Coverage": "observe.coverage",
    "Missed": "observe.coverage",
    "Game": "verify.lockstep",
    "Lockstep": "verify.lockstep",
    "Sweep": "verify.sweep",
}

__all__ = [
    "Atari",
    "BasicError",
    "Breakpoint",
    "Change",
    "Coverage",
    "Crash",
    "Debugger",
    "Divergence",
    "EmulatorError",
    "Explanation",
    "Frame",
    "Game",
    "Hang",
    "Location",
    "Lockstep",
    "Missed",
    "Note",
    "ProgramError",
    "Snapshot",
    "Sprite",
    "Stop",
    "Sweep",
    "VariableError",
    "Variables",
    "Voice",
    "Watch",
]


def __getattr__(name: str) -> Any:
    # Imported on first use: the file commands need none of it, and work where it cannot.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES.get(name, 'errors')}"), name)
