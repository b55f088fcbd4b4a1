"""The likely cause of a syntax error in Turbo-BASIC XL, for the mistakes that only it invites."""

import re

from atari.basic.parse.parser import Parser

_BY_STATEMENT = (
    (r"GO +#", "GO# is one word, with no space in it"),
    (r"TIME\$ +=", "TIME$= is one word, with no space in it"),
    (r"END +(IF|PROC)\b", r"END\1 is one word, with no space in it"),
    (r"GO ?TO *#", "GO# jumps to a label"),
    (r"GOSUB *#", "GOSUB takes a line number, and EXEC calls a procedure"),
    (r"(EXEC|GO#) *\d", r"\1 takes a name, and not a line number"),
    (r"(PROC|EXEC) +\w+ *[(,]", "a procedure has no parameters"),
    (r"(DO|LOOP) +(WHILE|UNTIL)\b", "write WHILE and WEND, or REPEAT and UNTIL"),
    (r"(ELSE|REPEAT|DO) +[^ :]", r"put a colon after \1"),
)
"""How a faulty statement starts, and the hint for it."""


def hint(parser: Parser, start: int, at: int, wanted: list[str]) -> str | None:
    """A hint for the statement at `start`, which fails at `at` for want of one of `wanted`."""
    code = parser.code.decode("latin-1")
    before, after = code[start:at], code[at:]
    for pattern, text in _BY_STATEMENT:
        if found := re.match(pattern, code[start:]):
            return found.expand(text)
    if found := re.search(r"(?<![\w$])\$[0-9A-F]+$", before):
        if re.match("[0-9A-F]", after):
            return "a hexadecimal constant goes up to $FFFF"
        if re.search("[A-F]$", found[0]) and re.match("[G-Z]", after):
            return f"{found[0]} took a letter of the next word, so put a space before that word"
    if "HEX" in wanted and after.startswith("$") and not before[-1:].isalnum():
        return "$ needs hexadecimal digits after it"
    if "%0" in wanted and re.match(r"%\d", after):
        return "only %0 to %3 exist"
    if re.match(r"%[0-3]", after) and code[:at].rstrip().endswith("THEN"):
        return "a line number after THEN cannot be written with %"
    if (found := re.search(r"(?<!\w)(TIME|ERR|ERL|RND)$", before)) and re.match(r"\w", after):
        return f"{found[1]} is a function, so no name in an expression can start with it"
    if re.search(r"(INKEY\$|TIME\$|\bTIME|\bERR|\bERL) *$", before) and after.startswith("("):
        return "this function takes no parentheses"
    if after.startswith("ELSE"):
        return "ELSE is a statement of a block IF, as in IF A:B=1:ELSE:B=2:ENDIF"
    return None
