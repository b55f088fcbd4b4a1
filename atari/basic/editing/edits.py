"""Changes to a source, and the checks that they leave its meaning alone.

There are two. The words of the changed source must be those of the old one, which can be seen even
while it has errors. And if the old one builds, the new one must build to the same statements.
"""

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from atari.basic import statements
from atari.basic.dialects import keywords
from atari.basic.editing.scanned import Extent, Position, ScannedLine, ScannedSource
from atari.basic.editing.scanner import scan_source
from atari.basic.editing.symbols import Sort, Symbol, line_targets, symbols_of
from atari.basic.editing.words import Kind
from atari.basic.program import Program
from atari.basic.structured.includes import Includes
from atari.basic.tokenized import Tokenized
from atari.errors import ArgumentError
from atari.listing import ListingError


class Edit(NamedTuple):
    """Put `text` in place of `extent`, which lies within one row."""

    extent: Extent
    text: str


class EditRefused(ArgumentError):
    """A change would break the program, or might. The message has the reason."""

    def __init__(self, reason: str, place: Extent | None = None) -> None:
        super().__init__(f"{place}: {reason}" if place else reason)
        self.reason, self.place = reason, place


class _Edited(NamedTuple):
    """Files of which some have another text."""

    files: Includes
    texts: Mapping[str, str]

    def read(self, path: str, beside: str) -> tuple[str, bytes]:
        name, data = self.files.read(path, beside)
        return name, self.texts[name].encode(errors="replace") if name in self.texts else data

    def assemble(self, source: bytes, beside: str) -> bytes:
        return self.files.assemble(source, beside)


def applied(source: ScannedSource, edits: Iterable[Edit]) -> ScannedSource:
    """The source after these edits."""
    changed: dict[str, list[str]] = {}
    for extent, text in sorted(edits, reverse=True):
        file, start, end = extent
        if file not in source.rows or end.row >= len(source.rows[file]):
            raise EditRefused("this file is not UTF-8 text; convert it with `pyatari list`", extent)
        if file not in changed:
            changed[file] = list(source.rows[file])
        row = changed[file][start.row]
        changed[file][start.row] = row[: start.column] + text + row[end.column :]
    texts = {file: "\n".join(rows) for file, rows in changed.items()}
    return scan_source(
        texts.get(source.name, source.text),
        source.name,
        source.form,
        dialect=source.chosen,
        includes=source.includes and _Edited(source.includes, texts),
    )


def require_all_read(source: ScannedSource, sought: re.Pattern[str]) -> None:
    """Raises `EditRefused` if a part that could not be read may hold what is to be changed.

    Such a part is a missing file, or a string in a broken line whose quotes may pair otherwise, as
    in the second half of a line that was wrapped.
    """
    for line in source.lines:
        is_astray = not (line.number or source.is_free_form)
        if line.is_broken and (is_astray or line.source.code.count(b'"') % 2):
            for word in line.words:
                if word.kind is Kind.STRING and sought.search(line.text_of(word)):
                    reason = "this line has an error, and this may be code and not a string"
                    raise EditRefused(reason, source.extent(line, word))
    if source.unread:
        error = source.unread[0]
        place = Position(error.line - 1, error.column - 1)
        reason = f"what cannot be read may need the same change: {error.message}"
        raise EditRefused(reason, Extent(error.file, place, place))


def require_same_program(before: ScannedSource, after: ScannedSource) -> None:
    """Raises `EditRefused` unless the two differ only in their names and line numbers."""
    if isinstance(after.built, Tokenized) and after.dialect is not before.dialect:
        cause = f"it would be read as {after.dialect.name} in place of {before.dialect.name}"
        raise EditRefused(f"{cause}; choose the dialect in the settings")
    for line, old, new in zip_longest(before.lines, readings(before), readings(after)):
        if old != new:
            raise _misreading(line, before, after)
    if isinstance(before.built, ListingError):
        return
    if isinstance(after.built, ListingError):
        error = after.built.diagnostics[0]
        raise EditRefused(f"{error.file}:{error.line}: it would not build: {error.message}")
    if _meaning(before.built.program) != _meaning(after.built.program):
        raise EditRefused("it would build to another program")


def _misreading(
    line: ScannedLine | None, before: ScannedSource, after: ScannedSource
) -> EditRefused:
    """Why and where a line would read differently."""
    if line is None or len(before.lines) != len(after.lines):
        return EditRefused("the file would be read differently")
    changed = after.lines[before.lines.index(line)]
    for old, new in zip(line.statements, changed.statements, strict=False):
        if new.keyword and old.operands and not old.keyword:
            reason = f"with that name, this would read as the statement {new.keyword.name}"
            return EditRefused(reason, before.extent(line, old.operands[0]))
        for was, now in zip(old.operands, new.operands, strict=False):
            if was.kind is Kind.NAME and now.kind in (Kind.CONNECTIVE, Kind.FUNCTION):
                reason = f"BASIC would read its own word {now.name} here"
                return EditRefused(reason, before.extent(line, was))
    reason = f"this line would read differently: {changed.source.text.strip()[:60]}"
    if _shape(line) == _shape(changed):
        reason = "a name in this line would come to mean another variable"
    return EditRefused(reason, before.whole_extent(line))


def _shape(line: ScannedLine) -> Hashable:
    """A line's statements and words, without which names and numbers they are."""
    return line.is_code, tuple(
        (each.token, each.is_broken, *((w.kind, w.kind is Kind.NAME or w.name) for w in each.words))
        for each in line.statements
    )


def readings(source: ScannedSource) -> list[Hashable]:
    """For each line its words, with each name replaced by the order of its first use."""
    symbols, order, found = symbols_of(source), dict[Symbol, int](), list[Hashable]()
    for line in source.lines:
        words: list[Hashable] = []
        for word in line.words:
            use = symbols.of(line, word)
            if use and use.symbol.sort is Sort.LINE:
                words.append(Sort.LINE)
            elif use:
                words.append((use.symbol.sort, order.setdefault(use.symbol, len(order))))
            elif word.kind in (Kind.STRING, Kind.REMARK, Kind.DATA):
                words.append(line.source.data[word.start : word.end])
            else:
                words.append((word.kind, word.name, word.value))
        found.append((tuple(words), tuple(each.is_broken for each in line.statements)))
    return found


def _meaning(program: Program) -> Sequence[Hashable]:
    """The statements, with the statement that each jump leads to in place of a line's number."""
    lines = [statements.split(line, program.dialect) for line in program.lines]
    numbers = [line.number for line in program.lines]
    starts = [0, *accumulate(map(len, lines))]
    order: dict[int, int] = {}
    found: list[Hashable] = []
    for statement in (each for line in lines for each in line):
        operands: list[Hashable] = [
            each if each.variable is None else order.setdefault(each.variable, len(order))
            for each in statement.operands
        ]
        for start, _, line in line_targets(statement):
            if line is not None:
                at = bisect_left(numbers, line)
                is_found = numbers[at : at + 1] == [line] or statement.token == keywords.RESTORE
                operands[start] = ("statement", starts[at] if is_found else None)
        token = keywords.LET if statement.token == keywords.IMPLIED_LET else statement.token
        found.append((token, tuple(operands), statement.text))
    return found
