"""The places in a file that are worth jumping to."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.editing.nesting import placed_statements
from atari.basic.editing.scanned import Extent, ScannedSource
from atari.basic.editing.symbols import Role, Sort, Use, symbols_of
from atari.basic.editing.words import Kind, ScannedStatement

_LONGEST_DETAIL = 60


class Part(Enum):
    PROCEDURE = "procedure"
    SUBROUTINE = "subroutine"
    LABEL = "label"
    LINE = "line"
    CONSTANT = "constant"
    STRING = "string"
    ARRAY = "array"
    VARIABLE = "variable"


class Heading(NamedTuple):
    name: str
    part: Part
    detail: str
    name_extent: Extent
    extent: Extent
    """All of a procedure, or else the same as `name_extent`."""
    children: list["Heading"]


_PARTS = {
    Sort.LABEL: Part.LABEL,
    Sort.CONSTANT: Part.CONSTANT,
    Sort.STRING: Part.STRING,
    Sort.ARRAY: Part.ARRAY,
    Sort.NUMBER: Part.VARIABLE,
}


def outline(source: ScannedSource, file: str) -> list[Heading]:
    """Procedures with what they hold, labels, lines that are named, constants, and each DIM."""
    ends: dict[int, Extent] = {}
    for line, statement, procedure in placed_statements(source):
        if procedure and statement.words and line.source.file == file:
            ends[id(procedure)] = source.extent(line, statement.words[-1])
    found: list[Heading] = []
    for use, heading in _headings(source, file):
        if heading.part is Part.PROCEDURE and use.statement:
            start = source.extent(use.line, use.statement.words[0]).start
            heading = heading._replace(extent=ends[id(use.statement)]._replace(start=start))
        is_inside = found and found[-1].extent.start <= heading.extent.start < found[-1].extent.end
        (found[-1].children if is_inside else found).append(heading)
    return found


def _headings(source: ScannedSource, file: str) -> Iterator[tuple[Use, Heading]]:
    symbols = symbols_of(source)
    for use in symbols.uses:
        if use.role is not Role.DEFINES or use.line.source.file != file:
            continue
        if symbols.of(use.line, use.word) is not use:  # the file is included twice
            continue
        name, detail = use.line.text_of(use.word), ""
        if use.symbol.sort is Sort.LINE:
            callers = [each.statement for each in symbols.by_symbol[use.symbol] if each.statement]
            if not callers:
                continue
            part = Part.SUBROUTINE if any(map(_calls, callers)) else Part.LINE
            detail = _summary(use)
        elif use.symbol.sort is Sort.LABEL and use.statement:
            part = Part.PROCEDURE if use.statement.token == turbo_tokens.PROC else Part.LABEL
        else:
            part = _PARTS[use.symbol.sort]
        extent = symbols.extent(use)
        yield use, Heading(name, part, detail, extent, extent, [])


def _calls(statement: ScannedStatement) -> bool:
    operands = statement.statement.operands
    return statement.token == keywords.GOSUB or any(o.token == tokens.ON_GOSUB for o in operands)


def _summary(use: Use) -> str:
    """A line's remark, or else its start."""
    line, last = use.line, use.line.words[-1]
    start = line.slice_of(last).start if last.kind is Kind.REMARK else line.slice_of(use.word).stop
    return line.source.text[start:].strip()[:_LONGEST_DETAIL]
