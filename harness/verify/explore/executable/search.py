"""Keeps the moments at which an executable did something new, and plays on from them.

News is a byte of memory with a value that it has never had, or a new text on the screen. It is
worth the more, the fewer values that byte has had: a flag or a stage of the game is rare, while a
timer or a random number soon means nothing. A move that brings news is often made again, which
drives a counter to its end.

Going back does not repeat POKEY's noise, so a crash that depends on chance may not repeat by its
route. Therefore some episodes play their whole route from power-on.
"""

import zlib
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np

from atari import keys
from atari.memory_map import CHIP_PAGES, STACK
from harness.session import own_display
from harness.verify.explore.endings import Over
from harness.verify.explore.executable.guesses import Guesser, Move
from harness.verify.explore.executable.player import ExecutablePlayer, Moment
from harness.verify.explore.search import Harvest, Sighting
from harness.verify.explore.tracer import Edge

_SIZE = 0x10000
_IGNORED = np.r_[:0x80, STACK:0x400, CHIP_PAGES.start : CHIP_PAGES.stop]
"""The OS's own variables, the stack and the chips."""
_GOES_ON_WHEN_ASKED, _GOES_ON = 0.3, 0.6
"""The odds of one more move. A game that polls takes several to get anywhere."""
_REPEATS = 0.5
"""The odds that a move which brought news is made again."""
_GUESSES = 8
_EXACT_SHARE, _EXACT_MOVES = 0.25, 60
"""The share of the effort for episodes from power-on, and how many moves each adds."""
_WORTH_OF_A_SCREEN = 0.05
_MOST_MOMENTS, _LONGEST_ROUTE = 400, 2000


@dataclass(eq=False)
class _Entry:
    moment: Moment
    worth: float
    tries: int = 0
    tried: set[int] = field(default_factory=set)
    """A hash of each move that has been made first from here."""

    @property
    def weight(self) -> float:
        return self.worth / (1 + self.tries)


class ExecutableSearch:
    """As `Search`, for `workers`. The workers share nothing, as a moment belongs to its process."""

    def __init__(self, player: ExecutablePlayer, seed: int | str, _rnd: int | None = None) -> None:
        assert player.program.executable
        self._player, self._random = player, Random(seed)
        self._guesser = Guesser(player.program.executable, self._random)
        self._seen = np.zeros((_SIZE, 256), np.bool_)
        self._seen[_IGNORED] = True
        self._counts = np.zeros(_SIZE, np.int32)
        self._last = np.full(_SIZE, -1, np.int16)
        """The memory at the last look. Only what differs from it can be new."""
        self._screens: set[int] = set()
        self._entries: list[_Entry] = []
        self._exact_effort = 0
        self._harvest = Harvest()

    @property
    def is_complete(self) -> bool:
        return self._harvest.is_complete

    def collect(self) -> tuple[Harvest, list[Any]]:
        harvest, self._harvest = self._harvest, Harvest()
        return harvest, []

    def learn(self, edges: set[Edge], moments: list[Any]) -> None:
        pass

    def episode(self) -> None:
        player, effort = self._player, self._player.effort
        is_exact = not self._entries or self._exact_effort < _EXACT_SHARE * effort
        try:
            if is_exact:
                self._play_from_power_on()
            else:
                self._play_on(self._choose())
        except Over as over:
            self._count_screen()
            if over.fault:
                self._harvest.add_fault(over.fault, Sighting(player.route, None))
            elif over.excuse:
                self._harvest.excuses[over.excuse] += 1
        if is_exact:
            self._exact_effort += player.effort - effort

    def _choose(self) -> _Entry:
        [entry] = self._random.choices(self._entries, [each.weight for each in self._entries])
        entry.tries += 1
        return entry

    def _play_from_power_on(self) -> None:
        player = self._player
        player.restart(self._random.randrange(1, 1000))
        if not self._entries:
            self._harvest.is_complete = True  # if it is over before any input
            player.wait_for_start()
            self._harvest.is_complete = False
            self._keep(self._news())
            return
        player.play(list(self._choose().moment.route.steps))
        for _ in range(_EXACT_MOVES):
            self._make(self._guess())

    def _play_on(self, entry: _Entry) -> None:
        self._player.go_to(entry.moment)
        guesses = [self._guess() for _ in range(_GUESSES)]
        move = next((each for each in guesses if hash(tuple(each)) not in entry.tried), guesses[0])
        entry.tried.add(hash(tuple(move)))
        while len(self._player.route.steps) < _LONGEST_ROUTE:
            if self._make(move) and self._random.random() < _REPEATS:
                continue
            odds = _GOES_ON_WHEN_ASKED if self._player.machine.asking else _GOES_ON
            if self._random.random() > odds:
                return
            move = self._guess()

    def _guess(self) -> Move:
        return self._guesser.move(is_asking=self._player.machine.asking)

    def _make(self, move: list[keys.Step]) -> bool:
        """Returns whether it brought news."""
        self._harvest.moves += 1
        self._player.play(move)
        if worth := self._news():
            self._keep(worth)
        return bool(worth)

    def _news(self) -> float:
        """What the present moment is worth, from 0 to 1."""
        machine = self._player.machine
        values = np.frombuffer(machine.memory, np.uint8).astype(np.int16)
        changed, self._last = np.flatnonzero(values != self._last), values
        new = changed[~self._seen[changed, values[changed]]]
        self._seen[new, values[new]] = True
        self._counts[new] += 1
        worth = 1 / int(self._counts[new].min()) if len(new) else 0
        return max(worth, _WORTH_OF_A_SCREEN) if self._count_screen() else worth

    def _count_screen(self) -> bool:
        """Returns whether it is new."""
        screen = zlib.crc32(own_display.text(self._player.machine).cells)
        is_new = screen not in self._screens
        self._screens.add(screen)
        self._harvest.screens.add(screen)
        return is_new

    def _keep(self, worth: float) -> None:
        self._entries.append(_Entry(self._player.save(), worth))
        if len(self._entries) > _MOST_MOMENTS:
            self._entries.remove(min(self._entries[1:], key=lambda entry: entry.weight))
