"""Piles, moves, and the moves that the computer may choose."""

from functools import reduce
from operator import xor
from typing import NamedTuple

LEVELS = range(5, 11)
"""A level is a number of piles."""
SIZES = range(1, 8)
"""The stones that a pile may start with."""

Piles = tuple[int, ...]


class Move(NamedTuple):
    """Taking stones from one pile."""

    pile: int
    """Which pile, counted from 0."""
    stones: int
    """How many stones."""

    def __str__(self) -> str:
        return f"{self.stones} from pile {self.pile + 1}"


def moves(piles: Piles) -> list[Move]:
    """Every legal move, from left to right."""
    return [Move(pile, n) for pile, size in enumerate(piles) for n in range(1, size + 1)]


def after(piles: Piles, move: Move) -> Piles:
    """The piles that `move` leaves."""
    return (*piles[: move.pile], piles[move.pile] - move.stones, *piles[move.pile + 1 :])


def nim_sum(piles: Piles) -> int:
    """The XOR of the piles. It is 0 exactly when the player to move loses against best play."""
    return reduce(xor, piles, 0)


def replies(piles: Piles) -> list[Move]:
    """The moves that the computer may make: the leftmost winning one, or all if none wins."""
    total = nim_sum(piles)
    for pile, size in enumerate(piles):
        if size ^ total < size:
            return [Move(pile, size - (size ^ total))]
    return moves(piles)
