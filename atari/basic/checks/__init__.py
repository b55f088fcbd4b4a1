"""Finds, without running a program, what would otherwise show only on the machine.

An error stops the program, or makes it do what was not meant, once its statement is reached.
A warning is for a program that may well be sound.

Each check is a function that takes a `Subject` and yields findings. To add one, write it in the
module for its kind, and list it in `_CHECKS`, or in `_DIALECT_CHECKS` if it is about one dialect.
"""

from collections.abc import Iterable

from atari.basic import contest
from atari.basic.checks import (
    contest_rules,
    dryrun,
    faults,
    flow,
    labels,
    pairing,
    portability,
    quirks,
    reach,
    spelling,
    wording,
)
from atari.basic.checks.subject import Site, Subject, Word
from atari.basic.contest import CATEGORIES, ContestCategory
from atari.listing import Diagnostic

__all__ = [
    "CATEGORIES",
    "ContestCategory",
    "Site",
    "Subject",
    "Word",
    "breaches",
    "check",
    "tightest",
]

_CHECKS = (
    faults.error_lines,
    faults.missing_lines,
    faults.unset_targets,
    faults.undimensioned,
    faults.full_lines,
    dryrun.failures,
    spelling.swallowed_by_statements,
    spelling.swallowed_by_not,
    spelling.swallowed_by_names,
    spelling.untypable,
)
_DIALECT_CHECKS = {
    "atari": (
        portability.loose_not,
        portability.powers,
        portability.bare_runs,
        portability.rom_reads,
        portability.altirra_refusals,
    ),
    "turbo": (
        labels.missing,
        labels.repeated,
        pairing.unclosed,
        pairing.miscounted,
        pairing.unopened,
        flow.misplaced,
        quirks.lost_newlines,
        quirks.early_operators,
        quirks.open_lists,
        quirks.exit_operands,
        quirks.spaced_subscripts,
        quirks.swallowed_then,
        quirks.swallowed_by_functions,
    ),
}


def check(subject: Subject, category: ContestCategory | None = None) -> list[Diagnostic]:
    """All errors and warnings for `subject`, in the file's order.

    With a `category` from `CATEGORIES`, these include its `breaches`.
    """
    searches = (*_CHECKS, *_DIALECT_CHECKS.get(subject.program.dialect.key, ()))
    found = [finding for search in searches for finding in search(subject)]
    found = list(wording.in_source_terms(subject, reach.soften_unreachable(subject, found)))
    return _in_order(found + (breaches(subject, category) if category else []))


def breaches(subject: Subject, category: ContestCategory) -> list[Diagnostic]:
    """Where `subject` breaks the contest's rules for `category`, in the file's order."""
    return _in_order(
        [*contest_rules.size(subject, category), *contest_rules.conduct(subject, category)]
    )


def tightest(subject: Subject) -> ContestCategory:
    """The first category that is wide enough for `subject`, or else the first of the widest."""
    return contest.tightest(subject.typed.values(), subject.program.dialect.key)


def _in_order(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(findings, key=lambda finding: (finding.file, finding.line, finding.column))
