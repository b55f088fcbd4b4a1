"""Reads free-form source, which has line numbers only where something jumps."""

from atari.basic import statements
from atari.basic.dialects import Dialect, keywords
from atari.basic.parse.line import parse_statements
from atari.basic.parse.parser import Parser, Refused, Span
from atari.basic.program import MAX_SIZE
from atari.basic.source.numbering import Block, Piece, numbered, size_of
from atari.basic.source.rows import without_comment
from atari.basic.statements import LINE_ROOM, Line, Statement
from atari.listing import Diagnostic, SourceLine


def number_lines(
    lines: list[SourceLine], dialect: Dialect
) -> tuple[list[SourceLine], list[Diagnostic]]:
    """The numbered lines, and notes. With an error among those there are no lines."""
    blocks, notes = _blocks(lines, dialect)
    if any(not note.warning for note in notes):
        return [], notes
    found = numbered(blocks, dialect)
    return found.lines, notes + found.notes


def _blocks(lines: list[SourceLine], dialect: Dialect) -> tuple[list[Block], list[Diagnostic]]:
    blocks: list[Block] = []
    notes: list[Diagnostic] = []
    size = 0
    for whole in lines:
        if size > MAX_SIZE:
            notes.append(
                whole.error(0, f"the program is past the limit of {MAX_SIZE} bytes here").coded(
                    "limit"
                )
            )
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
                rising(label, blocks[-1].number if blocks else None)
            if label is not None or not blocks:
                blocks.append(Block(label, line))
            if at < len(line.data):
                units = _units(parser, line, at)
                blocks[-1].units += units
                code = (unit for unit in units if unit[0].statement.token != keywords.REM)
                size += sum(size_of(unit, dialect) for unit in code)
        except Refused as refusal:
            notes.append(line.error(refusal.at, refusal.cause).coded("syntax"))
    return blocks, notes


def _units(parser: Parser, line: SourceLine, at: int) -> list[list[Piece]]:
    units: list[list[Piece]] = []
    for span in parse_statements(parser, at):
        piece = piece_of(span, line, parser.dialect)
        if units and units[-1][0].statement.is_conditional:
            units[-1].append(piece)
        else:
            units.append([piece])
    return units


def piece_of(span: Span, line: SourceLine, dialect: Dialect) -> Piece:
    """The statement that the parser found at `span`. Raises `Refused` if no line can hold it."""
    token, operands, start, end = span
    if token in dialect.text_statements:
        return Piece(Statement(token, text=operands[:-1]), line, start, end - 1)
    # An overlong string has lost its length, and must not be taken apart.
    if len(operands) + 2 > LINE_ROOM:
        raise Refused(start, f"the statement takes more than a line's {LINE_ROOM} bytes")
    stored = bytes([0, 0, 0, len(operands) + 5, token]) + operands
    (statement,) = statements.split(Line(0, stored), dialect)
    return Piece(statement, line, start, end if statement.leads_on else end - 1)


def rising(number: int, last: int | None) -> int:
    """`number`, if it may follow the line number `last`. Raises `Refused` if not."""
    if last is not None and number <= last:
        cause = f"line {number} follows line {last}"
        raise Refused(0, f"{cause}: in free-form source the numbers must rise")
    return number
