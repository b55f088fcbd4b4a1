"""Finds, without running a program, what would otherwise show only on the machine.

An error stops the program, or makes it do what was not meant, once its statement is reached.
A warning is for a program that may well be sound.

Each check is a function that takes a `Subject` and yields findings. To add one, write it in the
module for its kind, and list it with a code in `_CHECKS`, or in `_DIALECT_CHECKS` if it is about
one dialect. If it rests on something being absent, it must ask `Subject.gaps` first.
"""

from collections.abc import Callable, Iterable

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
from atari.listing.source import coded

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

_Checks = dict[Callable[[Subject], Iterable[Diagnostic]], str]
"""Each check, with the code of its findings."""

_CHECKS: _Checks = {
    faults.error_lines: "stored-error",
    faults.missing_lines: "missing-line",
    faults.unset_targets: "unset-target",
    faults.undimensioned: "undimensioned",
    faults.full_lines: "full-line",
    dryrun.failures: "runtime-error",
    spelling.swallowed_by_statements: "keyword-in-name",
    spelling.swallowed_by_not: "keyword-in-name",
    spelling.swallowed_by_names: "swallowed-word",
    spelling.untypable: "untypable",
}
_DIALECT_CHECKS: dict[str, _Checks] = {
    "atari": {
        portability.loose_not: "altirra-not",
        portability.powers: "altirra-power",
        portability.bare_runs: "altirra-run",
        portability.rom_reads: "altirra-rom",
        portability.altirra_refusals: "altirra-typing",
    },
    "turbo": {
        labels.missing: "missing-label",
        labels.repeated: "repeated-label",
        pairing.unclosed: "unclosed-block",
        pairing.miscounted: "then-in-block",
        pairing.unopened: "unopened-block",
        flow.misplaced: "misplaced",
        quirks.lost_newlines: "lost-newline",
        quirks.early_operators: "turbo-not",
        quirks.open_lists: "open-dim",
        quirks.exit_operands: "exit-operand",
        quirks.spaced_subscripts: "spaced-subscript",
        quirks.swallowed_then: "swallowed-word",
        quirks.swallowed_by_functions: "keyword-in-name",
    },
}


def check(subject: Subject, category: ContestCategory | None = None) -> list[Diagnostic]:
    """All errors and warnings for `subject`, in the file's order.

    With a `category` from `CATEGORIES`, these include its `breaches`.
    """
    searches = _CHECKS | _DIALECT_CHECKS.get(subject.program.dialect.key, {})
    found = [each for search, code in searches.items() for each in coded(code, search(subject))]
    found = list(wording.in_source_terms(subject, reach.soften_unreachable(subject, found)))
    return _in_order(found + (breaches(subject, category) if category else []))


def breaches(subject: Subject, category: ContestCategory) -> list[Diagnostic]:
    """Where `subject` breaks the contest's rules for `category`, in the file's order."""
    return _in_order(
        coded("contest-size", contest_rules.size(subject, category))
        + coded("contest-rule", contest_rules.conduct(subject, category))
    )


def tightest(subject: Subject) -> ContestCategory:
    """The first category that is wide enough for `subject`, or else the first of the widest."""
    return contest.tightest(subject.typed.values(), subject.program.dialect.key)


def _in_order(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(findings, key=lambda finding: (finding.file, finding.line, finding.column))
