"""What each stretch of a file is, for an editor to colour."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from atari.basic.editing.scanned import Extent, ScannedLine, ScannedSource
from atari.basic.editing.symbols import Role, Sort, Symbols, symbols_of
from atari.basic.editing.words import Kind, Word


class Style(Enum):
    KEYWORD = auto()
    FUNCTION = auto()
    OPERATOR = auto()
    NUMBER = auto()
    STRING = auto()
    COMMENT = auto()
    DIRECTIVE = auto()
    VARIABLE = auto()
    PARAMETER = auto()
    """Also a local."""
    CONSTANT = auto()
    PROCEDURE = auto()
    LABEL = auto()
    """Also a line's number."""


class Mark(NamedTuple):
    extent: Extent
    style: Style
    is_definition: bool = False


_STYLES = {
    Kind.KEYWORD: Style.KEYWORD,
    Kind.CONNECTIVE: Style.KEYWORD,
    Kind.FUNCTION: Style.FUNCTION,
    Kind.SIGN: Style.OPERATOR,
    Kind.NUMBER: Style.NUMBER,
    Kind.STRING: Style.STRING,
    Kind.DATA: Style.STRING,
    Kind.REMARK: Style.COMMENT,
    Kind.DIRECTIVE: Style.DIRECTIVE,
}
_PUNCTUATION = "(", ")", ",", ";"


def marks(source: ScannedSource, file: str) -> Iterator[Mark]:
    """The marks of a file, in order. Only that of a string can span rows."""
    symbols = symbols_of(source)
    for line in source.lines_of(file):
        for word in line.words:
            if word.name not in _PUNCTUATION:
                yield _mark(symbols, line, word)
        if line.comment is not None:
            comment = Word(line.comment, len(line.source.data), Kind.REMARK)
            yield Mark(source.extent(line, comment), Style.COMMENT)


def _mark(symbols: Symbols, line: ScannedLine, word: Word) -> Mark:
    extent, use = symbols.source.extent(line, word), symbols.of(line, word)
    if use is None:
        is_remark = word.kind is Kind.KEYWORD and word.name in ("REM", "--")
        return Mark(extent, Style.COMMENT if is_remark else _STYLES[word.kind])
    if use.symbol.sort in (Sort.LINE, Sort.LABEL):
        style = Style.PROCEDURE if symbols.is_procedure(use.symbol) else Style.LABEL
    elif use.symbol.sort is Sort.CONSTANT:
        style = Style.CONSTANT
    else:
        style = Style.PARAMETER if use.symbol.procedure else Style.VARIABLE
    return Mark(extent, style, use.role is Role.DEFINES)
