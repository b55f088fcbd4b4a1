"""The numbers and words that a program might care about, from its own constants and variables.

Most come from the statements that have run just after the place where it now waits, and among those
from the branches, above all the ones that have so far gone only one way. The rest come from
anywhere, the DATA and the prompts included. The odds were tuned on ``benchmarks/faults``.
"""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random
from typing import NamedTuple

from atari import keys
from atari.basic.dialects import keywords
from harness.emulator import chance
from harness.errors import VariableError
from harness.verify.explore.liveness import Liveness
from harness.verify.explore.player import Player
from harness.verify.explore.sites import RANDOM_FUNCTIONS, Number, Site

LONGEST_LINE = 32

_DIGITS, _LETTERS = b"0123456789", b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_WORD = re.compile(rb"[A-Za-z0-9]+")
_USUAL_TEXTS = (b"Y", b"N", b"YES", b"NO", b"", b"A", b"ANN", b"1", b"D:A")
_USUAL_NUMBERS = (0, 0, 1, 1, 2, 3, -1, 0.5, 10, 100, 256, 1000, 40000, 70000)


class _Nearby(NamedTuple):
    """The statements that follow one place of rest, by what they are good for."""

    constants: list[Site]
    branches: list[Site]
    open_branches: list[Site]
    drawing: list[Site]
    data: list[Site]
    """All the DATA, if one of them is a READ."""


class Vocabulary:
    """Picks for the moment at which `player` stands. `others` lend their constants."""

    def __init__(
        self, player: Player, others: list[Player], live: Liveness, random: Random
    ) -> None:
        self._player, self._live, self._random = player, live, random
        self._tracers = [each.tracer for each in (player, *others)]
        self._following: dict[Site | None, set[Site]] = defaultdict(set)
        """For each place of rest, the statements that moves from there have run."""
        self._sorted: dict[Site | None, _Nearby] = {}
        self._anywhere: list[Site] = []
        self._ways_taken: Counter[int] = Counter()
        self._edges = -1

    def note(self, rest: Site | None, ran: set[Site]) -> None:
        if not ran <= self._following[rest]:
            self._following[rest] |= ran
            self._sorted.pop(rest, None)

    @property
    def _near(self) -> _Nearby:
        if (edges := sum(len(tracer.edges) for tracer in self._tracers)) != self._edges:
            every = {id_: site for tracer in self._tracers for id_, site in tracer.sites.items()}
            self._anywhere = [site for site in every.values() if site.numbers or site.strings]
            taken = set().union(*(tracer.edges for tracer in self._tracers))
            self._ways_taken = Counter(origin for origin, _ in taken)
            self._edges, self._sorted = edges, {}
        if (rest := self._player.site) not in self._sorted:
            sites = sorted(self._following[rest], key=lambda site: site.id)
            reads = any(site.keyword == keywords.READ for site in sites)
            self._sorted[rest] = _Nearby(
                constants=[site for site in sites if site.numbers or site.strings],
                branches=[site for site in sites if site.ways],
                open_branches=[site for site in sites if self._ways_taken[site.id] < site.ways],
                drawing=[site for site in sites if site.draws],
                data=[site for site in self._anywhere if reads and site.keyword == keywords.DATA],
            )
        return self._sorted[rest]

    def source(self, *, of_strings: bool) -> Site | None:
        """A statement that has such constants, if a few tries find one."""
        near = self._near
        choices = near.open_branches, near.branches, near.constants, near.data, self._anywhere
        for _ in range(8):
            [sites] = self._random.choices(choices, (3, 3, 2, 4, 1))
            site = self._random.choice(sites) if sites else None
            has_some = site and (site.strings if of_strings else site.numbers)
            if site and has_some and (not site.is_output or self._random.random() < 0.3):
                return site
        return None

    def _variable(self, *, string: bool) -> Number | bytes | None:
        """The value of a variable that a statement nearby mentions, most often a branch."""
        random, near = self._random, self._near
        sites = random.choice((near.open_branches, near.branches, near.branches, near.constants))
        return self._value_in(random.choice(sites), string=string) if sites else None

    def _value_in(self, site: Site, *, string: bool = False) -> Number | bytes | None:
        """The value of one of its live variables, or of an element of one."""
        random, player = self._random, self._player
        live = [name for name, at in site.names.items() if self._live.at(player.site) >> at & 1]
        if not (fitting := [name for name in live if name.endswith("$") == string]):
            return None
        with suppress(VariableError, ValueError):
            name = random.choice(fitting)
            value = player.variables.raw(name) if string else player.variables[name]
            while isinstance(value, list) and value:
                value = random.choice(value)
            return value or None
        return None

    def tested_number(self) -> Number:
        """A constant of a branch nearby, or -1."""
        branches = self._random.choice((self._near.open_branches, self._near.branches))
        return self._random.choice(sorted({n for site in branches for n in site.numbers}) or [-1])

    def number(self) -> Number:
        random, roll = self._random, self._random.random()
        if roll < 0.15 and isinstance(value := self._variable(string=False), int | float):
            return value
        if roll < 0.27:
            return random.randrange(10)
        if roll < 0.37 or not (site := self.source(of_strings=False)):
            return random.choice(_USUAL_NUMBERS)
        one, other = random.choice(site.numbers), random.choice(site.numbers)
        if roll < 0.65:
            return one
        if roll < 0.73:
            return one + random.choice((-1, 1))
        if roll < 0.8:
            return random.randint(*sorted((int(one), int(other) if other != one else 0)))
        # As if to solve the statement for what is typed or drawn.
        if random.random() < 0.4 and isinstance(value := self._value_in(site), int | float):
            other = value
        result = random.choice((one + other, one - other, one * other, one / (other or 1)))
        return result / (random.choice(site.numbers) or 1) if random.random() < 0.25 else result

    def word(self) -> bytes:
        random, roll = self._random, self._random.random()
        value, is_prompt = self._variable(string=True) if roll < 0.4 else None, False
        if not isinstance(value, bytes):
            if not (site := self.source(of_strings=True)):
                return bytes([random.randint(ord(" "), ord("_"))])
            value = random.choice(site.strings)
            is_prompt = site.is_output
        text = bytes(byte & 0x7F for byte in value) if len(value) > 1 else value
        words = _WORD.findall(text)
        if not words or (random.random() < 0.85 and len(text) <= 20 and not is_prompt):
            return text
        word: bytes = random.choice(words)
        if random.random() < (0.3 if is_prompt else 0.5):
            return word
        # One letter of a menu, or one entry of a table of abbreviations.
        size = random.choice((1, 1, 1, 2, 3, 3, 4))
        start = random.randrange(0, len(text), size)
        return word[:size] if random.random() < 0.4 else text[start : start + size]

    def text(self) -> bytes:
        roll = self._random.random()
        if roll < 0.06:
            return self._random.choice(_USUAL_TEXTS)
        if roll < 0.12:
            return spelled(self.number())
        if roll < 0.2:
            return self._scramble()
        if roll < 0.23:
            return bytes([self._random.randint(ord(" "), ord("_"))])
        if self._random.random() < (0.8 if self.splits_words() else 0.15):
            return self.command()
        return self.word()

    def _scramble(self) -> bytes:
        """Digits or letters, often as many as a branch nearby tests for."""
        random, tested = self._random, self.tested_number()
        length = int(tested) if tested in range(1, 12) else random.randint(2, 5)
        return bytes(random.choices(random.choice((_DIGITS, _DIGITS, _LETTERS)), k=length))

    def command(self) -> bytes:
        """Two words, most often from those that the program compares with or holds as DATA."""
        random, sites = self._random, self._near.data + self._near.branches
        known = [text for site in sites for text in site.strings if text.isalpha()]
        if known and random.random() < 0.7:
            return b" ".join(random.choices(known, k=2))
        return self.word() + b" " + self.word()

    def splits_words(self) -> bool:
        return any(site.finds_spaces for site in self._near.branches)

    def fraction(self) -> int:
        """A value, in millionths, that a statement such as ``INT(RND(0)*N)+1`` makes a constant."""
        random = self._random
        if random.random() < 0.2:
            return random.choice((0, chance.LARGEST))
        site = random.choice(self._near.drawing) if self._near.drawing else None
        scales = [number for number in (site.numbers if site else ()) if number > 1] or [1]
        scale = random.choice(scales)
        if site and not site.has(RANDOM_FUNCTIONS):
            scale = 256
        elif random.random() < 0.1 and isinstance(value := self._variable(string=False), int):
            scale = value or 1
        for _ in range(4):
            target = self.number()
            if 0 < target < 1:
                fraction = target * random.choice((0.5, 1.0001))
            else:
                offset = random.choice((0, 0, 1, 1, random.choice(scales)))
                fraction = (target - offset + 0.5) / scale
            if 0 <= fraction < 1:
                return min(round(fraction * keys.MILLION), chance.LARGEST)
        return random.randrange(1000) * 1000


def spelled(number: Number) -> bytes:
    return f"{number:.9g}".upper().encode() if abs(number) < 1e9 else b"0"
