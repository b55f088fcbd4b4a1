"""A program laid out for checking: each statement and operand beside the text that spells it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from atari import atascii
from atari.basic import numbers
from atari.basic.dialects import revision_c as grammar
from atari.basic.parse.parser import Parser
from atari.basic.program import Line, Program
from atari.basic.statements import RAW, Statement, split
from atari.basic.text.lister import listed
from atari.basic.text.short import shortest
from atari.basic.tokenizer import Tokenized
from atari.listing import Diagnostic, SourceLine

_NAME = re.compile(rb"[A-Z][A-Z0-9]*\$?")
_KEYWORDS = {token: word for token, (word, _) in enumerate(grammar.STATEMENTS)}
_KEYWORDS[grammar.IMPLIED_LET] = "LET"
_READERS = ("INPUT", "READ", "GET", "LOCATE", "STATUS", "NOTE", "DIM", "COM")


class Word(NamedTuple):
    """An operand, and the offset of its text in the line."""

    token: int
    value: bytes
    at: int
    name: str = ""
    """A variable's, spelled ``A``, ``A$`` or ``A(``."""

    @property
    def number(self) -> float | None:
        return numbers.from_bcd(self.value) if self.token == grammar.NUMBER else None


class Site(NamedTuple):
    """A statement in its line."""

    line: int
    source: SourceLine
    at: int
    statement: Statement
    words: tuple[Word, ...]

    @property
    def keyword(self) -> str:
        """In full. An assignment is a LET, whether it says so or not."""
        return _KEYWORDS.get(self.statement.token, "")

    def finding(self, at: int, cause: str, *, warning: bool = False) -> Diagnostic:
        found = self.source.error(at, f"line {self.line}: {cause}")
        return found._replace(warning=warning)


class Subject:
    """A program, with its `listing` if it came from one. Otherwise places are in its LIST text."""

    def __init__(self, program: Program, name: str, listing: Tokenized | None = None) -> None:
        self.program, self.name, self.listing = program, name, listing
        if listing:
            sources = [listing.sources[line.number] for line in program.lines]
            typed = [source.data for source in sources]
        else:
            sources = [as_source(name, row, text) for row, text in enumerate(listed(program), 1)]
            typed = shortest(program)
        lines = [line.number for line in program.lines]
        self.typed = dict(zip(lines, typed, strict=True))
        """Each line as its author typed it, or else as briefly as it can be typed."""
        names = program.names
        self.sites = [
            site
            for line, source in zip(program.lines, sources, strict=True)
            for site in _sites(line, source, names)
        ]

    @cached_property
    def firsts(self) -> dict[int, Site]:
        """The first statement of each line."""
        return {site.line: site for site in reversed(self.sites)}

    @cached_property
    def variables(self) -> dict[str, tuple[Site, Word]]:
        """The first use of each name. The name table will not do, as it keeps stale names."""
        found: dict[str, tuple[Site, Word]] = {}
        for site, _, word in self.words():
            if word.name:
                found.setdefault(word.name, (site, word))
        return found

    @cached_property
    def assigned(self) -> set[str]:
        """The names that some statement gives a value or a size."""
        return {
            word.name
            for site, index, word in self.words()
            if word.name
            and (site.keyword in _READERS or (not index and site.keyword in ("LET", "FOR")))
        }

    def words(self) -> Iterator[tuple[Site, int, Word]]:
        """Every operand, with its index in its statement."""
        for site in self.sites:
            for index, word in enumerate(site.words):
                yield site, index, word


def as_source(file: str, row: int, text: bytes) -> SourceLine:
    return SourceLine(file, row, text, text, atascii.glyphs(text), range(1, len(text) + 2))


def _sites(line: Line, source: SourceLine, names: Sequence[str]) -> Iterator[Site]:
    """Tokens are in the order of their text, so the two can be walked side by side."""
    parser = Parser(source, {})

    def skip(at: int) -> int:
        return parser.skip(min(at, len(source.data)))

    number = numbers.CONSTANT.match(parser.code, skip(0))
    at = number.end() if number else 0
    for statement in split(line):
        start = at = skip(at)
        if statement.token not in (*RAW, grammar.IMPLIED_LET):
            _, at = parser.keyword(start)
        words = []
        for token, value in statement.operands:
            at = skip(at)
            name = names[token - grammar.VARIABLE] if token >= grammar.VARIABLE else ""
            words.append(Word(token, value, at, name))
            at += _length(words[-1], parser.code)
        yield Site(line.number, source, start, statement, tuple(words))
        at = skip(at) + (not statement.leads_on)


def _length(word: Word, code: bytes) -> int:
    if word.token == grammar.STRING:
        return len(word.value) + 2
    if word.token in grammar.OPERATORS:
        return len(grammar.OPERATORS[word.token])
    found = (numbers.CONSTANT if word.token == grammar.NUMBER else _NAME).match(code, word.at)
    return len(found[0]) if found else 0
