"""The edit that mends a finding, where there is only one that can be meant.

Each rule gives the finding's code, and the text that it mends: a pattern whose group ``old`` is
replaced. The match starts at the finding's place. A syntax error lies wherever the parser gave up,
so its match need only reach that place, but the edit must get the parser past the statement.
"""

import re
from typing import NamedTuple

from atari.basic.dialects import Dialect
from atari.basic.parse.parser import Parser
from atari.listing import Diagnostic, SourceLine, read
from atari.listing.notations import MENDS


class Fix(NamedTuple):
    """Put `text` in place of the columns from `column` up to `end`, in the finding's row."""

    title: str
    column: int
    end: int
    text: str


class _Rule(NamedTuple):
    code: str
    said: str
    """What the finding's message must have."""
    pattern: str
    new: str
    title: str


_STATEMENT_START = r"(?:^[ \t]*\d*|:|THEN)[ \t]*"
_RULES = (
    _Rule("keyword-in-name", "write LET", r"(?P<old>)(?<![A-Z_])[A-Z_]\w*", "LET ", "Insert LET"),
    _Rule(
        "missing-line",
        "turns it off",
        r"(?<![\d.])(?P<old>0|32767)(?![\d.E])",
        "40000",
        "Turn trapping off with TRAP 40000",
    ),
    _Rule(
        "then-in-block",
        "",
        r'(?:IF|I\.)(?:"[^"]*"|[^:"])*?THEN(?P<old> *)(?=\d)',
        " GOTO ",
        "Write THEN GOTO",
    ),
    _Rule("spaced-subscript", "", r"\w+(?P<old> +)\(", "", "Remove the space"),
    _Rule("open-dim", "", "(?P<old>,)", "", "Remove the comma"),
    _Rule("syntax", "write LET", _STATEMENT_START + r"(?P<old>)[A-Z_][^:]*", "LET ", "Insert LET"),
    _Rule(
        "syntax",
        "is one word",
        r"(?:END|GO|TIME\$)(?P<old> +)(?:IF|PROC|#|=)[^:]*",
        "",
        "Remove the space",
    ),
    _Rule("syntax", "array's name", r"\w(?P<old> +)\(", "", "Remove the space"),
    *(
        _Rule(
            "syntax",
            f"space before {word}",
            rf"(?<=\w)(?P<old>){word}[^:]*",
            " ",
            f"Put a space before {word}",
        )
        for word in ("THEN", "GOTO", "GOSUB", "TO")
    ),
)


def fix(finding: Diagnostic, row: str, dialect: Dialect) -> Fix | None:
    """How to mend `finding` in the text of its `row`, or None unless that is certain."""
    at = finding.column - 1
    if finding.code == "mended-character" and row[at : at + 1] in MENDS:
        instead, what = MENDS[row[at]]
        title = f"Replace the {what} by '{instead}'" if instead else f"Remove the {what}"
        return Fix(title, at + 1, at + 2, instead)
    fixes = {
        Fix(rule.title, found.start("old") + 1, found.end("old") + 1, rule.new)
        for rule in _RULES
        if rule.code == finding.code and rule.said in finding.message
        for found in _matches(rule.pattern, row, at, anywhere=rule.code == "syntax")
    }
    if finding.code == "syntax":
        fixes = {each for each in fixes if _gets_past(each, row, finding.column, dialect)}
    return fixes.pop() if len(fixes) == 1 else None


def _matches(pattern: str, row: str, at: int, anywhere: bool) -> list[re.Match[str]]:
    """The match that starts at the offset `at`, or with `anywhere` all that reach it."""
    compiled = re.compile(pattern, re.IGNORECASE)
    tries = (compiled.match(row, start) for start in (range(at + 1) if anywhere else [at]))
    return [found for found in tries if found and found.end() >= at]


def _gets_past(fix: Fix, row: str, column: int, dialect: Dialect) -> bool:
    """Whether, after `fix`, the parser takes the statement that had its error at `column`."""
    mended = row[: fix.column - 1] + fix.text + row[fix.end - 1 :]
    for line in read(mended, ""):
        if isinstance(line, SourceLine):
            start = len(line.code) - len(line.code.lstrip(b" 0123456789"))
            _, failed_at = Parser(line, {}, dialect).statements(start)
            return failed_at is None or line.columns[failed_at] > column + len(fix.text)
    return False
