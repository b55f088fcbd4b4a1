"""Where a program is, in its author's words, and what there is to know about a BASIC error.

This is plain data and its text. `harness.session.explain` reads it from a machine.
"""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any, NamedTuple

_LONGEST_TEXT, _MOST_ELEMENTS, _MOST_OPEN = 60, 12, 12


class Location(NamedTuple):
    """A statement as its author knows it."""

    file: str
    row: int | None
    """The line of the file at which it begins, from 1. None if the file is not a listing."""
    column: int | None
    line: int
    """The line number in the program that runs."""
    text: str

    def __str__(self) -> str:
        return f"{self.file}:{self.row}" if self.row else f"{self.file}: line {self.line}"


class Frame(NamedTuple):
    """The main program, or a call that has not yet returned."""

    name: str
    """The procedure or label that was called, or words such as ``GOSUB 500``."""
    location: Location | None
    """Its present statement, which in an outer frame is the call. None in a direct command."""
    loops: tuple[Location, ...]
    """The statement that began each of its open loops, from the innermost."""


class Explanation(NamedTuple):
    """What a program was doing when BASIC stopped it, as `BasicError.explanation` gives it."""

    location: Location
    """The statement that failed."""
    where: str
    """``line 20`` if the author wrote that number, or else ``game.bas:12:3``."""
    excerpt: tuple[str, ...]
    """Its row of the source, or its line as LIST prints it; and under that, a mark."""
    variables: Mapping[str, Any]
    """The statement's variables and the counters of open loops, as `Atari.vars` gives them.

    A string or an array that has not been dimensioned is None.
    """
    sizes: Mapping[str, tuple[int, ...]]
    """The numbers that DIM was given for each of those strings and arrays."""
    stack: tuple[Frame, ...]
    """From the innermost call to the main program."""

    def as_json(self) -> dict[str, Any]:
        """The same as plain data, without the words that are made from it."""
        stack = [
            {
                "name": frame.name,
                "location": frame.location._asdict() if frame.location else None,
                "loops": [loop._asdict() for loop in frame.loops],
            }
            for frame in self.stack
        ]
        values = {"variables": dict(self.variables), "sizes": dict(self.sizes)}
        return {"location": self.location._asdict(), **values, "stack": stack}

    def __str__(self) -> str:
        is_named = not self.location.row or self.where == _place(self.location)
        lines = [] if is_named else [f"at {_place(self.location)}"]
        lines += [f"  {row}" for row in self.excerpt]
        lines += [_value(name, each, self.sizes.get(name)) for name, each in self.variables.items()]
        return "\n".join(f"  {line}" for line in [*lines, *open_calls_and_loops(self.stack)])


def open_calls_and_loops(stack: tuple[Frame, ...]) -> list[str]:
    """A line for each, from the innermost. Repeats are counted, and a long list is cut."""
    lines = []
    for line, repeats in groupby(_open_entries(stack)):
        count = sum(1 for _ in repeats)
        lines.append(line if count == 1 else f"{line} ({count:,} times)")
    if len(lines) > _MOST_OPEN:
        lines[_MOST_OPEN - 2 : -1] = [f"… and {len(lines) - _MOST_OPEN + 1:,} more"]
    return lines


def _open_entries(stack: tuple[Frame, ...]) -> Iterator[str]:
    for frame, caller in zip(stack, (*stack[1:], None), strict=False):
        yield from (f"in the loop {_cut(loop.text)}, at {_place(loop)}" for loop in frame.loops)
        if caller:
            origin = _place(caller.location) if caller.location else "a direct command"
            yield f"in {frame.name}, called from {origin}"


def _place(location: Location) -> str:
    return f"{location}:{location.column}" if location.row else f"line {location.line}"


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def _value(name: str, value: Any, size: tuple[int, ...] | None) -> str:
    if value is None:
        return f"{name} has not been dimensioned"
    if size is None:
        return f"{name} = {value:.10G}"
    dim = f"DIM {name.removesuffix('()')}({','.join(map(str, size))})"
    if isinstance(value, str):
        return f'{name} = "{_cut(value)}", with {dim}'
    elements = value if len(size) == 1 else [each for row in value for each in row]
    shown = [f"{each:.10G}" for each in elements[:_MOST_ELEMENTS]]
    more = ["…"] if len(elements) > _MOST_ELEMENTS else []
    return f"{name} = [{', '.join(shown + more)}], with {dim}"
