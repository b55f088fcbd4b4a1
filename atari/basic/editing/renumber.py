"""Gives lines other numbers, and rewrites all that names them.

Where a number reaches a jump in a way that the text does not show, this refuses and says where.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import zip_longest

from atari import memory_map
from atari.basic import numbers
from atari.basic.dialects import keywords, turbo_tokens
from atari.basic.editing import addresses
from atari.basic.editing.edits import (
    Edit,
    EditRefused,
    applied,
    require_all_read,
    require_same_program,
)
from atari.basic.editing.scanned import ScannedSource
from atari.basic.editing.symbols import Sort, Use, line_targets, symbols_of
from atari.basic.editing.words import Kind, ScannedStatement, Word
from atari.basic.statements import MAX_LINE_NUMBER

_HOLD_LINE_NUMBERS = {
    *range(memory_map.STOPLN, memory_map.STOPLN + 2),
    *range(memory_map.DATALN, memory_map.DATALN + 2),
}
_LEAD_TO_LINES = range(memory_map.STMTAB, memory_map.STARP)
_PRINTS = keywords.PRINT, keywords.QUESTION_MARK, keywords.LPRINT
_SHOWN_WITH = {"PEEK", "DPEEK", "ERL", "ERR", *"()+*,;#"}
_CHANGE_LINES = {
    keywords.ENTER: "ENTER merges lines whose numbers are in another file",
    turbo_tokens.RENUM: "RENUM changes the numbers while the program runs",
}


def line_numbers(source: ScannedSource) -> list[int]:
    """The numbers that start a line, in order."""
    values = (line.number.value for line in source.lines if line.number)
    return sorted({int(value) for value in values if value is not None})


def renumber(source: ScannedSource, start: int = 10, step: int = 10) -> list[Edit]:
    """The edits that number the lines from `start` on. Raises `EditRefused`."""
    if start < 0 or step < 1:
        raise EditRefused(
            f"the start must be 0 or more and the step 1 or more, not {start}, {step}"
        )
    present = line_numbers(source)
    if not present:
        raise EditRefused("there are no line numbers")
    if (last := start + step * (len(present) - 1)) > MAX_LINE_NUMBER:
        raise EditRefused(f"the last line would be {last}, and the limit is {MAX_LINE_NUMBER}")
    return move_lines(source, {old: start + step * at for at, old in enumerate(present)})


def move_lines(source: ScannedSource, moves: Mapping[int, int]) -> list[Edit]:
    """The edits that give every line its number in `moves`, which must keep their order."""
    changed = {old for old, new in moves.items() if old != new}
    if not changed:
        return []
    require_all_read(source, re.compile(rf"(?<!\d)(?:{'|'.join(map(str, changed))})(?!\d)"))
    for line, statement in source.statements():
        for word, reason in _doubts(statement, changed):
            raise EditRefused(reason, source.extent(line, word))
    symbols, edits = symbols_of(source), []
    for symbol, uses in symbols.by_symbol.items():
        for use in uses if symbol.sort is Sort.LINE else ():
            old = int(symbol.name)
            new = moves[old] if old in moves else _for_missing_line(source, use, moves)
            if new != old:
                edits.append(Edit(symbols.extent(use), _written(new, use)))
    require_same_program(source, applied(source, edits))
    return edits


def _written(number: int, use: Use) -> str:
    """The number, with a blank if it would swallow what follows, as in ``10.A REMARK``."""
    digits = b"%d" % number
    read = numbers.CONSTANT.match(digits + use.line.source.code[use.word.end :])
    return str(number) if read and read[0] == digits else f"{number} "


def _doubts(scanned: ScannedStatement, changed: set[int]) -> Iterator[tuple[Word, str]]:
    """The words of a statement that may depend on a line's number, in a way that cannot be seen."""
    targets = line_targets(scanned.statement)
    for target in targets:
        first = scanned.operands[target.start]
        is_file = first.kind is Kind.STRING or first.name.endswith("$")  # as in LIST "P:"
        if target.line is None and not (is_file and scanned.token == keywords.LIST):
            cause = "this line number is computed, so the lines that it can mean are unknown"
            yield first, cause
    if scanned.keyword and scanned.token in _CHANGE_LINES:
        yield scanned.keyword, _CHANGE_LINES[scanned.token]
    named = {target.start for target in targets}
    for at, word in enumerate(scanned.operands):
        if scanned.is_broken and word.value in changed and at not in named:
            yield word, "this statement has an error, and this may be a line's number"
        if word.name == "ERL" and word.kind is Kind.FUNCTION and not _only_shows(scanned):
            yield word, "the program works with the line number that ERL gives"
    for word, address, writes in addresses.accesses(scanned):
        if address in _HOLD_LINE_NUMBERS and not _only_shows(scanned):
            yield word, f"the program works with the line number at address {address}"
        elif address in _LEAD_TO_LINES:
            yield word, f"the program looks at its own lines, through address {address}"
        elif address == memory_map.ICAX1 and writes:
            yield word, "the program enters lines from the screen, and may print their numbers"


def _only_shows(scanned: ScannedStatement) -> bool:
    """Whether it prints its values, at most put together from their bytes."""
    return scanned.token in _PRINTS and all(
        word.kind in (Kind.NUMBER, Kind.STRING)
        or word.name in _SHOWN_WITH
        or (word.kind is Kind.NAME and after != "(")
        for word, after in zip_longest(scanned.operands, [w.name for w in scanned.operands[1:]])
    )


def _for_missing_line(source: ScannedSource, use: Use, moves: Mapping[int, int]) -> int:
    """What to write for a number that no line has."""
    assert use.statement
    number, token = int(use.symbol.name), use.statement.token
    old, new = sorted(moves), sorted(moves.values())
    following = bisect_left(old, number)
    keeps_its_place = bisect_left(new, number) == following
    if token == keywords.RESTORE:  # it goes on to the next line
        if keeps_its_place:
            return number
        return new[following] if following < len(new) else min(new[-1] + 1, MAX_LINE_NUMBER)
    is_range = token in (keywords.LIST, turbo_tokens.DEL)
    if number in new or (is_range and not keeps_its_place):
        reason = f"there is no line {number}, and with the new numbers this would mean other lines"
        raise EditRefused(reason, source.extent(use.line, use.word))
    return number
