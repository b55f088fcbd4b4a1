"""Why a program does not fit, and the cheapest things to cut, in the words of its source.

A row that has to start where it does, as at the target of a jump, begins a *run*: it and the rows
that follow only for want of room. What is cut from one run does nothing for another. So each run
gets its price, which is what its last row holds, and the cheapest are named. For each of them, the
run is filled again without one statement after another, to find the shortest that is enough.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from atari.basic.dialects import keywords
from atari.basic.pack.drafts import Draft
from atari.basic.pack.layout import AFTER_IF, JUMP, NAMED, NO_BYTES, NO_CHARACTERS, parts
from atari.basic.pack.optimize.effects import PLAIN
from atari.basic.pack.origins import Place, origin
from atari.basic.pack.ruler import PackedRow
from atari.basic.source_map import SourceMap
from atari.basic.statements import MAX_LINE_SIZE, Statement

_SHOWN = 8
"""How many places a message lists."""
_CUTS = 4
"""How many cuts it names."""
_TRIED = 40
"""How many statements of a run are tried."""
_QUOTED = 50
"""The most characters that are quoted of a statement."""
_REMEDIES = {
    JUMP: "do without the jump to",
    NAMED: "do without the label at",
    AFTER_IF: "do without the IF before",
}


class _Cut(NamedTuple):
    price: int
    rows: range


def why_it_does_not_fit(draft: Draft, source: SourceMap) -> Iterator[str]:
    (rows, breaks, _), width, lines = draft.layout, draft.request.width, draft.request.lines
    if lines is not None and len(rows) > lines:
        characters = sum(width - left for left, _ in draft.room[lines:])
        stored = sum(MAX_LINE_SIZE - left for _, left in draft.room[lines:])
        yield (
            f"{source.name}: does not fit: it takes {len(rows)} lines of {width} characters,"
            f" {len(rows) - lines} too many, which hold {counted(characters, 'character')}"
            f" ({stored} bytes)"
        )
        for cause, starts in breaks.items():
            places = [where(draft, rows[at], source).removeprefix("line ") for at in starts]
            listed = ", ".join(_in_a_row(places[:_SHOWN]) + ["..."] * (len(places) > _SHOWN))
            yield f"{counted(len(places), 'new line')} because {cause}: at {listed}"
        if cuts := list(_cuts(draft, source)):
            yield "the cheapest ways to save a line:"
            yield from (f"  {cut}" for cut in cuts)
    else:
        yield f"{source.name}: does not fit lines of {width} characters and {MAX_LINE_SIZE} bytes"
    for row, room in zip(rows, draft.room, strict=True):
        for left, unit in zip(room, ("character", "byte"), strict=True):
            if left < 0:
                excess = counted(-left, unit)
                yield f"{where(draft, row, source)} is {excess} too long, and cannot be split"
    yield from draft.version.found.reasons


def counted(count: int, unit: str) -> str:
    return f"1 {unit}" if count == 1 else f"{count} {unit}s"


def _in_a_row(places: list[str]) -> list[str]:
    """The places, each without its file if that is the one before's."""
    files = [place.rsplit(":", 2)[0] + ":" for place in places]
    return [place.removeprefix(file) for place, file in zip(places, ["", *files], strict=False)]


def where(draft: Draft, row: PackedRow, source: SourceMap) -> str:
    """The place in the source at which a row begins."""
    old_numbers = draft.version.old_numbers
    line = row.source if old_numbers is None else old_numbers.get(row.source)
    first = next(filter(None, row.origins), None)
    if first is None or (source.has_own_numbers and old_numbers is None):
        first = line if line is not None else source.program.lines[-1].number, 0
    return source.describe(*first)


def _cuts(draft: Draft, source: SourceMap) -> Iterator[str]:
    rows, breaks, _ = draft.layout
    causes = {at: cause for cause, starts in breaks.items() for at in starts}
    end = max(causes, default=0) + 1  # the rows behind hold only DATA
    starts = [at for at in range(end) if causes.get(at) not in (NO_CHARACTERS, NO_BYTES)]
    cuts = [
        _Cut(_characters(draft, rows[stop - 1].code), range(start, stop))
        for start, stop in zip(starts, [*starts[1:], end], strict=True)
    ]
    if end < len(rows):
        cuts.append(_Cut(len(rows[-1].data or b""), range(len(rows) - 1, len(rows))))
    cuts.sort(key=lambda cut: cut.price)
    told = (_told(draft, cut, causes.get(cut.rows.start), end, source) for cut in cuts)
    yield from islice(filter(None, told), _CUTS)


def _told(draft: Draft, cut: _Cut, cause: str | None, end: int, source: SourceMap) -> str | None:
    rows = [draft.layout.rows[at] for at in cut.rows]
    first, price = where(draft, rows[0], source), counted(cut.price, "character")
    if cut.rows.start >= end:
        return f"cut {price} of DATA"
    if len(rows) == 1:
        if cause not in _REMEDIES or not rows[0].code:
            return None
        before = draft.layout.rows[cut.rows.start - 1]
        if _characters(draft, [*before.code, *rows[0].code]) >= draft.request.width:
            return None
        return f"{_REMEDIES[cause]} {first}, which starts a line of only {price}"
    code = [statement for row in rows for statement in row.code]
    last = next(filter(None, map(origin, reversed(code))), None)
    ends = [first, source.describe(*last)] if last else [first]
    text = f"cut about {price} from " + " to ".join(_in_a_row(list(dict.fromkeys(ends))))
    if place := _enough(draft, rows):
        text += f", or just {_quoted(source, place)}"
    return text


def _characters(draft: Draft, code: list[Statement]) -> int:
    return sum(draft.ruler.length(statement) + 1 for statement in code)


def _enough(draft: Draft, rows: list[PackedRow]) -> Place | None:
    """The shortest statement without which the run takes a row less. It steers nothing."""
    pieces = [part for row in rows for part in parts(row.code)]
    loose = [part for part in pieces if part[0].token in PLAIN and origin(part[0])]
    loose = [part for part in loose if len(part) == 1 and part[0].token != keywords.DIM]
    for part in sorted(loose[-_TRIED:], key=lambda part: _characters(draft, part)):
        row, count = PackedRow(rows[0].number, 0), 1
        for other in pieces:
            if other is not part:
                row = row.with_code(other)
                if not draft.ruler.fits(row):
                    row, count = PackedRow(row.number + 1, 0, other), count + 1
        if count < len(rows):
            return origin(part[0])
    return None


def _quoted(source: SourceMap, place: Place) -> str:
    written = source.place(*place)
    if written is None:
        return f"statement {place[1] + 1} of {source.describe(*place)}"
    text = written.statement
    text = text if len(text) <= _QUOTED else text[: _QUOTED - 3] + "..."
    return f"{source.describe(*place)}: {text}"
