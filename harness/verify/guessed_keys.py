"""The keys to press in a program whose model does not name any."""

from collections.abc import Iterator

from atari import atascii, keys
from atari.basic import Program, numbers, statements
from atari.basic.dialects.tokens import NUMBER, STRING
from harness.programs import Loaded

_KEYBOARD = (*range(ord(" "), ord("_") + 1), atascii.EOL)
"""Capitals, digits, signs and RETURN. Editing keys and ESC, which often leaves, are not tried."""

_WAYS = ("UP", "DOWN", "LEFT", "RIGHT", "UP LEFT", "UP RIGHT", "DOWN LEFT", "DOWN RIGHT")
CONTROLS = "{WAIT 1}{FIRE}{START}{SELECT}{OPTION}" + "".join(
    f"{{STICK0 {way}}}{{STICK0 {way} FIRE}}" for way in _WAYS
)
"""For a model that goes by ticks: the first joystick, and the console keys."""


def for_program(loaded: Loaded) -> str:
    """All of those keys, as `Binding.keys` has them.

    Those that the program seems to look for, as in ``K=82`` or ``K=ASC("R")``, are repeated until
    they are half of the text.
    """
    constants = set(_constants(loaded.program)) if loaded.saved else set()
    likely = [code for code in _KEYBOARD if constants & {numbers.to_bcd(code), bytes([code])}]
    repeats = len(_KEYBOARD) // len(likely) if likely else 0
    return "".join(str(keys.for_byte(code)) for code in [*likely * repeats, *_KEYBOARD])


def _constants(program: Program) -> Iterator[bytes]:
    for line in program.lines:
        for statement in statements.split(line, program.dialect):
            yield from (value for token, value in statement.operands if token in (NUMBER, STRING))
