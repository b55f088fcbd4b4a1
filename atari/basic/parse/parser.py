"""Matching one line against the grammar, with revision C's choices and their side effects."""

import re
from functools import cache
from typing import NamedTuple

from atari import atascii
from atari.basic import numbers
from atari.basic.dialects import revision_c as grammar
from atari.basic.parse import linker as rules
from atari.basic.parse.linker import (
    ANY,
    ARRAY,
    NUMBER,
    RULE,
    STATEMENT,
    STRING,
    STRING_NAME,
    TEXT,
    WORD,
)
from atari.listing import SourceLine

_EOL = bytes([atascii.EOL])
_WITHOUT_INVERSE = bytes(range(128)) * 2
_NAME = re.compile(rb"[A-Z][A-Z0-9]*[$(]?")
_KEYWORDS = tuple(keyword.encode() for keyword, _ in grammar.STATEMENTS if keyword)
_WORDS = tuple(word.encode() for word in grammar.OPERATORS.values() if word[0].isalpha())

_Frame = tuple[rules.Item, rules.Choices, rules.Chain, int, int]
"""A rule in progress, its untried alternatives, what follows it, and where it began: in, out."""


@cache
def _keywords(first: int) -> list[tuple[int, bytes]]:
    """The keywords that can match at this byte. A lone dot abbreviates the first of all."""
    return [(token, word) for token, word in enumerate(_KEYWORDS) if first in (word[0], ord("."))]


class Refused(Exception):
    """A line is not Atari BASIC, from the byte `at` on."""

    def __init__(self, at: int, cause: str) -> None:
        self.at, self.cause = at, cause


class Span(NamedTuple):
    """A statement's tokens, and where its text starts and ends, with what closes it."""

    token: int
    operands: bytes
    start: int
    end: int


class Parser:
    """Reads the statements of one line. New variables join `names`, even from a failed try."""

    def __init__(self, line: SourceLine, names: dict[bytes, int]) -> None:
        self.data = line.data + _EOL
        self.code = line.code + _EOL
        self.plain = self.code.translate(_WITHOUT_INVERSE)
        self.names = names
        self.new_names: dict[bytes, int] = {}
        """Where each of the variables that this line added first stands."""
        self.literals: list[tuple[int, int]] = []
        """Where its strings and data start and end."""
        self.too_deep: int | None = None
        """Where revision C's syntax stack would overflow."""

    def skip(self, at: int) -> int:
        while self.code[at] == 0x20:
            at += 1
        return at

    def line_number(self) -> tuple[int, int]:
        """The number, which is read like any other and rounded, and where the statements start."""
        at = self.skip(0)
        constant = numbers.CONSTANT.match(self.code, at)
        if not constant:
            raise Refused(at, "expected a line number")
        try:
            value = numbers.from_bcd(numbers.from_constant(constant))
        except ValueError:
            value = -1
        if not 0 <= value < grammar.MAX_LINE_NUMBER + 0.5:
            raise Refused(at, f"a line number must be from 0 to {grammar.MAX_LINE_NUMBER}")
        return int(value + 0.5), self.skip(constant.end())

    def statements(self, at: int, explained: bool = True) -> list[Span]:
        """All from `at` to the line's end. Raises `Refused`, with the cause if `explained`."""
        spans = []
        while at < len(self.code):
            start = self.skip(at)
            token, at = self.keyword(start)
            parsed = self.operands(token, at)
            if parsed is None:
                if not explained:
                    raise Refused(start, "not a statement")
                from atari.basic.parse.explain import explain

                raise Refused(*explain(self, start))
            operands, at = parsed
            spans.append(Span(token, bytes(operands), start, min(at, len(self.code))))
        return spans

    def keyword(self, at: int) -> tuple[int, int]:
        """The statement token and its end. A keyword needs no word boundary after it."""
        plain = self.plain
        dot = plain.find(b".", at)
        for token, word in _keywords(plain[at]):
            if plain.startswith(word, at):
                return token, at + len(word)
            if dot >= 0 and word.startswith(plain[at:dot]):
                return token, dot + 1
        return grammar.IMPLIED_LET, at

    def reserved(self, at: int) -> bytes | None:
        """The operator or function that keeps a name from starting here."""
        if self.plain.startswith(_WORDS, at):
            word = next(word for word in _WORDS if self.plain.startswith(word, at))
            if self.code[at + len(word)] < ord("0"):
                return word
        return None

    def operands(
        self, token: int, at: int, misses: list[tuple[int, rules.Item]] | None = None
    ) -> tuple[bytearray, int] | None:
        """The tokens that follow a keyword, and where they end, or None if they do not match.

        With `misses`, take no short cut, and note there each terminal that was not found.
        The stack is explicit, so that no nesting can exhaust Python's.
        """
        code, plain = self.code, self.plain
        out = bytearray()
        stack: list[_Frame] = []
        # Without this, each NOT that might also start a name would double the work.
        exprs: dict[int, tuple[bytearray, int] | None] = {}
        chain: rules.Chain = rules.statements()[token], None
        while True:
            while chain is None:  # an alternative has matched, and with it its rule
                if not stack:
                    return out, at
                item, _, chain, start, mark = stack.pop()
                if item.name == "expr":
                    exprs[start] = out[mark:], at
            item, chain = chain
            while code[at] == 0x20:
                at += 1

            if item.kind == RULE:
                byte = plain[at] if misses is None else ANY
                choices, depth = item.plans.get(byte) or item.plan(byte)
                if len(stack) + depth > grammar.MAX_TYPED_DEPTH and self.too_deep is None:
                    self.too_deep = at
                if at in exprs and item.name == "expr":
                    if known := exprs[at]:
                        out += known[0]
                        at = known[1]
                        continue
                elif choices:
                    if choices[0]:
                        stack.append((item, choices[1], chain, at, len(out)))
                        chain = choices[0]
                    continue
            else:
                if item.kind == WORD:
                    if plain.startswith(item.word, at):
                        out.append(item.token)
                        at += len(item.word)
                        continue
                elif item.kind == STATEMENT:
                    return out, at
                elif end := self._terminal(item.kind, token, at, out):
                    at = end
                    continue
                if misses is not None:
                    misses.append((at, item))

            while True:  # no match: go back to the innermost rule with an alternative left
                if not stack:
                    return None
                item, choices, chain, at, mark = stack.pop()
                if choices:
                    del out[mark:]
                    stack.append((item, choices[1], chain, at, mark))
                    chain = choices[0]
                    break
                if item.name == "expr":
                    exprs[at] = None

    def _terminal(self, kind: int, token: int, at: int, out: bytearray) -> int | None:
        """Store the constant, text or variable at `at`, and return its end."""
        if kind == NUMBER:
            return self._number(at, out)
        if kind == STRING:
            return self._string(at, out)
        if kind == TEXT:
            out += self.data[at:]
            if token != grammar.REM:
                self.literals.append((at, len(self.data)))
            return len(self.data)
        return self._variable(kind, at, out)

    def _number(self, at: int, out: bytearray) -> int | None:
        constant = numbers.CONSTANT.match(self.code, at)
        if not constant:
            return None
        try:
            value = numbers.from_constant(constant)
        except ValueError:
            return None
        out.append(grammar.NUMBER)
        out += value
        return constant.end()

    def _string(self, at: int, out: bytearray) -> int | None:
        if self.code[at] != ord('"'):
            return None
        close = self.code.find(b'"', at + 1)
        text = self.data[at + 1 : close]  # left open, it runs up to the line end
        # A length that does not fit its byte overflows the line too, and is refused for that.
        out += bytes([grammar.STRING, len(text) & 0xFF]) + text
        end = at + 1 + len(text)
        self.literals.append((at, end))
        return end + (close >= 0)

    def _variable(self, kind: int, at: int, out: bytearray) -> int | None:
        found = _NAME.match(self.code, at)
        if not found:
            return None
        name, end = found[0], found.end()
        if name[-1] == ord("("):
            end -= 1  # the parenthesis is part of the name, and a token as well
        if (name[-1] == ord("$")) != (kind == STRING_NAME):
            return None
        if kind != STRING_NAME and (self.plain[end] == ord("(")) != (kind == ARRAY):
            return None
        if len(name) > 1 and self.reserved(at):
            return None
        if name not in self.names:
            self.names[name] = len(self.names)
            self.new_names[name] = at
        out.append(grammar.VARIABLE | self.names[name] & 0x7F)
        return end
