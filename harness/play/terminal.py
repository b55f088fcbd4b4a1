"""Play in the terminal: read keys, run a frame, draw, and wait for the next frame's time."""

import signal
import time
from contextlib import suppress

from atari import AtariError
from harness.emulator.setup import Setup
from harness.errors import BasicError
from harness.play import drawing, signals, view
from harness.play.choice import ViewChoice
from harness.play.keyboard import Keyboard
from harness.play.keymap import KeyMap
from harness.play.outcome import Outcome
from harness.play.tty import CLEAR, Terminal
from harness.programs import Loaded
from harness.session import Atari, atari_with

_QUIT, _PICTURE = "F9", "F8"
_FRAMES_PER_PICTURE = 6
_SLOWDOWN_WHEN_LATE = 4
_MAX_LAG = 0.25
"""Seconds that we make up for by hurrying. After a longer stall the game just goes on."""


def play(setup: Setup, seed: int | None, program: Loaded) -> Outcome:
    """Play until F9 or a signal. Raises `EmulatorError` if there is no usable terminal."""
    terminal = Terminal()
    with (
        signals.collected(*signals.ENDING) as ending,
        signals.collected(signal.SIGTSTP) as stops,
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
    keyboard, keymap, display = Keyboard(), KeyMap(atari), _Display(atari, terminal)
    period, due = 1 / (50 if atari.pal else 60), time.monotonic()
    while not ending and not terminal.gone:
        if stops:
            stops.clear()
            terminal.suspend()
            display.invalidate()
            continue
        before = atari.frames
        for name in keyboard.feed(terminal.read()):
            if name == _QUIT:
                return
            if name == _PICTURE:
                display.choice.switch()
            else:
                with suppress(BasicError):
                    keymap.press(name)
        # BASIC shows its error and prompts, and that is where the player should be.
        with suppress(BasicError):
            keymap.step()
            if display.fits:
                atari.run_frames(1)
        now = time.monotonic()
        due = max(due + period * max(atari.frames - before, 1), now - _MAX_LAG)
        display.draw(late=now > due)
        time.sleep(min(max(due - time.monotonic(), 0), _MAX_LAG))


class _Display:
    """Draws the Atari's screen on the terminal."""

    def __init__(self, atari: Atari, terminal: Terminal) -> None:
        self._atari, self._terminal = atari, terminal
        self.choice, self.fits = ViewChoice(atari), True
        self._shown: list[view.Row] = []
        self._frames_since_drawn = 0
        self.invalidate()

    def invalidate(self) -> None:
        """Draw everything anew next time."""
        self._size: tuple[int, int] | None = None

    def draw(self, *, late: bool) -> None:
        """Call it after each frame. When `late`, it draws less often to keep up the speed."""
        atari, terminal, size = self._atari, self._terminal, self._terminal.size()
        complaint = drawing.too_small(*size)
        if size != self._size:
            self._size, self._shown, self.fits = size, [], not complaint
            self._layout = drawing.LegendLayout(*size)
            terminal.write(CLEAR)
        self.choice.follow()
        as_text = view.is_text(atari) and not self.choice.as_picture
        self._frames_since_drawn += 1
        interval = 1 if as_text else _FRAMES_PER_PICTURE
        if late:
            interval *= _SLOWDOWN_WHEN_LATE
        if self._shown and self._frames_since_drawn < interval:
            return
        if complaint:
            rows = [drawing.plain(part) for part in f"Paused: {complaint}".split(", ")]
        else:
            screen = view.text(atari) if as_text else view.picture(atari, *self._layout.room)
            rows = self._layout.around(screen)
        terminal.write(drawing.changes(self._shown, rows, true_colour=terminal.true_colour))
        self._shown, self._frames_since_drawn = rows, 0
