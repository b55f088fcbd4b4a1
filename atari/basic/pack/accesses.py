"""The places at which a statement reads or writes memory by its address."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.pack.code import MOVES, constant
from atari.basic.pack.values import outermost
from atari.basic.statements import Operand, Statement

_BYTE, _WORD = (constant(1),), (constant(2),)
_PEEKS = {tokens.PEEK: _BYTE, turbo_tokens.DPEEK: _WORD}
_POKES = {keywords.POKE: _BYTE, turbo_tokens.DPOKE: _WORD}


class Access(NamedTuple):
    """The expressions for the first address and for the number of bytes."""

    start: Sequence[Operand]
    size: Sequence[Operand]
    reads: bool


def accesses(statement: Statement) -> Iterator[Access]:
    token, operands, _ = statement
    for at, operand in enumerate(operands):
        if operand.token in _PEEKS:
            yield Access(_arguments(operands[at + 2 :])[0], _PEEKS[operand.token], reads=True)
    if token in _POKES:
        yield Access(_arguments(operands)[0], _POKES[token], reads=False)
    elif token in (*MOVES, turbo_tokens.BPUT, turbo_tokens.BGET):
        first, second, *rest = *_arguments(operands), (), ()
        if token in MOVES:
            yield Access(first, rest[0], reads=True)
        yield Access(second, rest[0], reads=token == turbo_tokens.BPUT)


def _arguments(operands: Sequence[Operand]) -> list[Sequence[Operand]]:
    """What stands between the commas, up to the end or to a parenthesis that closes too many."""
    found, start = [], 0
    for at, token in outermost(operands):
        if token in (tokens.COMMA, tokens.CLOSE):
            found.append(operands[start:at])
            start = at + 1
    return [*found, operands[start:]]
