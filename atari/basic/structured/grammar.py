"""Parses structured source, which is Turbo-BASIC XL with kinder rules for names.

The interpreter takes ``DONE=1`` for DO and ``TIMER`` for TIME. Here a statement that can be an
assignment is one, and a name that the program assigns somewhere is read whole wherever it stands.
"""

import re
from collections.abc import Iterable, Iterator

from atari.basic.dialects import keywords, tokens, turbo_tokens
from atari.basic.dialects.turbo import TURBO
from atari.basic.parse.line import parse_statements
from atari.basic.parse.parser import Parser, Refused, Span
from atari.basic.source.freeform import piece_of
from atari.basic.source.numbering import Piece
from atari.basic.statements import Operand
from atari.basic.structured.steps import Step, name
from atari.listing import SourceLine

_VALUE = 0xFF
"""Not a statement: the form of what ``$define`` gives a name."""

STRUCTURED = TURBO._replace(
    name="structured source",
    statements={
        **TURBO.statements,
        turbo_tokens.PROC: ("PROC", "LABEL parameters locals end"),
        turbo_tokens.EXEC: ("EXEC", "LABEL values end"),
        _VALUE: ("", "item end"),
    },
    rules={
        **TURBO.rules,
        "parameters": "',' parameter parameters |",
        "locals": "';' parameter parameters |",
        "parameter": "NAME$ '('DIM_STRING_OPEN expr ')' | NAME",
        "values": "',' item values |",
    },
    variable_name=re.compile(rb"[@A-Z_][A-Z0-9_]*[$(]?"),
    line_starters=frozenset(),
)

MODES = ("default", "extended", "compatible")
"""How a word such as ``TIMER`` is read: whole if it is assigned, always whole, or never."""

_WORD = re.compile(rb"[A-Z_][A-Z0-9_]*\$?")
_OPERATOR_PREFIXED = re.compile(rb"(?<![A-Z_@])(?:NOT|TIME|ERR|ERL|RND)[A-Z0-9_]+")
_ARRAY = re.compile(rb"[A-Z]+\(")
_STRINGS = re.compile(rb'"[^"]*"?')
_DECLARATION = re.compile(rb"(?:^[ \d]*|:|THEN) *(?:DIM|COM|READ|INPUT|GET|LOCATE|PROC)\b([^:]*)")
_ASSIGNMENT = re.compile(rb"(?:^[ \d]*|:|THEN) *(?:LET +|FOR +)?([A-Z_]\w*) *=")


def assigned_names(lines: Iterable[SourceLine]) -> frozenset[bytes]:
    """The arrays, and the names that start with an operator, that the program declares or sets."""
    found: set[bytes] = set()
    for line in lines:
        code = _STRINGS.sub(b'""', line.code).partition(b"'")[0]
        for text in _DECLARATION.findall(code) + _ASSIGNMENT.findall(code):
            found.update(_OPERATOR_PREFIXED.findall(text), _ARRAY.findall(text))
    return frozenset(found)


class SourceParser(Parser):
    """Reads one line of structured source."""

    def __init__(
        self, line: SourceLine, mode: str = "default", assigned: frozenset[bytes] = frozenset()
    ) -> None:
        super().__init__(line, {}, STRUCTURED)
        self.line, self._assigned = line, assigned
        self._prefers_names = mode != "compatible"
        # Operators are looked for in `plain`, and names in `code`. So this hides the operator.
        plain = bytearray(self.plain)
        for word in _OPERATOR_PREFIXED.finditer(self.code) if self._prefers_names else ():
            if mode == "extended" or word[0] in assigned:
                plain[word.start()] = ord("_")
        self._with_operators, self.plain = self.plain, bytes(plain)

    def keyword(self, at: int) -> tuple[int, int]:
        hidden, self.plain = self.plain, self._with_operators
        token, end = super().keyword(at)
        self.plain = hidden
        word = _WORD.match(self.code, at)
        if not word or token == keywords.IMPLIED_LET or not self._prefers_names:
            return token, end
        # REM=== is a remark, and IF(A)=1 an IF, but LIST(1)=0 sets an array if there is one.
        is_array = self.code[word.start() : word.end() + 1] in self._assigned
        is_bracketed = self.code[self.skip_spaces(word.end())] == ord("(") and not is_array
        if word.end() <= end and (token == keywords.REM or is_bracketed):
            return token, end
        if self.operands(keywords.IMPLIED_LET, at):
            return keywords.IMPLIED_LET, at
        return token, end

    def statements(self, at: int) -> tuple[list[Span], int | None]:
        """As the interpreter's, but empty statements are passed over."""
        spans: list[Span] = []
        while True:
            leads_on = bool(spans) and spans[-1].token == keywords.IF and _ends_in_then(spans[-1])
            while not leads_on and self.code[at : at + 1] in (b" ", b":"):
                at += 1
            if at >= len(self.code) - 1 + leads_on:
                return spans, None
            start = self.skip_spaces(at)
            token, at = self.keyword(start)
            parsed = self.operands(token, at)
            if parsed is None:
                return spans, start
            operands, at = parsed
            spans.append(Span(token, bytes(operands), start, min(at, len(self.code))))

    def steps(self, at: int) -> Iterator[Step]:
        """The statements from `at` on. Raises `Refused`."""
        spans = parse_statements(self, at)
        if len(self.names) > STRUCTURED.max_variables:
            raise Refused(at, f"the line has more than {STRUCTURED.max_variables} names")
        governed = False
        for span in spans:
            piece = self._with_names(piece_of(span, self.line, STRUCTURED))
            yield Step(piece.statement, piece, governed)
            governed = governed or piece.statement.is_conditional

    def value(self, at: int) -> tuple[Operand, ...]:
        """The one expression or string that fills the line from `at` on. Raises `Refused`."""
        parsed = self.operands(_VALUE, at)
        if parsed is None or parsed[1] < len(self.code):
            raise Refused(self.skip_spaces(at), "expected one number, expression or string")
        span = Span(_VALUE, bytes(parsed[0]), at, parsed[1])
        return self._with_names(piece_of(span, self.line, STRUCTURED)).statement.operands

    def _with_names(self, piece: Piece) -> Piece:
        names = list(self.names)
        operands = tuple(
            each if each.variable is None else name(names[each.variable])
            for each in piece.statement.operands
        )
        return piece._replace(statement=piece.statement._replace(operands=operands))


def _ends_in_then(span: Span) -> bool:
    return span.operands[-1] == tokens.THEN


def steps_of(text: str, place: Step) -> list[Step]:
    """Statements that the compiler writes itself, as if they stood at `place`."""
    code = text.upper().encode()
    parser = SourceParser(SourceLine("", 0, code, code, "", ()))
    return [place._replace(statement=step.statement) for step in parser.steps(0)]
