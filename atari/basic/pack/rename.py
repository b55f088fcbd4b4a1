"""The shortest names for the variables that are used most."""

from collections import Counter
from collections.abc import Container
from functools import cache
from string import ascii_uppercase, digits

from atari.basic.dialects import Dialect, keywords, tokens
from atari.basic.pack.code import Code, all_statements, reads_own_bytes
from atari.basic.program import SUFFIXES, Program
from atari.basic.statements import LABEL_MARK, Statement

_RESERVED = ("IF", "ON", "OR", "TO", "GO", "CP")
"""Pairs of letters that cannot be names. CP is a statement of Altirra BASIC."""
SUFFIX_CHARACTERS = "$(" + LABEL_MARK


@cache
def _stems(dialect: Dialect) -> list[str]:
    """The names to choose from, the shortest first."""
    letters = [each for each in ascii_uppercase + "_" if dialect.variable_name.match(each.encode())]
    pairs = (a + b for a in ascii_uppercase for b in digits + ascii_uppercase)
    reserved = {*_RESERVED, *dialect.all_keywords()}
    return [*letters, *(pair for pair in pairs if pair not in reserved)]


def declared(program: Program) -> list[str]:
    """Each variable's name, or only its ``$``, ``(`` or ``#`` where the name has been scrambled."""
    given, names = program.names, list[str]()
    for index, kind in enumerate(program.types[: program.dialect.max_variables]):
        other = LABEL_MARK if program.dialect.has_labels else "$"
        suffix, name = SUFFIXES.get(kind, other), given[index]
        names.append(name if name.endswith(suffix) and name not in names else suffix)
    return names


def uses(code: Code) -> Counter[int]:
    """How often each variable stands in the program, by its index."""
    found = [token for statement in all_statements(code) for token, _ in statement.operands]
    return Counter([token - tokens.VARIABLE for token in found if token >= tokens.VARIABLE])


def shorten(
    code: Code, names: list[str], keep: bool, dialect: Dialect, gone: Container[str] = ()
) -> list[str]:
    """The new name of each variable. A name changes only for a shorter one.

    With `keep`, only the variables that have no name get one. Those get none of `gone`, the names
    of variables that the optimizer has dropped, for which they would be mistaken.
    """
    order = [index for index, _ in uses(code).most_common()]
    taken, short = {names[index] for index in order}, list(names)
    for index in order:
        stem = names[index].rstrip(SUFFIX_CHARACTERS)
        suffix = names[index][len(stem) :]
        unused = (new for new in _stems(dialect) if new + suffix not in taken)
        free = next(new for new in unused if stem or new + suffix not in gone)
        if not stem or (len(free) < len(stem) and not keep):
            short[index] = free + suffix
            taken.add(free + suffix)
    return short


def without_let(code: Code, names: list[str], dialect: Dialect) -> Code:
    """The code without the word LET, except before a name that starts like a statement."""

    def implied(statement: Statement) -> Statement:
        if statement.token != keywords.LET:
            return statement
        name = names[statement.operands[0].token - tokens.VARIABLE]
        needed = name.startswith(dialect.all_keywords())
        return statement if needed else statement._replace(token=keywords.IMPLIED_LET)

    return {
        n: line if reads_own_bytes(line) else list(map(implied, line)) for n, line in code.items()
    }
