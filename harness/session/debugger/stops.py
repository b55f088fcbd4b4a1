"""What the debugger hands out: breakpoints, watches, and the reason for a stop."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from harness.errors import BasicError
from harness.session.statements import Location

Reason = Literal["breakpoint", "step", "pause", "watch", "error", "end", "input", "frames"]


@dataclass(frozen=True, eq=False)
class Breakpoint:
    """Stops the program before a statement."""

    location: Location
    when: str | None
    """The condition, in BASIC."""
    note: str
    """Says so if it had to move, as its own place has no code. Otherwise empty."""


@dataclass(frozen=True, eq=False)
class Watch:
    """Stops the program after a statement that has changed the value of an expression."""

    expression: str


class Change(NamedTuple):
    """What a `Watch` has seen."""

    watch: Watch
    old: Any
    """None if it had no value, as before a DIM."""
    new: Any
    by: Location | None
    """The statement that made the change."""


class Stop(NamedTuple):
    """Why the program stands still, and where."""

    reason: Reason
    location: Location | None
    """The statement that is about to begin. After ``error``, ``input`` and ``frames`` it is the
    one under way. None if no program is running."""
    message: str = ""
    """In words: the error, the changes, or why a condition could not be worked out."""
    breakpoint: Breakpoint | None = None
    changes: tuple[Change, ...] = ()
    error: BasicError | None = None
