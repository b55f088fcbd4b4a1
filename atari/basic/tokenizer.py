"""Turns a listing into a program, as if its lines were typed into BASIC one by one.

As on the machine, a line replaces an earlier one of the same number, and a bare number deletes it.
Unlike the machine, this goes on after an error, so that one run reports them all.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from atari import listing
from atari.basic.dialects import REVISION_C, Dialect, named
from atari.basic.parse.entry import Enter, Entry, enter_line
from atari.basic.parse.parser import Refused
from atari.basic.program import MAX_SIZE, Program
from atari.basic.statements import Line
from atari.basic.tokenized import Tokenized as Tokenized
from atari.listing import Diagnostic, ListingError, SourceLine
from atari.listing.source import coded

if TYPE_CHECKING:
    from atari.basic.structured.compiler import Compiled
    from atari.basic.structured.includes import Includes

MAX_ERRORS = 1000
MAX_LINES = 50_000

_REPEATS = 5
"""How often one warning is given, before the rest are counted."""
_STILL_RUNS = "it runs, but cannot be typed in or ENTERed"
_NUMBERED = re.compile(rb" *(\d{1,9})")
_DIRECTIVE = re.compile(
    rb" *\$ *(DIALECT|OPTIONS|DEFINE|INCLUDE|INCBIN|INCDATA|(?:FONT|SPRITE|ASM)(?= +\w+\$))\b"
)
_SURELY_CODE = re.compile(rb" *\d+ *(?:\?|REM|[A-Z]+(?:[.=$(]|$| ?[\d#\"]| [A-Z]\w*[=$(]))")


def tokenize(
    source: bytes | str,
    name: str = "<listing>",
    form: str | None = None,
    *,
    dialect: Dialect | str | None = None,
    includes: "Includes | None" = None,
) -> Tokenized:
    """Turn a listing into a program, with the warnings that arise on the way.

    `source` is the content of a file, in ATASCII or as text, or else a `str`. Messages call it
    `name`. `form` is one of `atari.listing.FORMS`, and settles what the content leaves in doubt.
    So does `dialect`, which is ``"atari"`` or ``"turbo"``. Without it, a listing is Atari BASIC if
    it can be, and else Turbo-BASIC XL if it has a word that only that has. `includes`
    gives structured source the files that it names.

    Raises `ListingError` with all of the listing's errors, and `ArgumentError` for an unknown form.
    """
    return tokenize_with(enter_line, source, name, form, dialect, includes)


def tokenize_with(
    parse: Enter,
    source: bytes | str,
    name: str,
    form: str | None,
    dialect: Dialect | str | None,
    includes: "Includes | None",
) -> Tokenized:
    """As `tokenize`, with `parse` for each line, which may remember what it has seen."""
    lines: list[SourceLine] = []
    notes: list[Diagnostic] = []
    for line in listing.read(source, name, form):
        if isinstance(line, Diagnostic):
            notes.append(line)
        elif len(lines) < MAX_LINES:
            lines.append(line)
        else:
            cause = f"more than the limit of {MAX_LINES} lines"
            raise ListingError([line.error(0, cause).coded("limit")])

    chosen = named(dialect) if dialect else None
    is_numbered = bool(lines) and form != "free-form" and _has_only_numbered_lines(lines)
    directives = set() if is_numbered else directives_in(lines)

    def compiled(language: Dialect) -> Tokenized:
        from atari.basic.structured.compiler import compile_source

        found = compile_source(source, name, form, language, includes)
        with _read_as(found.dialect, "structured"):  # no other BASIC has directives
            return _from_compiled(parse, found, name, [] if directives else lines)

    def enter(language: Dialect) -> Tokenized:
        if is_numbered:
            doubts = coded("doubtful-text", _out_of_order(lines, language))
            with _read_as(language, "numbered"):
                return _entered(parse, lines, notes + doubts, language, name)
        from atari.basic.source import extract, freeform  # most listings do without them

        code, free_form, remarks = extract.find_program(lines, form == "free-form", language)
        if language.has_labels and (free_form or directives):
            return compiled(language)
        entered, more = freeform.number_lines(code, language) if free_form else (code, [])
        with _read_as(language, "free-form" if free_form else "numbered"):
            unnumbered = code if free_form else None
            return _entered(parse, entered, notes + remarks + more, language, name, unnumbered)

    if is_surely_structured(directives):
        return compiled(chosen or named("turbo"))
    if chosen:
        return enter(chosen)
    try:
        return enter(REVISION_C)
    except ListingError as refusal:
        from atari.basic.guess import in_another_dialect

        if directives:
            return compiled(named("turbo"))
        return in_another_dialect(enter, refusal, lines)


@contextmanager
def _read_as(dialect: Dialect, layout: str) -> Iterator[None]:
    """Note in a `ListingError` what the file was taken for."""
    try:
        yield
    except ListingError as refusal:
        refusal.dialect, refusal.layout = dialect.key, layout
        raise


def directives_in(lines: list[SourceLine]) -> set[bytes]:
    """The names of the directives that these lines have, without the ``$``."""
    return {found[1] for line in lines if (found := _DIRECTIVE.match(line.code))}


def is_surely_structured(directives: set[bytes]) -> bool:
    """``$options`` alone does not settle it, since Atari BASIC skips that as prose."""
    return bool(directives - {b"OPTIONS"})


def _from_compiled(
    parse: Enter, compiled: "Compiled", name: str, lines: list[SourceLine]
) -> Tokenized:
    found = _entered(parse, compiled.lines, compiled.notes, compiled.dialect, name, lines)
    return replace(
        found,
        long_names=compiled.long_names,
        labels=compiled.labels,
        files=tuple(dict.fromkeys(compiled.files)),
        structured=True,
        optimize=compiled.optimize,
    )


def _entered(
    parse: Enter,
    lines: list[SourceLine],
    notes: list[Diagnostic],
    dialect: Dialect,
    name: str,
    unnumbered: list[SourceLine] | None = None,
) -> Tokenized:
    """Enter numbered lines. `unnumbered` is the source that they were made from, if they were."""
    free_form = unnumbered is not None
    editor = _Editor(parse, notes, dialect, check_typing=not free_form)
    for line in lines:
        editor.enter(line)
        if editor.refused > MAX_ERRORS:
            break

    notes.sort(key=lambda note: (note.file != name, note.file, note.line))
    if errors := [note for note in notes if not note.warning]:
        raise ListingError(
            _explained(errors, lines if unnumbered is None else unnumbered, free_form, dialect)
        )
    if not lines:
        raise ListingError([Diagnostic(name, 1, 1, "the listing is empty").coded("empty")])

    program = Program.from_lines(list(editor.names), sorted(editor.lines.values()), dialect=dialect)
    if program.size > dialect.free_memory:
        limit = f"BASIC has at most {dialect.free_memory}"
        cause = f"the program takes {program.size} bytes, and {limit}"
        if program.size > MAX_SIZE:
            raise ListingError([lines[-1].error(0, cause).coded("limit")])
        notes.append(lines[-1].warning(0, cause).coded("limit"))
    return Tokenized(program, tuple(_fold_repeats(notes)), editor.sources, editor.starts, free_form)


def _has_only_numbered_lines(lines: list[SourceLine]) -> bool:
    """Whether the file is numbered lines and nothing else. Prose would be at one of its ends."""
    ends = _SURELY_CODE.match(lines[0].data) and _SURELY_CODE.match(lines[-1].data)
    return bool(ends) and all(_NUMBERED.match(line.code) for line in lines)


def _out_of_order(lines: list[SourceLine], dialect: Dialect) -> list[Diagnostic]:
    """Warn of wraps in a file of numbered lines, where they show only as numbers out of order."""
    numbers = [int(found[1]) for line in lines if (found := _NUMBERED.match(line.code))]
    if numbers == sorted(numbers):
        return []
    from atari.basic.source import rows, wraps

    all_rows = [rows.Row(line, dialect) for line in lines]
    return list(wraps.numbered_pieces(all_rows, wraps.width(lines)))


def _explained(
    errors: list[Diagnostic], lines: list[SourceLine], free_form: bool, dialect: Dialect
) -> list[Diagnostic]:
    """The errors up to the limit. The first that shows another BASIC also names that BASIC."""
    from atari.basic.dialects import foreign_words

    if len(errors) > MAX_ERRORS:
        last = errors[MAX_ERRORS - 1]
        stop = Diagnostic(last.file, last.line, 1, f"stopped after {MAX_ERRORS} errors").coded(
            "limit"
        )
        errors = [*errors[:MAX_ERRORS], stop]
    places = {
        (error.file, error.line): at
        for at, error in enumerate(errors)
        if "expected" in error.message
    }
    numbered = not free_form or any(_NUMBERED.match(line.code) for line in lines)
    refused = (line for line in lines if (line.file, line.line) in places)
    if found := foreign_words.recognise(refused, numbered, dialect):
        at = places[found.line.file, found.line.line]
        errors[at] = errors[at]._replace(message=f"{errors[at].message}; {found.clause}")
    return errors


def _fold_repeats(warnings: list[Diagnostic]) -> Iterator[Diagnostic]:
    """Give each warning a few times, and only count the rest."""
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

    def __init__(
        self, parse: Enter, notes: list[Diagnostic], dialect: Dialect, check_typing: bool
    ) -> None:
        self.parse, self.notes, self.dialect = parse, notes, dialect
        self.check_typing = check_typing
        """Whether to warn of a line that could not be typed in."""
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
        try:
            entry = self.parse(source, self.names, self.dialect)
        except Refused as refusal:
            self.notes.append(source.error(refusal.at, refusal.cause).coded("syntax"))
            self.refused += 1
            return

        number, line, starts = entry.number, entry.line, entry.starts
        if earlier := self.sources.pop(number, None):
            del self.lines[number], self.starts[number]
            verb = "replaces" if line else "deletes"
            cause = f"this {verb} the line {number} at {source.file}:{earlier.line}"
            self.notes.append(source.warning(0, cause).coded("replaced-line"))
        elif not line:
            cause = f"there is no line {number} to delete; was the line above wrapped?"
            self.notes.append(source.warning(0, cause).coded("replaced-line"))
        if line:
            self.lines[number], self.sources[number], self.starts[number] = line, source, starts
            if self.check_typing:
                self.notes += coded("untypable", _typing_limits(entry, source, self.dialect))
            if source.parts or "\t" in source.text:
                self.notes += coded("character", _tabs(entry, source))


def _typing_limits(entry: Entry, source: SourceLine, dialect: Dialect) -> Iterator[Diagnostic]:
    number, limit = entry.number, dialect.max_typed_length
    if len(source.data) > limit:
        cause = f"line {number} has {len(source.data)} characters, and BASIC reads at most {limit}"
        yield source.warning(limit, f"{cause}: {_STILL_RUNS}")
    if entry.too_deep is not None:
        cause = f"line {number} has a longer list or a deeper expression than BASIC can check"
        yield source.warning(entry.too_deep, f"{cause} (error 14): {_STILL_RUNS}")


def _tabs(entry: Entry, source: SourceLine) -> Iterator[Diagnostic]:
    """Warn of a tab inside a string or DATA, where it does not stand for a space."""
    inside = (at for start, end in entry.literals for at in range(start, end))
    tabs = (at for at in inside if source.code[at : at + 1] == b" " != source.data[at : at + 1])
    if (tab := next(tabs, None)) is not None:
        yield source.warning(tab, "this tab becomes the Atari's tab, CHR$(127)")
