"""Which statements a broken line may be meant to have.

One guess too many costs a finding until the line is mended. One too few shows a false finding. So
a statement that does not parse may be any whose keyword it resembles, or has further in.
"""

import re

from atari.basic.checks.gaps import Gaps
from atari.basic.checks.subject import as_source
from atari.basic.dialects import Dialect, keywords
from atari.basic.parse.parser import Parser

_DECLARING = {"DIM", "COM", "PROC", "#"}


def of_row(text: str, dialect: Dialect) -> Gaps:
    """The `keywords` and `hides_names` for the text of a row, which is in upper case."""
    if text.count('"') % 2 == 0:  # or it is not known where its strings are
        text = re.sub('"[^"]*"', '""', text).partition("'")[0]
    gaps = Gaps()
    for piece in re.split(":|(?<=THEN)", text):
        if statement := piece.lstrip(" \t0123456789").rstrip():
            gaps |= _of_statement(statement, dialect)
    return gaps


def _of_statement(statement: str, dialect: Dialect) -> Gaps:
    parser = Parser(as_source("", 0, statement.encode("ascii", "replace")), {}, dialect)
    token, end = parser.keyword(0)
    if token == keywords.IF and statement.endswith("THEN"):
        return Gaps(keywords=frozenset({"THEN"}))
    found = {dialect.keyword(token)}
    if parser.operands(token, end):
        return Gaps(keywords=frozenset(found))
    letters = re.sub("[^A-Z#*]", "", statement)
    found.update(word for word in dialect.all_keywords() if _resembles(letters, word))
    if re.search("=.*TO", statement):
        found.add("FOR")
    hides_names = not found.isdisjoint(_DECLARING)
    found.update(word for word in dialect.all_keywords() if word in statement)  # a colon is missing
    return Gaps(keywords=frozenset(found), hides_names=hides_names)


def _resembles(letters: str, keyword: str) -> bool:
    """Whether they start with the keyword, stop short of its end, or have one slip in it."""
    if letters and (letters.startswith(keyword) or keyword.startswith(letters)):
        return True
    if len(keyword) < 3:
        return False  # with a slip, anything would
    at = next(
        (at for at, pair in enumerate(zip(letters, keyword, strict=False)) if pair[0] != pair[1]), 0
    )
    head, rest, wanted = letters[at : at + 2], letters[at + 1 :], keyword[at + 1 :]
    return (
        rest.startswith((wanted, keyword[at:]))  # a wrong letter, or one too many
        or letters[at:].startswith(wanted)  # one is missing
        or (head[::-1] + rest[1:]).startswith(keyword[at:])  # two have changed places
    )
