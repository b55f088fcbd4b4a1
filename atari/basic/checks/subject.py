"""A program laid out for checking: each statement and operand beside the text that spells it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, wraps
from typing import NamedTuple, Self, TypeVar

from atari import atascii
from atari.basic import contest, numbers
from atari.basic.checks.gaps import STAND_IN, Gaps
from atari.basic.dialects import Dialect, keywords, tokens
from atari.basic.parse.parser import Parser
from atari.basic.program import Program
from atari.basic.statements import LABEL_MARK, Line, Operand, Statement, split
from atari.basic.text.lister import listed
from atari.basic.text.short import shortest
from atari.basic.tokenizer import Tokenized
from atari.listing import Diagnostic, SourceLine

_ASSIGNING = ("INPUT", "READ", "GET", "LOCATE", "STATUS", "NOTE", "DIM", "COM", "%GET")
_DIM_OPENERS = tokens.DIM_ARRAY_OPEN, tokens.DIM_STRING_OPEN
_STRING_WITH_QUOTES = re.compile(rb'"(?:[^"]|"")*+"?')
_CONSTANTS = {tokens.NUMBER: numbers.CONSTANT, tokens.HEXADECIMAL: numbers.HEXADECIMAL}
_ENDS_AN_ARGUMENT = (*range(tokens.COMMA, tokens.HASH), tokens.INNER_COMMA)

_SPACE = ord(" ")

_Result = TypeVar("_Result")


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


class _SiteFields(NamedTuple):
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


class Site(_SiteFields):
    """A statement of the program, and where its text stands.

    What is cached on it follows from its line's text and tokens alone, so `moved` keeps that.
    """

    def moved(self, source: SourceLine, is_numbered: bool) -> Self:
        """The same statement, now that the same text stands at `source`."""
        line, _, at, statement, words, dialect, _ = self
        site = type(self)(line, source, at, statement, words, dialect, is_numbered)
        site.__dict__ = self.__dict__
        return site

    @cached_property
    def operand_tokens(self) -> frozenset[int]:
        """The tokens that occur among its operands."""
        return frozenset(word.token for word in self.words)

    @cached_property
    def named(self) -> tuple[Word, ...]:
        """Its operands that are variables."""
        return tuple(word for word in self.words if word.name)

    @property
    def where(self) -> str:
        """For a message: ``line 20``, or if the author has not written that, ``game.bas:12``."""
        if self.is_numbered:
            return f"line {self.line}"
        place = self.source.error(self.at, "")
        return f"{place.file}:{place.line}"

    @cached_property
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

    def finding(
        self, at: int, cause: str, *, warning: bool = False, end: int | None = None
    ) -> Diagnostic:
        """An error, or a warning, about the offsets from `at` up to `end` of this statement's line.

        Without `end`, it is about the operand or the statement that starts there, or else about
        the rest of the line.
        """
        message = f"{self.where}: {cause}" if self.is_numbered else cause
        found = self.source.error_up_to(at, self._end(at) if end is None else end, message)
        return found._replace(warning=warning)

    def _end(self, at: int) -> int:
        if word := next((word for word in self.words if word.at == at), None):
            return self.end_of(word)
        if at != self.at or self.statement.token in self.dialect.text_statements:
            return len(self.source.data)
        if self.words:
            return self.end_of(self.words[-1])
        return Parser(self.source, {}, self.dialect).keyword(at)[1]

    def end_of(self, word: Word) -> int:
        """The offset after the text of `word`."""
        return word.at + _length(word, self.code, self.dialect)

    def end_of_value(self, at: int) -> int | None:
        """Where the argument ends that starts at `at`, or an operator's right side. None if `at`
        is the statement itself.
        """
        depth, last = 0, None
        for word in self.words if any(word.at == at for word in self.words) else ():
            if word.at < at:
                continue
            depth += (word.token in tokens.OPENERS) - (word.token == tokens.CLOSE)
            ends = word.token in (*_ENDS_AN_ARGUMENT, tokens.ASSIGN, tokens.STRING_ASSIGN)
            if last and (depth < 0 or (ends and not depth)):
                break
            last = word
        return last and self.end_of(last)


def per_statement(work: Callable[[Site], _Result]) -> Callable[[Site], _Result]:
    """Do `work` once for each statement. It must not look at the statement's place in the file."""
    key = f"{work.__module__}.{work.__name__}"

    @wraps(work)
    def once(site: Site) -> _Result:
        known = site.__dict__
        if key not in known:
            known[key] = work(site)
        result: _Result = known[key]
        return result

    return once


LayOut = Callable[[Line, SourceLine, Sequence[str], Dialect], Sequence[Site]]


class Subject:
    """A program that is ready to be checked.

    Give the `listing` that it came from, if any, so that findings point into that file. Otherwise
    they point into the program's LIST text, and call the file `name`. `gaps` and `lay_out` are
    for `atari.basic.review`, which checks a text again after each edit.
    """

    def __init__(
        self,
        program: Program,
        name: str,
        listing: Tokenized | None = None,
        *,
        gaps: Gaps | None = None,
        lay_out: LayOut | None = None,
    ) -> None:
        self.gaps = gaps or Gaps()
        """What the lines that were left out may hold."""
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
        names, is_numbered = program.names, not (listing and listing.free_form)
        self.sites = [
            site.moved(source, is_numbered)
            for line, source in zip(program.lines, sources, strict=True)
            for site in (lay_out or sites_of)(line, source, names, program.dialect)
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
        for site in self.sites:
            for word in site.named:
                if word.name not in found:
                    found[word.name] = site, word
        return found

    @cached_property
    def assigned(self) -> set[str]:
        """The names that some statement gives a value or a size."""
        return {
            word.name
            for site in self.sites
            if site.keyword in _ASSIGNING or site.keyword in ("LET", "FOR")
            for word in (site.named if site.keyword in _ASSIGNING else site.words[:1])
            if word.name
        }

    @cached_property
    def sized(self) -> set[str]:
        """The names that some DIM gives a size."""
        return {site.words[index - 1].name for site, index, _ in self.words(*_DIM_OPENERS)}

    def words(self, *wanted: int) -> Iterator[tuple[Site, int, Word]]:
        """Every operand, or those with the `wanted` tokens, with its statement and index there."""
        for site in self.sites:
            if not (wanted and site.operand_tokens.isdisjoint(wanted)):
                for index, word in enumerate(site.words):
                    if not wanted or word.token in wanted:
                        yield site, index, word

    @cached_property
    def stand_ins(self) -> frozenset[int]:
        """The indexes of the `sites` that stand for a broken line."""
        sites = self.sites if self.gaps else ()
        return frozenset(index for index, site in enumerate(sites) if site.keyword == STAND_IN)

    def may_be_in_a_gap(self, name: str) -> bool:
        """Whether a broken line may use the variable or label that the program calls `name`."""
        long_names = self.listing.long_names if self.listing else {}
        if self.gaps.hides_names and name.endswith(("$", "(", LABEL_MARK)):
            return True
        return self.gaps.may_name(long_names.get(name, name).rpartition(".")[2])


def as_source(file: str, row: int, text: bytes) -> SourceLine:
    """A line of ATASCII that stands in no file as it is."""
    return SourceLine(file, row, text, text, atascii.glyphs(text), range(1, len(text) + 2))


def sites_of(line: Line, source: SourceLine, names: Sequence[str], dialect: Dialect) -> list[Site]:
    """A line's statements. Tokens are in the order of their text, so both are walked together."""
    parser, sites = Parser(source, {}, dialect), []
    code, end = parser.code, len(source.data)

    def skip(at: int) -> int:
        if at > end:
            return end
        return parser.skip_spaces(at) if code[at] == _SPACE else at  # saves most of the calls

    number = numbers.CONSTANT.match(parser.code, skip(0))
    at = number.end() if number else 0
    for statement in split(line, dialect):
        start = at = skip(at)
        if statement.token not in (*dialect.text_statements, keywords.IMPLIED_LET):
            _, at = parser.keyword(start)
        words = []
        for token, value in statement.operands:
            at = skip(at)
            name = names[token - tokens.VARIABLE] if token >= tokens.VARIABLE else ""
            word = Word(token, value, at, name)
            words.append(word)
            at += _length(word, code, dialect)
        sites.append(Site(line.number, source, start, statement, tuple(words), dialect))
        at = skip(at)
        if not statement.leads_on:
            at += 1  # the colon
    return sites


def _length(word: Word, code: bytes, dialect: Dialect) -> int:
    """How many characters spell the operand."""
    if word.token == tokens.STRING:
        found = _STRING_WITH_QUOTES.match(code, word.at) if dialect.doubles_quotes else None
        return len(found[0]) if found else len(word.value) + 2
    if word.token in dialect.operators:
        return len(dialect.operators[word.token])
    found = _CONSTANTS.get(word.token, dialect.variable_name).match(code, word.at)
    return len(found[0].removesuffix(b"(")) if found else 0  # the "(" is a token of its own
