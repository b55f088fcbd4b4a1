"""Rewrites a program so that it packs tighter. Each pass says in its module why it is safe.

1. `folding` shortens expressions, by way of `trees`. It needs no more than that the program does
   not read its own text.
2. The other passes need every jump to be a constant and no line number to matter, which is what
   `Survey.renumber` says. They work on the form that `lines` describes: `dead_code` drops what
   cannot run, `calls` inlines routines and shortens tail calls, and `branches` rewrites short IFs.
3. `filling` reorders statements. It needs the final names, so it is part of making a draft.

Whether a pass pays shows only in the layout. So `rewrites` gives a few versions to choose from.

A statement keeps its origin through every pass, and one that replaces an IF takes that of the IF.
"""

from collections.abc import Iterator
from dataclasses import replace

from atari.basic.dialects import Dialect, keywords
from atari.basic.jumps import targets
from atari.basic.pack import labels
from atari.basic.pack.code import Code, all_statements
from atari.basic.pack.optimize import branches, calls, dead_code, lines
from atari.basic.pack.survey import Survey
from atari.basic.pack.version import Version
from atari.basic.statements import MAX_LINE_NUMBER, Statement

_ALLOWANCE = 6
"""The characters that it may cost to be rid of an IF that ends a line."""


def rewrites(version: Version, dialect: Dialect) -> Iterator[Version]:
    """Versions of tidied code that do the same, the least changed first."""
    source, found = version.code, version.found
    if not found.renumber or any(map(_has_unknown_target, all_statements(source))):
        return
    code = lines.joined(lines.without_data(source))
    code, dropped = dead_code.without_unreached(code, dialect)
    code, seen = _cleaned(code, dialect), []
    for inline, bold in ((False, False), (True, False), (True, True)):
        new, moved = calls.inlined(code, after_then=bold) if inline else (code, set())
        new = _cleaned(calls.with_tail_calls(new), dialect)
        new = lines.joined(branches.without_short_ifs(new, dialect, _ALLOWANCE if bold else 0))
        if list(new.items()) in seen:
            continue
        seen.append(list(new.items()))
        numbered, old_numbers = lines.numbered(new, source, found.missing)
        # A routine that now stands in its caller no longer returns, so its lines are not the old.
        old_numbers = {number: old for number, old in old_numbers.items() if old not in moved}
        yield Version(numbered, _with_targets(found, numbered), old_numbers, tuple(dropped))


def _with_targets(found: Survey, code: Code) -> Survey:
    found = replace(found, labels=set(), restores=set())
    for statement in all_statements(code):
        for _, _, line in targets(statement):
            if line is None or line > MAX_LINE_NUMBER:
                continue
            if statement.token == keywords.RESTORE:
                found.restores.add(line)
            elif line in code:
                found.labels.add(line)
    return found


def _cleaned(code: Code, dialect: Dialect) -> Code:
    code = dead_code.without_idle_jumps(lines.joined(code))
    return lines.joined(labels.without_unused(code) if dialect.has_labels else code)


def _has_unknown_target(statement: Statement) -> bool:
    """Whether it computes a line, be that out of range, or is a RESTORE that kept its label."""
    if statement.token == keywords.RESTORE and statement.operands and not targets(statement):
        return True
    return any(target.line is None for target in targets(statement))
