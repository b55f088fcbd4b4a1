"""Exact odds, by counting every deal and every draw. Nothing is sampled or rounded.

A *hold* is a number from 0 to 31, whose bit *i* is set if card *i* of the deal is kept.

Trying each draw of each hold of each deal would take far too long, so `odds` does this:

1. Deals that differ only by the names of the suits play alike, so it takes one of each set
   (`suit_classes`).
2. For each set of up to four cards, it counts the final hands of each kind that contain those
   cards (`_containing`).
3. A hold leads to the hands that contain the held cards and none of the discards. Inclusion and
   exclusion gives their number from the counts of step 2.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb, lcm

import numpy as np
from numpy.typing import NDArray

from pyatari import ranking
from pyatari.cards import DECK
from pyatari.poker.rules import STANDARD, Hand, Rules

Strategy = Callable[[Sequence[int]], Sequence[int]]
"""The cards to keep of a deal. It must treat the four suits alike."""

_KINDS = len(Hand)
_HOLDS = range(32)
_KEPT = [[at for at in range(5) if hold >> at & 1] for hold in _HOLDS]
_DRAWS = [comb(len(DECK) - 5, 5 - len(kept)) for kept in _KEPT]
# Over one common denominator, holds are compared and summed in whole numbers.
_DENOMINATOR = lcm(*_DRAWS)
_SCALES = np.array([_DENOMINATOR // draws for draws in _DRAWS], np.int64)
_BINOMIALS = np.array([[comb(card, size) for card in DECK] for size in range(1, 5)], np.int32)


@dataclass(frozen=True, slots=True)
class Odds:
    """How a hand ends, for each dollar bet."""

    rules: Rules
    chances: dict[Hand, Fraction]
    """The probability of ending with each kind of hand."""

    @property
    def mean(self) -> Fraction:
        """The average pay for each dollar bet."""
        return self._moment(1)

    @property
    def variance(self) -> Fraction:
        """The variance of that pay."""
        return self._moment(2) - self.mean**2

    def _moment(self, power: int) -> Fraction:
        terms = (chance * self.rules.pay(hand) ** power for hand, chance in self.chances.items())
        return sum(terms, Fraction())


def advise(deal: Sequence[int], rules: Rules = STANDARD) -> dict[tuple[int, ...], Odds]:
    """The odds of each of the 32 ways to hold, by the cards kept.

    The best is first, and of equal ones that with fewer cards. Raises `ValueError` unless `deal` is
    five different cards.
    """
    rules.judge(deal)  # refuses what is not a hand
    hands = ranking.all_hands()
    # Discards never come back, so a final hand is reached by one hold only: the cards it shares.
    bits = np.zeros(len(DECK), np.int16)
    bits[list(deal)] = 1 << np.arange(5)
    holds = sum(bits.take(cards) for cards in hands.T)
    counts = np.bincount(holds * _KINDS + _kinds(hands, rules), minlength=len(_HOLDS) * _KINDS)
    choices = {
        tuple(deal[at] for at in kept): _odds(rules, row)
        for kept, row in zip(_KEPT, counts.reshape(-1, _KINDS), strict=True)
    }
    return dict(sorted(choices.items(), key=lambda choice: (-choice[1].mean, len(choice[0]))))


def odds(rules: Rules = STANDARD, strategy: Strategy | None = None) -> Odds:
    """The odds of the whole game with a fair deck: under `strategy`, or else under best play."""
    hands = ranking.all_hands()
    deals, weights = suit_classes(hands)
    # For each subset of a deal, the row of its size's table that counts the hands containing it.
    tables = _containing(hands, _kinds(hands, rules))
    rows = _subsets(deals)
    tables.append(np.eye(_KINDS, dtype=np.int64))  # all five cards are in one hand, of one kind
    rows.append(_kinds(deals, rules).astype(np.int32))
    holds = _best(tables, rows, rules) if strategy is None else _chosen(deals, strategy)

    # The hands with the held cards and none of the discards, by inclusion and exclusion.
    signs = np.array([(-1) ** len(kept) for kept in _KEPT])
    shares = weights * _SCALES[holds] * signs[holds]
    counts = np.zeros(_KINDS, np.int64)
    for subset, kept in enumerate(_KEPT):
        covered = np.flatnonzero(holds & subset == holds)
        found = tables[len(kept)].take(rows[subset][covered], axis=0)
        counts += signs[subset] * shares[covered] @ found
    return _odds(rules, counts)


def suit_classes(hands: NDArray[np.uint8]) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """One of each set of hands that differ only by the names of the suits, and the set's size."""
    # The one chosen has its suits in rising order of their ranks, so its top card is a spade.
    hands = hands.T.compress(hands[:, -1] & 3 == 3, axis=1).T
    bits = np.array([1 << ((card % 4) * 16 + (card // 4)) for card in DECK], np.uint64)
    packed = np.zeros(len(hands), "<u8")
    for cards in hands.T:
        packed |= bits.take(cards)
    suits = packed.view("<u2").reshape(-1, 4).T  # for each suit, the set of its ranks
    ordered = (suits[0] <= suits[1]) & (suits[1] <= suits[2]) & (suits[2] <= suits[3])
    suits = suits[:, ordered]
    # The 24 orders of the suits, less those that only exchange suits with the same ranks.
    repeats = np.prod([(suits[: at + 1] == suits[at]).sum(axis=0) for at in range(4)], axis=0)
    return hands[ordered], 24 // repeats


def _kinds(hands: NDArray[np.uint8], rules: Rules) -> NDArray[np.uint8]:
    """The place in `Hand` of each hand."""
    return _kind_by_value(rules)[ranking.values(hands)]


@lru_cache(maxsize=1)
def _kind_by_value(rules: Rules) -> NDArray[np.uint8]:
    places = {hand: place for place, hand in enumerate(Hand)}
    return np.array([places[rules.judge(hand)] for hand in ranking.class_hands()], np.uint8)


def _subsets(hands: NDArray[np.uint8]) -> list[NDArray[np.int32]]:
    """For each hold but the last, a number for the cards that it keeps of each hand.

    The number is the set's place among all sets of its size, in colexicographic order.
    """
    columns = hands.T.astype(np.intp)
    indexes = [np.zeros(len(hands), np.int32)]
    for hold in _HOLDS[1:-1]:
        *lower, top = _KEPT[hold]
        indexes.append(indexes[hold ^ 1 << top] + _BINOMIALS[len(lower)].take(columns[top]))
    return indexes


def _containing(hands: NDArray[np.uint8], kinds: NDArray[np.uint8]) -> list[NDArray[np.int64]]:
    """At ``[size][index of up to four cards, kind]``, how many hands of that kind contain them."""
    # Four hands in five win nothing. Count only the others, and get that last kind by subtracting.
    winning = np.flatnonzero(kinds != _KINDS - 1)
    hands, kinds = hands.T.take(winning, axis=1).T, kinds.take(winning)
    tables = [np.zeros((comb(len(DECK), size), _KINDS), np.int64) for size in range(5)]
    for kept, index in zip(_KEPT[:-1], _subsets(hands), strict=True):
        np.add.at(tables[len(kept)].reshape(-1), index * _KINDS + kinds, 1)
    for size, table in enumerate(tables):
        table[:, -1] = comb(len(DECK) - size, 5 - size) - table.sum(axis=1)
    return tables


def _best(
    tables: list[NDArray[np.int64]], rows: list[NDArray[np.int32]], rules: Rules
) -> NDArray[np.intp]:
    """The hold of each deal that pays most on average."""
    paid = [table @ np.array(rules.pays, np.int64) for table in tables]
    totals = np.array([paid[len(kept)].take(row) for kept, row in zip(_KEPT, rows, strict=True)])
    for at in range(5):  # from "has the held cards" to "and not this discard", a card at a time
        halves = totals.reshape(-1, 2, 1 << at, totals.shape[1])
        halves[:, 0] -= halves[:, 1]
    totals *= _SCALES[:, None]
    best: NDArray[np.intp] = totals.argmax(axis=0)
    return best


def _chosen(deals: NDArray[np.uint8], strategy: Strategy) -> NDArray[np.intp]:
    """The hold that `strategy` chooses for each deal."""
    holds = [sum(1 << deal.index(card) for card in strategy(deal)) for deal in deals.tolist()]
    return np.array(holds, np.intp)


def _odds(rules: Rules, counts: NDArray[np.integer]) -> Odds:
    total = int(counts.sum())
    chances = [Fraction(count, total) for count in counts.tolist()]
    return Odds(rules, dict(zip(Hand, chances, strict=True)))
