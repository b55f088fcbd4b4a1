"""Two players that get the same steps and the same chance, and are compared after each step.

A step ends at a request for input or at a read of it, so both have then done the same work,
however long each took. Two that run on without input are compared when they have done as many
statements of output. What shows only for a while between those points is not seen.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from atari import Screen, keys
from atari.memory_map import CHBAS, DINDEX, LMARGN, PCOLR0, RAMTOP, ROWCRS, TXTROW
from harness.emulator.cursors import WINDOW_HEIGHT, has_window
from harness.emulator.setup import Setup
from harness.errors import ProgramError
from harness.programs import Loaded
from harness.session import display, sprites
from harness.session.shadows import next_registers
from harness.verify.explore.endings import Endless, Fault, Over, Route
from harness.verify.explore.player import PLAIN_KEYS, Moment, Player
from harness.verify.explore.sites import Site

Side = tuple[Loaded, Setup]

DIFFERENCE = Fault("difference")
NOT_LEVEL = "two runs without input could not be brought level, and were not compared"
_RUNS_ON = "runs on without asking for input"
_OWN_WORDS = re.compile(rb"READY|(STOPPED|ERROR-).*", re.IGNORECASE)
_FONT_SIZE = 512
_STATEMENTS_LAST = 6000
"""The most frames that we wait for the next pause of the log."""
_MOST_PAUSES = 20_000
_HEARD_OR_PLACED = [
    *(f"{register}{voice}" for register in ("AUDF", "AUDC") for voice in "1234"),
    *(f"HPOS{kind}{number}" for kind in "PM" for number in "0123"),
]


class View(NamedTuple):
    """All that is compared."""

    doing: str
    screen: Screen
    mode: int
    pixels: bytes
    colours: bytes
    font: bytes
    """Its first half, if it is the program's own."""
    chips: list[int]
    """The sound, and where the players are."""
    sprites: dict[str, tuple[bytes, int]]
    printed: bytes


_ASPECTS = {
    "screen": "the text",
    "mode": "the graphics mode",
    "pixels": "the picture",
    "colours": "the colours",
    "font": "the font",
    "chips": "the sound or the players' places",
    "sprites": "the players' shapes or heights",
    "printed": "what was printed",
}


class Parted(Over):
    """The two differ."""

    def __init__(self, views: tuple[View, View]) -> None:
        super().__init__(DIFFERENCE)
        self.views = views

    @property
    def may_be_speed(self) -> bool:
        """Whether just one has not come to rest, which it might if it were given longer."""
        return [view.doing for view in self.views].count(_RUNS_ON) == 1

    @property
    def aspects(self) -> list[str]:
        """What differs, apart from what each is doing."""
        one, other = self.views
        return [words for at, words in _ASPECTS.items() if getattr(one, at) != getattr(other, at)]


class _Moments(NamedTuple):
    first: Moment
    second: Moment

    @property
    def route(self) -> Route:
        return self.first.route


class Pair:
    def __init__(self, first: Side, second: Side) -> None:
        self.players = [Player(*first)]
        try:
            self.players.append(Player(*second))
        except BaseException:
            self.close()
            raise
        for player in self.players:
            player.tracer.counts_outputs = True
        self.start = _Moments(*(player.start for player in self.players))

    def close(self) -> None:
        for player in self.players:
            player.close()

    @property
    def effort(self) -> int:
        return sum(player.effort for player in self.players)

    @property
    def route(self) -> Route:
        return self.players[0].route

    def save(self) -> _Moments:
        return _Moments(*(player.save() for player in self.players))

    def go_to(self, moments: _Moments) -> None:
        for player, moment in zip(self.players, moments, strict=True):
            player.go_to(moment)

    def restart(self, rnd: int) -> None:
        for player in self.players:
            player.restart(rnd)

    def play(self, steps: Iterable[keys.Step]) -> None:
        """Raises `Parted` if they differ, and another `Over` if both end alike."""
        for piece in _pieces(steps, in_a_line=self.players[0].is_at_input):
            endings = [_ending(player, piece) for player in self.players]
            if all(isinstance(ending, Endless) for ending in endings):
                self._bring_level()
            one, other = map(_view, self.players, endings)
            if one != other:
                raise Parted((one, other))
            if ending := endings[0]:
                raise Over(excuse=ending.excuse if isinstance(ending, Endless) else None)

    def _bring_level(self) -> None:
        """Both run on without input. Let the slower catch up, unless both have fallen silent."""
        players = self.players
        if not any(site.is_output for player in players for site in player.tracer.recent):
            return
        with suppress(ProgramError):
            if all(player.run_to_pause(_STATEMENTS_LAST) for player in players):
                outputs = max(player.tracer.outputs for player in players)
                if all(_run_to_output(player, outputs) for player in players):
                    return
        raise Over(excuse=NOT_LEVEL)

    def reads_a_clock(self) -> Site | None:
        """A statement that makes speed matter, if one has run."""
        tracer = self.players[0].tracer
        ran = (tracer.sites[after] for _, after in sorted(tracer.edges) if after in tracer.sites)
        return next((site for site in ran if site.reads_clock), None)


def _run_to_output(player: Player, outputs: int) -> bool:
    """From one pause to the one right after that many statements of output, if it gets there."""
    for _ in range(_MOST_PAUSES):
        if (left := outputs - player.tracer.outputs) <= 0:
            return True
        player.machine.pause_after(left)
        if not player.run_to_pause(_STATEMENTS_LAST):
            break
    return False


def _pieces(steps: Iterable[keys.Step], *, in_a_line: bool) -> Iterator[list[keys.Step]]:
    """What to play between two comparisons: one step, or at an INPUT its line."""
    piece: list[keys.Step] = []
    for step in steps:
        piece.append(step)
        if not (isinstance(step, keys.NextRnd) or (in_a_line and step in PLAIN_KEYS)):
            yield piece
            piece, in_a_line = [], False
    if piece:
        yield [*piece, keys.UNTIL_INPUT]


def _ending(player: Player, steps: list[keys.Step]) -> Over | None:
    try:
        player.play(steps)
    except Over as over:
        return over
    return None


def _view(player: Player, ending: Over | None) -> View:
    machine = player.machine
    memory = machine.display_memory()
    chips = machine.chips() if machine.is_on else {}
    screen, font = display.text(memory), memory[CHBAS] << 8
    if ending and not isinstance(ending, Endless):
        screen = _without_own_words(screen, memory)
    return View(
        doing=_doing(player, ending),
        screen=screen,
        mode=memory[DINDEX],
        pixels=display.pixel_memory(memory),
        colours=bytes(memory[PCOLR0 : PCOLR0 + 9]),
        font=bytes(memory[font : font + _FONT_SIZE]) if font >> 8 < memory[RAMTOP] else b"",
        chips=[chips[name] for name in _HEARD_OR_PLACED] if chips else [],
        sprites=sprites.looks(memory, next_registers(chips, memory)) if chips else {},
        printed=machine.printed,
    )


def _doing(player: Player, ending: Over | None) -> str:
    match ending:
        case None if player.machine.asking:
            return "waits for a key"
        case None:
            return f"reads address {player.machine.polled}"
        case Endless():
            return _RUNS_ON
    if error := player.machine.error:
        return f"has stopped with error {error.code}"
    return "has crashed" if ending.fault and ending.fault.kind == "crash" else "has ended"


def _without_own_words(screen: Screen, memory: bytearray) -> Screen:
    """Without the prompt or the message that BASIC has just put in the row above the cursor."""
    row = memory[ROWCRS] - 1
    if has_window(memory):
        row = screen.height - WINDOW_HEIGHT + memory[TXTROW] - 1
    if row in range(screen.height) and (
        words := _OWN_WORDS.match(screen.rows[row], memory[LMARGN])
    ):
        return screen.paint([(words.start(), row, b" " * len(words[0]))])
    return screen
