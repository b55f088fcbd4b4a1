"""Works out BASIC expressions on the host, from the copy of the machine's memory.

The machine does not run, so this is possible at any stop, and leaves no mark. An expression is
parsed as the program's own would be, and turned into nested functions, so a condition is parsed
only once. Each result is rounded to the Atari's nine or ten digits. Its ROMs do not all round
alike, so the last digit of a fraction may differ from theirs.
"""

import math
import operator
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

from atari import atascii, memory_map
from atari.basic import commands, numbers
from atari.basic.dialects import tokens, turbo_tokens
from atari.basic.dialects.turbo import TURBO
from atari.basic.parse.parser import Refused
from atari.basic.source_map import SourceMap
from atari.basic.statements import Operand
from atari.basic.structured.steps import is_name
from atari.errors import ArgumentError
from harness.emulator.hooks import PAGES
from harness.emulator.machine import Machine
from harness.errors import VariableError
from harness.session.variables import Variables

FAILURES = ArgumentError, VariableError
"""What an expression raises if it has no value just now."""

_DEGREES = 0xFB
"""Not zero after DEG."""
_NUMBER = 6
"""The bytes that one takes."""
_END = Operand(tokens.END_OF_LINE)
_KEYWORDS = {"expression": "PRINT", "condition": "COLOR", "assignment": "LET"}
"""For each kind of text, a statement that takes it. COLOR takes one number, and no string."""


class Scope(NamedTuple):
    """What an expression is worked out in."""

    machine: Machine
    variables: Variables
    procedure: Callable[[], str]
    """Gives the name of the one whose parameters and locals go by their own names."""

    def full_name(self, name: str) -> str:
        owned = [each for each in self.variables._names() if each.endswith(f".{name}")]
        if owned and (own := f"{self.procedure()}.{name}") in owned:
            return own
        return owned[0] if len(owned) == 1 and name not in self.variables._names() else name


_Term = Callable[[Scope], Any]
"""Gives a `Decimal`, or bytes for a string."""


class Expression:
    """Raises `ArgumentError` if `text` is none, or has a name that the program lacks."""

    def __init__(
        self, text: str, source: SourceMap, machine: Machine, *, is_condition: bool = False
    ) -> None:
        self.text = text
        whole = text.strip().upper()
        is_array = whole.endswith("()") and whole[:-1] in source.program_names
        self._array = whole if is_array and not is_condition else ""
        self._content: tuple[int, bytes] | None = None
        """The array's rows and bytes when `_list` was made. A watch asks at every statement."""
        self._list: list[Any] = []
        if not self._array:
            reader = _Reader("condition" if is_condition else "expression", text, source, machine)
            self._term = reader.expression()
            reader.require_end()

    def value(self, scope: Scope) -> Any:
        """As `Variables` would give it. Raises one of `FAILURES`."""
        if self._array:
            return self._whole_array(scope)
        return _for_python(_work_out(self._term, scope, self.text))

    def _whole_array(self, scope: Scope) -> list[Any]:
        """Atari BASIC does not clear an array, so an element may be no number. That gives None."""
        variables = scope.variables
        name, entry = variables._find(self._array)
        address, rows, columns = variables._storage(name, entry)
        content = rows, bytes(scope.machine.memory[address : address + _NUMBER * rows * columns])
        if content != self._content:
            self._content, self._list = content, _array(variables, name)
        return self._list


def variables(scope: Scope, procedure: str) -> dict[str, Any]:
    """Those that belong to `procedure`, or with "" to none, by their own names and in order."""
    found: dict[str, Any] = {}
    for full_name in sorted(scope.variables._names()):
        owner, _, name = full_name.rpartition(".")
        if owner == procedure:
            try:
                is_array = name.endswith(")")
                found[name] = (
                    _array(scope.variables, full_name) if is_array else scope.variables[full_name]
                )
            except FAILURES:
                found[name] = None
    return found


def assign(text: str, source: SourceMap, scope: Scope) -> Any:
    """Carry out an assignment such as ``A(3)=X+1``, and return the value."""
    reader = _Reader("assignment", text, source, scope.machine)
    name = reader.name()
    subscripts = reader.arguments() if reader.next.token in tokens.OPENERS else []
    if subscripts and name.endswith("$"):
        raise ArgumentError(f"{text!r}: only a whole string can be assigned here")
    reader.take()
    value = _for_python(_work_out(reader.expression(), scope, text))
    if subscripts:
        address = _work_out(partial(_element_address, name, subscripts), scope, text)
        scope.machine.write(address, numbers.to_bcd(value))
    else:
        scope.variables[scope.full_name(name)] = value
    return value


def _work_out(term: _Term, scope: Scope, text: str) -> Any:
    try:
        return term(scope)
    except ArgumentError as error:
        raise ArgumentError(f"{text!r} has no value: {error}") from None
    except (ArithmeticError, ValueError):
        cause = "it divides by zero, or a number is out of range"
        raise ArgumentError(f"{text!r} has no value: {cause}") from None


def _for_python(value: Decimal | bytes) -> Any:
    if isinstance(value, bytes):
        return atascii.decode(value)
    return int(value) if value == int(value) else float(value)


class _Reader:
    """Parses `text` as the operands of a statement, and goes through them."""

    def __init__(self, kind: str, text: str, source: SourceMap, machine: Machine) -> None:
        self._refusal = f"{text!r} is not a BASIC {kind}"
        try:
            statements = commands.parse(atascii.encode(f"{_KEYWORDS[kind]} {text}"), source)
        except Refused as refusal:
            raise ArgumentError(f"{self._refusal}: {refusal.cause}") from None
        if len(statements) != 1 or not statements[0].operands:
            raise ArgumentError(self._refusal)
        self._operands, self._source = list(reversed(statements[0].operands)), source
        self._dialect = TURBO if source.is_structured else source.program.dialect
        # Unless it is strict, Altirra BASIC binds NOT as loosely as Turbo-BASIC XL does.
        is_altirra = machine.hooks.basic.error_number == memory_map.ERRSAVE
        is_loose = is_altirra and not machine.setup.strict
        self._not_rank = (TURBO if is_loose else self._dialect).not_precedence

    @property
    def next(self) -> Operand:
        return self._operands[-1] if self._operands else _END

    def take(self) -> Operand:
        return self._operands.pop() if self._operands else _END

    def require_end(self) -> None:
        if self._operands:
            raise ArgumentError(f"{self._refusal}: it is more than one")

    def expression(self, least_rank: int = 1) -> _Term:
        """Read up to an operator that binds less tightly than `least_rank`."""
        left = self._term()
        if self.next.token in tokens.STRING_COMPARISONS:
            left = self._applied(_OPERATORS[self._spelling(self.take())], [left, self._term()])
        while (rank := self._dialect.precedence.get(self.next.token, 0)) >= least_rank:
            function = _OPERATORS[self._spelling(self.take())]
            left = self._applied(function, [left, self.expression(rank + 1)])
        return left

    def name(self) -> str:
        name, known = self.take().value.decode(), self._source.program_names
        if name not in known and not any(each.endswith(f".{name}") for each in known):
            was_removed = self._source.was_removed(name)
            cause = "packing has removed the" if was_removed else "the program has no"
            raise ArgumentError(f"{cause} variable {name.replace('(', '()')}")
        return name

    def arguments(self) -> list[_Term]:
        """What stands between parentheses."""
        found = []
        while self.take().token not in (tokens.CLOSE, _END.token):
            found.append(self.expression())
        return found

    def _spelling(self, operand: Operand) -> str:
        return self._dialect.operators.get(operand.token, "").strip()

    def _applied(self, function: Callable[..., Any], terms: Sequence[_Term]) -> _Term:
        return lambda scope: _rounded(function(*(term(scope) for term in terms)))

    def _term(self) -> _Term:
        if is_name(self.next):
            return self._variable()
        if self.next.token == tokens.OPEN:
            return self.arguments()[0]
        operand = self.take()
        if operand.token == tokens.STRING:
            return lambda _: operand.value
        if (number := operand.number) is not None:
            return lambda _: _decimal(number)
        if operand.token == tokens.NOT:
            return self._applied(operator.not_, [self.expression(self._not_rank + 1)])
        if operand.token in tokens.UNARY:
            sign = operator.neg if operand.token == tokens.UNARY_MINUS else operator.pos
            return self._applied(sign, [self._term()])
        return self._function(operand)

    def _variable(self) -> _Term:
        name = self.name()
        subscripts = self.arguments() if self.next.token in tokens.OPENERS else []
        if name.endswith("$"):
            return partial(_substring, name, subscripts)
        if subscripts:
            return partial(_element, name, subscripts)
        return lambda scope: _decimal(scope.variables[scope.full_name(name)])

    def _function(self, operand: Operand) -> _Term:
        word = self._spelling(operand)
        if operand.token < tokens.STR:
            raise ArgumentError(self._refusal)
        if word == "ADR" and [each.token for each in self._operands[-3:-2]] == [tokens.CLOSE]:
            self.take()
            if is_name(self.next):
                name, _ = self.name(), self.take()
                return lambda scope: Decimal(scope.variables._string(scope.full_name(name))[0])
        if word in _FUNCTIONS:
            return self._applied(_FUNCTIONS[word], self.arguments())
        if word in _OF_THE_MACHINE:
            has_arguments = operand.token not in (turbo_tokens.ERR, turbo_tokens.ERL)
            arguments = self.arguments() if has_arguments else []
            return self._applied(_OF_THE_MACHINE[word], [lambda scope: scope.machine, *arguments])
        raise ArgumentError(f"the debugger cannot work out this {word} without running the machine")


# Variables


def _element_address(name: str, subscripts: Sequence[_Term], scope: Scope) -> int:
    return scope.variables._element(name, *(_word(term(scope)) for term in subscripts))


def _element(name: str, subscripts: Sequence[_Term], scope: Scope) -> Decimal:
    return _decimal(scope.variables._number(_element_address(name, subscripts, scope)))


def _array(variables: Variables, name: str) -> list[Any]:
    elements = variables._elements(*variables._find(name))
    table = [[_number_or_none(variables, each) for each in row] for row in elements]
    return [row[0] for row in table] if table and len(table[0]) == 1 else table


def _number_or_none(variables: Variables, address: int) -> float | None:
    try:
        return variables._number(address)
    except ArgumentError:
        return None


def _substring(name: str, subscripts: Sequence[_Term], scope: Scope) -> bytes:
    text = scope.variables.raw(scope.full_name(name))
    if not subscripts:
        return text
    first, last, *_ = *(_word(term(scope)) for term in subscripts), len(text)
    if not 1 <= first <= last <= len(text):
        raise ArgumentError(f"{name} has {len(text)} characters, and none from {first} to {last}")
    return text[first - 1 : last]


# Operators and functions


def _decimal(number: float) -> Decimal:
    return Decimal(str(number))


def _rounded(result: Any) -> Decimal | bytes:
    if isinstance(result, bytes):
        return result
    return _decimal(numbers.from_bcd(numbers.to_bcd(float(result))))


def _word(number: Decimal) -> int:
    if not 0 <= number < 0xFFFF + Decimal("0.5"):
        raise ArgumentError(f"{number} is not from 0 to 65535")
    return int(number + Decimal("0.5"))


def _peek(machine: Machine, address: Decimal) -> int:
    if (at := _word(address)) == memory_map.RANDOM:
        raise ArgumentError("PEEK(53770) is a random number")
    is_chip = memory_map.CHIP_PAGES.start <= at < PAGES.start
    return machine.read_register(at) if is_chip else machine.memory[at]


def _angle(function: Callable[[float], float], machine: Machine, angle: Decimal) -> float:
    return round(function(math.radians(angle) if machine.memory[_DEGREES] else float(angle)), 12)


def _arctangent(machine: Machine, slope: Decimal) -> float:
    return math.degrees(math.atan(slope)) if machine.memory[_DEGREES] else math.atan(slope)


def _control(first: int) -> Callable[[Machine, Decimal], int]:
    return lambda machine, number: _peek(machine, first + number)


def _leading_number(text: bytes) -> float:
    if not (found := numbers.CONSTANT.match(text.lstrip(b" "))):
        raise ArgumentError("VAL's string does not begin with a number")
    return numbers.from_bcd(numbers.from_constant(found))


def _first_code(text: bytes) -> int:
    if not text:
        raise ArgumentError("ASC's string is empty")
    return text[0]


_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
    "AND": lambda left, right: bool(left and right),
    "OR": lambda left, right: bool(left or right),
    "DIV": operator.floordiv,  # of decimals, it cuts towards zero
    "MOD": operator.mod,
    "&": lambda left, right: _word(left) & _word(right),
    "!": lambda left, right: _word(left) | _word(right),
    "EXOR": lambda left, right: _word(left) ^ _word(right),
}

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "ABS": abs,
    "INT": math.floor,
    "TRUNC": math.trunc,
    "FRAC": lambda number: number - math.trunc(number),
    "SGN": lambda number: number.compare(0),
    "SQR": math.sqrt,
    "EXP": math.exp,
    "LOG": math.log,
    "CLOG": math.log10,
    "LEN": len,
    "ASC": _first_code,
    "VAL": _leading_number,
    "CHR$": lambda code: bytes([_word(code) % 256]),
    "STR$": lambda number: numbers.listed(numbers.to_bcd(float(number))).encode(),
    "HEX$": lambda number: (b"%02X" if _word(number) < 256 else b"%04X") % _word(number),
    "INSTR": lambda text, part, skipped=0: text.find(part, _word(Decimal(skipped))) + 1,
}

_OF_THE_MACHINE: dict[str, Callable[..., Any]] = {
    "PEEK": _peek,
    "DPEEK": lambda machine, address: _peek(machine, address) + 256 * _peek(machine, address + 1),
    "STICK": _control(memory_map.STICK0),
    "STRIG": _control(memory_map.STRIG0),
    "PADDLE": _control(memory_map.PADDL0),
    "PTRIG": _control(memory_map.PTRIG0),
    "SIN": partial(_angle, math.sin),
    "COS": partial(_angle, math.cos),
    "ATN": _arctangent,
    "ERR": lambda machine: machine.memory[memory_map.ERRSAVE],
    "ERL": lambda machine: machine.word(memory_map.STOPLN),
}
