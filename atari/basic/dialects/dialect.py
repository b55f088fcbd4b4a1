"""What tells one BASIC from the next.

The grammar is written in forms. A form lists alternatives between ``|``. The first that matches is
final, and an empty one always matches. Its items are:

    rule            another rule
    'TO'            an operator, stored as the first token that has this spelling
    '('ARRAY_OPEN   the same, but stored as the token of that name
    NAME            a plain numeric variable; ARRAY and NAME$ are the other two kinds
    NUMERIC         a NAME or an ARRAY, whichever stands there
    LABEL           the name of a procedure or a label
    NUMBER          a constant; HEX is one such as $FF, and STRING one in quotes
    TEXT            the rest of the line, as it stands
    STATEMENT       ends this statement at once, so that the next follows without a colon
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from atari.basic.dialects import keywords


class Dialect(NamedTuple):
    """A BASIC as data: its tokens, its grammar and its limits. `REVISION_C` is Atari's own."""

    name: str
    """What messages call it."""

    statements: Mapping[int, tuple[str, str]]
    """The keyword and the form of each statement's token, in the order in which they are tried."""
    text_statements: frozenset[int]
    """The statements that hold the rest of their line as text, as REM does."""
    operators: Mapping[int, str]
    """The spelling of each operand token, be it an operator, a function or punctuation."""
    word_operators: frozenset[int]
    """The operators that LIST puts between spaces."""
    number_tokens: frozenset[int]
    """The tokens that stand before the six bytes of a number."""
    token_names: Mapping[str, int]
    """The operand tokens by the names that the forms use."""

    rules: Mapping[str, str]
    """The form of each rule."""
    precedence: Mapping[int, int]
    """How tightly each operator between two numbers binds, from 1 upwards."""
    variable_name: re.Pattern[bytes]
    """Matches a variable's name, with the ``$`` of a string or the ``(`` of an array."""

    max_variables: int
    """How many variables a program can have."""
    max_typed_length: int
    """The most characters of a line that BASIC reads, from the keyboard or by ENTER."""
    max_typed_depth: int
    """How many rules can be in progress at once before BASIC refuses a line with error 14."""
    free_memory: int
    """What FRE(0) gives on a 48K or larger machine without a DOS."""

    key: str = "atari"
    """What ``--dialect`` calls it."""
    not_precedence: int = 9
    """How tightly NOT binds, on the scale of `precedence`."""
    blocks: Mapping[int, int] = {}
    """The statement that closes each block, by the one that opens it. LIST indents these."""
    line_starters: frozenset[int] = frozenset()
    """The statements that may only stand first in a line."""
    longer_keywords: frozenset[int] = frozenset()
    """The statements that are tried before END, although their tokens come after it."""
    mends_case: bool = False
    """Whether it takes lower case and inverse video outside strings, remarks and data."""
    doubles_quotes: bool = False
    """Whether two quotes inside a string stand for one."""
    listed_operators: Mapping[int, str] = {}
    """The operators that LIST spaces in a way of their own."""

    @property
    def has_labels(self) -> bool:
        """Whether a place in the program can have a name."""
        return bool(self.line_starters)

    def keyword(self, token: int) -> str:
        """A statement's keyword in full, or "" if it has none. An assignment's is always LET."""
        if token == keywords.IMPLIED_LET:
            token = keywords.LET
        return self.statements[token][0] if token in self.statements else ""

    def all_keywords(self) -> tuple[str, ...]:
        """Every statement's keyword, in the order in which they are tried."""
        return _all_keywords(self)

    def __hash__(self) -> int:
        # Tables that are worked out from a dialect are cached under it.
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Dialect {self.name}>"


@cache
def _all_keywords(dialect: Dialect) -> tuple[str, ...]:
    return tuple(word for word, _ in dialect.statements.values() if word)
