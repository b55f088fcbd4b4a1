"""The Atari's screen as the event ``pyatari/screen``."""

import base64
import io
import time

from harness.editor.dap.wire import Wire
from harness.session import Atari

_INTERVAL = 1 / 20
"""Seconds between two looks at a running program."""
_REST = 3
"""A look that is slow, as with display list interrupts, is followed by so many times as long."""


class ScreenEvents:
    def __init__(self, atari: Atari, wire: Wire) -> None:
        self._atari, self._wire = atari, wire
        self._shown: tuple[str, bytes] | None = None
        self._due = 0.0

    def follow(self) -> None:
        """Call it after each frame."""
        if time.monotonic() >= self._due:
            self.send(only_if_changed=True)

    def send(self, *, only_if_changed: bool = False) -> None:
        start, cost = time.monotonic(), time.process_time()
        text, image = str(self._atari.screen), self._atari.screenshot()
        shown = text, image.tobytes()
        if shown != self._shown or not only_if_changed:
            self._shown, file = shown, io.BytesIO()
            image.save(file, "PNG")
            png = base64.b64encode(file.getvalue()).decode()
            self._wire.event("pyatari/screen", {"text": text, "png": png})
        self._due = start + max(_INTERVAL, _REST * (time.process_time() - cost))
