"""The shortest names for the variables that are used most."""

import re
from collections import Counter
from string import ascii_uppercase, digits

from atari.basic.dialects import revision_c as grammar
from atari.basic.pack.code import Code, each, exposed
from atari.basic.program import Program
from atari.basic.statements import KEYWORDS, Statement

_SUFFIXES = {0x00: "", 0x40: "(", 0x80: "$"}
_WORDS = ("IF", "ON", "OR", "TO", "GO", "CP")
"""CP is a statement of Altirra BASIC."""
_PAIRS = (a + b for a in ascii_uppercase for b in digits + ascii_uppercase)
_STEMS = (*ascii_uppercase, *(pair for pair in _PAIRS if pair not in _WORDS))
_NAME = re.compile(r"[A-Z][A-Z0-9]*")
_KEYWORDS = tuple(word for word in KEYWORDS if word)


def declared(program: Program) -> list[str]:
    """Each variable's name, or only its ``$`` or ``(`` where the name has been scrambled."""
    given, names = program.names, list[str]()
    for index, kind in enumerate(program.types[: grammar.MAX_VARIABLES]):
        suffix, name = _SUFFIXES.get(kind, "$"), given[index] if index < len(given) else ""
        usable = name.endswith(suffix) and _NAME.fullmatch(name.removesuffix(suffix))
        names.append(name if usable and name not in names else suffix)
    return names


def uses(code: Code) -> Counter[int]:
    """How often each variable stands in the program, by its index."""
    tokens = (operand.token for statement in each(code) for operand in statement.operands)
    return Counter(token - grammar.VARIABLE for token in tokens if token >= grammar.VARIABLE)


def shorten(code: Code, names: list[str], keep: bool) -> list[str]:
    """A name changes only for a shorter one. With `keep`, only the nameless get one."""
    order = [index for index, _ in uses(code).most_common()]
    taken, short = {names[index] for index in order}, list(names)
    for index in order:
        stem = names[index].rstrip("$(")
        suffix = names[index][len(stem) :]
        free = next(new for new in _STEMS if new + suffix not in taken)
        if not stem or (len(free) < len(stem) and not keep):
            short[index] = free + suffix
            taken.add(free + suffix)
    return short


def without_let(code: Code, names: list[str]) -> Code:
    """LET is needed only before a name that starts like a statement."""

    def implied(statement: Statement) -> Statement:
        if statement.token != KEYWORDS["LET"]:
            return statement
        name = names[statement.operands[0].token - grammar.VARIABLE]
        needed = name.startswith(_KEYWORDS)
        return statement if needed else statement._replace(token=grammar.IMPLIED_LET)

    return {n: line if exposed(line) else list(map(implied, line)) for n, line in code.items()}
