"""What to say of the word under the cursor."""

from typing import NamedTuple

from atari.basic import error_codes
from atari.basic.dialects import keywords
from atari.basic.editing import addresses, manual
from atari.basic.editing.scanned import Extent, Position, ScannedLine, ScannedSource
from atari.basic.editing.symbols import Role, Sort, Use, symbols_of
from atari.basic.editing.words import Kind, ScannedStatement, Word
from atari.basic.structured.hardware import ADDRESSES
from atari.memory_map import ERRSAVE

_EQUALITIES = "=", "<>"
_BEFORE_COMPARISONS = "IF", "WHILE", "UNTIL", "ON", "=", "(", "AND", "OR"
_AFTER_COMPARISONS = "", ")", "AND", "OR", "THEN", "GOTO", "GOSUB", "EXEC", "GO#"
_LONGEST_EXCERPT = 240


class Explanation(NamedTuple):
    extent: Extent
    code: str
    """A line to show as BASIC, or none."""
    text: str


def explain(source: ScannedSource, file: str, position: Position) -> Explanation | None:
    """What there is to say of the word at `position`, if anything."""
    found = source.word_at(file, position)
    if found is None:
        return None
    line, word = found
    extent, use = source.extent(line, word), symbols_of(source).of(line, word)
    if use and (described := _symbol(source, use)):
        return Explanation(extent, *described)
    statement = next((each for each in line.statements if word in each.operands), None)
    if statement and (text := _address(statement, word) or _error(source, line, statement, word)):
        return Explanation(extent, "", text)
    entry = manual.entry(word.name, word.kind, source.grammar)
    return Explanation(extent, *entry) if entry else None


def describe_address(name: str, address: int, purpose: str) -> str:
    return f"{name}, {address} (${address:02X}): {purpose}."


def _symbol(source: ScannedSource, use: Use) -> tuple[str, str] | None:
    """The line that defines it, and what it is."""
    symbol, symbols = use.symbol, symbols_of(source)
    definition = symbols.definition(symbol)
    if definition is None:
        known = ADDRESSES.get(symbol.name[1:]) if symbol.sort is Sort.CONSTANT else None
        return ("", describe_address(symbol.name[1:], *known)) if known else None
    if symbol.sort is Sort.LINE and use.role is Role.DEFINES:
        return None
    what = symbol.sort.value
    if symbol.sort is Sort.LABEL:
        what = "procedure" if symbols.is_procedure(symbol) else "label"
    owner = f" of the procedure {symbol.procedure[:-1]}" if symbol.procedure else ""
    line = definition.line
    text = line.source.text
    if definition.statement and not line.directive:
        words = definition.statement.words
        text = text[line.slice_of(words[0]).start : line.slice_of(words[-1]).stop]
    return text.strip()[:_LONGEST_EXCERPT], f"The {what} {symbol}{owner}."


def _address(statement: ScannedStatement, word: Word) -> str:
    return "\n\n".join(
        describe_address(name, access.address, purpose)
        for access in addresses.accesses(statement)
        if access.word == word
        for name, purpose in addresses.meanings(access.address, access.writes)
    )


def _error(
    source: ScannedSource, line: ScannedLine, statement: ScannedStatement, word: Word
) -> str:
    """The meaning of a number that is compared with that of the last error."""
    if word.kind is not Kind.NUMBER or not isinstance(word.value, int) or not word.value:
        return ""
    words = statement.words
    at = words.index(word)

    def name(index: int) -> str:
        return (words[index].name or "a constant") if 0 <= index < len(words) else ""

    def is_comparison(start: int, end: int) -> bool:
        return name(start - 1) in _BEFORE_COMPARISONS and name(end) in _AFTER_COMPARISONS

    others = []
    for size in (1, 4):  # as in ERR, and in PEEK(195)
        if name(at - 1) in _EQUALITIES and is_comparison(at - 1 - size, at + 1):
            others.append(words[at - 1 - size : at - 1])
        if name(at + 1) in _EQUALITIES and is_comparison(at, at + 2 + size):
            others.append(words[at + 2 : at + 2 + size])
    if not any(_is_error_number(source, line, other) for other in others):
        return ""
    own = error_codes.TURBO_MEANINGS if source.dialect.has_labels else {}
    return f"Error {word.value}: {own.get(word.value) or error_codes.meaning(word.value)}."


def _is_error_number(source: ScannedSource, line: ScannedLine, words: tuple[Word, ...]) -> bool:
    """Whether these words give the last error, or are a variable that is given nothing else."""
    symbols = symbols_of(source)
    use = symbols.of(line, words[0]) if len(words) == 1 else None
    if use is None:
        return _reads_error(words)
    setters = [each.statement for each in symbols.by_symbol[use.symbol] if each.role > Role.READS]
    return bool(setters) and all(
        each is not None
        and each.token in (keywords.LET, keywords.IMPLIED_LET)
        and _reads_error(each.operands[2:])
        for each in setters
    )


def _reads_error(words: tuple[Word, ...]) -> bool:
    spelled = [word.name or word.value for word in words]
    if spelled == ["ERR"]:
        return words[0].kind is Kind.FUNCTION
    return spelled in (["PEEK", "(", ERRSAVE, ")"], ["PEEK", "(", "@ERRSAVE", ")"])
