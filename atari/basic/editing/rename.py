"""Gives a line, label, procedure, variable or constant another name, wherever it stands."""

import re
from collections.abc import Iterator

from atari import memory_map
from atari.basic.dialects import keywords
from atari.basic.editing import addresses
from atari.basic.editing.edits import (
    Edit,
    EditRefused,
    applied,
    require_all_read,
    require_same_program,
)
from atari.basic.editing.renumber import line_numbers, move_lines
from atari.basic.editing.scanned import Position, ScannedLine, ScannedSource
from atari.basic.editing.symbols import Sort, Symbol, Use, symbols_of
from atari.basic.editing.words import Kind, Word
from atari.basic.statements import MAX_LINE_NUMBER

_LEAD_TO_NAMES = range(memory_map.VNTP, memory_map.VNTP + 2)


def renamable(source: ScannedSource, file: str, position: Position) -> Use:
    """What stands at `position`. Raises `EditRefused` if it cannot have another name."""
    symbols = symbols_of(source)
    use = symbols.at(file, position)
    if use is None:
        raise EditRefused("there is no line number, label or variable here")
    if use.symbol.sort is Sort.LINE and not symbols.definition(use.symbol):
        raise EditRefused(f"there is no line {use.symbol}")
    if use.symbol.sort is Sort.CONSTANT and not symbols.definition(use.symbol):
        raise EditRefused(f"the program does not define {use.symbol}")
    return use


def rename(source: ScannedSource, file: str, position: Position, name: str) -> list[Edit]:
    """The edits that rename what stands at `position`. Raises `EditRefused`.

    `name` may leave out the ``$`` of a string and the ``@`` of a constant.
    """
    old, symbols = renamable(source, file, position).symbol, symbols_of(source)
    if old.sort is Sort.LINE:
        return _rename_line(source, int(old.name), name.strip())
    stem, old_stem = _stem(source, old, name.strip()), old.name.rstrip("$(#")
    ending = old.name.removeprefix(old_stem)
    require_all_read(source, re.compile(re.escape(old_stem), re.IGNORECASE))
    for line, word, reason in _doubts(source, old_stem) if old.sort is not Sort.CONSTANT else ():
        raise EditRefused(reason, source.extent(line, word))
    new = old._replace(name=("@" if old.sort is Sort.CONSTANT else "") + stem.upper() + ending)
    if new != old and new in symbols.by_symbol:
        taken = symbols.definition(new) or symbols.by_symbol[new][0]
        raise EditRefused(f"there is already a name {new}", symbols.extent(taken))
    edits = []
    for use in symbols.by_symbol[old]:
        mark = "@" if use.line.source.code[use.word.start] == ord("@") else ""
        edits.append(Edit(symbols.extent(use), mark + stem + ending.rstrip("(#")))
    require_same_program(source, applied(source, edits))
    return edits


def _doubts(source: ScannedSource, stem: str) -> Iterator[tuple[ScannedLine, Word, str]]:
    """The words through which a name may be used, in a way that cannot be seen."""
    statements = list(source.statements())
    certain = {word.name for _, each in statements if not each.is_broken for word in each.operands}
    is_in_text = any(
        word.kind in (Kind.STRING, Kind.DATA)
        and stem.encode() in line.source.data[word.start : word.end]
        for line, each in statements
        for word in each.operands
    )
    for line, each in statements:
        if each.keyword and each.token == keywords.ENTER:
            yield line, each.keyword, "ENTER merges lines from another file, which may use the name"
        for word, address, writes in addresses.accesses(each):
            if address in _LEAD_TO_NAMES:
                yield line, word, f"the program looks at its own names, through address {address}"
            elif address == memory_map.ICAX1 and writes and is_in_text:
                yield line, word, "the program enters lines from the screen, and may print the name"
        for word in each.operands if each.is_broken else ():
            letters = word.name.rstrip("$(#")
            is_new = word.kind is Kind.NAME and word.name not in certain
            if is_new and letters != stem and (letters.startswith(stem) or letters.endswith(stem)):
                yield line, word, f"this statement has an error, and {letters} may hold {stem}"


def _stem(source: ScannedSource, old: Symbol, name: str) -> str:
    """The new name without the signs that tell its sort."""
    stem = name.removeprefix("@") if old.sort is Sort.CONSTANT else name
    if old.name.endswith("$"):
        stem = stem.removesuffix("$")
    elif old.sort is Sort.ARRAY:
        stem = stem.removesuffix("()").removesuffix("(")
    if stem.endswith(("$", "(", "()")):
        raise EditRefused(f"{name} is another sort of name than {old}")
    pattern = source.grammar.variable_name
    if not stem.isascii() or stem.startswith("@") or not pattern.fullmatch(stem.upper().encode()):
        allowed = "letters, digits and _" if pattern.match(b"_") else "letters and digits"
        raise EditRefused(f"{name!r} is not a name: use {allowed}, and start with a letter")
    return stem


def _rename_line(source: ScannedSource, old: int, text: str) -> list[Edit]:
    if not (text.isascii() and text.isdigit() and len(text) < 10) or int(text) > MAX_LINE_NUMBER:
        raise EditRefused(f"{text!r} is not a line number from 0 to {MAX_LINE_NUMBER}")
    new, numbers = int(text), line_numbers(source)
    if new != old and new in numbers:
        raise EditRefused(f"there is already a line {new}")
    if passed := [number for number in numbers if min(old, new) < number < max(old, new)]:
        nearest = passed[0] if new > old else passed[-1]
        raise EditRefused(f"that would move line {old} past line {nearest}")
    return move_lines(source, {number: number for number in numbers} | {old: new})
