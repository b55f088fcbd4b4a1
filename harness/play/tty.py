"""The terminal as a device: taking it over, and always giving it back."""

import os
import select
import signal
import termios
from contextlib import suppress
from typing import Self

from harness.errors import EmulatorError
from harness.play.drawing import too_small

_IN, _OUT = 0, 1
# The alternate screen, no cursor, no wrapping at the margin; and the reverse.
_TAKE = "\x1b[?1049h\x1b[?25l\x1b[?7l"
_GIVE_BACK = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
CLEAR = "\x1b[0m\x1b[2J"


class Terminal:
    """Standard input and output. Making one checks them, and ``with`` takes them over."""

    def __init__(self) -> None:
        if not (os.isatty(_IN) and os.isatty(_OUT)) or os.environ.get("TERM") == "dumb":
            raise EmulatorError(
                "play needs a display, or a terminal for its input and output;"
                " in a script, use: pyatari run PROGRAM --keys TEXT"
            )
        if complaint := too_small(*os.get_terminal_size(_OUT)):
            raise EmulatorError(complaint)
        self.true_colour = os.environ.get("COLORTERM") in ("truecolor", "24bit")
        self.gone = False
        """Whether the line has been hung up."""

    def __enter__(self) -> Self:
        self._before = termios.tcgetattr(_IN)
        inputs, outputs, control, local, *speeds, special = termios.tcgetattr(_IN)
        inputs &= ~(termios.IXON | termios.ICRNL | termios.INLCR | termios.ISTRIP)
        local &= ~(termios.ICANON | termios.ECHO | termios.IEXTEN)
        special[termios.VMIN], special[termios.VTIME] = 1, 0
        termios.tcsetattr(_IN, termios.TCSANOW, [inputs, outputs, control, local, *speeds, special])
        self.write(_TAKE + CLEAR)
        return self

    def __exit__(self, *exception: object) -> None:
        self.write(_GIVE_BACK)
        with suppress(termios.error):
            termios.tcflush(_IN, termios.TCIFLUSH)  # keys meant for the game are not for the shell
            termios.tcsetattr(_IN, termios.TCSANOW, self._before)

    def suspend(self) -> None:
        """Stop as Ctrl-Z asks, with the terminal as we found it, and return on ``fg``."""
        self.__exit__()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        with suppress(termios.error):  # a signal to end, while we wait to be in the foreground
            self.__enter__()

    def size(self) -> tuple[int, int]:
        """Columns and rows, or zeros once the terminal is gone."""
        try:
            columns, rows = os.get_terminal_size(_OUT)
        except OSError:
            self.gone = True
            return 0, 0
        return columns, rows

    def read(self) -> bytes:
        """What has been typed, without waiting."""
        if select.select([_IN], [], [], 0)[0]:
            with suppress(OSError):
                if data := os.read(_IN, 4096):
                    return data
            self.gone = True
        return b""

    def write(self, text: str) -> None:
        """Write all of `text`. A failure only sets `gone`."""
        data = text.encode()
        try:
            while data:
                data = data[os.write(_OUT, data) :]
        except OSError:
            self.gone = True
