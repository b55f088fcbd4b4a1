"""The addresses that a program reaches through a loop's counter or through ``ADR("…")``.

`Values` must allow for every order in which statements can run, and gives up on a counter. Here
we want the addresses that a program is written to reach: a counter goes through the FOR that is
open at that place in the text, and a variable is assigned before it is used.

The address of a string constant is not known before the program is loaded. Each gets a made-up
one, far above the Atari's memory, from which the distance of an access can be read off.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atari.basic.dialects import Dialect, keywords, tokens
from atari.basic.pack.code import Code
from atari.basic.pack.values import Possible, Values, outermost
from atari.basic.statements import Operand, Statement, size

_SPACING = 200_000
"""The distance between two made-up addresses: more than any offset in either direction."""


class _String(NamedTuple):
    """A string whose address is taken."""

    text: bytes
    line: int
    rest: int
    """The bytes from its first character to the end of its line."""


class Addresses(Values):
    """Works out the addresses of PEEK and POKE, and notes those that it cannot."""

    most = 2048

    def __init__(self, code: Code, dialect: Dialect) -> None:
        super().__init__(code)
        self._constants = list(_constants(code, dialect))
        self._loops: dict[int, Possible] = {}
        self._unsettled: set[int] = set()
        self._budget = 0
        self.read_past_string: set[int] = set()
        """The lines in which an access may go past the end of a string."""
        self.unknown: int | None = None
        """The first line with a PEEK that could read anything."""

    def advance(self, statement: Statement) -> None:
        """Call this with each statement, in the order of the text."""
        if statement.token == keywords.FOR:
            self._budget = self.most
            self._loops[statement.operands[0].token] = self._counts(statement.operands[2:])
        elif statement.token == keywords.NEXT:
            self._loops.pop(statement.operands[0].token, None)

    def follow(self, line: int, expression: Sequence[Operand], *, reads: bool) -> frozenset[int]:
        """The addresses that `expression` gives, as far as they can be worked out."""
        self._budget = self.most
        possible = self.of(expression)
        if possible is None:
            self.read_past_string.update(each.line for each in self._sources(expression))
            if reads and self.unknown is None:
                self.unknown = line
            return frozenset()
        self.note_reach(possible)
        return possible

    def last(
        self, line: int, start: Sequence[Operand], count: Sequence[Operand], *, reads: bool
    ) -> int:
        """How far behind `start` an access of `count` bytes ends, or 0 if that cannot be told."""
        self._budget = self.most
        counts = self.of(count)
        if counts is None and (strings := {each.line for each in self._sources(start)}):
            self.read_past_string |= strings
            if reads and self.unknown is None:
                self.unknown = line
        return max(0, max(counts or {0}) - 1)

    def note_reach(self, addresses: frozenset[int]) -> None:
        """Note the lines in which one of `addresses` is behind a string."""
        self.read_past_string.update(
            each.line for each, offset in self._offsets(addresses) if offset >= len(each.text)
        )

    def leaves_line(self, addresses: frozenset[int]) -> bool:
        """Whether one of them is before a string, or past the end of its line."""
        return any(not 0 <= offset < each.rest for each, offset in self._offsets(addresses))

    def _offsets(self, addresses: frozenset[int]) -> Iterator[tuple[_String, int]]:
        for address in addresses:
            count = round(address / _SPACING)
            if 0 < count <= len(self._constants):
                yield self._constants[count - 1], address - count * _SPACING

    def _sources(self, expression: Sequence[Operand]) -> Iterator[_String]:
        """The strings whose addresses go into `expression`."""
        waiting, seen = [expression], set()
        while waiting:
            operands = waiting.pop()
            for at, (token, _) in enumerate(operands):
                if (text := _addressed(operands[at : at + 4])) is not None:
                    yield from (each for each in self._constants if each.text == text)
                elif token >= tokens.VARIABLE and token not in seen:
                    seen.add(token)
                    waiting += self._assigned[token]

    def _counts(self, operands: Sequence[Operand]) -> Possible:
        """What ``first TO last STEP step`` goes through."""
        places = {token: at for at, token in outermost(operands)}
        to, step = places[tokens.TO], places.get(tokens.STEP, len(operands))
        firsts, lasts = self.of(operands[:to]), self.of(operands[to + 1 : step])
        steps = self.of(operands[step + 1 :]) if tokens.STEP in places else frozenset({1})
        if not firsts or not lasts or not steps or len(firsts) * len(steps) > 1 or 0 in steps:
            return None
        (first,), (stride,) = firsts, steps
        counts = range(first, max(lasts) + 1 if stride > 0 else min(lasts) - 1, stride)
        return frozenset({first, *counts}) if len(counts) <= self.most else None

    def _expression(self, operands: Sequence[Operand]) -> Possible:
        self._budget -= 1  # nothing is cached here, so variables that use others could take long
        if self._budget < 0:
            return None
        if (text := _addressed(operands)) is None:
            return super()._expression(operands)
        counted = enumerate(self._constants, 1)
        return frozenset(count * _SPACING for count, each in counted if each.text == text) or None

    def _variable(self, token: int) -> Possible:
        if token in self._loops:
            return self._loops[token]
        # With several assignments, there is no telling which is meant for this place.
        if token in self._known or token in self._unsettled or len(self._assigned[token]) != 1:
            return None
        self._unsettled.add(token)
        loops, self._loops = self._loops, {}
        found = self.of(self._assigned[token][0])
        self._loops = loops
        self._unsettled.remove(token)
        return found


def _addressed(operands: Sequence[Operand]) -> bytes | None:
    """The string, if `operands` are just ``ADR("…")``."""
    is_call = [token for token, _ in operands] == [
        tokens.ADR,
        tokens.FUNCTION_OPEN,
        tokens.STRING,
        tokens.CLOSE,
    ]
    return operands[2].value if is_call else None


def _constants(code: Code, dialect: Dialect) -> Iterator[_String]:
    for line, statements in code.items():
        for index, (_, operands, _) in enumerate(statements):
            for at in range(len(operands)):
                if (text := _addressed(operands[at : at + 4])) is not None:
                    rest = len(text) + sum(len(each.to_bytes()) for each in operands[at + 3 :]) + 1
                    rest += sum(size(later, dialect) for later in statements[index + 1 :])
                    yield _String(text, line, rest)
