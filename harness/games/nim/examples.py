"""The examples behind Nim's fingerprint. Changing them voids its records."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from atari import Screen
from harness.verify.fingerprint import KEYS, FixedRandom
from pyatari import nim
from pyatari.nim import Move, State
from pyatari.nim.rules import Piles

_LEVELS, _SIZES = range(5, 11), range(1, 8)


def answers() -> Iterator[Screen | str]:
    random = FixedRandom()
    yield from _every_key()
    yield from _every_chance()
    for level, _ in product(_LEVELS, range(25)):
        yield from _game(tuple(random.choice(_SIZES) for _ in range(level)), random)
    for piles in product(range(8), repeat=5):
        yield " ".join(f"{move.pile}:{move.stones}" for move in nim.replies(piles))


def _answer(state: State, key: str, dealt: Piles = (), reply: Move | None = None) -> Screen | str:
    try:
        return nim.view(nim.step(state, key, dealt=dealt, reply=reply))
    except ValueError:
        return "against the rules"


def _every_key() -> Iterator[Screen | str]:
    """With the marker at each end, in the middle of a game and after it."""
    start = nim.new_game((7, 2, 3, 4, 5))
    yield nim.view(start)
    for piles, marker in product(((7, 0, 1, 1, 4), (1, 0, 0, 0, 0), (0,) * 5), (0, 2, 4)):
        for key in (*KEYS, "←", "→"):
            dealt = (1,) * (6 if key.strip("⟦⟧") in ("S", "s") else 5)
            yield _answer(replace(start, piles=piles, marker=marker), key, dealt, Move(2, 1))


def _every_chance() -> Iterator[Screen | str]:
    """Which new piles, and which moves of a computer that cannot win, the rules allow."""
    for level, key, count, size in product(_LEVELS, "NS", range(4, 12), (0, 1, 7, 8)):
        yield _answer(nim.new_game((1,) * level, level), key, (size,) * count)
    for pile, stones in product(range(6), range(4)):
        yield _answer(nim.new_game((3, 2, 1, 1, 1)), "3", reply=Move(pile, stones))
        yield _answer(nim.new_game((2, 2, 2, 2, 2)), "2", reply=Move(pile, stones))


def _game(piles: Piles, random: FixedRandom) -> Iterator[Screen]:
    state = nim.new_game(piles, len(piles))
    while any(state.piles):
        move = random.choice(nim.replies(state.piles))
        left = tuple(size - move.stones * (at == move.pile) for at, size in enumerate(state.piles))
        reply = random.choice(nim.replies(left) or [move])
        state = nim.step(replace(state, marker=move.pile), str(move.stones), reply=reply)
        yield nim.view(state)
    yield nim.view(nim.step(state, "R"))
