"""What `harness.coverage` counts, and the two ways to print it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

_WIDTH = 80
"""The columns of a listing's text. A longer line is folded between its statements."""
_HOTTEST = 10
_NOTABLE, _HOT = 0.01, 0.1
_RED, _YELLOW, _PLAIN = "\x1b[31m", "\x1b[33m", "\x1b[0m"


@dataclass
class Tally:
    """One statement, and what it has done."""

    line: int
    index: int
    text: str
    place: str
    """``file:line:column``, where the program came from a listing."""
    passive: bool
    """REM and DATA do their work without being run."""
    count: int = 0
    cycles: int = 0

    @property
    def missed(self) -> bool:
        return not self.count and not self.passive


@dataclass
class Listing:
    name: str
    tallies: list[Tally]

    def where(self, tally: Tally) -> str:
        return f"{tally.place or self.name}: line {tally.line}"


Marker = Callable[[Tally], tuple[str, str]]
"""What to write under a statement, if anything, and in which colour."""


def coverage(listings: Iterable[Listing], colour: bool) -> str:
    return _sections(_coverage(listing, colour) for listing in listings)


def profile(listings: Iterable[Listing], colour: bool) -> str:
    return _sections(_profile(listing, colour) for listing in listings)


def _sections(sections: Iterable[Iterator[str]]) -> str:
    return "\n\n".join(map("\n".join, sections)) or "No BASIC program ran."


def _coverage(listing: Listing, colour: bool) -> Iterator[str]:
    def marker(tally: Tally) -> tuple[str, str]:
        return "^" * len(tally.text) * tally.missed, _RED

    for line in _lines(listing):
        yield from _folded("!" if any(t.missed for t in line) else " ", line, marker, colour)
    yield ""
    missed = [tally for tally in listing.tallies if tally.missed]
    for tally in missed:
        yield f"{listing.where(tally)}: never ran: {_brief(tally.text)}"
    total = sum(not tally.passive for tally in listing.tallies)
    ran = total - len(missed)
    percent = 100 * ran // total if total else 100  # rounded down, so that 100 means all
    yield f"{listing.name}: {ran} of {total} statements ran ({percent}%)"


def _profile(listing: Listing, colour: bool) -> Iterator[str]:
    cycles = sum(tally.cycles for tally in listing.tallies)
    total = cycles or 1

    def marker(tally: Tally) -> tuple[str, str]:
        share = tally.cycles / total
        mark = f"{share:.0%}".ljust(len(tally.text), "~") if share >= _NOTABLE else ""
        return mark, _RED if share >= _HOT else _YELLOW

    for line in _lines(listing):
        share = sum(tally.cycles for tally in line) / total
        yield from _folded(f"{share:6.1%}" if share else " " * 6, line, marker, colour)
    yield ""
    yield f"{'time':>6} {'runs':>9} {'cycles/run':>11}  statement"
    ran = (tally for tally in listing.tallies if tally.count)
    for tally in sorted(ran, key=lambda tally: -tally.cycles)[:_HOTTEST]:
        figures = f"{tally.cycles / total:6.1%} {tally.count:9,} {tally.cycles // tally.count:11,}"
        yield f"{figures}  {listing.where(tally)}: {_brief(tally.text)}"
    runs = sum(tally.count for tally in listing.tallies)
    yield f"{listing.name}: {runs:,} statements ran in {cycles:,} cycles"


def _lines(listing: Listing) -> Iterator[list[Tally]]:
    return (list(line) for _, line in groupby(listing.tallies, lambda tally: tally.line))


def _brief(text: str) -> str:
    return text if len(text) <= _WIDTH // 2 else text[: _WIDTH // 2 - 1] + "…"


def _folded(margin: str, line: list[Tally], marker: Marker, colour: bool) -> Iterator[str]:
    """A line of the program, with a row of marks under each row that has any."""
    label = f"{margin} {line[0].line:5} "
    for row in _rows(line, marker):
        texts, marks = "", ""
        for text, mark, ink in row:
            on, off = (ink, _PLAIN) if colour and mark else ("", "")
            texts += on + text + off
            marks += on + mark + off + " " * (len(text) - len(mark))
        yield (label + texts).rstrip()
        label = " " * len(label)
        if marks.strip():
            yield (label + marks).rstrip()


def _rows(line: list[Tally], marker: Marker) -> Iterator[list[tuple[str, str, str]]]:
    row: list[tuple[str, str, str]] = []
    for tally in line:
        mark, ink = marker(tally)
        leads_on = tally.text.startswith("IF") and tally.text.endswith(" THEN")
        text = tally.text + (" " if leads_on or tally is line[-1] else ":")
        for at in range(0, len(text), _WIDTH):
            piece = text[at : at + _WIDTH]
            if sum(len(earlier) for earlier, *_ in row) + len(piece) > _WIDTH:
                yield row
                row = []
            row.append((piece, mark[at : at + _WIDTH], ink))
    yield row
