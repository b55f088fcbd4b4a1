"""What the cells do not show: the bell, the flash, the colours and the cursor."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from random import Random
from typing import NamedTuple

from atari import Screen
from harness.emulator.machine import Machine, Observer
from harness.games.poker.hands import LOSER, Play, deal, draw, parse, safe_bet
from harness.observe.coverage import fetch_address
from harness.programs import Loaded
from harness.session import Atari, Voice
from harness.verify.sweep import Sweep
from pyatari import poker

_TEXT, _BACKGROUND, _BORDER, _NO_CURSOR = 709, 710, 712, 752
_BLUE, _GOLD, _BRIGHTEST = 0x72, 0xF0, 14
_BELL = Voice(pitch=29, distortion=10, volume=12)
_PAIR, _TWO_PAIR = parse("Jc Jd 2h 7s Ac"), parse("2c 2d Ah As 9c")
_HANDS = [
    *((LOSER, 1), (_PAIR, 1), (_TWO_PAIR, 2), (LOSER, 2), (parse("3c 4d 5h 6s 7c"), 3)),
    *((_PAIR, 4), (_TWO_PAIR, 5), (LOSER, 5), (parse("4d 5d 6d 7d 8d"), 1)),
]


class _Moment(NamedTuple):
    frame: int
    voices: tuple[Voice, ...]
    """Those that can be heard."""
    background: int
    screen: Screen | None = None
    """Kept only while it is not calm."""

    @property
    def calm(self) -> bool:
        return not self.voices and self.background == _BLUE


class _Senses(Observer):
    """Looks at every frame, and before every statement: a ring is over in about three frames."""

    every = 1

    def __init__(self, atari: Atari) -> None:
        self.atari, self.moments = atari, list[_Moment]()

    def attach(self, machine: Machine, program: Loaded | None) -> int:
        return fetch_address(machine.setup)

    def frame(self, machine: Machine) -> None:
        atari = self.atari
        voices = tuple(voice for voice in atari.sound if voice.volume)
        background = atari.peek(_BACKGROUND) & ~1  # GTIA ignores the lowest bit
        moment = _Moment(machine.frames, voices, background)
        self.moments.append(moment if moment.calm else moment._replace(screen=atari.screen))

    stopped = asked = frame


def _ring_faults(ring: Sequence[_Moment], screen: Screen) -> Iterator[str]:
    sounds = [voices for voices, _ in groupby(moment.voices for moment in ring) if voices]
    volumes = [voices[0].volume for voices in sounds]
    if sounds != [(_BELL._replace(volume=volume),) for volume in volumes]:
        yield f"is not one voice of pitch {_BELL.pitch} and distortion {_BELL.distortion}"
    if not _fades(volumes, _BELL.volume):
        yield f"has the volumes {volumes}, which do not fade from {_BELL.volume}"
    # The published game's loop begins one step out of range, and shows black until the bell starts.
    shades = [shade for shade, _ in groupby(moment.background for moment in ring) if shade > 0xF]
    shades = [shade for shade in shades if shade != _BLUE]
    if not _fades([shade - _GOLD for shade in shades], _BRIGHTEST):
        yield f"has the backgrounds {shades}, which do not fade from {_GOLD + _BRIGHTEST}"
    if ring[0].frame == ring[-1].frame:
        yield "is over within a frame"
    if any(moment.screen != screen for moment in ring):
        yield "does not show the win and the cash as counted so far"


def _fades(levels: list[int], peak: int) -> bool:
    falling = all(louder > softer >= 0 for louder, softer in pairwise(levels))
    return len(levels) > 2 and levels[0] == peak and falling and levels[-1] <= peak // 2


def _require_rings(play: Play, senses: _Senses, screens: Sequence[Screen]) -> None:
    """Since the last call there has been one ring over each of `screens`, and now it is calm."""
    moments, senses.moments = senses.moments, []
    atari = play.atari
    if not moments[-1].calm:
        heard = "a voice still sounds" if moments[-1].voices else "it is silent"
        raise play.divergence(f"{heard}, and the background is {moments[-1].background}")
    if atari.peek(_TEXT) & _BRIGHTEST != _BRIGHTEST or atari.peek(_BORDER) > 1:
        raise play.divergence("the text is not at full brightness, or the border is not black")
    if not atari.peek(_NO_CURSOR):
        raise play.divergence("the cursor is on")
    rings = [list(run) for calm, run in groupby(moments, lambda moment: moment.calm) if not calm]
    if len(rings) != len(screens):
        raise play.divergence(f"rings or flashes: {len(rings)}, where {len(screens)} are due")
    for number, (ring, screen) in enumerate(zip(rings, screens, strict=True), 1):
        if faults := list(_ring_faults(ring, screen)):
            raise play.divergence(f"ring {number} {'; it '.join(faults)}")


def _watched_hand(play: Play, number: int, random: Random) -> str:
    hand, bet = _HANDS[number]
    senses, machine = _Senses(play.atari), play.atari.engine.machine
    machine.observe(senses, None)
    try:
        deal(play, safe_bet(play, hand, bet), random.choice("12345"))
        _require_rings(play, senses, [])
        cash = play.state.cash
        draw(play, hand, random)
        state = play.state
        pay = state.win // state.bet
        counts = range(pay, state.win + 1, pay) if pay else range(0)
        screens = [poker.view(replace(state, win=win, cash=cash + win)) for win in counts]
        _require_rings(play, senses, screens)
    finally:
        machine.forget(senses)
    return f"{len(screens)} of {state.bet} dollars rung"


BELL = Sweep(len(_HANDS), _watched_hand)
