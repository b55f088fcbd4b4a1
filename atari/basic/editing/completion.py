"""What may be typed at the cursor.

The line is cut off at the cursor and scanned again, so that what follows cannot confuse it.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from atari import atascii
from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.editing import manual
from atari.basic.editing.characters import characters, uses_escapes
from atari.basic.editing.formatting import lower_case_prevails
from atari.basic.editing.hover import describe_address
from atari.basic.editing.nesting import placed_statements
from atari.basic.editing.scanned import Position, ScannedLine, ScannedSource
from atari.basic.editing.scanner import scan_line
from atari.basic.editing.symbols import Sort, Use, symbols_of
from atari.basic.editing.words import Kind, ScannedStatement, Syntax, ends_value, kind_of_operator
from atari.basic.source.rows import comment_start
from atari.basic.structured.grammar import STRUCTURED
from atari.basic.structured.hardware import ADDRESSES
from atari.listing import SourceLine

_PARTIAL_WORD = re.compile(r"[-@*%]?(?:[A-Za-z_][A-Za-z0-9_]*\$?)?$")
_PARTIAL_DIRECTIVE = re.compile(r"\s*(\$[A-Za-z]*)")
_TAKE_A_LABEL = turbo_tokens.EXEC, turbo_tokens.GO_LABEL
_VALUES = Sort.NUMBER, Sort.STRING, Sort.ARRAY, Sort.CONSTANT


class Offer(Enum):
    """What a suggestion is."""

    KEYWORD = auto()
    FUNCTION = auto()
    VARIABLE = auto()
    LABEL = auto()
    CONSTANT = auto()
    CHARACTER = auto()


class Suggestion(NamedTuple):
    label: str
    """What the list shows, and what the typed letters are matched against."""
    offer: Offer
    text: str
    """What replaces the row from the column `start` up to the cursor."""
    start: int
    detail: str = ""
    documentation: str = ""
    closer: str = ""
    """What goes behind `text`, and behind the cursor."""


def suggestions(source: ScannedSource, file: str, position: Position) -> list[Suggestion]:
    """All that fits at `position`. The editor picks those that match what has been typed."""
    rows = source.rows.get(file, [])
    before = rows[position.row][: position.column] if position.row < len(rows) else ""
    return list(_Completer(source, file, position, before).all())


class _Completer:
    def __init__(self, source: ScannedSource, file: str, position: Position, before: str) -> None:
        self.source, self.file, self.position, self.before = source, file, position, before
        self.grammar = source.grammar
        partial = _PARTIAL_WORD.search(before[-200:])
        assert partial
        self.typed = partial[0]
        """The letters just before the cursor, as far as they are the start of one word."""
        self.line = source.line_at(file, position)

    def all(self) -> Iterator[Suggestion]:
        directive = _PARTIAL_DIRECTIVE.match(self.before)
        if directive and directive.end() == len(self.before):
            if self.source.is_free_form or not self.source.lines[1:]:
                yield from self._directives(directive.start(1))
            return
        line = self.line
        if line and not line.words and line.comment is None and self.grammar is STRUCTURED:
            return  # a row of a picture, or assembly
        scanned = self._scanned_up_to(len(self.before))
        if scanned is None or scanned.comment is not None:
            return
        last = scanned.words[-1] if scanned.words else None
        if last and (last.kind in (Kind.REMARK, Kind.DATA) or self._is_in_string(scanned)):
            if last.kind is not Kind.REMARK:
                yield from self._characters()
        elif last and last.name in ("REM", "DATA") and self.before.endswith((" ", ".")):
            yield from self._characters() if last.name == "DATA" else ()
        elif directive:
            if directive[1].upper() == "$DEFINE" and "=" in self.before:
                self.typed = self.typed.lstrip("-*")
                yield from self._values()
        else:
            yield from self._in_code(scanned)

    def _scanned_up_to(self, column: int) -> ScannedLine | None:
        """The line as if it ended at `column`, or None if it is a comment."""
        if self.line is None or self.line.source.line != self.position.row + 1:
            return None if self.line else ScannedLine(SourceLine(self.file, 0, b"", b"", "", ()))
        whole = self.line.source
        end = min(bisect_left(whole.columns, column + 1), len(whole.data))
        cut = whole._replace(data=whole.data[:end], code=whole.code[:end])
        if cut.code.strip(b" ") != b"#" and comment_start(cut, self.grammar):
            return None
        return scan_line(cut, Syntax(self.grammar), self.source.is_free_form)

    def _is_in_string(self, scanned: ScannedLine) -> bool:
        last = scanned.words[-1]
        return last.kind is Kind.STRING and scanned.source.code[last.start :].count(b'"') % 2 == 1

    def _in_code(self, scanned: ScannedLine) -> Iterator[Suggestion]:
        last = scanned.statements[-1] if scanned.statements else None
        if not self.source.is_free_form and last and last.words:
            # In crunched code, as in ``FORI=1TOSC``, only the last word is being typed.
            start = scanned.slice_of(last.words[-1]).start
            letters = len(self.typed.lstrip("-*%"))
            if last.words[-1].kind is Kind.NAME and len(self.before) - start < letters:
                self.typed = self.before[start:]
        if self._starts_statement(self._before_typed()):
            yield from self._keywords()
            yield from self._names(Sort.NUMBER, Sort.STRING, Sort.ARRAY)
            return
        self.typed = self.typed.lstrip("-*")
        context = self._before_typed()
        if context and context.statements:
            yield from self._operands(context.statements[-1])

    def _before_typed(self) -> ScannedLine | None:
        return self._scanned_up_to(len(self.before) - len(self.typed))

    def _starts_statement(self, context: ScannedLine | None) -> bool:
        if context is None:
            return False
        last = context.statements[-1] if context.statements else None
        return not last or not last.words or context.source.code.rstrip(b" ").endswith(b":")

    def _operands(self, statement: ScannedStatement) -> Iterator[Suggestion]:
        kinds = [operand.token for operand in statement.statement.operands]
        if (
            (statement.token in _TAKE_A_LABEL and not kinds)
            or (statement.token in (keywords.TRAP, keywords.RESTORE) and kinds == [tokens.HASH])
            or turbo_tokens.ON_EXEC in kinds
            or turbo_tokens.ON_GO_LABEL in kinds
        ):
            calls = statement.token == turbo_tokens.EXEC or turbo_tokens.ON_EXEC in kinds
            yield from self._labels(calls)
        elif statement.token in (turbo_tokens.PROC, turbo_tokens.LABEL):
            return
        elif statement.operands and ends_value(statement.operands[-1]):
            yield from self._operators(Kind.CONNECTIVE)
        else:
            yield from self._values()

    def _suggest(self, text: str, offer: Offer, detail: str, documentation: str = "") -> Suggestion:
        start = len(self.before) - len(self.typed)
        return Suggestion(text, offer, text, start, detail, documentation)

    def _from_manual(self, names: list[str], kind: Kind) -> Iterator[Suggestion]:
        is_lower = lower_case_prevails(self.source, self.file)
        offer = Offer.FUNCTION if kind is Kind.FUNCTION else Offer.KEYWORD
        for name in dict.fromkeys(names):
            if entry := manual.entry(name, kind, self.grammar):
                yield self._suggest(name.lower() if is_lower else name, offer, *entry)

    def _keywords(self) -> Iterator[Suggestion]:
        return self._from_manual(list(self.grammar.all_keywords()), Kind.KEYWORD)

    def _operators(self, kind: Kind) -> Iterator[Suggestion]:
        operators = self.grammar.operators.items()
        names = [name for token, name in operators if kind_of_operator(token, self.grammar) is kind]
        return self._from_manual([name for name in names if name != "NOT"], kind)

    def _directives(self, start: int) -> Iterator[Suggestion]:
        for name, entry in manual.DIRECTIVES.items():
            yield Suggestion(name.lower(), Offer.KEYWORD, name.lower(), start, *entry)

    def _values(self) -> Iterator[Suggestion]:
        if not self.typed.startswith("@"):
            yield from self._names(*_VALUES)
            yield from self._operators(Kind.FUNCTION)
            yield from self._from_manual(["NOT"], Kind.CONNECTIVE)
        elif self.grammar is STRUCTURED:
            own = list(self._names(Sort.CONSTANT))
            yield from own
            taken = {each.label.upper() for each in own}
            for name, known in ADDRESSES.items():
                if f"@{name}" not in taken:
                    yield self._suggest(f"@{name}", Offer.CONSTANT, describe_address(name, *known))

    def _spelling(self, use: Use) -> str:
        """The name as the program has it there."""
        text = use.line.text_of(use.word)
        if use.symbol.sort is Sort.CONSTANT:
            return "@" + text.removeprefix("@")
        return text + "(" if use.symbol.sort is Sort.ARRAY else text

    def _names(self, *sorts: Sort) -> Iterator[Suggestion]:
        symbols, procedure = symbols_of(self.source), self._procedure()
        being_typed = symbols.at(self.file, self.position)
        visible: dict[str, Use] = {}
        for symbol, uses in symbols.by_symbol.items():
            if symbol.sort not in sorts or symbol.procedure not in ("", procedure):
                continue
            definition = symbols.definition(symbol)
            if uses == [being_typed] or (symbol.sort is Sort.CONSTANT and not definition):
                continue
            if symbol.procedure or symbol.name not in visible:
                visible[symbol.name] = definition or uses[0]
        for use in visible.values():
            offer = Offer.CONSTANT if use.symbol.sort is Sort.CONSTANT else Offer.VARIABLE
            detail = (
                f"local {use.symbol.sort.value}" if use.symbol.procedure else use.symbol.sort.value
            )
            yield self._suggest(self._spelling(use), offer, detail)

    def _labels(self, procedures: bool) -> Iterator[Suggestion]:
        symbols = symbols_of(self.source)
        for symbol in symbols.by_symbol:
            use = symbols.definition(symbol) if symbol.sort is Sort.LABEL else None
            if use and symbols.is_procedure(symbol) == procedures:
                yield self._suggest(self._spelling(use), Offer.LABEL, use.line.source.text.strip())

    def _procedure(self) -> str:
        """The name of the procedure that the cursor is in."""
        inside = None
        for line, statement, procedure in placed_statements(self.source):
            if line.source.file == self.file:
                if line.source.line > self.position.row + 1:
                    inside = None if statement is procedure else procedure
                    break
                inside = procedure
                if line is self.line:
                    break
        return inside.operands[0].name if inside and inside.operands else ""

    def _characters(self) -> Iterator[Suggestion]:
        """The name that is being typed turns into its character."""
        letters = re.search("[A-Za-z]*$", re.split(r"\\[0-9A-F]{2}", self.before)[-1][-200:])
        assert letters
        start = len(self.before) - len(letters[0])
        is_inverse = self.before.rfind(atascii.INVERSE_ON) > self.before.rfind(atascii.INVERSE_OFF)
        for each in characters(self.source, self.file, is_inverse):
            detail = f"{each.glyph}  CHR$({each.byte})"
            yield Suggestion(each.name, Offer.CHARACTER, each.written, start, detail)
        if not is_inverse and not uses_escapes(self.source, self.file):
            on, off = atascii.BRACKETS
            yield Suggestion("inverse video", Offer.CHARACTER, on, start, on + off, closer=off)
