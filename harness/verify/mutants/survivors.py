"""The user's list of mutants that may survive, each with a reason, and whether it is up to date."""

import tomllib
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from atari import FormatError
from harness import files, stored
from harness.verify.mutants.campaign import Outcome, Verdict


class Excuse(NamedTuple):
    why: str
    equivalent: bool
    """Whether the mutant behaves as the program does. If not, it is a known gap in the tests."""


class _Group(msgspec.Struct):
    why: str
    mutants: list[str]


class _Table(msgspec.Struct):
    equivalent: list[_Group] = []
    missed: list[_Group] = []


def read(path: Path) -> dict[str, Excuse]:
    """The excuses in a TOML file, by the mutant's name. Raises `OSError` or `FormatError`."""
    data = files.read(path)
    try:
        found = tomllib.loads(data.decode("utf-8-sig"))
        table = stored.validate(found, _Table)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"{path}: {error}") from None
    if unknown := sorted(found.keys() - _Table.__struct_fields__):
        raise FormatError(f"{path}: {unknown[0]} is neither [[equivalent]] nor [[missed]]")
    excuses: dict[str, Excuse] = {}
    for groups, equivalent in ((table.equivalent, True), (table.missed, False)):
        for group in groups:
            if not group.why.strip():
                raise FormatError(f"{path}: why is empty for {group.mutants}")
            excuses |= dict.fromkeys(group.mutants, Excuse(group.why, equivalent))
    return excuses


def out_of_date(
    excuses: Mapping[str, Excuse], names: Collection[str], outcomes: Sequence[Outcome]
) -> Iterator[str]:
    """What is wrong with the list. `names` are those of all mutants, tried or not."""
    for name in excuses:
        if name not in names:
            yield f"excused, but the program has no such mutant: {name}"
    for mutant, verdict, _ in outcomes:
        if mutant.name in excuses and verdict in (Verdict.NOTICED, Verdict.TIMED_OUT):
            yield f"excused, but {verdict}: {mutant.name}"
