"""The categories of the BASIC 10 Liner contest, from second-hand copies of its rules."""

import sys
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from atari.basic.dialects import Dialect

LINES = 10
"""The most lines in an entry, in every category."""


class ContestCategory(NamedTuple):
    """A category of the contest, and how large a program in it may be."""

    name: str
    """As the rules spell it: ``PUR-80``."""
    width: int
    """The most characters in a line as it is typed, its number included."""
    lines: int = LINES
    """The most lines."""


CATEGORIES: Mapping[str, ContestCategory] = {
    category.name: category
    for category in (
        ContestCategory("PUR-80", 80),
        ContestCategory("PUR-120", 120),
        ContestCategory("EXTREME-256", 256),
        ContestCategory("SCHAU", 256),
        ContestCategory("PLUS", 256),
    )
}
"""By name, the tightest first."""

LOADS_DATA = frozenset({"PLUS"})
"""The categories in which a program may load graphics and music."""


def admits(category: ContestCategory, dialect: str) -> bool:
    """Whether the dialect with this key may enter. PUR-80 takes only the built-in BASIC."""
    return category.name != "PUR-80" or dialect == "atari"


def of_any_size(category: ContestCategory) -> ContestCategory:
    """The category's other rules alone, for a source that is still to be packed."""
    return category._replace(width=sys.maxsize, lines=sys.maxsize)


def exclusion(category: ContestCategory, dialect: Dialect) -> str | None:
    """Why a program in `dialect` may not enter `category`, or None if it may."""
    if admits(category, dialect.key):
        return None
    return f"{category.name} allows only the built-in BASIC, and this is {dialect.name}"


def tightest(lines: Iterable[bytes], dialect: str = "atari") -> ContestCategory:
    """The first category that admits `dialect` and is wide enough, or else the first widest."""
    longest = max(map(len, lines), default=0)
    widest = max(CATEGORIES.values(), key=lambda category: category.width)
    open_ones = (each for each in CATEGORIES.values() if admits(each, dialect))
    return next((each for each in open_ones if each.width >= longest), widest)
