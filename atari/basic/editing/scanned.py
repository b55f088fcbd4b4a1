"""A whole source as words: the main file, and those that it includes.

How a file is read depends on all of it: on its dialect, and on whether it is numbered, free-form or
structured. If it builds, the tokenizer has said so. If not, it is scanned in both dialects, and is
Turbo-BASIC XL if that takes more of some line, and finds a word of its own there.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from atari import atascii, listing
from atari.basic.dialects import REVISION_C, Dialect, named, tokens
from atari.basic.dialects.turbo import TURBO
from atari.basic.editing.words import Kind, ScannedStatement, Syntax, Word, scan, scan_value
from atari.basic.source import extract
from atari.basic.source.rows import Row, comment_start, without_comment
from atari.basic.statements import LABEL_MARK
from atari.basic.structured import directives
from atari.basic.structured.grammar import MODES, STRUCTURED, assigned_names
from atari.basic.structured.includes import IncludeError, Includes
from atari.basic.tokenizer import MAX_LINES, Tokenized, tokenize
from atari.listing import Diagnostic, ListingError, SourceLine

_DIRECTIVE = re.compile(rb" *(\$ *([A-Z]*)) *")
_SURELY_STRUCTURED = re.compile(
    rb" *\$ *(?:DIALECT|DEFINE|INCLUDE|INCBIN|INCDATA|(?:FONT|SPRITE|ASM)(?= +\w+\$))\b"
)
_BEFORE_COMMENT = re.compile(rb"""(?:[^"']|"[^"]*"?)*""")
_DEFINED_NAME = re.compile(rb"[A-Z_]\w*\$?")
_DEFINING = ("$DEFINE", "$INCBIN", "$FONT", "$SPRITE", "$ASM")
_WITH_BODY = ("$FONT", "$SPRITE", "$ASM")
_JOINT = "{eol}"
"""What the reader puts between the rows of a string that spans several."""


class Position(NamedTuple):
    """A place between two characters of a file."""

    row: int
    column: int


class Extent(NamedTuple):
    """A stretch of a file."""

    file: str
    start: Position
    end: Position

    def __str__(self) -> str:
        return f"{self.file}:{self.start.row + 1}:{self.start.column + 1}"


class ScannedLine(NamedTuple):
    """A line that is not blank. A comment, prose or a picture's row has no words."""

    source: SourceLine
    number: Word | None = None
    statements: tuple[ScannedStatement, ...] = ()
    directive: Word | None = None
    """If it has one, its operands are the only statement."""
    comment: int | None = None
    """The offset from which on it is no part of the program."""

    @property
    def words(self) -> list[Word]:
        first = self.number or self.directive
        return ([first] if first else []) + [w for each in self.statements for w in each.words]

    def slice_of(self, word: Word) -> slice:
        """Where a word stands in ``source.text``. Only literals own brackets of inverse video."""
        text, columns = self.source.text, self.source.columns
        start, end = columns[word.start] - 1, columns[word.end] - 1
        if word.kind in (Kind.REMARK, Kind.DATA):
            return slice(start - text.endswith(atascii.INVERSE_ON, 0, start), end)
        if word.kind is Kind.STRING:
            return slice(start, end)
        return slice(start, start + len(text[start:end].rstrip("".join(atascii.BRACKETS))))

    @property
    def is_code(self) -> bool:
        return not self.directive and bool(self.number or self.statements)

    @property
    def is_broken(self) -> bool:
        is_unreadable = any(not note.warning for note in self.source.notes)
        return is_unreadable or any(each.is_broken for each in self.statements)


@dataclass(eq=False)
class ScannedSource:
    """What `scan_source` gives."""

    name: str
    """That of the main file."""
    text: str
    form: str | None
    chosen: Dialect | str | None
    """The dialect that the user asked for, if any."""
    includes: Includes | None
    dialect: Dialect = REVISION_C
    """What it builds to."""
    grammar: Dialect = REVISION_C
    """What it is written in, which for structured source is `STRUCTURED`."""
    is_free_form: bool = False
    lines: list[ScannedLine] = field(default_factory=list)
    """In the order in which the compiler reads them."""
    rows: dict[str, list[str]] = field(default_factory=dict)
    """The text of each file. A file in ATASCII has none, and cannot be edited."""
    unread: list[Diagnostic] = field(default_factory=list)
    """An error for each part that has no `lines`: a row past the limit, or a missing file."""
    included: dict[tuple[str, int], str] = field(default_factory=dict)
    """The file that each of the others names, by its own file and row."""

    @cached_property
    def built(self) -> Tokenized | ListingError:
        """What the tokenizer makes of it."""
        try:
            return tokenize(
                self.text, self.name, self.form, dialect=self.chosen, includes=self.includes
            )
        except ListingError as refusal:
            return refusal

    def statements(self) -> Iterator[tuple[ScannedLine, ScannedStatement]]:
        """Every statement of the program, with its line."""
        return ((line, each) for line in self.lines if line.is_code for each in line.statements)

    def lines_of(self, file: str) -> list[ScannedLine]:
        """The lines of one file, each once, however often it is included."""
        lines = (line for line in self.lines if line.source.file == file)
        return list({(line.source.line, line.source.shift): line for line in lines}.values())

    def line_at(self, file: str, position: Position) -> ScannedLine | None:
        """The line that `position` is in or behind."""
        near = (line for line in reversed(self.lines) if line.source.line <= position.row + 1)
        for line in (line for line in near if line.source.file == file):
            if self._position(line.source, 0) <= position:
                end = self._position(line.source, len(line.source.text))
                return line if position.row <= end.row else None
        return None

    def word_at(self, file: str, position: Position) -> tuple[ScannedLine, Word] | None:
        """The word that starts at or holds `position`, or else the one that ends there."""
        if line := self.line_at(file, position):
            for word in reversed(line.words):
                _, start, end = self.extent(line, word)
                is_punctuation = word.kind is Kind.SIGN and word.name not in ("&", "!")
                if start <= position <= end and not is_punctuation:
                    return line, word
        return None

    def extent(self, line: ScannedLine, word: Word) -> Extent:
        """Where a word stands in its file."""
        source, part = line.source, line.slice_of(word)
        start, end = self._position(source, part.start), self._position(source, part.stop)
        return Extent(source.file, start, end)

    def whole_extent(self, line: ScannedLine) -> Extent:
        """Where a line stands in its file."""
        source = line.source
        start, end = self._position(source, 0), self._position(source, len(source.text))
        return Extent(source.file, start, end)

    def _position(self, source: SourceLine, index: int) -> Position:
        """Where the character ``source.text[index]`` stands."""
        row, text, rows = source.line - 1, source.text, self.rows.get(source.file, [])
        while _JOINT in text and row + 1 < len(rows) and text.startswith(rows[row] + _JOINT):
            if index <= len(rows[row]):
                break
            skipped = len(rows[row]) + len(_JOINT)
            row, text, index = row + 1, text[skipped:], max(0, index - skipped)
        return Position(row, index + source.shift)

    def with_texts(self, texts: Mapping[str, str]) -> "ScannedSource":
        """The source as it would be if these files had these texts."""
        includes = self.includes and _Edited(self.includes, texts)
        text = texts.get(self.name, self.text)
        return scan_source(text, self.name, self.form, dialect=self.chosen, includes=includes)


class _Edited(NamedTuple):
    """Files of which some have another text."""

    files: Includes
    texts: Mapping[str, str]

    def read(self, path: str, beside: str) -> tuple[str, bytes]:
        name, data = self.files.read(path, beside)
        return name, self.texts[name].encode(errors="replace") if name in self.texts else data

    def assemble(self, source: bytes, beside: str) -> bytes:
        return self.files.assemble(source, beside)


def scan_source(
    text: str,
    name: str = "<listing>",
    form: str | None = None,
    *,
    dialect: Dialect | str | None = None,
    includes: Includes | None = None,
) -> ScannedSource:
    """Find the words of a source, whatever errors it has. The arguments are those of `tokenize`."""
    rows = _rows(text)
    source = ScannedSource(name, "\n".join(rows), form, dialect, includes, rows={name: rows})
    lines = _readable(listing.read(source.text, name, form), source)
    has_directives = any(_SURELY_STRUCTURED.match(line.code) for line in lines)
    if has_directives:
        source.dialect, source.is_free_form = named(dialect or "turbo"), True
    elif isinstance(built := source.built, Tokenized):
        source.dialect, source.is_free_form = built.program.dialect, built.free_form
        source.is_free_form |= built.structured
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
    own_operands = TURBO.operators.keys() - REVISION_C.operators.keys() | {tokens.HEXADECIMAL}

    def has_own_word(each: ScannedStatement) -> bool:
        return (
            each.token not in REVISION_C.statements
            or any(operand.token in own_operands for operand in each.statement.operands)
            or any("_" in word.name or word.name[1:].endswith(LABEL_MARK) for word in each.operands)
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
    before_comment = _BEFORE_COMMENT.match(line.code)
    if not start or not before_comment:
        return None
    end, name = before_comment.end(), f"${start[2].decode()}"
    directive = Word(start.start(1), start.end(1), Kind.DIRECTIVE, name)
    operands = scan_value(line._replace(data=line.data[:end], code=line.code[:end]), start.end())
    words = [word for word in operands.operands if word.kind is not Kind.NAME or name == "$DEFINE"]
    if name in _DEFINING and (defined := _DEFINED_NAME.match(line.code, start.end())):
        first = Word(*defined.span(), Kind.NAME, f"@{defined[0].decode()}")
        words = [first, *(word for word in words if word.start >= first.end)]
    comment = end if end < len(line.code) else None
    return ScannedLine(line, None, (operands._replace(operands=tuple(words)),), directive, comment)


def defined_by(line: ScannedLine) -> Word | None:
    """The name that a directive defines."""
    if line.directive and line.directive.name in _DEFINING:
        first = line.statements[0].operands[:1]
        if first and first[0].kind is Kind.NAME and line.source.code[first[0].start] != ord("@"):
            return first[0]
    return None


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
