"""Text that is read as a comment, but that its author probably meant to do something."""

import re
from collections.abc import Iterator, Sequence

from atari.basic.dialects import keywords
from atari.basic.parse.parser import Parser
from atari.basic.source.rows import Row
from atari.listing import Diagnostic

_DIRECTIVE = re.compile(
    rb" *#(?:(?:INCLUDE|IMPORT|DEFINE|UNDEF|IFN?DEF|ELIF|ENDIF|PRAGMA)\b"
    rb"| +INCLUDE *[\"<]|ELSE *$|IF +\S+ *$)"
)
_LABEL = re.compile(rb" *[#.] ?([A-Z][A-Z\d]*):? *")
_JUMP = re.compile(rb"\b(?:GO ?TO|GOSUB|TRAP|RESTORE|G\.|GOS\.) *([A-Z][A-Z\d, ]*)")
_REM_NAME = re.compile(rb"REM[A-Z\d]*[$(]?")
_SINGLE_QUOTED = re.compile(rb"(?:\?|PRINT|PR\.)(?:.*[;,])? *('[^ '][^']*') *(?:[;,:]|$)")


def code_in_comments(rows: Sequence[Row], free_form: bool) -> Iterator[Diagnostic]:
    """Warn of directives, labels, assignments and strings that are read as comments."""
    jumps = (
        names for row in rows if not row.comment_marker for names in _JUMP.findall(row.line.code)
    )
    targets = {name.strip() for names in jumps for name in names.split(b",")}
    for row in rows:
        line = row.line
        if row.comment_marker and _DIRECTIVE.match(line.code):
            cause = "skipped as a comment: there is no preprocessor, so this has no effect"
            yield line.warning(row.start, cause)
        elif (label := _LABEL.fullmatch(line.code)) and _is_lost(row, label[1], targets):
            cause = f"{row.dialect.name} has no labels, so put a line number here"
            yield line.warning(row.start, f"skipped as a comment: {cause}")
        elif row.comment_marker == b"REM" or (free_form and not row.comment_marker):
            yield from _swallowed_by_rem(row)
            yield from _quoted_text(row)


def _is_lost(row: Row, label: bytes, targets: set[bytes]) -> bool:
    return bool(row.comment_marker) and label in targets and not row.dialect.has_labels


def _swallowed_by_rem(row: Row) -> Iterator[Diagnostic]:
    """``REMAIN=3`` is a remark. A numbered listing keeps it, and there `check` finds it."""
    if not row.spans or row.spans[-1].token != keywords.REM:
        return
    start = row.spans[-1].start
    found = _REM_NAME.match(row.line.code, start)
    line = row.line._replace(code=row.line.code.replace(b"'", b":"))  # a comment may follow
    if found and Parser(line, {}, row.dialect).operands(keywords.IMPLIED_LET, start):
        name = found[0].decode().rstrip("(")
        cause = f"{name} starts with REM, so this and the rest of its line are a remark"
        yield row.line.warning(start, f"{cause}; rename it, or write LET {name}")


def _quoted_text(row: Row) -> Iterator[Diagnostic]:
    """``PRINT 'HELLO'`` is a bare PRINT and a comment."""
    if not row.spans or row.ends_in_text:
        return
    last = row.spans[-1]
    found = _SINGLE_QUOTED.match(row.line.code, last.start)
    if found and found.start(1) >= last.end - 1:
        cause = "read as a comment; a string needs double quotes"
        yield row.line.warning(found.start(1), cause)
