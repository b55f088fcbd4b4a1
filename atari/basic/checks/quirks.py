"""Where Turbo-BASIC XL 1.5 takes a line, and then does something else than the line says."""

from collections.abc import Iterator
from itertools import pairwise

from atari.basic.checks.subject import Subject
from atari.basic.dialects import tokens, turbo_tokens
from atari.listing import Diagnostic

_SEPARATORS = (tokens.COMMA, tokens.SEMICOLON)


def lost_newlines(subject: Subject) -> Iterator[Diagnostic]:
    """PRINT looks for a final comma or semicolon at its last byte, even inside an operand."""
    for site in subject.sites:
        if site.keyword not in ("PRINT", "?") or not site.words:
            continue
        last = site.statement.operands[-1]
        if last.token not in _SEPARATORS and (byte := last.to_bytes()[-1]) in _SEPARATORS:
            sign = site.dialect.operators[byte]
            cause = (
                f"Turbo-BASIC XL prints no newline here: this item's last byte is ${byte:02X},"
                f" which it takes for a '{sign}'; add ;\"\" to get one, or ; if none is meant"
            )
            yield site.finding(site.words[-1].at, cause, warning=True)


def early_operators(subject: Subject) -> Iterator[Diagnostic]:
    """NOT binds so loosely that an operator before it is applied at once, with no right side."""
    for site in subject.sites:
        if tokens.NOT not in site.operand_tokens:
            continue
        precedence, loosest = site.dialect.precedence, site.dialect.not_precedence
        for before, word in pairwise(site.words):
            is_sign = before.token in (tokens.UNARY_PLUS, tokens.UNARY_MINUS)
            if word.token == tokens.NOT and (is_sign or precedence.get(before.token, 0) > loosest):
                cause = (
                    f"Turbo-BASIC XL miscomputes NOT after {site.dialect.operators[before.token]}:"
                    " 3+NOT 0 is 1; put NOT and its operand in parentheses"
                )
                yield site.finding(word.at, cause, warning=True)


def open_lists(subject: Subject) -> Iterator[Diagnostic]:
    """``DIM A(1),`` is taken in, and fails."""
    for site in subject.sites:
        if site.keyword in ("DIM", "COM") and site.words and site.words[-1].token == tokens.COMMA:
            yield site.finding(site.words[-1].at, f"{site.keyword} ends in a comma (error 9)")


def exit_operands(subject: Subject) -> Iterator[Diagnostic]:
    """``EXIT 100`` does not go to line 100."""
    for site in subject.sites:
        if site.keyword == "EXIT" and site.words:
            cause = "EXIT ignores its operand, and goes on after the end of the loop"
            yield site.finding(site.words[0].at, f"{cause}; to jump, POP first", warning=True)


def spaced_subscripts(subject: Subject) -> Iterator[Diagnostic]:
    """``M (1)`` is the number M with a subscript."""
    for site, index, after in subject.words(*tokens.ARRAY_OPENERS):
        word = site.words[index - 1]
        if word.name and word.name[-1] != "(":
            cause = f"with a space before its '(', {word.name} is a number and not an array"
            if after.token == tokens.DIM_ARRAY_OPEN:
                yield site.finding(word.at, f"{cause}; remove the space", warning=True)
            elif word.name not in subject.sized and not subject.may_be_in_a_gap(word.name):
                yield site.finding(word.at, f"{cause} (error 9); remove the space")


def swallowed_then(subject: Subject) -> Iterator[Diagnostic]:
    """``IFA=BTHEN20`` is a block IF on the variable BTHEN20."""
    for site in subject.sites:
        is_block = site.keyword == "IF" and not site.statement.is_conditional
        for word in site.named if is_block else ():
            is_unset = word.name not in subject.assigned and not subject.may_be_in_a_gap(word.name)
            if is_unset and "THEN" in word.name[1:]:
                cause = f"{word.name} is one variable, so this IF has no THEN and opens a block"
                yield site.finding(word.at, f"{cause}; put a space before THEN")


def swallowed_by_functions(subject: Subject) -> Iterator[Diagnostic]:
    """``A=ERROR1`` is ``A=ERR OR 1``, and ``A=TIME`` never reads a variable TIME."""
    bare = (turbo_tokens.TIME, turbo_tokens.ERR, turbo_tokens.ERL, turbo_tokens.BARE_RND)
    for site, _, word in subject.words(*bare):
        found = site.dialect.variable_name.match(site.code, word.at)
        if found and (name := found[0].decode()) in subject.assigned:
            function = site.dialect.operators[word.token]
            verb = "is read as" if name == function else "is read as starting with"
            cause = f"{name} {verb} the function {function}, not as the variable; rename it"
            yield site.finding(word.at, cause, end=found.end())
