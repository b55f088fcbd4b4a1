"""Guesses what input a program might care about, from its own constants and variables.

Most guesses come from the statements that have run just after the place where it now waits, and
among those from the IFs that have so far gone only one way. The rest come from anywhere, the DATA
and the prompts included. BREAK and CTRL-3 are never tried, since they stop any program.
"""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from atari import keys
from atari.basic.dialects import keywords, tokens
from atari.memory_map import CH
from harness.emulator import chance, controls
from harness.errors import VariableError
from harness.verify.explore.liveness import Liveness
from harness.verify.explore.player import MOST_DRAWS, Player
from harness.verify.explore.sites import Number, Site

Move = list[keys.Step]

_WORD = re.compile(rb"[A-Za-z0-9]+")
_UNTYPABLE = re.compile(rb"[^ -_a-z]")
_LONGEST_LINE, _MOST_PROVEN = 32, 40
_PASSES = (1,) * 12 + (2, 2, 2, 3, 3, 4, 4, 8, 8, 30)
"""For how many passes of a game's loop a control is held."""
_SPACE = keys.named(" ")
_USUAL_TEXTS = (b"Y", b"N", b"YES", b"NO", b"", b"A", b"ANN", b"1", b"D:A")
_USUAL_NUMBERS = (0, 0, 1, 1, 2, 3, -1, 0.5, 10, 100, 256, 1000, 40000, 70000)
_USUAL_KEYS = keys.parse("YN 12{ENTER}{ENTER}{ESC}")

_PLAIN_KEYS = [keys.for_byte(byte) for byte in range(ord(" "), ord("_") + 1)]
_BY_CODE = {
    key.code: key
    for key in [*keys.every_named(), *reversed(_PLAIN_KEYS), keys.ENTER]
    if key.name not in ("CTRL-3", "CTRL-1")
}
_DIRECTIONS = ("UP", "DOWN", "LEFT", "RIGHT") * 2 + (
    "UP LEFT",
    "UP RIGHT",
    "DOWN LEFT",
    "DOWN RIGHT",
)


class _Lists(NamedTuple):
    """The statements that follow one place of rest, by what they are good for."""

    constants: list[Site]
    branches: list[Site]
    open_branches: list[Site]
    drawing: list[Site]
    data: list[Site]
    """All the DATA, if one of them is a READ."""


@dataclass
class _Sequel:
    """What has been seen to follow one place of rest."""

    sites: set[Site] = field(default_factory=set)
    draws: int = 0
    """The most values of RND that one move from there has drawn."""
    lists: _Lists | None = None
    by_effect: dict[frozenset[Site], Move] = field(default_factory=dict)
    """For each set of statements that a move has run, the shortest such move."""
    lines: list[Move] = field(default_factory=list)
    """Typed lines that have brought news."""


class Guesser:
    """Guesses for the moment at which `player` stands. `others` may lend their constants."""

    def __init__(
        self, player: Player, others: list[Player], live: Liveness, random: Random
    ) -> None:
        self._player, self._live, self._random = player, live, random
        self._tracers = [each.tracer for each in (player, *others)]
        self._sequels: dict[Site | None, _Sequel] = {}
        self._anywhere: list[Site] = []
        self._near = _Lists([], [], [], [], [])
        self._ways_taken: Counter[int] = Counter()
        self._edges = -1

    def note(self, rest: Site | None, move: Move, ran: set[Site], draws: int) -> None:
        """A move from `rest` has run these statements, and drawn so many values."""
        sequel = self._sequels.setdefault(rest, _Sequel())
        sequel.draws = max(sequel.draws, draws)
        if not ran <= sequel.sites:
            sequel.sites, sequel.lists = sequel.sites | ran, None
        effect, move = frozenset(ran), _without_draws(move)
        if effect in sequel.by_effect:
            sequel.by_effect[effect] = min(sequel.by_effect[effect], move, key=len)
        elif len(sequel.by_effect) < _MOST_PROVEN and _is_one_input(rest, move):
            sequel.by_effect[effect] = move

    def note_success(self, rest: Site | None, move: Move) -> None:
        """A line that has brought news may do so elsewhere, and so may its words in another."""
        lines, move = self._sequels[rest].lines, _without_draws(move)
        is_new = move not in lines and len(lines) < _MOST_PROVEN
        if is_new and rest and rest.keyword == keywords.INPUT and _is_one_input(rest, move):
            lines.append(move)

    def move(self) -> Move:
        player, random = self._player, self._random
        sequel = self._sequels.setdefault(player.site, _Sequel())
        self._near = self._lists_of(sequel)
        roll = random.random()
        if roll < 0.05 and (steps := player.route.steps[1:]):
            return self._again(steps)
        chosen: Move = []
        if sequel.draws and random.random() < (0.4 if player.site else 0.8):
            chosen = self._draws(sequel.draws, self._near.drawing)
        if roll < 0.3 and len(sequel.by_effect) > 1:
            return chosen + random.choice(list(sequel.by_effect.values()))
        if roll < 0.5 and sequel.lines:
            return chosen + self._varied(random.choice(sequel.lines))
        return chosen + self._input()

    def _lists_of(self, sequel: _Sequel) -> _Lists:
        if (edges := sum(len(tracer.edges) for tracer in self._tracers)) != self._edges:
            self._edges = edges
            every = {id_: site for tracer in self._tracers for id_, site in tracer.sites.items()}
            self._anywhere = [site for site in every.values() if site.numbers or site.strings]
            taken = set().union(*(tracer.edges for tracer in self._tracers))
            self._ways_taken = Counter(origin for origin, _ in taken)
            for each in self._sequels.values():
                each.lists = None
        if sequel.lists is None:
            sites = sorted(sequel.sites, key=lambda site: site.id)
            sequel.lists = _Lists(
                constants=[site for site in sites if site.numbers or site.strings],
                branches=[site for site in sites if site.ways],
                open_branches=[site for site in sites if self._ways_taken[site.id] < site.ways],
                drawing=[site for site in sites if site.draws],
                data=[site for site in self._anywhere if site.keyword == keywords.DATA]
                if any(site.keyword == keywords.READ for site in sites)
                else [],
            )
        return sequel.lists

    def _again(self, steps: tuple[keys.Step, ...]) -> Move:
        """The last few steps once more, or the last few typed lines."""
        count = self._random.choice((1, 1, 2, 2, 3, 4, 6))
        ends = [at + 1 for at, step in enumerate(steps) if step == keys.ENTER]
        if ends[-1:] == [len(steps)]:
            return list(steps[[0, *ends][max(len(ends) - count, 0)] :])
        return list(steps[-count:])

    def _varied(self, move: Move) -> Move:
        """If it is a line of several words, one of them may give way to another."""
        spaces = [at for at, step in enumerate(move) if step == _SPACE]
        if not spaces or self._random.random() < 0.2:
            return move
        if self._random.random() < 0.5:
            return [*_typed(self._word()), *move[spaces[0] :]][-_LONGEST_LINE:]
        return [*move[: spaces[-1] + 1], *_typed(self._word()), keys.ENTER][-_LONGEST_LINE:]

    # Constants

    def _source(self, *, of_strings: bool) -> Site | None:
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
        """The value of a live variable that a statement nearby mentions, most often a branch."""
        random, player, near = self._random, self._player, self._near
        sites = random.choice((near.open_branches, near.branches, near.branches, near.constants))
        names, live = random.choice(sites).names if sites else {}, self._live.at(player.site)
        fitting = [
            name for name in names if name.endswith("$") == string and live >> names[name] & 1
        ]
        if not fitting:
            return None
        with suppress(VariableError, ValueError):
            name = random.choice(fitting)
            value = player.variables.raw(name) if string else player.variables[name]
            while isinstance(value, list) and value:
                value = random.choice(value)
            return value or None
        return None

    def _tested_number(self) -> Number:
        """A constant of a branch nearby, or -1."""
        branches = self._random.choice((self._near.open_branches, self._near.branches))
        numbers = self._random.choice(branches).numbers if branches else ()
        return self._random.choice(numbers or (-1,))

    def _number(self) -> Number:
        random, roll = self._random, self._random.random()
        if roll < 0.15 and isinstance(value := self._variable(string=False), int | float):
            return value
        if roll < 0.27:
            return random.randrange(10)
        if roll < 0.37 or not (site := self._source(of_strings=False)):
            return random.choice(_USUAL_NUMBERS)
        one, other = random.choice(site.numbers), random.choice(site.numbers)
        if roll < 0.72:
            return one
        if roll < 0.82:
            return one + random.choice((-1, 1))
        if roll < 0.9:
            return random.randint(*sorted((int(one), int(other) if other != one else 0)))
        return random.choice((one + other, one - other, one * other, one / (other or 1)))

    def _word(self) -> bytes:
        random, roll = self._random, self._random.random()
        value, is_prompt = self._variable(string=True) if roll < 0.4 else None, False
        if not isinstance(value, bytes):
            if not (site := self._source(of_strings=True)):
                return random.choice(_PLAIN_KEYS).name.encode()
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

    def _text(self) -> bytes:
        roll = self._random.random()
        if roll < 0.005:
            return b"A" * _LONGEST_LINE
        if roll < 0.06:
            return self._random.choice(_USUAL_TEXTS)
        if roll < 0.12:
            return _spelled(self._number())
        if roll < 0.15:
            return self._random.choice(_PLAIN_KEYS).name.encode()
        splits = any(site.finds_spaces for site in self._near.branches)
        if self._random.random() < (0.7 if splits else 0.15):
            return self._word() + b" " + self._word()
        return self._word()

    # Input

    def _input(self) -> Move:
        player, random = self._player, self._random
        if player.machine.asking:
            return self._line(player.site) if player.site and player.is_at_input else self._keys()
        wanted = player.wanted
        if not wanted:
            return [keys.UNTIL_INPUT]
        if CH in wanted and random.random() < (0.9 if wanted == [CH] else 0.4):
            return [self._key_by_code()] if random.random() < 0.6 else self._keys()
        return self._controls(wanted)

    def _line(self, site: Site) -> Move:
        """An answer to this INPUT."""
        operands = site.statement.operands
        names = list(site.names)
        if operands and operands[0].token == tokens.HASH and operands[1].variable is not None:
            names = names[1:]
        answers = [
            self._text()
            if name.endswith("$") or self._random.random() < 0.03
            else _spelled(self._number())
            for name in names
        ]
        return [*_typed(b",".join(answer[:_LONGEST_LINE] for answer in answers)[:70]), keys.ENTER]

    def _keys(self) -> Move:
        random, roll = self._random, self._random.random()
        ending = [keys.ENTER] * (random.random() < 0.2)
        if roll < 0.2:
            return [*_typed(self._word()[:_LONGEST_LINE]), *ending] or [keys.ENTER]
        if roll < 0.28:
            return [*_typed(_spelled(self._number())), *ending]
        if roll < 0.3 and (site := self._source(of_strings=False)):
            return [_key_of(number) or keys.ENTER for number in site.numbers[:_LONGEST_LINE]]
        if roll < 0.6 and (key := _key_of(self._tested_number())):
            return [key]
        if roll < 0.8 and (key := _key_of(self._number_for_a_key())):
            return [key]
        return [random.choice(_USUAL_KEYS if random.random() < 0.5 else _PLAIN_KEYS)]

    def _number_for_a_key(self) -> Number:
        """Programs often take 48 or 64 from a key, and then test what is left."""
        number = self._number()
        if 0 <= number < 27 and self._random.random() < 0.8:
            return number + (ord("0") if number < 10 and self._random.random() < 0.7 else ord("@"))
        return number

    def _key_by_code(self) -> keys.Key:
        number = self._random.choice((self._tested_number, self._number))()
        code = int(number) if number == int(number) else -1
        return _BY_CODE.get(code) or self._random.choice(_PLAIN_KEYS)

    def _controls(self, wanted: list[int]) -> Move:
        random = self._random
        choices = []
        for port in range(2 if self._player.setup.machine == "xl" else 4):
            if controls.addresses(f"STICK{port}").intersection(wanted):
                choices.append((0.85, f"STICK{port} {random.choice(_DIRECTIONS)}"))
            if controls.addresses(f"FIRE{port}").intersection(wanted):
                choices.append((0.4, f"FIRE{port}"))
        if controls.addresses("START").intersection(wanted):
            choices.append((0.2, random.choice(keys.CONSOLE)))
        names = [name for odds, name in choices if random.random() < odds]
        if choices and not names and random.random() < 0.8:
            names = [random.choice(choices)[1]]
        held = frozenset().union(*map(keys.controls, names))
        match self._player.route.steps[-1:]:
            case [keys.HoldForReads(before)] if before and random.random() < 0.3:
                held = before
        passes = random.choice(_PASSES)
        move: Move = [keys.HoldForReads(held, passes * len(wanted) + (random.random() < 0.3))]
        if held and random.random() < 0.4:
            move.append(keys.HoldForReads(frozenset(), len(wanted)))
        return move

    # Chance

    def _draws(self, most: int, drawing: list[Site]) -> Move:
        """Values for the next draws: all at one end of the range, or with a few aimed."""
        random, roll = self._random, self._random.random()
        count = min(most, MOST_DRAWS)
        if roll < 0.15:
            values = [random.choice((0, chance.LARGEST, self._aimed(drawing)))] * count
        else:
            count = random.choice((count, min(count, 3), random.randint(1, count)))
            share = random.choice((1, 0.5, 1 / count))
            values = [
                self._aimed(drawing)
                if random.random() < share or at == count - 1
                else random.randrange(1000) * 1000
                for at in range(count)
            ]
        return [keys.NextRnd(value) for value in values]

    def _aimed(self, drawing: list[Site]) -> int:
        """A value, in millionths, that a statement such as ``INT(RND(0)*N)+1`` makes a constant."""
        random = self._random
        if random.random() < 0.2:
            return random.choice((0, chance.LARGEST))
        site = random.choice(drawing) if drawing else None
        scales = [number for number in (site.numbers if site else ()) if number > 1] or [1]
        scale = random.choice(scales)
        if site and tokens.RND not in (operand.token for operand in site.statement.operands):
            scale = 256
        elif random.random() < 0.1 and isinstance(value := self._variable(string=False), int):
            scale = value or 1
        for _ in range(4):
            target = self._number()
            if 0 < target < 1:
                fraction = target * random.choice((0.5, 1.0001))
            else:
                offset = random.choice((0, 0, 1, 1, random.choice(scales)))
                fraction = (target - offset + 0.5) / scale
            if 0 <= fraction < 1:
                return min(round(fraction * keys.MILLION), chance.LARGEST)
        return random.randrange(1000) * 1000


def _is_one_input(rest: Site | None, move: Move) -> bool:
    if rest and rest.keyword == keywords.INPUT:
        return move.count(keys.ENTER) == 1 and move[-1] == keys.ENTER
    return len(move) == 1


def _without_draws(move: Move) -> Move:
    return [step for step in move if not isinstance(step, keys.NextRnd)]


def _spelled(number: Number) -> bytes:
    return f"{number:.9g}".upper().encode() if abs(number) < 1e9 else b"0"


def _typed(text: bytes) -> Move:
    return [keys.for_byte(byte) for byte in _UNTYPABLE.sub(b"", text)]


def _key_of(number: Number) -> keys.Key | None:
    """The key for which GET gives this number."""
    return keys.for_byte(int(number)) if number in range(256) else None
