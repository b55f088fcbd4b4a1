"""Entering a listing line by line, as revision C would, and checking its limits."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from atari import listing
from atari.basic.dialects import revision_c as grammar
from atari.basic.parse.parser import Parser, Refused
from atari.basic.program import MAX_SIZE, Line, Program
from atari.listing import Diagnostic, ListingError, SourceLine

MAX_ERRORS = 1000
MAX_LINES = 50_000
FREE_MEMORY = 37902
"""What FRE(0) gives on a 48K or larger machine without a DOS."""

_REPEATS = 5
"""How often one warning is given, before the rest are counted."""
_STILL_RUNS = "it runs, but cannot be typed in or ENTERed"
_NUMBERED = re.compile(rb" *(\d{1,9})")
_NO_PROSE = re.compile(rb" *\d+ *(?:\?|REM|[A-Z]+(?:[.=$(]|$| ?[\d#\"]| [A-Z]\w*[=$(]))")


@dataclass(frozen=True)
class Tokenized:
    """Unpacks as ``program, warnings``, and compares by those two."""

    program: Program
    warnings: tuple[Diagnostic, ...]
    sources: Mapping[int, SourceLine] = field(default_factory=dict, compare=False, repr=False)
    """Where each line of the program stands in the file, by its number."""
    starts: Mapping[int, tuple[int, ...]] = field(default_factory=dict, compare=False, repr=False)
    """The offset of each statement in that `SourceLine`."""
    free_form: bool = field(default=False, compare=False)

    def __iter__(self) -> Iterator[Program | tuple[Diagnostic, ...]]:
        return iter((self.program, self.warnings))


def tokenize(source: bytes | str, name: str = "<listing>", form: str | None = None) -> Tokenized:
    """Turn a listing into a program. Raises `ListingError`, with all of the listing's errors.

    Bytes are the content of a file, in ATASCII or as text. A `str` is text. `form` is one of
    `atari.listing.FORMS`, and settles what the content leaves in doubt.
    """
    lines: list[SourceLine] = []
    notes: list[Diagnostic] = []
    for line in listing.read(source, name, form):
        if isinstance(line, Diagnostic):
            notes.append(line)
        elif len(lines) < MAX_LINES:
            lines.append(line)
        else:
            raise ListingError([line.error(0, f"more than the limit of {MAX_LINES} lines")])

    free_form = form == "free-form"
    if lines and (free_form or not _is_bare(lines)):
        from atari.basic.source import extract as layout

        lines, free_form, remarks = layout.arrange(lines, free_form)
        notes += remarks
    else:
        notes += _out_of_order(lines)
    editor = _Editor(notes, typed=not free_form)
    entered = lines
    if free_form:
        from atari.basic.source import freeform

        entered, remarks = freeform.number(lines)
        notes += remarks
    for line in entered:
        editor.enter(line)
        if editor.refused > MAX_ERRORS:
            break

    notes.sort(key=lambda note: note.line)
    if errors := [note for note in notes if not note.warning]:
        raise ListingError(_explained(errors, lines, free_form))
    if not entered:
        raise ListingError([Diagnostic(name, 1, 1, "the listing is empty")])

    program = Program.from_lines(list(editor.names), sorted(editor.lines.values()))
    if program.size > FREE_MEMORY:
        cause = f"the program takes {program.size} bytes, and BASIC has at most {FREE_MEMORY}"
        if program.size > MAX_SIZE:
            raise ListingError([entered[-1].error(0, cause)])
        notes.append(entered[-1].warning(0, cause))
    return Tokenized(program, tuple(_summed_up(notes)), editor.sources, editor.starts, free_form)


def _is_bare(lines: list[SourceLine]) -> bool:
    """Whether the file is numbered lines and nothing else. Prose would be at one of its ends."""
    ends = _NO_PROSE.match(lines[0].data) and _NO_PROSE.match(lines[-1].data)
    return bool(ends) and all(_NUMBERED.match(line.code) for line in lines)


def _out_of_order(lines: list[SourceLine]) -> list[Diagnostic]:
    """Warnings for a bare listing, in which a wrap can show only as a number out of order."""
    numbers = [int(found[1]) for line in lines if (found := _NUMBERED.match(line.code))]
    if numbers == sorted(numbers):
        return []
    from atari.basic.source import rows, wraps

    return list(wraps.numbered_pieces([rows.Row(line) for line in lines], wraps.width(lines)))


def _explained(errors: list[Diagnostic], lines: list[SourceLine], free: bool) -> list[Diagnostic]:
    """The errors up to the limit, the first that shows another dialect with its name."""
    from atari.basic.dialects import foreign_words

    if len(errors) > MAX_ERRORS:
        last = errors[MAX_ERRORS - 1]
        stop = Diagnostic(last.file, last.line, 1, f"stopped after {MAX_ERRORS} errors")
        errors = [*errors[:MAX_ERRORS], stop]
    places = {error.line: at for at, error in enumerate(errors) if "expected" in error.message}
    numbered = not free or any(_NUMBERED.match(line.code) for line in lines)
    if found := foreign_words.name((line for line in lines if line.line in places), numbered):
        at = places[found[0].line]
        errors[at] = errors[at]._replace(message=f"{errors[at].message}; {found[1]}")
    return errors


def _summed_up(warnings: list[Diagnostic]) -> Iterator[Diagnostic]:
    total = Counter(warning.message for warning in warnings)
    last = {warning.message: warning.line for warning in warnings}
    seen: Counter[str] = Counter()
    for warning in warnings:
        cause = warning.message
        seen[cause] += 1
        if seen[cause] == _REPEATS < total[cause]:
            more = f"and {total[cause] - _REPEATS} more like it, up to line {last[cause]}"
            yield warning._replace(message=f"{cause} ({more} of the file)")
        elif seen[cause] <= _REPEATS:
            yield warning


class _Editor:
    """The program so far. Errors and warnings go to `notes`."""

    def __init__(self, notes: list[Diagnostic], typed: bool) -> None:
        self.notes, self.typed = notes, typed
        self.names: dict[bytes, int] = {}
        self.lines: dict[int, Line] = {}
        self.sources: dict[int, SourceLine] = {}
        self.starts: dict[int, tuple[int, ...]] = {}
        self.refused = 0

    def enter(self, source: SourceLine) -> None:
        """Add, replace or delete a line."""
        self.notes += source.notes
        if any(not note.warning for note in source.notes):
            return
        parser = Parser(source, self.names)
        try:
            number, at = parser.line_number()
            line, starts = _line(parser, number, at) if at < len(source.data) else (None, ())
        except Refused as refusal:
            for name in parser.new_names:
                del self.names[name]
            self.notes.append(source.error(refusal.at, refusal.cause))
            self.refused += 1
            return

        if earlier := self.sources.pop(number, None):
            del self.lines[number], self.starts[number]
            verb = "replaces" if line else "deletes"
            cause = f"this {verb} the line {number} at {source.file}:{earlier.line}"
            self.notes.append(source.warning(0, cause))
        elif not line:
            cause = f"there is no line {number} to delete; was the line above wrapped?"
            self.notes.append(source.warning(0, cause))
        if line:
            self.lines[number], self.sources[number], self.starts[number] = line, source, starts
            if self.typed:
                self.notes += _typing_limits(parser, source, number)
            if source.parts or "\t" in source.text:
                self.notes += _tabs(parser, source)


def _line(parser: Parser, number: int, at: int) -> tuple[Line, tuple[int, ...]]:
    tokens = bytearray(number.to_bytes(2, "little") + b"\0")
    overflow: int | None = None
    spans = parser.statements(at)
    for token, operands, start, _ in spans:
        end = len(tokens) + 2 + len(operands)
        if end > grammar.MAX_LINE_SIZE and overflow is None:
            overflow = start
        tokens += bytes([end & 0xFF, token]) + operands

    for name, place in parser.new_names.items():
        if parser.names[name] >= grammar.MAX_VARIABLES:
            limit = f"Atari BASIC allows {grammar.MAX_VARIABLES}"
            raise Refused(place, f"{name.decode()} is one variable too many: {limit}")
    if overflow is not None:
        excess = len(tokens) - grammar.MAX_LINE_SIZE
        raise Refused(
            overflow,
            f"line {number} is {excess} byte{'s' * (excess > 1)} too long: it tokenizes to"
            f" {len(tokens)}, and the limit is {grammar.MAX_LINE_SIZE}; numeric constants cost"
            " 7 bytes each, and variables 1",
        )
    tokens[2] = len(tokens)
    return Line(number, bytes(tokens)), tuple(span.start for span in spans)


def _typing_limits(parser: Parser, source: SourceLine, number: int) -> Iterator[Diagnostic]:
    limit = grammar.MAX_TYPED_LENGTH
    if len(source.data) > limit:
        cause = f"line {number} has {len(source.data)} characters, and BASIC reads at most {limit}"
        yield source.warning(limit, f"{cause}: {_STILL_RUNS}")
    if parser.too_deep is not None:
        cause = f"line {number} has a longer list or a deeper expression than BASIC can check"
        yield source.warning(parser.too_deep, f"{cause} (error 14): {_STILL_RUNS}")


def _tabs(parser: Parser, source: SourceLine) -> Iterator[Diagnostic]:
    inside = (at for start, end in parser.literals for at in range(start, end))
    tabs = (at for at in inside if parser.code[at] == 0x20 != parser.data[at])
    if (tab := next(tabs, None)) is not None:
        yield source.warning(tab, "this tab becomes the Atari's tab, CHR$(127)")
