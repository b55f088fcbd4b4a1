"""The Atari's six-byte decimal floating point.

The first byte is the sign bit, plus 64, plus a power of 100. Five bytes of two digits follow, with
the point after the first. Zero is six zeros.
"""

import re

from atari.errors import ArgumentError

SIZE = 6
ZERO = bytes(SIZE)

SIGN = 0x80
"""The bit of the first byte that makes a number negative."""

_BIAS = 64
_POWERS = range(-49, 49)
"""The powers of 100 that the OS accepts: from 1E-98 to just below 1E98."""
_TYPED_DIGITS = 9

# An exponent has at most two digits, and the OS does not take it for one if they make zero.
CONSTANT = re.compile(rb"([-+]?)(?=\.?\d)(\d*)\.?(\d*)(?:E([-+]?(?:[1-9]\d?|0[1-9])))?")
"""A number as the OS reads it from text."""
HEXADECIMAL = re.compile(rb"\$ *(0*[1-9A-F][0-9A-F]{0,3}|0+)")
"""A constant such as ``$FF``. Its digits are taken until it has four that count."""


def from_constant(constant: re.Match[bytes]) -> bytes:
    """What the OS makes of a match of `CONSTANT`: nine digits, cut off and never rounded."""
    sign, whole, fraction, exponent = constant.groups()
    digits = (whole + fraction).lstrip(b"0").decode()
    magnitude = len(digits) - len(fraction) - 1 + int(exponent or 0)
    if not digits or magnitude // 2 < _POWERS.start:
        return ZERO
    return _pack(sign == b"-", digits[:_TYPED_DIGITS], magnitude)


def to_bcd(value: int | float) -> bytes:
    """The nearest number that the Atari can hold. Raises `ArgumentError` if there is none."""
    if value == 0:
        return ZERO
    if not 1e-98 <= abs(value) < 1e98:
        raise ArgumentError("an Atari BASIC number is 0, or from 1E-98 to below 1E98 in size")
    # Ten digits fit if the first byte holds two, and otherwise nine.
    places = 8 + int(f"{value:.9e}".partition("e")[2]) % 2
    mantissa, _, magnitude = f"{abs(value):.{places}e}".partition("e")
    return _pack(value < 0, mantissa.replace(".", ""), int(magnitude))


def is_number(data: bytes) -> bool:
    """Whether these are six bytes with nothing but decimal digits after the first."""
    return len(data) == SIZE and data[1:].hex().isdigit()


def from_bcd(data: bytes) -> int | float:
    """The value of six bytes, as an `int` if it is whole. Raises `ArgumentError` for no number."""
    if not is_number(data):
        raise ArgumentError(f"the bytes {data.hex(' ')} are not an Atari number")
    digits = data[1:].hex()
    mantissa = -int(digits) if data[0] & SIGN else int(digits)
    power = (data[0] & ~SIGN) - _BIAS - 4
    scale: int = 100 ** abs(power)
    if power >= 0:
        return mantissa * scale
    return mantissa / scale if mantissa % scale else mantissa // scale


def _pack(negative: bool, digits: str, magnitude: int) -> bytes:
    """`magnitude` is the power of ten of the first digit."""
    power, odd = divmod(magnitude, 2)
    if power not in _POWERS:
        raise ArgumentError("the number is too large: Atari BASIC ends at 9.99999999E97")
    sign = SIGN if negative else 0
    pairs = (digits if odd else "0" + digits).ljust(10, "0")[:10]
    return bytes([sign | (_BIAS + power)]) + bytes.fromhex(pairs)


def listed(data: bytes) -> str:
    """Six bytes as LIST and PRINT show them."""
    sign, digits, magnitude = _unpack(data)
    if -2 <= magnitude < 10:
        text = _with_point(digits, magnitude + 1)
        return f"{sign}0{text}" if text.startswith(".") else sign + text
    # The OS prints a whole byte of the mantissa, so an odd power shows two digits at least.
    mantissa = _with_point(digits.ljust(1 + magnitude % 2, "0"), 1)
    return f"{sign}{mantissa}E{magnitude:+03}"


def shortest(data: bytes) -> str:
    """The shortest text that the OS reads as these six bytes. A tie goes to the plainest."""
    sign, digits, magnitude = _unpack(data)
    spellings = [_with_point(digits, magnitude + 1)]
    for whole in range(len(digits), -1, -1):
        if 0 < abs(exponent := magnitude + 1 - whole) < 100:
            spellings.append(f"{_with_point(digits, whole)}E{exponent}")
    return sign + min(spellings, key=len)


def _unpack(data: bytes) -> tuple[str, str, int]:
    """The sign, the significant digits, and the power of ten of the first."""
    digits = data[1:].hex().lstrip("0")
    if not digits or not data[0]:
        return "", "0", 0
    magnitude = 2 * ((data[0] & ~SIGN) - _BIAS) + len(digits) - 9
    return "-" if data[0] & SIGN else "", digits.rstrip("0"), magnitude


def _with_point(digits: str, whole: int) -> str:
    """`digits`, padded with zeros so that `whole` of them stand before the point."""
    if whole >= len(digits):
        return digits.ljust(whole, "0")
    if whole < 0:
        return "." + "0" * -whole + digits
    return f"{digits[:whole]}.{digits[whole:]}"
