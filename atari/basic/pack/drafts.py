"""Lays a program out in several ways, and picks the best.

A variable in place of a constant saves bytes but can cost characters. So there are drafts with more
and more such variables. Plain packing takes the first that fits. The optimizer takes the shortest,
and also has its versions of the program to choose from.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from atari.basic.dialects import Dialect
from atari.basic.pack import constants, rename, small_constants
from atari.basic.pack.layout import NO_BYTES, Layout, lay_out, stop_number
from atari.basic.pack.optimize.filling import filled
from atari.basic.pack.ruler import Ruler
from atari.basic.pack.survey import Inspects
from atari.basic.pack.version import Version
from atari.basic.statements import Operand

_COUNTS = 0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32
"""How many constants the drafts put into variables."""
_MOST_SHRINKING = 8
"""Variables for constants shrink no line to less than an eighth, in characters or in bytes."""


@dataclass(frozen=True)
class Request:
    """What the drafts of one program have in common."""

    names: list[str]
    dialect: Dialect
    width: int
    lines: int | None
    keep_names: bool


@dataclass
class Draft:
    request: Request
    version: Version
    hoisted: list[Operand]
    """The constants that are in variables."""
    layout: Layout
    ruler: Ruler

    @cached_property
    def room(self) -> list[tuple[int, int]]:
        """The characters and the bytes that each row has left."""
        spare = self.request.width - self.ruler.width
        rooms = map(self.ruler.room, self.layout.rows)
        return [(characters + spare, size) for characters, size in rooms]

    @property
    def cost(self) -> tuple[int, int]:
        """How many limits its rows exceed, and how many rows it has."""
        return sum(left < 0 for room in self.room for left in room), len(self.room)

    @property
    def keeps_stops(self) -> bool:
        """Whether each STOP has its old number. Too many rows before it can prevent that."""
        found = self.version.found
        return all(stop_number(row.code, found) in (None, row.number) for row in self.layout.rows)

    @property
    def fine_cost(self) -> tuple[int, int, int]:
        """`cost`, and then its characters."""
        return *self.cost, sum(self.request.width - characters for characters, _ in self.room)

    @property
    def fits(self) -> bool:
        return self.cost <= (0, self.request.lines or len(self.room))

    @property
    def is_hopeless(self) -> bool:
        """Whether no choice of constants could make it fit."""
        lines = self.request.lines
        return lines is not None and len(self.layout.rows) > _MOST_SHRINKING * lines


def plain(request: Request, version: Version) -> Draft:
    """The first draft that has the lines that were asked for, or else the best."""
    best = None
    for draft in _drafts(request, version):
        if best is None or draft.cost < best.cost:
            best = draft
        if request.lines is not None and best.fits:
            break
    assert best
    return best


def optimized(first: Draft, versions: list[Version]) -> Draft:
    """The shortest draft that is found. `first` is the plain one, which wins a tie."""
    request, width = first.request, first.ruler.width
    by_version = [_draft(request, version, first.hoisted, width) for version in versions]
    if _shortest(by_version).is_hopeless:
        return _shortest([first, *by_version])
    version = _shortest(by_version).version
    thrifty = constants.thrifty(version.code, request.dialect)
    tries = [_draft(request, version, thrifty[:count], width) for count in _counts(thrifty)[1:]]
    best = _shortest([*by_version, *tries, *_drafts(request, version)])
    again = [best] if best.fits else [best, *by_version]
    reordered = (
        _draft(request, each.version, each.hoisted, each.ruler.width, reorder=True)
        for each in again
        if each.version.old_numbers is not None
    )
    return _shortest([first, best, *reordered])


def _shortest(drafts: Iterable[Draft]) -> Draft:
    return min(drafts, key=lambda draft: (not draft.keeps_stops, draft.fine_cost))


def _counts(chosen: list[Operand]) -> list[int]:
    return sorted({min(count, len(chosen)) for count in _COUNTS})


def _choices(frequent: list[Operand]) -> list[list[Operand]]:
    """The constants to put into variables: none, and then more and more of them."""
    return [frequent[:count] for count in _counts(frequent)]


def _drafts(request: Request, version: Version) -> Iterator[Draft]:
    """Ways to pack, those that change least first."""
    dialect, limited = request.dialect, request.lines is not None
    frequent = [] if _is_frozen(version) else constants.frequent(version.code, dialect)
    choices = _choices(frequent)
    if small_constants.exist(dialect):
        # A variable for 1 saves a character over %1, but no byte. So try without those first.
        first = _choices([each for each in frequent if each not in small_constants.SMALL])
        choices = first + [choice for choice in choices if choice not in first]
    # BASIC reads 254 characters of a line, so go beyond only for want of room.
    for limit in sorted({min(request.width, dialect.max_typed_length), request.width}):
        for chosen in choices:
            draft = _draft(request, version, chosen, limit)
            yield draft
            if draft.is_hopeless:
                return
            too_large = any(size < 0 for _, size in draft.room)
            if not (limited or too_large or NO_BYTES in draft.layout.breaks):
                break
        if not limited:
            return


def _draft(
    request: Request, version: Version, chosen: list[Operand], width: int, *, reorder: bool = False
) -> Draft:
    dialect, frozen = request.dialect, _is_frozen(version)
    code, nameless = constants.hoist(version.code, request.names, chosen, dialect)
    dropped = rename.uses({0: list(version.dropped)})
    gone = {request.names[index] for index in dropped}
    short = rename.shorten(code, nameless, request.keep_names or frozen, dialect, gone)
    ruler = Ruler(short, width, dialect, rename.uses(code), frozen)
    if not frozen:
        code = rename.without_let(code, short, dialect)
    if reorder:
        code = filled(code, ruler)
    return Draft(request, version, chosen, lay_out(code, version.found, ruler), ruler)


def _is_frozen(version: Version) -> bool:
    return version.found.inspects >= Inspects.TEXT
