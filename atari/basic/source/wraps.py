"""Lines that can be read in two ways, of which one loses a piece of the program.

Mail, forums and editors wrap long lines. Most pieces that this leaves are syntax errors, but a
piece can also pass for a comment (``;:GOSUB 150``), for a statement of free-form source
(``RETURN``) or for a numbered line. The file does not settle which it is, so the reading stays
and gets a warning. To spare ordinary comments, a piece must fit onto the line above it, and
something more must speak for a wrap:

- it is code, or it closes a string that was left open;
- the line above is full, in that the piece's first word would make it the file's longest; or
- it does not look like a comment, and the file has no other comment of its kind.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from atari.basic.source.rows import Row
from atari.listing import Diagnostic, SourceLine

_MIN_WRAP_WIDTH = 30
"""No program wraps text at fewer columns."""
_MIN_BROKEN_LENGTH = 20
"""A person does not break a line that is shorter than this."""
_MOST_PIECES = 8
_USUAL_STEP = 10
_WORDS_ONLY = re.compile(rb" *(?:[;#.]+|REM)[\w ]*")
_EXPONENT = re.compile(rb" *\d+E\d")
"""A line number such as 1E3, as the packer writes it."""
_SPACED_COMMENT = re.compile(rb" *(?:[;'#]+|//+|REM) +\S")
_EMPTY_REMARK = re.compile(rb": *REM *$")
_JOIN_ADVICE = "join it to the line above if that was wrapped"


def width(lines: Sequence[SourceLine]) -> int:
    """The least width that the file can have been wrapped at. One word may stick out."""
    return max([_MIN_WRAP_WIDTH, *(len(line.text) for line in lines if " " in line.text.strip())])


def _is_full(above: Row, piece: Row, columns: int) -> bool:
    """Whether the first word of `piece` would not have fitted on the line above."""
    first_word = piece.line.text.lstrip().partition(" ")[0]
    return len(above.line.text) + 1 + len(first_word) > columns


def _fits_onto(above: Row, pieces: Sequence[Row]) -> bool:
    """Whether the first of `pieces`, alone or with those after it, completes the line above."""
    whole = above
    for piece in pieces:
        if not above.body or not piece.follows(whole):
            break
        first, second = whole.line, piece.line
        joined = second._replace(data=first.data + second.data, code=first.code + second.code)
        whole = Row(joined, above.dialect)
        if whole.parses:
            return True
    return False


def comments(rows: Sequence[Row], columns: int) -> Iterator[Diagnostic]:
    """Warn of each comment that may be the rest of the line above."""
    suspects: list[tuple[Row, Row]] = []
    markers_in_use = set()
    for at, row in enumerate(rows):
        if not row.comment_marker:
            continue
        block = list(takewhile(lambda each: each.comment_marker, rows[at : at + _MOST_PIECES]))
        if at and not rows[at - 1].comment_marker and _fits_onto(rows[at - 1], block):
            suspects.append((rows[at - 1], row))
        else:
            markers_in_use.add(row.comment_marker)
    for above, row in suspects:
        if _is_piece(above, row, columns, row.comment_marker in markers_in_use):
            yield row.line.warning(0, f"skipped as a comment; {_JOIN_ADVICE}")


def _is_piece(above: Row, comment: Row, columns: int, marker_in_use: bool) -> bool:
    """Whether more than that it fits speaks for `comment` being the rest of `above`."""
    text = comment.line.data
    spaced = bool(_SPACED_COMMENT.match(text))
    if above.ends_in_string and text.count(b'"') % 2:
        return True
    if above.ends_in_text:
        if spaced and text.islower() and above.line.data.isupper():
            return False
    else:
        if comment.unquoted.islower() and above.unquoted.isupper():
            return False
        if not _WORDS_ONLY.fullmatch(text):
            return True
    full = _is_full(above, comment, columns)
    if marker_in_use:
        return full and not spaced
    return full or (not spaced and len(above.line.data) >= _MIN_BROKEN_LENGTH)


def numbered_pieces(rows: Sequence[Row], columns: int) -> Iterator[Diagnostic]:
    """Warn of each line that is out of order, and may be the rest of the line above."""
    for at, (above, row) in enumerate(pairwise(rows)):
        if above.number is None or row.number is None or not row.body:
            continue
        if any(_EXPONENT.match(each.line.code) for each in rows[at : at + 3]):
            continue  # a row's `number` is only its first digits
        below = rows[at + 2].number if at + 2 < len(rows) else None
        too_high = below is not None and above.number < below < row.number
        misplaced = row.number < above.number or too_high
        closes = above.ends_in_string and row.line.data.count(b'"') % 2 == 1
        if misplaced and (closes or _is_full(above, row, columns)) and _fits_onto(above, [row]):
            yield row.line.warning(
                0, f"read as line {row.number}, which is out of order; {_JOIN_ADVICE}"
            )


def loose_statements(rows: Sequence[Row], columns: int, indented: bool) -> Iterator[Diagnostic]:
    """Warn of statements that make a file free-form although most of its lines have numbers.

    `indented` says that nothing but their indentation speaks for free-form source.
    """
    numbers_lost = indented and _have_lost_numbers(rows)
    for above, row in pairwise(rows):
        if row.number is not None or row.comment_marker:
            continue
        after_text = above.number is not None and above.ends_in_text and row.follows(above)
        if numbers_lost or (after_text and (indented or _is_full(above, row, columns))):
            advice = _JOIN_ADVICE if after_text else "number it if it lost its number"
            cause = f"read as a statement of free-form source; {advice}, or give --from free-form"
            yield row.line.warning(row.start, cause)


def after_empty_remarks(rows: Sequence[Row]) -> Iterator[Diagnostic]:
    """Even in free-form source, a line that ends in ``:REM`` has lost its remark."""
    for above, row in pairwise(rows):
        if row.number is None and row.follows(above) and _EMPTY_REMARK.search(above.line.code):
            yield row.line.warning(row.start, f"read as a statement; {_JOIN_ADVICE}")


def _have_lost_numbers(rows: Sequence[Row]) -> bool:
    """Whether lines with no number are rare, or stand only where the numbering has a gap."""
    numbers = [row.number for row in rows if not row.comment_marker]
    places = [(at, number) for at, number in enumerate(numbers) if number is not None]
    loose = len(numbers) - len(places)
    if loose <= 2 and len(places) >= 3 * loose:
        return True
    gaps = [(end - start, high - low) for (start, low), (end, high) in pairwise(places)]
    steps = Counter(rise for lines, rise in gaps if lines == 1)
    step = steps.most_common(1)[0][0] if steps else _USUAL_STEP
    holes = [rise >= lines * step for lines, rise in gaps if lines > 1]
    return all(holes) and (bool(holes) or loose == 1)
