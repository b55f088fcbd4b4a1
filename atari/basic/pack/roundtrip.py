"""Entering the packed text again, to be sure that it means what was laid out."""

from collections.abc import Callable, Sequence

from atari.atascii import EOL
from atari.basic.dialects import REVISION_C, Dialect
from atari.basic.pack.code import loses_newline
from atari.basic.pack.ruler import PackedRow
from atari.basic.statements import Statement, split
from atari.basic.tokenizer import Tokenized, tokenize
from atari.errors import FormatError
from atari.listing import ListingError


def enter_again(
    rows: list[PackedRow],
    names: Sequence[str],
    lines: Sequence[bytes],
    dialect: Dialect,
    name: str,
    where: Callable[[PackedRow], str],
) -> Tokenized:
    """Tokenize `lines`. Raises `FormatError` unless that gives the statements of `rows`."""
    try:
        entered = tokenize(_file(lines), f"{name} (packed)", dialect=dialect)
    except ListingError as error:
        raise FormatError(f"{name}: no text enters as this program does:\n{error}") from None
    found = {line.number: split(line, dialect) for line in entered.program.lines}
    new_names = entered.program.names
    for row in rows:
        if _meaning(found.get(row.number, []), new_names) != _meaning(row.statements, names):
            raise FormatError(
                f"{name}: {where(row)}: no text enters as this line does; it may hold a"
                " constant of ten digits, or a string with a quote or a line end in it"
            )
        if dialect is not REVISION_C and any(
            loses_newline(old) != loses_newline(new)
            for old, new in zip(row.statements, found[row.number], strict=True)
        ):
            raise FormatError(
                f"{name}: {where(row)}: a PRINT here or just after ends in the 147th or 150th"
                f" variable, before or after packing, and {dialect.name} then drops its newline;"
                ' end it in ;"" for a newline, or in ; for none'
            )
    return entered


def is_recognised(lines: Sequence[bytes], dialect: Dialect) -> bool:
    """Whether `lines` are read as `dialect` when nobody names it."""
    try:
        return dialect.key != "turbo" or tokenize(_file(lines)).program.dialect is dialect
    except ListingError:
        return False


def _file(lines: Sequence[bytes]) -> bytes:
    return b"".join(line + bytes([EOL]) for line in lines)


def _meaning(statements: list[Statement], names: Sequence[str]) -> list[object]:
    """Tokens number the variables in order of first sight, so compare those by name."""
    return [
        (
            token,
            text,
            [each if each.variable is None else names[each.variable] for each in operands],
        )
        for token, operands, text in statements
    ]
