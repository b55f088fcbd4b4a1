"""Atari BASIC: from a listing to the program that SAVE would write, and back.

`tokenize` drives the way there: `atari.listing` decodes the file, `source` picks out its numbered
lines, and `parse` turns each into tokens. The result is a `Program`. `text` spells a program out
again, `checks` looks for faults in it, and `pack` shortens it. The language itself is data, in
`dialects`; it is revision C unless another `Dialect` is given.
"""

from atari.basic.dialects import REVISION_C, Dialect
from atari.basic.program import Program, is_tokenized
from atari.basic.statements import Line, Operand, Statement
from atari.basic.tokenizer import Tokenized, tokenize
from atari.listing import Diagnostic, ListingError

__all__ = [
    "REVISION_C",
    "Diagnostic",
    "Dialect",
    "Line",
    "ListingError",
    "Operand",
    "Program",
    "Statement",
    "Tokenized",
    "is_tokenized",
    "tokenize",
]
