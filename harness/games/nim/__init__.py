"""Nim's binding, with its tour and its sweeps. What chance decides is read from the screen.

It relies on three variables: P() is the piles, M their sum, and D the length of a pause.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any

from atari import Screen, atascii
from atari.memory_map import SAVMSC
from harness.games.nim import examples
from harness.session import Atari
from harness.verify.binding import Binding
from harness.verify.leaving import require_esc_to_end
from harness.verify.lockstep import Lockstep
from harness.verify.sweep import LastKey, Sweep
from pyatari import nim
from pyatari.nim import Move, Player, State
from pyatari.nim.display import REPLY_ROW, SIZE_ROW
from pyatari.nim.game import deals
from pyatari.nim.rules import LEVELS, SIZES, Piles, moves, nim_sum

Play = Lockstep[State]

_FULL_PILE = SIZES[-1]
_POSITIONS = (_FULL_PILE + 1) ** LEVELS[0] - 1
"""Every position of five piles, but for the empty one."""
_REPLY = re.compile(rb"I take (\d+) from pile (\d+)")
# Keys that must do nothing. A program that ignores the top bit of a key, to allow inverse video,
# could take RETURN for ESC and the two tab keys for arrows.
_STRAYS = "089/:),MOQTmt@ {ENTER}{UP}{DOWN}{CTRL-TAB}{SHIFT-TAB}{CTRL-N}{CLEAR}{CTRL-3}{CTRL-3}⟦0A⟧"


def _row(screen: Screen, row: int) -> bytes:
    return screen.cells[row * screen.width : (row + 1) * screen.width]


def _piles_on(screen: Screen) -> Piles:
    return tuple(map(int, re.findall("[0-9]", atascii.glyphs(_row(screen, SIZE_ROW)))))


def _reply_on(screen: Screen) -> Move | None:
    found = _REPLY.search(_row(screen, REPLY_ROW))
    return Move(int(found[2]) - 1, int(found[1])) if found else None


class Nim(Binding[State]):
    program = "nim"
    keys = "{LEFT}{RIGHT}{RIGHT}+*1112234567NRS"
    strays = _STRAYS + "nrs⟦NRSnrs1+*⟧"

    def start(self, atari: Atari) -> State:
        atari.vars["D"] = 0
        return nim.new_game(_piles_on(atari.screen))

    def chance(self, atari: Atari, state: State, key: str) -> Screen:
        return atari.screen

    def step(self, state: State, key: str, chance: Screen) -> State:
        if deals(key):
            return nim.step(state, key, dealt=_piles_on(chance))
        return nim.step(state, key, reply=_reply_on(chance))

    def view(self, state: State) -> Screen:
        return nim.view(state)

    def impose(self, atari: Atari, state: State, **settings: Any) -> State:
        """Takes the `piles`, one for each that the level has, and not all empty."""
        piles = tuple(settings.pop("piles", state.piles))
        if settings:
            raise ValueError(f"nim has no {', '.join(settings)} to impose")
        fits = len(piles) == state.level and all(size in range(_FULL_PILE + 2) for size in piles)
        if not fits or not any(piles) or state.winner:
            raise ValueError(f"cannot put the piles {piles} in the place of {state.piles}")
        state = replace(state, piles=piles)
        atari.vars["P("] = [0, *piles] + [0] * (LEVELS[-1] - len(piles))
        atari.vars["M"] = sum(piles)
        # A move redraws only the pile that it changes, so the screen is part of the position.
        machine, cells = atari.engine.machine, nim.view(state).cells
        machine.write(machine.word(SAVMSC), cells.translate(atascii.TO_SCREEN))
        return state

    def offer(self, state: State, random: Random) -> Mapping[str, Any] | None:
        """An end game, which arbitrary keys would seldom reach."""
        piles = random.choices((0, 0, 0, 1, 2), k=state.level)
        piles[state.marker] = random.randint(1, 2)
        return None if state.winner else {"piles": piles}

    def describe(self, state: State) -> str:
        return f"Piles: {state.piles} with nim sum {nim_sum(state.piles)}, from {state.start}"

    def answers(self) -> Iterator[Screen | str]:
        return examples.answers()

    def tour(self) -> Sweep:
        return Sweep(len(_TOUR), _tour, batch=len(_TOUR), unit="trials")

    def whole_hands(self, count: int) -> Sweep:
        return Sweep(count, _own_game, batch=60, unit="games")

    def sweeps(self) -> Mapping[str, Sweep]:
        return {"all": Sweep(_POSITIONS, _position_case, batch=512, imposed=True, unit="positions")}


def _move_marker(play: Play, pile: int) -> None:
    distance = pile - play.state.marker
    play.type("{RIGHT}" * distance + "{LEFT}" * -distance)


def _finish(play: Play, choices: Callable[[Piles], Sequence[Move]], random: Random) -> str:
    while not play.state.winner:
        move = random.choice(choices(play.state.piles))
        _move_marker(play, move.pile)
        play.press(str(move.stones))
    return "you win" if play.state.winner is Player.YOU else "the computer wins"


def _own_game(play: Play, number: int, random: Random) -> str:
    """One whole game. The level rises every tenth, and every other one is played perfectly."""
    play.press("S" if number % 10 == 9 else "N")
    skill, choices = ("perfect", nim.replies) if number % 2 else ("random", moves)
    return f"{skill} play: {_finish(play, choices, random)}"


def _leading_to(play: Play, piles: Sequence[int], random: Random) -> str:
    """Impose a position, and give the key that leaves the computer with `piles`.

    No legal move leaves a pile full. If the marked one must be, it is given an eighth stone.
    """
    before, marker = list(piles), play.state.marker
    stones = random.randint(1, max(_FULL_PILE - before[marker], 1))
    before[marker] += stones
    play.impose(piles=before)
    return str(stones)


def _position_case(play: Play, number: int, random: Random) -> LastKey:
    """A case of ``--hands all``. The octal digits of `number` + 1 are the piles that we leave."""
    piles = [int(digit) for digit in f"{number + 1:05o}"]
    play.restart(
        "*" * random.choice([at for at, size in enumerate(piles) if size < _FULL_PILE] or [0])
    )
    return LastKey(_leading_to(play, piles, random), _kind_of_reply)


def _kind_of_reply(screen: Screen) -> str:
    piles = _piles_on(screen)
    if not any(piles):
        return "takes the last stone"
    return "cannot win, and moves at random" if nim_sum(piles) else "leaves a nim sum of 0"


def _keys(play: Play, random: Random) -> str:
    play.type(_STRAYS + "+{LEFT}" + "*" * 5 + "{RIGHT}+{LEFT}⟦+*⟧")
    play.impose(piles=[7, 0, 3, 7, 6])
    play.type("4" + _STRAYS + "+1*⟦1⟧r*1R*1⟦r⟧*n*⟦N⟧1⟦R⟧")
    return "keys"


def _endings(play: Play, random: Random) -> str:
    """You win, the computer wins, and the computer is left without a good move."""
    for piles in ([7, 0, 0, 0, 0], [7, 0, 0, 0, 5], [7, 0, 0, 1, 1]):
        play.impose(piles=piles)
        play.type("71+*0 {ENTER}{CTRL-3}R")
    return "endings"


def _nim_sums(play: Play, random: Random) -> str:
    """Every pair of sizes, in the first two piles. The third keeps the game going."""
    for pair in product(range(_FULL_PILE + 1), repeat=2):
        _move_marker(play, 4)
        play.press(_leading_to(play, [*pair, random.choice(SIZES), 1, 0], random))
    return "nim sums"


def _every_chance_outcome(play: Play, random: Random) -> str:
    """A fair program misses one of these outcomes in less than one run in a million."""
    sizes, replies, lost = set[int](), set[Move | None](), (2, 0, 0, 0, 2)
    for _ in range(22):
        play.press("N")
        sizes.update(play.state.piles)
    for _ in range(56):
        play.press(_leading_to(play, lost, random))
        replies.add(play.state.reply)
    if missing := [*set(SIZES) - sizes, *set(nim.replies(lost)) - replies]:
        raise play.divergence(f"chance never chose {', '.join(map(str, missing))}")
    return "chance"


def _levels(play: Play, random: Random) -> str:
    """A whole game at each level, and one more S at the top."""
    for key, choices in zip(["N", *"SsSS", "⟦s⟧"], [moves, nim.replies] * 3, strict=True):
        play.press(key)
        _finish(play, choices, random)
    play.type("S" + "*" * 10)
    play.impose(piles=[0] * 8 + [1, 7])
    play.type("11")
    return "levels"


def _leave(play: Play, random: Random) -> str:
    require_esc_to_end(play, "N I M")
    return "leaving"


_TOUR = (_keys, _endings, _every_chance_outcome, _nim_sums, _levels, _leave)


def _tour(play: Play, number: int, random: Random) -> str:
    return _TOUR[number](play, random)


GAME = Nim
