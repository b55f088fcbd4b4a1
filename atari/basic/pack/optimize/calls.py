"""Puts a routine in the place of its only call, and turns a call before RETURN into a jump.

Both take an entry off BASIC's stack, so they are left undone where the program could notice: if it
has a POP or a CLR, or a TRAP whose handler might return. And the routine must be self-contained:
whole lines up to its first RETURN or ENDPROC, which no IF governs and no jump leads past.

The entry of a call also shields the caller's loops from the routine's. So a routine with a loop or
block is touched only if those of the whole program pair up and no jump leaves or enters one, and
it is not put inside a FOR whose counter it uses.
"""

from collections import Counter
from typing import NamedTuple

from atari.basic.dialects import keywords, turbo_tokens
from atari.basic.pack.code import Code, all_statements, reads_own_bytes
from atari.basic.pack.optimize.lines import NEW_LINES, is_call, is_closed, joined
from atari.basic.pack.optimize.outline import Outline
from atari.basic.statements import Statement

_RETURNS = {keywords.GOSUB: keywords.RETURN, turbo_tokens.EXEC: turbo_tokens.ENDPROC}
_SEE_THE_STACK = keywords.POP, keywords.CLR, keywords.TRAP
_PROC = turbo_tokens.PROC
_ROUNDS = 4
"""Each round inlines the routines that do not touch each other, so this many levels of calls."""


class _Routine(NamedTuple):
    span: range
    """Its statements, up to and with the one that returns."""
    lines: list[int]


def with_tail_calls(code: Code) -> Code:
    """The code with ``GOTO n`` for ``GOSUB n:RETURN``."""
    routines, result = _Routines(code), dict(code)
    for number, line in code.items():
        ending = [statement.token for statement in line[-2:]]
        if ending != [keywords.GOSUB, keywords.RETURN] or reads_own_bytes(line):
            continue
        if routines.called_at(routines.outline.starts[number] + len(line) - 2):
            result[number] = [*line[:-2], line[-2]._replace(token=keywords.GOTO)]
    return result


def inlined(code: Code, *, after_then: bool) -> tuple[Code, set[int]]:
    """The new code, and the lines that were moved.

    With `after_then`, a call that an IF governs is replaced too, so that one line has to hold all.
    """
    all_moved = set[int]()
    for _ in range(_ROUNDS):
        code, moved = _inlined_once(code, after_then)
        if not moved:
            break
        all_moved |= moved
    return code, all_moved


def _inlined_once(code: Code, after_then: bool) -> tuple[Code, set[int]]:
    routines = _Routines(code)
    outline = routines.outline
    chosen: dict[int, _Routine] = {}
    moved, calling = set[int](), set[int]()
    for at, number in enumerate(outline.lines):
        routine = routines.called_at(at)
        if not routine or not routines.can_move(routine, at):
            continue
        if outline.conditions[at] is not None:
            is_straight = len(routine.lines) == 1 and routines.mentions[routine.lines[0]] == 1
            if not (after_then and is_straight and len(routine.span) > 2):
                continue
        if number not in moved and calling.isdisjoint(routine.lines):
            chosen[at] = routine
            moved.update(routine.lines)
            calling.add(number)

    result: Code = {}
    fresh = max([NEW_LINES, *code])
    for number, line in code.items():
        if number in moved:
            continue
        current = result[number] = []
        for at, statement in enumerate(line, outline.starts[number]):
            if at not in chosen:
                current.append(statement)
                continue
            body = _body(code, chosen[at])
            if outline.conditions[at] is not None:
                current += all_statements(body)
            else:
                fresh += 1
                current = []
                result |= {**body, fresh: current}
    return joined(result), moved


def _body(code: Code, routine: _Routine) -> Code:
    """Its lines, without the PROC and the statement that returns."""
    body = {n: [s for s in code[n] if s.token != _PROC] for n in routine.lines}
    body[routine.lines[-1]].pop()
    return body


class _Routines:
    def __init__(self, code: Code) -> None:
        self._code, self._order = code, list(code)
        self._places = {number: at for at, number in enumerate(code)}
        self.outline = outline = Outline(code)
        self._allowed = not any(each.token in _SEE_THE_STACK for each in outline.statements)
        self.mentions = Counter(n for each in outline.statements for n in outline.jumps.of(each))
        self._is_orderly = outline.nests and all(map(self._stays_level, range(len(outline.lines))))
        self._found: dict[tuple[int, int], _Routine | None] = {}

    def called_at(self, at: int) -> _Routine | None:
        """The self-contained routine that this statement calls, if it is a GOSUB or an EXEC."""
        call = self.outline.statements[at]
        entries = self.outline.jumps.of(call) if self._allowed and call.token in _RETURNS else []
        if not entries or entries[0] not in self._code:
            return None
        key = entries[0], _RETURNS[call.token]
        if key not in self._found:
            self._found[key] = self._routine(*key)
        return self._found[key]

    def can_move(self, routine: _Routine, call: int) -> bool:
        """Whether the call is the only way into the routine, and it can stand there."""
        outline, (span, lines) = self.outline, routine
        if call in span or not span.start or not outline.ends_flow(span.start - 1):
            return False
        before = self._order[self._places[lines[0]] - 1]
        if not self._code[before]:  # a jump to that empty line would run on into the routine
            return False
        statements = [outline.statements[at] for at in span]
        own = sum(n in lines for s in statements if not is_call(s) for n in outline.jumps.of(s))
        if sum(self.mentions[number] for number in lines) != own + 1:
            return False
        if any(reads_own_bytes(self._code[n]) for n in (*lines, outline.lines[call])):
            return False
        counters = {each.operands[0] for each in statements if each.token == keywords.FOR}
        block = outline.inside[call] if counters else None
        while block is not None:
            if counters.intersection(outline.statements[block].operands[:1]):
                return False
            block = outline.inside[block]
        return True

    def _routine(self, entry: int, returns: int) -> _Routine | None:
        outline, lines = self.outline, []
        for place in range(self._places[entry], len(self._order)):
            lines.append(self._order[place])
            line = self._code[lines[-1]]
            if any(statement.token in _RETURNS.values() for statement in line):
                break
        if not line or line[-1].token != returns or is_closed(line):
            return None
        span = range(outline.starts[entry], outline.starts[lines[-1]] + len(line))
        statements = outline.statements[span.start : span.stop]
        if not _is_whole(statements, returns):
            return None
        leads = {n for each in statements if not is_call(each) for n in outline.jumps.of(each)}
        if not leads.issubset(lines) or (returns == turbo_tokens.ENDPROC and entry in leads):
            return None
        owns_its_blocks = self._is_orderly and outline.inside[span[-1]] is None
        if any(map(outline.is_block_word, span)) and not owns_its_blocks:
            return None
        return _Routine(span, lines)

    def _stays_level(self, at: int) -> bool:
        """Whether its jumps stay in their block, and its calls lead into none."""
        outline = self.outline
        statement = outline.statements[at]
        level = None if is_call(statement) else outline.inside[at]
        ends = (outline.starts[n] for n in outline.jumps.of(statement) if n in self._code)
        return all(outline.inside[end] == level for end in ends if end < len(outline.inside))


def _is_whole(statements: list[Statement], returns: int) -> bool:
    """Whether only the last returns, and just the first is a PROC if the last is an ENDPROC."""
    frame = [each.token for each in statements if each.token in (*_RETURNS.values(), _PROC)]
    if returns == keywords.RETURN:
        return frame == [returns]
    return frame == [_PROC, returns] and statements[0].token == _PROC
