"""Turbo-BASIC XL 1.5, as what it adds to revision C's tables and what it changes in them."""

import re

from atari.basic.dialects import keywords, revision_c, tokens
from atari.basic.dialects import turbo_tokens as added
from atari.basic.dialects.revision_c import REVISION_C

_TRIPLE = "expr ',' expr ',' expr end"
_SOUND = "end | expr ',' expr ',' expr ',' expr end"
_TRANSFER = "channel ',' pair end"
_INPUT = "source names end"
_OUTPUT = "device exprs end"
_PLACE = "end | expr end | '#' LABEL end"

_CHANGED_FORMS = {
    keywords.INPUT: _INPUT,
    keywords.LIST: "str ',' lines | str end | lines | end",
    keywords.IF: "expr 'THEN' consequence end | expr end",
    keywords.TRAP: "expr end | '#' LABEL end",
    keywords.CLOSE: "channel end | end",
    keywords.STATUS: "channel gap NAME end",
    keywords.NOTE: "channel ',' NAME ',' NAME end",
    keywords.POINT: _TRANSFER,
    keywords.ON: "expr jump exprs end | expr call_label labels end",
    keywords.RESTORE: _PLACE,
    keywords.GET: _INPUT,
    keywords.PUT: _OUTPUT,
    keywords.SOUND: _SOUND,
}

STATEMENTS = {
    token: (word, _CHANGED_FORMS.get(token, form))
    for token, (word, form) in REVISION_C.statements.items()
} | {
    added.DPOKE: ("DPOKE", "pair end"),
    added.MOVE: ("MOVE", _TRIPLE),
    added.MOVE_DOWN: ("-MOVE", _TRIPLE),
    added.FOR_MODE: ("*F", "switch end"),
    added.REPEAT: ("REPEAT", "end"),
    added.UNTIL: ("UNTIL", "expr end"),
    added.WHILE: ("WHILE", "expr end"),
    added.WEND: ("WEND", "end"),
    added.ELSE: ("ELSE", "end"),
    added.ENDIF: ("ENDIF", "end"),
    added.BPUT: ("BPUT", _TRANSFER),
    added.BGET: ("BGET", _TRANSFER),
    added.FILLTO: ("FILLTO", "pair end"),
    added.DO: ("DO", "end"),
    added.LOOP: ("LOOP", "end"),
    added.EXIT: ("EXIT", _PLACE),
    added.DIR: ("DIR", "file end | end"),
    added.LOCK: ("LOCK", "file end"),
    added.UNLOCK: ("UNLOCK", "file end"),
    added.RENAME: ("RENAME", "file end"),
    added.DELETE: ("DELETE", "file end"),
    added.PAUSE: ("PAUSE", "expr end"),
    added.SET_TIME: ("TIME$=", "str end"),
    added.PROC: ("PROC", "LABEL end"),
    added.EXEC: ("EXEC", "LABEL end"),
    added.ENDPROC: ("ENDPROC", "end"),
    added.FCOLOR: ("FCOLOR", "expr end"),
    added.LIST_MODE: ("*L", "switch end"),
    added.DIVIDER: ("--", "TEXT"),
    added.RENUM: ("RENUM", _TRIPLE),
    added.DEL: ("DEL", "pair end"),
    added.DUMP: ("DUMP", "file end | end"),
    added.TRACE: ("TRACE", "switch end"),
    added.TEXT: ("TEXT", "pair ',' item end"),
    added.BLOAD: ("BLOAD", "file end"),
    added.BRUN: ("BRUN", "file end"),
    added.GO_LABEL: ("GO#", "LABEL end"),
    added.LABEL: ("#", "LABEL end"),
    added.BREAK_MODE: ("*B", "switch end"),
    added.PAINT: ("PAINT", "pair end"),
    added.CLS: ("CLS", "channel end | end"),
    added.DSOUND: ("DSOUND", _SOUND),
    added.CIRCLE: ("CIRCLE", f"expr ',' {_TRIPLE} | {_TRIPLE}"),
    added.PUT_NUMBER: ("%PUT", _OUTPUT),
    added.GET_NUMBER: ("%GET", _INPUT),
}

# The nesting is the interpreter's own, since it decides when the syntax stack overflows.
RULES = revision_c.RULES | {
    "expr": "'(' expr ')' more_terms | unary expr | atom more_terms",
    "binary": revision_c.RULES["binary"] + " | '&' | '!' | 'EXOR' | 'DIV' | 'MOD'",
    "atom": "call | variable | NUMBER | HEX | comparison",
    "call": "search | bare | usr | of_number number_argument | of_string string_argument"
    " | 'RND'BARE_RND",
    "search": "of_strings '('FUNCTION_OPEN str ','INNER_COMMA str second ')'",
    "of_strings": "'INSTR' | 'UINSTR'",
    "bare": "'TIME' | '%0' | '%1' | '%2' | '%3' | 'ERR' | 'ERL'",
    "of_number": revision_c.RULES["of_number"] + " | 'DPEEK' | 'FRAC' | 'RAND' | 'TRUNC'",
    "of_string": revision_c.RULES["of_string"] + " | 'DEC'",
    "variable": "NUMERIC subscripts",
    "subscripts": "'('ARRAY_OPEN expr second ')' |",
    "str": "bare_string | string_call | substring | STRING",
    "bare_string": "'INKEY$' | 'TIME$'",
    "to_string": revision_c.RULES["to_string"] + " | 'HEX$'",
    "consequence": "NUMBER | HEX | STATEMENT",
    "lines": "expr end | pair end | expr ',' end",
    "call_label": "'EXEC' | 'GO#'",
    "labels": "LABEL more_labels",
    "more_labels": "',' labels |",
    "switch": "'-'SUBTRACT | '+'ADD |",
    "source": "channel gap | STRING gap |",
    "more_names": "',' names | ',' |",
    "sizes": "size more_sizes",
    "size": "NUMERIC '('DIM_ARRAY_OPEN expr second ')' | NAME$ '('DIM_STRING_OPEN expr ')'",
    "more_sizes": "',' sizes | ',' |",
}

OPERATORS = revision_c.OPERATORS | {
    added.DPEEK: "DPEEK",
    added.BIT_AND: "&",
    added.BIT_OR: "!",
    added.INSTR: "INSTR",
    added.INKEY: "INKEY$",
    added.EXOR: "EXOR",
    added.HEX: "HEX$",
    added.DEC: "DEC",
    added.DIV: "DIV",
    added.FRAC: "FRAC",
    added.TIME_TEXT: "TIME$",
    added.TIME: "TIME",
    added.MOD: "MOD",
    added.ON_EXEC: "EXEC",
    added.BARE_RND: "RND",
    added.RAND: "RAND",
    added.TRUNC: "TRUNC",
    **{token: f"%{value}" for value, token in enumerate(added.SMALL_CONSTANTS)},
    added.ON_GO_LABEL: "GO#",
    added.UINSTR: "UINSTR",
    added.ERR: "ERR",
    added.ERL: "ERL",
}

_PRECEDENCE = {
    tokens.OR: 1,
    tokens.AND: 2,
    **dict.fromkeys(tokens.COMPARISONS, 4),
    **dict.fromkeys((tokens.ADD, tokens.SUBTRACT), 5),
    **dict.fromkeys((tokens.MULTIPLY, tokens.DIVIDE, added.DIV, added.MOD), 6),
    **dict.fromkeys((added.BIT_AND, added.BIT_OR, added.EXOR), 7),
    tokens.POWER: 8,
}

TURBO = REVISION_C._replace(
    name="Turbo-BASIC XL",
    key="turbo",
    statements=STATEMENTS,
    text_statements=REVISION_C.text_statements | {added.DIVIDER},
    operators=OPERATORS,
    word_operators=REVISION_C.word_operators
    | {added.EXOR, added.DIV, added.MOD, added.ON_EXEC, added.ON_GO_LABEL},
    number_tokens=frozenset({tokens.NUMBER, tokens.HEXADECIMAL}),
    token_names={**tokens.BY_NAME, "BARE_RND": added.BARE_RND},
    rules=RULES,
    precedence=_PRECEDENCE,
    not_precedence=3,
    variable_name=re.compile(rb"[A-Z_][A-Z0-9_]*[$(]?"),
    max_variables=256,
    free_memory=34037,
    blocks={
        keywords.FOR: keywords.NEXT,
        keywords.IF: added.ENDIF,
        added.WHILE: added.WEND,
        added.REPEAT: added.UNTIL,
        added.DO: added.LOOP,
        added.PROC: added.ENDPROC,
    },
    line_starters=frozenset({added.PROC, added.LABEL}),
    longer_keywords=frozenset({added.ENDIF, added.ENDPROC}),
    mends_case=True,
    doubles_quotes=True,
    listed_operators={tokens.NOT: "NOT "},
)
"""Turbo-BASIC XL 1.5."""
