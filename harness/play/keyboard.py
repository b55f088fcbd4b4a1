"""From the bytes that a terminal sends to the names of keys."""

import codecs
import re

# fmt: off
_BY_LETTER = {
    "A": "UP", "B": "DOWN", "C": "RIGHT", "D": "LEFT", "H": "HOME", "F": "END",
    "P": "F1", "Q": "F2", "R": "F3", "S": "F4", "Z": "SHIFT-TAB",
    "[A": "F1", "[B": "F2", "[C": "F3", "[D": "F4", "[E": "F5",  # the Linux console
}
_BY_NUMBER = {
    "1": "HOME", "2": "INSERT", "3": "DELETE", "4": "END", "5": "PAGE-UP", "6": "PAGE-DOWN",
    "7": "HOME", "8": "END", "11": "F1", "12": "F2", "13": "F3", "14": "F4", "15": "F5",
    "17": "F6", "18": "F7", "19": "F8", "20": "F9", "21": "F10",
}
_CONTROLS = {
    "\r": "ENTER", "\n": "ENTER", "\t": "TAB", "\b": "BACKSPACE", "\x7f": "BACKSPACE",
    "\x1b": "ESC",
}
# fmt: on

_SEQUENCE = re.compile(r"\x1b[\[O](?P<number>\d*)(?P<modifier>;[\d;]*)?(?P<final>\[?[@-Z^-~])")
_UNFINISHED = re.compile(r"\x1b([\[O][\d;\[]{0,16})?")
_ESCAPE_WAIT = 3
"""Empty reads after which the beginning of a sequence is taken for ESC and plain characters."""


class Keyboard:
    """Turns bytes into keys. The bytes of one key may arrive in several pieces."""

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("ignore").decode
        self._rest, self._empty_reads, self._after_return = "", 0, False

    def feed(self, data: bytes) -> list[str]:
        """The keys that are now complete. Call it every frame, with or without data."""
        self._empty_reads = 0 if data else self._empty_reads + 1
        text, at, names = self._rest + self._decode(data), 0, []
        while at < len(text):
            if self._empty_reads < _ESCAPE_WAIT and _UNFINISHED.fullmatch(text, at):
                break
            char = text[at]
            if sequence := _SEQUENCE.match(text, at):
                names.append(_of_sequence(sequence))
            elif not (char == "\n" and self._after_return):
                names.append(_of_character(char))
            self._after_return = char == "\r"
            at = sequence.end() if sequence else at + 1
        self._rest = text[at:]
        return [name for name in names if name]


def _of_sequence(sequence: re.Match[str]) -> str:
    final = sequence["final"]
    name = _BY_NUMBER.get(sequence["number"], "") if final == "~" else _BY_LETTER.get(final, "")
    return f"SHIFT-{name}" if name and sequence["modifier"] else name


def _of_character(char: str) -> str:
    if char in _CONTROLS:
        return _CONTROLS[char]
    if char < " ":
        return f"CTRL-{chr(ord(char) + 0x40)}"
    if "A" <= char <= "Z":
        return f"SHIFT-{char}"
    return char.upper() if "a" <= char <= "z" else char
