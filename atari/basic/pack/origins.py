"""Statements that remember where they stood in the program that is being packed."""

from collections.abc import Callable
from typing import Any, Self

from atari.basic.statements import Statement

Place = tuple[int, int]
"""A line's number, and a statement's position in that line, counted from 0."""
Describe = Callable[[int, int], str]
"""Gives the words for a `Place` in a message."""


class _Traced(Statement):
    """It compares and hashes as the plain statement does, and `_replace` keeps its origin."""

    origin: Place

    def _replace(self, **changes: Any) -> Self:
        changed = super()._replace(**changes)
        changed.origin = self.origin
        return changed


def traced(statement: Statement, place: Place | None) -> Statement:
    """`statement`, marked as coming from `place`."""
    if place is None:
        return statement
    marked = _Traced(*statement)
    marked.origin = place
    return marked


def origin(statement: Statement) -> Place | None:
    """Where `statement` came from, or None if the packer made it up."""
    return statement.origin if isinstance(statement, _Traced) else None
