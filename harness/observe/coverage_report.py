"""What `Coverage` counts, and the two ways to print it: as coverage, and as a profile.

Both print the listing, with a row of marks under each row that has something to show. They differ
in the margin and in the marks, so each gives `_print_line` a margin and a `Marker`.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

DATA_VERSION = 1
"""The version of the format in which `Coverage.data` gives these tallies."""

_WIDTH = 80
"""The columns of a listing's text. A longer line is folded between its statements."""
_HOTTEST = 10
"""How many statements the profile's table has."""
_NOTABLE, _HOT = 0.01, 0.1
"""The shares of the time from which a statement is marked, and marked in red."""
_RED, _YELLOW, _PLAIN = "\x1b[31m", "\x1b[33m", "\x1b[0m"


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

    @property
    def missed(self) -> bool:
        return not self.count and not self.passive


@dataclass
class ProgramTally:
    """A program, with a tally for each of its statements in order."""

    name: str
    tallies: list[StatementTally]

    def where(self, tally: StatementTally) -> str:
        """The place of a statement, as a message begins with it."""
        return f"{tally.place or self.name}: line {tally.line}"


Marker = Callable[[StatementTally], tuple[str, str]]
"""What to write under a statement, if anything, and in which colour."""


def coverage(programs: Iterable[ProgramTally], colour: bool) -> str:
    """Each listing, with the statements that never ran marked and then named."""
    return _sections(_coverage(program, colour) for program in programs)


def profile(programs: Iterable[ProgramTally], colour: bool) -> str:
    """Each listing, with each line's share of the time, and then the hottest statements."""
    return _sections(_profile(program, colour) for program in programs)


def _sections(sections: Iterable[Iterator[str]]) -> str:
    return "\n\n".join(map("\n".join, sections)) or "No BASIC program ran."


def _coverage(program: ProgramTally, colour: bool) -> Iterator[str]:
    def marker(tally: StatementTally) -> tuple[str, str]:
        return "^" * len(tally.text) if tally.missed else "", _RED

    for line in _lines(program):
        yield from _print_line("!" if any(t.missed for t in line) else " ", line, marker, colour)
    yield ""
    missed = [tally for tally in program.tallies if tally.missed]
    for tally in missed:
        yield f"{program.where(tally)}: never ran: {_brief(tally.text)}"
    total = sum(not tally.passive for tally in program.tallies)
    ran = total - len(missed)
    percent = 100 * ran // total if total else 100  # rounded down, so that 100 means all
    yield f"{program.name}: {ran} of {total} statements ran ({percent}%)"


def _profile(program: ProgramTally, colour: bool) -> Iterator[str]:
    cycles = sum(tally.cycles for tally in program.tallies)
    total = cycles or 1

    def marker(tally: StatementTally) -> tuple[str, str]:
        share = tally.cycles / total
        mark = f"{share:.0%}".ljust(len(tally.text), "~") if share >= _NOTABLE else ""
        return mark, _RED if share >= _HOT else _YELLOW

    for line in _lines(program):
        share = sum(tally.cycles for tally in line) / total
        yield from _print_line(f"{share:6.1%}" if share else " " * 6, line, marker, colour)
    yield ""
    yield f"{'time':>6} {'runs':>9} {'cycles/run':>11}  statement"
    ran = (tally for tally in program.tallies if tally.count)
    for tally in sorted(ran, key=lambda tally: -tally.cycles)[:_HOTTEST]:
        figures = f"{tally.cycles / total:6.1%} {tally.count:9,} {tally.cycles // tally.count:11,}"
        yield f"{figures}  {program.where(tally)}: {_brief(tally.text)}"
    runs = sum(tally.count for tally in program.tallies)
    yield f"{program.name}: {runs:,} statements ran in {cycles:,} cycles"


def _lines(program: ProgramTally) -> Iterator[list[StatementTally]]:
    return (list(line) for _, line in groupby(program.tallies, lambda tally: tally.line))


def _brief(text: str) -> str:
    return text if len(text) <= _WIDTH // 2 else text[: _WIDTH // 2 - 1] + "…"


def _print_line(
    margin: str, line: list[StatementTally], marker: Marker, colour: bool
) -> Iterator[str]:
    """A line of the program, with a row of marks under each row that has any."""
    label = f"{margin} {line[0].line:5} "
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
        leads_on = tally.text.startswith("IF") and tally.text.endswith(" THEN")
        text = tally.text + (" " if leads_on or tally is line[-1] else ":")
        for at in range(0, len(text), _WIDTH):
            piece = text[at : at + _WIDTH]
            if sum(len(earlier) for earlier, *_ in row) + len(piece) > _WIDTH:
                yield row
                row = []
            row.append((piece, mark[at : at + _WIDTH], mark_colour))
    yield row
