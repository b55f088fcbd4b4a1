"""Where Altirra BASIC, which emulators have built in, differs from revision C. All are warnings."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from atari import atascii, memory_map
from atari.basic.checks.subject import Site, Subject, Word, per_statement
from atari.basic.dialects import REVISION_C, keywords, tokens, turbo_tokens
from atari.listing import Diagnostic

_ARITHMETIC_AND_COMPARISON = (*tokens.ARITHMETIC, *tokens.COMPARISONS)
_ENDS_NOT = (*range(tokens.COMMA, tokens.HASH + 1), tokens.OR, tokens.AND, tokens.INNER_COMMA)
"""Punctuation, the words of statements, OR and AND: where Altirra BASIC's NOT stops."""
PEEKS = (tokens.PEEK, turbo_tokens.DPEEK)
_FUNCTIONS = {token: REVISION_C.operators[token] for token in tokens.FUNCTIONS}

# fmt: off
ALTIRRA_STATEMENTS = (
    "BGET", "BPUT", "CP", "DIR", "DPOKE", "ELSE", "ERASE", "LOMEM", "MISSILE", "MOVE", "PMCLR",
    "PMCOLOR", "PMGRAPHICS", "PMMOVE", "PROTECT", "RENAME", "UNPROTECT",
)
# fmt: on
ALTIRRA_FUNCTIONS = ("BUMP(", "DPEEK(", "ERR(", "HEX$", "HSTICK(", "PMADR(", "VSTICK(")


def loose_not(subject: Subject) -> Iterator[Diagnostic]:
    """``NOT A=B``, which the two BASICs group differently."""
    for site, index, word in subject.words(tokens.NOT):
        rest = _beyond_operand(site.words[index + 1 :])
        # NOT A=0 and NOT A<>0 come to the same either way.
        against_zero = (
            len(rest) == 2
            and rest[0].token in (tokens.EQUAL, tokens.NOT_EQUAL)
            and rest[1].number == 0
        )
        if rest and not against_zero:
            sign = site.dialect.operators[rest[0].token]
            cause = f"revision C applies NOT before the {sign}, and Altirra BASIC after it"
            yield site.finding(word.at, f"{cause}; add parentheses", warning=True)


def _beyond_operand(words: Sequence[Word]) -> list[Word]:
    """What Altirra BASIC's NOT takes in beyond revision C's, leaving out what is in parentheses."""
    depth, rest = 0, list[Word]()
    for word in words:
        depth += (word.token in tokens.OPENERS) - (word.token == tokens.CLOSE)
        if depth < 0 or (depth == 0 and word.token in _ENDS_NOT):
            break
        if depth == 0 and (rest or word.token in _ARITHMETIC_AND_COMPARISON):
            rest.append(word)
    return rest


def powers(subject: Subject) -> Iterator[Diagnostic]:
    """The first ``^`` of each line."""
    seen = set()
    for site, _, word in subject.words(tokens.POWER):
        if site.line not in seen:
            seen.add(site.line)
            cause = "^ differs: (-2)^3 is -8 in revision C, and +7.99999999 in Altirra BASIC"
            yield site.finding(word.at, f"{cause}; multiply instead", warning=True)


def bare_runs(subject: Subject) -> Iterator[Diagnostic]:
    """RUN with no file name."""
    for site in subject.sites:
        if site.keyword == "RUN" and not site.words:
            cause = "in Altirra BASIC, RUN with no file name can overwrite a byte of the program"
            yield site.finding(site.at, f"{cause}; --strict prevents that", warning=True)


def rom_reads(subject: Subject) -> Iterator[Diagnostic]:
    """PEEKs into BASIC's ROM."""
    for site, index, word in subject.words(*PEEKS):
        if (address := peeked(site, index)) is not None and address in memory_map.BASIC_ROM:
            cause = f"PEEK({address}) reads BASIC's own ROM, which differs in Altirra BASIC"
            yield site.finding(word.at, cause, warning=True, end=site.end_of(site.words[index + 3]))


def peeked(site: Site, index: int) -> int | None:
    """The address, if the operand at `index` is a PEEK or DPEEK of a constant."""
    call = site.words[index : index + 4]
    if len(call) < 4 or call[0].token not in PEEKS or call[3].token != tokens.CLOSE:
        return None
    return None if call[2].number is None else round(call[2].number)


def altirra_refusals(subject: Subject) -> Iterator[Diagnostic]:
    """Text that only revision C takes in as it is meant. Each kind is reported once."""
    seen = set()
    for site in subject.sites:
        for at, what in _all_refused(site):
            if what not in seen:
                seen.add(what)
                cause = f"Altirra BASIC runs this, but refuses or misreads it when typed: {what}"
                yield site.finding(at, cause, warning=True)


@per_statement
def _all_refused(site: Site) -> list[tuple[int, str]]:
    return list(_refused(site))


def _refused(site: Site) -> Iterator[tuple[int, str]]:
    words, code = site.words, site.source.code
    if site.statement.token == keywords.IMPLIED_LET and words:
        name = words[0].name.rstrip("(")
        for keyword in filter(name.startswith, ALTIRRA_STATEMENTS):
            yield site.at, f"{name} starts with its statement {keyword}"
    if site.keyword in ("DIM", "COM") and (not words or words[-1].token == tokens.COMMA):
        yield site.at, f"{site.keyword} lacks its last name"
    if site.keyword in ("STATUS", "NOTE"):
        for before, word in pairwise(words):
            if before.token == tokens.COMMA and word.name.endswith("("):
                yield word.at, f"{site.keyword} stores into an array"
    for at in (site.at, *(word.at for word in words)):
        if at < len(code) and code[at] >= atascii.INVERSE:
            yield at, "code is in inverse video"
    for word in site.named:
        sizes = site.keyword in ("DIM", "COM")
        if word.name in _FUNCTIONS.values() or (sizes and word.name in ALTIRRA_FUNCTIONS):
            yield word.at, f"{word.name.rstrip('(')} is the name of a function"
    for word, after in pairwise(words):
        if word.token in _FUNCTIONS and after.at > word.at + len(_FUNCTIONS[word.token]):
            yield word.at, "a space follows the name of a function"
