"""A statement of the program in memory, with all that the search reads from its tokens."""

import zlib
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import suppress
from dataclasses import dataclass

from atari.basic import Program
from atari.basic.dialects import keywords, tokens
from atari.basic.dialects import turbo_tokens as turbo
from atari.basic.jumps import targets
from atari.basic.source_map import SourceMap
from atari.basic.statements import LABEL_MARK, Statement
from atari.memory_map import COUNTDOWN_TIMERS, RANDOM, RTCLOK, VCOUNT
from harness.session.statements import PASSIVE, Located, by_line, labels_of, statements_of

Number = int | float

_OUTPUT = {
    *(keywords.PRINT, keywords.QUESTION_MARK, keywords.LPRINT, keywords.PUT, keywords.LIST),
    *(keywords.GRAPHICS, keywords.PLOT, keywords.DRAWTO, keywords.XIO, keywords.SETCOLOR),
    *(keywords.SOUND, keywords.POKE),
    *(turbo.DPOKE, turbo.MOVE, turbo.MOVE_DOWN, turbo.BPUT, turbo.PUT_NUMBER, turbo.BLOAD),
    *(turbo.FILLTO, turbo.TEXT, turbo.PAINT, turbo.CIRCLE, turbo.CLS, turbo.DSOUND),
    *(turbo.DIR, turbo.DUMP),
}
_READS_A_DEVICE = {keywords.GET, keywords.INPUT, keywords.STATUS, turbo.BGET, turbo.GET_NUMBER}
_PEEKS, _TIMES = {tokens.PEEK, turbo.DPEEK}, {turbo.TIME, turbo.TIME_TEXT}
RANDOM_FUNCTIONS = frozenset({tokens.RND, turbo.BARE_RND, turbo.RAND})
TESTS = frozenset({keywords.IF, turbo.WHILE, turbo.UNTIL})
"""The statements that go one of two ways, by a condition."""
_CALLS, _CALLS_IN_ON = {keywords.GOSUB, turbo.EXEC}, {tokens.ON_GOSUB, turbo.ON_EXEC}
_READS_OUTSIDE = {*_PEEKS, *_TIMES, tokens.USR, tokens.PADDLE, tokens.PTRIG}
_CLOCKS = {*RTCLOK, *COUNTDOWN_TIMERS, VCOUNT}


@dataclass(frozen=True, eq=False)
class Site:
    """One statement. Its `id` is the same in every process, wherever the program lies."""

    id: int
    line: int
    position: int
    """Its place in the line, from 0."""
    statement: Statement
    text: str
    names: dict[str, int]
    """The variables that it mentions, as `Variables` spells them, with their indexes."""
    uses: int
    assigns: int
    """The variables that it reads, and those that it overwrites: a bit for each index."""
    numbers: tuple[Number, ...]
    """Its numeric constants, but for line numbers."""
    strings: tuple[bytes, ...]
    """Its string constants, but for blank ones."""
    finds_spaces: bool
    """Whether it seems to look for the space between two words."""
    ways: int
    """How many statements can follow it, if it is one of `TESTS` or an ON. Otherwise 0."""
    is_output: bool
    """Whether it can change what is seen or heard."""
    draws: bool
    """Whether it takes a value from RND or PEEK(53770)."""
    reads_outside: bool
    """Whether it reads anything else that BASIC's own tables do not hold."""

    @property
    def keyword(self) -> int:
        return self.statement.token

    @property
    def is_call(self) -> bool:
        return self.keyword in _CALLS or self.has(_CALLS_IN_ON)

    def has(self, kinds: Set[int]) -> bool:
        """Whether one of these tokens is among its operands."""
        return not kinds.isdisjoint(_tokens_of(self.statement))

    @property
    def reads_clock(self) -> bool:
        return self.has(_TIMES) or (self.has(_PEEKS) and not _CLOCKS.isdisjoint(self.numbers))

    @property
    def is_passive(self) -> bool:
        return self.keyword in PASSIVE


def sites_of(program: Program) -> Iterator[tuple[int, Site]]:
    """Each statement, with its offset from the start of the first line."""
    found, names = list(statements_of(SourceMap("", program))), program.names
    # With ADR, a string may be the screen, a font or a player.
    shows_strings = any(tokens.ADR in _tokens_of(each.statement) for each in found)
    labels = {at for at, name in enumerate(names) if name.endswith(LABEL_MARK)}
    for each in found:
        yield each.offset, _site(each, names, labels, shows_strings=shows_strings)


def in_source(source: SourceMap, site: Site | None) -> Located | None:
    """None for a statement that is unknown, or that the program has loaded or typed itself."""
    if site is None:
        return None
    in_line = by_line(source).get(site.line, {}).values()
    wanted = site.position, site.statement
    return next((each for each in in_line if (each.position, each.statement) == wanted), None)


def _tokens_of(statement: Statement) -> list[int]:
    return [operand.token for operand in statement.operands]


def _site(located: Located, names: Sequence[str], labels: Set[int], *, shows_strings: bool) -> Site:
    statement, kinds, jumps = located.statement, _tokens_of(located.statement), []
    with suppress(ValueError):
        jumps = targets(statement)
    constants, strings = _constants(statement, {jump.start for jump in jumps if jump.line})
    variables = [None if each.variable in labels else each.variable for each in statement.operands]
    choices = len(jumps) + len(labels_of(statement)) if statement.token == keywords.ON else 0
    mentioned = (at for at in variables if at is not None and at < len(names))
    assigned = _assigned(statement)
    random_peeks = constants.count(RANDOM) if _PEEKS.intersection(kinds) else 0
    outside_reads = sum(kind in _READS_OUTSIDE for kind in kinds) - random_peeks
    return Site(
        id=zlib.crc32(repr(statement).encode()) << 24 | located.line << 8 | located.position,
        line=located.line,
        position=located.position,
        statement=statement,
        text=located.text,
        names={names[at].replace("(", "()"): at for at in mentioned},
        uses=_mask(each for at, each in enumerate(variables) if at not in assigned),
        assigns=_mask(variables[at] for at in assigned),
        numbers=tuple(constants),
        strings=tuple(text for text in strings if text.strip(b" ")),
        finds_spaces=statement.token in TESTS and (b" " in strings or ord(" ") in constants),
        ways=2 if statement.token in TESTS else choices and choices + 1,
        is_output=statement.token in _OUTPUT
        or tokens.USR in kinds
        or (shows_strings and tokens.STRING_ASSIGN in kinds),
        draws=not RANDOM_FUNCTIONS.isdisjoint(kinds) or random_peeks > 0,
        reads_outside=outside_reads > 0 or statement.token in _READS_A_DEVICE,
    )


def _assigned(statement: Statement) -> Sequence[int]:
    """The places of the operands that get a whole new value."""
    kinds = _tokens_of(statement)
    if kinds[1:2] in ([tokens.ASSIGN], [tokens.STRING_ASSIGN]):
        return [0]
    if statement.token in (keywords.GET, keywords.LOCATE) and kinds:
        return [len(kinds) - 1]
    if statement.token in (keywords.INPUT, keywords.READ):
        return range(2 if tokens.HASH in kinds else 0, len(kinds))
    return []


def _mask(variables: Iterable[int | None]) -> int:
    return sum(1 << index for index in set(variables) if index is not None)


def _constants(statement: Statement, skipped: set[int]) -> tuple[list[Number], list[bytes]]:
    """The numbers and the strings among its operands, or among the items of a DATA."""
    values: list[Number] = []
    strings: list[bytes] = []
    if statement.token == keywords.DATA:
        for item in statement.text.split(b","):
            if item.removeprefix(b"-").replace(b".", b"", 1).isdigit() and len(item) < 12:
                values.append(float(item) if b"." in item else int(item))
            elif item:
                strings.append(item)
    for at, operand in enumerate(statement.operands):
        if operand.token == tokens.STRING and operand.value:
            strings.append(operand.value)
        elif at not in skipped:
            with suppress(ValueError):
                if (number := operand.number) is not None:
                    values.append(number)
    return values, strings
