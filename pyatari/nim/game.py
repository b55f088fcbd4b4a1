"""The game as a value, and what each key makes of it."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from atari.errors import ArgumentError
from pyatari.nim.rules import LEVELS, SIZES, Move, Piles, after, replies

# Without CONTROL, the Atari's left and right arrow keys type + and *.
_ARROWS = {"LEFT": -1, "←": -1, "+": -1, "RIGHT": 1, "→": 1, "*": 1}
_DIGITS = {str(stones): stones for stones in SIZES}


class Player(Enum):
    """Who has won: see `State.winner`."""

    YOU = auto()
    """The person at the keyboard."""
    COMPUTER = auto()
    """The program."""


@dataclass(frozen=True, slots=True)
class State:
    """The game while it waits for a key. `new_game` gives the first."""

    piles: Piles
    """The stones in each pile, from left to right."""
    start: Piles
    """The piles that this game began with. The key R goes back to them."""
    marker: int = 0
    """The pile that the arrow points at, counted from 0."""
    reply: Move | None = None
    """The computer's answer to your last move, if it made one."""

    @property
    def level(self) -> int:
        """The number of piles, from 5 to 10."""
        return len(self.piles)

    @property
    def winner(self) -> Player | None:
        """Who took the last stone, or None while there are stones."""
        if any(self.piles):
            return None
        return Player.COMPUTER if self.reply else Player.YOU


def new_game(piles: Piles, level: int = LEVELS[0]) -> State:
    """The state at the start of a game.

    Raises `ValueError` unless there are `level` piles, each of 1 to 7 stones.
    """
    if len(piles) != level or not all(size in SIZES for size in piles):
        raise ArgumentError(f"a game starts with {level} piles of 1 to 7 stones, not with {piles}")
    return State(piles, piles)


def _normalised(key: str) -> str:
    """The key in capitals and without inverse video, which the game ignores."""
    return key.removeprefix("⟦").removesuffix("⟧").upper()


def deals(key: str) -> bool:
    """Whether `key` starts a game with new piles, so that `step` needs `dealt`."""
    return _normalised(key) in ("N", "S")


def step(state: State, key: str, *, dealt: Piles = (), reply: Move | None = None) -> State:
    """The state after `key`. ESC leaves the program, which is outside the model.

    Two things are left to chance. `dealt` is the new piles, for the keys N and S. `reply` is the
    computer's move, where it has no winning one. Raises `ValueError` if the one that is needed is
    missing or against the rules.
    """
    key = _normalised(key)
    if key in _ARROWS:
        return replace(state, marker=min(max(state.marker + _ARROWS[key], 0), state.level - 1))
    if key in _DIGITS and _DIGITS[key] <= state.piles[state.marker]:
        return _turn(state, Move(state.marker, _DIGITS[key]), reply)
    if key == "R":
        return State(state.start, state.start)
    if key == "N":
        return new_game(dealt, state.level)
    if key == "S":
        return new_game(dealt, min(state.level + 1, LEVELS[-1]))
    return state


def _turn(state: State, yours: Move, reply: Move | None) -> State:
    piles = after(state.piles, yours)
    allowed = replies(piles)
    if not allowed:
        return State(piles, state.start, state.marker)
    if len(allowed) == 1:
        reply = allowed[0]
    if reply is None or reply not in allowed:
        raise ArgumentError(f"the computer cannot take {reply or 'nothing'} when left with {piles}")
    return State(after(piles, reply), state.start, reply.pile, reply)
