"""Expressions as trees, and back again with no more parentheses than they need.

Revision C, Altirra BASIC and Turbo-BASIC XL agree on the operators between two numbers. They part
on how much a NOT governs, and on a sign before ``^``. A statement that leaves either in doubt gets
no tree, and what is written here has the parentheses that make all three agree: ``3+(NOT A)``.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atari.basic import numbers
from atari.basic.dialects import tokens, turbo_tokens
from atari.basic.dialects.turbo import TURBO
from atari.basic.statements import Operand, Statement

_BINDING = TURBO.precedence
_NOT, _SIGN, _ATOM = TURBO.not_precedence, 9, 10
_OPEN, _CLOSE = Operand(tokens.OPEN), Operand(tokens.CLOSE)
_MARKS = {
    *range(tokens.COMMA, tokens.HASH + 1),
    tokens.ASSIGN,
    tokens.STRING_ASSIGN,
    turbo_tokens.ON_EXEC,
    turbo_tokens.ON_GO_LABEL,
}
"""What belongs to a statement's form, and to no expression."""


class Tree(NamedTuple):
    """An operator and its operands, or a name and its arguments. A mark or a constant has none."""

    head: Operand
    branches: tuple["Tree", ...] = ()
    opener: Operand | None = None
    """The parenthesis after a function, an array or a string."""

    @property
    def token(self) -> int:
        return self.head.token

    @property
    def is_variable(self) -> bool:
        """Whether this is a name with no subscript."""
        return self.token >= tokens.VARIABLE and not self.branches

    def walk(self) -> Iterator["Tree"]:
        yield self
        for branch in self.branches:
            yield from branch.walk()


def operation(token: int, *branches: Tree) -> Tree:
    return Tree(Operand(token), branches)


def parse(statement: Statement) -> list[Tree] | None:
    """The statement's expressions and the marks between them, or None if they are in doubt."""
    try:
        return _Parser(statement.operands).all()
    except _InDoubt:
        return None


def rewritten(statement: Statement, trees: Sequence[Tree], token: int | None = None) -> Statement:
    """`statement` with these operands, and perhaps another keyword. It keeps its origin."""
    operands = tuple(operand for tree in trees for operand in written(tree))
    return statement._replace(token=statement.token if token is None else token, operands=operands)


def written(tree: Tree, least: int = 0) -> list[Operand]:
    """The tree's operands, in parentheses unless it binds at least as tightly as `least`."""
    head, branches, opener = tree
    if opener:
        comma = Operand(tokens.INNER_COMMA)
        arguments = [operand for each in branches for operand in (comma, *written(each))]
        return [head, opener, *arguments[1:], _CLOSE]
    if not branches:
        return [head]
    if len(branches) == 1:
        binding = _NOT if head.token == tokens.NOT else _SIGN
        operands = [head, *written(branches[0], _ATOM)]
    else:
        binding = _BINDING.get(head.token, _SIGN)  # a comparison of strings binds tightest
        is_power = head.token == tokens.POWER
        left = written(branches[0], _ATOM if is_power else binding)
        operands = [*left, head, *written(branches[1], _ATOM if is_power else binding + 1)]
    return operands if binding >= least else [_OPEN, *operands, _CLOSE]


class _InDoubt(Exception):
    pass


class _Parser:
    def __init__(self, operands: Sequence[Operand]) -> None:
        self._waiting = list(reversed(operands))

    def all(self) -> list[Tree]:
        trees = []
        while self._waiting:
            trees.append(Tree(self._take()) if self._next in _MARKS else self._expression(0))
        return trees

    @property
    def _next(self) -> int:
        return self._waiting[-1].token if self._waiting else tokens.COLON

    def _take(self) -> Operand:
        if not self._waiting:
            raise _InDoubt
        return self._waiting.pop()

    def _expression(self, above: int) -> Tree:
        """As much as is joined by operators that bind more tightly than `above`."""
        tree = self._signed(above) if self._next in tokens.UNARY else self._term()
        while _BINDING.get(self._next, 0) > above:
            operator = self._take()
            tree = Tree(operator, (tree, self._expression(_BINDING[operator.token])))
        return tree

    def _signed(self, above: int) -> Tree:
        sign = self._take()
        tree = Tree(sign, (self._term(),))
        limit = _NOT if sign.token == tokens.NOT else _BINDING[tokens.POWER] - 1
        if max(above, _BINDING.get(self._next, 0)) > limit:
            raise _InDoubt
        return tree

    def _term(self) -> Tree:
        if self._next == tokens.OPEN:
            self._take()
            return self._arguments()[0]
        tree = self._atom()
        if self._next in tokens.STRING_COMPARISONS:
            return Tree(self._take(), (tree, self._atom()))
        return tree

    def _atom(self) -> Tree:
        head = self._take()
        is_negative = head.token == tokens.NUMBER and head.value[0] & numbers.SIGN
        is_operator = head.token in _BINDING or head.token in (*tokens.UNARY, tokens.CLOSE)
        if is_negative or is_operator or head.token in _MARKS:
            raise _InDoubt
        if self._next in tokens.OPENERS:
            opener = self._take()
            return Tree(head, self._arguments(), opener)
        return Tree(head)

    def _arguments(self) -> tuple[Tree, ...]:
        """The expressions up to the closing parenthesis."""
        trees = [self._expression(0)]
        while (token := self._take().token) == tokens.INNER_COMMA:
            trees.append(self._expression(0))
        if token != tokens.CLOSE:
            raise _InDoubt
        return tuple(trees)
