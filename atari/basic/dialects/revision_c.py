"""Atari BASIC revision C as data: its words, their tokens, and its syntax.

A form lists alternatives between ``|``. The first that matches is final, and an empty one always
matches. Its items are:

    rule       another rule
    'TO'       a word of `OPERATORS`, stored as its token
    '('38      the same, but stored as the token $38
    NAME       a plain numeric variable; ARRAY and NAME$ are the other two kinds
    NUMBER     a constant; STRING is one in quotes
    TEXT       the rest of the line, as it stands
    STATEMENT  ends this statement at once, so that the next follows without a colon
"""

STATEMENTS = (
    ("REM", "TEXT"),
    ("DATA", "TEXT"),
    ("INPUT", "device names end"),
    ("COLOR", "expr end"),
    ("LIST", "str end | str ',' range end | range end"),
    ("ENTER", "file end"),
    ("LET", ASSIGNMENT := "variable '='2D expr end | substring '='2E str end"),
    ("IF", "expr 'THEN' consequence end"),
    ("FOR", "NAME '='2D expr 'TO' expr step end"),
    ("NEXT", "NAME end"),
    ("GOTO", "expr end"),
    ("GO TO", "expr end"),
    ("GOSUB", "expr end"),
    ("TRAP", "expr end"),
    ("BYE", "end"),
    ("CONT", "end"),
    ("COM", "sizes end"),
    ("CLOSE", "channel end"),
    ("CLR", "end"),
    ("DEG", "end"),
    ("DIM", "sizes end"),
    ("END", "end"),
    ("NEW", "end"),
    ("OPEN", "channel ',' pair ',' file end"),
    ("LOAD", "file end"),
    ("SAVE", "file end"),
    ("STATUS", "channel ',' variable end"),
    ("NOTE", "channel ',' variable ',' variable end"),
    ("POINT", "channel ',' variable ',' variable end"),
    ("XIO", "expr ',' channel ',' pair ',' file end"),
    ("ON", "expr jump exprs end"),
    ("POKE", "pair end"),
    ("PRINT", OUTPUT := "channel end | device output end"),
    ("RAD", "end"),
    ("READ", "names end"),
    ("RESTORE", "expr end | end"),
    ("RETURN", "end"),
    ("RUN", "file end | end"),
    ("STOP", "end"),
    ("POP", "end"),
    ("?", OUTPUT),
    ("GET", "channel ',' NAME end"),
    ("PUT", "channel ',' expr end"),
    ("GRAPHICS", "expr end"),
    ("PLOT", "pair end"),
    ("POSITION", "pair end"),
    ("DOS", "end"),
    ("DRAWTO", "pair end"),
    ("SETCOLOR", "expr ',' expr ',' expr end"),
    ("LOCATE", "pair ',' NAME end"),
    ("SOUND", "expr ',' expr ',' expr ',' expr end"),
    ("LPRINT", "output end"),
    ("CSAVE", "end"),
    ("CLOAD", "end"),
    ("", ASSIGNMENT),
)
"""Keyword and form, in the order in which they are tried. The index is the token."""

# The nesting is revision C's own, since it decides when the syntax stack overflows.
RULES = {
    "end": "':' | '\x1b'",
    "expr": "unary term | term",
    "unary": "'+'35 | '-'36 | 'NOT'",
    "term": "'(' expr ')' more_terms | atom more_terms",
    "more_terms": "binary expr |",
    "binary": "'<=' | '<>' | '>=' | '<' | '>' | '=' | '^' | '*' | '+' | '-' | '/' | 'OR' | 'AND'",
    "atom": "call | variable | NUMBER | comparison",
    "call": "of_number number_argument | of_string string_argument | usr",
    "of_number": "'ATN' | 'COS' | 'PEEK' | 'SIN' | 'RND' | 'FRE' | 'EXP' | 'LOG' | 'CLOG' | 'SQR'"
    " | 'SGN' | 'ABS' | 'INT' | 'PADDLE' | 'STICK' | 'PTRIG' | 'STRIG'",
    "of_string": "'ASC' | 'VAL' | 'LEN' | 'ADR'",
    "number_argument": "'('3A expr ')'",
    "string_argument": "'('3A str ')'",
    "usr": "'USR' '('3A arguments ')'",
    "arguments": "expr more_arguments",
    "more_arguments": "','3C arguments |",
    "variable": "NAME | ARRAY subscripts",
    "subscripts": "'('38 expr second ')'",
    "second": "','3C expr |",
    "comparison": "str compare str",
    "compare": "'<='2F | '<>'30 | '>='31 | '<'32 | '>'33 | '='34",
    "str": "string_call | substring | STRING",
    "string_call": "to_string number_argument",
    "to_string": "'STR$' | 'CHR$'",
    "substring": "NAME$ bounds",
    "bounds": "'('37 expr second ')' |",
    "file": "str",
    "pair": "expr ',' expr",
    "exprs": "expr more_exprs",
    "more_exprs": "',' exprs |",
    "range": "expr last |",
    "last": "',' expr |",
    "consequence": "NUMBER | STATEMENT",
    "step": "'STEP' expr |",
    "jump": "'GOTO' | 'GOSUB'",
    "channel": "'#' expr",
    "device": "channel ',' | channel ';' |",
    "names": "name more_names",
    "name": "NAME | NAME$",
    "more_names": "',' names |",
    "sizes": "size more_sizes |",
    "size": "ARRAY '('39 expr second ')' | NAME$ '('3B expr ')'",
    "more_sizes": "',' sizes |",
    "output": "items | gaps rest |",
    "items": "item more_items",
    "item": "expr | str",
    "more_items": "gaps rest |",
    "rest": "items |",
    "gaps": "gap more_gaps",
    "gap": "',' | ';'",
    "more_gaps": "gaps |",
}

# fmt: off
OPERATORS = dict(enumerate((
    # Words are compared without bit 7, which makes ESC of the line end.
    ",", "$", ":", ";", "\x1b", "GOTO", "GOSUB", "TO", "STEP", "THEN", "#",
    "<=", "<>", ">=", "<", ">", "=", "^", "*", "+", "-", "/", "NOT", "OR", "AND", "(", ")",
    "=", "=",  # assignment to a number, and to a string
    "<=", "<>", ">=", "<", ">", "=",  # between strings
    "+", "-",  # unary
    "(", "(", "(", "(", "(",  # substring, array, DIM array, function, DIM string
    ",",  # inside parentheses
    "STR$", "CHR$", "USR", "ASC", "VAL", "LEN", "ADR", "ATN", "COS", "PEEK", "SIN", "RND",
    "FRE", "EXP", "LOG", "CLOG", "SQR", "SGN", "ABS", "INT", "PADDLE", "STICK", "PTRIG", "STRIG",
), start=0x12))
"""The spelling of each operand token."""
# fmt: on

WORD_OPERATORS = frozenset((*range(0x17, 0x1C), *range(0x28, 0x2B)))
"""GOTO, GOSUB, TO, STEP, THEN, NOT, OR and AND."""
UNARY = 0x28, 0x35, 0x36
"""NOT, plus and minus."""
ARRAY_PARENTHESES = 0x38, 0x39
"""These have no text of their own, since an array's name ends in its parenthesis."""

NUMBER, STRING, VARIABLE = 0x0E, 0x0F, 0x80
"""The other operand tokens: before six bytes; before a length and text; plus an index."""

REM, IMPLIED_LET = 0x00, 0x36

MAX_LINE_NUMBER = 32767
MAX_LINE_SIZE = 255
MAX_VARIABLES = 128
MAX_TYPED_LENGTH = 254
MAX_TYPED_DEPTH = 63
