"""Works out what is constant, and writes each statement again without needless parentheses.

BASIC counts in decimal, with nine or ten digits. A sum, product or quotient is folded only if it
and its operands all fit the same eight places, where no BASIC rounds. ``^`` and the functions that
approximate stay, and so does whatever would raise an error. Nothing is regrouped: ``X+1+2`` may
round otherwise than ``X+3``. Revision C makes 0 of ``.1 AND 2``, so AND is not folded for a
fraction, and its operands keep their ``<>0``.
"""

import operator
from collections.abc import Callable
from fractions import Fraction
from math import floor

from atari.atascii import EOL
from atari.basic import numbers
from atari.basic.dialects import REVISION_C, Dialect, keywords, tokens, turbo_tokens
from atari.basic.pack.code import PRINTS, Code, loses_newline, reads_own_bytes
from atari.basic.pack.optimize.trees import Tree, operation, parse, rewritten, written
from atari.basic.statements import Operand, Statement
from atari.basic.text.short import spell_statement

_PLACES = 8
_EXACT: dict[int, Callable[..., Fraction | int]] = {
    tokens.ADD: operator.add,
    tokens.SUBTRACT: operator.sub,
    tokens.MULTIPLY: operator.mul,
    tokens.DIVIDE: operator.truediv,
    tokens.LESS: operator.lt,
    tokens.LESS_EQUAL: operator.le,
    tokens.EQUAL: operator.eq,
    tokens.NOT_EQUAL: operator.ne,
    tokens.GREATER: operator.gt,
    tokens.GREATER_EQUAL: operator.ge,
    tokens.AND: lambda a, b: bool(a and b),
    tokens.OR: lambda a, b: bool(a or b),
    tokens.NOT: operator.not_,
    tokens.INT: floor,
    tokens.ABS: abs,
    tokens.SGN: lambda a: (a > 0) - (a < 0),
}
_OF_WORDS: dict[int, Callable[[int, int], int]] = {
    turbo_tokens.BIT_AND: operator.and_,
    turbo_tokens.BIT_OR: operator.or_,
    turbo_tokens.EXOR: operator.xor,
    turbo_tokens.DIV: operator.floordiv,
    turbo_tokens.MOD: operator.mod,
}
"""These are folded for whole numbers from 0 to 65535."""
_NEUTRAL = {tokens.ADD: 0, tokens.SUBTRACT: 0, tokens.MULTIPLY: 1, tokens.DIVIDE: 1}
_PAIRS = {
    tokens.EQUAL: tokens.NOT_EQUAL,
    tokens.LESS: tokens.GREATER_EQUAL,
    tokens.GREATER: tokens.LESS_EQUAL,
}
_OPPOSITES = _PAIRS | {b: a for a, b in _PAIRS.items()}
_NOT_IN_STRINGS = ord('"'), EOL
_NAMES = ["A"] * 256


def fold(code: Code, dialect: Dialect) -> Code:
    """A line that may read its own bytes stays, unless the folding shows that it does not."""
    folded = {n: [_statement(each, dialect) for each in line] for n, line in code.items()}
    return {n: code[n] if reads_own_bytes(line) else line for n, line in folded.items()}


def length(statement: Statement, dialect: Dialect) -> int:
    """Its characters, if every name has one."""
    return len(spell_statement(statement, _NAMES, dialect))


def value_of(tree: Tree) -> Fraction | None:
    """The value of a constant, which may have a minus before it."""
    if tree.token == tokens.UNARY_MINUS:
        inner = value_of(tree.branches[0])
        return -inner if inner else None
    number = tree.head.number
    return None if number is None else Fraction(str(number))


def number(value: Fraction | int) -> Tree:
    tree = Tree(Operand(tokens.NUMBER, numbers.to_bcd(float(abs(value)))))
    return operation(tokens.UNARY_MINUS, tree) if value < 0 else tree


def negated(tree: Tree) -> Tree:
    """1 where `tree` is 0, and else 0."""
    if tree.token in _OPPOSITES:
        return operation(_OPPOSITES[tree.token], *tree.branches)
    return operation(tokens.NOT, tree)


def as_condition(tree: Tree) -> Tree:
    """The same where it only matters whether it is 0: ``A`` for ``A<>0``."""
    if tree.token == tokens.NOT_EQUAL and value_of(tree.branches[1]) == 0:
        return tree.branches[0]
    return tree


def _statement(statement: Statement, dialect: Dialect) -> Statement:
    trees = parse(statement)
    if not trees:
        return statement
    trees = [_literal(_folded(tree)) for tree in trees]
    if statement.token in PRINTS:
        trees = _joined_strings(trees)
    elif statement.token == keywords.FOR and trees[-2:] == [operation(tokens.STEP), number(1)]:
        del trees[-2:]
    new = rewritten(statement, trees)
    if new == statement or length(new, dialect) >= length(statement, dialect):
        return statement
    if dialect is not REVISION_C and loses_newline(new) != loses_newline(statement):
        return statement
    return new


def _folded(tree: Tree) -> Tree:
    if not tree.branches:
        return tree
    token, branches = tree.token, tuple(map(_folded, tree.branches))
    if token in (tokens.OR, tokens.NOT):
        branches = tuple(map(as_condition, branches))
    tree = tree._replace(branches=branches)
    result = _result(tree)
    if result is not None and _width(number(result)) <= _width(tree):
        return number(result)
    if token == tokens.UNARY_PLUS:
        return branches[0]
    if token == tokens.NOT:
        return negated(branches[0])
    if token in _NEUTRAL and value_of(branches[1]) == _NEUTRAL[token]:
        return branches[0]
    if token in (tokens.ADD, tokens.MULTIPLY) and value_of(branches[0]) == _NEUTRAL[token]:
        return branches[1]
    return tree


def _result(tree: Tree) -> Fraction | None:
    """What an operation on constants gives, if that is certain."""
    token, first = tree.token, tree.branches[0].head
    if first.token == tokens.STRING:
        if token == tokens.ASC and first.value:
            return Fraction(first.value[0])
        return Fraction(len(first.value)) if token == tokens.LEN else None
    values = [value for each in tree.branches if (value := value_of(each)) is not None]
    if len(values) < len(tree.branches):
        return None
    if token == tokens.AND and any(0 < abs(value) < 1 for value in values):
        return None
    try:
        if token in _EXACT:
            result = Fraction(_EXACT[token](*values))
        elif token in _OF_WORDS and all(v.denominator == 1 and 0 <= v <= 0xFFFF for v in values):
            result = Fraction(_OF_WORDS[token](*map(int, values)))
        else:
            return None
    except ZeroDivisionError:
        return None
    return result if _share_places([*values, result]) else None


def _share_places(values: list[Fraction]) -> bool:
    for decimals in range(_PLACES):
        scaled = [abs(value) * 10**decimals for value in values]
        if all(each.denominator == 1 for each in scaled):
            return bool(max(scaled) < 10**_PLACES)
    return False


def _width(tree: Tree) -> int:
    """About its characters: ``1/8`` is shorter than ``.125``, and stays."""
    return 3 * bool(tree.opener) + sum(
        len(numbers.shortest(value)) if token == tokens.NUMBER else 1 + len(value)
        for token, value in written(tree)
    )


def _literal(tree: Tree) -> Tree:
    """``"A"`` for ``CHR$(65)``. Only for a whole item, so never inside ADR or a comparison."""
    code = tree.branches[0].head.number if tree.token == tokens.CHR else None
    if isinstance(code, int) and code <= 0xFF and code not in _NOT_IN_STRINGS:
        return Tree(Operand(tokens.STRING, bytes([code])))
    return tree


def _joined_strings(items: list[Tree]) -> list[Tree]:
    """``"AB"`` for ``"A";"B"``."""
    joined: list[Tree] = []
    for item in items:
        joined.append(item)
        if [each.token for each in joined[-3:]] == [tokens.STRING, tokens.SEMICOLON, tokens.STRING]:
            joined[-3:] = [Tree(Operand(tokens.STRING, joined[-3].head.value + item.head.value))]
    return joined
