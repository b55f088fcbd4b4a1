"""Guesses the next move: a key, a typed line, a control, and the values of RND to go with it.

A move is either made up from the program's `vocabulary`, or one that has had an effect before at
the same place. BREAK and CTRL-3 are never tried, since they stop any program.
"""

import re
from dataclasses import dataclass, field
from random import Random

from atari import keys
from atari.basic.dialects import keywords, tokens
from atari.memory_map import CH, PADDL0, PTRIG0
from harness.emulator import chance, controls
from harness.emulator.machine import NO_KEY
from harness.verify.explore.liveness import Liveness
from harness.verify.explore.player import CHARACTER_KEYS, MOST_DRAWS, Player
from harness.verify.explore.sites import Number, Site
from harness.verify.explore.vocabulary import LONGEST_LINE, Vocabulary, spelled

Move = list[keys.Step]

_UNTYPABLE = re.compile(rb"[^ -_a-z]")
_MOST_PROVEN, _LONGEST_ANSWER = 40, 70
_AWKWARD_ANSWERS = (b"70000", b"0.5", b"A" * LONGEST_LINE, b"-1", b"0", b"", b"1")
"""Every INPUT gets each of these, from the last to the first."""
_PASSES = (1,) * 12 + (2, 2, 2, 3, 3, 4, 4, 8, 8, 20)
"""For how many passes of a game's loop a control is held."""
_SPACE = keys.named(" ")
_USUAL_KEYS = keys.parse("YN 12{ENTER}{ENTER}{ESC}")

_BY_CODE = {
    key.code: key
    for key in [*keys.every_named(), *reversed(CHARACTER_KEYS), keys.ENTER]
    if key.name not in ("CTRL-3", "CTRL-1")
}
_DIRECTIONS = ("UP", "DOWN", "LEFT", "RIGHT") * 2 + (
    "UP LEFT",
    "UP RIGHT",
    "DOWN LEFT",
    "DOWN RIGHT",
)


@dataclass
class _Sequel:
    """What has been seen to follow one place of rest."""

    draws: int = 0
    """The most values of RND that one move from there has drawn."""
    by_effect: dict[frozenset[Site], Move] = field(default_factory=dict)
    """For each set of statements that a move has run, the shortest such move."""
    lines: list[Move] = field(default_factory=list)
    """Typed lines that have brought news."""
    awkward: list[bytes] = field(default_factory=lambda: list(_AWKWARD_ANSWERS))
    """Those that have not yet been given here."""


class Guesser:
    """Guesses for the moment at which `player` stands. `others` may lend their constants."""

    def __init__(
        self, player: Player, others: list[Player], live: Liveness, random: Random
    ) -> None:
        self._player, self._random = player, random
        self._vocabulary = Vocabulary(player, others, live, random)
        self._sequels: dict[Site | None, _Sequel] = {}

    def note(self, rest: Site | None, move: Move, ran: set[Site], draws: int) -> None:
        """A move from `rest` has run these statements, and drawn so many values."""
        sequel = self._sequels.setdefault(rest, _Sequel())
        sequel.draws = max(sequel.draws, draws)
        self._vocabulary.note(rest, ran)
        effect, move = frozenset(ran), _without_draws(move)
        if not _is_one_input(rest, move):
            return
        if effect in sequel.by_effect:
            sequel.by_effect[effect] = min(sequel.by_effect[effect], move, key=len)
        elif len(sequel.by_effect) < _MOST_PROVEN:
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
        roll = random.random()
        if roll < 0.05 and (steps := player.route.steps[1:]):
            return self._again(steps)
        if roll > 0.5 and player.is_at_input and sequel.awkward and player.site:
            answers = [sequel.awkward.pop()] * len(_asked_for(player.site))
            return [*_typed(b",".join(answers)[:_LONGEST_ANSWER]), keys.ENTER]
        chosen: Move = []
        if sequel.draws and random.random() < (0.4 if player.site else 0.8):
            chosen = self._draws(sequel.draws)
        if roll < 0.3 and len(sequel.by_effect) > 1:
            return chosen + random.choice(list(sequel.by_effect.values()))
        if roll < 0.45 and sequel.lines:
            return chosen + self._varied(sequel.lines)
        return chosen + self._input()

    def _again(self, steps: tuple[keys.Step, ...]) -> Move:
        """The last few steps once more, or the last few typed lines."""
        count = self._random.choice((1, 1, 2, 2, 3, 4, 6))
        ends = [at + 1 for at, step in enumerate(steps) if step == keys.ENTER]
        if ends[-1:] == [len(steps)]:
            return list(steps[[0, *ends][max(len(ends) - count, 0)] :])
        return list(steps[-count:])

    def _varied(self, lines: list[Move]) -> Move:
        """One of these lines. One of its words may give way to another line's, or to a new one."""
        random = self._random
        line, other = random.choice(lines), random.choice(lines)
        if _SPACE not in line or random.random() < 0.15:
            return line
        if _SPACE not in other or random.random() < 0.5:
            other = [*_typed(self._vocabulary.command()), keys.ENTER]
        first, last = random.sample((line, other), 2)
        return [*first[: first.index(_SPACE)], *last[last.index(_SPACE) :]][-LONGEST_LINE:]

    # Input

    def proven(self) -> Move:
        """A move that has had an effect of its own at this place, if there are several."""
        sequel = self._sequels.get(self._player.site)
        if not sequel or len(sequel.by_effect) < 2 or not self._player.machine.asking:
            return self.move()
        if self._vocabulary.splits_words():  # there the next step is seldom an old command
            return self.move()
        return self._random.choice(list(sequel.by_effect.values()))

    def any_key(self) -> Move:
        """For a moment at which the usual guesses have all been tried."""
        player = self._player
        if player.is_at_input or not (player.machine.asking or player.machine.polled == CH):
            return self.move()
        return [self._random.choice(CHARACTER_KEYS)]

    def _input(self) -> Move:
        player, random = self._player, self._random
        if player.machine.asking:
            return self._line(player.site) if player.site and player.is_at_input else self._keys()
        wanted = player.wanted
        if not wanted:
            return [keys.UNTIL_INPUT]
        if CH in wanted and random.random() < (0.9 if wanted == [CH] else 0.4):
            return self._polled_keys()
        return self._controls(wanted)

    def _line(self, site: Site) -> Move:
        """An answer to this INPUT."""
        answers = [
            self._vocabulary.text()
            if name.endswith("$") or self._random.random() < 0.03
            else spelled(self._vocabulary.number())
            for name in _asked_for(site)
        ]
        return [
            *_typed(b",".join(answer[:LONGEST_LINE] for answer in answers)[:_LONGEST_ANSWER]),
            keys.ENTER,
        ]

    def _polled_keys(self) -> Move:
        """A program may read 764 more than once for a key, so the next must not come too soon."""
        random, wait = self._random, keys.HoldForReads(frozenset(), 1)
        if self._player.machine.memory[CH] != NO_KEY and random.random() < 0.5:
            return [wait]
        pressed = [self._key_by_code()] if random.random() < 0.6 else self._keys()
        waits = [wait] * random.choice((0, 0, 1, 1, 2))
        return [step for key in pressed for step in (key, *waits)]

    def _keys(self) -> Move:
        random, roll = self._random, self._random.random()
        ending = [keys.ENTER] * (random.random() < 0.2)
        if roll < 0.2:
            return [*_typed(self._vocabulary.word()[:LONGEST_LINE]), *ending] or [keys.ENTER]
        if roll < 0.28:
            return [*_typed(spelled(self._vocabulary.number())), *ending]
        if roll < 0.3 and (site := self._vocabulary.source(of_strings=False)):
            return [_key_of(number) or keys.ENTER for number in site.numbers[:LONGEST_LINE]]
        if roll < 0.6 and (key := _key_of(self._vocabulary.tested_number())):
            return [key]
        if roll < 0.72 and (key := _key_of(self._number_for_a_key())):
            return [key]
        return [random.choice(_USUAL_KEYS if random.random() < 0.3 else CHARACTER_KEYS)]

    def _number_for_a_key(self) -> Number:
        """Programs often take 48 or 64 from a key, and then test what is left."""
        number = self._vocabulary.number()
        if 0 <= number < 27 and self._random.random() < 0.8:
            return number + (ord("0") if number < 10 and self._random.random() < 0.7 else ord("@"))
        return number

    def _key_by_code(self) -> keys.Key:
        number = self._random.choice((self._vocabulary.tested_number, self._vocabulary.number))()
        code = int(number) if number == int(number) else -1
        return _BY_CODE.get(code) or self._random.choice(CHARACTER_KEYS)

    def _controls(self, wanted: list[int]) -> Move:
        random = self._random
        choices = []
        for port in range(2 if self._player.setup.machine == "xl" else 4):
            if controls.addresses(f"STICK{port}").intersection(wanted):
                choices.append((0.85, f"STICK{port} {random.choice(_DIRECTIONS)}"))
            if controls.addresses(f"FIRE{port}").intersection(wanted):
                choices.append((0.4, f"FIRE{port}"))
        choices += [(0.4, f"PTRIG{number}") for number in self._paddles(PTRIG0, wanted)]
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
        turned = [number for number in self._paddles(PADDL0, wanted) if random.random() < 0.7]
        move: Move = [keys.Paddle(number, self._position()) for number in turned]
        move.append(keys.HoldForReads(held, len(wanted) + (random.random() < 0.2)))
        move += [keys.HoldForReads(held, len(wanted))] * (passes - 1)
        if held and random.random() < 0.4:
            move.append(keys.HoldForReads(frozenset(), len(wanted)))
        return move

    def _paddles(self, first: int, wanted: list[int]) -> list[int]:
        """The numbers of those whose shadows, from `first` on, have been read."""
        count = 4 if self._player.setup.machine == "xl" else 8
        return sorted({(at - first) % count for at in wanted if at - first in range(8)})

    def _position(self) -> int:
        """For a paddle: a constant of the program, either end, or anywhere."""
        anywhere = self._random.randint(1, keys.PADDLE_LEFT)
        guess = self._random.choice(
            (self._vocabulary.number(), 1, keys.PADDLE_LEFT, anywhere, anywhere)
        )
        return int(guess) if 1 <= guess <= keys.PADDLE_LEFT else anywhere

    # Chance

    def _draws(self, most: int) -> Move:
        """Values for the next draws: all at one end of the range, or with a few aimed."""
        random, roll = self._random, self._random.random()
        count = min(most, MOST_DRAWS)
        if roll < 0.15:
            values = [random.choice((0, chance.LARGEST, self._vocabulary.fraction()))] * count
        else:
            count = random.choice((count, min(count, 3), random.randint(1, count)))
            share = random.choice((1, 0.5, 1 / count))
            values = [
                self._vocabulary.fraction()
                if random.random() < share or at == count - 1
                else random.randrange(1000) * 1000
                for at in range(count)
            ]
        return [keys.NextRnd(value) for value in values]


def _asked_for(site: Site) -> list[str]:
    """The variables of an INPUT, without one that gives its channel."""
    kinds, names = [operand.token for operand in site.statement.operands], list(site.names)
    return names[1:] if kinds[:1] == [tokens.HASH] and kinds[1] >= tokens.VARIABLE else names


def _is_one_input(rest: Site | None, move: Move) -> bool:
    if rest and rest.keyword == keywords.INPUT:
        return move.count(keys.ENTER) == 1 and move[-1] == keys.ENTER
    return len(move) == 1 or sum(isinstance(step, keys.Key) for step in move) == 1


def _without_draws(move: Move) -> Move:
    return [step for step in move if not isinstance(step, keys.NextRnd)]


def _typed(text: bytes) -> Move:
    return [keys.for_byte(byte) for byte in _UNTYPABLE.sub(b"", text)]


def _key_of(number: Number) -> keys.Key | None:
    """The key for which GET gives this number."""
    return keys.for_byte(int(number)) if number in range(256) else None
