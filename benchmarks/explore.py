"""``explore``'s search beside a random player, on the programs of benchmarks/faults.

Each plays on one core until it meets the planted fault, or its CPU time is over. That time includes
the emulator's, but not switching it on. The random player seldom ends early, so its limit is also
capped by a total for all programs. The summary says what ``explore`` found within that limit too.
"""

import argparse
import os
import string
import tomllib
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import psutil

from atari import keys
from atari.basic.dialects import keywords
from atari.memory_map import CH
from benchmarks.timing import report
from harness import programs
from harness.emulator import rom_folder
from harness.emulator.setup import Setup
from harness.verify.explore.endings import Fault, Over
from harness.verify.explore.player import Player
from harness.verify.explore.search import Search
from harness.verify.explore.sites import sites_of

FOLDER = Path(__file__).parent / "faults"
FAULTS = tomllib.loads((FOLDER / "faults.toml").read_text(encoding="utf-8"))

_KEYS = keys.parse(string.ascii_uppercase + string.digits + " .,+-*/{ENTER}{ESC}")
_DIRECTIONS = ("CENTER", *keys.DIRECTIONS, "UP LEFT", "UP RIGHT", "DOWN LEFT", "DOWN RIGHT")
_MOVES_A_RUN, _MOVES_A_TURN = 500, 10

Turn = Callable[[], set[Fault]]
"""Plays for a short while, and gives the faults that it met."""


class Outcome(NamedTuple):
    is_found: bool
    seconds: float
    covered: int
    statements: int

    def __str__(self) -> str:
        verdict = "found" if self.is_found else "missed"
        return f"{verdict:<6} {self.seconds:>5.1f} s {self.covered:>3} of {self.statements:<3}"


def searcher(player: Player, seed: int) -> Turn:
    search = Search(player, f"{seed}/0")  # as the command seeds its first process

    def turn() -> set[Fault]:
        search.episode()
        return set(search.collect()[0].faults)

    return turn


class RandomPlayer:
    """Knows what kind of input is wanted, and nothing else of the program."""

    def __init__(self, player: Player, seed: int) -> None:
        self._player, self._random, self._moves_left = player, Random(seed), 0

    def __call__(self) -> set[Fault]:
        player = self._player
        try:
            if self._moves_left <= 0:
                player.restart(self._random.randrange(1, 1_000_000))
                self._moves_left = _MOVES_A_RUN
                player.play([keys.UNTIL_INPUT])
            for _ in range(_MOVES_A_TURN):
                self._moves_left -= 1
                player.play(self._move())
        except Over as over:
            self._moves_left = 0
            return {over.fault} if over.fault else set()
        return set()

    def _move(self) -> list[keys.Step]:
        player, random = self._player, self._random
        site = player.site
        if player.machine.asking and site and site.keyword == keywords.INPUT:
            return keys.parse(",".join(map(self._answer, site.names)) + "\n")
        if player.machine.asking or random.choice(player.wanted or [CH]) == CH:
            return [random.choice(_KEYS)]
        held = f"STICK0 {random.choice(_DIRECTIONS)}"
        held += " FIRE" if random.random() < 0.3 else ""
        held += f" {random.choice(keys.CONSOLE)}" if random.random() < 0.3 else ""
        return [keys.HoldForReads(keys.controls(held), random.randint(1, 20))]

    def _answer(self, variable: str) -> str:
        random = self._random
        if variable.endswith("$"):
            return "".join(random.choices(string.ascii_uppercase, k=random.randint(1, 6)))
        return str(random.randrange(random.choice((10, 100))))


def cpu_seconds() -> float:
    """Of this process and its emulators, whether they have ended or not."""
    total = sum(os.times()[:4])
    for child in psutil.Process().children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return total


def measure(name: str, contender: Callable[[Player, int], Turn], seconds: float) -> Outcome:
    known, program = FAULTS[name], programs.load(FOLDER / f"{name}.bas", print)
    # The search learns the line of a crash only later, when it confirms it.
    line = None if known["kind"] == "crash" else known["line"]
    planted = Fault(known["kind"], line, known.get("code"))
    with closing(Player(program, rom_folder.complete(Setup(strict=True), None))) as player:
        turn, is_found = contender(player, 1), False
        start, spent, next_look = cpu_seconds(), 0.0, 0
        while not is_found and spent < seconds:
            is_found = planted in turn()
            if is_found or player.effort >= next_look:  # asking for the time is slow
                spent, next_look = cpu_seconds() - start, player.effort + 1000
        reached = {after for _, after in player.tracer.edges}
    statements = {site.id for _, site in sites_of(program.program) if not site.is_passive}
    return Outcome(is_found, spent, len(statements & reached), len(statements))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PROGRAM", help="such as safe; by default all")
    parser.add_argument("--seconds", type=float, default=20, help="explore's limit for a program")
    parser.add_argument("--random-total", type=float, default=130, help="for all of them together")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(FAULTS):
        parser.error(f"not in {FOLDER}: {', '.join(sorted(unknown))}")
    names = arguments.names or list(FAULTS)
    shared = min(arguments.seconds, arguments.random_total / len(names))

    print(f"{'':<10}{f'explore, {arguments.seconds:g} s':<29}random, {shared:.1f} s")
    ours, theirs = [], []
    for name in names:
        ours.append(measure(name, searcher, arguments.seconds))
        theirs.append(measure(name, RandomPlayer, shared))
        print(f"{name:<10}{ours[-1]!s:<29}{theirs[-1]}", flush=True)

    found, by_chance = (sum(each.is_found for each in side) for side in (ours, theirs))
    in_time = sum(each.is_found and each.seconds <= shared for each in ours)
    detail = f"{found} of {len(names)}; in {shared:.1f} s each {in_time}, random {by_chance}"
    report("explore: the share of the faults found", found / len(names), "= 1", detail)
    covered, randomly = (sum(each.covered for each in side) for side in (ours, theirs))
    detail = f"{covered}, {randomly} of {sum(each.statements for each in ours)}"
    report("statements reached, explore / random", covered / max(randomly, 1), "> 1", detail)


if __name__ == "__main__":
    main()
