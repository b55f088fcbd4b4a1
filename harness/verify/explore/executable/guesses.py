"""What input to try on an executable."""

import re
from random import Random

from atari import atascii, keys
from atari.executable import Executable

Move = list[keys.Step]

_KEYS = [
    *map(keys.for_byte, (*range(ord(" "), ord("_") + 1), atascii.EOL)),
    *map(keys.named, ("ESC", "TAB", "BACKSPACE", *keys.DIRECTIONS)),
]
_COMPARISON = re.compile(rb"[\xc9\xe0\xc0](.)[\xd0\xf0]", re.DOTALL)
"""CMP, CPX or CPY with a constant, and then BNE or BEQ."""
_DIRECTIONS = (*keys.DIRECTIONS, "UP LEFT", "UP RIGHT", "DOWN LEFT", "DOWN RIGHT")
_BUTTONS = ("FIRE", "FIRE", "FIRE", "START", "START", "SELECT", "OPTION", "FIRE1")
_FRAMES = (6, 6, 12, 30, 30, 90, 300)
_AFTER_A_PRESS = keys.Hold(frozenset(), 15)
"""By then a key is up again, so no moment is saved with one down."""


class Guesser:
    def __init__(self, program: Executable, random: Random) -> None:
        self._random = random
        code = b"".join(segment.data for segment in program.segments)
        constants = {found[0] for found in _COMPARISON.findall(code)}
        characters = {keys.for_byte(byte).code for byte in constants if byte < 0x80}
        self._likely = [key for key in _KEYS if key.code in constants | characters] or _KEYS

    def move(self, *, is_asking: bool) -> Move:
        random = self._random
        kind = "key" if is_asking else random.choice(["key", "key", "stick", "stick", "button"])
        if kind == "key":
            choices = random.choices([self._likely, _KEYS, [keys.ENTER]], (5, 4, 1))[0]
            return [random.choice(choices), _AFTER_A_PRESS]
        if kind == "button":
            return [keys.step(f"{random.choice(_BUTTONS)} 6"), _AFTER_A_PRESS]
        port = random.choices("01", (9, 1))[0]
        way = random.choice([*_DIRECTIONS, *keys.DIRECTIONS, "CENTER"])
        fire = random.choice(["", "", "FIRE"])
        return [keys.step(f"STICK{port} {way} {fire} {random.choice(_FRAMES)}")]
