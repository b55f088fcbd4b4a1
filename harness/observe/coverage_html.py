"""Coverage as one web page, with no script and no other file.

Each file of each program is a table. A row is a line of that file, or a line of BASIC if the
program has no listing.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape

from harness.observe.coverage_report import NO_PROGRAM, ProgramTally, StatementTally, summary

_HEAD = """\
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Atari BASIC coverage</title>
<style>
body { font-family: sans-serif; margin: 2em; color: #1f2328; background: #fff }
table { border-collapse: collapse; width: 100% }
th, td { padding: 2px 8px; text-align: left; vertical-align: top }
th { border-bottom: 1px solid #d0d7de; white-space: nowrap }
td { font-family: monospace }
tr:target { outline: 2px solid #0969da }
.number { text-align: right; width: 1%; white-space: nowrap }
td.number, td.number a, .passive { color: #656d76 }
.code { white-space: pre-wrap; overflow-wrap: anywhere; width: 65% }
.ran { background: #dafbe1 }
.partly { background: #fff1a8 }
.missed { background: #ffcecb; font-weight: bold }
</style>
</head>
<body>
<h1>Atari BASIC coverage</h1>"""
_KEY = (
    '<p><span class="ran">ran</span> <span class="partly">ran, but not every way</span>'
    ' <span class="missed">never ran</span> <span class="passive">need not run</span></p>'
)


def page(programs: Sequence[ProgramTally]) -> str:
    parts = [_HEAD, "<ul>"]
    for number, program in enumerate(programs, start=1):
        link = f'<a href="#p{number}">{escape(program.name)}</a>'
        parts.append(f"<li>{link}: {summary(program, branches=True)}</li>")
    parts += ["</ul>", _KEY if programs else f"<p>{NO_PROGRAM}</p>"]
    for number, program in enumerate(programs, start=1):
        for at, (file, tallies) in enumerate(program.by_file().items()):
            part = replace(program, name=file or program.name, tallies=tallies)
            parts += _table(part, f"p{number}f{at}" if at else f"p{number}")
    return "\n".join([*parts, "</body>", "</html>", ""])


def _table(program: ProgramTally, anchor: str) -> Iterator[str]:
    rows: dict[int, list[StatementTally]] = defaultdict(list)
    for tally in program.tallies:
        rows[tally.row or tally.line].append(tally)
    yield f'<h2 id="{anchor}">{escape(program.name)}</h2>'
    headings = "".join(f'<th class="number">{name}</th>' for name in ("In file", "Line", "Runs"))
    yield f"<table><tr>{headings}<th>Statements</th><th>Missing</th></tr>"
    for key, tallies in sorted(rows.items()):
        first, active = tallies[0], [tally.count for tally in tallies if not tally.passive]
        link = f'<a href="#{anchor}-{key}">{first.row}</a>' if first.row else ""
        numbers = (
            link,
            first.line if program.has_numbers else "",
            f"{max(active):,}" if active else "",
        )
        cells = "".join(f'<td class="number">{number}</td>' for number in numbers)
        code = "".join(_statement(tally, is_last=tally is tallies[-1]) for tally in tallies)
        missing = escape("; ".join(note for tally in tallies for note in _missing(tally)))
        yield f'<tr id="{anchor}-{key}">{cells}<td class="code">{code}</td><td>{missing}</td></tr>'
    yield "</table>"


def _statement(tally: StatementTally, *, is_last: bool) -> str:
    if tally.passive:
        kind = "passive"
    elif tally.missed:
        kind = "missed"
    else:
        kind = "ran" if all(branch.count for branch in tally.branches) else "partly"
    counts = [("runs", tally.count), *((each.label, each.count) for each in tally.branches)]
    title = "; ".join(f"{label}: {count:,}" for label, count in counts)
    span = f'<span class="{kind}" title="{escape(title)}">{escape(tally.text)}</span>'
    if is_last:
        return span
    return span + (" " if tally.leads_on else ":")


def _missing(tally: StatementTally) -> list[str]:
    return [f"never {each.label}" for each in tally.branches if tally.count and not each.count]
