"""Plays a program that came with no keys, to find moments that make good screenshots.

It plays a few times, at random but always alike, and keeps the liveliest run. Of that it picks the
fullest pictures, and prefers those in which things were moving: a title or a GAME OVER stands
still. The run is seeded, so the steps that it returns lead to the same pictures again.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image

from atari import keys
from atari.memory_map import CH
from harness.errors import Hang, ProgramError, with_remark
from harness.programs import Loaded, Notify
from harness.session import Atari
from harness.verify import guessed_keys

_OPENERS = ("FIRE 10", "START 10", "SPACE", "ENTER")
"""What starts most games. Each run begins with another."""
_STICK = ("LEFT", "RIGHT", "UP", "DOWN", "LEFT FIRE", "RIGHT FIRE", "FIRE", "CENTER")
_MOVES, _FRAMES_A_HALF = 24, 15
_PATIENCE = 10
"""How many moves in a row may change nothing."""
_SHOTS = 2
_ANOTHER_PICTURE = 0.02
"""The share of the pixels by which a screenshot must differ from each of the others."""


class _Moment(NamedTuple):
    steps: int
    """How many steps lead to it."""
    picture: Image.Image
    is_moving: bool

    @property
    def merit(self) -> tuple[bool, int]:
        return self.is_moving, len(zlib.compress(self.picture.tobytes(), 1))

    def is_nearly_as_good_as(self, best: "_Moment") -> bool:
        return self.merit >= (best.is_moving, best.merit[1] // 2)


class _Run(NamedTuple):
    steps: list[keys.Step]
    moments: list[_Moment]
    """Those at which the picture had changed."""


def perform(atari: Atari, step: keys.Step) -> None:
    """Take one step of the scripts that `scripts` gives."""
    if isinstance(step, keys.Key):
        with suppress(Hang):
            atari.type(str(step))
    else:
        atari.engine.driver.perform_now(step)


def scripts(atari: Atari, program: Loaded, frames: int, notify: Notify) -> list[list[keys.Step]]:
    """The steps from the first screen to each further screenshot. There may be none.

    An error only ends a run, as it may be due to senseless input. `notify` is told of the first.
    """
    runs, errors = [], []
    for opener in _OPENERS:
        atari.run(program, wait=False)
        atari.limit = frames
        with suppress(Hang):
            atari.wait()
        if atari.state != "waiting" and not (program.executable and atari.state == "running"):
            return []
        first = atari.screenshot()
        runs.append(_Run([], []))
        try:
            _play(atari, program, opener, runs[-1])
        except ProgramError as error:
            errors.append(error)
    if errors:
        cause = with_remark(errors[0], "; try `explore`")
        notify(f"{program.name}: warning: random input led to this: {cause}")
    steps, moments = max(runs, key=lambda run: sum(1 + each.is_moving for each in run.moments))
    chosen = [_Moment(0, first, is_moving=False)]
    for moment in sorted(moments, key=lambda each: each.merit, reverse=True):
        is_new = all(_difference(moment, other) >= _ANOTHER_PICTURE for other in chosen)
        if len(chosen) == 1 or (is_new and moment.is_nearly_as_good_as(chosen[1])):
            chosen.append(moment)
    ends = sorted(moment.steps for moment in chosen[: 1 + _SHOTS])
    return [steps[start:end] for start, end in pairwise(ends)]


def _play(atari: Atari, program: Loaded, opener: str, run: _Run) -> None:
    """Add to `run` until the moves are over, or the program ends or takes no notice."""
    before, still = atari.screenshot(), 0
    for move in _moves(atari, program, opener):
        pictures = []
        for step in move:
            perform(atari, step)
            pictures.append(atari.screenshot())
        if atari.state == "ready" or still == _PATIENCE:
            return
        if pictures[0] != before:
            is_moving = pictures[0] != pictures[-1]
            run.moments.append(_Moment(len(run.steps) + 1, pictures[0], is_moving))
        run.steps.extend(move)
        still = still + 1 if pictures[-1] == before else 0
        before = pictures[-1]


def _moves(atari: Atari, program: Loaded, opener: str) -> Iterator[list[keys.Step]]:
    """A key if the program wants one, or else a hold in two halves, to see whether things move."""
    random, typed = Random(opener), keys.parse(guessed_keys.for_program(program))
    pause = keys.Hold(frozenset(), _FRAMES_A_HALF)
    for number in range(_MOVES):
        machine, step = atari.engine.machine, keys.step(opener)
        if machine.asking:
            yield [keys.ENTER if random.random() < 1 / 3 else random.choice(typed)]
        elif number % (_MOVES // 3) == 0 and (program.executable or isinstance(step, keys.Hold)):
            yield [step, pause]
        elif machine.polled == CH:
            yield [random.choice(typed), pause]
        else:
            half = keys.step(f"STICK0 {random.choice(_STICK)} {_FRAMES_A_HALF}")
            yield [half, half]


def _difference(one: _Moment, other: _Moment) -> float:
    return float(np.mean(np.asarray(one.picture) != np.asarray(other.picture)))
