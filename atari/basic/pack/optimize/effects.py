"""Which statements can change places, and which expressions can be worked out for nothing.

An expression is *quiet* if it reads only plain numeric variables and cannot raise an error. So it
has no subscript, no string, no input, no division by a variable, and no way to overflow. To rule
out the last, each variable gets a bound from all that is ever assigned to it.
"""

from collections import defaultdict
from math import inf
from typing import NamedTuple

from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.pack.code import LETS, PRINTS, Code, all_statements
from atari.basic.pack.optimize.trees import Tree, operation, parse
from atari.basic.pack.values import READERS
from atari.basic.statements import Statement

_SAFE = 1e90
"""BASIC overflows at 1E98."""
_STEPS = 1e10
"""More often than a statement can run in a year."""
_DEEPEST = 20
"""How many variables are followed, one through another."""
_WORD = 65535.0
_TRUTHS = {*tokens.COMPARISONS, *tokens.STRING_COMPARISONS, tokens.AND, tokens.OR, tokens.NOT}
_RANDOM = {tokens.RND, turbo_tokens.BARE_RND, turbo_tokens.RAND}
_NO_LARGER = {tokens.UNARY_MINUS, tokens.UNARY_PLUS, tokens.ABS, tokens.INT, turbo_tokens.TRUNC}
_QUIET = {
    *_TRUTHS.difference(tokens.STRING_COMPARISONS),
    *_NO_LARGER,
    *(tokens.ADD, tokens.SUBTRACT, tokens.MULTIPLY, tokens.DIVIDE, tokens.SGN, tokens.NUMBER),
}
_PEEKS = {tokens.PEEK, turbo_tokens.DPEEK}
_WORDS = {*_PEEKS, *range(tokens.PADDLE, tokens.STRIG + 1), tokens.ASC, tokens.LEN, tokens.ADR}
PLAIN = {
    *LETS,
    *PRINTS,
    *(keywords.POKE, keywords.COLOR, keywords.PLOT, keywords.DRAWTO, keywords.POSITION),
    *(keywords.SETCOLOR, keywords.SOUND, keywords.GRAPHICS, keywords.PUT, keywords.DIM),
    *(keywords.LOCATE, keywords.READ, keywords.RESTORE, keywords.OPEN, keywords.CLOSE),
    *(turbo_tokens.DPOKE, turbo_tokens.MOVE, turbo_tokens.MOVE_DOWN, turbo_tokens.TEXT),
    *(turbo_tokens.CIRCLE, turbo_tokens.CLS, turbo_tokens.DSOUND),
}
"""The statements that go on to the next, and wait for no one."""
_A_WORD, _ANYTHING = operation(tokens.PEEK), operation(tokens.VAL)
"""These stand for what is read into a variable."""
_OUTSIDE, _CHANCE = -1, -2
"""These count as variables: all that can be seen or can fail, and the run of random numbers."""


class Effect(NamedTuple):
    """The tokens of the variables that a statement uses."""

    reads: frozenset[int]
    writes: frozenset[int]


def independent(first: Effect | None, second: Effect | None) -> bool:
    """Whether two neighbours do the same in either order."""
    if first is None or second is None:
        return False
    return not (first.writes & (second.reads | second.writes) or first.reads & second.writes)


def traps(code: Code) -> bool:
    """Whether the program may go on after an error."""
    return any(each.token == keywords.TRAP for each in all_statements(code))


class Effects:
    def __init__(self, code: Code) -> None:
        self._traps = traps(code)
        self._assigned: dict[int, list[Tree]] = defaultdict(list)
        self._bounds: dict[int, float] = {}
        self._depth = 0
        for statement in all_statements(code):
            self._note(statement)

    def of(self, statement: Statement) -> Effect | None:
        """None for a statement that nothing may pass.

        Only the assignment of a quiet expression keeps clear of the outside. It may pass what can
        fail only if an error ends the program, since a TRAP could see the variable.
        """
        trees = parse(statement) if statement.token in PLAIN else None
        used = {operand.token for operand in statement.operands}
        if trees is None or tokens.USR in used:
            return None
        names = frozenset(token for token in used if token >= tokens.VARIABLE)
        writes = {_CHANCE} if used & (_RANDOM | _PEEKS) else set()
        if statement.token in READERS:
            writes |= names
        elif statement.token in LETS:
            writes.add(trees[0].token)
            is_number = trees[0].is_variable and trees[1].token == tokens.ASSIGN
            if is_number and self.is_quiet(trees[2], random=True):
                return Effect(names, frozenset(writes))
        return None if self._traps else Effect(names, frozenset({*writes, _OUTSIDE}))

    def is_quiet(self, tree: Tree, *, random: bool = False) -> bool:
        """With `random`, it may draw random numbers."""
        return all(
            (each.token in _QUIET or each.is_variable or (random and each.token in _RANDOM))
            and self._bound(each) < _SAFE
            for each in tree.walk()
        )

    def _note(self, statement: Statement) -> None:
        token, operands, _ = statement
        if token in READERS:
            read = _A_WORD if token in (keywords.GET, keywords.LOCATE) else _ANYTHING
            for operand in operands:
                self._assigned[operand.token].append(read)
        elif token in (*LETS, keywords.FOR):
            trees = parse(statement)
            # A counter stays within the sum of its start, its limit and its step.
            self._assigned[operands[0].token] += trees[2::2] if trees else [_ANYTHING]

    def _bound(self, tree: Tree) -> float:
        """A size that the expression never exceeds."""
        token, branches = tree.token, tree.branches
        if (value := tree.head.number) is not None:
            return float(value)
        if tree.is_variable:
            return self._variable(token)
        if token in _TRUTHS or token in (tokens.SGN, tokens.RND, turbo_tokens.BARE_RND):
            return 1
        if token in _WORDS:
            return _WORD
        if token in _NO_LARGER or token == turbo_tokens.RAND:
            return self._bound(branches[0]) + 1
        if token in (tokens.ADD, tokens.SUBTRACT):
            return self._bound(branches[0]) + self._bound(branches[1])
        if token == tokens.MULTIPLY:
            return max(1, self._bound(branches[0])) * max(1, self._bound(branches[1]))
        if token == tokens.DIVIDE and (divisor := branches[1].head.number):
            return self._bound(branches[0]) / divisor
        return inf

    def _variable(self, token: int) -> float:
        if token not in self._bounds and self._depth < _DEEPEST:
            self._bounds[token] = inf  # what feeds on itself can grow without end
            self._depth += 1
            self._bounds[token] = 1 + sum(self._gain(token, each) for each in self._assigned[token])
            self._depth -= 1
        return self._bounds.get(token, inf)

    def _gain(self, token: int, tree: Tree) -> float:
        """The most that one assignment can add to the variable, however often it runs."""
        first, added = tree, 0.0
        while first.token in (tokens.ADD, tokens.SUBTRACT):
            first, term = first.branches
            added += self._bound(term)
        return added * _STEPS if first.token == token else added + self._bound(first)
