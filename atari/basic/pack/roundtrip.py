"""Entering the packed text again, to be sure that it means what was laid out."""

from collections.abc import Sequence

from atari.atascii import EOL
from atari.basic.dialects import revision_c as grammar
from atari.basic.pack.ruler import Row
from atari.basic.statements import Statement, split
from atari.basic.tokenizer import Tokenized, tokenize
from atari.errors import FormatError
from atari.listing import ListingError


def prove(rows: list[Row], names: Sequence[str], lines: Sequence[bytes], name: str) -> Tokenized:
    try:
        entered = tokenize(b"".join(line + bytes([EOL]) for line in lines), f"{name} (packed)")
    except ListingError as error:
        raise FormatError(f"{name}: no text enters as this program does:\n{error}") from None
    found = {line.number: split(line) for line in entered.program.lines}
    new_names = entered.program.names
    for row in rows:
        if _meaning(found.get(row.number, []), new_names) != _meaning(row.statements, names):
            raise FormatError(
                f"{name}: line {row.source}: no text enters as this line does; it may hold a"
                " constant of ten digits, or a string with a quote or a line end in it"
            )
    return entered


def _meaning(statements: list[Statement], names: Sequence[str]) -> list[object]:
    """Tokens number the variables in order of first sight, so compare those by name."""
    first = grammar.VARIABLE
    return [
        (token, text, [names[o.token - first] if o.token >= first else o for o in operands])
        for token, operands, text in statements
    ]
