"""The tokens that other BASICs add, and which of those BASICs saved a file.

They share Atari BASIC's file format, and give the same free tokens different meanings. So a token
alone settles nothing, but the company that it keeps mostly does.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from atari.basic.dialects import revision_c as grammar
from atari.basic.statements import ERROR, HEXADECIMAL, Statement

_CALL, _CLOSE = 0x3A, 0x2C


class Dialect(NamedTuple):
    name: str
    statements: Mapping[int, str]
    """A word ends in ``+`` if it needs operands, and in ``?`` if it may have some."""
    operators: Mapping[int, str]
    """A function ends in ``()``, or in ``(`` if its token includes the parenthesis. What stands
    between two values starts with ``_``."""


def _from(first: int, words: str) -> dict[int, str]:
    return dict(enumerate(words.split(), start=first))


_TURBO = Dialect(
    "Turbo-BASIC XL",
    _from(
        0x38,
        "DPOKE+ MOVE+ -MOVE+ *F? REPEAT UNTIL+ WHILE+ WEND ELSE ENDIF BPUT+ BGET+ FILLTO+ DO LOOP"
        " EXIT? DIR? LOCK+ UNLOCK+ RENAME+ DELETE+ PAUSE+ TIME$=+ PROC+ EXEC+ ENDPROC FCOLOR+ *L?"
        " --? RENUM+ DEL+ DUMP? TRACE? TEXT+ BLOAD+ BRUN+ GO#+ #+ *B? PAINT+ CLS? DSOUND? CIRCLE+"
        " %PUT+ %GET+",
    ),
    _from(
        0x55,
        "DPEEK() _& _! INSTR() INKEY$ _EXOR HEX$() DEC() _DIV FRAC() TIME$ TIME _MOD _EXEC RND"
        " RAND() TRUNC() %0 %1 %2 %3 _GO# UINSTR() ERR ERL",
    ),
)
_OSS = Dialect(
    "BASIC XL/XE",
    _from(
        0x38,
        "WHILE+ ENDWHILE TRACEOFF TRACE ELSE ENDIF DPOKE+ LOMEM+ DEL+ RPUT+ RGET+ BPUT+ BGET+ TAB+"
        " CP ERASE+ PROTECT+ UNPROTECT+ DIR? RENAME+ MOVE+ MISSILE+ PMCLR+ PMCOLOR+ PMGRAPHICS+"
        " PMMOVE+ PMWIDTH+ SET+ LVAR? RENUM? FAST",
    )
    | dict.fromkeys(range(0x57, 0x68), "extension?"),
    _from(
        0x55,
        "USING _% _! _& _; BUMP( FIND( HEX$() RANDOM( DPEEK() SYS() VSTICK() HSTICK() PMADR() ERR()"
        " TAB() PEN() LEFT$( RIGHT$( MID$(",
    ),
)
_ALTIRRA = Dialect(
    "Altirra BASIC",
    {
        token: _OSS.statements[token]
        for token in (*range(0x3C, 0x40), 0x43, 0x44, *range(0x46, 0x52))
    },
    {
        token: _OSS.operators[token]
        for token in (0x56, 0x57, 0x58, 0x5A, 0x5C, 0x5E, *range(0x60, 0x64))
    },
)
DIALECTS = _TURBO, _ALTIRRA, _OSS


def dialects(statements: Sequence[Statement]) -> list[Dialect]:
    """Those in which every added token makes sense."""
    return [d for d in DIALECTS if all(all(_fits(d, statement)) for statement in statements)]


def is_extended(statement: Statement) -> bool:
    return statement.token > ERROR or any(
        token == HEXADECIMAL or max(grammar.OPERATORS) < token < grammar.VARIABLE
        for token, _ in statement.operands
    )


def _fits(dialect: Dialect, statement: Statement) -> Iterator[bool]:
    tokens = [operand.token for operand in statement.operands]
    if statement.token > ERROR:
        word = dialect.statements.get(statement.token)
        yield word is not None and (word[-1] == "?" or (word[-1] == "+") == bool(tokens))
        if word == "--?":  # a remark
            return
    after_value = False
    for at, token in enumerate(tokens):
        if max(grammar.OPERATORS) < token < grammar.VARIABLE:
            word = dialect.operators.get(token)
            if word is None:
                yield False
                return
            yield word.endswith("()") == (tokens[at + 1 : at + 2] == [_CALL])
            yield word.startswith("_") == after_value
            yield not word.endswith("(") or _CLOSE in tokens[at:]
            after_value = not word.startswith("_") and "(" not in word and word != "USING"
        else:
            after_value = token <= grammar.STRING or token >= grammar.VARIABLE or token == _CLOSE
