"""How much of its row a finding is about."""

import re

from atari.listing import Diagnostic

_TOKEN = re.compile(r'"[^"]*"?|[@$%]?[\w.]+\$?|[<>=]+|\S')
_STATEMENT = re.compile(r"""(?i)(?:"[^"]*"?|(?!THEN)[^:'"])*(?:THEN)?""")
_CHARACTER = re.compile(r"\{[^{}]*\}|\\[0-9A-F]{2}|`.|.")
_REST = re.compile(r".*")

_BY_CODE = {
    "syntax": _TOKEN,
    **dict.fromkeys(("character", "mended-character", "notation"), _CHARACTER),
    **dict.fromkeys(("stray-text", "doubtful-text", "replaced-line", "untypable", "limit"), _REST),
    **dict.fromkeys(("encoding", "dialect", "directive", "numbering", "contest-size"), _REST),
}
"""For the findings that only know their start. Any other is about a statement."""


def extent(finding: Diagnostic, row: str) -> tuple[int, int]:
    """The first column of `finding` in the text of its `row`, and the one after its last.

    A finding about something missing at the end of the row gets what stands there last.
    """
    start = min(finding.column - 1, len(row))
    if finding.code == "trailing-blanks":
        return start + 1, len(row) + 1
    if not row[start:].strip(" \t"):
        last = [found.span() for found in _TOKEN.finditer(row)][-1:] or [(0, len(row))]
        return last[0][0] + 1, last[0][1] + 1
    if finding.length:
        text = row[start : start + finding.length]
    else:
        found = _BY_CODE.get(finding.code, _STATEMENT).match(row, start)
        text = found[0] if found else ""
    return start + 1, start + 1 + max(1, len(text.rstrip(" \t")))
