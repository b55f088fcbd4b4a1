"""Changes the order of independent statements, so that they fill fewer rows.

Statements move only within a run that no jump enters or leaves, and only past those of which
`effects` finds them independent. So output, input, errors and random numbers keep their order.

The search goes row by row. Around the statement at which a row overflows, it tries each choice of
statements that the order allows, and goes on from the few choices that leave the least behind. A
run keeps its order unless that saves a row.
"""

from collections.abc import Iterator
from typing import NamedTuple

from atari.basic.dialects import keywords
from atari.basic.jumps import targets
from atari.basic.pack.code import Code
from atari.basic.pack.layout import parts, retarget
from atari.basic.pack.optimize.effects import Effect, Effects, independent
from atari.basic.pack.optimize.lines import is_closed
from atari.basic.pack.ruler import PackedRow, Ruler
from atari.basic.statements import LINE_ROOM, Statement, size

_BEHIND, _AHEAD = 4, 6
"""How many statements before and from the one that overflows are chosen among."""
_KEPT = 4
"""How many choices the search goes on from."""


class _Piece(NamedTuple):
    """Statements that have to share a row."""

    statements: list[Statement]
    measured: list[Statement]
    """The same with one digit for each line number."""
    effect: Effect | None
    weight: float
    """Its share of a row's characters, plus that of its bytes."""


class _State(NamedTuple):
    placed: tuple[int, ...]
    waiting: tuple[int, ...]
    weight: float
    """That of the placed pieces."""


def filled(code: Code, ruler: Ruler) -> Code:
    """Each line of `code` has to start a row, as `lines.joined` leaves them."""
    effects, result, row = Effects(code), {}, 0
    for number, line in code.items():
        result[number] = line
        if line and line[-1].token != keywords.DATA:
            pieces = [_piece(part, effects, ruler) for part in parts(line)]
            order, rows = _Search(pieces, ruler).best(row)
            result[number] = [statement for at in order for statement in pieces[at].statements]
            row += rows
    return result


def _piece(part: list[Statement], effects: Effects, ruler: Ruler) -> _Piece:
    measured = [
        retarget(each, {(each.token == keywords.RESTORE, t.line or 0): 1 for t in targets(each)})
        for each in part
    ]
    weight = sum(
        (ruler.length(each) + 1) / ruler.width + size(each, ruler.dialect) / LINE_ROOM
        for each in measured
    )
    is_movable = len(part) == 1 and not is_closed(part)
    return _Piece(part, measured, effects.of(part[0]) if is_movable else None, weight)


class _Search:
    def __init__(self, pieces: list[_Piece], ruler: Ruler) -> None:
        self._pieces, self._ruler = pieces, ruler

    def best(self, first_row: int) -> tuple[tuple[int, ...], int]:
        """The order of the pieces, and the rows that they then take."""
        as_written = tuple(range(len(self._pieces)))
        rows, waiting = 0, as_written
        while waiting:
            waiting = waiting[self._fitting(waiting, first_row + rows) :]
            rows += 1
        states = [_State((), as_written, 0)]
        for count in range(1, rows):
            found = {
                new.waiting: new
                for state in states
                for new in self._next_rows(state, first_row + count - 1)
            }
            if () in found:
                return found[()].placed, count
            states = sorted(found.values(), key=lambda state: -state.weight)[:_KEPT]
        return as_written, rows

    def _fits(self, chosen: tuple[int, ...], row: int) -> bool:
        code = [statement for at in chosen for statement in self._pieces[at].measured]
        return self._ruler.fits(PackedRow(row, 0, code))

    def _fitting(self, waiting: tuple[int, ...], row: int) -> int:
        """How many fit a row in their order. The first counts even if it is too long."""
        count = 1
        while count < len(waiting) and self._fits(waiting[: count + 1], row):
            count += 1
        return count

    def _next_rows(self, state: _State, row: int) -> Iterator[_State]:
        waiting = state.waiting
        count = self._fitting(waiting, row)
        start, end = max(0, count - _BEHIND), count + _AHEAD
        choices = [(waiting[:start], tuple[int, ...]())]
        for at in waiting[start:end]:
            effect = self._pieces[at].effect
            taken = [
                ((*chosen, at), passed)
                for chosen, passed in choices
                if all(independent(self._pieces[other].effect, effect) for other in passed)
                and (not chosen or self._fits((*chosen, at), row))
            ]
            choices = taken + [(chosen, (*passed, at)) for chosen, passed in choices]
        for chosen, passed in choices:
            if chosen:
                weight = state.weight + sum(self._pieces[at].weight for at in chosen)
                yield _State(state.placed + chosen, passed + waiting[end:], weight)
