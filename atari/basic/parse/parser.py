"""Matches a statement against a dialect's grammar, and gives the tokens that BASIC would store.

The aim is the very bytes that the real BASIC stores, so this parses in the same way, oddities and
all. It has no separate step that cuts the text into words:

- The keyword is the first in the table that the text starts with or abbreviates. No space need
  follow, so ``PRINTER=1`` is a PRINT. If none fits, the statement is an assignment.
- The operands are matched top down. A rule tries its alternatives in order and keeps the first that
  matches. When one fails, the text and the output go back to where the rule began.
- A variable is entered in the name table as soon as it is read, and stays there even if its
  alternative fails later. That decides the variables' tokens.

`Parser.operands` does this in one loop with a stack of its own. So no nesting can exhaust Python's
stack, and the depth tells where the real BASIC would have run out of its own.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from atari import atascii
from atari.basic import numbers
from atari.basic.dialects import Dialect, keywords, tokens
from atari.basic.parse import linker
from atari.basic.parse.linker import (
    ANY,
    ARRAY,
    HEX,
    LABEL,
    NUMBER,
    NUMERIC,
    RULE,
    SHADOWED_WORD,
    STATEMENT,
    STRING,
    STRING_NAME,
    TEXT,
    WORD,
)
from atari.basic.statements import LABEL_MARK, MAX_LINE_NUMBER, variable
from atari.listing import SourceLine

_EOL = bytes([atascii.EOL])
_WITHOUT_INVERSE = bytes(range(128)) * 2
_SPACE = ord(" ")
_MENDED_TEXT = bytes(
    byte if byte == atascii.EOL else mended for byte, mended in enumerate(_WITHOUT_INVERSE.upper())
)
"""Upper case without inverse video."""
_MENDED = _MENDED_TEXT.replace(b"\x1b", b"\0")
"""The same for code, where ESC becomes a byte that nothing matches, and is no line end."""
_MENDED_RUN = re.compile(rb"[A-Z0-9_]*.?", re.DOTALL)
_STRING_WITH_QUOTES = re.compile(rb'(?:[^"]|"")*+')

_Frame = tuple[linker.Item, linker.Choices, linker.Chain, int, int]
"""A rule in progress, its untried alternatives, what follows it, and where it began in the text
and in the output."""


class Refused(Exception):
    """BASIC would not take a line, because of the text at the offset `at`."""

    def __init__(self, at: int, cause: str) -> None:
        self.at, self.cause = at, cause


class Span(NamedTuple):
    """A statement's tokens, and where its text starts and ends, with what closes it."""

    token: int
    operands: bytes
    start: int
    end: int


@lru_cache(maxsize=1024)
def _stored_number(text: bytes) -> bytes | None:
    """A constant's token and value, or None if it is too large."""
    constant = numbers.CONSTANT.match(text)
    assert constant
    try:
        return bytes([tokens.NUMBER]) + numbers.from_constant(constant)
    except ValueError:
        return None


class Parser:
    """Reads the statements of one line. New variables join `names`, even from a failed try."""

    def __init__(self, line: SourceLine, names: dict[bytes, int], dialect: Dialect) -> None:
        self.dialect = dialect
        self._grammar = linker.link(dialect)
        self.data = line.data + _EOL
        self._typed = line.code + _EOL
        self.code = self._typed.translate(_MENDED) if dialect.mends_case else self._typed
        self.plain = self.code.translate(_WITHOUT_INVERSE)
        """`code` without inverse video, which is how keywords and operators are compared."""
        self.names = names
        """The index of each variable of the program so far."""
        self.new_names: dict[bytes, int] = {}
        """Where each of the variables that this line added first stands."""
        self.read_names: list[bytes] = []
        """Each name that was read, old or new, even in a failed try."""
        self.literals: list[tuple[int, int]] = []
        """Where its strings and data start and end."""
        self.too_deep: int | None = None
        """Where BASIC's syntax stack would overflow."""

    def skip_spaces(self, at: int) -> int:
        """The first offset from `at` on that holds no space."""
        while self.code[at] == _SPACE:
            at += 1
        return at

    def _mended_once(self, at: int) -> bytes:
        """The text as a keyword or a number at `at` is read from it.

        A dialect that mends does so only up to the first symbol, so ``go to`` and ``1.5e3`` fail.
        """
        if self.code is self._typed:
            return self.code
        end = self._run_end(at)
        return self.code[:end] + self._typed[end:]

    def _run_end(self, at: int) -> int:
        run = _MENDED_RUN.match(self.code, at)
        assert run
        return run.end()

    def line_number(self) -> tuple[int, int]:
        """The number, which is read like any other and rounded, and where the statements start."""
        at = self.skip_spaces(0)
        constant = numbers.CONSTANT.match(self._mended_once(at), at)
        if not constant:
            raise Refused(at, "expected a line number")
        try:
            value = numbers.from_bcd(numbers.from_constant(constant))
        except ValueError:
            value = -1
        if not 0 <= value < MAX_LINE_NUMBER + 0.5:
            raise Refused(at, f"a line number must be from 0 to {MAX_LINE_NUMBER}")
        return int(value + 0.5), self.skip_spaces(constant.end())

    def statements(self, at: int) -> tuple[list[Span], int | None]:
        """The statements from `at` on, and the start of the first that does not match, if any."""
        spans: list[Span] = []
        while at < len(self.code):
            start = self.skip_spaces(at)
            token, at = self.keyword(start)
            parsed = self.operands(token, at)
            if parsed is None or (spans and token in self.dialect.line_starters):
                return spans, start
            operands, at = parsed
            spans.append(Span(token, bytes(operands), start, min(at, len(self.code))))
        return spans, None

    def keyword(self, at: int) -> tuple[int, int]:
        """The statement token and its end. A keyword needs no word boundary after it."""
        plain = self.plain
        candidates = self._grammar.keywords_by_start.get(plain[at], [])
        if self.dialect.mends_case:
            plain = self._mended_once(at).translate(_WITHOUT_INVERSE)
        if plain.startswith(b"END", at):
            candidates = self._grammar.after_end + candidates
        dot = plain.find(b".", at)
        for token, word in candidates:
            if plain.startswith(word, at):
                return token, at + len(word)
            if dot >= 0 and word.startswith(plain[at:dot]):
                return token, dot + 1
        return keywords.IMPLIED_LET, at

    def reserved(self, at: int) -> bytes | None:
        """The operator or function that keeps a name from starting here."""
        words = self._grammar.reserved_words
        if self.plain.startswith(words, at):
            word = next(word for word in words if self.plain.startswith(word, at))
            if self.code[at + len(word)] < ord("0"):
                return word
        return None

    def operands(
        self, token: int, at: int, misses: list[tuple[int, linker.Item]] | None = None
    ) -> tuple[bytearray, int] | None:
        """The tokens that follow a keyword, and where they end, or None if they do not match.

        With `misses`, try every alternative, and note there each terminal that was not found.
        """
        code, plain = self.code, self.plain
        max_depth = self.dialect.max_typed_depth
        out = bytearray()
        stack: list[_Frame] = []
        # What "expr" gave at each offset. Without this, each NOT that might also start a name
        # would double the work.
        expressions: dict[int, tuple[bytearray, int] | None] = {}
        chain: linker.Chain = self._grammar.statements[token], None
        while True:
            while chain is None:  # an alternative has matched, and with it its rule
                if not stack:
                    return out, at
                item, _, chain, start, written = stack.pop()
                if item.name == "expr":
                    expressions[start] = out[written:], at
            item, chain = chain
            while code[at] == _SPACE:
                at += 1

            if item.kind == RULE:
                byte = plain[at] if misses is None else ANY
                choices, depth = item.plans.get(byte) or item.plan(byte)
                if len(stack) + depth > max_depth and self.too_deep is None:
                    self.too_deep = at
                if at in expressions and item.name == "expr":
                    if known := expressions[at]:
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
                elif end := self._terminal(item, token, at, out):
                    at = end
                    continue
                if misses is not None:
                    misses.append((at, item))

            while True:  # no match: go back to the innermost rule with an alternative left
                if not stack:
                    return None
                item, choices, chain, at, written = stack.pop()
                if choices:
                    del out[written:]
                    stack.append((item, choices[1], chain, at, written))
                    chain = choices[0]
                    break
                if item.name == "expr":
                    expressions[at] = None

    def _terminal(self, item: linker.Item, token: int, at: int, out: bytearray) -> int | None:
        """Store the constant, text or variable at `at`, and return its end."""
        kind = item.kind
        if kind >= linker.NAME:
            return self._variable(kind, at, out)
        if kind == NUMBER:
            return self._number(at, out)
        if kind == HEX:
            return self._hexadecimal(at, out)
        if kind == STRING:
            return self._string(at, out)
        if kind == SHADOWED_WORD:
            if not self.plain.startswith(item.word, at) or self.plain.startswith(
                item.word + b"$", at
            ):
                return None
            out.append(item.token)
            return at + len(item.word)
        assert kind == TEXT
        text = self.data[at:]
        if self.dialect.mends_case and self.code[at - 1 : at].isalpha():
            # No space stopped the mending of the keyword, so ``remark`` is stored as ``REM ARK``.
            length = self._run_end(at) - at
            text = text[:length].translate(_MENDED_TEXT) + text[length:]
        out += text
        if token == keywords.DATA:
            self.literals.append((at, len(self.data)))
        return len(self.data)

    def _number(self, at: int, out: bytearray) -> int | None:
        constant = numbers.CONSTANT.match(self._mended_once(at), at)
        if not constant or (stored := _stored_number(constant[0])) is None:
            return None
        out += stored
        return constant.end()

    def _hexadecimal(self, at: int, out: bytearray) -> int | None:
        constant = numbers.HEXADECIMAL.match(self.code, at)
        if not constant:
            return None
        out.append(tokens.HEXADECIMAL)
        out += numbers.to_bcd(int(constant[1], 16))
        return constant.end()

    def _string(self, at: int, out: bytearray) -> int | None:
        if self.code[at] != ord('"'):
            return None
        if self.dialect.doubles_quotes:
            text, end = self._text_with_quotes(at + 1)
        else:
            text = self.data[at + 1 : self.code.find(b'"', at + 1)]
            end = at + 1 + len(text)
        # A length that does not fit its byte overflows the line too, and is refused for that.
        out += bytes([tokens.STRING, len(text) & 0xFF]) + text
        self.literals.append((at, end))
        return min(end + 1, len(self.code) - 1)  # left open, it runs up to the line end

    def _text_with_quotes(self, at: int) -> tuple[bytes, int]:
        """The text of a string in which two quotes stand for one, and where it ends."""
        found = _STRING_WITH_QUOTES.match(self._typed, at, len(self._typed) - 1)
        assert found
        # A quote that was written as an escape is a quote in `data` only.
        second_quotes = {at + pair.end() - 1 for pair in re.finditer(b'""', found[0])}
        places = (place for place in range(at, found.end()) if place not in second_quotes)
        return bytes(self.data[place] for place in places), found.end()

    def _variable(self, kind: int, at: int, out: bytearray) -> int | None:
        found = self.dialect.variable_name.match(self.code, at)
        if not found:
            return None
        name, end = found[0], found.end()
        if name[-1] == ord("("):
            end -= 1  # the parenthesis is part of the name, and a token as well
        if (name[-1] == ord("$")) != (kind == STRING_NAME):
            return None
        if kind < NUMERIC and (self.plain[end] == ord("(")) != (kind == ARRAY):
            return None
        if kind == LABEL:
            name = name.removesuffix(b"(") + LABEL_MARK.encode()
        if len(name) > 1 and self.reserved(at):
            return None
        if name not in self.names:
            self.names[name] = len(self.names)
            self.new_names[name] = at
        self.read_names.append(name)
        index = self.names[name]
        if index < tokens.VARIABLE:
            out.append(tokens.VARIABLE + index)
        else:  # an index past the limit wraps round, and the line is refused for it
            out += variable(index % self.dialect.max_variables).to_bytes()
        return end
