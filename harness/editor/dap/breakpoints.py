"""The editor's breakpoints: kept as it sent them, and set anew in each launched program."""

from dataclasses import dataclass
from itertools import count

from atari import AtariError
from atari.errors import ArgumentError
from harness.editor.dap.sources import Sources, Span
from harness.editor.dap.wire import Json, optional, required
from harness.session.debugger.api import Debugger
from harness.session.debugger.stops import Breakpoint
from harness.session.statements import Location


@dataclass
class _Wanted:
    id: int
    source: Json
    line: int
    column: int | None
    condition: str | None
    point: Breakpoint | None = None


class Breakpoints:
    def __init__(self) -> None:
        self._ids = count(1)
        self._by_source: dict[object, list[_Wanted]] = {}
        self._program: tuple[Debugger, Sources] | None = None
        self._why_unset = "no program has been launched"

    def replace(self, arguments: Json) -> list[Json]:
        """Answer ``setBreakpoints``, which gives all those of one source."""
        source = required(arguments, "source", dict)
        key = optional(source, "sourceReference", int) or required(source, "path", str)
        entries = optional(arguments, "breakpoints", list)
        if entries is None:
            entries = [{"line": line} for line in optional(arguments, "lines", list) or ()]
        wanted = [self._read(source, entry) for entry in entries]
        for old in self._by_source.get(key, ()):
            if old.point and self._program:
                self._program[0].remove(old.point)
        self._by_source[key] = wanted
        return self._set_all(wanted)

    def _read(self, source: Json, entry: object) -> _Wanted:
        if not isinstance(entry, dict):
            raise ArgumentError("each breakpoint must be an object")
        line, column = required(entry, "line", int), optional(entry, "column", int)
        condition = (optional(entry, "condition", str) or "").strip() or None
        return _Wanted(next(self._ids), source, line, column, condition)

    def move_to(self, debugger: Debugger, sources: Sources, *, no_debug: bool) -> list[Json]:
        """Set them in a program that has just been launched, and say what became of each."""
        self._program = None if no_debug else (debugger, sources)
        self._why_unset = "the program runs without debugging"
        return [each for wanted in self._by_source.values() for each in self._set_all(wanted)]

    def id_of(self, point: Breakpoint) -> list[int]:
        every = (each for wanted in self._by_source.values() for each in wanted)
        return [each.id for each in every if each.point is point]

    def _set_all(self, wanted: list[_Wanted]) -> list[Json]:
        for each in wanted:
            each.point = None
        if not (self._program and wanted):
            return [_unverified(each, self._why_unset) for each in wanted]
        try:
            statements = self._program[1].statements(wanted[0].source)
        except AtariError as error:
            return [_unverified(each, str(error)) for each in wanted]
        return [self._set(each, statements) for each in wanted]

    def _set(self, wanted: _Wanted, statements: list[tuple[Span, Location]]) -> Json:
        """A column chooses the statement that it lies in."""
        assert self._program
        in_row = [each for each in statements if each[0].line == wanted.line]
        if not in_row:
            later = [span.line - wanted.line for span, _ in statements if span.line > wanted.line]
            hint = f"; the next is {later[0]} further down" if later else " or further down"
            return _unverified(wanted, f"no statement to stop at begins in this row{hint}")
        begun = [each for each in in_row if each[0].column <= (wanted.column or 0)]
        span, location = begun[-1] if begun else in_row[0]
        try:
            wanted.point = self._program[0].break_before(location, when=wanted.condition)
        except AtariError as error:
            return _unverified(wanted, str(error))
        place = {"line": span.line} if wanted.column is None else span.as_json()
        return {"id": wanted.id, "verified": True, **place}


def _unverified(wanted: _Wanted, cause: str) -> Json:
    return {"id": wanted.id, "verified": False, "line": wanted.line, "message": cause}
