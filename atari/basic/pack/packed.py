"""What `pack` gives."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from atari.basic.pack.origins import Place
from atari.basic.program import Program
from atari.listing import Diagnostic


class _Fields(NamedTuple):
    lines: tuple[bytes, ...]
    """The packed text, in ATASCII and without line ends."""
    program: Program
    """What those lines tokenize to."""
    renamed: dict[str, str]
    """The new name of each variable that got one, by its old name."""
    notes: tuple[str, ...]
    """What the program does that limits packing."""
    warnings: tuple[Diagnostic, ...]
    """The tokenizer's warnings about the packed text."""


class Packed(_Fields):
    """What `pack` gives. It unpacks as ``lines, program, renamed, notes, warnings``."""

    origins: Mapping[Place, Place] = MappingProxyType({})
    """The statement of the given program that each packed one came from, both as the line's number
    and the position in that line, from 0. A statement that the packer made up is absent."""
    numbers: Mapping[int, int] = MappingProxyType({})
    """The new number of each line that still starts a line, by its old number."""
