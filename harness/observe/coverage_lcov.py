"""Coverage as an LCOV tracefile, which genhtml, editors and CI services read.

LCOV knows lines and branches, but no statements. A line of the file gets the count of the statement
on it that ran most often.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from harness.observe.coverage_report import ProgramTally, Share, StatementTally, branches_taken


def tracefile(programs: Iterable[ProgramTally]) -> str:
    """A record for each program that has a `path`, and for each file that it includes."""
    lines = (
        line
        for program in programs
        for file, tallies in program.by_file().items()
        if (path := program.includes[file] if file else program.path)
        for line in _record(replace(program, tallies=tallies, path=path))
    )
    return "".join(f"{line}\n" for line in lines)


def _record(program: ProgramTally) -> Iterator[str]:
    rows: dict[int, list[StatementTally]] = defaultdict(list)
    for tally in program.tallies:
        if tally.row and not tally.passive:
            rows[tally.row].append(tally)
    counts = {row: max(tally.count for tally in rows[row]) for row in sorted(rows)}
    path, here = Path(program.path), Path.cwd()

    yield "TN:"
    yield f"SF:{path.relative_to(here) if path.is_relative_to(here) else path}"
    if program.has_branches:
        for row, count in counts.items():
            for block, tally in enumerate(each for each in rows[row] if each.branches):
                for number, branch in enumerate(tally.branches):
                    yield f"BRDA:{row},{block},{number},{branch.count if count else '-'}"
        taken = branches_taken(program)
        yield from (f"BRF:{taken.total}", f"BRH:{taken.reached}")
    yield from (f"DA:{row},{count}" for row, count in counts.items())
    hit = Share.of(counts.values())
    yield from (f"LF:{hit.total}", f"LH:{hit.reached}", "end_of_record")
