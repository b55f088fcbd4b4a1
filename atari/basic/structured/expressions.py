"""Turbo-BASIC XL's expressions, in Atari BASIC's words.

An expression is parsed by Turbo-BASIC XL's precedence and put together again as a `Value`, with
parentheses wherever the two BASICs would part. Each value carries what is known of it, such as that
it is whole or never negative, since that makes most translations shorter: ``PEEK(20) DIV 8`` needs
no thought for the sign.

A translation may need an operand twice. Unless that is short and gives the same each time, it is
first assigned to a variable of the compiler's, by a statement that must run before this one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from atari import memory_map
from atari.basic.dialects import keywords, tokens
from atari.basic.dialects import turbo_tokens as turbo
from atari.basic.dialects.turbo import TURBO
from atari.basic.statements import Operand, Statement
from atari.basic.structured import steps
from atari.basic.structured.steps import HIDDEN, Untranslatable, is_name

MAX_DEPTH = 60

_SIGNED, _ATOM = 9, 10
"""How tightly a sign binds, and what needs no parentheses, above `TURBO.precedence`."""
_COMPARED = TURBO.precedence[tokens.EQUAL]
_OPEN, _CLOSE = Operand(tokens.OPEN), Operand(tokens.CLOSE)
_SHORT = 5
"""How many operands a value may have, and still be written twice."""

_PAIRS = (
    (tokens.EQUAL, tokens.NOT_EQUAL),
    (tokens.LESS, tokens.GREATER_EQUAL),
    (tokens.GREATER, tokens.LESS_EQUAL),
    (tokens.STRING_EQUAL, tokens.STRING_NOT_EQUAL),
    (tokens.STRING_LESS, tokens.STRING_GREATER_EQUAL),
    (tokens.STRING_GREATER, tokens.STRING_LESS_EQUAL),
)
_OPPOSITES = dict(_PAIRS) | {b: a for a, b in _PAIRS}
_INPUTS = {tokens.PEEK, tokens.PADDLE, tokens.STICK, tokens.PTRIG, tokens.STRIG, tokens.FRE}
_CHANGING = {*_INPUTS, tokens.RND, tokens.USR}
_COUNTS = {*_INPUTS, tokens.USR, tokens.ASC, tokens.LEN, tokens.ADR}
"""The functions that give a whole number from 0 up."""
_BITWISE = turbo.BIT_AND, turbo.BIT_OR, turbo.EXOR
_ADVICE = {
    turbo.TIME: "; PEEK(20) counts frames",
    turbo.TIME_TEXT: "; PEEK(20) counts frames",
    turbo.INKEY: "; GET waits for a key, and PEEK(@CH) tells whether there is one",
}


class Value(NamedTuple):
    """An expression of Atari BASIC, and what is known of it."""

    operands: tuple[Operand, ...]
    precedence: int = _ATOM
    is_whole: bool = False
    is_unsigned: bool = False
    is_truth: bool = False
    """Whether it is 0 or 1."""
    opposite: "Value | None" = None
    """Something shorter than NOT that is true just where this is false."""

    @property
    def constant(self) -> int | float | None:
        return self.operands[0].number if len(self.operands) == 1 else None

    def bound(self, precedence: int) -> tuple[Operand, ...]:
        """Its operands, in parentheses unless it binds at least this tightly."""
        return self.operands if self.precedence >= precedence else (_OPEN, *self.operands, _CLOSE)


Part = Value | Operand
"""An expression, or a word or mark of the statement around it."""


def constant(value: int | float) -> Value:
    return Value((steps.number(value),), _ATOM, value == int(value), True, value in (0, 1))


def call(function: int, *arguments: Value) -> Value:
    operands = Operand(function), Operand(tokens.FUNCTION_OPEN), *listed(arguments), _CLOSE
    keeps_sign = function in (tokens.INT, tokens.SGN) and arguments[0].is_unsigned
    return Value(
        operands,
        is_whole=function in (*_COUNTS, tokens.INT, tokens.SGN)
        or (function == tokens.ABS and arguments[0].is_whole),
        is_unsigned=function in (*_COUNTS, tokens.ABS, tokens.RND, tokens.SQR) or keeps_sign,
        is_truth=function in (tokens.STRIG, tokens.PTRIG),
    )


def listed(values: Sequence[Value]) -> list[Operand]:
    """The values as they stand between parentheses."""
    comma = Operand(tokens.INNER_COMMA)
    return [operand for value in values for operand in (comma, *value.operands)][1:]


def binary(left: Value, operator: int, right: Value) -> Value:
    if (folded := _folded(left.constant, operator, right.constant)) is not None:
        return constant(folded)
    if right.constant == 1 and operator in (tokens.MULTIPLY, tokens.DIVIDE):
        return left
    precedence = TURBO.precedence.get(operator, _COMPARED)
    # BASICs differ on whether -2^2 is 4.
    first = left.bound(_ATOM if operator == tokens.POWER else precedence)
    second = right.bound(precedence + 1)
    value = Value((*first, Operand(operator), *second), precedence)
    if operator in tokens.ARITHMETIC:
        return value._replace(
            is_whole=left.is_whole
            and right.is_whole
            and operator not in (tokens.DIVIDE, tokens.POWER),
            is_unsigned=left.is_unsigned and right.is_unsigned and operator != tokens.SUBTRACT,
        )
    value = value._replace(is_whole=True, is_unsigned=True, is_truth=True)
    if operator in _OPPOSITES:
        flipped = value._replace(operands=(*first, Operand(_OPPOSITES[operator]), *second))
        return value._replace(opposite=flipped)
    return value


def _folded(left: float | None, operator: int, right: float | None) -> int | None:
    """The result, if it is whole and so small that BASIC would get the same."""
    if not (isinstance(left, int) and isinstance(right, int)) or max(left, right) >= 10**8:
        return None
    results = {
        tokens.ADD: left + right,
        tokens.SUBTRACT: left - right,
        tokens.MULTIPLY: left * right,
    }
    result = results.get(operator, -1)
    return result if 0 <= result < 10**8 else None


def negation(value: Value) -> Value:
    """1 where `value` is 0, and else 0."""
    if value.constant is not None:
        return constant(int(not value.constant))
    if value.opposite:
        return value.opposite._replace(opposite=value)
    # NOT binds tightly in one BASIC and loosely in the other. This is right in both.
    operands = Operand(tokens.NOT), *value.bound(_ATOM)
    return Value(
        operands, TURBO.not_precedence, True, True, True, value if value.is_truth else None
    )


class Translator:
    """Translates the expressions of one statement of the source."""

    def __init__(self) -> None:
        self._before: list[Statement] = []
        self._temporaries = 0
        self._operands: Sequence[Operand] = ()
        self._at = 0
        self._keeps_calls = False

    def parts(self, operands: Sequence[Operand]) -> list[Part]:
        """The operands of a statement, with each expression in one piece."""
        before, temporaries = len(self._before), self._temporaries
        parts = self._parts(operands, keeps_calls=False)
        if len(self._before) > before and Operand(tokens.USR) in operands:
            # Machine code may change what is now worked out early, so it must run early too.
            del self._before[before:]
            self._temporaries = temporaries
            parts = self._parts(operands, keeps_calls=True)
        return parts

    def assignments(self) -> list[Statement]:
        """What must run before the parts that were given since the last call."""
        found, self._before = self._before, []
        return found

    def temporary(self) -> Value:
        """A variable that nothing else in this statement uses."""
        self._temporaries += 1
        return Value((steps.name(HIDDEN + b"T%d" % self._temporaries),))

    def stable(self, value: Value) -> Value:
        """`value`, or a variable that holds it, fit to be used more than once."""
        is_short = len(value.operands) <= _SHORT
        if is_short and not any(operand.token in _CHANGING for operand in value.operands):
            return value
        return self.kept(value)

    def kept(self, value: Value) -> Value:
        """A variable that holds `value`."""
        variable = self.temporary().operands
        assignment = (*variable, Operand(tokens.ASSIGN), *value.operands)
        self._before.append(Statement(keywords.IMPLIED_LET, assignment))
        return value._replace(operands=variable, precedence=_ATOM, opposite=None)

    def rounded(self, value: Value) -> Value:
        """The nearest whole number, which is how Turbo-BASIC XL takes an address or a word."""
        if value.constant is not None:
            return constant(int(value.constant + 0.5))
        if not value.is_whole:
            value = call(tokens.INT, binary(value, tokens.ADD, constant(0.5)))
        return value._replace(is_unsigned=True)

    def _parts(self, operands: Sequence[Operand], keeps_calls: bool) -> list[Part]:
        self._operands, self._at, self._keeps_calls = operands, 0, keeps_calls
        parts: list[Part] = []
        while self._at < len(operands):
            if _is_mark(operands[self._at].token):
                parts.append(self._take())
            else:
                parts.append(self._expression(0, 0))
        return parts

    def _take(self) -> Operand:
        self._at += 1
        return self._operands[self._at - 1]

    @property
    def _next(self) -> int:
        return self._operands[self._at].token if self._at < len(self._operands) else tokens.COLON

    def _expression(self, above: int, depth: int) -> Value:
        """As much as is joined by operators that bind more tightly than `above`."""
        if depth > MAX_DEPTH:
            raise Untranslatable(f"the expression is more than {MAX_DEPTH} levels deep")
        value = self._operand(depth + 1)
        while TURBO.precedence.get(self._next, 0) > above:
            operator = self._take().token
            right = self._expression(TURBO.precedence[operator], depth + 1)
            value = self._binary(value, operator, right)
        return value

    def _operand(self, depth: int) -> Value:
        operand = self._take()
        token = operand.token
        if token == tokens.NOT:
            before = self._operands[self._at - 2].token if self._at > 1 else tokens.OPEN
            is_sign = before in (tokens.UNARY_PLUS, tokens.UNARY_MINUS)
            if is_sign or TURBO.precedence.get(before, 0) > TURBO.not_precedence:
                cause = f"Turbo-BASIC XL miscomputes NOT after {TURBO.operators[before]}"
                raise Untranslatable(f"{cause}; put NOT and its operand in parentheses", b"NOT")
            return negation(self._expression(TURBO.not_precedence, depth))
        if token in tokens.UNARY:
            value = self._expression(_SIGNED, depth)
            if token == tokens.UNARY_PLUS:
                return value
            return Value((operand, *value.bound(_ATOM)), _SIGNED, value.is_whole)
        if token == tokens.OPEN:
            return self._arguments(depth)[0]
        value = self._atom(operand, depth)
        if self._next in tokens.STRING_COMPARISONS:
            return binary(value, self._take().token, self._atom(self._take(), depth))
        return value

    def _atom(self, operand: Operand, depth: int) -> Value:
        if operand.number is not None:
            return constant(operand.number)
        if operand.token == tokens.STRING:
            return Value((operand,))
        opener = self._take() if self._next in tokens.OPENERS else None
        arguments = self._arguments(depth) if opener else []
        if is_name(operand):
            return Value((operand, opener, *listed(arguments), _CLOSE) if opener else (operand,))
        return self._function(operand.token, arguments)

    def _arguments(self, depth: int) -> list[Value]:
        """The expressions up to the closing parenthesis."""
        values = [self._expression(0, depth)]
        while self._take().token == tokens.INNER_COMMA:
            values.append(self._expression(0, depth))
        return values

    def _function(self, token: int, arguments: list[Value]) -> Value:
        if token == tokens.LEN and arguments[0].operands[0].token == tokens.STRING:
            return constant(len(arguments[0].operands[0].value))
        if token in tokens.FUNCTIONS:
            value = call(token, *arguments)
            return self.kept(value) if self._keeps_calls and token in _CHANGING else value
        match token:
            case turbo.BARE_RND:
                return call(tokens.RND, constant(0))
            case turbo.RAND:
                scaled = binary(call(tokens.RND, constant(0)), tokens.MULTIPLY, arguments[0])
                return self._truncated(scaled)
            case turbo.TRUNC:
                return self._truncated(arguments[0])
            case turbo.FRAC:
                value = self.stable(arguments[0])
                return binary(value, tokens.SUBTRACT, self._truncated(value))
            case turbo.DPEEK:
                return self._word_at(self.stable(arguments[0]))
            case turbo.ERR:
                return call(tokens.PEEK, constant(memory_map.ERRSAVE))
            case turbo.ERL:
                return self._word_at(constant(memory_map.STOPLN))
        word = TURBO.operators[token]
        cause = f"{word} has no translation into Atari BASIC{_ADVICE.get(token, '')}"
        raise Untranslatable(cause, word.encode())

    def _word_at(self, address: Value) -> Value:
        high = call(tokens.PEEK, binary(address, tokens.ADD, constant(1)))
        shifted = binary(high, tokens.MULTIPLY, constant(256))
        return binary(call(tokens.PEEK, address), tokens.ADD, shifted)

    def _truncated(self, value: Value) -> Value:
        if value.is_whole:
            return value
        if value.is_unsigned:
            return call(tokens.INT, value)
        value = self.stable(value)
        size = call(tokens.INT, call(tokens.ABS, value))
        return binary(call(tokens.SGN, value), tokens.MULTIPLY, size)

    def _binary(self, left: Value, operator: int, right: Value) -> Value:
        if operator == turbo.DIV:
            return self._truncated(binary(left, tokens.DIVIDE, right))
        if operator == turbo.MOD:
            return self._remainder(self.stable(left), self.stable(right))
        if operator in _BITWISE:
            return self._bitwise(left, operator, right)
        return binary(left, operator, right)

    def _remainder(self, left: Value, right: Value) -> Value:
        times = self._truncated(binary(left, tokens.DIVIDE, right))
        rest = binary(left, tokens.SUBTRACT, binary(times, tokens.MULTIPLY, right))
        return rest._replace(is_unsigned=left.is_unsigned and rest.is_whole)

    def _bitwise(self, left: Value, operator: int, right: Value) -> Value:
        """With one side constant, the bits that both have are a sum of remainders."""
        word = TURBO.operators[operator]
        value, mask = (right, left) if right.constant is None else (left, right)
        if mask.constant is None or mask.constant >= 0xFFFF + 0.5:
            cause = (
                f"{word} translates into Atari BASIC only with a constant up to 65535 on one side"
            )
            raise Untranslatable(cause, word.encode())
        value, bits = self.stable(self.rounded(value)), int(mask.constant + 0.5)
        if isinstance(known := value.constant, int):
            results = {turbo.BIT_AND: known & bits, turbo.BIT_OR: known | bits}
            return constant(results.get(operator, known ^ bits))
        common = constant(0)
        for bit in range(16, 0, -1):
            above, below = bits >> bit & 1, bits >> (bit - 1) & 1
            if above != below:  # a run of set bits starts or ends here
                rest = self._remainder(value, constant(1 << bit))
                sign = tokens.ADD if below else tokens.SUBTRACT
                common = rest if common.constant == 0 else binary(common, sign, rest)
        if operator != turbo.BIT_AND:
            twice = constant(2 if operator == turbo.EXOR else 1)
            total = binary(value, tokens.ADD, constant(bits))
            common = binary(total, tokens.SUBTRACT, binary(common, tokens.MULTIPLY, twice))
        result = common._replace(is_whole=True, is_unsigned=True)
        return self.kept(result) if len(result.operands) > 5 * _SHORT else result


def _is_mark(token: int) -> bool:
    """Whether a token belongs to a statement's form, and to no expression."""
    return tokens.COMMA <= token <= tokens.HASH or token in (
        tokens.ASSIGN,
        tokens.STRING_ASSIGN,
        turbo.ON_EXEC,
        turbo.ON_GO_LABEL,
    )


def flattened(parts: Sequence[Part]) -> tuple[Operand, ...]:
    """The operands of a statement again."""
    return tuple(
        operand
        for part in parts
        for operand in (part.operands if isinstance(part, Value) else [part])
    )
