"""Finds the lines of a file that are the program: not its comments, prose or direct commands.

The program reaches from the first row that is surely code to the last, plus any rows at its edges
that look like code with a typing error. Outside that, rows are skipped with a warning. Inside it, a
row without a number is a statement if the file is free-form. If not, it is an error when it looks
like a piece of the program, and else is skipped with a warning too.
"""

import re
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from atari.basic.dialects import Dialect, keywords
from atari.basic.source import lookalikes, wraps
from atari.basic.source.rows import Row, comment_start
from atari.listing import Diagnostic, SourceLine
from atari.listing.source import coded

_FENCE = re.compile(r" *(?:```|~~~)[\w -]*$|\[/?code\] *$|</?pre> *$")
_NEEDS_NUMBER = (
    "expected a line number: join this to the line above if that was wrapped, number it if it is"
    " a statement, or start it with ; if it is a note"
)


class _Evidence(Enum):
    """What shows that a file is free-form source."""

    SURE = "the user says so, or most statements have no number"
    LABELS = "every number is named somewhere"
    INDENTED = "it has one statement a line, as `list --expand` writes them"


class ProgramLines(NamedTuple):
    """The lines to enter, whether they are free-form, and what was said of the rest."""

    lines: list[SourceLine]
    free_form: bool
    notes: list[Diagnostic]


def find_program(lines: list[SourceLine], free_form: bool, dialect: Dialect) -> ProgramLines:
    """Find the program. Every line that is left out and is no comment gets a note."""
    notes: list[Diagnostic] = []
    lines = _inside_fences(lines, notes, dialect)
    all_rows, columns = [Row(line, dialect) for line in lines], wraps.width(lines)
    rows = [row for row in all_rows if not comment_start(row.line, dialect)]
    evidence = _Evidence.SURE if free_form else _evidence_of_free_form(rows)
    free_form = evidence is not None
    first, last = _extent(rows, free_form)
    if first > last:
        notes += [row.line.error(row.start, "expected a line number") for row in rows]
        return ProgramLines([], False, coded("stray-text", notes))

    kept = []
    for at, row in enumerate(rows):
        inside, above = first <= at <= last, rows[at - 1]
        if inside and (free_form or row.number is not None):
            kept.append(row.line)
            if row.number is None and row.spans and not row.is_statement and not row.is_remark:
                keyword = dialect.statements[row.spans[0].token][0]
                cause = f"read as a {keyword} statement; start it with ; if it is a note"
                notes.append(row.line.warning(row.start, cause))
            continue
        # A row directly below a line of the program may be the rest of that line.
        attached = at > first and row.follows(above) and (inside or at == last + 1)
        wrapped = attached and above.ends_in_string and not row.is_command
        if row.is_remark and row.number is None and not wrapped:
            continue
        if row.is_command and not inside:
            notes.append(row.line.warning(row.start, "skipped a direct command"))
        elif wrapped or _is_lost_piece(row, inside, attached):
            notes.append(row.line.error(row.start, _NEEDS_NUMBER))
        elif attached and above.ends_in_rem_or_data:
            cause = "skipped this; join it to the line above if that was wrapped"
            notes.append(row.line.warning(0, cause))
        else:
            what = "a statement with no line number" if row.is_statement else "text"
            notes.append(row.line.warning(0, f"skipped {what} that is not part of the program"))

    noted = {note.line for note in notes}
    for doubt in _doubts(all_rows, rows[first : last + 1], evidence, columns):
        if doubt.line not in noted:
            noted.add(doubt.line)
            notes.append(doubt.coded("doubtful-text"))
    return ProgramLines(kept, free_form, coded("stray-text", notes))


def _doubts(
    all_rows: list[Row], program: list[Row], evidence: _Evidence | None, columns: int
) -> Iterator[Diagnostic]:
    """Warnings for the rows that may have been meant otherwise than they were read."""
    yield from lookalikes.code_in_comments(all_rows, free_form=evidence is not None)
    yield from wraps.comments(all_rows, columns)
    if evidence is None:
        yield from wraps.numbered_pieces(program, columns)
    else:
        yield from wraps.after_empty_remarks(program)
    if evidence in (_Evidence.LABELS, _Evidence.INDENTED):
        yield from wraps.loose_statements(program, columns, evidence is _Evidence.INDENTED)


def _is_lost_piece(row: Row, inside: bool, attached: bool) -> bool:
    """Whether a line with no number is a piece of the program, and so must not be left out."""
    if inside:
        return row.is_code or (attached and not re.search(rb"[a-z]{2}|^[-=*_ ]+$", row.body))
    return attached and row.is_code and not (row.spans and row.spans[0].token == keywords.GOTO)


def _inside_fences(
    lines: list[SourceLine], notes: list[Diagnostic], dialect: Dialect
) -> list[SourceLine]:
    """If Markdown's fences hold code, all that is outside them is prose."""
    inside: list[SourceLine] = []
    outside: list[SourceLine] = []
    fenced = False
    for line in lines:
        if _FENCE.match(line.text):
            fenced = not fenced
        else:
            (inside if fenced else outside).append(line)
    rows = (Row(line, dialect) for line in inside)
    if not any(row.is_statement and not row.is_command for row in rows):
        return [line for line in lines if not _FENCE.match(line.text)]
    cause = "skipped text outside the code block"
    notes += [line.warning(0, cause) for line in outside if not comment_start(line, dialect)]
    return inside


def _evidence_of_free_form(rows: list[Row]) -> _Evidence | None:
    """What shows that these rows are free-form source, or None if nothing does."""
    numbered = [row for row in rows if row.number is not None and (row.is_code or not row.body)]
    unnumbered = [row for row in rows if row.number is None and row.is_code]
    if not numbered:
        found = any(not row.is_command and not row.is_remark for row in unnumbered)
        return _Evidence.SURE if found else None
    margin = min(len(row.line.code) - len(row.line.code.lstrip()) for row in numbered)

    def is_indented(row: Row) -> bool:
        return row.start >= margin + 2 or row.line.text.startswith("\t", margin)

    unnumbered = [
        row
        for row in unnumbered
        if row.is_statement and (is_indented(row) or not (row.is_command or row.is_remark))
    ]
    if not unnumbered:
        return None
    if len(unnumbered) > len(numbered):
        return _Evidence.SURE
    named = {int(word) for row in rows for word in re.findall(rb"\d{1,5}", row.body)}
    labels = _Evidence.LABELS if all(row.number in named for row in numbered) else None
    if all(map(is_indented, unnumbered)) and unnumbered[0].line.line > numbered[0].line.line:
        return (labels or _Evidence.INDENTED) if all(map(_has_one_statement, numbered)) else None
    return labels


def _has_one_statement(row: Row) -> bool:
    return len(row.spans) <= 1 or row.spans[0].token == keywords.IF


def _extent(rows: list[Row], free_form: bool) -> tuple[int, int]:
    """The first and the last row of the program."""

    def is_surely_code(row: Row) -> bool:
        if row.number is not None:
            return row.is_code or not row.body
        # An indented RUN belongs to the program, and one at the margin starts it.
        return free_form and row.is_code and not (row.is_command and row.start == 0)

    sure = [at for at, row in enumerate(rows) if is_surely_code(row)]
    sure = sure or [at for at, row in enumerate(rows) if row.number is not None]
    if not sure:
        return 0, -1
    first, last = sure[0], sure[-1]
    while first > 0 and _continues(rows[first - 1], rows[first], rows[first - 1], free_form):
        first -= 1
    while last + 1 < len(rows) and _continues(
        rows[last], rows[last + 1], rows[last + 1], free_form
    ):
        last += 1
    return first, last


def _continues(above: Row, below: Row, doubtful: Row, free_form: bool) -> bool:
    """Whether a row at the program's edge is a line with a typing error, rather than prose."""
    if not below.follows(above):
        return False
    if doubtful.number is None:
        typed = doubtful.first_word.islower() or doubtful.start > 0 or doubtful is below
        return (
            free_form
            and typed
            and not doubtful.first_word.istitle()
            and doubtful.first_word != "RUN"
        )
    if above.number is None or below.number is None:
        return free_form
    other = below if doubtful is above else above
    prose = re.search(rb"[a-z]{2}", doubtful.body) and not other.first_word.islower()
    return not prose and (above.number < below.number or doubtful is below)
