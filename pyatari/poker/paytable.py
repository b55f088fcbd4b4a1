"""Pay tables as people write them: ``royal=800,flush=5``, or all nine pays from the top."""

import re

from atari.errors import ArgumentError
from pyatari.poker.rules import Hand

MOST = 1_000_000
"""The highest pay. It keeps the sums behind the odds well inside 64 bits."""

NAMES = {hand: hand.name.lower().replace("_", "-") for hand in Hand}
_WINNING = [NAMES[hand] for hand in Hand if hand is not Hand.NOTHING]


def parse(text: str, pays: tuple[int, ...]) -> tuple[int, ...]:
    """`pays` with the changes that `text` asks for. Raises `ValueError` if it cannot be read."""
    entries = text.split(",")
    if "=" not in text:
        if len(entries) != len(_WINNING):
            raise ArgumentError(
                f"{text!r} is neither entries such as royal=800 nor all nine pays, "
                f"such as {','.join(map(str, pays[:-1]))}"
            )
        return (*map(_amount, entries), pays[-1])
    changes: dict[int, int] = {}
    for entry in entries:
        name, equals, amount = entry.partition("=")
        if not equals:
            raise ArgumentError(f"{entry!r} in {text!r} is not of the form royal=800")
        if (place := _place(name)) in changes:
            raise ArgumentError(f"{text!r} sets {_WINNING[place]} twice")
        changes[place] = _amount(amount)
    return tuple(changes.get(place, pay) for place, pay in enumerate(pays))


def _place(text: str) -> int:
    """The place in the pay table of a hand, given its name or a start that no other name has."""
    name = re.sub(r"[\s_]+", "-", text.strip().lower())
    fits = [name] if name in _WINNING else [full for full in _WINNING if full.startswith(name)]
    if len(fits) != 1:
        raise ArgumentError(f"{text!r} does not name one hand: write {', '.join(fits or _WINNING)}")
    return _WINNING.index(fits[0])


def _amount(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text.strip()) or int(text) > MOST:
        raise ArgumentError(f"a pay is a whole number from 0 to {MOST}, not {text!r}")
    return int(text)
