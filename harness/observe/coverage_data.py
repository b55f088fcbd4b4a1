"""The format of `Coverage.data`, which users store and send from one process to another.

Version 2 added each statement's `branches`, and each program's `path`, `has_branches` and
`has_cycles`. Version 1 has no branches, and always has cycles. `has_numbers` and `includes` may be
missing in either.
"""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct, structs

from atari.errors import ArgumentError
from harness import stored
from harness.observe.coverage_report import DATA_VERSION, BranchTally, ProgramTally, StatementTally

_Count = Annotated[int, Meta(ge=0)]


class _Header(Struct):
    version: Any


class _StoredBranch(Struct, forbid_unknown_fields=True):
    label: str
    count: _Count


class _StoredStatement(Struct, forbid_unknown_fields=True):
    line: int
    index: int
    text: str
    place: Annotated[str, Meta(pattern=r"\A\Z|:[0-9]{1,9}:[0-9]+\Z")]
    passive: bool
    count: _Count = 0
    cycles: int = 0
    branches: list[_StoredBranch] = []


class _StoredProgram(Struct):
    name: str
    tallies: list[_StoredStatement]
    path: str = ""
    has_branches: bool = False
    has_cycles: bool = True
    has_numbers: bool = True
    includes: dict[str, str] = {}


class _StoredCoverage(Struct):
    programs: list[_StoredProgram]


def read(data: Mapping[str, Any]) -> list[ProgramTally]:
    """The programs in `data`. Raises `ArgumentError` unless it is coverage data that we know."""
    try:
        version = stored.validate(data, _Header).version
        if version in (1, DATA_VERSION):
            return list(map(_program, stored.validate(data, _StoredCoverage).programs))
    except ValueError as error:
        raise ArgumentError(f"not coverage data: {error}") from None
    raise ArgumentError(f"coverage data of version {version}, not 1 or {DATA_VERSION}")


def require_same_branches(programs: Iterable[ProgramTally]) -> None:
    """Raises `ArgumentError` if two tallies of one program cannot be added up."""
    known: dict[object, list[list[str]]] = {}
    for program in programs:
        labels = [[branch.label for branch in tally.branches] for tally in program.tallies]
        if program.has_branches and known.setdefault(program.key, labels) != labels:
            name = stored.printable(program.name)
            raise ArgumentError(f"not coverage data: the branches of {name} are not that program's")


def _program(program: _StoredProgram) -> ProgramTally:
    tallies = list(map(_statement, program.tallies))
    fields: dict[str, Any] = {**structs.asdict(program), "tallies": tallies}
    return ProgramTally(**fields)


def _statement(statement: _StoredStatement) -> StatementTally:
    branches = [BranchTally(each.label, each.count) for each in statement.branches]
    fields: dict[str, Any] = {**structs.asdict(statement), "branches": branches}
    return StatementTally(**fields)
