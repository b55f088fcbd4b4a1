"""The examples behind blackjack's fingerprint. Changing them voids its records."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, product

from atari import Screen
from harness.verify.fingerprint import KEYS, FixedRandom
from pyatari import blackjack
from pyatari.blackjack import Hand, State, rules

_RANKS, _DECK = range(13), range(52)
_LONGEST_ROUND = 60
_EDGES = {
    # The ranks on top of the deck, from 0 for a two, and the keys.
    "insurance": ((7, 11, 7, 12), "\nY"),
    "a double": ((3, 8, 4, 5, 7), "\nD"),
    "splits": ((8, 7, 9, 7, 10, 11, 8, 6, 3, 9), "\nPPPPSSHD"),
    "a surrender, and a new game": ((6, 8, 6, 5), "\nRN\n"),
}


def answers() -> Iterator[Screen | str]:
    random = FixedRandom()
    yield from _every_key(random)
    yield from _every_purse(random)
    yield from _every_settlement()
    for (low, high), up in product(combinations_with_replacement(_RANKS, 2), _RANKS):
        stock = _stacked((low, random.choice(_RANKS), high, up), random)
        yield from _round(State(stock=stock, bet=random.choice((10, 30, 100))), "PHSDRYN", random)
    for left, _ in product(range(24, 29), range(8)):  # small cards, so that the deck runs out
        ranks = [0, 3, 0, 4, 0, 0, *random.shuffled([12, 1, 2, 12, 1, 2] * 2), 3, 3, 3, 4, 4, 4]
        yield from _round(
            State(stock=_stacked(ranks, random)[:left]), "P" * 40 + "H" * 12 + "S", random
        )


def _stacked(ranks: Sequence[int], random: FixedRandom) -> tuple[int, ...]:
    deck = random.shuffled(_DECK)
    for place, rank in enumerate(ranks):
        at = next(at for at in range(place, len(deck)) if deck[at] // 4 == rank)
        deck[place], deck[at] = deck[at], deck[place]
    return tuple(deck)


def _round(state: State, keys: str, random: FixedRandom) -> Iterator[Screen]:
    """Deal, and choose among those of `keys` that are allowed."""
    shuffled, key = random.shuffled(_DECK), "\n"
    for _ in range(_LONGEST_ROUND):
        state = blackjack.step(state, key, shuffled)
        yield blackjack.view(state)
        if state.settled:
            return
        allowed = blackjack.allowed(state)
        key = random.choice([key for key in keys if key in allowed] or keys)


def _every_key(random: FixedRandom) -> Iterator[Screen]:
    """While betting, asked about insurance, playing, and out of money."""
    stock = _stacked((6, 7, 6, 12), random)
    for cash, opening in ((1000, "+"), (1000, "\n"), (1000, "\nN"), (10, "\nNR")):
        state = State(stock=stock, cash=cash)
        for key in opening:
            state = blackjack.step(state, key)
        yield from (blackjack.view(blackjack.step(state, key, stock)) for key in KEYS)


def _every_purse(random: FixedRandom) -> Iterator[Screen]:
    """The bet's limits, and the cash on each side of what a move costs."""
    plays = [((), "+" * 11 + "-" * 11)]
    purses = [State(), *(State(cash=cash) for cash in (9, 10, 19, 20, 25, 10**6))]
    cases = list(product(purses, plays))
    purses = [State(cash=cash, bet=20) for cash in (19, 20, 29, 30, 39, 40, 59, 60, 1000)]
    for purse, (ranks, keys) in [*cases, *product(purses, _EDGES.values())]:
        state = replace(purse, stock=_stacked(ranks, random))
        for key in keys:
            state = blackjack.step(state, key, _DECK)
            yield blackjack.view(state)


def _every_settlement() -> Iterator[str]:
    """Each score by each number of cards, against every other."""
    hands: dict[tuple[int, int], tuple[int, ...]] = {}
    for count in range(2, 9):
        among = _RANKS if count < 5 else (0, 1, 2, 5, 12)
        for ranks in combinations_with_replacement(among, count):
            cards = tuple(4 * rank for rank in ranks)
            yield str(score := rules.score(cards))
            if score < 27:
                hands.setdefault((count, score), cards)
    for own, dealers in product(hands.values(), repeat=2):
        yield str(rules.gain(Hand(own, 10), Hand(dealers)))
