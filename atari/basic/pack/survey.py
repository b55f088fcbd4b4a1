"""What a program can notice of its own layout, and so what packing has to leave alone."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from atari import memory_map
from atari.basic.dialects import REVISION_C, Dialect, keywords, turbo_tokens
from atari.basic.jumps import targets
from atari.basic.pack.accesses import accesses
from atari.basic.pack.addresses import Addresses
from atari.basic.pack.code import REMARKS, Code
from atari.basic.pack.origins import Describe
from atari.basic.pack.values import Values
from atari.basic.statements import MAX_LINE_NUMBER, Statement


class Inspects(IntEnum):
    """How much of itself a program looks at. Each level includes those before it."""

    NOTHING = 0
    LINES = 1
    TEXT = 2
    VARIABLES = 3


_STATEMENTS = {
    **dict.fromkeys(("STOP", "CONT"), Inspects.LINES),
    **dict.fromkeys(("LIST", "ENTER", "DEL", "RENUM", "TRACE"), Inspects.TEXT),
    "DUMP": Inspects.VARIABLES,
}
_ADDRESSES = {
    # The pointers to the tables of names and values
    **dict.fromkeys(range(memory_map.VNTP, memory_map.STMTAB), Inspects.VARIABLES),
    # The pointers to the first line, the current one, and the end of the lines
    **dict.fromkeys(range(memory_map.STMTAB, memory_map.RUNSTK), Inspects.TEXT),
    **dict.fromkeys(range(memory_map.DATAD, memory_map.DATALN + 2), Inspects.LINES),
    **dict.fromkeys(range(memory_map.STOPLN, memory_map.STOPLN + 2), Inspects.LINES),
    memory_map.ICAX1: Inspects.TEXT,
}
_EFFECTS = {
    Inspects.LINES: "no lines can be joined",
    Inspects.TEXT: "it can only be abbreviated",
    Inspects.VARIABLES: "it can only be abbreviated",
}


@dataclass
class Survey:
    """What packing has to leave as it is."""

    inspects: Inspects = Inspects.NOTHING
    renumber: bool = True
    """Whether the lines can be numbered afresh."""
    labels: set[int] = field(default_factory=set)
    """The lines that a constant jumps to. They start a line, under any number."""
    restores: set[int] = field(default_factory=set)
    """The numbers that RESTORE can be given, whether or not there is such a line."""
    pinned: set[int] = field(default_factory=set)
    """The lines that start a line under their own number."""
    whole: set[int] = field(default_factory=set)
    """The lines that cannot be split."""
    missing: set[int] = field(default_factory=set)
    """The numbers that a jump must go on failing to find."""
    stops: set[int] = field(default_factory=set)
    """The lines that end in STOP, if others may be joined to them. STOP shows its line's number,
    and CONT goes on at the next line, so each such STOP has to end a line of the same number."""
    reasons: list[str] = field(default_factory=list)
    """For the user: what the program does that limits packing."""
    closest: str = ""
    """The reason for `inspects`."""


def survey(
    code: Code, values: Values, dialect: Dialect, describe: Describe, joins_stops: bool
) -> Survey:
    """Without `joins_stops`, a STOP keeps all lines as they are."""
    found = Survey()
    addresses = Addresses(code, dialect)
    unknown = None
    for number, statements in code.items():
        for index, statement in enumerate(statements):
            if joins_stops and statement.token == keywords.STOP and index == len(statements) - 1:
                found.stops.add(number)
                continue
            addresses.advance(statement)
            _note_jumps(found, code, values, describe(number, index), statement)
            for what, inspects in _self_references(number, statement, values, addresses, dialect):
                if inspects > found.inspects:
                    found.inspects, found.renumber = inspects, False
                    place = describe(number, index)
                    found.closest = f"{place} uses {what}, so {_EFFECTS[inspects]}"
                    found.reasons.append(found.closest)
            if unknown is None and addresses.unknown is not None:
                unknown = describe(number, index)
    if found.inspects < Inspects.TEXT:
        _keep_data(found, code, addresses.read_past_string, describe)
        found.reasons += _doubts(code, unknown, found.inspects, dialect, describe)
    if found.inspects:
        found.whole.update(code)
        for number, statements in code.items():
            if found.inspects >= Inspects.TEXT or statements[0].token not in REMARKS:
                found.pinned.add(number)
    if not found.renumber:
        order = list(code)
        found.whole |= found.stops
        found.pinned |= found.stops
        reached = (bisect_left(order, value) for value in found.restores)
        found.pinned.update(order[at] for at in reached if at < len(order))
    found.reasons = list(dict.fromkeys(found.reasons))
    return found


def _note_jumps(
    found: Survey, code: Code, values: Values, place: str, statement: Statement
) -> None:
    restore = statement.token == keywords.RESTORE
    for start, end, line in targets(statement):
        possible = values.of(statement.operands[start:end]) if line is None else {line}
        what = f"{place} computes {'a RESTORE' if restore else 'a jump'}"
        if possible is None:
            lines = {n for n in code if not restore or code[n][-1].token == keywords.DATA}
            found.renumber = False
            found.pinned |= lines
            found.whole |= lines
            which = "each line with DATA" if restore else "every line"
            found.reasons.append(f"{what} that could go anywhere, so {which} keeps its number")
            continue
        lines = {value for value in possible if 0 <= value <= MAX_LINE_NUMBER}
        if line is None and lines:
            found.renumber = False
            found.reasons.append(f"{what}, so the numbering stays")
        if restore:
            found.restores |= lines
        else:
            (found.pinned if line is None else found.labels).update(lines & code.keys())
            found.missing |= lines - code.keys()


def _keep_data(found: Survey, code: Code, lines: set[int], describe: Describe) -> None:
    """Leave the DATA at the end of each of `lines`, and let nothing come in between."""
    for number, following in zip(code, [*list(code)[1:], None], strict=True):
        if number in lines and code[number][-1].token == keywords.DATA:
            found.renumber = False
            found.whole.add(number)
            found.pinned.update([number] if following is None else [number, following])
            cause = f"the DATA of {describe(number, len(code[number]) - 1)} may be read through ADR"
            found.reasons.append(f"{cause}, so that line and the numbering stay")


def _doubts(
    code: Code, unknown: str | None, inspects: Inspects, dialect: Dialect, describe: Describe
) -> Iterator[str]:
    """What packing may change, with no way to tell. `unknown` is the first such PEEK."""
    if unknown is not None:
        what = "the program's text" if inspects else "a line number or the program's text"
        verb = "PEEKs" if dialect is REVISION_C else "reads"
        yield (
            f"{unknown} {verb} an address that cannot be worked out;"
            f" if that holds {what}, the packed program may differ"
        )
    for number, statements in code.items():
        if dialect is REVISION_C and Statement(keywords.RUN) in statements:
            place = describe(number, statements.index(Statement(keywords.RUN)))
            yield (
                f"{place} has a RUN with no file name, which in Altirra BASIC may fail with"
                " one layout and not with another; run it with --strict or Atari's ROMs"
            )
            return


def _self_references(
    number: int, statement: Statement, values: Values, addresses: Addresses, dialect: Dialect
) -> Iterator[tuple[str, Inspects]]:
    """Each way in which the statement looks at the program itself, and how closely."""
    if statement.token in dialect.text_statements:
        return
    keyword, operands = dialect.keyword(statement.token), statement.operands
    if keyword in _STATEMENTS:
        yield keyword, _STATEMENTS[keyword]
    if any(operand.token == turbo_tokens.ERL for operand in operands):
        yield "ERL", Inspects.LINES
    for start, size, reads in accesses(statement):
        firsts = values.of(start) or addresses.follow(number, start, reads=reads)
        reach = addresses.last(number, start, size, reads=reads)
        if reach and len(firsts) > 1:
            firsts -= {0}  # `values` allows for that in every variable, but it is not meant
        for first in sorted(firsts):
            for address, inspects in _ADDRESSES.items():
                if first <= address <= first + reach:
                    yield f"address {address}", inspects
        ends = firsts | {first + reach for first in firsts}
        addresses.note_reach(ends)
        if addresses.leaves_line(ends):
            yield "ADR to reach beyond a line", Inspects.TEXT
