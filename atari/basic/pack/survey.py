"""What a program can notice of its own layout, and so what packing has to leave alone."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from atari.basic.dialects import revision_c as grammar
from atari.basic.jumps import targets
from atari.basic.pack.addresses import Addresses
from atari.basic.pack.code import PEEK, RESTORE, Code
from atari.basic.pack.values import Values, outermost
from atari.basic.statements import DATA, KEYWORDS, RAW, Statement


class Sees(IntEnum):
    """How much of itself a program looks at. Each level includes those before it."""

    NOTHING = 0
    LINES = 1
    TEXT = 2
    VARIABLES = 3


_STATEMENTS = {
    **dict.fromkeys(("STOP", "CONT"), Sees.LINES),
    **dict.fromkeys(("LIST", "ENTER"), Sees.TEXT),
}
_ADDRESSES = {
    **dict.fromkeys(range(130, 136), Sees.VARIABLES),  # the tables of names and values
    **dict.fromkeys(range(136, 142), Sees.TEXT),  # the first line, the current one, and their end
    **dict.fromkeys(range(182, 185), Sees.LINES),  # where READ has got to
    **dict.fromkeys((186, 187), Sees.LINES),  # the line of the last error
    842: Sees.TEXT,  # makes the editor enter lines from the screen
}
_EFFECTS = {
    Sees.LINES: "no lines can be joined",
    Sees.TEXT: "it can only be abbreviated",
    Sees.VARIABLES: "it can only be abbreviated",
}
_COMMA = 0x12


@dataclass
class Survey:
    sees: Sees = Sees.NOTHING
    renumber: bool = True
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
    reasons: list[str] = field(default_factory=list)


def survey(code: Code, values: Values) -> Survey:
    found = Survey()
    addresses = Addresses(code)
    for number, statements in code.items():
        for statement in statements:
            addresses.advance(statement)
            _jumps(found, code, values, number, statement)
            for what, sees in _looks(number, statement, values, addresses):
                if sees > found.sees:
                    found.sees, found.renumber = sees, False
                    found.reasons.append(f"line {number} uses {what}, so {_EFFECTS[sees]}")
    if found.sees < Sees.TEXT:
        _keep_data(found, code, addresses.read_on)
        found.reasons += _doubts(code, addresses, found.sees)
    if found.sees:
        found.whole.update(code)
        for number, statements in code.items():
            if found.sees >= Sees.TEXT or statements[0].token != grammar.REM:
                found.pinned.add(number)
    if not found.renumber:
        order = list(code)
        reached = (bisect_left(order, value) for value in found.restores)
        found.pinned.update(order[at] for at in reached if at < len(order))
    found.reasons = list(dict.fromkeys(found.reasons))
    return found


def _jumps(found: Survey, code: Code, values: Values, number: int, statement: Statement) -> None:
    restore = statement.token == RESTORE
    for start, end, line in targets(statement):
        possible = values.of(statement.operands[start:end]) if line is None else {line}
        what = f"line {number} computes {'a RESTORE' if restore else 'a jump'}"
        if possible is None:
            lines = {n for n in code if not restore or code[n][-1].token == DATA}
            found.renumber = False
            found.pinned |= lines
            found.whole |= lines
            which = "each line with DATA" if restore else "every line"
            found.reasons.append(f"{what} that could go anywhere, so {which} keeps its number")
            continue
        lines = {value for value in possible if 0 <= value <= grammar.MAX_LINE_NUMBER}
        if line is None and lines:
            found.renumber = False
            found.reasons.append(f"{what}, so the numbering stays")
        if restore:
            found.restores |= lines
        else:
            (found.pinned if line is None else found.labels).update(lines & code.keys())
            found.missing |= lines - code.keys()


def _keep_data(found: Survey, code: Code, lines: set[int]) -> None:
    """Leave the DATA at the end of each of `lines`, and let nothing come in between."""
    for number, following in zip(code, [*list(code)[1:], None], strict=True):
        if number in lines and code[number][-1].token == DATA:
            found.renumber = False
            found.whole.add(number)
            found.pinned.update([number] if following is None else [number, following])
            cause = f"the DATA of line {number} may be read through ADR"
            found.reasons.append(f"{cause}, so that line and the numbering stay")


def _doubts(code: Code, addresses: Addresses, sees: Sees) -> Iterator[str]:
    """What packing may change, with no way to tell."""
    if addresses.unknown is not None:
        what = "the program's text" if sees else "a line number or the program's text"
        yield (
            f"line {addresses.unknown} PEEKs an address that cannot be worked out;"
            f" if that holds {what}, the packed program may differ"
        )
    for number, statements in code.items():
        if Statement(KEYWORDS["RUN"]) in statements:
            yield (
                f"line {number} has a RUN with no file name, which in Altirra BASIC may fail with"
                " one layout and not with another; run it with --strict or Atari's ROMs"
            )
            return


def _looks(
    number: int, statement: Statement, values: Values, addresses: Addresses
) -> Iterator[tuple[str, Sees]]:
    if statement.token in RAW:
        return
    keyword, operands = grammar.STATEMENTS[statement.token][0], statement.operands
    if keyword in _STATEMENTS:
        yield keyword, _STATEMENTS[keyword]
    starts = [at + 2 for at, operand in enumerate(operands) if operand.token == PEEK]
    for start in starts + [0] * (statement.token == KEYWORDS["POKE"]):
        outer = list(outermost(operands[start:]))
        end = next((at for at, token in outer if token == _COMMA), outer[-1][0] if outer else 0)
        expression = operands[start : start + end]
        possible = values.of(expression) or addresses.follow(number, expression, reads=start > 0)
        for address in sorted(possible):
            if address in _ADDRESSES:
                yield f"address {address}", _ADDRESSES[address]
        if addresses.leaves_line(possible):
            yield "ADR to reach beyond a line", Sees.TEXT
