"""BASIC's operators and functions of numbers, as far as their results are exact.

A result that would be rounded is unknown, so no finding ever rests on a last digit.
"""

import operator
from collections.abc import Callable
from decimal import ROUND_FLOOR, Context, Decimal
from typing import Any

from atari.basic.checks.dryrun.knowledge import Failure

Number = Decimal | None
"""None is a number that is not known."""

MAX_BYTE, MAX_POSITIVE, MAX_WORD = 255, 32767, 65535
"""The greatest values that BASIC takes for its three kinds of whole number."""

_WIDE, _ATARI = Context(prec=220), Context(prec=9)
_TOO_SMALL = Decimal("1E-130")
"""Between this and the smallest constant, it depends on the operands whether a result fails."""
_LARGEST, _SMALLEST = Decimal("1E+98"), Decimal("1E-98")
_SMALLEST_EXP, _LARGEST_EXP, _LARGEST_ANGLE = -300, 231, Decimal("1E+12")
_HALF = Decimal("0.5")

_ARITHMETIC = {"+": _WIDE.add, "-": _WIDE.subtract, "*": _WIDE.multiply, "/": _WIDE.divide}
_BITWISE = {"&": operator.and_, "!": operator.or_, "EXOR": operator.xor}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    "<>": operator.ne,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}


def exact(value: Decimal) -> Number:
    """`value` if the Atari holds it without rounding, or else None."""
    in_range = not value or _SMALLEST <= value.copy_abs() < _LARGEST
    return value if in_range and _ATARI.plus(value) == value else None


def shown(value: Decimal) -> str:
    """`value` as a message spells it."""
    plain = not value or -4 < value.adjusted() < 10
    return f"{value.normalize():f}" if plain else f"{value.normalize():E}"


def whole(value: Number, at: int, what: str, most: int = MAX_WORD) -> int | None:
    """`value`, rounded as BASIC does where it needs a whole number from 0 to `most`."""
    if (
        value is None or MAX_WORD + _HALF <= value < MAX_WORD + 1
    ):  # the OSes differ on the last half
        return None
    rounded = int(value + _HALF)
    if value < 0 or rounded > most:
        code = 7 if MAX_POSITIVE < rounded <= MAX_WORD else 3
        raise Failure(code, at, f"{what} is {shown(value)}, and must be from 0 to {most}")
    return rounded


def binary(sign: str, left: Number, right: Number, at: int) -> Number:
    """The result of the operator `sign`. Raises `Failure` if BASIC stops with an error."""
    if sign in ("/", "DIV", "MOD") and right == 0:
        raise Failure(11, at, "this divides by zero")
    if sign in _BITWISE:
        first, second = (whole(each, at, f"an operand of {sign}") for each in (left, right))
        return None if first is None or second is None else Decimal(_BITWISE[sign](first, second))
    if left is None or right is None:
        return None
    if sign in COMPARISONS:
        return Decimal(COMPARISONS[sign](left, right))
    if sign == "AND":
        return Decimal(bool(left and right))
    if sign == "OR":
        return Decimal(bool(left or right))
    if sign == "^":
        _check_power(left, right, at)
        return None
    if sign in ("DIV", "MOD"):
        return _whole_division(sign, left, right)
    result = _ARITHMETIC[sign](left, right)
    if result.copy_abs() >= _LARGEST:
        raise Failure(11, at, "the result is too large")
    if result and result.copy_abs() <= _TOO_SMALL:
        raise Failure(11, at, "the result is too small")
    return exact(result)


def _whole_division(sign: str, left: Decimal, right: Decimal) -> Number:
    """DIV and MOD go by a rounded quotient, which is only sure to do for small whole numbers."""
    if any(each != int(each) or abs(each) > MAX_WORD for each in (left, right)):
        return None
    return left // right if sign == "DIV" else left % right


def _check_power(base: Decimal, power: Decimal, at: int) -> None:
    if base < 0 and power != int(power):
        raise Failure(3, at, f"{shown(base)} is negative, so its power must be whole")
    if base == 0 and power < 0:
        raise Failure(3, at, "0 has no negative power")
    if base and abs(base).log10() * power > _LARGEST.adjusted() + 1:
        raise Failure(11, at, "the result is too large")


def function(name: str, value: Number, at: int) -> Number:
    """The result of the function `name`. Raises `Failure` if BASIC stops with an error."""
    if value is None:
        return None
    if name in ("PEEK", "DPEEK"):
        whole(value, at, f"{name}'s address")
    elif name == "TRUNC":
        return Decimal(int(value))
    elif name in ("PADDLE", "STICK", "PTRIG", "STRIG"):
        if not 0 <= value < MAX_BYTE + _HALF:
            cause = f"{name} cannot take {shown(value)}, which is not from 0 to {MAX_BYTE}"
            raise Failure(3, at, cause)
    elif name == "SQR" and value < 0:
        raise Failure(3, at, f"SQR cannot take {shown(value)}, which is negative")
    elif name in ("LOG", "CLOG") and value <= 0:
        raise Failure(3, at, f"{name} cannot take {shown(value)}, which is not above 0")
    elif name == "EXP" and not _SMALLEST_EXP < value < _LARGEST_EXP:
        raise Failure(3, at, f"EXP of {shown(value)} is out of range")
    elif name in ("SIN", "COS") and abs(value) >= _LARGEST_ANGLE:
        raise Failure(3, at, f"{name} cannot take an angle as large as {shown(value)}")
    elif name == "INT":
        return value.to_integral_value(ROUND_FLOOR)
    elif name == "ABS":
        return abs(value)
    elif name == "SGN":
        return value.compare(0)
    return None
