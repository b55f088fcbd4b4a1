"""What `Coverage` counts, and the two ways to print it: as coverage, and as a profile.

Both print the listing, with a row of marks under each row that has something to show. They differ
in the margin and in the marks, so each gives `_listing` a margin and a `Marker`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

DATA_VERSION = 2
"""The version of the format in which `Coverage.data` gives these tallies."""
NO_BRANCHES = "coverage data of version 1 has no branches"
NO_PROGRAM = "No BASIC program ran."

_WIDTH = 80
"""The columns of a listing's text. A longer line is folded between its statements."""
_HOTTEST = 10
"""How many statements the profile's table has."""
_NOTABLE, _HOT = 0.01, 0.1
"""The shares of the time from which a statement is marked, and marked in red."""
_RED, _YELLOW, _PLAIN = "\x1b[31m", "\x1b[33m", "\x1b[0m"


@dataclass
class BranchTally:
    """One way that an IF or ON can go, and how often it went there."""

    label: str
    count: int = 0


@dataclass
class StatementTally:
    """One statement, how often it ran (`count`), and for how many `cycles` in all."""

    line: int
    index: int
    """Its place among the statements of its line, from 0."""
    text: str
    place: str
    """``file:line:column``, where the program came from a listing."""
    passive: bool
    """True for REM and DATA, which never have to run."""
    count: int = 0
    cycles: int = 0
    branches: list[BranchTally] = field(default_factory=list)

    @property
    def missed(self) -> bool:
        return not self.count and not self.passive

    @property
    def leads_on(self) -> bool:
        """Whether the next statement follows without a colon."""
        return self.text.upper().startswith("IF") and self.text.upper().endswith(" THEN")

    @property
    def file(self) -> str:
        """The file that it was written in, or "" if there is no listing."""
        return self.place.rsplit(":", 2)[0]

    @property
    def row(self) -> int | None:
        """The line of the file at which it begins."""
        return int(self.place.split(":")[-2]) if self.place else None


class Share(NamedTuple):
    """How many statements ran, or how many branches were taken, out of how many."""

    reached: int
    total: int

    @classmethod
    def of(cls, counts: Iterable[int]) -> "Share":
        reached = [count > 0 for count in counts]
        return cls(sum(reached), len(reached))

    def describe(self, what: str) -> str:
        percent = 100 * self.reached // self.total if self.total else 100  # so that 100 means all
        return f"{self.reached} of {self.total} {what} ({percent}%)"


@dataclass
class ProgramTally:
    """A program, with a tally for each of its statements in order."""

    name: str
    tallies: list[StatementTally]
    path: str = ""
    """The absolute path of its listing, if it has one."""
    has_branches: bool = True
    """False if some of the counts came from version 1 of the data, which has none."""
    has_cycles: bool = True
    """False if some of the runs were not timed."""
    has_numbers: bool = True
    """False if its line numbers were made up, so that reports show the rows of its files."""
    includes: dict[str, str] = field(default_factory=dict)
    """The absolute path of each file that it includes, by that file's name."""

    @property
    def key(self) -> tuple[object, ...]:
        """What is equal in two tallies of the same program."""
        return self.name, *((tally.line, tally.text) for tally in self.tallies)

    def add(self, other: "ProgramTally") -> None:
        """Add the counts of the same program."""
        self.path = self.path or other.path
        self.has_branches &= other.has_branches
        self.has_cycles &= other.has_cycles
        for total, more in zip(self.tallies, other.tallies, strict=True):
            total.count += more.count
            total.cycles += more.cycles
            if not self.has_branches:
                total.branches = []
            for branch, same in zip(total.branches, more.branches, strict=False):
                branch.count += same.count

    def where(self, tally: StatementTally) -> str:
        """The place of a statement, as a message begins with it."""
        if tally.place and not self.has_numbers:
            return tally.place
        return f"{tally.place or self.name}: line {tally.line}"

    def by_file(self) -> dict[str, list[StatementTally]]:
        """The tallies of each included file by its name, after those of the main file under ""."""
        found: dict[str, list[StatementTally]] = {"": []}
        for tally in self.tallies:
            found.setdefault(tally.file if tally.file in self.includes else "", []).append(tally)
        return found


Marker = Callable[[StatementTally], tuple[str, str]]
"""What to write under a statement, if anything, and in which colour."""


def statements_run(*programs: ProgramTally) -> Share:
    return Share.of(t.count for each in programs for t in each.tallies if not t.passive)


def branches_taken(*programs: ProgramTally) -> Share:
    return Share.of(b.count for each in programs for t in each.tallies for b in t.branches)


def summary(program: ProgramTally, branches: bool) -> str:
    figures = statements_run(program).describe("statements ran")
    if not branches:
        return figures
    if not program.has_branches:
        return f"{figures}; {NO_BRANCHES}"
    return f"{figures}, {branches_taken(program).describe('branches taken')}"


def coverage(programs: Iterable[ProgramTally], colour: bool, branches: bool) -> str:
    """Each listing, with the statements that never ran marked and then named, if there are any."""
    return _sections(_coverage(program, colour, branches) for program in programs)


def profile(programs: Iterable[ProgramTally], colour: bool) -> str:
    """Each listing, with each line's share of the time, and then the hottest statements."""
    return _sections(_profile(program, colour) for program in programs)


def _sections(sections: Iterable[Iterator[str]]) -> str:
    return "\n\n".join(map("\n".join, sections)) or NO_PROGRAM


def _coverage(program: ProgramTally, colour: bool, branches: bool) -> Iterator[str]:
    def marker(tally: StatementTally) -> tuple[str, str]:
        return "^" * len(tally.text) if tally.missed else "", _RED

    def margin(line: list[StatementTally]) -> str:
        return "!" if any(tally.missed for tally in line) else " "

    if any(tally.missed for tally in program.tallies):
        yield from _listing(program, margin, marker, colour)
        yield ""
    for tally in program.tallies:
        if tally.missed:
            yield f"{program.where(tally)}: never ran: {_brief(tally.text)}"
        elif branches:
            for label in (branch.label for branch in tally.branches if not branch.count):
                yield f"{program.where(tally)}: never {label}: {_brief(tally.text)}"
    yield f"{program.name}: {summary(program, branches)}"


def _profile(program: ProgramTally, colour: bool) -> Iterator[str]:
    if not program.has_cycles:
        yield f"{program.name}: no profile, since it was counted with profile=False"
        return
    cycles = sum(tally.cycles for tally in program.tallies)
    total = cycles or 1

    def marker(tally: StatementTally) -> tuple[str, str]:
        share = tally.cycles / total
        mark = f"{share:.0%}".ljust(len(tally.text), "~") if share >= _NOTABLE else ""
        return mark, _RED if share >= _HOT else _YELLOW

    def margin(line: list[StatementTally]) -> str:
        share = sum(tally.cycles for tally in line) / total
        return f"{share:6.1%}" if share else " " * 6

    yield from _listing(program, margin, marker, colour)
    yield ""
    yield f"{'time':>6} {'runs':>9} {'cycles/run':>11}  statement"
    ran = (tally for tally in program.tallies if tally.count)
    for tally in sorted(ran, key=lambda tally: -tally.cycles)[:_HOTTEST]:
        figures = f"{tally.cycles / total:6.1%} {tally.count:9,} {tally.cycles // tally.count:11,}"
        yield f"{figures}  {program.where(tally)}: {_brief(tally.text)}"
    runs = sum(tally.count for tally in program.tallies)
    yield f"{program.name}: {runs:,} statements ran in {cycles:,} cycles"


def _listing(
    program: ProgramTally,
    margin: Callable[[list[StatementTally]], str],
    marker: Marker,
    colour: bool,
) -> Iterator[str]:
    """By the lines of BASIC, or if the author has numbered none, by the rows of each file."""
    for file, tallies in program.by_file().items():
        if program.includes:
            yield f"{file or program.name}:"
        for number, group in groupby(tallies, lambda t: t.line if program.has_numbers else t.row):
            line = list(group)
            yield from _print_line(f"{margin(line)} {number!s:>5} ", line, marker, colour)


def _brief(text: str) -> str:
    return text if len(text) <= _WIDTH // 2 else text[: _WIDTH // 2 - 1] + "…"


def _print_line(
    label: str, line: list[StatementTally], marker: Marker, colour: bool
) -> Iterator[str]:
    """A line of the program, with a row of marks under each row that has any."""
    for row in _rows(line, marker):
        texts, marks = "", ""
        for text, mark, mark_colour in row:
            on, off = (mark_colour, _PLAIN) if colour and mark else ("", "")
            texts += on + text + off
            marks += on + mark + off + " " * (len(text) - len(mark))
        yield (label + texts).rstrip()
        label = " " * len(label)
        if marks.strip():
            yield (label + marks).rstrip()


def _rows(line: list[StatementTally], marker: Marker) -> Iterator[list[tuple[str, str, str]]]:
    """Fold a line into rows. A row is made of pieces: a text, its mark, and the colour."""
    row: list[tuple[str, str, str]] = []
    for tally in line:
        mark, mark_colour = marker(tally)
        text = tally.text + (" " if tally.leads_on or tally is line[-1] else ":")
        for at in range(0, len(text), _WIDTH):
            piece = text[at : at + _WIDTH]
            if sum(len(earlier) for earlier, *_ in row) + len(piece) > _WIDTH:
                yield row
                row = []
            row.append((piece, mark[at : at + _WIDTH], mark_colour))
    yield row
