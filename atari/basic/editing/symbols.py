"""Which words mean the same line, label, procedure, variable or constant."""

from collections import defaultdict
from collections.abc import Iterator
from enum import Enum, IntEnum
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from atari.basic import jumps
from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.editing.nesting import placed_statements
from atari.basic.editing.scanned import Extent, Position, ScannedLine, ScannedSource, defined_by
from atari.basic.editing.words import Kind, ScannedStatement, Word
from atari.basic.statements import LABEL_MARK, MAX_LINE_NUMBER, Statement

_SET_THEIR_FIRST = keywords.LET, keywords.IMPLIED_LET, keywords.FOR
_SET_AFTER_ITEMS = {
    **dict.fromkeys((keywords.READ, keywords.INPUT, keywords.GET, turbo_tokens.GET_NUMBER), 0),
    **dict.fromkeys((keywords.STATUS, keywords.NOTE), 1),
    keywords.LOCATE: 2,
}
"""The statements that set each variable of a list, and how many of its items they only read."""


class Sort(Enum):
    """What a symbol is. The value is what messages call it."""

    LINE = "line"
    LABEL = "label or procedure"
    NUMBER = "variable"
    STRING = "string"
    ARRAY = "array"
    CONSTANT = "constant"


class Role(IntEnum):
    """What a word does to its symbol. The highest is the best place to go to."""

    READS = 0
    SETS = 1
    DEFINES = 2


class Symbol(NamedTuple):
    """Something that has a name or a number."""

    name: str
    """As `Word.name`, or a line's number."""
    procedure: str = ""
    """The one whose parameter or local it is."""

    @property
    def sort(self) -> Sort:
        if self.name.isdigit():
            return Sort.LINE
        if self.name.startswith("@"):
            return Sort.CONSTANT
        endings = {LABEL_MARK: Sort.LABEL, "$": Sort.STRING, "(": Sort.ARRAY}
        return endings.get(self.name[-1], Sort.NUMBER)

    def __str__(self) -> str:
        return self.name.removesuffix(LABEL_MARK).replace("(", "()")


class Use(NamedTuple):
    """A word that stands for a symbol."""

    symbol: Symbol
    role: Role
    line: ScannedLine
    word: Word
    statement: ScannedStatement | None
    """None for the number that starts a line."""


class Symbols:
    """All the uses of all the symbols of a source."""

    def __init__(self, source: ScannedSource) -> None:
        self.source = source
        self.uses = list(_uses(source))
        self.by_symbol: dict[Symbol, list[Use]] = {}
        self._by_place: dict[tuple[str, int, int, int], Use] = {}
        for use in self.uses:
            if self._by_place.setdefault(_place(use.line, use.word), use) is use:
                self.by_symbol.setdefault(use.symbol, []).append(use)
        self._definitions: dict[Symbol, Use] = {}
        for symbol, uses in self.by_symbol.items():
            best = max(reversed(uses) if symbol.sort is Sort.LINE else uses, key=attrgetter("role"))
            if best.role is not Role.READS:
                self._definitions[symbol] = best

    def of(self, line: ScannedLine, word: Word) -> Use | None:
        """What a word stands for."""
        return self._by_place.get(_place(line, word))

    def at(self, file: str, position: Position) -> Use | None:
        """The use that `position` touches."""
        line = self.source.line_at(file, position)
        if line is None:
            return None
        for word in reversed(line.words):
            if use := self.of(line, word):
                _, start, end = self.extent(use)
                if start <= position <= end:
                    return use
        return None

    def extent(self, use: Use) -> Extent:
        return self.source.extent(use.line, use.word)

    def definition(self, symbol: Symbol) -> Use | None:
        """Where it is declared, or else where it is first set. Of two lines, the later counts."""
        return self._definitions.get(symbol)

    def is_procedure(self, symbol: Symbol) -> bool:
        """Whether a PROC defines this label."""
        found = self.definition(symbol) if symbol.sort is Sort.LABEL else None
        return bool(found and found.statement and found.statement.token == turbo_tokens.PROC)


@lru_cache(maxsize=4)
def symbols_of(source: ScannedSource) -> Symbols:
    """The symbols of a source, which are worked out only once."""
    return Symbols(source)


def _place(line: ScannedLine, word: Word) -> tuple[str, int, int, int]:
    return line.source.file, line.source.line, line.source.shift, word.start


def line_targets(statement: Statement) -> list[jumps.Target]:
    """The operands that give a line number, be it to jump, to list or to delete."""
    is_deletion = statement.token == turbo_tokens.DEL
    return jumps.targets(statement._replace(token=keywords.LIST) if is_deletion else statement)


def own_names(procedure: ScannedStatement) -> list[Word]:
    """The parameters and locals that a PROC declares."""
    return [
        word
        for _, word in _starts_of_items(procedure)
        if word.kind is Kind.NAME and not word.name.endswith(LABEL_MARK)
    ]


def _starts_of_items(scanned: ScannedStatement) -> Iterator[tuple[int, Word]]:
    """The first word of each item of a list, with the item's index."""
    item, is_first = 0, True
    for operand, word in zip(scanned.statement.operands, scanned.operands, strict=False):
        if is_first:
            yield item, word
        is_first = operand.token in (tokens.COMMA, tokens.SEMICOLON)
        item += is_first


def _roles(scanned: ScannedStatement) -> dict[Word, Role]:
    """The role of each name that a statement does more than read."""
    token = scanned.token
    if token in _SET_THEIR_FIRST:
        has_sign = any(word.name == "=" for word in scanned.operands)
        return dict.fromkeys(scanned.operands[:1] if has_sign else (), Role.SETS)
    if token in (keywords.DIM, keywords.COM, turbo_tokens.PROC, turbo_tokens.LABEL):
        return {word: Role.DEFINES for _, word in _starts_of_items(scanned)}
    if token in _SET_AFTER_ITEMS:
        items = _starts_of_items(scanned)
        return {word: Role.SETS for item, word in items if item >= _SET_AFTER_ITEMS[token]}
    return {}


def _uses(source: ScannedSource) -> Iterator[Use]:
    procedures: dict[int, list[ScannedStatement | None]] = defaultdict(list)
    for placed in placed_statements(source):
        procedures[id(placed.line)].append(placed.procedure)
    for line in source.lines:
        if line.number:
            yield Use(Symbol(str(line.number.value)), Role.DEFINES, line, line.number, None)
        if line.directive:
            defined, operands = defined_by(line), line.statements[0]
            for word in operands.operands:
                if word.kind is Kind.NAME:
                    role = Role.DEFINES if word is defined else Role.READS
                    yield Use(Symbol(word.name), role, line, word, operands)
        for scanned, procedure in zip(line.statements, procedures[id(line)], strict=False):
            yield from _uses_in(line, scanned, procedure)


def _uses_in(
    line: ScannedLine, scanned: ScannedStatement, procedure: ScannedStatement | None
) -> Iterator[Use]:
    own = {word.name for word in own_names(procedure)} if procedure else set()
    roles = _roles(scanned)
    named = {target.start: target.line for target in line_targets(scanned.statement)}
    for at, word in enumerate(scanned.operands):
        number = named.get(at)
        if word.kind is Kind.NAME:
            scope = procedure.operands[0].name if procedure and word.name in own else ""
            role = Role.READS if word.name.startswith("@") else roles.get(word, Role.READS)
            yield Use(Symbol(word.name, scope), role, line, word, scanned)
        elif number is not None and 0 <= number <= MAX_LINE_NUMBER:
            yield Use(Symbol(str(number)), Role.READS, line, word, scanned)
