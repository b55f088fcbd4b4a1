"""What the terminal's keys do to the Atari."""

from collections import deque

from atari import keys
from atari.basic import numbers
from atari.basic.dialects import tokens
from atari.memory_map import CH, STARP, STMTAB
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

_HOLD_FRAMES = 10
"""Frames that a control stays down. A terminal never says that a key is up; it only repeats it."""
_KEY_WAIT_FRAMES = 60
"""Frames that we wait for a program to clear CH before we ask whether it ever will."""
_CH_AS_TOKENS = bytes([tokens.NUMBER]) + numbers.to_bcd(CH)
"""The constant 764, as it stands in a tokenized ``PEEK(764)``."""


class KeyMap:
    """Passes the terminal's keys on. Call `press` for each key, and `step` before each frame.

    The Atari has room for one key, in CH. Further keys wait here until the program has taken it.
    """

    def __init__(self, atari: Atari) -> None:
        self._atari = atari
        self._typed: deque[str] = deque()
        self._held: dict[str, int] = {}
        """The frames left for each control that is down."""
        self._unread_frames = 0
        """Frames for which a key has been in CH."""

    def press(self, name: str) -> None:
        """Act on a key, named as `Keyboard` names it. One that the Atari lacks is ignored."""
        atari = self._atari
        # While the OS reads the keyboard, the arrows and Tab are more use as themselves.
        typing = atari.engine.machine.asking or bool(self._typed and atari.peek(CH) == NO_KEY)
        if name in _INTERRUPTS:
            self._typed.clear()
            atari.press(_INTERRUPTS[name], wait=False)
        elif name in _CONSOLE or (name == "TAB" and not typing):
            button = _CONSOLE.get(name, "FIRE")
            atari.hold(button)
            self._held[button] = _HOLD_FRAMES
        elif name in _STICK and not typing:
            atari.stick(_STICK[name])
            self._held["stick"] = _HOLD_FRAMES
        elif _is_atari_key(key := _KEYS.get(name, name)):
            self._typed.append(key)

    def step(self) -> None:
        """Release the controls whose time is up, and press the next key if there is room."""
        atari = self._atari
        for control, left in list(self._held.items()):
            self._held[control] = left - 1
            if not left:
                del self._held[control]
                if control == "stick":
                    atari.stick("center")
                else:
                    atari.release(control)
        self._unread_frames = 0 if atari.peek(CH) == NO_KEY else self._unread_frames + 1
        if self._typed and (not self._unread_frames or self._never_clears_key()):
            atari.press(self._typed[0], wait=False)
            self._typed.popleft()

    def _never_clears_key(self) -> bool:
        """Some games read 764 and never clear it. To wait for that would lock the player out."""
        if self._unread_frames < _KEY_WAIT_FRAMES:
            return False
        machine = self._atari.engine.machine
        start, end = machine.word(STMTAB), machine.word(STARP)
        return not machine.has_basic or _CH_AS_TOKENS in machine.memory[start:end]


def _is_atari_key(name: str) -> bool:
    try:
        keys.named(name)
    except keys.KeysError:
        return False
    return True
