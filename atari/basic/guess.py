"""Decides whether a listing that Atari BASIC refuses is Turbo-BASIC XL, or has typing errors.

That Turbo-BASIC XL takes it proves little: it also takes ``IF A=1`` with its THEN forgotten.
So the listing must have a word that only Turbo-BASIC XL has. If it has errors in both, those of the
dialect that its words point to are reported.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from atari.basic import blocks
from atari.basic.dialects import REVISION_C, Dialect, foreign_words, keywords, tokens
from atari.basic.dialects.turbo import TURBO
from atari.basic.program import Program
from atari.basic.statements import Statement, split
from atari.basic.tokenized import Tokenized
from atari.listing import Diagnostic, ListingError, SourceLine

_TURBO_OPERANDS = TURBO.operators.keys() - REVISION_C.operators.keys() | {tokens.HEXADECIMAL}


def in_another_dialect(
    enter: Callable[[Dialect], Tokenized], refusal: ListingError, lines: list[SourceLine]
) -> Tokenized:
    """What `enter` gives for Turbo-BASIC XL. `refusal` is what it raised for Atari BASIC."""
    errors = refusal.diagnostics
    try:
        found = enter(TURBO)
    except ListingError as second:
        if len(second.diagnostics) < len(errors) and _looks_like_turbo(errors, lines):
            raise _with_remark(second, f"the file was read as {TURBO.name}") from None
        raise refusal from None

    if not _has_own_word(found.program):
        if any(_is_block_if(statement) for statement in _statements(found.program)):
            raise refusal from None
        raise _with_remark(refusal, f"if this is {TURBO.name}, give --dialect turbo") from None
    if len(errors) > 1:
        return found
    cause = f"read as {TURBO.name} because of this line alone; --dialect settles it"
    file, line, column, _, text, _ = errors[0]
    doubt = Diagnostic(file, line, column, cause, text, warning=True).coded("dialect")
    return replace(found, warnings=tuple(sorted([*found.warnings, doubt], key=lambda w: w.line)))


def _looks_like_turbo(errors: tuple[Diagnostic, ...], lines: list[SourceLine]) -> bool:
    places = {error.line for error in errors}
    refused = [line for line in lines if line.line in places]
    numbered = any(line.code.lstrip()[:1].isdigit() for line in lines)
    guess = foreign_words.recognise(refused, numbered, REVISION_C)
    return guess is not None and TURBO.name in guess.dialects


def _with_remark(refusal: ListingError, remark: str) -> ListingError:
    first, *others = refusal.diagnostics
    remarked = ListingError([first._replace(message=f"{first.message}; {remark}"), *others])
    remarked.dialect, remarked.layout = refusal.dialect, refusal.layout
    return remarked


def _statements(program: Program) -> Iterator[Statement]:
    return (statement for line in program.lines for statement in split(line, program.dialect))


def _is_block_if(statement: Statement) -> bool:
    return statement.token == keywords.IF and blocks.opens(statement, TURBO)


def has_turbo_token(statement: Statement) -> bool:
    """Whether it has a keyword, an operator or a kind of number that Atari BASIC lacks."""
    return statement.token not in REVISION_C.statements or any(
        operand.token in _TURBO_OPERANDS for operand in statement.operands
    )


def _has_own_word(program: Program) -> bool:
    has_own_name = any("_" in name or name.endswith("#") for name in program.names)
    return has_own_name or any(map(has_turbo_token, _statements(program)))
