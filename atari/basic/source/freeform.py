"""Gives line numbers to free-form source, which has them only where something jumps.

The source is cut into blocks, one for each number that it has. A block's statements are joined into
as few lines as hold them, so that few numbers are made up. Those come from the gap before the next
block. If a gap is too small, all lines get new numbers, and the jumps are rewritten.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from atari.basic import jumps, statements
from atari.basic.dialects import Dialect, keywords
from atari.basic.parse.line import parse_statements
from atari.basic.parse.parser import Parser, Refused
from atari.basic.program import MAX_SIZE
from atari.basic.source.rows import without_comment
from atari.basic.statements import LINE_ROOM, MAX_LINE_NUMBER, Line, Statement, is_divider
from atari.listing import Diagnostic, SourceLine

_CONSTANT = re.compile(rb"\d+\.?\d*(?:E[-+]?\d+)?|\$ *[0-9A-F]+|%\d")


class _Piece(NamedTuple):
    """A statement, and where it stands in the source, without its colon."""

    statement: Statement
    source: SourceLine
    start: int
    end: int


@dataclass
class _Block:
    """What stands between one line number and the next."""

    number: int | None
    source: SourceLine
    units: list[list[_Piece]] = field(default_factory=list)
    """Statements that must share a line: one alone, or an IF and all that it governs."""


def number_lines(
    lines: list[SourceLine], dialect: Dialect
) -> tuple[list[SourceLine], list[Diagnostic]]:
    """The numbered lines, and notes. With an error among those there are no lines."""
    blocks, notes = _blocks(lines, dialect)
    if any(not note.warning for note in notes):
        return [], notes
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
                return [], [*notes, refusal]
            numbers, moved = _renumber(blocks, filled)
            cause = "too few numbers are free for the lines here, so all lines were renumbered"
            notes.append(block.source.warning(0, cause))
            break
    joined = [
        _join(number, line, block.source, moved)
        for block, wanted, found in zip(blocks, filled, numbers, strict=True)
        for number, line in zip(found, wanted, strict=True)
    ]
    return joined, notes


def _blocks(lines: list[SourceLine], dialect: Dialect) -> tuple[list[_Block], list[Diagnostic]]:
    blocks: list[_Block] = []
    notes: list[Diagnostic] = []
    size = 0
    for whole in lines:
        if size > MAX_SIZE:
            notes.append(whole.error(0, f"the program is past the limit of {MAX_SIZE} bytes here"))
            break
        after_number = len(whole.code) - len(whole.code.lstrip(b" 0123456789"))
        line = without_comment(whole, after_number, dialect)
        notes += line.notes
        if any(not note.warning for note in line.notes):
            continue
        parser = Parser(line, {}, dialect)
        try:
            label, at = None, parser.skip_spaces(0)
            if parser.code[at : at + 1].isdigit():
                label, at = parser.line_number()
                if blocks and blocks[-1].number is not None and label <= blocks[-1].number:
                    cause = f"line {label} follows line {blocks[-1].number}"
                    raise Refused(0, f"{cause}: in free-form source the numbers must rise")
            if label is not None or not blocks:
                blocks.append(_Block(label, line))
            if at < len(line.data):
                units = _units(parser, line, at)
                blocks[-1].units += units
                code = (unit for unit in units if unit[0].statement.token != keywords.REM)
                size += sum(_size(unit, dialect) for unit in code)
        except Refused as refusal:
            notes.append(line.error(refusal.at, refusal.cause))
    return blocks, notes


def _units(parser: Parser, line: SourceLine, at: int) -> list[list[_Piece]]:
    units: list[list[_Piece]] = []
    for token, operands, start, end in parse_statements(parser, at):
        if token in parser.dialect.text_statements:
            piece = _Piece(Statement(token, text=operands[:-1]), line, start, end - 1)
        else:
            # An overlong string has lost its length, and must not be taken apart.
            if len(operands) + 2 > LINE_ROOM:
                raise Refused(start, f"the statement takes more than a line's {LINE_ROOM} bytes")
            stored = bytes([0, 0, 0, len(operands) + 5, token]) + operands
            (statement,) = statements.split(Line(0, stored), parser.dialect)
            piece = _Piece(statement, line, start, end if statement.leads_on else end - 1)
        if units and units[-1][0].statement.is_conditional:
            units[-1].append(piece)
        else:
            units.append([piece])
    return units


def _size(pieces: list[_Piece], dialect: Dialect) -> int:
    return sum(statements.size(piece.statement, dialect) for piece in pieces)


def _fill(block: _Block, dialect: Dialect) -> list[list[_Piece]]:
    """The block in as few lines as hold it. A remark stays only where it costs no line."""
    lines: list[list[_Piece]] = [[]]
    room = LINE_ROOM
    for unit in block.units:
        size = _size(unit, dialect)
        first = unit[0].statement
        # Turbo-BASIC XL fails on a block IF that ends a line of the greatest length.
        opens_block = first.token == keywords.IF and not first.is_conditional
        fits = size + opens_block <= room
        is_remark = first.token == keywords.REM or is_divider(first.token, dialect)
        if is_remark and not (fits and unit is block.units[-1]):
            continue
        if lines[-1] and (not fits or first.token in dialect.line_starters):
            lines.append([])
            room = LINE_ROOM
        lines[-1] += unit
        ends_line = first.is_conditional or first.token in dialect.text_statements
        room = 0 if ends_line else room - size
    return lines if lines[0] or block.number is not None else []


_Jumps = list[tuple[_Piece, int | None]]
"""Each statement that names a line, with that line, or None if it is computed."""


def _numbers_from_gaps(
    blocks: list[_Block], filled: list[list[list[_Piece]]], all_jumps: _Jumps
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
    blocks: list[_Block], tight: _Block, wanted: int, all_jumps: _Jumps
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
    blocks: list[_Block], filled: list[list[list[_Piece]]]
) -> tuple[list[list[int]], dict[int, int]]:
    """New numbers for each block's lines, and the new number for each old one."""
    numbers, moved, low = [], {}, 1
    for block, lines in zip(blocks, filled, strict=True):
        if block.number is not None:
            moved[block.number] = low
        numbers.append(list(range(low, low + len(lines))))
        low += len(lines)
    return numbers, moved


def _join(
    number: int, pieces: list[_Piece], label: SourceLine, moved: dict[int, int]
) -> SourceLine:
    """The line as one would type it. Its places lead back to the lines that it was made of."""
    data = code = b"%d " % number
    if not pieces:
        return label._replace(data=data + b"REM", code=code + b"REM", parts=((0, label, 0),))
    parts = [(0, pieces[0].source, 0)]
    for piece in pieces:
        statement, source, start, end = piece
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
