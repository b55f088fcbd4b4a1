"""Packing a program into few short lines without changing what it does.

`survey` finds what has to stay as it is, with the help of `values`. `tidy`, `constants` and
`names` shorten the statements, `layout` and `data` fill lines with them, and `proof` enters the
result again.
"""

from collections.abc import Iterator
from typing import NamedTuple

from atari.basic.dialects import revision_c as grammar
from atari.basic.pack import constants, rename
from atari.basic.pack.code import Code
from atari.basic.pack.layout import BYTES, Layout, lay_out
from atari.basic.pack.roundtrip import prove
from atari.basic.pack.ruler import Ruler
from atari.basic.pack.survey import Sees, Survey, survey
from atari.basic.pack.tidy import as_typed, tidy
from atari.basic.pack.values import Values
from atari.basic.program import Program
from atari.basic.statements import ERROR, size, split
from atari.basic.text.short import spell
from atari.errors import FormatError
from atari.listing import Diagnostic

__all__ = ["DoesNotFit", "Packed", "pack"]

_SHOWN = 8


class DoesNotFit(FormatError):
    """The message says by how much, and what keeps lines apart."""


class Packed(NamedTuple):
    lines: tuple[bytes, ...]
    """In ATASCII, without their line ends."""
    program: Program
    renamed: dict[str, str]
    notes: tuple[str, ...]
    """What the program does that limits packing."""
    warnings: tuple[Diagnostic, ...]


class _Draft(NamedTuple):
    layout: Layout
    ruler: Ruler

    def faults(self, width: int) -> Iterator[str]:
        for row in self.layout.rows:
            characters, room = self.ruler.room(row)
            characters += width - self.ruler.width
            for left, unit in ((characters, "character"), (room, "byte")):
                if left < 0:
                    yield f"line {row.source} is {_some(-left, unit)} too long, and cannot be split"


def pack(
    program: Program,
    width: int,
    lines: int | None = None,
    *,
    keep_names: bool = False,
    name: str = "<program>",
) -> Packed:
    """Pack into lines of at most `width` characters, and at most `lines` of them."""
    code, declared = _read(program, name), rename.declared(program)
    used = rename.uses(code)
    values = Values(code)
    found = survey(code, values)
    if found.sees < Sees.TEXT:
        code = tidy(code, values)

    def cost(draft: _Draft) -> tuple[int, int]:
        return len(list(draft.faults(width))), len(draft.layout.rows)

    best = None
    for draft in _drafts(code, declared, found, width, keep_names, lines is not None):
        best = draft if best is None else min(best, draft, key=cost)
        if lines is not None and cost(best) <= (0, lines):
            break
    assert best
    rows, short = best.layout.rows, best.ruler.names
    if cost(best) > (0, lines or len(rows)):
        raise DoesNotFit("\n  ".join(_excess(best, found, width, lines, name)))

    text = tuple(spell(row.number, row.statements, short) for row in rows)
    assert max(map(len, text)) <= width, "the ruler and the spelling disagree"
    entered = prove(rows, short, text, name)
    packed, warnings = entered.program, entered.warnings
    if found.sees == Sees.VARIABLES and any(packed.names[i : i + 1] != (short[i],) for i in used):
        raise FormatError(
            f"{name}: {found.reasons[-1]}; but as text its variables would come in another order"
        )
    renamed = {declared[i]: short[i] for i in used if declared[i].rstrip("$(")}
    renamed = {old: new for old, new in renamed.items() if old != new}
    return Packed(text, packed, renamed, tuple(found.reasons), warnings)


def _read(program: Program, name: str) -> Code:
    code = {}
    for line in program.lines:
        statements = split(line)
        if any(statement.token == ERROR for statement in statements):
            raise FormatError(f"{name}: line {line.number} is stored as a syntax error")
        code[line.number] = [as_typed(statement) for statement in statements]
    if not code:
        raise FormatError(f"{name}: the program has no lines")
    if list(code) != sorted(line.number for line in program.lines):
        raise FormatError(f"{name}: its lines are out of order, which no text can give")
    return code


def _drafts(
    code: Code, declared: list[str], found: Survey, width: int, keep_names: bool, limited: bool
) -> Iterator[_Draft]:
    """Ways to pack, the least intrusive first."""
    frozen = found.sees >= Sees.TEXT
    frequent = [] if frozen else constants.frequent(code)
    counts = sorted({min(n, len(frequent)) for n in (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32)})
    # BASIC reads 254 characters of a line, so go beyond only for want of room.
    for limit in sorted({min(width, grammar.MAX_TYPED_LENGTH), width}):
        for count in counts:
            hoisted, nameless = constants.hoist(code, declared, frequent[:count])
            short = rename.shorten(hoisted, nameless, keep_names or frozen)
            ruler = Ruler(short, limit)
            shortened = hoisted if frozen else rename.without_let(hoisted, short)
            draft = _Draft(lay_out(shortened, found, ruler), ruler)
            yield draft
            too_large = any(ruler.room(row)[1] < 0 for row in draft.layout.rows)
            if not (limited or too_large or BYTES in draft.layout.breaks):
                break
        if not limited:
            return


def _excess(
    draft: _Draft, found: Survey, width: int, lines: int | None, name: str
) -> Iterator[str]:
    rows, breaks = draft.layout
    if lines is not None and len(rows) > lines:
        characters = sum(draft.ruler.width - draft.ruler.room(row)[0] for row in rows[lines:])
        tokens = sum(3 + sum(map(size, row.statements)) for row in rows[lines:])
        yield (
            f"{name}: does not fit: it takes {len(rows)} lines of {width} characters,"
            f" {len(rows) - lines} too many, which hold {_some(characters, 'character')}"
            f" ({tokens} bytes)"
        )
        for cause, sources in breaks.items():
            places = ", ".join(map(str, sources[:_SHOWN])) + ", ..." * (len(sources) > _SHOWN)
            yield f"{_some(len(sources), 'new line')} because {cause}: at {places}"
    else:
        yield f"{name}: does not fit lines of {width} characters and {grammar.MAX_LINE_SIZE} bytes"
    yield from draft.faults(width)
    yield from found.reasons


def _some(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"
