"""The languages that pyatari reads, each as a `Dialect` value.

Atari BASIC and its descendants share a file format and a first set of tokens, which `keywords` and
`tokens` name. A `Dialect` says how one language spells those tokens and any of its own, in which
order they may stand, and what its limits are. The parser, the source reader and the lister take
all that from the dialect that they are given, and a `Program` carries the one that it is in.

`revision_c` is Atari BASIC, and `turbo` extends its tables. `foreign_words` and `foreign_tokens`
only recognise dialects, so that an error can name one that is not read.
"""

from atari.basic.dialects.dialect import Dialect
from atari.basic.dialects.revision_c import REVISION_C
from atari.errors import ArgumentError

__all__ = ["KEYS", "REVISION_C", "Dialect", "named"]

KEYS = ("atari", "turbo")
"""What `named` takes."""


def named(key: "str | Dialect") -> Dialect:
    """The dialect with this key; a `Dialect` stands for itself. Raises `ArgumentError`."""
    if isinstance(key, Dialect):
        return key
    if key == "atari":
        return REVISION_C
    if key == "turbo":
        from atari.basic.dialects.turbo import TURBO  # Atari BASIC need not load it

        return TURBO
    raise ArgumentError(f"dialect: expected {' or '.join(map(repr, KEYS))}, not {key!r}")
