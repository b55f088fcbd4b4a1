"""A direct command in the words of the source, put into the words of the program that runs.

The command is parsed, so ``?SCORE`` and a name inside a string are each read rightly. Its names,
labels and line numbers are then exchanged through the `SourceMap`, and it is spelled again.
"""

import re
from collections.abc import Iterator
from itertools import count

from atari.basic import jumps, numbers
from atari.basic.dialects import Dialect, keywords, tokens, turbo_tokens
from atari.basic.parse.line import parse_statements
from atari.basic.parse.parser import Parser, Refused
from atari.basic.source.freeform import piece_of
from atari.basic.source_map import SourceMap
from atari.basic.statements import LABEL_MARK, Operand, Statement, variable
from atari.basic.structured.expressions import Translator, flattened
from atari.basic.structured.grammar import SourceParser
from atari.basic.structured.macros import Macros
from atari.basic.structured.steps import HIDDEN, Untranslatable, is_name, name, shown
from atari.basic.text import short
from atari.errors import ArgumentError
from atari.listing import SourceLine

_DOT = b"_0_"
"""Stands for the dot in ``PROCEDURE.NAME``, which no grammar has."""
_DOTTED = re.compile(rb'"[^"]*"?|([A-Z_]\w*)\.([A-Z_]\w*\$?)', re.IGNORECASE)
_BY_LINE_NUMBER = {turbo_tokens.EXEC: keywords.GOSUB, turbo_tokens.GO_LABEL: keywords.GOTO}


def in_program_terms(command: bytes, source: SourceMap) -> bytes:
    """`command` as it must be typed. If it needs no change, or is no BASIC, it comes back as it is.

    Raises `ArgumentError` if it names something that packing has removed.
    """
    if not source.is_translated:
        return command
    if command.lstrip()[:1].isdigit():
        if source.unpacked:
            raise ArgumentError("a line cannot be entered into a packed program")
        return command
    try:
        written = _parse(command, source)
    except Refused:
        return command
    renamer = _Renamer(source)
    changed = [renamer.statement(each) for each in written]
    if not renamer.has_changed_anything and _is_legal(command, source.program.dialect):
        return command
    return short.spell(1, changed, renamer.names, source.program.dialect).removeprefix(b"1")


def parse(command: bytes, source: SourceMap) -> list[Statement]:
    """The statements, with the source's name in each variable's operand. Raises `Refused`."""
    return [
        each._replace(
            operands=tuple(
                name(o.value.replace(_DOT, b".")) if is_name(o) else o for o in each.operands
            )
        )
        for each in _parse(command, source)
    ]


def _line(command: bytes) -> SourceLine:
    return SourceLine("", 0, command, command.upper(), "", range(1, len(command) + 2))


def _is_legal(command: bytes, dialect: Dialect) -> bool:
    line = _line(command)._replace(code=command)
    return Parser(line, {}, dialect).statements(0)[1] is None


def _parse(command: bytes, source: SourceMap) -> list[Statement]:
    """The statements, with a name in each variable's operand. Raises `Refused`."""
    known = (source.unpacked or source).program_names
    if source.is_structured:

        def undotted(found: re.Match[bytes]) -> bytes:
            is_parameter = found[1] and found[0].upper().decode() in known
            return found[1] + _DOT + found[2] if is_parameter else found[0]

        line = _line(_DOTTED.sub(undotted, command))
        steps = SourceParser(line, assigned=frozenset(map(str.encode, known))).steps(0)
        try:
            return [each.statement for step in steps for each in Macros().expand(step)]
        except Untranslatable as refusal:
            raise ArgumentError(
                f"{refusal}; a command knows none of the source's $defines"
            ) from None
    line, dialect = _line(command), source.program.dialect
    parser = Parser(line, {}, dialect)
    found = [piece_of(span, line, dialect).statement for span in parse_statements(parser, 0)]
    names = list(parser.names)
    return [
        each._replace(
            operands=tuple(
                o if o.variable is None else name(names[o.variable]) for o in each.operands
            )
        )
        for each in found
    ]


class _Renamer:
    """Gives one command's statements the program's names and line numbers."""

    def __init__(self, source: SourceMap) -> None:
        self._source = source
        self.names: list[str] = []
        """What the variables of the changed statements count in."""
        self.has_changed_anything = False

    def statement(self, written: Statement) -> Statement:
        statement = self._with_line_numbers(written)
        if self._source.is_structured and not self._source.program.dialect.has_labels:
            statement = _as_atari_basic(self._without_labels(statement), self._source)
        self.has_changed_anything |= statement != written
        operands = (self._variable(o.value) if is_name(o) else o for o in statement.operands)
        return statement._replace(operands=tuple(operands))

    def _with_line_numbers(self, statement: Statement) -> Statement:
        if not self._source.unpacked or statement.token == keywords.LIST:
            return statement
        operands = list(statement.operands)
        for start, _, line in jumps.targets(statement):
            if line is None:
                raise ArgumentError("a computed line number cannot be followed through packing")
            if line not in jumps.TRAP_OFF:
                operands[start] = _constant(self._source.program_line(line))
        return statement._replace(operands=tuple(operands))

    def _without_labels(self, statement: Statement) -> Statement:
        token, operands, _ = statement
        labels = [o.value for o in operands if is_name(o) and o.value.endswith(b"#")]
        if not labels:
            return statement
        label = shown(labels[0])
        if label not in self._source.labels:
            raise ArgumentError(f"the program has no label or PROC {label}")
        if token == keywords.ON or (token == turbo_tokens.EXEC and len(operands) > 1):
            raise ArgumentError(f"a command can only name {label} alone; call() takes parameters")
        line = self._source.label_line(label)
        return Statement(_BY_LINE_NUMBER.get(token, token), (_constant(line),))

    def _variable(self, written: bytes) -> Operand:
        source, long_name = self._source, written.replace(_DOT, b".").decode()
        if source.was_removed(long_name):
            raise ArgumentError(f"packing has removed {long_name.rstrip('(#')}")
        new = source.program_names.get(long_name) or spare_name(long_name, source)
        self.has_changed_anything |= new != written.decode()
        if new not in self.names:
            self.names.append(new)
        return variable(self.names.index(new))


def spare_name(long_name: str, source: SourceMap) -> str:
    """The name to type for a variable that a command brings in. It is the same each time."""
    stem = long_name.rstrip("$(" + LABEL_MARK)
    suffix, is_legal = (
        long_name[len(stem) :],
        _is_legal(f"?{stem}".encode(), source.program.dialect),
    )
    if is_legal and long_name not in source.program.names:
        return long_name
    return next(each for each in _substitutes(stem, suffix) if each not in source.program.names)


def _substitutes(stem: str, suffix: str) -> Iterator[str]:
    return (f"Z{attempt}{stem.replace('_', '0')}{suffix}" for attempt in count())


def _as_atari_basic(statement: Statement, source: SourceMap) -> Statement:
    """The statement with Turbo-BASIC XL's operators written out."""
    dialect = source.program.dialect
    if statement.token not in dialect.statements:
        raise ArgumentError(f"this command has a statement that {dialect.name} lacks")
    if statement.token in (keywords.DIM, keywords.COM):
        return statement
    try:
        operands = tuple(flattened(Translator().parts(statement.operands)))
    except Untranslatable as refusal:
        raise ArgumentError(str(refusal)) from None
    if any(is_name(each) and each.value.startswith(HIDDEN) for each in operands):
        raise ArgumentError(f"this is too much for one command of {dialect.name}; split it")
    return statement._replace(operands=operands)


def _constant(value: int) -> Operand:
    return Operand(tokens.NUMBER, numbers.to_bcd(value))
