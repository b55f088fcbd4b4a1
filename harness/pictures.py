"""Pictures of a running machine."""

import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from PIL import Image

from atari.picture import draw_frame, gif
from harness.errors import EmulatorError
from harness.machine import Machine, Observer
from harness.programs import Loaded
from harness.session import Atari, machine_of

_SHADOWS = {
    "DMACTL": 559,
    "DLISTL": 560,
    "DLISTH": 561,
    "PRIOR": 623,
    **{f"COLPM{n}": 704 + n for n in range(4)},
    **{f"COLPF{n}": 708 + n for n in range(4)},
    "COLBK": 712,
    "CHACTL": 755,
    "CHBASE": 756,
}
"""The places that the OS copies to the chips at each vertical blank."""
_CRITICAL, _BLANK_ENABLED = 66, 0x40
LONGEST, MOST_BYTES = 120, 8 << 20
"""A recording stops at this many seconds, or when its compressed pictures take this much room."""
_READING, _TYPING, _ENDING = 1.5, 0.4, 3.0
"""Pauses in seconds: before a key on a new screen, on one that has hardly changed, and last."""
_FEW_PIXELS = 4 * 64


def screenshot(atari: Atari) -> Image.Image:
    """The next frame. Its pixels are Atari colours, with the palette that shows them."""
    return _draw(machine_of(atari))


def _draw(machine: Machine) -> Image.Image:
    registers, memory = machine.chips(), machine.hooks.hide(machine.monitor.memory)
    shadowed = registers["NMIEN"] & _BLANK_ENABLED and not memory[_CRITICAL]
    # The chip's own list counter has moved on by now, so the list's start always comes from here.
    names = _SHADOWS if shadowed else ("DLISTL", "DLISTH")
    registers = registers | {name: memory[_SHADOWS[name]] for name in names}
    return draw_frame(memory, registers, pal=machine.setup.pal)


@dataclass
class _Shot:
    packed: bytes
    seconds: float = 0


class Recorder(Observer):
    """Films a session: ``observe(atari, recorder)``, play, and then ``recorder.gif()``."""

    every = 3  # 20 pictures a second, or 17 on a PAL machine

    def __init__(self) -> None:
        self.cut = False
        """Whether play went on past the limits, so that the film jumps to the last screen."""
        self._shots: list[_Shot] = []
        self._seconds, self._bytes = 0.0, 0
        self._machine: Machine | None = None
        self._latest: Image.Image | None = None
        self._paused_at: Image.Image | None = None

    def attach(self, machine: Machine, program: Loaded | None) -> None:
        self._machine = machine

    def frame(self, machine: Machine) -> None:
        if self._has_room():
            self._add(_draw(machine), self.every / (50 if machine.setup.pal else 60))

    def asked(self, machine: Machine) -> None:
        """A key is wanted. It will come in no time, and a viewer needs some."""
        if self._has_room():
            image, before = _draw(machine), self._paused_at
            typing = before and np.sum(np.asarray(image) != np.asarray(before)) <= _FEW_PIXELS
            self._add(image, _TYPING if typing else _READING)
            self._paused_at = image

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
        """The film so far. It ends on the present screen, if the machine is still on."""
        last = self._latest
        if self._machine:
            with suppress(EmulatorError):
                last = _draw(self._machine)
        if last is None:
            raise ValueError("nothing has been recorded")
        return gif(self._film(last))

    def _film(self, last: Image.Image) -> Iterator[tuple[Image.Image, float]]:
        for shot in self._shots[: -1 if last == self._latest else None]:
            image = last.copy()  # for its size and palette
            image.frombytes(zlib.decompress(shot.packed))
            yield image, shot.seconds
        held = self._shots[-1].seconds if last == self._latest else 0
        yield last, max(held, _ENDING)
