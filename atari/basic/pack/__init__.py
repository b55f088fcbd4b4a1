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

`drafts` repeats steps 2 and 3 in several ways. If none fits, or if it is asked for, `optimize`
gives it other versions of the program. If those do not fit either, `advice` says what to cut.

Turbo-BASIC XL takes the same steps. Its blocks need no care, since it finds their ends by scanning
statements and not lines. `labels` and `small_constants` hold what only it has.
"""

from functools import partial

from atari.basic.dialects import keywords, turbo_tokens
from atari.basic.pack import advice, drafts, rename
from atari.basic.pack.code import REMARKS, Code
from atari.basic.pack.drafts import Draft, Request
from atari.basic.pack.optimize import rewrites
from atari.basic.pack.optimize.folding import fold
from atari.basic.pack.origins import origin, traced
from atari.basic.pack.packed import Packed
from atari.basic.pack.roundtrip import enter_again, is_recognised
from atari.basic.pack.ruler import PackedRow, Ruler
from atari.basic.pack.survey import Inspects
from atari.basic.pack.tidy import unfold_signs
from atari.basic.pack.version import surveyed
from atari.basic.program import Program
from atari.basic.source_map import SourceMap
from atari.basic.statements import Statement, split
from atari.basic.text.short import spell
from atari.errors import FormatError

__all__ = ["DoesNotFit", "Packed", "pack"]


class DoesNotFit(FormatError):
    """The program cannot be packed that tightly. The message says by how much, and why."""


def pack(
    program: Program,
    width: int,
    lines: int | None = None,
    *,
    keep_names: bool = False,
    name: str = "<program>",
    optimize: bool | None = None,
    source_map: SourceMap | None = None,
) -> Packed:
    """Pack `program` into lines of at most `width` characters, and at most `lines` of them.

    With `keep_names`, its variables are not renamed. `optimize` is whether to rewrite its code;
    by default that is done only if it does not fit otherwise. Messages call it `name`, or use the
    files and rows of `source_map`.

    Raises `DoesNotFit` if it needs more room, and `FormatError` if no text can give this program.
    """
    source = source_map or SourceMap(name, program)
    code, dialect = _read(program, source), program.dialect
    request = Request(rename.declared(program), dialect, width, lines, keep_names)
    best = plain = drafts.plain(request, surveyed(code, dialect, source.describe))
    optimize = not plain.fits if optimize is None else optimize
    if optimize and plain.version.found.inspects < Inspects.TEXT:
        folded = surveyed(fold(code, dialect), dialect, source.describe, joins_stops=True)
        if folded.found.inspects <= plain.version.found.inspects:
            best = drafts.optimized(plain, list(rewrites(folded, dialect)) or [folded])
    if not best.fits:
        raise DoesNotFit("\n  ".join(advice.why_it_does_not_fit(best, source)))
    notes = [] if plain.fits else ["it fits only optimized"]
    if dropped := best.version.dropped:
        first = source.describe(*min(filter(None, map(origin, dropped))))
        count = advice.counted(len(dropped), "statement")
        notes.append(f"{count} can never run and went, from {first} on")
    return _finished(best, source, notes)


def _finished(draft: Draft, source: SourceMap, notes: list[str]) -> Packed:
    """The draft as text, checked."""
    rows, ruler, found = draft.layout.rows, draft.ruler, draft.version.found
    declared, short, dialect = draft.request.names, ruler.names, ruler.dialect
    notes = found.reasons + notes
    text = _text(rows, ruler)
    if not is_recognised(text, dialect):
        if found.inspects < Inspects.TEXT and _mark(rows, ruler):
            text = _text(rows, ruler)
        if not is_recognised(text, dialect):
            notes.append(
                f"the packed text does not show that it is {dialect.name}:"
                f" give --dialect {dialect.key} wherever it is read"
            )
    assert max(map(len, text)) <= draft.request.width, "the ruler and the spelling disagree"
    where = partial(advice.where, draft, source=source)
    entered = enter_again(rows, short, text, dialect, source.name, where)
    packed, used = entered.program, rename.uses(draft.version.code)
    if found.inspects == Inspects.VARIABLES and any(
        packed.names[i : i + 1] != (short[i],) for i in used
    ):
        raise FormatError(
            f"{source.name}: {found.closest}; but as text its variables would come in another order"
        )
    renamed = {declared[i]: short[i] for i in used if declared[i].rstrip(rename.SUFFIX_CHARACTERS)}
    renamed = {old: new for old, new in renamed.items() if old != new}
    result = Packed(text, packed, renamed, tuple(notes), entered.warnings)
    result.origins = {
        (row.number, position): place
        for row in rows
        for position, place in enumerate(row.origins)
        if place is not None
    }
    result.numbers = draft.layout.numbers
    if (old := draft.version.old_numbers) is not None:
        result.numbers = {old[line]: new for line, new in result.numbers.items() if line in old}
    return result


def _read(program: Program, source: SourceMap) -> Code:
    code, name = {}, source.name
    for line in program.lines:
        statements = split(line, program.dialect)
        if any(statement.token == keywords.ERROR for statement in statements):
            raise FormatError(f"{name}: {source.describe(line.number)} is stored as a syntax error")
        code[line.number] = [
            traced(unfold_signs(statement), (line.number, position))
            for position, statement in enumerate(statements)
        ]
    if not code:
        raise FormatError(f"{name}: the program has no lines")
    if list(code) != sorted(line.number for line in program.lines):
        raise FormatError(f"{name}: its lines are out of order, which no text can give")
    return code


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
