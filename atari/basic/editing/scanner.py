"""Finds the words of a whole source, and follows its includes.

How a file is read depends on all of it: on its dialect, and on whether it is numbered, free-form or
structured. If it builds, the tokenizer has said so. If not, it is scanned in both dialects, and is
Turbo-BASIC XL if that takes more of some line, and finds a word of its own there.
"""

import re
from collections.abc import Iterable

from atari import listing
from atari.basic.dialects import REVISION_C, Dialect, named
from atari.basic.dialects.turbo import TURBO
from atari.basic.editing.scanned import DEFINING, ScannedLine, ScannedSource
from atari.basic.editing.words import Kind, ScannedStatement, Syntax, Word, scan, scan_value
from atari.basic.guess import has_turbo_token
from atari.basic.source import extract
from atari.basic.source.rows import Row, comment_start, without_comment
from atari.basic.statements import LABEL_MARK
from atari.basic.structured import directives
from atari.basic.structured.grammar import MODES, STRUCTURED, assigned_names
from atari.basic.structured.includes import IncludeError, Includes
from atari.basic.tokenizer import MAX_LINES, Tokenized, directives_in, is_surely_structured
from atari.listing import Diagnostic, ListingError, SourceLine

_DIRECTIVE = re.compile(rb" *(\$ *([A-Z]*)) *")
_DEFINED_NAME = re.compile(rb"[A-Z_]\w*\$?")
_WITH_BODY = ("$FONT", "$SPRITE", "$ASM")


def scan_source(
    text: str,
    name: str = "<listing>",
    form: str | None = None,
    *,
    dialect: Dialect | str | None = None,
    includes: Includes | None = None,
    built: Tokenized | ListingError | None = None,
) -> ScannedSource:
    """Find the words of a source, whatever errors it has. The arguments are those of `tokenize`.

    `built` is what that gives or raises, if the caller knows. It is most of the work.
    """
    rows = _rows(text)
    source = ScannedSource(name, "\n".join(rows), form, dialect, includes, rows={name: rows})
    if built is not None:
        source.built = built
    lines = _readable(listing.read(source.text, name, form), source)
    has_directives = is_surely_structured(directives_in(lines))
    if has_directives:
        source.dialect, source.is_free_form = named(dialect or "turbo"), True
    elif isinstance(source.built, Tokenized):
        source.dialect = source.built.program.dialect
        source.is_free_form = source.built.free_form or source.built.structured
    else:
        source.dialect = named(dialect) if dialect else _likelier_dialect(lines)
        source.is_free_form = form == "free-form" or _seems_free_form(lines, source.dialect)

    if has_directives or (source.is_free_form and source.dialect.has_labels):
        source.grammar = STRUCTURED
        _StructuredReader(source).scan()
    else:
        source.grammar = source.dialect
        code, syntax = _code_among(lines, source), Syntax(source.dialect)
        source.lines = [
            scan_line(line, syntax, source.is_free_form)
            if (line.line, line.shift) in code
            else ScannedLine(line, comment=0)
            for line in lines
        ]
    return source


def _rows(text: str) -> list[str]:
    return re.split("\r\n|\r|\n", text.removeprefix("\ufeff"))


def _readable(read: Iterable[SourceLine | Diagnostic], source: ScannedSource) -> list[SourceLine]:
    """The lines of a file. What stands in place of one goes to ``source.unread``."""
    lines: list[SourceLine] = []
    for each in read:
        if isinstance(each, SourceLine) and len(lines) == MAX_LINES:
            source.unread.append(each.error(0, f"more than the limit of {MAX_LINES} lines"))
            break
        if isinstance(each, SourceLine):
            lines.append(each)
        elif not each.warning:
            source.unread.append(each)
    return lines


def _is_numbered(line: SourceLine) -> bool:
    return line.code.lstrip(b" ")[:1].isdigit()


def _seems_free_form(lines: list[SourceLine], dialect: Dialect) -> bool:
    if all(map(_is_numbered, lines)):
        return False
    return not any(map(_is_numbered, lines)) or extract.find_program(lines, False, dialect)[1]


def _likelier_dialect(lines: list[SourceLine]) -> Dialect:
    def has_own_word(each: ScannedStatement) -> bool:
        return has_turbo_token(each.statement) or any(
            "_" in word.name or word.name[1:].endswith(LABEL_MARK) for word in each.operands
        )

    code = [line for line in lines if not comment_start(line, TURBO)]
    if not _seems_free_form(lines, TURBO):
        code = list(filter(_is_numbered, code))
    for line in code:
        if faults := _faults(scan_line(line, Syntax(REVISION_C), True)):
            in_turbo = scan_line(line, Syntax(TURBO if _is_numbered(line) else STRUCTURED), True)
            whole = (each for each in in_turbo.statements if not each.is_broken)
            if _faults(in_turbo) < faults and any(map(has_own_word, whole)):
                return TURBO
    return REVISION_C


def _faults(line: ScannedLine) -> int:
    return sum(each.is_broken for each in line.statements)


def _code_among(lines: list[SourceLine], source: ScannedSource) -> set[tuple[int, int]]:
    """The row and the shift of each line that is part of the program, or on its way to be."""
    if isinstance(source.built, ListingError):
        if source.is_free_form:
            code = [line for line in lines if not comment_start(line, source.dialect)]
        else:
            rows = (Row(line, source.dialect) for line in lines)
            code = [
                row.line
                for row in rows
                if row.number is not None or (not row.comment_marker and row.is_code)
            ]
    elif source.is_free_form:
        code = extract.find_program(lines, True, source.dialect).lines
    elif len(source.built.sources) == len(lines):
        code = lines
    else:
        code = extract.find_program(lines, False, source.dialect).lines
        code += source.built.sources.values()
    return {(line.line, line.shift) for line in code}


def scan_line(line: SourceLine, syntax: Syntax, is_free_form: bool) -> ScannedLine:
    """The words of a line of code."""
    cut = line
    if is_free_form and b"'" in line.code:
        after_number = len(line.code) - len(line.code.lstrip(b" 0123456789"))
        cut = without_comment(line, after_number, syntax.grammar)
    comment = None if cut is line else line.code.find(b"'", len(cut.code))
    number, statements = scan(cut.data, cut.code, syntax)
    return ScannedLine(line._replace(notes=cut.notes), number, statements, comment=comment)


def scan_directive(line: SourceLine) -> ScannedLine | None:
    """The words of a directive, or None if the line is none. What it defines is named with @."""
    start = _DIRECTIVE.match(line.code)
    before_comment = directives.BEFORE_COMMENT.match(line.code)
    if not start or not before_comment:
        return None
    end, name = before_comment.end(), f"${start[2].decode()}"
    directive = Word(start.start(1), start.end(1), Kind.DIRECTIVE, name)
    operands = scan_value(line._replace(data=line.data[:end], code=line.code[:end]), start.end())
    words = [word for word in operands.operands if word.kind is not Kind.NAME or name == "$DEFINE"]
    if name in DEFINING and (defined := _DEFINED_NAME.match(line.code, start.end())):
        first = Word(*defined.span(), Kind.NAME, f"@{defined[0].decode()}")
        words = [first, *(word for word in words if word.start >= first.end)]
    comment = end if end < len(line.code) else None
    return ScannedLine(line, None, (operands._replace(operands=tuple(words)),), directive, comment)


class _StructuredReader:
    """Follows the includes. Unlike the compiler, it reads no asset and keeps what has an error."""

    def __init__(self, source: ScannedSource) -> None:
        self.source = source
        self.found: list[ScannedLine | directives.CodeLine] = []

    def scan(self) -> None:
        self._take(self.source.text, [self.source.name], "default")
        code = (each.line for each in self.found if isinstance(each, directives.CodeLine))
        assigned = assigned_names(code)
        self.source.lines = [
            scan_line(each.line, Syntax(STRUCTURED, each.mode, assigned), True)
            if isinstance(each, directives.CodeLine)
            else each
            for each in self.found
        ]

    def _take(self, content: str | bytes, files: list[str], mode: str) -> None:
        """Read the last of `files`, which the ones before it include."""
        in_body = False
        form = self.source.form if len(files) == 1 else None
        for line in _readable(directives.read_lines(content, files[-1], form), self.source):
            scanned = scan_directive(line)
            name = scanned.directive.name if scanned and scanned.directive else ""
            if in_body and name != "$END":
                self.found.append(ScannedLine(line))
            elif scanned is None:
                is_comment = comment_start(line, TURBO)
                self.found.append(
                    ScannedLine(line, comment=0) if is_comment else directives.CodeLine(line, mode)
                )
            else:
                self.found.append(scanned)
                code = line.code[: scanned.comment].decode("latin-1").lower()
                in_body = name in _WITH_BODY and '"' not in code
                if name == "$OPTIONS":
                    mode = next((each for each in MODES if each in code), mode)
                elif name == "$DIALECT":
                    self.source.dialect = REVISION_C if "atari" in code else TURBO
                elif name == "$INCLUDE":
                    self._include(scanned, files, mode)

    def _include(self, line: ScannedLine, files: list[str], mode: str) -> None:
        source, path = self.source, re.search('"([^"]+)"', line.source.text)
        has_room = len(files) <= directives.MAX_DEPTH and len(self.found) < MAX_LINES
        try:
            if not (path and source.includes and has_room):
                raise IncludeError("this include cannot be followed")
            name, data = source.includes.read(path[1], files[-1])
            if name in files or len(source.included) >= directives.MAX_FILES:
                raise IncludeError("the includes have no end")
        except IncludeError as refusal:
            source.unread.append(line.source.error(0, str(refusal)))
            return
        source.included[files[-1], line.source.line - 1] = name
        content: str | bytes = data
        if not listing.is_atascii(data) and data.decode(errors="ignore").encode() == data:
            source.rows[name] = _rows(data.decode())
            content = "\n".join(source.rows[name])
        self._take(content, [*files, name], mode)
