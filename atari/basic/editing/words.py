"""Cuts a line into statements and words, each with its place.

Only the grammar can tell where a word ends in ``FORI=ATOB``. So each statement goes to the real
parser first, and the tokens that it gives are laid over the text again, one by one. A statement
that does not parse is probably being typed. It is read by the look of its words alone, up to the
next colon or THEN, where the parser takes over again.
"""

import re
from enum import Enum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from atari.basic import numbers
from atari.basic.dialects import Dialect, keywords, tokens, turbo_tokens
from atari.basic.parse.parser import Parser, Refused, Span
from atari.basic.source.freeform import piece_of
from atari.basic.statements import LABEL_MARK, Operand, Statement, variable
from atari.basic.structured.grammar import STRUCTURED, SourceParser
from atari.listing import SourceLine

_STRING = re.compile(rb'.[^"]*"?', re.DOTALL)
_STRING_WITH_QUOTES = re.compile(rb'.(?:[^"]|"")*+"?', re.DOTALL)
_ASSIGNED = re.compile(rb"([A-Z_]\w*\$?) *=")
_START_WITH_LABEL = turbo_tokens.PROC, turbo_tokens.EXEC, turbo_tokens.GO_LABEL, turbo_tokens.LABEL
_TAKE_HASH_AND_LABEL = keywords.TRAP, keywords.RESTORE, turbo_tokens.EXIT
_BEFORE_LABELS = turbo_tokens.ON_EXEC, turbo_tokens.ON_GO_LABEL
_BARE_VALUES = frozenset({"TIME", "TIME$", "INKEY$", "ERR", "ERL", "RND"})


class Kind(Enum):
    """What a word is."""

    LINE_NUMBER = auto()
    KEYWORD = auto()
    """The word that starts a statement."""
    CONNECTIVE = auto()
    """An operator or a part of a statement that is spelled with letters, as AND and THEN are."""
    FUNCTION = auto()
    SIGN = auto()
    NUMBER = auto()
    STRING = auto()
    NAME = auto()
    REMARK = auto()
    DATA = auto()
    DIRECTIVE = auto()


class Word(NamedTuple):
    """The bytes ``start:end`` of a line."""

    start: int
    end: int
    kind: Kind
    name: str = ""
    """In full and in capitals. A name ends in ``$``, ``(`` or `LABEL_MARK` as BASIC's own do."""
    value: int | float | None = None
    """That of a number."""


class ScannedStatement(NamedTuple):
    """A statement, and the words that it was read from."""

    statement: Statement
    keyword: Word | None
    """An assignment needs none."""
    operands: tuple[Word, ...]
    """One for each of the statement's operands, or one for its text."""
    is_broken: bool = False

    @property
    def token(self) -> int:
        return self.statement.token

    @property
    def words(self) -> tuple[Word, ...]:
        return (self.keyword, *self.operands) if self.keyword else self.operands


class Syntax(NamedTuple):
    """How a line is read. The last two matter only in structured source: see `SourceParser`."""

    grammar: Dialect
    mode: str = "default"
    assigned: frozenset[bytes] = frozenset()


Scan = tuple[Word | None, tuple[ScannedStatement, ...]]
"""A line's number, if it has one, and its statements."""


@lru_cache(maxsize=8192)  # between two keys, all lines but one stay the same
def scan(data: bytes, code: bytes, syntax: Syntax) -> Scan:
    """The words of a line. `data` and `code` are those of a `SourceLine`, without its comment."""
    return _Scanner(data, code, syntax).line()


def scan_value(line: SourceLine, at: int) -> ScannedStatement:
    """The words of the expression that a directive has from `at` on."""
    scanner = _Scanner(line.data, line.code, Syntax(STRUCTURED, "extended"))
    return scanner.by_looks(keywords.IMPLIED_LET, None, at)[0]._replace(is_broken=False)


def kind_of_operator(token: int, grammar: Dialect) -> Kind:
    """What the operand `token` is, if it is no constant and no variable."""
    spelling = grammar.operators[token]
    if token in grammar.word_operators:
        return Kind.CONNECTIVE
    if spelling.startswith("%"):
        return Kind.NUMBER
    return Kind.FUNCTION if spelling[0].isalpha() else Kind.SIGN


@cache
def _operators(grammar: Dialect) -> list[tuple[bytes, int]]:
    """Each spelling with its first token, the longest first."""
    first = {word.encode(): token for token, word in reversed([*grammar.operators.items()])}
    del first[b"$"], first[b"\x1b"]
    return sorted(first.items(), key=lambda each: -len(each[0]))


class _Scanner:
    def __init__(self, data: bytes, code: bytes, syntax: Syntax) -> None:
        self.source = SourceLine("", 0, data, code, "", ())
        self.grammar, self.end = syntax.grammar, len(code)
        self.is_structured = syntax.grammar is STRUCTURED
        self.parser = (
            SourceParser(self.source, syntax.mode, syntax.assigned)
            if self.is_structured
            else Parser(self.source, {}, syntax.grammar)
        )
        self.code = self.parser.code

    def line(self) -> Scan:
        number, at = self._line_number()
        found: list[ScannedStatement] = []
        if at >= self.end:
            return number, ()
        while at <= self.end:
            if self.is_structured and not (found and found[-1].statement.leads_on):
                while self.code[at] in b" :":
                    at += 1
                if at == self.end:
                    break
            statement, at = self._statement(self.parser.skip_spaces(at))
            found.append(statement)
        return number, tuple(found)

    def _line_number(self) -> tuple[Word | None, int]:
        start = self.parser.skip_spaces(0)
        if not re.match(rb"\+?\d", self.code[start : start + 2]):
            return None, start
        try:
            value, at = self.parser.line_number()
        except Refused:
            return None, start
        return Word(start, len(self.code[:at].rstrip(b" ")), Kind.LINE_NUMBER, value=value), at

    def _statement(self, start: int) -> tuple[ScannedStatement, int]:
        """The statement at `start`, and where the next one starts."""
        self.parser.names.clear()
        token, at = self.parser.keyword(start)
        keyword = Word(start, at, Kind.KEYWORD, self.grammar.keyword(token)) if at > start else None
        if token in self.grammar.text_statements:
            at = self.parser.skip_spaces(at)
            kind = Kind.DATA if token == keywords.DATA else Kind.REMARK
            text = (Word(at, self.end, kind),) if at < self.end else ()
            statement = Statement(token, text=self.source.data[at:])
            return ScannedStatement(statement, keyword, text), self.end + 1
        parsed = self.parser.operands(token, at)
        if parsed and len(self.parser.names) <= self.grammar.max_variables:
            span = Span(token, bytes(parsed[0]), start, parsed[1])
            try:
                statement = piece_of(span, self.source, self.grammar).statement
            except Refused:  # too long for any line
                return self.by_looks(token, keyword, at)
            return ScannedStatement(statement, keyword, self._laid_over(statement, at)), span.end
        assigned = _ASSIGNED.match(self.code, start)
        if self.is_structured and assigned and assigned.end(1) > at:  # as in ``done =``
            return self.by_looks(keywords.IMPLIED_LET, None, start)
        return self.by_looks(token, keyword, at)

    def _laid_over(self, statement: Statement, at: int) -> tuple[Word, ...]:
        """The word that each of the parser's tokens came from."""
        names, words = list(self.parser.names), []
        for operand in statement.operands:
            at = self.parser.skip_spaces(at)
            if operand.variable is None:
                word = self._word(operand, at)
            else:
                word = _name(at, names[operand.variable].decode())
            words.append(word)
            at = word.end
        return tuple(words)

    def _word(self, operand: Operand, at: int) -> Word:
        """The constant or operator at `at`."""
        if operand.token == tokens.STRING:
            pattern = _STRING_WITH_QUOTES if self.grammar.doubles_quotes else _STRING
            found = pattern.match(self.source.code, at)
            assert found
            return Word(at, found.end(), Kind.STRING)
        if operand.token in self.grammar.number_tokens:
            pattern = numbers.CONSTANT if operand.token == tokens.NUMBER else numbers.HEXADECIMAL
            found = pattern.match(self.code, at)
            assert found
            return Word(at, found.end(), Kind.NUMBER, value=operand.number)
        spelling = self.grammar.operators[operand.token]
        kind = kind_of_operator(operand.token, self.grammar)
        return Word(at, at + len(spelling), kind, spelling, operand.number)

    def by_looks(self, token: int, keyword: Word | None, at: int) -> tuple[ScannedStatement, int]:
        """A statement that does not parse, and where the next one starts."""
        operands: list[Operand] = []
        words: list[Word] = []
        depth, in_labels = 0, False
        while (at := self.parser.skip_spaces(at)) < self.end and self.code[at] != ord(":"):
            operand = self._guess(at, bool(words) and ends_value(words[-1]))
            if operand is None:
                at += 1
                continue
            if operand.variable is None:
                depth += (operand.token == tokens.OPEN) - (operand.token == tokens.CLOSE)
                if depth > 0 and operand.token == tokens.COMMA:
                    operand = Operand(tokens.INNER_COMMA)
                in_labels = in_labels or operand.token in _BEFORE_LABELS
                word = self._word(operand, at)
            elif in_labels or _label_follows(token, operands):
                word = _name(at, operand.value.decode().rstrip("($") + LABEL_MARK)
            else:
                word = _name(at, operand.value.decode())
            operands.append(operand)
            words.append(word)
            at = word.end
            if operand.token == tokens.THEN and self.code[self.parser.skip_spaces(at)] not in (
                b"0123456789$"
            ):
                break
        statement = Statement(token, tuple(operands))
        scanned = ScannedStatement(statement, keyword, tuple(words), is_broken=True)
        return scanned, at if statement.leads_on else at + 1

    def _guess(self, at: int, after_value: bool) -> Operand | None:
        """What seems to stand at `at`. A variable has its name as its value."""
        code, plain = self.code, self.parser.plain
        if code[at] == ord('"'):
            return Operand(tokens.STRING)
        if code[at] not in b"+-" and (constant := numbers.CONSTANT.match(code, at)):
            try:
                return Operand(tokens.NUMBER, numbers.from_constant(constant))
            except ValueError:
                return Operand(tokens.NUMBER, numbers.ZERO)
        hexadecimal = numbers.HEXADECIMAL.match(code, at)
        if hexadecimal and tokens.HEXADECIMAL in self.grammar.number_tokens:
            return Operand(tokens.HEXADECIMAL, numbers.to_bcd(int(hexadecimal[1], 16)))
        name = self.grammar.variable_name.match(code, at)
        for spelling, token in _operators(self.grammar):
            if plain.startswith(spelling, at) and (
                not name
                or name[0].removesuffix(b"(") == spelling
                or (after_value and token in self.grammar.word_operators)
                or token == tokens.NOT
            ):
                return Operand(token)
        return variable(0)._replace(value=name[0]) if name else None


def _name(at: int, name: str) -> Word:
    return Word(at, at + len(name.rstrip("(" + LABEL_MARK)), Kind.NAME, name)


def _label_follows(token: int, operands: list[Operand]) -> bool:
    if token in _TAKE_HASH_AND_LABEL:
        return operands == [Operand(tokens.HASH)]
    return token in _START_WITH_LABEL and not operands


def ends_value(word: Word) -> bool:
    """Whether an operator can follow it."""
    is_operand = word.kind in (Kind.NUMBER, Kind.STRING, Kind.NAME)
    return is_operand or word.name == ")" or word.name in _BARE_VALUES
