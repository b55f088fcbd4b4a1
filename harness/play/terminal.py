"""Play in the terminal: read keys, run a frame, draw, and wait for the next frame's time."""

import signal
import time
from contextlib import suppress

from atari import AtariError
from harness.emulator.setup import Setup
from harness.errors import BasicError
from harness.play import drawing, signals, view
from harness.play.keyboard import Keyboard
from harness.play.keymap import Controls
from harness.play.outcome import Outcome
from harness.play.tty import CLEAR, Terminal
from harness.programs import Loaded
from harness.session import Atari, atari_with

_QUIT, _PICTURE = "F9", "F8"
_FRAMES_A_PICTURE = 6
_MOST_LAG = 0.25
"""Seconds that we make up for by hurrying. After a longer stall the game just goes on."""


def play(setup: Setup, seed: int | None, program: Loaded) -> Outcome:
    terminal = Terminal()
    with (
        signals.noted(*signals.ENDING) as ending,
        signals.noted(signal.SIGTSTP) as stops,
        atari_with(setup, seed) as atari,
    ):
        atari.run(program, wait=False)
        fault = disk = None
        try:
            with terminal:
                _loop(atari, terminal, ending, stops)
        except AtariError as error:
            fault = error
        try:
            disk = atari.disk
        except AtariError as error:
            fault = fault or error
        return Outcome(disk, next(iter(ending), None), fault)


def _loop(atari: Atari, terminal: Terminal, ending: list[int], stops: list[int]) -> None:
    keyboard, controls, display = Keyboard(), Controls(atari), _Display(atari, terminal)
    period, due = 1 / (50 if atari.pal else 60), time.monotonic()
    while not ending and not terminal.gone:
        if stops:
            stops.clear()
            terminal.suspend()
            display.forget()
            continue
        before = atari.frames
        for name in keyboard.feed(terminal.read()):
            if name == _QUIT:
                return
            if name == _PICTURE:
                display.as_picture = not display.as_picture
            else:
                with suppress(BasicError):
                    controls.press(name)
        # BASIC shows its error and prompts, and that is where the player should be.
        with suppress(BasicError):
            controls.step()
            if display.fits:
                atari.run_frames(1)
        now = time.monotonic()
        due = max(due + period * max(atari.frames - before, 1), now - _MOST_LAG)
        display.draw(late=now > due)
        time.sleep(min(max(due - time.monotonic(), 0), _MOST_LAG))


class _Display:
    """Keeps the terminal like the Atari's screen."""

    def __init__(self, atari: Atari, terminal: Terminal) -> None:
        self._atari, self._terminal = atari, terminal
        self.as_picture, self.fits = False, True
        self._shown: list[view.Row] = []
        self._age = 0
        self.forget()

    def forget(self) -> None:
        """Draw everything anew next time."""
        self._size: tuple[int, int] | None = None

    def draw(self, *, late: bool) -> None:
        """When we are `late`, the game's speed comes before the number of pictures."""
        atari, terminal, size = self._atari, self._terminal, self._terminal.size()
        complaint = drawing.too_small(*size)
        if size != self._size:
            self._size, self._shown, self.fits = size, [], not complaint
            self._layout = drawing.Layout(*size)
            terminal.write(CLEAR)
        as_text = view.is_text(atari) and not self.as_picture
        self._age += 1
        if self._shown and self._age < (1 if as_text else _FRAMES_A_PICTURE) * (4 if late else 1):
            return
        if complaint:
            rows = [drawing.plain(part) for part in f"Paused: {complaint}".split(", ")]
        else:
            screen = view.text(atari) if as_text else view.picture(atari, *self._layout.room)
            rows = self._layout.around(screen)
        terminal.write(drawing.changes(self._shown, rows, true_colour=terminal.true_colour))
        self._shown, self._age = rows, 0
