"""Statements that can never run, because the one before them always leaves the line."""

from collections.abc import Iterable, Iterator

from atari.basic.checks.subject import Site, Subject
from atari.listing import Diagnostic

_LEAVE_THE_LINE = (
    "GOTO",
    "GO TO",
    "RETURN",
    "END",
    "STOP",
    "RUN",
    "NEW",
    "BYE",
    "DOS",
    "LOAD",
    "CLOAD",
    "GO#",
)
_ENDS_A_SKIP = ("ELSE", "ENDIF", "WEND", "UNTIL", "LOOP", "NEXT", "ENDPROC")
"""In Turbo-BASIC XL, a scan can lead to what follows these, in the middle of a line."""


def _unreachable(subject: Subject) -> Iterator[tuple[Site, Site]]:
    """Each such statement, after the one that leaves its line."""
    leaver = None
    for site in subject.sites:
        if site.is_turbo and site.keyword in _ENDS_A_SKIP:
            leaver = None
        elif leaver and leaver.line == site.line:
            yield leaver, site
        elif site.keyword in _LEAVE_THE_LINE or (
            site.statement.is_conditional and not site.statement.leads_on
        ):
            leaver = site


def soften_unreachable(subject: Subject, findings: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """The findings, with an error in a statement that cannot run turned into a warning.

    ``IF A THEN 10:PRINT`` gets a warning anyway, since few expect that it never prints.
    """
    starts: dict[tuple[str, int], int] = {}
    surprises: dict[tuple[str, int], Diagnostic] = {}
    for leaver, site in _unreachable(subject):
        cause = "this cannot be reached: IF goes either to its line number or to the next line"
        warning = site.finding(site.at, cause, warning=True).coded("unreachable")
        row = warning.file, warning.line
        starts.setdefault(row, warning.column)
        if leaver.keyword == "IF" and site.statement.token not in site.dialect.text_statements:
            surprises.setdefault(row, warning)
    for finding in findings:
        row = finding.file, finding.line
        if finding.warning or row not in starts or finding.column < starts[row]:
            yield finding
        else:
            surprises.pop(row, None)
            message = f"{finding.message}, but the statement cannot be reached"
            yield finding._replace(message=message, warning=True)
    yield from surprises.values()
