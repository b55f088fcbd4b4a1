"""The whole numbers that an expression can give, wherever in the program it stands."""

import operator
from collections import defaultdict
from collections.abc import Iterator, Sequence

from atari.basic import numbers
from atari.basic.dialects import revision_c as grammar
from atari.basic.pack.code import ASSIGN, CLOSE, NEGATE, NOT, OPEN, PLUS, Code, each
from atari.basic.statements import KEYWORDS, Operand

Possible = frozenset[int] | None
"""Holds at least every value that can occur. None is any value at all."""

TRUTH = frozenset({0, 1})

_MOST_VALUES = 64
_MOST_PAIRS = _MOST_VALUES**2
_EXACT = 10**9
_OPENERS = {OPEN, *range(0x37, 0x3C)}
_LOGICAL = {*range(0x1D, 0x23), 0x29, 0x2A}
_STRING_COMPARISONS = set(range(0x2F, 0x35))
_ADD, _SUBTRACT, _TIMES, _DIVIDE, _POWER = 0x25, 0x26, 0x24, 0x27, 0x23
_ARITHMETIC = {_ADD: operator.add, _SUBTRACT: operator.sub, _TIMES: operator.mul}
_FUNCTIONS = {0x4E: frozenset({-1, 0, 1}), 0x52: frozenset(range(16)), 0x53: TRUTH, 0x54: TRUTH}
"""SGN, STICK, PTRIG and STRIG."""
_LETS = (KEYWORDS["LET"], grammar.IMPLIED_LET)
_READERS = {KEYWORDS[word] for word in ("INPUT", "READ", "GET", "LOCATE", "STATUS", "NOTE")}


class Values:
    """A variable holds 0 or anything that some statement assigns to it, in whatever order."""

    most = _MOST_VALUES
    """More possible values than this count as any."""

    def __init__(self, code: Code) -> None:
        self._assigned: dict[int, list[Sequence[Operand]]] = defaultdict(list)
        self._known: dict[int, Possible] = {}
        self._depth = 0
        for token, operands, _ in each(code):
            if token in _LETS and operands[1].token == ASSIGN:
                self._assigned[operands[0].token].append(operands[2:])
            elif token in _READERS or token == KEYWORDS["NEXT"]:
                self._known.update(dict.fromkeys(operand.token for operand in operands))
            elif token == KEYWORDS["FOR"]:
                self._known[operands[0].token] = None

    def of(self, operands: Sequence[Operand]) -> Possible:
        if not operands or self._depth > _MOST_VALUES:
            return None
        self._depth += 1
        found = self._expression(operands)
        self._depth -= 1
        if found is None or len(found) > self.most or max(map(abs, found)) >= _EXACT:
            return None
        return found

    def _expression(self, operands: Sequence[Operand]) -> Possible:
        outer = list(outermost(operands))
        kinds, first = {token for _, token in outer}, operands[0].token
        if any(token == NOT and at for at, token in outer):
            return None  # the two BASICs disagree on how much of what follows it governs
        if kinds & _LOGICAL:
            return TRUTH
        if first == NOT:
            return None if kinds & {*_ARITHMETIC, _DIVIDE, _POWER} else TRUTH
        for rank in ((_ADD, _SUBTRACT), (_TIMES, _DIVIDE), (_POWER,)):
            for at, token in reversed(outer):
                if token in rank:
                    left, right = self.of(operands[:at]), self.of(operands[at + 1 :])
                    if left is None or right is None or token not in _ARITHMETIC:
                        return None
                    if len(left) * len(right) > _MOST_PAIRS:
                        return None
                    return frozenset(_ARITHMETIC[token](a, b) for a in left for b in right)
        if first in (NEGATE, PLUS):
            inner = self.of(operands[1:])
            return frozenset(-value for value in inner) if inner and first == NEGATE else inner
        if kinds & _STRING_COMPARISONS:
            return TRUTH
        if first == OPEN:
            return self.of(operands[1:-1])
        if first == grammar.NUMBER:
            value = numbers.from_bcd(operands[0].value)
            return frozenset({value}) if isinstance(value, int) else None
        if first >= grammar.VARIABLE and len(operands) == 1:
            return self._variable(first)
        return _FUNCTIONS.get(first)

    def _variable(self, token: int) -> Possible:
        if token not in self._known:
            self._known[token] = None  # what depends on itself can be anything
            found = [self.of(expression) for expression in self._assigned[token]]
            if None not in found:
                self._known[token] = frozenset({0}).union(*filter(None, found))
        return self._known[token]


def outermost(operands: Sequence[Operand]) -> Iterator[tuple[int, int]]:
    """Place and token of what stands outside all parentheses, up to one that closes too many."""
    depth = 0
    for at, (token, _) in enumerate(operands):
        if depth == 0:
            yield at, token
        depth += (token in _OPENERS) - (token == CLOSE)
        if depth < 0:
            return
