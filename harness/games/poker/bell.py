"""``--check bell``: the bell, the flash, the colours and the cursor, which no cell shows.

A win rings once for each dollar bet: a tone fades while the background flashes gold. We sample the
sound and the background all through a hand. A run of samples that are not quiet is one ring, and
each ring is then checked on its own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from random import Random
from typing import NamedTuple

from atari import Screen
from atari.memory_map import COLOR1, COLOR2, COLOR4, CRSINH
from harness.emulator.machine import Machine, Observer
from harness.emulator.roms import statement_fetch
from harness.games.poker.hands import LOSER, Play, deal, draw, parse, safe_bet
from harness.programs import Loaded
from harness.session import Atari, Voice
from harness.verify.sweep import Sweep
from pyatari import poker

_BLUE, _GOLD, _BRIGHTEST = 0x72, 0xF0, 14
"""A colour is a hue in its high four bits, plus a brightness."""
_BELL = Voice(pitch=29, distortion=10, volume=12)
_PAIR, _TWO_PAIR = parse("Jc Jd 2h 7s Ac"), parse("2c 2d Ah As 9c")
# Each hand, with its bet.
_HANDS = [
    *((LOSER, 1), (_PAIR, 1), (_TWO_PAIR, 2), (LOSER, 2), (parse("3c 4d 5h 6s 7c"), 3)),
    *((_PAIR, 4), (_TWO_PAIR, 5), (LOSER, 5), (parse("4d 5d 6d 7d 8d"), 1)),
]


class _Sample(NamedTuple):
    """The sound and the background at one instant."""

    frame: int
    voices: tuple[Voice, ...]
    """Those that can be heard."""
    background: int
    screen: Screen | None = None
    """Kept only during a ring."""

    @property
    def quiet(self) -> bool:
        return not self.voices and self.background == _BLUE


class _Sampler(Observer):
    """Takes a sample in every frame and before every statement, as a ring lasts only 3 frames."""

    every = 1

    def __init__(self, atari: Atari) -> None:
        self.atari, self.samples = atari, list[_Sample]()

    def attach(self, machine: Machine, program: Loaded | None) -> int:
        return statement_fetch(machine.setup)

    def frame(self, machine: Machine) -> None:
        atari = self.atari
        voices = tuple(voice for voice in atari.sound if voice.volume)
        background = atari.peek(COLOR2) & ~1  # GTIA ignores the lowest bit
        sample = _Sample(machine.frames, voices, background)
        self.samples.append(sample if sample.quiet else sample._replace(screen=atari.screen))

    stopped = asked = frame


def _ring_faults(ring: Sequence[_Sample], screen: Screen) -> Iterator[str]:
    """What is wrong with one ring, during which `screen` must show."""
    sounds = [voices for voices, _ in groupby(sample.voices for sample in ring) if voices]
    volumes = [voices[0].volume for voices in sounds]
    if sounds != [(_BELL._replace(volume=volume),) for volume in volumes]:
        yield f"is not one voice of pitch {_BELL.pitch} and distortion {_BELL.distortion}"
    if not _fades(volumes, _BELL.volume):
        yield f"has the volumes {volumes}, which do not fade from {_BELL.volume}"
    # The published game's loop begins one step out of range, and shows black until the bell starts.
    shades = [shade for shade, _ in groupby(sample.background for sample in ring) if shade > 0xF]
    shades = [shade for shade in shades if shade != _BLUE]
    if not _fades([shade - _GOLD for shade in shades], _BRIGHTEST):
        yield f"has the backgrounds {shades}, which do not fade from {_GOLD + _BRIGHTEST}"
    if ring[0].frame == ring[-1].frame:
        yield "is over within a frame"
    if any(sample.screen != screen for sample in ring):
        yield "does not show the win and the cash as counted so far"


def _fades(levels: list[int], peak: int) -> bool:
    """Whether there are three or more levels, falling from `peak` to half of it or less."""
    falling = all(louder > softer >= 0 for louder, softer in pairwise(levels))
    return len(levels) > 2 and levels[0] == peak and falling and levels[-1] <= peak // 2


def _require_rings(play: Play, sampler: _Sampler, screens: Sequence[Screen]) -> None:
    """Since the last call, there must have been one ring over each of `screens`, and no more."""
    samples, sampler.samples = sampler.samples, []
    atari = play.atari
    if not samples[-1].quiet:
        heard = "a voice still sounds" if samples[-1].voices else "it is silent"
        raise play.divergence(f"{heard}, and the background is {samples[-1].background}")
    if atari.peek(COLOR1) & _BRIGHTEST != _BRIGHTEST or atari.peek(COLOR4) > 1:
        raise play.divergence("the text is not at full brightness, or the border is not black")
    if not atari.peek(CRSINH):
        raise play.divergence("the cursor is on")
    rings = [list(run) for quiet, run in groupby(samples, lambda sample: sample.quiet) if not quiet]
    if len(rings) != len(screens):
        raise play.divergence(f"rings or flashes: {len(rings)}, where {len(screens)} are due")
    for number, (ring, screen) in enumerate(zip(rings, screens, strict=True), 1):
        if faults := list(_ring_faults(ring, screen)):
            raise play.divergence(f"ring {number} {'; it '.join(faults)}")


def _watched_hand(play: Play, number: int, random: Random) -> str:
    hand, bet = _HANDS[number]
    sampler, machine = _Sampler(play.atari), play.atari.engine.machine
    machine.observe(sampler, None)
    try:
        deal(play, safe_bet(play, hand, bet), random.choice("12345"))
        _require_rings(play, sampler, [])
        cash = play.state.cash
        draw(play, hand, random)
        state = play.state
        pay = state.win // state.bet
        counts = range(pay, state.win + 1, pay) if pay else range(0)
        screens = [poker.view(replace(state, win=win, cash=cash + win)) for win in counts]
        _require_rings(play, sampler, screens)
    finally:
        machine.forget(sampler)
    return f"{len(screens)} of {state.bet} dollars rung"


BELL = Sweep(len(_HANDS), _watched_hand)
