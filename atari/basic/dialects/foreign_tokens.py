"""Recognises a SAVE file of a descendant of Atari BASIC, by the tokens that this BASIC adds.

These BASICs share Atari BASIC's file format, and give the same free tokens different meanings. So a
token alone settles nothing. But what stands around it mostly does: a function needs its
parenthesis, and an operator needs a value before it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from atari.basic.dialects import keywords, tokens

FREE_OPERANDS = range(tokens.FUNCTIONS.stop, tokens.VARIABLE)
"""The operand tokens that Atari BASIC leaves unused."""


class AddedTokens(NamedTuple):
    """The tokens that one BASIC adds."""

    name: str
    statements: Mapping[int, str]
    """A word ends in ``+`` if it needs operands, and in ``?`` if it may have some."""
    operators: Mapping[int, str]
    """A function ends in ``()``, or in ``(`` if its token includes the parenthesis. What stands
    between two values starts with ``_``."""


def _numbered_from(first: int, words: str) -> dict[int, str]:
    return dict(enumerate(words.split(), start=first))


_TURBO = AddedTokens(
    "Turbo-BASIC XL",
    _numbered_from(
        0x38,
        "DPOKE+ MOVE+ -MOVE+ *F? REPEAT UNTIL+ WHILE+ WEND ELSE ENDIF BPUT+ BGET+ FILLTO+ DO LOOP"
        " EXIT? DIR? LOCK+ UNLOCK+ RENAME+ DELETE+ PAUSE+ TIME$=+ PROC+ EXEC+ ENDPROC FCOLOR+ *L?"
        " --? RENUM+ DEL+ DUMP? TRACE? TEXT+ BLOAD+ BRUN+ GO#+ #+ *B? PAINT+ CLS? DSOUND? CIRCLE+"
        " %PUT+ %GET+",
    ),
    _numbered_from(
        0x55,
        "DPEEK() _& _! INSTR() INKEY$ _EXOR HEX$() DEC() _DIV FRAC() TIME$ TIME _MOD _EXEC RND"
        " RAND() TRUNC() %0 %1 %2 %3 _GO# UINSTR() ERR ERL",
    ),
)
_BASIC_XL = AddedTokens(
    "BASIC XL/XE",
    _numbered_from(
        0x38,
        "WHILE+ ENDWHILE TRACEOFF TRACE ELSE ENDIF DPOKE+ LOMEM+ DEL+ RPUT+ RGET+ BPUT+ BGET+ TAB+"
        " CP ERASE+ PROTECT+ UNPROTECT+ DIR? RENAME+ MOVE+ MISSILE+ PMCLR+ PMCOLOR+ PMGRAPHICS+"
        " PMMOVE+ PMWIDTH+ SET+ LVAR? RENUM? FAST",
    )
    | dict.fromkeys(range(0x57, 0x68), "extension?"),
    _numbered_from(
        0x55,
        "USING _% _! _& _; BUMP( FIND( HEX$() RANDOM( DPEEK() SYS() VSTICK() HSTICK() PMADR() ERR()"
        " TAB() PEN() LEFT$( RIGHT$( MID$(",
    ),
)
_ALTIRRA = AddedTokens(
    "Altirra BASIC",
    {
        token: _BASIC_XL.statements[token]
        for token in (*range(0x3C, 0x40), 0x43, 0x44, *range(0x46, 0x52))
    },
    {
        token: _BASIC_XL.operators[token]
        for token in (0x56, 0x57, 0x58, 0x5A, 0x5C, 0x5E, *range(0x60, 0x64))
    },
)
KNOWN = _TURBO, _ALTIRRA, _BASIC_XL


def recognise(statements: Sequence[tuple[int, list[int]]]) -> list[str]:
    """The names of the BASICs in which all these statements make sense.

    Each statement is given as its keyword's token and its operands' tokens.
    """
    return [basic.name for basic in KNOWN if all(_fits(basic, *each) for each in statements)]


def _fits(basic: AddedTokens, keyword: int, operands: list[int]) -> bool:
    if keyword > keywords.ERROR:
        word = basic.statements.get(keyword)
        if word is None or not (word.endswith("?") or word.endswith("+") == bool(operands)):
            return False
        if word == "--?":  # a remark
            return True
    after_value = False
    for at, token in enumerate(operands):
        if token not in FREE_OPERANDS:
            is_constant = token <= tokens.STRING
            after_value = is_constant or token >= tokens.VARIABLE or token == tokens.CLOSE
            continue
        word = basic.operators.get(token)
        if word is None:
            return False
        is_called = operands[at + 1 : at + 2] == [tokens.FUNCTION_OPEN]
        if word.endswith("()") != is_called or word.startswith("_") != after_value:
            return False
        if word.endswith("(") and tokens.CLOSE not in operands[at:]:
            return False
        after_value = not word.startswith("_") and "(" not in word and word != "USING"
    return True
