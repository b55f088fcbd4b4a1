"""A program that is ready to be laid out."""

from typing import NamedTuple

from atari.basic.dialects import Dialect
from atari.basic.pack import labels, small_constants
from atari.basic.pack.code import Code
from atari.basic.pack.origins import Describe
from atari.basic.pack.survey import Inspects, Survey, survey
from atari.basic.pack.tidy import tidy
from atari.basic.pack.values import Values
from atari.basic.statements import Statement


class Version(NamedTuple):
    code: Code
    found: Survey
    """What has to stay as it is."""
    old_numbers: dict[int, int] | None = None
    """If the optimizer has numbered it afresh: the old number of each line that still is one."""
    dropped: tuple[Statement, ...] = ()
    """The statements that were left out because nothing reaches them."""


def surveyed(
    code: Code, dialect: Dialect, describe: Describe, *, joins_stops: bool = False
) -> Version:
    """The code, tidied as far as it may be."""
    values = Values(code)
    found = survey(code, values, dialect, describe, joins_stops)
    if found.inspects >= Inspects.TEXT:
        return Version(code, found)
    if dialect.has_labels:
        if found.renumber and (numbered := labels.restores_by_number(code)) != code:
            code, found = numbered, survey(numbered, values, dialect, describe, joins_stops)
        code = labels.without_unused(code)
    if small_constants.exist(dialect):
        code = small_constants.made_plain(code)
    return Version(tidy(code, values), found)
