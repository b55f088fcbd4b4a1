"""The languages that pyatari reads, each as a `Dialect` value.

Atari BASIC and its descendants share a file format and a first set of tokens, which `keywords` and
`tokens` name. A `Dialect` says how one language spells those tokens and any of its own, in which
order they may stand, and what its limits are. The parser, the source reader and the lister take
all that from the dialect that they are given, and a `Program` carries the one that it is in.

To add a dialect, write a module like `revision_c` that extends its tables. `foreign_words` and
`foreign_tokens` only recognise the dialects that are not read, so that an error can name them.
"""

from atari.basic.dialects.dialect import Dialect
from atari.basic.dialects.revision_c import REVISION_C

__all__ = ["REVISION_C", "Dialect"]
