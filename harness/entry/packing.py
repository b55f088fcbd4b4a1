"""Packs a long source for the contest, into the tightest category that holds it."""

from itertools import product

from atari import atascii
from atari.basic import tokenize
from atari.basic.checks import Subject
from atari.basic.contest import CATEGORIES, ContestCategory, exclusion
from atari.basic.pack import DoesNotFit, pack
from atari.basic.source_map import SourceMap

_BY_DEFAULT = [CATEGORIES[name] for name in ("PUR-80", "PUR-120", "EXTREME-256")]


def packed(source: Subject, category: ContestCategory | None) -> tuple[Subject, ContestCategory]:
    """The ten-liner, and its category. Raises `DoesNotFit` for the last one that was tried.

    It is optimized if the source asks for that, or if it fits none of the categories otherwise.
    """
    allowed = [each for each in _BY_DEFAULT if not exclusion(each, source.program.dialect)]
    ways = [True] if source.listing and source.listing.optimize else [False, True]
    *earlier, (optimize, last) = product(ways, [category] if category else allowed)
    for way, candidate in earlier:
        try:
            return _pack(source, candidate, way), candidate
        except DoesNotFit:
            continue
    return _pack(source, last, optimize), last


def _pack(source: Subject, category: ContestCategory, optimize: bool) -> Subject:
    lines = pack(
        source.program,
        category.width,
        category.lines,
        name=source.name,
        optimize=optimize,
        source_map=SourceMap.of(source.listing, source.name) if source.listing else None,
    ).lines
    name = f"{source.name} (packed)"
    text = b"".join(line + bytes([atascii.EOL]) for line in lines)
    listing = tokenize(text, name, "atascii", dialect=source.program.dialect)
    return Subject(listing.program, name, listing)
