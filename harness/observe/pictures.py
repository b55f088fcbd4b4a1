"""Films a running machine, as a GIF.

A picture is taken every few frames, and kept only if it differs from the one before. The harness
presses a key as soon as the program asks, which is too fast to watch, so the film pauses there.
"""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from PIL import Image

from atari.errors import ArgumentError
from atari.picture import gif
from harness.emulator.machine import Machine, Observer
from harness.errors import EmulatorError
from harness.programs import Loaded
from harness.session.picture import can_draw, draw

LONGEST, MOST_BYTES = 120, 8 << 20
"""A recording stops at this many seconds, or when its compressed pictures take this much room."""
_READING, _TYPING, _ENDING = 1.5, 0.4, 3.0
"""Pauses in seconds: before a key on a new screen, on one that has hardly changed, and last."""
_FEW_PIXELS = 4 * 64
"""Four characters. If no more has changed since the last key, the player is typing."""


@dataclass
class _Shot:
    """A picture, compressed, and how long the film shows it."""

    packed: bytes
    seconds: float = 0


class Recorder(Observer):
    """Films a session: ``atari.engine.observe(recorder)``, play, and then ``recorder.gif()``."""

    every = 3  # 20 pictures a second, or 17 on a PAL machine

    def __init__(self) -> None:
        self.cut = False
        """Whether play went on past the limits, so that the film jumps to the last screen."""
        self.flaws: list[str] = []
        """What the film could not show, each thing once."""
        self._shots: list[_Shot] = []
        self._seconds, self._bytes = 0.0, 0
        self._machine: Machine | None = None
        self._latest: Image.Image | None = None
        self._paused_at: Image.Image | None = None

    def attach(self, machine: Machine, program: Loaded | None) -> None:
        self._machine = machine

    def frame(self, machine: Machine) -> None:
        if self._has_room():
            self._add(self._draw(machine), self.every / (50 if machine.setup.pal else 60))

    def asked(self, machine: Machine) -> None:
        """The program wants a key: pause the film, so that a viewer can read the screen."""
        if self._has_room():
            image, before = self._draw(machine), self._paused_at
            typing = before and np.sum(np.asarray(image) != np.asarray(before)) <= _FEW_PIXELS
            self._add(image, _TYPING if typing else _READING)
            self._paused_at = image

    def _draw(self, machine: Machine) -> Image.Image:
        found: list[str] = []
        image = draw(machine, found.append)
        self.flaws += [flaw for flaw in found if flaw not in self.flaws]
        return image

    def _has_room(self) -> bool:
        self.cut = self._seconds >= LONGEST or self._bytes >= MOST_BYTES
        return not self.cut

    def _add(self, image: Image.Image, seconds: float) -> None:
        if image != self._latest:
            self._shots.append(_Shot(zlib.compress(image.tobytes(), 1)))
            self._bytes += len(self._shots[-1].packed)
            self._latest = image
        self._shots[-1].seconds += seconds
        self._seconds += seconds

    def gif(self) -> bytes:
        """The film so far. It ends on the present screen, if the machine is still on.

        Raises `ArgumentError` if there is no picture at all.
        """
        last = self._latest
        if self._machine and (last is None or can_draw(self._machine)):
            with suppress(EmulatorError):
                last = self._draw(self._machine)
        if last is None:
            raise ArgumentError("nothing has been recorded")
        return gif(self._film(last))

    def _film(self, last: Image.Image) -> Iterator[tuple[Image.Image, float]]:
        """Each picture with its seconds. `last` comes once, at the end, and stays a while."""
        shots, held = self._shots, 0.0
        if last == self._latest:
            shots, held = shots[:-1], shots[-1].seconds
        for shot in shots:
            image = last.copy()  # for its size and palette
            image.frombytes(zlib.decompress(shot.packed))
            yield image, shot.seconds
        yield last, max(held, _ENDING)
