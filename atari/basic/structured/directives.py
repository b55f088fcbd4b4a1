"""The lines that start with ``$``: they include files, define names and set options."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from atari import listing
from atari.atascii import EOL
from atari.basic import dialects
from atari.basic.dialects import Dialect, tokens
from atari.basic.dialects.turbo import TURBO
from atari.basic.parse.parser import Refused
from atari.basic.source.rows import comment_start
from atari.basic.statements import Operand
from atari.basic.structured import bitmaps, grammar
from atari.basic.structured.includes import IncludeError, Includes
from atari.basic.structured.macros import Macros
from atari.basic.structured.steps import Untranslatable
from atari.listing import Diagnostic, SourceLine

MAX_DEPTH = 16
MAX_FILES = 500
MAX_LINES = 50_000
ROW_JOINT = "{eol}"
"""What stands between the rows of a string that spans several, once they are one line."""
MAX_BYTES = 32767
"""The longest string that BASIC can have."""

_START = re.compile(rb" *\$ *([A-Z]+) *")
BEFORE_COMMENT = re.compile(rb"""(?:[^"']|"[^"]*"?)*""")
_STRING_NAME = rb"([A-Z_]\w*\$) *"
_PATH = rb'"([^"]+)" *'
_RANGE = rb"(?:, *(\d{1,9}|\$[0-9A-F]{1,8}) *)?" * 2
_OPTIMIZATIONS = rb"CONST_FOLDING|CONVERT_PERCENT|COMMUTE|LINE_NUMBERS|CONST_REPLACE|FIXED_VARS"
_OPTION = re.compile(
    rb" *(?:MODE *= *(?P<mode>DEFAULT|EXTENDED|COMPATIBLE)"
    rb"|OPTIMIZE *=(?: *[-+]? *(?:%b|THEN_GOTO|IF_GOTO))+"
    rb"|(?P<sign>[-+]?) *(?P<switch>OPTIMIZE|CLEAR)) *" % _OPTIMIZATIONS
)
_ESCAPES = re.compile(r'\\[0-9A-F]{2}|\["')


class CodeLine(NamedTuple):
    """A line of BASIC, and the one of `grammar.MODES` in which it is read."""

    line: SourceLine
    mode: str


@dataclass
class Expanded:
    """A source with its directives carried out."""

    code: list[CodeLine] = field(default_factory=list)
    macros: Macros = field(default_factory=Macros)
    dialect: Dialect | None = None
    switches: dict[str, bool] = field(default_factory=lambda: {"optimize": False, "clear": True})
    files: list[str] = field(default_factory=list)
    """The name of each file that it read."""
    notes: list[Diagnostic] = field(default_factory=list)


def read_lines(source: bytes | str, name: str, form: str | None) -> list[SourceLine | Diagnostic]:
    """A file of structured source, in which ``\\9B`` is an escape unless the file has glyphs."""
    lines = list(listing.read(source, name, form))
    texts = [line.text for line in lines if isinstance(line, SourceLine)]
    if form not in (None, "free-form") or not any(map(_ESCAPES.search, texts)):
        return lines
    is_text = isinstance(source, str) or not listing.is_atascii(source)
    if is_text and all(text.partition("'")[0].isascii() for text in texts):
        return list(listing.read(_with_strings_joined(source), name, "escaped"))
    return lines


def _with_strings_joined(source: bytes | str) -> bytes | str:
    """Put each ``["…"]`` on one line, and keep the lines after it in their rows."""
    text = source if isinstance(source, str) else source.decode("latin-1")
    pattern = r"""\["(?s:.*?)(?:"\](?P<rest>.*)|\Z)|"[^"\n]*"?|'.*"""

    def join(found: re.Match[str]) -> str:
        if found["rest"] is None:
            return found[0]
        return re.sub(r"\r?\n", ROW_JOINT, found[0]) + "\n" * found[0].count("\n")

    joined = re.sub(pattern, join, text)
    return joined if isinstance(source, str) else joined.encode("latin-1")


def unjoined(rows: Sequence[str], row: int, column: int) -> tuple[int, int]:
    """Where in a file's `rows` a column of the line that starts in `row` is. All count from 1.

    Behind a string of several rows, that is further down.
    """
    while row < len(rows) and column > (joined := len(rows[row - 1]) + len(ROW_JOINT)):
        row, column = row + 1, column - joined
    return row, column


def expand(lines: list[SourceLine | Diagnostic], name: str, includes: Includes | None) -> Expanded:
    """Carry out the directives of the file `name`, and of those that it includes."""
    expander = _Expander(includes)
    expander.take(lines, name)
    return expander.result


class _Directive(NamedTuple):
    """A directive's line without its comment, where its operands start, and the lines after it."""

    line: SourceLine
    at: int
    following: Iterator[SourceLine]

    def operands(self, pattern: bytes, usage: str) -> re.Match[bytes]:
        found = re.compile(pattern).fullmatch(self.line.code, self.at)
        if not found:
            raise Refused(self.at, f"expected {usage}")
        return found

    def body(self) -> list[SourceLine]:
        """The lines up to ``$end``."""
        lines: list[SourceLine] = []
        for line in self.following:
            if re.match(rb" *\$ *END\b", line.code):
                return lines
            lines.append(line)
        raise Refused(self.line.code.index(b"$"), "this is not closed by $end")


class _Expander:
    def __init__(self, includes: Includes | None) -> None:
        self.result = Expanded()
        self._includes = includes
        self._open: list[str] = []
        """The files that are being read, the outermost first."""
        self._mode = "default"
        self._lines = 0
        self._is_past_a_limit = False
        self._handlers: dict[bytes, Callable[[_Directive], None]] = {
            b"DIALECT": self._dialect,
            b"OPTIONS": self._options,
            b"DEFINE": self._define,
            b"INCLUDE": self._include,
            b"INCBIN": self._incbin,
            b"INCDATA": self._incdata,
            b"FONT": lambda directive: self._bitmap(directive, bitmaps.font),
            b"SPRITE": lambda directive: self._bitmap(directive, bitmaps.sprite),
            b"ASM": self._asm,
        }

    def take(self, content: list[SourceLine | Diagnostic], name: str) -> None:
        self.result.notes += (each for each in content if isinstance(each, Diagnostic))
        lines = iter([each for each in content if isinstance(each, SourceLine)])
        self._lines += len(content)
        self._open.append(name)
        outer_mode = self._mode
        for line in lines:
            if self._is_past_a_limit:
                break
            if start := _START.match(line.code):
                self._carry_out(line, start, lines)
            elif not comment_start(line, TURBO):
                self.result.code.append(CodeLine(line, self._mode))
        self._mode = outer_mode
        self._open.pop()

    def _carry_out(
        self, line: SourceLine, start: re.Match[bytes], lines: Iterator[SourceLine]
    ) -> None:
        before_comment = BEFORE_COMMENT.match(line.code)
        assert before_comment
        end = max(start.end(), len(before_comment[0].rstrip(b" :")))
        cut = line._replace(data=line.data[:end], code=line.code[:end])
        try:
            if start[1] not in self._handlers:
                known = ", ".join(f"${word.decode().lower()}" for word in self._handlers)
                raise Refused(start.start(1), f"expected a directive: one of {known}")
            self._handlers[start[1]](_Directive(cut, start.end(), lines))
        except Refused as refusal:
            self.result.notes.append(line.error(refusal.at, refusal.cause))
        except (IncludeError, Untranslatable) as refusal:
            self.result.notes.append(line.error(start.end(), str(refusal)))
        except bitmaps.BadPicture as refusal:
            row, at = refusal.at or (line, start.end())
            self.result.notes.append(row.error(at, str(refusal)))

    def _dialect(self, directive: _Directive) -> None:
        key = directive.operands(rb"ATARI|TURBO", "atari or turbo")[0].decode().lower()
        if self.result.dialect not in (None, dialects.named(key)):
            raise Refused(directive.at, "an earlier $dialect names the other dialect")
        self.result.dialect = dialects.named(key)

    def _options(self, directive: _Directive) -> None:
        at = directive.at
        for text in directive.line.code[at:].split(b","):
            found = _OPTION.fullmatch(text)
            if not found:
                choices = "mode=default, extended or compatible, +optimize, optimize=… or -clear"
                raise Refused(at + len(text) - len(text.lstrip()), f"expected {choices}")
            if found["mode"]:
                self._mode = found["mode"].decode().lower()
            elif found["switch"]:
                self.result.switches[found["switch"].decode().lower()] = found["sign"] != b"-"
            at += len(text) + 1

    def _define(self, directive: _Directive) -> None:
        found = directive.operands(rb"([A-Z_]\w*\$?) *=(?s:.*)", "a name, = and a value")
        self.result.notes += (note for note in directive.line.notes if not note.warning)
        at = directive.line.code.index(b"=") + 1
        value = grammar.SourceParser(directive.line, "extended").value(at)
        self.result.macros.define(found[1], value, directive.line)

    def _define_bytes(self, name: bytes, data: bytes, directive: _Directive) -> None:
        if len(data) > MAX_BYTES:
            raise Refused(directive.at, f"{len(data)} bytes are more than a string's {MAX_BYTES}")
        self.result.macros.define(name, (Operand(tokens.STRING, data),), directive.line)

    def _limit(self, cause: str) -> IncludeError:
        """The error for a limit, after which no more is read."""
        self._is_past_a_limit = True
        return IncludeError(cause)

    def _files(self) -> Includes:
        if self._includes is None:
            raise IncludeError("this needs a source that is a file, with a folder to look in")
        return self._includes

    def _read(self, directive: _Directive, found: re.Match[bytes], group: int) -> tuple[str, bytes]:
        line, (start, end) = directive.line, found.span(group)
        if len(self.result.files) >= MAX_FILES:
            raise self._limit(f"the source reads more than the limit of {MAX_FILES} files")
        # The path is in the host's characters, which `data` may not have.
        path = line.text[line.columns[start - 1] : line.columns[end] - 1]
        name, data = self._files().read(path, line.file)
        self.result.files.append(name)
        return name, data

    def _include(self, directive: _Directive) -> None:
        name, data = self._read(directive, directive.operands(_PATH, "a file's name in quotes"), 1)
        if name in self._open:
            circle = " includes ".join([*self._open[self._open.index(name) :], name])
            raise IncludeError(f"the includes go in a circle: {circle}")
        if len(self._open) > MAX_DEPTH:
            raise self._limit(f"the includes are more than {MAX_DEPTH} files deep")
        if self._lines + data.count(b"\n") + data.count(EOL) > MAX_LINES:
            raise self._limit(f"with this, the source is past the limit of {MAX_LINES} lines")
        self.take(read_lines(data, name, None), name)

    def _part_of_file(self, directive: _Directive, found: re.Match[bytes], group: int) -> bytes:
        name, data = self._read(directive, found, group)
        offset, length = (_whole_number(text) for text in found.group(group + 1, group + 2))
        end = len(data) if length is None else (offset or 0) + length
        if max(end, offset or 0) > len(data):
            raise Refused(found.start(group + 1), f"{name} has only {len(data)} bytes")
        return data[offset:end]

    def _incbin(self, directive: _Directive) -> None:
        usage = 'NAME$, "file", and perhaps an offset and a length'
        found = directive.operands(_STRING_NAME + b", *" + _PATH + _RANGE, usage)
        self._define_bytes(found[1], self._part_of_file(directive, found, 2), directive)

    def _incdata(self, directive: _Directive) -> None:
        found = directive.operands(_PATH + _RANGE, '"file", and perhaps an offset and a length')
        data = self._part_of_file(directive, found, 1)
        if EOL in data or data.startswith(b" "):
            raise IncludeError("DATA cannot start with a space, or hold the byte $9B; use $incbin")
        text = b"DATA " + data
        line = directive.line.standing_for(text, directive.at)
        self.result.code.append(CodeLine(line, "compatible"))

    def _named_asset(self, directive: _Directive) -> re.Match[bytes]:
        usage = 'NAME$, and then , "file" or lines up to $end'
        return directive.operands(_STRING_NAME + b"(?:, *" + _PATH + b")?", usage)

    def _bitmap(self, directive: _Directive, encode: Callable[[bitmaps.Picture], bytes]) -> None:
        found = self._named_asset(directive)
        if found[2]:
            picture = bitmaps.from_png(self._read(directive, found, 2)[1])
        else:
            picture = bitmaps.drawn(directive.body())
        self._define_bytes(found[1], encode(picture), directive)

    def _asm(self, directive: _Directive) -> None:
        found = self._named_asset(directive)
        rows: dict[int, SourceLine] = {}
        if found[2]:
            name, source = self._read(directive, found, 2)
        else:  # in its own rows, so that the assembler counts lines as the file does
            name, rows = directive.line.file, {line.line: line for line in directive.body()}
            texts = (rows[n].text if n in rows else "" for n in range(1, max(rows, default=0) + 1))
            source = "\n".join(texts).replace("\xa0", " ").encode(errors="replace")
        try:
            self._define_bytes(found[1], self._files().assemble(source, name), directive)
        except IncludeError as refusal:
            if refusal.row is None:
                raise
            text = rows[refusal.row].text if refusal.row in rows else ""
            column = len(text) - len(text.lstrip()) + 1
            self.result.notes.append(Diagnostic(name, refusal.row, column, str(refusal), text))


def _whole_number(text: bytes | None) -> int | None:
    if text is None:
        return None
    return int(text[1:], 16) if text.startswith(b"$") else int(text)
