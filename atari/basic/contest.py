"""The categories of the BASIC 10 Liner contest, from second-hand copies of its rules."""

from collections.abc import Mapping
from typing import NamedTuple


class Category(NamedTuple):
    name: str
    width: int
    """The most characters in a line as it is typed, its number included."""
    lines: int = 10


CATEGORIES: Mapping[str, Category] = {
    category.name: category
    for category in (
        Category("PUR-80", 80),
        Category("PUR-120", 120),
        Category("EXTREME-256", 256),
        Category("SCHAU", 256),
        Category("PLUS", 256),
    )
}
"""By name, the tightest first."""

LOADS_DATA = frozenset({"PLUS"})
"""The categories in which a program may load graphics and music."""
