"""A program laid out for checking: each statement and operand beside the text that spells it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from atari import atascii
from atari.basic import contest, numbers
from atari.basic.dialects import Dialect, keywords, tokens
from atari.basic.parse.parser import Parser
from atari.basic.program import Program
from atari.basic.statements import Line, Operand, Statement, split
from atari.basic.text.lister import listed
from atari.basic.text.short import shortest
from atari.basic.tokenizer import Tokenized
from atari.listing import Diagnostic, SourceLine

_ASSIGNING = ("INPUT", "READ", "GET", "LOCATE", "STATUS", "NOTE", "DIM", "COM", "%GET")
_DIM_OPENERS = tokens.DIM_ARRAY_OPEN, tokens.DIM_STRING_OPEN
_STRING_WITH_QUOTES = re.compile(rb'"(?:[^"]|"")*+"?')


class Word(NamedTuple):
    """An operand of a statement, and where its text stands."""

    token: int
    """As `atari.basic.dialects.tokens` names it."""
    value: bytes
    """The six bytes of a number, or the text of a string."""
    at: int
    """The offset of its text in the line."""
    name: str = ""
    """The name, if it is a variable, spelled ``A``, ``A$`` or ``A(``."""

    @property
    def number(self) -> float | None:
        """Its value if it is a numeric constant, or else None."""
        return Operand(self.token, self.value).number


class Site(NamedTuple):
    """A statement of the program, and where its text stands."""

    line: int
    """The number of its line."""
    source: SourceLine
    """The text of that line."""
    at: int
    """The offset of the statement in that text."""
    statement: Statement
    """Its tokens."""
    words: tuple[Word, ...]
    """Its operands, each with its place."""
    dialect: Dialect
    """The language of the program."""
    is_numbered: bool = True
    """Whether the author wrote the number of its line."""

    @property
    def where(self) -> str:
        """For a message: ``line 20``, or if the author has not written that, ``game.bas:12``."""
        if self.is_numbered:
            return f"line {self.line}"
        place = self.source.error(self.at, "")
        return f"{place.file}:{place.line}"

    @property
    def keyword(self) -> str:
        """Its keyword in full. An assignment is a LET, whether it says so or not."""
        return self.dialect.keyword(self.statement.token)

    @property
    def is_turbo(self) -> bool:
        """Whether the program is Turbo-BASIC XL."""
        return self.dialect.key == "turbo"

    @property
    def code(self) -> bytes:
        """Its line as names are read from it: in upper case, if the dialect mends that."""
        if self.dialect.mends_case:
            return Parser(self.source, {}, self.dialect).code
        return self.source.code

    def finding(self, at: int, cause: str, *, warning: bool = False) -> Diagnostic:
        """An error, or a warning, about the offset `at` of this statement's line."""
        found = self.source.error(at, f"{self.where}: {cause}" if self.is_numbered else cause)
        return found._replace(warning=warning)


class Subject:
    """A program that is ready to be checked.

    Give the `listing` that it came from, if any, so that findings point into that file. Otherwise
    they point into the program's LIST text, and call the file `name`.
    """

    def __init__(self, program: Program, name: str, listing: Tokenized | None = None) -> None:
        self.program = program
        """What is checked."""
        self.name = name
        """What findings call the file, if there is no listing."""
        self.listing = listing
        """What `tokenize` gave, if the program came from a listing."""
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
            site._replace(is_numbered=False) if listing and listing.free_form else site
            for line, source in zip(program.lines, sources, strict=True)
            for site in _sites(line, source, names, program.dialect)
        ]
        """Every statement, in the order of the program."""

    @property
    def is_long(self) -> bool:
        """Whether it was written to be packed. Up to ten numbered lines are the author's own."""
        return bool(self.listing and self.listing.free_form) or len(self.typed) > contest.LINES

    @cached_property
    def firsts(self) -> dict[int, Site]:
        """The first statement of each line, by the line's number."""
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
            and (site.keyword in _ASSIGNING or (not index and site.keyword in ("LET", "FOR")))
        }

    @cached_property
    def sized(self) -> set[str]:
        """The names that some DIM gives a size."""
        return {
            site.words[index - 1].name
            for site, index, word in self.words()
            if word.token in _DIM_OPENERS
        }

    def words(self) -> Iterator[tuple[Site, int, Word]]:
        """Every operand, with its statement and its index there."""
        for site in self.sites:
            for index, word in enumerate(site.words):
                yield site, index, word


def as_source(file: str, row: int, text: bytes) -> SourceLine:
    """A line of ATASCII that stands in no file as it is."""
    return SourceLine(file, row, text, text, atascii.glyphs(text), range(1, len(text) + 2))


def _sites(
    line: Line, source: SourceLine, names: Sequence[str], dialect: Dialect
) -> Iterator[Site]:
    """Tokens are in the order of their text, so the two can be walked side by side."""
    parser = Parser(source, {}, dialect)

    def skip(at: int) -> int:
        return parser.skip_spaces(min(at, len(source.data)))

    number = numbers.CONSTANT.match(parser.code, skip(0))
    at = number.end() if number else 0
    for statement in split(line, dialect):
        start = at = skip(at)
        if statement.token not in (*dialect.text_statements, keywords.IMPLIED_LET):
            _, at = parser.keyword(start)
        words = []
        for operand in statement.operands:
            at = skip(at)
            name = "" if operand.variable is None else names[operand.variable]
            words.append(Word(operand.token, operand.value, at, name))
            at += _length(words[-1], parser.code, dialect)
        yield Site(line.number, source, start, statement, tuple(words), dialect)
        at = skip(at)
        if not statement.leads_on:
            at += 1  # the colon


def _length(word: Word, code: bytes, dialect: Dialect) -> int:
    """How many characters spell the operand."""
    if word.token == tokens.STRING:
        found = _STRING_WITH_QUOTES.match(code, word.at) if dialect.doubles_quotes else None
        return len(found[0]) if found else len(word.value) + 2
    if word.token in dialect.operators:
        return len(dialect.operators[word.token])
    constants = {tokens.NUMBER: numbers.CONSTANT, tokens.HEXADECIMAL: numbers.HEXADECIMAL}
    found = constants.get(word.token, dialect.variable_name).match(code, word.at)
    return len(found[0].removesuffix(b"(")) if found else 0  # the "(" is a token of its own
