"""What the terminal's keys do to the Atari."""

from collections import deque

from atari import keys
from atari.memory_map import CH
from harness.emulator.machine import NO_KEY
from harness.session import Atari

# fmt: off
_STICK = {
    "UP": "up", "DOWN": "down", "LEFT": "left", "RIGHT": "right",
    "HOME": "up-left", "PAGE-UP": "up-right", "END": "down-left", "PAGE-DOWN": "down-right",
}
_CONSOLE = {"F2": "OPTION", "F3": "SELECT", "F4": "START"}
_INTERRUPTS = {"F5": "RESET", "F7": "BREAK"}
_KEYS = {
    "F1": "INVERSE", "F6": "HELP", "F10": "CAPS", "HOME": "CLEAR", "SHIFT-TAB": "TAB",
    "SHIFT-UP": "UP", "SHIFT-DOWN": "DOWN", "SHIFT-LEFT": "LEFT", "SHIFT-RIGHT": "RIGHT",
}
# fmt: on

HOLD = 10
"""Frames that a control stays down. A terminal never says that a key is up; it only repeats it."""

_STATEMENTS, _STATEMENTS_END = 0x88, 0x8C
_CONSTANT_764 = bytes.fromhex("0E 41 07 64 00 00 00")
_PATIENCE = 60


class Controls:
    """Call `press` for each key, and `step` before each frame."""

    def __init__(self, atari: Atari) -> None:
        self._atari = atari
        self._typed: deque[str] = deque()
        self._held: dict[str, int] = {}
        self._untaken = 0
        """Frames for which a key has lain in 764."""

    def press(self, name: str) -> None:
        atari = self._atari
        # While the OS reads the keyboard, the arrows and Tab are more use as themselves.
        typing = atari.engine.machine.asking or bool(self._typed and atari.peek(CH) == NO_KEY)
        if name in _INTERRUPTS:
            self._typed.clear()
            atari.press(_INTERRUPTS[name], wait=False)
        elif name in _CONSOLE or (name == "TAB" and not typing):
            button = _CONSOLE.get(name, "FIRE")
            atari.hold(button)
            self._held[button] = HOLD
        elif name in _STICK and not typing:
            atari.stick(_STICK[name])
            self._held["stick"] = HOLD
        elif _exists(key := _KEYS.get(name, name)):
            self._typed.append(key)

    def step(self) -> None:
        atari = self._atari
        for control, left in list(self._held.items()):
            self._held[control] = left - 1
            if not left:
                del self._held[control]
                if control == "stick":
                    atari.stick("center")
                else:
                    atari.release(control)
        self._untaken = 0 if atari.peek(CH) == NO_KEY else self._untaken + 1
        if self._typed and (not self._untaken or self._only_looks()):
            atari.press(self._typed[0], wait=False)
            self._typed.popleft()

    def _only_looks(self) -> bool:
        """Some games read 764 and never clear it. To wait for that would lock the player out."""
        if self._untaken < _PATIENCE:
            return False
        machine = self._atari.engine.machine
        start, end = machine.word(_STATEMENTS), machine.word(_STATEMENTS_END)
        return _CONSTANT_764 in machine.memory[start:end]


def _exists(name: str) -> bool:
    try:
        keys.named(name)
    except keys.KeysError:
        return False
    return True
