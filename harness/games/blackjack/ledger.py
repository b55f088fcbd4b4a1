"""Does the money add up? Worked out from the keys and the screen, with nothing of the model."""

import re
from collections.abc import Sequence

from atari import Screen

_POINTS = dict(zip("A23456789TJQK", [*range(1, 11), 10, 10, 10], strict=True))
_BLACKJACK = 22
"""The strength of a blackjack, which beats any other 21."""


def _dollars(label: str, line: str) -> int:
    found = re.search(label + r" \$(\d+)", line)
    if not found:
        raise ValueError(f"no sum of money in {line.strip()!r}")
    return int(found[1])


def _total(ranks: Sequence[str]) -> int:
    low = sum(_POINTS[rank] for rank in ranks)
    return low + 10 if "A" in ranks and low <= 11 else low


def _strength(ranks: str, was_split: bool, bust: int) -> int:
    """One number that orders all hands: `bust`, then the totals, then a blackjack."""
    total = _total(ranks)
    if total > 21:
        return bust
    return _BLACKJACK if total == 21 and len(ranks) == 2 and not was_split else total


def audit(cash: int, keys: str, screen: Screen) -> None:
    """Raise `ValueError` unless a round that began with `cash` may end with this screen.

    `keys` are the decisions that were taken, in upper case.
    """
    lines = screen.lines
    bet, after = _dollars("Bet", lines[21]), _dollars("Cash", lines[21])
    dealer = lines[2][1::3].strip()
    rows = [row for row in (5, 9, 13, 17) if lines[row].startswith(" Hand")]
    hands = [(lines[row + 1][1::3].strip(), _dollars("", lines[row])) for row in rows]

    paid = bet * (1 + keys.count("D") + keys.count("P"))
    if (staked := sum(stake for _, stake in hands)) != paid:
        raise ValueError(f"${staked} lies on the table, but ${paid} was staked")

    was_split = "P" in keys
    house, back = _strength(dealer, was_split, bust=1), 0
    for ranks, stake in hands:
        own = _strength(ranks, was_split, bust=0)  # a player who busts loses even to a bust
        if "R" in keys:
            back += stake // 2
        elif own == house:
            back += stake
        elif own > house:
            back += stake * 5 // 2 if own == _BLACKJACK else stake * 2
    if "Y" in keys:
        paid += bet // 2
        back += 3 * bet // 2 if house == _BLACKJACK else 0
    if after != cash - paid + back:
        raise ValueError(f"${cash} - ${paid} staked + ${back} paid out is not ${after}")
