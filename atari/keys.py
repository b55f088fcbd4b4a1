"""The keyboard: which key gives which character, and the text form of a run of keys.

In that text, a character stands for the key that types it, and anything else is a name in braces:
``HELLO{ENTER}{WAIT 60}{STICK0 LEFT 30}``. `parse` turns it into steps, each a `Key`, an
`Interrupt`, a `Hold`, a `HoldForReads`, a `Paddle` or a `NextRnd`.

The tables below go from a key's position to its code, and from there to characters and names. A
further name for a key goes in `_ALIASES` or `_NAMES`.
"""

import functools
import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from atari import atascii
from atari.errors import ArgumentError

SHIFT, CONTROL = 0x40, 0x80
"""The bits that these two keys add to another key's code."""
MILLION = 1_000_000
"""A chosen value of RND has six digits."""
HELD = "HOLD "
"""Before a key's name, this makes it a control that stays down."""
PADDLE_LEFT = 228
"""A paddle's greatest value: turned fully to the left, or not plugged in."""


class KeysError(ArgumentError):
    """A run of keys names something that the Atari does not have."""


class Key(NamedTuple):
    """One key press."""

    name: str
    """The character typed, ``"\\n"`` for RETURN, or a name such as ``ESC`` or ``CTRL-A``."""
    code: int
    """What the keyboard puts in location 764."""
    lower: bool = False
    """Whether the keyboard must be in lower case for it."""
    inverse: bool = False
    """Whether the keyboard must be in inverse video for it."""

    @property
    def silent(self) -> bool:
        """Whether the key gives a program no character, as with CAPS: the OS waits on."""
        return self.code not in _READABLE_CODES

    def __str__(self) -> str:
        if self.inverse:
            return self.name
        if self.name == "\n":
            return "{ENTER}"
        return self.name if len(self.name) == 1 else "{" + self.name + "}"


class Interrupt(NamedTuple):
    """BREAK or RESET, which a program does not ask for."""

    name: str

    def __str__(self) -> str:
        return "{" + self.name + "}"


class Hold(NamedTuple):
    """Joystick directions, triggers or keys, held together. With none, it is a pause."""

    controls: frozenset[str]
    """Names such as ``START``, ``FIRE0``, ``STICK0 UP``, ``PTRIG0`` and ``HOLD A``."""
    frames: int | None
    """How long they are held. None is a brief tap."""

    @property
    def name(self) -> str:
        """The text that `step` reads as this hold, such as ``STICK0 UP LEFT 30``."""
        name = _name_of(self.controls)
        return name if self.frames is None else f"{name} {self.frames}"

    def __str__(self) -> str:
        return "{" + self.name + "}"


class HoldForReads(NamedTuple):
    """As `Hold`, but measured by the program: in reads of the keyboard or of any control.

    It gives the same run on a slow BASIC and on a quick one.
    """

    controls: frozenset[str]
    reads: int

    @property
    def name(self) -> str:
        return f"{_name_of(self.controls)} {self.reads} READ{'' if self.reads == 1 else 'S'}"

    def __str__(self) -> str:
        return "{" + self.name + "}"


def _name_of(controls: frozenset[str]) -> str:
    words = " ".join(sorted(controls, reverse=True)).split() or ["WAIT"]
    # A stick is named once for both its directions.
    return " ".join(w for n, w in enumerate(words) if w in DIRECTIONS or w not in words[:n])


class Paddle(NamedTuple):
    """A paddle is turned, and stays there."""

    number: int
    position: int

    @classmethod
    def of(cls, number: object, position: object) -> "Paddle":
        """From whole numbers or their texts. Raises `KeysError` if either is out of range."""
        if not re.fullmatch("[0-7]", str(number)):
            raise KeysError(f"the paddles are numbered from 0 to 7, not {number!r}")
        if not (re.fullmatch("[0-9]{1,3}", str(position)) and int(str(position)) <= PADDLE_LEFT):
            raise KeysError(
                f"a paddle's position is a whole number from 0 to {PADDLE_LEFT},"
                f" as in {{PADDLE0 114}}, not {position!r}"
            )
        return cls(int(str(number)), int(str(position)))

    @property
    def name(self) -> str:
        return f"PADDLE{self.number} {self.position}"

    def __str__(self) -> str:
        return "{" + self.name + "}"


class NextRnd(NamedTuple):
    """A value for RND to give, after any that have been chosen before."""

    millionths: int

    @classmethod
    def of(cls, value: object) -> "NextRnd":
        """From a number or its text. Raises `KeysError` unless it is from 0 to below 1.

        It is rounded up, so that 1/3 still makes ``INT(RND(0)*3)`` 1.
        """
        text = str(value).strip()
        try:
            exact = Fraction(text) if _RND_VALUE.fullmatch(text) else None
        except ZeroDivisionError:
            exact = None
        if exact is None or not 0 <= exact < 1:
            raise KeysError(f"RND gives a number from 0 to below 1, such as 0.25, not {value!r}")
        return cls(min(math.ceil(exact * MILLION), MILLION - 1))

    @property
    def name(self) -> str:
        return f"RND 0.{self.millionths:06}".rstrip("0").rstrip(".")

    def __str__(self) -> str:
        return "{" + self.name + "}"


Step = Key | Interrupt | Hold | HoldForReads | Paddle | NextRnd

CONSOLE = ("START", "SELECT", "OPTION")
DIRECTIONS = ("UP", "DOWN", "LEFT", "RIGHT")
_HOLD = re.compile(
    r"(?P<what>(WAIT|STICK|FIRE|PTRIG|START|SELECT|OPTION).*?)"
    r"( +(?P<count>\d{1,9})(?P<reads> +READS?)?)?"
)
_HOLD_KEY = re.compile(r"(?i)HOLD +(?P<key>\S+) +(?P<count>[0-9]{1,9})(?P<reads> +READS?)?")
_RND_VALUE = re.compile(r"\d{0,9}\.?\d{1,60}(E-?\d{1,3})?|\d{1,20}/\d{1,20}", re.IGNORECASE)


# The keys in the order of their codes. ⊙ is a code with no key, or one whose key is named below.
_MATRIX = "LJ;⊙⊙K+*O⊙PU⊙I-=V⊙C⊙⊙BXZ4⊙36⊙521, .N⊙M/⊙R⊙EY⊙TWQ9⊙07⊙8<>FHD⊙⊙GSA"
_KEY_CODES = {char: code for code, char in enumerate(_MATRIX) if char != "⊙"} | {
    "ENTER": 12,
    "HELP": 17,
    "ESC": 28,
    "INVERSE": 39,
    "TAB": 44,
    "BACKSPACE": 52,
    "CAPS": 60,
}
"""The code of each key when it is pressed alone."""
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

_CHARACTERS = (
    {ord(char): code for char, code in _KEY_CODES.items() if len(char) == 1}
    | {ord(char.lower()): _KEY_CODES[char] for char in _LETTERS}
    # The graphics characters 1 to 26 are CONTROL with A to Z.
    | {ord(char) - 0x40: CONTROL | _KEY_CODES[char] for char in _LETTERS}
    | {
        ord(upper): SHIFT | _KEY_CODES[char]
        for char, upper in zip("1234567890;+*-=,./", "!\"#$%&'@():\\^_|[]?", strict=True)
    }
    # Three of the suits, and the four arrows.
    | {
        byte: CONTROL | _KEY_CODES[char]
        for char, byte in zip(",.;-=+*", b"\x00\x60\x7b\x1c\x1d\x1e\x1f", strict=True)
    }
    | {
        0x1B: _KEY_CODES["ESC"],
        0x7D: SHIFT | _KEY_CODES["<"],
        0x7E: _KEY_CODES["BACKSPACE"],
        0x7F: _KEY_CODES["TAB"],
    }
)
"""The key code that types each of the 128 characters."""

_NAMES = (
    {name: code for name, code in _KEY_CODES.items() if len(name) > 1}
    | {f"SHIFT-{name}": SHIFT | code for name, code in _KEY_CODES.items()}
    | {f"CTRL-{name}": CONTROL | code for name, code in _KEY_CODES.items()}
    | {name: _CHARACTERS[0x1C + n] for n, name in enumerate(DIRECTIONS)}
    | {"CLEAR": _CHARACTERS[0x7D], "INSERT": CONTROL | _KEY_CODES[">"]}
    | {"DELETE": CONTROL | _KEY_CODES["BACKSPACE"]}
)
"""The code of each key that is written by name."""
_ALIASES = {"RETURN": "ENTER", "ESCAPE": "ESC", "SPACE": " "}

_READABLE_CODES = (
    set(_CHARACTERS.values())
    | {SHIFT | _KEY_CODES[char] for char in _LETTERS}
    | {
        modifier | _KEY_CODES[name]
        for name in ("ENTER", "ESC", "TAB", "BACKSPACE", " ", "<", ">")
        for modifier in (0, SHIFT, CONTROL)
    }
    | {CONTROL | _KEY_CODES[char] for char in "23"}
)
"""The codes for which the OS gives a program a character, or the end of file."""

ENTER = Key("\n", _KEY_CODES["ENTER"])
UNTIL_INPUT = HoldForReads(frozenset(), 0)
"""A step that only waits until the program wants input."""

_PIECE = re.compile(r"\{[^{}]*\}|⟦[^⟦⟧]*⟧|\r\n?|.", re.DOTALL)
"""A name in braces, a run of inverse video, a line end, or any one character."""


@functools.cache
def for_byte(byte: int) -> Key:
    """The key that types this ATASCII byte."""
    if byte == atascii.EOL:
        return ENTER
    plain = byte & ~atascii.INVERSE
    name = atascii.decode(bytes([byte]))
    return Key(name, _CHARACTERS[plain], lower="a" <= chr(plain) <= "z", inverse=byte != plain)


@functools.lru_cache(1024)
def named(name: str) -> Key:
    """The key of one character, or of a name such as ``CTRL-A``. Raises `KeysError` if none."""
    if name in ("\n", "\r", "\r\n"):
        return ENTER
    if name == "\t":
        name = "TAB"
    if name in atascii.CODES:
        return for_byte(atascii.CODES[name])
    if re.fullmatch("⟦.⟧", name):
        return _inverse_keys(name)[0]
    modifier, dash, rest = name.upper().partition("-")
    wanted = f"{modifier}-{_ALIASES.get(rest, rest)}" if dash else _ALIASES.get(modifier, modifier)
    if wanted == "ENTER":
        return ENTER
    if wanted == " ":
        return named(" ")
    if wanted not in _NAMES:
        raise KeysError(f"the Atari has no key {name!r}")
    return Key(wanted, _NAMES[wanted])


def every_named() -> list[Key]:
    """All the keys that have a name, such as ``ESC``, ``SHIFT-1`` and ``CTRL-A``."""
    return [named(name) for name in _NAMES if not name.endswith(" ")]


def controls(text: str) -> frozenset[str]:
    """Each control in a name such as ``FIRE1`` or ``STICK0 UP-LEFT FIRE``. Raises `KeysError`."""
    found, port = set(), None
    for word in re.split("[ +-]+", text.upper().strip()):
        if stick := re.fullmatch("STICK([0-3]?)", word):
            port = stick[1] or "0"
        elif fire := re.fullmatch("FIRE([0-3]?)", word):
            found.add(f"FIRE{fire[1] or port or 0}")
        elif trigger := re.fullmatch("PTRIG([0-7]?)", word):
            found.add(f"PTRIG{trigger[1] or 0}")
        elif word in CONSOLE or (port and word in DIRECTIONS):
            found.add(word if word in CONSOLE else f"STICK{port} {word}")
        elif not (port and word in ("CENTER", "CENTRE")):
            raise KeysError(f"{text!r} is no joystick direction, trigger or console key")
    return frozenset(found)


def held_controls(name: str) -> frozenset[str]:
    """As `controls`, but `name` may also be that of a key, or ``SHIFT``. Raises `KeysError`."""
    if _HOLD.match(name.upper().strip()):
        return controls(name)
    if name.upper() == "SHIFT":
        return frozenset({f"{HELD}SHIFT"})
    return frozenset({HELD + named(name).name.replace("\n", "ENTER").replace(" ", "SPACE")})


def held_key(control: str) -> Key | None:
    """The key of a control such as ``HOLD A``. None for any other, and for SHIFT alone."""
    name = control.removeprefix(HELD)
    return None if name in (control, "SHIFT") else named(name)


def _key_hold(name: str) -> Hold | HoldForReads:
    if not (hold := _HOLD_KEY.fullmatch(name.strip())):
        raise KeysError(f"{name!r} needs a key and a number of frames, as in {{HOLD A 30}}")
    held, count = held_controls(hold["key"]), int(hold["count"])
    return HoldForReads(held, count) if hold["reads"] else Hold(held, count)


@functools.lru_cache(1024)
def step(name: str) -> Step:
    """What one character, or the text between two braces, stands for. Raises `KeysError`."""
    upper = name.upper().strip()
    if upper in ("BREAK", "RESET"):
        return Interrupt(upper)
    if upper.partition(" ")[0] == "RND":
        return NextRnd.of(upper.removeprefix("RND").strip())
    if upper.partition(" ")[0] == "HOLD":
        return _key_hold(name)
    if upper.startswith("PADDLE"):
        number, _, position = upper.removeprefix("PADDLE").partition(" ")
        return Paddle.of(number or 0, position.strip())
    if not (hold := _HOLD.fullmatch(upper)):
        return named(name)
    count = int(hold["count"]) if hold["count"] else None
    held = frozenset() if hold["what"] == "WAIT" else controls(hold["what"])
    if not held and count is None:
        raise KeysError(f"{name!r} needs more, as in {{WAIT 60}} or {{STICK0 LEFT 30}}")
    return HoldForReads(held, count or 0) if hold["reads"] else Hold(held, count)


def parse(text: str) -> list[Step]:
    """The steps of a text such as ``HELLO{ENTER}``. Raises `KeysError`, which names the place."""
    keys: list[Step] = []
    for piece in _PIECE.finditer(text):
        try:
            keys += _piece_steps(piece[0])
        except KeysError as error:
            raise KeysError(f"character {piece.start() + 1} of the keys: {error}") from None
    return keys


def _piece_steps(piece: str) -> Sequence[Step]:
    if piece in "{⟦":
        raise KeysError(f"{piece} is not closed")
    if piece[0] == "{":
        return [step(piece[1:-1])]
    return _inverse_keys(piece) if piece[0] == atascii.INVERSE_ON else [named(piece)]


def _inverse_keys(piece: str) -> list[Key]:
    try:
        return [for_byte(byte) for byte in atascii.encode(piece)]
    except UnicodeEncodeError as error:
        raise KeysError(error.reason) from None
