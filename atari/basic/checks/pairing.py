"""Blocks of Turbo-BASIC XL that the text does not close, or does not open.

This is what the interpreter's forward scan meets. What it keeps on its stack is left to `flow`.
"""

from collections.abc import Iterator

from atari.basic import blocks
from atari.basic.checks.gaps import FLOW_WORDS
from atari.basic.checks.structure import Structure
from atari.basic.checks.subject import Site, Subject
from atari.basic.dialects import keywords
from atari.listing import Diagnostic

_IF_WORDS = ("IF", "ELSE", "ENDIF")
_WAYS_OUT = ("ENDPROC", "RETURN", "LOOP", "WEND", "UNTIL", "GOTO", "GO TO", "GO#", "END", "RUN")
"""With one of these below it, a PROC need not run off the program's end."""


def constant_condition(site: Site) -> bool | None:
    """The truth of an IF, WHILE or UNTIL whose condition is one number, or else None."""
    number = site.words[0].number if len(site.words) == 1 else None
    return None if number is None else bool(number)


def unclosed(subject: Subject) -> Iterator[Diagnostic]:
    """Blocks with no end below them."""
    structure = Structure(subject.sites)
    ways_out = (index for index, site in enumerate(subject.sites) if site.keyword in _WAYS_OUT)
    last_way_out = max(ways_out, default=-1)
    for index, site in enumerate(subject.sites):
        keyword, token = site.keyword, site.statement.token
        if keyword == "FOR" or not (
            keyword == "ELSE" or blocks.opens(site.statement, site.dialect)
        ):
            continue
        opener = keywords.IF if keyword == "ELSE" else token
        closer = site.dialect.blocks[opener]
        cause = f"{keyword} has no {site.dialect.keyword(closer)}"
        may_be_closed = subject.gaps.may_have(site.dialect.keyword(closer), "ELSE")
        if keyword == "PROC":
            # It may have several, and one that never returns needs none.
            if last_way_out < index and not subject.gaps.may_have(*FLOW_WORDS):
                yield site.finding(site.at, cause, warning=True)
        elif may_be_closed or structure.scan(index, opener, as_meant=True) is not None:
            continue
        elif keyword == "ELSE":
            yield site.finding(site.at, f"{cause} (error 22)")
        elif keyword in ("DO", "REPEAT") or constant_condition(site):
            yield site.finding(site.at, cause, warning=True)
        else:
            cause += ", so it fails when its condition is false (error 22)"
            hint = "; an IF without THEN opens a block" if keyword == "IF" else ""
            yield site.finding(site.at, cause + hint)


def miscounted(subject: Subject) -> Iterator[Diagnostic]:
    """``IF … THEN 100`` inside a block IF, where the scan takes it for a further block."""
    if subject.gaps.may_have(*_IF_WORDS):
        return
    sites, structure = subject.sites, Structure(subject.sites)
    meant = {
        index: structure.scan(index, keywords.IF, as_meant=True)
        for index, site in enumerate(sites)
        if _skips(site)
    }
    spoken_for = set(meant.values())
    skipping: list[int] = []  # the IFs and ELSEs whose blocks hold the statement
    for index, site in enumerate(sites):
        if skipping and meant[skipping[-1]] == index:
            skipping.pop()
        if meant.get(index) is not None:
            skipping.append(index)
        elif skipping and _jumps_by_then(site):
            real = structure.scan(skipping[-1], keywords.IF)
            if real is not None and real not in spoken_for:
                continue  # the author has added an ENDIF for it
            outer = sites[skipping[-1]]
            result = "finds no ENDIF (error 22)"
            if real is not None:
                result = f"skips too far, to {sites[real].where}"
            cause = (
                "Turbo-BASIC XL takes THEN with a line number for the start of a block, so the"
                f" {outer.keyword} of {outer.where} {result}; write THEN GOTO"
            )
            yield site.finding(site.at, cause)


def unopened(subject: Subject) -> Iterator[Diagnostic]:
    """An ELSE or ENDIF at which no scan ends, and a second ELSE."""
    if subject.gaps.may_have(*_IF_WORDS, "THEN"):
        return
    sites, structure = subject.sites, Structure(subject.sites)
    comes_from = {
        structure.scan(index, keywords.IF, as_meant=as_meant): site
        for as_meant in (False, True)
        for index, site in enumerate(sites)
        if _skips(site)
    }
    then_line = None
    for index, site in enumerate(sites):
        if site.statement.is_conditional:
            then_line = site.line
        source = comes_from.get(index)
        if site.keyword == "ENDIF" and not source:
            yield site.finding(site.at, "ENDIF has no block IF, and does nothing", warning=True)
        elif site.keyword != "ELSE":
            continue
        elif source and source.keyword == "ELSE":
            cause = f"this is a second ELSE, after the one in {source.where}"
            yield site.finding(site.at, cause, warning=True)
        elif not source and (end := structure.scan(index, keywords.IF)) is not None:
            cause = "ELSE has no block IF, so all up to its ENDIF is skipped"
            if then_line != site.line:
                yield site.finding(site.at, cause, warning=True)
            elif min(end, structure.next_line[index]) > index + 1:
                # With nothing after it in the line, such an ELSE works as it is meant.
                cause = "what follows ELSE never runs: a false IF with THEN skips the whole line"
                yield site.finding(site.at, f"{cause}; write a colon for THEN")


def _skips(site: Site) -> bool:
    return site.keyword == "ELSE" or (site.keyword == "IF" and not site.statement.is_conditional)


def _jumps_by_then(site: Site) -> bool:
    return site.statement.is_conditional and not site.statement.leads_on
