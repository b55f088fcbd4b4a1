"""Says why a statement does not parse, in the terms of the person who wrote it.

The statement is parsed again, this time noting each terminal that was looked for in vain. The fault
is at the furthest of those places, and what was looked for there is what was expected. A hint is
added for the common mistakes that this alone would not explain.
"""

import re

from atari.basic import numbers
from atari.basic.dialects import Dialect, keywords
from atari.basic.parse import turbo_hints
from atari.basic.parse.linker import Item
from atari.basic.parse.parser import Parser

_TERMINALS = {
    "NAME": "a numeric variable",
    "ARRAY": "an array",
    "NAME$": "a string variable",
    "NUMERIC": "an array",
    "LABEL": "the name of a label or procedure",
    "NUMBER": "a number",
    "STRING": "a string",
    "\x1b": "the end of the line",
}


def _words(dialect: Dialect, *names: str) -> set[str]:
    """The operators and functions that these rules spell out."""
    return {word for name in names for word in dialect.rules.get(name, "").split("'")[1::2]}


def explain(parser: Parser, start: int) -> tuple[int, str]:
    """The place and the cause of the fault in the statement that begins at `start`."""
    token, operands = parser.keyword(start)
    if token in parser.dialect.line_starters and parser.operands(token, operands):
        return start, f"{parser.dialect.keyword(token)} must be the first statement of its line"
    misses: list[tuple[int, Item]] = []
    parser.operands(token, operands, misses)
    at = max(place for place, _ in misses)
    wanted = list(dict.fromkeys(item.name for place, item in misses if place == at))

    if at == start and parser.plain[at] in b":\x1b":
        return at, f"expected a statement: {parser.dialect.name} has no empty ones"
    if "NUMBER" in wanted and (constant := numbers.CONSTANT.match(parser.code, at)):
        try:
            numbers.from_constant(constant)
        except ValueError as error:
            return at, str(error)
    expected = "a statement" if at == start else _expected(wanted, parser.dialect)
    hint = _hint(parser, start, at, wanted)
    return at, f"expected {expected}" + (f"; {hint}" if hint else "")


def _expected(wanted: list[str], dialect: Dialect) -> str:
    """Sum up the terminals that would have fitted."""
    summary = []
    covered: set[str] = set()
    if "NUMBER" in wanted and ("NAME" in wanted or "NUMERIC" in wanted):
        summary.append("an expression")
        covered |= {"(", "NAME", "ARRAY", "NAME$", "NUMBER", "STRING", "USR", "NOT"}
        covered |= _words(dialect, "unary", "of_number", "of_string", "to_string")
        covered |= {"NUMERIC", "HEX", *_words(dialect, "of_strings", "bare", "bare_string")}
    elif "STRING" in wanted:
        summary.append("a string")
        covered |= {"NAME$", "STRING", *_words(dialect, "to_string", "bare_string")}
    if "AND" in wanted:
        covered |= _words(dialect, "binary")
    elif "<>" in wanted:
        covered |= _words(dialect, "compare")
    summary += [
        _TERMINALS.get(name) or (name if name.isalpha() else f"'{name}'")
        for name in wanted
        if name not in covered
    ]
    if "<>" in wanted:
        summary.insert(0, "an operator" if "AND" in wanted else "a comparison of strings")
    *others, last = summary
    return f"{', '.join(others)} or {last}" if others else last


def _hint(parser: Parser, start: int, at: int, wanted: list[str]) -> str | None:
    """The likely cause, where what was expected does not tell it."""
    token, operands = parser.keyword(start)
    keyword = parser.dialect.statements[token][0]
    code = parser.code.decode("latin-1")
    before, after = code[operands:at], code[at:-1]

    if parser.dialect.key == "turbo" and (hint := turbo_hints.hint(parser, start, at, wanted)):
        return hint
    if "a" <= after[:1] <= "z":
        return "an ATASCII file needs upper case outside strings, remarks and data"
    if after[:1] >= "\x80":
        return "this character is in inverse video"
    if not {"NAME", "NUMERIC", "LABEL"}.isdisjoint(wanted) and (word := parser.reserved(at)):
        if word == b"NOT":
            return "put NOT and its operand in parentheses"
        return f"{word.decode()} is a reserved word, and cannot be a name here"
    for lost in ("THEN", "GOTO", "GOSUB", "TO"):
        if lost in wanted and (name := _name_running_into(parser, lost, before)):
            return f"the name {name} swallowed {lost}, so put a space before {lost}"
    if keyword and parser.operands(keywords.IMPLIED_LET, start):
        name = re.split("[^A-Z0-9_$]", code[start:])[0]
        return f"the keyword {keyword} was taken from the name {name}: to assign it, write LET"
    if re.search(r"[A-Z][A-Z0-9]* +$", before) and after.startswith("("):
        return "no space may stand between an array's name and its '('"
    sizeless = wanted == ["("] or ("ARRAY" in wanted and "NUMBER" not in wanted)
    if keyword in ("DIM", "COM") and sizeless:
        return "the size follows the name, as in A(9) or A$(9)"
    if "NAME" in wanted and "ARRAY" not in wanted and re.match(r"[A-Z][A-Z0-9]*\(", after):
        return f"{keyword} cannot take an element of an array"
    if keyword == "INPUT" and after.startswith('"') and parser.dialect.key == "atari":
        return "INPUT takes no prompt, so PRINT it first"
    if before[-1:].isdigit() and re.match(r"E[-+]?0", after):
        return "an exponent has one or two digits, and cannot be zero"
    if "AND" not in wanted and re.search(r'["$)] *$', before) and after.startswith("+"):
        return "strings are joined by A$(LEN(A$)+1)=B$, not by +"
    if "<>" in wanted and "AND" not in wanted and ":" not in wanted:
        return "a string stands where a number is needed"
    if (
        not keyword
        and wanted in (["="], ["(", "="])
        and re.fullmatch(r"[A-Z_][A-Z0-9_]+ *", before)
    ):
        return f"{before.strip()} is not a statement of {parser.dialect.name}"
    return None


def _name_running_into(parser: Parser, word: str, text: str) -> str | None:
    """The variable in `text` whose name ran on into `word`."""
    outside_strings = re.sub('"[^"]*"?', " ", text)
    names = (name.decode() for name in parser.names)
    return max((n for n in names if word in n[1:] and n in outside_strings), key=len, default=None)
