"""Chooses between the terminal's two views of a text mode: characters, or the picture."""

import re

from atari.memory_map import CHARSET, CHBAS, INTERRUPT_VECTORS, SDLSTL
from harness.play import view
from harness.session import Atari
from harness.session.shadows import LIST_INTERRUPTS_ENABLED

_FRAMES_PER_LOOK = 6
_LOOKS_TO_PICTURE, _LOOKS_TO_TEXT = 3, 20
"""How often in a row the other view must be the better, so that a blinking sprite flips nothing."""

_OS_LIST = re.compile(
    rb"\x70{3}(?:\x42..\x02{23}"
    rb"|(?:\x46..\x06{19}|\x47..\x07{9})(?:\x42..\x02{3}|\x06{4}|\x07{2}))\x41",
    re.DOTALL,
)
"""The lists of GRAPHICS 0, 1 and 2, with a text window or without."""
_NO_INTERRUPT_BIT = bytes(byte & 0x7F for byte in range(256))
_ROM_FONTS = (0xE0, 0xE2, 0xCC, 0xCE)
_SETS_FONT = b"\x09\xd4"
"""The address of CHBASE, as it stands in an instruction."""
_HANDLER_SIZE = 64
_ON_SCREEN = range(41, 212)


class ViewChoice:
    """Follows the program, until the player chooses."""

    def __init__(self, atari: Atari) -> None:
        self._atari, self._is_fixed = atari, False
        self.as_picture = False
        self._frames = self._votes = 0

    def switch(self) -> None:
        """Take the other view, and keep to it."""
        self.as_picture, self._is_fixed = not self.as_picture, True

    def follow(self) -> None:
        """Call it after each frame."""
        self._frames += 1
        if self._is_fixed or self._frames % _FRAMES_PER_LOOK or not view.is_text(self._atari):
            return
        self._votes = self._votes + 1 if needs_picture(self._atari) != self.as_picture else 0
        if self._votes >= (_LOOKS_TO_TEXT if self.as_picture else _LOOKS_TO_PICTURE):
            self.as_picture, self._votes = not self.as_picture, 0


def needs_picture(atari: Atari) -> bool:
    """Whether a text mode holds more than characters can show."""
    machine = atari.engine.machine
    instructions = atari.read(machine.word(SDLSTL), 40).translate(_NO_INTERRUPT_BIT)
    handler = atari.read(machine.word(INTERRUPT_VECTORS.start), _HANDLER_SIZE)
    return bool(
        not _OS_LIST.match(instructions)
        or _shows_own_glyphs(atari, instructions[3] & 15)
        or (_SETS_FONT in handler and machine.chips()["NMIEN"] & LIST_INTERRUPTS_ENABLED)
        or any(each.shape and each.x in _ON_SCREEN for each in (*atari.players, *atari.missiles))
    )


def _shows_own_glyphs(atari: Atari, mode: int) -> bool:
    if (page := atari.peek(CHBAS)) in _ROM_FONTS:
        return False
    glyphs, cells = (128, 960) if mode == 2 else (64, 480 if mode == 6 else 240)
    start = 256 * page // (8 * glyphs) * (8 * glyphs)
    machine = atari.engine.machine
    codes = {code % glyphs for code in atari.read(machine.word(machine.word(SDLSTL) + 4), cells)}
    return any(atari.read(start + 8 * n, 8) != atari.read(CHARSET + 8 * n, 8) for n in codes)
