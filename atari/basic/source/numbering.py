"""Gives line numbers to statements that have them only where something jumps.

The statements come in blocks, one for each number that the source has. A block's statements are
joined into as few lines as hold them, so that few numbers are made up. Those come from the gap
before the next block. If a gap is too small, all lines get new numbers, and the jumps are
rewritten.

A compiler can jump to a statement whose number is not known yet. It gives the statement an anchor,
a number from `FIRST_ANCHOR` up, and names that as the line.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from atari.basic import jumps, statements
from atari.basic.blocks import opens
from atari.basic.dialects import Dialect, keywords
from atari.basic.statements import LINE_ROOM, MAX_LINE_NUMBER, Statement, is_divider
from atari.listing import Diagnostic, SourceLine

FIRST_ANCHOR = 900_000_000

_CONSTANT = re.compile(rb"\d+\.?\d*(?:E[-+]?\d+)?|\$ *[0-9A-F]+|%\d")


class Piece(NamedTuple):
    """A statement, and where it stands in the source, without its colon."""

    statement: Statement
    source: SourceLine
    start: int
    end: int
    anchors: tuple[int, ...] = ()
    """The stand-ins for its line's number. With any, it starts a line."""


@dataclass
class Block:
    """What stands between one line number and the next."""

    number: int | None
    source: SourceLine
    units: list[list[Piece]] = field(default_factory=list)
    """Statements that must share a line: one alone, or an IF and all that it governs."""


class Numbered(NamedTuple):
    """The lines as one would type them, and notes. With an error among those there are no lines."""

    lines: list[SourceLine]
    notes: list[Diagnostic]
    moved: dict[int, int]
    """The line that each anchor became, and each of the source's numbers if they were changed."""


def numbered(blocks: list[Block], dialect: Dialect) -> Numbered:
    """Lay the blocks out as numbered lines."""
    notes: list[Diagnostic] = []
    filled = [_fill(block, dialect) for block in blocks]
    pieces = [piece for block in blocks for unit in block.units for piece in unit]
    all_jumps = [
        (piece, target.line) for piece in pieces for target in jumps.targets(piece.statement)
    ]
    numbers = list(_numbers_from_gaps(blocks, filled, all_jumps))
    moved: dict[int, int] = {}
    for block, wanted, found in zip(blocks, filled, numbers, strict=True):
        if len(found) < len(wanted):
            if refusal := _cannot_renumber(blocks, block, len(wanted), all_jumps):
                return Numbered([], [refusal.coded("numbering")], {})
            numbers, moved = _renumber(blocks, filled)
            cause = "too few numbers are free for the lines here, so all lines were renumbered"
            notes.append(block.source.warning(0, cause).coded("numbering"))
            break
    placed = [
        (number, line, block.source)
        for block, wanted, found in zip(blocks, filled, numbers, strict=True)
        for number, line in zip(found, wanted, strict=True)
    ]
    moved |= {anchor: number for number, line, _ in placed if line for anchor in line[0].anchors}
    return Numbered([_join(*each, moved) for each in placed], notes, moved)


def size_of(pieces: list[Piece], dialect: Dialect) -> int:
    return sum(statements.size(piece.statement, dialect) for piece in pieces)


def _fill(block: Block, dialect: Dialect) -> list[list[Piece]]:
    """The block in as few lines as hold it. A remark stays only where it costs no line."""
    lines: list[list[Piece]] = [[]]
    room = LINE_ROOM
    for unit in block.units:
        size = size_of(unit, dialect)
        first = unit[0].statement
        wraps = statements.cannot_end_full_line(unit[-1].statement, dialect)
        fits = size + (opens(first, dialect) or wraps) <= room
        is_remark = first.token == keywords.REM or is_divider(first.token, dialect)
        if is_remark and not (fits and unit is block.units[-1]):
            continue
        if lines[-1] and (not fits or unit[0].anchors or first.token in dialect.line_starters):
            lines.append([])
            room = LINE_ROOM
        lines[-1] += unit
        ends_line = first.is_conditional or first.token in dialect.text_statements
        room = 0 if ends_line else room - size
    return lines if lines[0] or block.number is not None else []


_Jumps = list[tuple[Piece, int | None]]
"""Each statement that names a line, with that line, or None if it is computed."""


def _numbers_from_gaps(
    blocks: list[Block], filled: list[list[list[Piece]]], all_jumps: _Jumps
) -> Iterator[list[int]]:
    """The numbers of each block's lines, as far as there are any."""
    # A jump to a missing line must go on missing, and RESTORE to one must skip the same DATA.
    taken = {line for _, line in all_jumps}
    restored = {line for piece, line in all_jumps if piece.statement.token == keywords.RESTORE}
    limits = [block.number or 0 for block in blocks[1:]] + [MAX_LINE_NUMBER + 1]
    for block, lines, limit in zip(blocks, filled, limits, strict=False):
        own = [] if block.number is None else [block.number]
        first_of_all = 1 if limit > len(lines) else 0  # line 0 is used only for want of room
        low = own[0] + 1 if own else first_of_all
        if any(piece.statement.token == keywords.DATA for line in lines for piece in line):
            limit = next((line for line in range(low, limit) if line in restored), limit)
        free = (line for line in range(low, limit) if line not in taken)
        yield own + list(islice(free, len(lines) - len(own)))


def _cannot_renumber(
    blocks: list[Block], tight: Block, wanted: int, all_jumps: _Jumps
) -> Diagnostic | None:
    """The error for the block `tight`, if some jump rules out renumbering."""
    labels = {block.number for block in blocks}
    for piece, line in all_jumps:
        if line is None or (line <= MAX_LINE_NUMBER and line not in labels):
            why = "is computed" if line is None else f"names the missing line {line}"
            return tight.source.error(
                0,
                f"up to the next line number this takes {wanted} lines, and too few numbers are"
                f" free; leave a wider gap, since the target at {piece.source.file}:"
                f"{piece.source.line} {why}, which rules out renumbering",
            )
    return None


def _renumber(
    blocks: list[Block], filled: list[list[list[Piece]]]
) -> tuple[list[list[int]], dict[int, int]]:
    """New numbers for each block's lines, and the new number for each old one."""
    numbers, moved, low = [], {}, 1
    for block, lines in zip(blocks, filled, strict=True):
        if block.number is not None:
            moved[block.number] = low
        numbers.append(list(range(low, low + len(lines))))
        low += len(lines)
    return numbers, moved


def _join(number: int, pieces: list[Piece], label: SourceLine, moved: dict[int, int]) -> SourceLine:
    """The line as one would type it. Its places lead back to the lines that it was made of."""
    data = code = b"%d " % number
    if not pieces:
        return label._replace(data=data + b"REM", code=code + b"REM", parts=((0, label, 0),))
    parts = [(0, pieces[0].source, 0)]
    for piece in pieces:
        statement, source, start, end, _ = piece
        parts.append((len(data), source, start))
        text, mended = source.data[start:end], source.code[start:end]
        if moved and (targets := jumps.targets(statement)):
            # No target is computed here, so they are the statement's last constants.
            constants = reversed(list(_CONSTANT.finditer(mended)))
            for target, found in zip(reversed(targets), constants, strict=False):
                new = b"%d" % moved[target.line] if target.line in moved else found[0]
                text = text[: found.start()] + new + text[found.end() :]
                mended = mended[: found.start()] + new + mended[found.end() :]
        closer = b""
        if piece is not pieces[-1] and not statement.leads_on:
            closer = b'":' if mended.count(b'"') % 2 else b":"
        data, code = data + text + closer, code + mended + closer
    return pieces[0].source._replace(data=data, code=code, notes=(), parts=tuple(parts))
