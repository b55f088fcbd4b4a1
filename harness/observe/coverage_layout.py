"""Makes a program's blank tallies, and says which statements in memory count towards each.

There is one tally for each statement that the author wrote. Translation can make several of one:
all of them add to its time, but only the first says that it ran. Packing can leave some out, so a
packed program is tallied apart from its source.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from atari.basic.source_map import Position, SourceMap
from harness import programs
from harness.observe.coverage_branches import Destination, branches
from harness.observe.coverage_report import BranchTally, ProgramTally, StatementTally
from harness.session.statements import Located, statements_of

_PASSIVE = re.compile(r"(?i)proc\s+[a-z_]|else$|endif$|#")
_BRANCHING = re.compile(r"(?i)if|on|while|until")
"""How those statements of a translated source begin. The others' branches are the compiler's."""


class Layout(NamedTuple):
    """What we keep of a program, each by the offset of its statement."""

    tallies: dict[int, StatementTally]
    counted: set[int]
    """Those whose run is a run of their tally's statement."""
    statements: dict[int, Located]
    branches: dict[int, dict[Destination, BranchTally]]


class _Written(NamedTuple):
    """A statement of the source."""

    first: Located
    """What it begins with before packing."""
    parts: list[Located]
    """All that it has become in the program that runs."""
    counted: list[Located]


def lay_out(
    source: SourceMap, register: Callable[[ProgramTally], ProgramTally], *, is_timed: bool
) -> Layout:
    """The layout of the tally that `register` gives for this program's blank one."""
    statements = list(statements_of(source))
    written = _written(source, statements)
    labels = _labels(source, statements)
    forks = [_forks(source, each, labels) for each in written]
    blanks = [
        _blank(source, each.first, [label for at in fork for label in labels[at].values()])
        for each, fork in zip(written, forks, strict=True)
    ]
    name = f"{source.name} (packed)" if source.unpacked else source.name
    blank = ProgramTally(name, blanks, has_cycles=is_timed)
    if source.places:
        blank.path, blank.has_numbers = _path_of(source.name), source.source_has_numbers
        blank.includes = {file: _path_of(file) for file in source.files[1:]}

    layout = Layout({}, set(), {each.offset: each for each in statements}, {})
    for each, fork, tally in zip(written, forks, register(blank).tallies, strict=True):
        layout.tallies.update((part.offset, tally) for part in each.parts)
        layout.counted.update(part.offset for part in each.counted)
        ways = iter(tally.branches)  # none, if it has been merged with data of version 1
        layout.branches.update({at: dict(zip(labels[at], ways, strict=False)) for at in fork})
    return layout


def _written(source: SourceMap, statements: Sequence[Located]) -> list[_Written]:
    """In the order of the program, or if that has no line numbers, of the files."""
    if not source.is_translated:
        return [_Written(each, [each], [each]) for each in statements]
    unpacked = source.unpacked or source
    became: dict[Position | None, list[Located]] = defaultdict(list)
    for each in statements:
        key = each.line, each.position
        became[source.origins.get(key) if source.unpacked else key].append(each)

    found: dict[object, _Written] = {}
    left = (each for each in statements_of(unpacked) if (each.line, each.position) in became)
    # A statement has several stretches if its file is included twice, or it needs setting up.
    for place, stretch in groupby(left, lambda each: each.location[:3] if each.row else each):
        originals = list(stretch)
        entry = found.setdefault(place, _Written(originals[0], [], []))
        entry.parts.extend(part for each in originals for part in became[each.line, each.position])
        keys = ((each.line, each.position) for each in originals)
        if head := next((key for key in keys if key not in unpacked.set_up), None):
            entry.counted.append(became[head][0])
    for entry in found.values():
        entry.counted.extend([] if entry.counted else entry.parts[:1])
    if source.source_has_numbers:
        return list(found.values())
    order = {file: at for at, file in enumerate(source.files)}
    return sorted(found.values(), key=lambda each: (order[each.first.name], each.first.location))


def _is_compiled(source: SourceMap) -> bool:
    """Whether the source's blocks have become jumps."""
    return source.is_structured and not source.program.dialect.blocks


def _labels(source: SourceMap, statements: Sequence[Located]) -> dict[int, dict[Destination, str]]:
    """A tool may have turned a condition round, so then a branch is named by where it leads."""
    labels = branches(statements, [source.long_name(name) for name in source.program.names])
    if not (source.unpacked or _is_compiled(source)):
        return labels
    places: dict[Destination, str] = {
        each.offset: source.describe(each.line, each.position) for each in statements
    }
    return {
        at: {way: f"went to {places.get(way, way)}" for way in ways} for at, ways in labels.items()
    }


def _forks(
    source: SourceMap, written: _Written, labels: dict[int, dict[Destination, str]]
) -> list[int]:
    """The offsets of the statement's parts that branch as the author meant."""
    if _is_compiled(source) and not _BRANCHING.match(written.first.text):
        return []
    return [part.offset for part in written.parts if part.offset in labels]


def _blank(source: SourceMap, located: Located, labels: list[str]) -> StatementTally:
    place = f"{located.name}:{located.row}:{located.column}" if located.row else ""
    is_passive = located.is_passive or bool(source.is_structured and _PASSIVE.match(located.text))
    ways = [BranchTally(label) for label in labels]
    return StatementTally(
        located.line, located.position, located.text, place, is_passive, branches=ways
    )


def _path_of(name: str) -> str:
    """The file that `programs.load` takes this name for, or "" if it is no file of its own."""
    path = Path(name) if Path(name).is_file() else programs.bundled().get(name)
    return str(path.resolve()) if path else ""
