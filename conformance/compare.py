"""Whether two outcomes are the same, differ only by a last digit, or differ.

Under ``--strict`` only ATN, EXP, LOG, CLOG and ``^`` may give other digits than Atari's. So only a
program that uses one can be excused, and in two ways:

- The outcomes are the same but for numbers that agree to seven digits.
- A last digit decides: a line ``X=…`` gave such a number, and when we run the program again with
  Atari's number in its place, the outcome is Atari's in every fact.

Where Atari's number is whole and has at most six digits, no other number agrees with it.
"""

import re
from collections.abc import Callable
from decimal import ROUND_DOWN, Context, Decimal
from typing import Literal

from atari.basic import numbers
from conformance.cases import Case
from conformance.outcome import Outcome

Verdict = Literal["same", "last digit", "different"]

_INEXACT = re.compile(r"ATN\(|EXP\(|LOG\(|\^")
_ASSIGNMENT = re.compile(r"^(\d+ ([A-Z][A-Z0-9]*)=)([^:\n]*)$", re.MULTILINE)
_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:E[-+]\d+)?)")
_TOLERANCE = 1e-7
_TYPED = Context(prec=9, rounding=ROUND_DOWN)
"""A constant keeps nine digits, though a result may have ten."""


def differences(expected: Outcome, found: Outcome) -> list[str]:
    """The names of the facts that differ."""
    return [name for name in expected | found if expected.get(name) != found.get(name)]


def judge(case: Case, expected: Outcome, found: Outcome, run: Callable[[Case], Outcome]) -> Verdict:
    """`expected` is Atari's outcome, and `found` is what `run` gave."""
    names = differences(expected, found)
    if not names:
        return "same"
    if not _INEXACT.search(case.listing):
        return "different"
    close = {
        name: expected[name]
        for name in names
        if name.startswith(("var ", "row ")) and _agree(expected.get(name), found.get(name))
    }
    if len(close) == len(names):
        return "last digit"
    pinned = _with_values(case, close)
    return "last digit" if pinned != case and run(pinned) == expected else "different"


def _agree(expected: str | None, found: str | None) -> bool:
    """Whether the texts are the same but for the last digits of their numbers."""
    if expected is None or found is None:
        return False
    theirs, ours = _NUMBER.split(expected), _NUMBER.split(found)
    if theirs[::2] != ours[::2]:
        return False
    for atari, other in zip(theirs[1::2], ours[1::2], strict=True):
        value, gap = abs(float(atari)), abs(float(atari) - float(other))
        is_round = value.is_integer() and value < 1e6
        # Two spellings of one number are no matter of digits.
        if atari != other and (is_round or not 0 < gap <= _TOLERANCE * value):
            return False
    return True


def _with_values(case: Case, values: Outcome) -> Case:
    """The program with these variables' values in place of the inexact lines that set them."""

    def pin(line: re.Match[str]) -> str:
        start, name, expression = line.groups()
        if f"var {name}" not in values or not _INEXACT.search(expression):
            return line[0]
        value = Decimal(values[f"var {name}"])
        typed = _TYPED.plus(value)
        return f"{start}{_constant(typed)}+{_constant(value - typed)}"

    return case._replace(listing=_ASSIGNMENT.sub(pin, case.listing))


def _constant(value: Decimal) -> str:
    return numbers.shortest(numbers.to_bcd(float(value) if abs(value) >= 1e-98 else 0))
