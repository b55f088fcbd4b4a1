"""Puts the findings about a compiled program into the words of its structured source."""

import re
from collections.abc import Iterable, Iterator

from atari.basic.checks.subject import Subject
from atari.listing import Diagnostic

_NAME = re.compile(r"(?<![\w./-])[A-Z][A-Z0-9]*\$?(?![\w/]|\.\w)")
"""One in a message, but not a part of a file's name."""
_HIDDEN = "a variable of the compiler's"


def in_source_terms(subject: Subject, findings: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    """The findings with long names. A statement that has become several gets one error at most."""
    listing = subject.listing
    if not (listing and listing.structured):
        yield from findings
        return
    long_names = {
        name.rstrip("(#"): long.rstrip("(#") or _HIDDEN for name, long in listing.long_names.items()
    }
    own = set(listing.warnings)
    is_compiled, failed = not subject.program.dialect.blocks, set()
    for finding in findings:
        place = finding.file, finding.line, finding.column
        if finding in own:  # the compiler's own
            yield finding
        elif finding.warning or not (is_compiled and place in failed):
            failed.update([] if finding.warning else [place])
            message = _NAME.sub(lambda name: long_names.get(name[0], name[0]), finding.message)
            yield finding._replace(message=message)
