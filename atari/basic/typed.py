"""A listing's lines as their author spelled them, and a file that keeps that spelling."""

from atari.basic.dialects import REVISION_C, Dialect
from atari.basic.parse.parser import Parser
from atari.basic.tokenizer import Tokenized, tokenize
from atari.listing import ListingError, Notation, SourceLine, write


def as_typed(listing: Tokenized, *, mended: bool = False) -> list[bytes]:
    """The lines that count, in the file's order. `mended` turns lower case and tabs into what
    BASIC takes, outside strings, remarks and data.
    """
    sources = sorted(listing.sources.items(), key=lambda item: item[1].line)
    return [
        _mended(source, listing.starts[number][-1], listing.program.dialect)
        if mended
        else source.data
        for number, source in sources
    ]


def _mended(source: SourceLine, last_statement: int, dialect: Dialect) -> bytes:
    parser = Parser(source, {}, dialect)
    token, end = parser.keyword(last_statement)
    end = parser.skip_spaces(end) if token in dialect.text_statements else len(source.data)
    code, data = source.code[:end].split(b'"'), source.data[:end].split(b'"')
    code[1::2] = data[1::2]  # every other piece is inside a string
    return b'"'.join(code) + source.data[end:]


def to_file(lines: list[bytes], notation: Notation, dialect: Dialect = REVISION_C) -> bytes:
    """The content of a file with these lines.

    A notation marks the blanks that end a line, so that no editor drops them. Those that mean
    nothing, as in LIST's ``10 END ``, stay blanks here.
    """
    if notation == "atascii":
        return write(lines, notation)
    bare = [_without_padding(line, dialect) for line in lines]
    rows = write(bare, notation).splitlines()
    return b"".join(
        row + line[len(kept) :] + b"\n" for row, line, kept in zip(rows, lines, bare, strict=True)
    )


def _without_padding(line: bytes, dialect: Dialect) -> bytes:
    bare = line.rstrip(b" ")
    if bare == line:
        return line
    try:
        first, second = (
            tokenize(write([text], "atascii"), dialect=dialect).program for text in (line, bare)
        )
    except ListingError:
        return line
    return bare if first == second else line
