"""Turns a short IF into a statement that lets the line go on.

- ``IF A>B THEN S=S+5`` becomes ``S=S+5*(A>B)``. Adding 0 and multiplying by 1 are exact. The amount
  is now worked out even if the condition is false, so it has to be quiet, as `effects` defines it.
- ``IF A>B THEN S=0`` becomes ``S=S*(A<=B)``.
- ``IF A>B THEN GOSUB 90`` becomes ``ON A>B GOSUB 90``, and likewise with EXEC and GO#.
- The same holds for a block IF around one statement. With an ELSE, both sides must assign a whole
  constant to one variable.

The condition is worked out once, as before. One that may be neither 0 nor 1 gets a ``<>0``.
"""

from collections.abc import Iterator

from atari.basic.dialects import Dialect, keywords, tokens, turbo_tokens
from atari.basic.pack.code import LETS, Code, all_statements, reads_own_bytes
from atari.basic.pack.optimize.effects import Effects
from atari.basic.pack.optimize.folding import as_condition, length, negated, number, value_of
from atari.basic.pack.optimize.trees import Tree, operation, parse, rewritten, written
from atari.basic.pack.tidy import scans
from atari.basic.pack.values import TRUTH, Values
from atari.basic.statements import Statement

_ON = {
    keywords.GOTO: tokens.ON_GOTO,
    keywords.GOSUB: tokens.ON_GOSUB,
    turbo_tokens.EXEC: turbo_tokens.ON_EXEC,
    turbo_tokens.GO_LABEL: turbo_tokens.ON_GO_LABEL,
}
_TESTS = keywords.IF, turbo_tokens.WHILE, turbo_tokens.UNTIL
_LARGEST = 10**7


def without_short_ifs(code: Code, dialect: Dialect, allowance: int) -> Code:
    """An IF with THEN may grow by `allowance` characters, since it no longer ends its line."""
    rewriter = _Rewriter(code, dialect, allowance)
    return {n: line if reads_own_bytes(line) else rewriter.line(line) for n, line in code.items()}


class _Rewriter:
    def __init__(self, code: Code, dialect: Dialect, allowance: int) -> None:
        self._dialect, self._allowance = dialect, allowance
        self._effects, self._values = Effects(code), Values(code)
        self._scans = any(map(scans, all_statements(code)))

    def line(self, statements: list[Statement]) -> list[Statement]:
        line, at = [], 0
        while at < len(statements):
            statement, count = statements[at], 1
            for new, replaced in self._options(statements[at : at + 6]):
                old = sum(self._length(each) for each in statements[at : at + replaced])
                if self._length(new) <= old + self._allowance * statement.is_conditional:
                    statement, count = new, replaced
                    break
            line.append(statement)
            at += count
        return line

    def _length(self, statement: Statement) -> int:
        return length(statement, self._dialect) + (not statement.leads_on)

    def _options(self, statements: list[Statement]) -> Iterator[tuple[Statement, int]]:
        """What can replace the first of `statements`, and how many of them it replaces."""
        test, *rest = statements
        trees = parse(test) if test.token in _TESTS else None
        if not trees:
            return
        if test.token == keywords.IF:
            truth, kinds = self._truth(trees[0]), [each.token for each in rest]
            if test.leads_on:
                if len(rest) == 1:
                    yield from ((new, 2) for new in self._guarded(test, truth, rest[0]))
            elif test.is_conditional:
                if not self._scans:  # or the search for an ENDIF counts this form
                    on = [truth, operation(tokens.ON_GOTO), trees[2]]
                    yield rewritten(test, on, keywords.ON), 1
            elif kinds[1:2] == [turbo_tokens.ENDIF]:
                yield from ((new, 3) for new in self._guarded(test, truth, rest[0]))
            elif kinds[1:4:2] == [turbo_tokens.ELSE, turbo_tokens.ENDIF]:
                yield from ((new, 5) for new in _either(test, truth, rest[0], rest[2]))
        if as_condition(trees[0]) != trees[0]:
            yield rewritten(test, [as_condition(trees[0]), *trees[1:]]), 1

    def _truth(self, condition: Tree) -> Tree:
        possible = self._values.of(written(condition))
        if possible and possible <= TRUTH:
            return condition
        return operation(tokens.NOT_EQUAL, condition, number(0))

    def _guarded(self, test: Statement, truth: Tree, action: Statement) -> Iterator[Statement]:
        trees = parse(action)
        if trees and action.token in _ON and not trees[0].branches:
            yield rewritten(test, [truth, operation(_ON[action.token]), *trees], keywords.ON)
        # Machine code in the condition could change the variable after it has been fetched.
        if not trees or not _assigns(action, trees) or _calls(truth):
            return
        name, mark, value = trees
        if value_of(value) == 0:
            result = operation(tokens.MULTIPLY, name, negated(as_condition(truth)))
        elif value.token in (tokens.ADD, tokens.SUBTRACT) and value.branches[0] == name:
            if not self._effects.is_quiet(value.branches[1]):
                return
            result = operation(value.token, name, _times(value.branches[1], truth))
        else:
            return
        yield rewritten(test, [name, mark, result], action.token)


def _either(test: Statement, truth: Tree, then: Statement, other: Statement) -> Iterator[Statement]:
    first, second = parse(then), parse(other)
    if not (first and second and _assigns(then, first) and _assigns(other, second)):
        return
    high, low = first[2].head.number, second[2].head.number
    if first[0] != second[0] or not (isinstance(high, int) and isinstance(low, int)):
        return
    if max(high, low) < _LARGEST:
        result = _times(number(abs(high - low)), truth)
        if low:
            result = operation(tokens.ADD if high > low else tokens.SUBTRACT, number(low), result)
        yield rewritten(test, [*first[:2], result], then.token)


def _assigns(statement: Statement, trees: list[Tree]) -> bool:
    """Whether it sets a plain numeric variable."""
    return statement.token in LETS and trees[0].is_variable and trees[1].token == tokens.ASSIGN


def _calls(tree: Tree) -> bool:
    return any(each.token == tokens.USR for each in tree.walk())


def _times(amount: Tree, truth: Tree) -> Tree:
    return truth if value_of(amount) == 1 else operation(tokens.MULTIPLY, amount, truth)
