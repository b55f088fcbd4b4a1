"""Tells which BASIC a listing is in, by the words in the lines that were refused.

Each distinct word is a vote for every BASIC that has it, and the most votes win.
"""

import re
import shlex
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from atari.basic.dialects.dialect import Dialect
from atari.listing import SourceLine
from atari.listing.notations import LITERAL

_TURBO, _XL, _ALTIRRA, _FAST = "Turbo-BASIC XL", "BASIC XL/XE", "Altirra BASIC", "FastBasic"

_STATEMENTS = {
    _TURBO: """DPOKE MOVE -MOVE *F *B *L REPEAT UNTIL WHILE WEND ELSE ENDIF BPUT BGET FILLTO DO LOOP
        EXIT DIR LOCK UNLOCK RENAME DELETE PAUSE TIME$ PROC EXEC ENDPROC FCOLOR -- RENUM DEL DUMP
        TRACE TEXT BLOAD BRUN GO# PAINT CLS DSOUND CIRCLE %PUT %GET""",
    _XL: """WHILE ENDWHILE TRACEOFF TRACE ELSE ENDIF DPOKE LOMEM DEL RPUT RGET BPUT BGET TAB CP
        ERASE PROTECT UNPROTECT DIR RENAME MOVE MISSILE PMCLR PMCOLOR PMGRAPHICS PMMOVE PMWIDTH
        SET LVAR RENUM FAST NUM LOCAL PROCEDURE CALL EXIT SORTUP SORTDOWN EXTEND HITCLR INVERSE
        NORMAL BLOAD BSAVE""",
    _ALTIRRA: """ELSE ENDIF DPOKE LOMEM BPUT BGET CP ERASE PROTECT UNPROTECT DIR RENAME MOVE MISSILE
        PMCLR PMCOLOR PMGRAPHICS PMMOVE""",
    _FAST: """DPOKE MOVE -MOVE REPEAT UNTIL WHILE WEND ELSE ELIF ENDIF BPUT BGET FILLTO DO LOOP EXIT
        PAUSE PROC EXEC ENDPROC FCOLOR CLS INC DEC MSET PMGRAPHICS PMHPOS DLI TIMER""",
}
_ABBREVIATIONS = {
    _TURBO: "DP. M. REP. U. W. WE. EL. END. PA. PAI. EX. ENDP.",
    _FAST: "M. U. W. WE. EL. ELI. PA. EX. EXE. ENDP. MS. PMG. PM. BG. BP. DL. DLIS.",
}
_OPERANDS = {
    _TURBO: r"(?<![A-Z])(?:MOD|DIV|EXOR|INKEY\$|TIME\$|(?:RAND|INSTR|FRAC|TRUNC|DPEEK)(?=\())"
    r"|\bRND(?! *\()|%[0-3]\b|[&!]|(?<![A-Z0-9])\$[0-9A-F]+|(?<=[A-Z])_|HEX\$",
    _XL: r"\b(?:USING|(?:RANDOM|FIND|BUMP|[HV]STICK|PMADR|DPEEK|SYS)(?=\())|[&!%]|HEX\$"
    r"|(?<![A-Z0-9])\$[0-9A-F]+",
    _ALTIRRA: r"\b(?:BUMP|[HV]STICK|PMADR|DPEEK)(?=\()|[&!%]|(?<![A-Z0-9])\$[0-9A-F]+|HEX\$",
    _FAST: r"(?<![A-Z])(?:MOD|EXOR|(?:RAND|DPEEK|PMADR|KEY)(?=\())|\b(?:BYTE|WORD)\b|[&!]"
    r"|(?<=[A-Z])[_%]|(?<![A-Z0-9])\$[0-9A-F]+",
}
_FIRST_WORD = re.compile(r"(?:^[ \d]*+|:|THEN) *+([-*%]?[A-Z]+[.$#]?|--)(?![A-Z0-9]* *=)")

WORDS = frozenset(word for words in _STATEMENTS.values() for word in words.split())
"""The statements that only other dialects have."""


class Guess(NamedTuple):
    """The first line that shows another dialect, those that fit, and a clause that names them."""

    line: SourceLine
    dialects: list[str]
    clause: str


def recognise(refused: Iterable[SourceLine], numbered: bool, tried: Dialect) -> Guess | None:
    """Which other dialect the lines that `tried` refused are in, if any.

    `numbered` says whether the listing has line numbers.
    """
    known = {
        dialect: {*words.split(), *_ABBREVIATIONS.get(dialect, "").split()}
        for dialect, words in _STATEMENTS.items()
        # FastBasic has no line numbers, and only Turbo-BASIC XL is also written without them.
        if dialect == _TURBO or numbered != (dialect == _FAST)
    }
    signs: dict[tuple[str, str], SourceLine] = {}
    for line in refused:
        code = LITERAL.sub('""', line.code.upper().decode("latin-1"))
        starts = _FIRST_WORD.findall(code)
        for dialect, words in known.items():
            found = [word for word in starts if word in words]
            for word in found + re.findall(_OPERANDS[dialect], code):
                signs.setdefault((dialect, word), line)
    votes = Counter(dialect for dialect, _ in signs)
    best = [dialect for dialect in known if votes[dialect] == max(votes.values(), default=1)]
    if not best or tried.name in best:
        return None
    shown = {word: line for (dialect, word), line in signs.items() if dialect == best[0]}
    first = next(iter(shown.values()))
    compiling = (
        f"; compile FastBasic with `fastbasic {shlex.quote(first.file)}`, and give pyatari the XEX"
    )
    clause = f"this looks like {' or '.join(best)} ({', '.join(list(shown)[:4])})"
    if _TURBO not in best:
        clause += f", which is not read{compiling if _FAST in best else ''}"
    return Guess(first, best, clause)
