"""Whether two outcomes are the same, differ only in last digits, or differ."""

import re
from typing import Literal

from conformance.cases import Case
from conformance.outcome import Outcome

Verdict = Literal["same", "last digit", "different"]

_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:E[-+]\d+)?)")
_TOLERANCE = 2e-7


def differences(expected: Outcome, found: Outcome) -> list[str]:
    """The names of the facts that differ."""
    return [name for name in expected | found if expected.get(name) != found.get(name)]


def judge(case: Case, expected: Outcome, found: Outcome) -> Verdict:
    names = differences(expected, found)
    if not names:
        return "same"
    for name in names:
        if not name.startswith(("var ", "row ")):
            return "different"
        if not _nearly(expected.get(name, ""), found.get(name, ""), "^" in case.listing):
            return "different"
    return "last digit"


def _nearly(expected: str, found: str, has_powers: bool) -> bool:
    """Whether the texts are the same but for numbers that agree to seven digits."""
    ours, theirs = _NUMBER.split(found), _NUMBER.split(expected)
    if ours[::2] != theirs[::2]:
        return False
    for right, near in zip(map(float, theirs[1::2]), map(float, ours[1::2]), strict=True):
        must_be_exact = has_powers and right.is_integer() and abs(right) < 1e9
        if abs(right - near) > (0 if must_be_exact else _TOLERANCE * abs(right)):
            return False
    return True
