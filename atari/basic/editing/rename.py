"""Gives a line, label, procedure, variable or constant another name, wherever it stands."""

from atari.basic.editing.edits import (
    Edit,
    EditRefused,
    applied,
    require_all_files,
    require_same_program,
)
from atari.basic.editing.renumber import line_numbers, move_lines
from atari.basic.editing.scanned import Position, ScannedSource
from atari.basic.editing.symbols import Sort, Symbol, Use, symbols_of
from atari.basic.statements import MAX_LINE_NUMBER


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
    require_all_files(source)
    stem = _stem(source, old, name.strip())
    ending = old.name[len(old.name.rstrip("$(#")) :]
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
