"""Text that BASIC reads otherwise than it looks, or cannot read at all.

BASIC needs no space after a keyword, and tight spelling is a habit of short programs. So a run of
letters is only reported if the rest of the program speaks for the other reading.
"""

import re
from collections.abc import Iterator

from atari.basic import numbers
from atari.basic.checks.subject import Site, Subject, as_source, per_statement
from atari.basic.dialects import Dialect, keywords, tokens
from atari.basic.parse.parser import Parser
from atari.listing import Diagnostic

_OPERATOR_IN_NAME = re.compile("(?=(AND|OR|STEP))")
_TURBO_OPERATOR_IN_NAME = re.compile("(?=(AND|EXOR|OR|STEP|DIV|MOD))")


def swallowed_by_statements(subject: Subject) -> Iterator[Diagnostic]:
    """``PRINTER=1`` is ``PRINT ER=1``."""
    suspects = {
        index: name for index, site in enumerate(subject.sites) if (name := _assignee(site))
    }
    if not suspects:
        return
    used = {
        word.name
        for index, site in enumerate(subject.sites)
        for word in (site.words[1:] if index in suspects else site.named)
    }
    for index, name in suspects.items():
        site = subject.sites[index]
        rest = name.removeprefix(site.keyword)
        # LETA=1 and REMA=1 are everyday spellings, but PRINTA=1 is one only if there is an A.
        everyday = site.keyword in ("LET", "REM") and len(rest.rstrip("$(")) == 1
        # REM=5 and PRINT(1)=A are what they seem, unless the program has such a variable.
        everyday = everyday or rest in ("", "(")
        if name in used or not (everyday or rest in used or subject.may_be_in_a_gap(rest)):
            name, read_as = name.rstrip("("), f"{site.keyword} {rest.rstrip('(')}".rstrip()
            if name == read_as:
                read_as = "the statement"
            cause = f"{name} is read as {read_as}, so it is not assigned"
            yield site.finding(
                site.at, f"{cause}; rename it, or write LET {name}", end=site.at + len(name)
            )


@per_statement
def _assignee(site: Site) -> str | None:
    """The name that the statement would assign, had it not begun with a keyword."""
    found = site.dialect.variable_name.match(site.code, site.at)
    if not found or site.statement.token in (keywords.IMPLIED_LET, keywords.ERROR):
        return None
    name = found[0].decode()
    if not name.startswith(site.keyword):
        return None
    if site.keyword == "IF" and site.is_turbo and any("THEN" in word.name for word in site.words):
        return None  # `quirks.swallowed_then` has the likelier reading
    parser = Parser(site.source, {}, site.dialect)
    return name if parser.operands(keywords.IMPLIED_LET, site.at) else None


def swallowed_by_not(subject: Subject) -> Iterator[Diagnostic]:
    """``A=NOTE`` is ``A=NOT E``."""
    assigned = subject.assigned
    for site, index, word in subject.words(tokens.NOT):
        if not (found := site.dialect.variable_name.match(site.code, word.at)):
            continue
        name = found[0].decode()
        rest = name.removeprefix("NOT")
        if not rest or rest not in (after.name for after in site.words[index + 1 : index + 2]):
            continue
        cause = f"{name.rstrip('(')} is read as NOT {rest.rstrip('(')}"
        end = word.at + len(name.rstrip("("))
        if name in assigned:
            yield site.finding(word.at, f"{cause}, not as the variable; rename it", end=end)
        elif rest not in assigned and not subject.may_be_in_a_gap(rest):
            cause += ", which is never given a value"
            yield site.finding(word.at, cause, warning=True, end=end)


def swallowed_by_names(subject: Subject) -> Iterator[Diagnostic]:
    """``A=BANDC`` reads one variable."""
    assigned = subject.assigned
    for name, (site, word) in subject.variables.items():
        if name in assigned or subject.may_be_in_a_gap(name):
            continue
        pattern = _TURBO_OPERATOR_IN_NAME if site.is_turbo else _OPERATOR_IN_NAME
        for operator in pattern.finditer(name):
            left, right = name[: operator.start()], name[operator.end(1) :]
            signed = operator[1] == "STEP" and not right  # as in NSTEP-1
            if left in assigned and (right in assigned or right.isdigit() or signed):
                meant = f"{left} {operator[1]} {right}".rstrip()
                cause = f"{name} is one variable, and is never given a value; was {meant} meant?"
                yield site.finding(word.at, cause, warning=True)
                break


def untypable(subject: Subject) -> Iterator[Diagnostic]:
    """Lines that run, but that BASIC would not take in. The tokenizer finds those of a listing."""
    if subject.listing:
        yield from subject.listing.warnings
        return
    dialect = subject.program.dialect
    limit = dialect.max_typed_length
    for line, text in subject.typed.items():
        if len(text) > limit:
            cause = f"it takes {len(text)} characters, and BASIC reads at most {limit}"
        elif _too_deep(text, dialect):
            cause = "it has a longer list or a deeper expression than BASIC can check (error 14)"
        else:
            continue
        site = subject.firsts[line]
        yield site.finding(0, f"{cause}: it runs, but cannot be typed in or ENTERed", warning=True)


def _too_deep(text: bytes, dialect: Dialect) -> bool:
    parser = Parser(as_source("", 1, text), {}, dialect)
    number = numbers.CONSTANT.match(text)
    at = number.end() if number else 0
    while at < len(text) and (parsed := parser.operands(*parser.keyword(parser.skip_spaces(at)))):
        at = parsed[1]
    return parser.too_deep is not None
