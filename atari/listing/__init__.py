"""Listings as files: from their bytes to ATASCII lines that remember where they came from.

Nothing here knows BASIC's grammar. `reader` finds the file's encoding and its lines. `forms` tells
which notation a text uses for the Atari's own characters, and `notations` decodes a line of it.
`code_pages` undoes what an editor did to ATASCII. `writer` goes the other way.
"""

from atari.listing.reader import FORMS, is_atascii, read
from atari.listing.source import Diagnostic, ListingError, SourceLine
from atari.listing.writer import NOTATIONS, Notation, write

__all__ = [
    "FORMS",
    "NOTATIONS",
    "Diagnostic",
    "ListingError",
    "Notation",
    "SourceLine",
    "is_atascii",
    "read",
    "write",
]
