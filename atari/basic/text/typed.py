"""Lines in their own spelling, and as a file that keeps it."""

from atari.basic.parse.parser import Parser
from atari.basic.statements import RAW
from atari.basic.tokenizer import Tokenized, tokenize
from atari.listing import ListingError, Notation, SourceLine, write


def as_typed(listing: Tokenized, *, mended: bool = False) -> list[bytes]:
    """The lines that count, in the file's order. `mended` turns lower case and tabs into what
    BASIC takes, outside strings, remarks and data.
    """
    sources = sorted(listing.sources.items(), key=lambda item: item[1].line)
    return [
        _mended(source, listing.starts[number][-1]) if mended else source.data
        for number, source in sources
    ]


def _mended(source: SourceLine, last_statement: int) -> bytes:
    parser = Parser(source, {})
    token, end = parser.keyword(last_statement)
    end = parser.skip(end) if token in RAW else len(source.data)
    code, data = source.code[:end].split(b'"'), source.data[:end].split(b'"')
    code[1::2] = data[1::2]
    return b'"'.join(code) + source.data[end:]


def to_file(lines: list[bytes], notation: Notation) -> bytes:
    """A notation marks the blanks that end a line, so that no editor drops them. Those that mean
    nothing, as in LIST's ``10 END ``, stay blanks here.
    """
    if notation == "atascii":
        return write(lines, notation)
    bare = [_without_padding(line) for line in lines]
    rows = write(bare, notation).splitlines()
    return b"".join(
        row + line[len(kept) :] + b"\n" for row, line, kept in zip(rows, lines, bare, strict=True)
    )


def _without_padding(line: bytes) -> bytes:
    bare = line.rstrip(b" ")
    if bare == line:
        return line
    try:
        first, second = (tokenize(write([text], "atascii")).program for text in (line, bare))
    except ListingError:
        return line
    return bare if first == second else line
