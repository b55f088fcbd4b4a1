"""The format of `Coverage.data`, which users store and send from one process to another."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, structs

from atari.errors import ArgumentError
from harness import stored
from harness.observe.coverage_report import DATA_VERSION, ProgramTally, StatementTally


class _Header(Struct):
    version: Any


class _StoredStatement(Struct, forbid_unknown_fields=True):
    line: int
    index: int
    text: str
    place: str
    passive: bool
    count: int = 0
    cycles: int = 0


class _StoredProgram(Struct):
    name: str
    tallies: list[_StoredStatement]


class _StoredCoverage(Struct):
    programs: list[_StoredProgram]


def read(data: Mapping[str, Any]) -> list[ProgramTally]:
    """The programs in `data`. Raises `ArgumentError` unless it is coverage data of our version."""
    try:
        version = stored.validate(data, _Header).version
        if version == DATA_VERSION:
            return list(map(_tally, stored.validate(data, _StoredCoverage).programs))
    except ValueError as error:
        raise ArgumentError(f"not coverage data: {error}") from None
    raise ArgumentError(f"coverage data of version {version}, not {DATA_VERSION}")


def _tally(program: _StoredProgram) -> ProgramTally:
    statements = [StatementTally(**structs.asdict(each)) for each in program.tallies]
    return ProgramTally(program.name, statements)
