"""Packs a program into few short lines, without changing what it does.

It works on tokens and not on text, in four steps:

1. Survey. A program can depend on its own layout: it may compute a jump, PEEK at its own text, or
   read past the end of a string. `survey` finds what therefore has to stay as it is, and `values`
   and `addresses` tell it what an expression can come to, and `accesses` where memory is used.
2. Shorten. `tidy` drops remarks and picks the shortest form of each statement, `rename` gives short
   names, and `constants` puts frequent numbers into variables.
3. Lay out. `layout` fills each new line with statements as far as they fit, and rewrites the jumps.
   `data` puts DATA into the room that is left, and `ruler` does the measuring. A line has two
   limits, the characters as typed and the 255 bytes as stored.
4. Check. `roundtrip` tokenizes the packed text, and requires the statements that were laid out.

A variable in place of a constant saves bytes but can cost characters. So steps 2 and 3 are repeated
with more and more such variables, and the first draft that fits is taken.

Turbo-BASIC XL takes the same steps. Its blocks need no care, since it finds their ends by scanning
statements and not lines. `labels` and `small_constants` hold what only it has.
"""

from collections.abc import Iterator
from typing import NamedTuple

from atari.basic.dialects import Dialect, keywords, turbo_tokens
from atari.basic.pack import constants, labels, rename, small_constants
from atari.basic.pack.code import REMARKS, Code
from atari.basic.pack.layout import NO_BYTES, Layout, lay_out
from atari.basic.pack.origins import traced
from atari.basic.pack.packed import Packed
from atari.basic.pack.roundtrip import enter_again, is_recognised
from atari.basic.pack.ruler import PackedRow, Ruler
from atari.basic.pack.survey import Inspects, Survey, survey
from atari.basic.pack.tidy import tidy, unfold_signs
from atari.basic.pack.values import Values
from atari.basic.program import Program
from atari.basic.statements import MAX_LINE_SIZE, Operand, Statement, split
from atari.basic.text.short import spell
from atari.errors import FormatError

__all__ = ["DoesNotFit", "Packed", "pack"]

_SHOWN = 8
"""How many line numbers a message lists."""


class DoesNotFit(FormatError):
    """The program cannot be packed that tightly. The message says by how much, and why."""


class _Draft(NamedTuple):
    layout: Layout
    ruler: Ruler

    def faults(self, width: int) -> Iterator[str]:
        for row in self.layout.rows:
            characters, room = self.ruler.room(row)
            characters += width - self.ruler.width
            for left, unit in ((characters, "character"), (room, "byte")):
                if left < 0:
                    excess = _counted(-left, unit)
                    yield f"line {row.source} is {excess} too long, and cannot be split"


def pack(
    program: Program,
    width: int,
    lines: int | None = None,
    *,
    keep_names: bool = False,
    name: str = "<program>",
) -> Packed:
    """Pack `program` into lines of at most `width` characters, and at most `lines` of them.

    With `keep_names`, its variables are not renamed. Messages call the program `name`.

    Raises `DoesNotFit` if it needs more room, and `FormatError` if no text can give this program.
    """
    dialect = program.dialect
    code, declared = _read(program, name), rename.declared(program)
    code, found = _surveyed(code, dialect)
    used = rename.uses(code)

    def cost(draft: _Draft) -> tuple[int, int]:
        return len(list(draft.faults(width))), len(draft.layout.rows)

    best = None
    for draft in _drafts(code, declared, found, dialect, width, keep_names, lines is not None):
        best = draft if best is None else min(best, draft, key=cost)
        if lines is not None and cost(best) <= (0, lines):
            break
    assert best
    rows, short = best.layout.rows, best.ruler.names
    if cost(best) > (0, lines or len(rows)):
        raise DoesNotFit("\n  ".join(_why_it_does_not_fit(best, found, width, lines, name)))

    text = _text(rows, best.ruler)
    if not is_recognised(text, dialect):
        if found.inspects < Inspects.TEXT and _mark(rows, best.ruler):
            text = _text(rows, best.ruler)
        if not is_recognised(text, dialect):
            found.reasons.append(
                f"the packed text does not show that it is {dialect.name}:"
                f" give --dialect {dialect.key} wherever it is read"
            )
    assert max(map(len, text)) <= width, "the ruler and the spelling disagree"
    entered = enter_again(rows, short, text, dialect, name)
    packed, warnings = entered.program, entered.warnings
    if found.inspects == Inspects.VARIABLES and any(
        packed.names[i : i + 1] != (short[i],) for i in used
    ):
        raise FormatError(
            f"{name}: {found.reasons[-1]}; but as text its variables would come in another order"
        )
    renamed = {declared[i]: short[i] for i in used if declared[i].rstrip(rename.SUFFIX_CHARACTERS)}
    renamed = {old: new for old, new in renamed.items() if old != new}
    result = Packed(text, packed, renamed, tuple(found.reasons), warnings)
    result.origins = {
        (row.number, position): place
        for row in rows
        for position, place in enumerate(row.origins)
        if place is not None
    }
    result.numbers = best.layout.numbers
    return result


def _read(program: Program, name: str) -> Code:
    code = {}
    for line in program.lines:
        statements = split(line, program.dialect)
        if any(statement.token == keywords.ERROR for statement in statements):
            raise FormatError(f"{name}: line {line.number} is stored as a syntax error")
        code[line.number] = [
            traced(unfold_signs(statement), (line.number, position))
            for position, statement in enumerate(statements)
        ]
    if not code:
        raise FormatError(f"{name}: the program has no lines")
    if list(code) != sorted(line.number for line in program.lines):
        raise FormatError(f"{name}: its lines are out of order, which no text can give")
    return code


def _surveyed(code: Code, dialect: Dialect) -> tuple[Code, Survey]:
    """The code, tidied as far as it may be, and what has to stay as it is."""
    values = Values(code)
    found = survey(code, values, dialect)
    if found.inspects >= Inspects.TEXT:
        return code, found
    if dialect.has_labels:
        if found.renumber and (numbered := labels.restores_by_number(code)) != code:
            code, found = numbered, survey(numbered, values, dialect)
        code = labels.without_unused(code)
    if small_constants.exist(dialect):
        code = small_constants.made_plain(code)
    return tidy(code, values), found


def _text(rows: list[PackedRow], ruler: Ruler) -> tuple[bytes, ...]:
    return tuple(spell(row.number, row.statements, ruler.names, ruler.dialect) for row in rows)


def _mark(rows: list[PackedRow], ruler: Ruler) -> bool:
    """End a row with the remark ``--``, which Atari BASIC lacks. False if none has the room."""
    for at, row in reversed(list(enumerate(rows))):
        marked = row.with_code([Statement(turbo_tokens.DIVIDER)])
        has_remark = any(statement.token in REMARKS for statement in row.code)
        if row.data is None and not has_remark and ruler.fits(marked):
            rows[at] = ruler.finished(marked)
            return True
    return False


def _choices(frequent: list[Operand]) -> list[list[Operand]]:
    """The constants to put into variables: none, and then more and more of them."""
    counts = sorted({min(n, len(frequent)) for n in (0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32)})
    return [frequent[:count] for count in counts]


def _drafts(
    code: Code,
    declared: list[str],
    found: Survey,
    dialect: Dialect,
    width: int,
    keep_names: bool,
    limited: bool,
) -> Iterator[_Draft]:
    """Ways to pack, those that change least first. `limited` is whether `lines` was given."""
    frozen = found.inspects >= Inspects.TEXT
    frequent = [] if frozen else constants.frequent(code, dialect)
    choices = _choices(frequent)
    if small_constants.exist(dialect):
        # A variable for 1 saves a character over %1, but no byte. So try without those first.
        first = _choices([each for each in frequent if each not in small_constants.SMALL])
        choices = first + [choice for choice in choices if choice not in first]
    # BASIC reads 254 characters of a line, so go beyond only for want of room.
    for limit in sorted({min(width, dialect.max_typed_length), width}):
        for chosen in choices:
            hoisted, nameless = constants.hoist(code, declared, chosen, dialect)
            short = rename.shorten(hoisted, nameless, keep_names or frozen, dialect)
            ruler = Ruler(short, limit, dialect, rename.uses(hoisted), frozen)
            shortened = hoisted if frozen else rename.without_let(hoisted, short, dialect)
            draft = _Draft(lay_out(shortened, found, ruler), ruler)
            yield draft
            too_large = any(ruler.room(row)[1] < 0 for row in draft.layout.rows)
            if not (limited or too_large or NO_BYTES in draft.layout.breaks):
                break
        if not limited:
            return


def _why_it_does_not_fit(
    draft: _Draft, found: Survey, width: int, lines: int | None, name: str
) -> Iterator[str]:
    rows, breaks, _ = draft.layout
    if lines is not None and len(rows) > lines:
        characters = sum(draft.ruler.width - draft.ruler.room(row)[0] for row in rows[lines:])
        stored = sum(MAX_LINE_SIZE - draft.ruler.room(row)[1] for row in rows[lines:])
        yield (
            f"{name}: does not fit: it takes {len(rows)} lines of {width} characters,"
            f" {len(rows) - lines} too many, which hold {_counted(characters, 'character')}"
            f" ({stored} bytes)"
        )
        for cause, sources in breaks.items():
            places = ", ".join(map(str, sources[:_SHOWN]))
            if len(sources) > _SHOWN:
                places += ", ..."
            yield f"{_counted(len(sources), 'new line')} because {cause}: at {places}"
    else:
        yield f"{name}: does not fit lines of {width} characters and {MAX_LINE_SIZE} bytes"
    yield from draft.faults(width)
    yield from found.reasons


def _counted(count: int, unit: str) -> str:
    return f"1 {unit}" if count == 1 else f"{count} {unit}s"
