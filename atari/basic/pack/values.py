"""The whole numbers that an expression can give, wherever in the program it stands."""

import operator
from collections import defaultdict
from collections.abc import Iterator, Sequence

from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.pack.code import LETS, Code, all_statements
from atari.basic.statements import Operand

Possible = frozenset[int] | None
"""Every value that can occur, and perhaps more. None stands for any value at all."""

TRUTH = frozenset({0, 1})

_MOST_VALUES = 64
_MOST_PAIRS = _MOST_VALUES**2
_EXACT = 10**9
"""From here on the Atari may round a whole number."""
_LOGICAL = {*tokens.COMPARISONS, tokens.OR, tokens.AND}
_ARITHMETIC = {
    tokens.ADD: operator.add,
    tokens.SUBTRACT: operator.sub,
    tokens.MULTIPLY: operator.mul,
}
_RANKS = (
    (tokens.ADD, tokens.SUBTRACT),
    (tokens.MULTIPLY, tokens.DIVIDE, turbo_tokens.DIV, turbo_tokens.MOD),
    (turbo_tokens.BIT_AND, turbo_tokens.BIT_OR, turbo_tokens.EXOR),
    (tokens.POWER,),
)
"""The operators that give a number, those that bind least first."""
_FUNCTIONS = {
    tokens.SGN: frozenset({-1, 0, 1}),
    tokens.STICK: frozenset(range(16)),
    tokens.PTRIG: TRUTH,
    tokens.STRIG: TRUTH,
}
READERS = {
    keywords.INPUT,
    keywords.READ,
    keywords.GET,
    keywords.LOCATE,
    keywords.STATUS,
    keywords.NOTE,
    turbo_tokens.GET_NUMBER,
}


class Values:
    """Works out what expressions can come to, without regard to the order of the statements.

    A variable can hold 0, or anything that some statement assigns to it.
    """

    most = _MOST_VALUES
    """More possible values than this count as any."""

    def __init__(self, code: Code) -> None:
        self._assigned: dict[int, list[Sequence[Operand]]] = defaultdict(list)
        self._known: dict[int, Possible] = {}
        self._depth = 0
        for token, operands, _ in all_statements(code):
            if token in LETS and operands[1].token == tokens.ASSIGN:
                self._assigned[operands[0].token].append(operands[2:])
            elif token in READERS or token == keywords.NEXT:
                self._known.update(dict.fromkeys(operand.token for operand in operands))
            elif token == keywords.FOR:
                self._known[operands[0].token] = None

    def of(self, operands: Sequence[Operand]) -> Possible:
        """The values that the expression `operands` can have."""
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
        if any(token == tokens.NOT and at for at, token in outer):
            return None  # the two BASICs disagree on how much of what follows it governs
        if kinds & _LOGICAL:
            return TRUTH
        if first == tokens.NOT:
            return None if kinds.intersection(tokens.ARITHMETIC) else TRUTH
        for rank in _RANKS:
            for at, token in reversed(outer):
                if token in rank:
                    left, right = self.of(operands[:at]), self.of(operands[at + 1 :])
                    if left is None or right is None or token not in _ARITHMETIC:
                        return None
                    if len(left) * len(right) > _MOST_PAIRS:
                        return None
                    return frozenset(_ARITHMETIC[token](a, b) for a in left for b in right)
        if first in (tokens.UNARY_MINUS, tokens.UNARY_PLUS):
            inner = self.of(operands[1:])
            return (
                frozenset(-value for value in inner)
                if inner and first == tokens.UNARY_MINUS
                else inner
            )
        if kinds.intersection(tokens.STRING_COMPARISONS):
            return TRUTH
        if first == tokens.OPEN:
            return self.of(operands[1:-1])
        if (value := operands[0].number) is not None:
            return frozenset({value}) if isinstance(value, int) else None
        if first >= tokens.VARIABLE and len(operands) == 1:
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
        depth += (token in tokens.OPENERS) - (token == tokens.CLOSE)
        if depth < 0:
            return
