"""A count of atari800's frames that no Atari program can disturb.

The monitor cannot tell how many frames have passed. But atari800 can log POKEY's registers once a
frame, whatever the emulated CPU does, and we count the lines of that log. It goes to a
pseudo-terminal, because the C library holds back what is written to a file or a pipe, and hands a
terminal each line at once. That costs less than 2% of the emulator's time.
"""

import os
import tty

from harness.errors import EmulatorError

FIRST_LINE = 8
"""The scan line on which the picture begins."""
BLANK_LINE = 248
"""The scan line on which the vertical blank begins, and with it a new frame."""
_LINE_SIZE = 19
"""A line of the log has nine registers in hexadecimal."""


def scan_lines(pal: bool) -> int:
    """How many scan lines a frame has."""
    return 312 if pal else 262


class FrameClock:
    """Counts the frames of one atari800 process, which must be started with `options`."""

    def __init__(self, pal: bool) -> None:
        try:
            self.descriptor, self._terminal = os.openpty()
        except OSError as error:
            raise EmulatorError(f"cannot open a pseudo-terminal: {error.strerror}") from None
        tty.setraw(self._terminal)
        os.set_blocking(self.descriptor, False)
        self._lines = scan_lines(pal)
        self.options = [
            *("-pokeyrec", "-pokeyrec-ascii", "-pokeyrec-interval", str(self._lines)),
            *("-pokeyrec-file", os.ttyname(self._terminal)),
        ]
        self.ticks = 0
        """How often the beam had reached the last scan line, at the last `read`."""
        self._log = bytearray()

    def read(self) -> None:
        """Bring `ticks` up to date."""
        try:
            while log := os.read(self.descriptor, 1 << 16):
                self.ticks += log.count(b"\n")
                self._log += log
        except BlockingIOError:
            return

    def take_lines(self, after: int) -> bytes:
        """The log's lines since `ticks` was `after`. They can be taken only once."""
        whole = self._log.rfind(b"\n") + 1
        lines = bytes(self._log[max(whole - (self.ticks - after) * _LINE_SIZE, 0) : whole])
        del self._log[:whole]
        return lines

    def times_at(self, line: int, beam: int) -> int:
        """How often the beam has reached `line`, if it now stands on the line `beam`."""
        return self.ticks + (line <= beam < self._lines - 1)

    def close(self) -> None:
        os.close(self.descriptor)
        os.close(self._terminal)
