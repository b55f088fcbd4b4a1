"""A program packed in memory, with the map that leads back to its source."""

from dataclasses import replace
from functools import lru_cache

from atari.basic import Program
from atari.basic.contest import CATEGORIES, ContestCategory, exclusion
from atari.basic.pack import DoesNotFit, Packed, pack
from atari.errors import ArgumentError, FormatError
from harness.loaded import Loaded


def pack_source(
    source: Loaded,
    width: int,
    lines: int | None,
    *,
    keep_names: bool = False,
    optimize: bool = False,
) -> Packed:
    """As `pack`, obeying ``$options +optimize``. Messages speak of the source's files and names."""
    return pack(
        source.program,
        width,
        lines,
        keep_names=keep_names,
        optimize=optimize or _optimize_option(source),
        source_map=source.source_map,
    )


def _optimize_option(source: Loaded) -> bool | None:
    """For `pack`: True if the source asks for it, and else None, which means only if needed."""
    return (source.listing and source.listing.optimize) or None


def packed(source: Loaded, category: str) -> Loaded:
    """`source` as ``pyatari pack --category`` gives it. Raises `FormatError` if it does not fit."""
    if source.saved is None:
        raise ArgumentError(f"{source.name}: it is no BASIC program, so it cannot be run packed")
    program, rules = source.program, CATEGORIES[category]
    if cause := exclusion(rules, program.dialect):
        raise DoesNotFit(f"{source.name}: {cause}")
    try:
        result = _pack(program, program.dialect.key, rules, _optimize_option(source))
    except FormatError:  # once more, for a message in the words of the source
        pack_source(source, rules.width, rules.lines)
        raise
    return replace(
        source,
        saved=result.program.to_bytes(),
        dialect=program.dialect,
        listing=None,
        image=None,
        origin=source.origin or source.image,
        packed_map=source.source_map.after(
            result.program, result.origins, result.numbers, result.renamed
        ),
    )


@lru_cache(8)
def _pack(program: Program, dialect: str, rules: ContestCategory, optimize: bool | None) -> Packed:
    """Each test loads its program anew. Two programs can be equal and differ in `dialect`."""
    return pack(program, rules.width, rules.lines, optimize=optimize)
