"""One row of text as ATASCII, in each of the ways that people write the Atari's characters."""

import re
from typing import NamedTuple

from atari import atascii
from atari.atascii import EOL, INVERSE
from atari.listing.source import MAX_LINE, Diagnostic, SourceLine

CHARACTERS = (
    {chr(byte): byte for byte in range(0x80)}
    | atascii.CODES
    | {chr(base + byte): byte for base in (0xE000, 0xE100) for byte in range(256)}
    | dict(zip("●│▕▔", b"\x14\x7c\x02\x0d", strict=True))
    | dict(zip("▊◤▛◥▙▟▆🮅▜◘▀🮊▐█", bytes.fromhex("8288898a8b8c8d8e8f94959699a0"), strict=True))
)
"""Our glyphs, the Atari fonts' private use, and other tools' glyphs, some of them inverse."""

_QUOTES, _DASHES = "“”„‟″", "‐‑‒–−—―"
MENDS = (
    dict.fromkeys(_QUOTES, ('"', "curly quote"))
    | dict.fromkeys("‘’‚′", ("'", "curly apostrophe"))
    | dict.fromkeys(_DASHES, ("-", "long dash"))
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", (" ", "special space"))
    | dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", ("", "invisible character"))
    | {"…": ("...", "ellipsis")}
)
"""What a word processor makes of ASCII."""

LITERAL = re.compile(
    r'\[".*?(?:"\]|$)|"[^"\n]*"?'
    r"|(?:^[ \t]*+\d*+|:|THEN)[ \t]*+(?:REM|RE?\.|\.(?!\d)|DATA|D(?:AT?)?\.).*",
    re.IGNORECASE | re.MULTILINE,
)
"""A string, or a remark or data with its keyword: a sketch of the grammar, for use before it."""
_DATA = re.compile(r"(?:[ \t]*\d*|:|THEN)[ \t]*D", re.IGNORECASE)

_KEYS = {
    "CLEAR": 0x7D, "CLR": 0x7D, "UP": 0x1C, "DOWN": 0x1D, "LEFT": 0x1E, "RIGHT": 0x1F,
    "BACK S": 0x7E, "BACKSPACE": 0x7E, "DELETE": 0xFE, "INSERT": 0xFF, "DEL LINE": 0x9C,
    "INS LINE": 0x9D, "TAB": 0x7F, "CLR TAB": 0x9E, "SET TAB": 0x9F, "BELL": 0xFD, "ESC": 0x1B,
    "SPACE": 0x20, "SPACES": 0x20, ",": 0x00, ".": 0x60, ";": 0x7B,
} | {chr(0x40 + byte): byte for byte in range(1, 27)}  # fmt: skip
"""Magazines put a key between braces. A letter or a stop is pressed with CONTROL."""

_INVERSE_ON, _INVERSE_OFF = "{INV}", "{/INV}"
_CONTROL_KEY = re.compile(r"\{(\d{1,3} )?\^([A-Za-z,.;])\}")
"""These count only in strings, and play no part in telling the form from the content."""

_GRAPHICS = """heart rbranch rline tlcorner lbranch blcorner udiag ddiag rtriangle brblock ltriangle
    trblock tlblock tline bline blblock clubs brcorner hline cross ball bbar lline bbranch tbranch
    lbar trcorner esc up down left right"""
_NAMES = {name: byte for byte, name in enumerate(_GRAPHICS.split())} | {
    "diamond": 0x60, "spade": 0x7B, "vline": 0x7C, "clr": 0x7D, "del": 0x7E, "ins": 0x7F,
    "tbar": 0x95, "rbar": 0x99, "eol": EOL, "bell": 0xFD,
}  # fmt: skip
"""The names in basicParser's ``["…"]`` strings."""

_ESCAPE = re.compile(r"\\([0-9A-F]{2}|\\)")
_BRACES = re.compile(r"\{(?:(\d{1,3})\*)?([^{}\"]*)\}")


class TextRow(NamedTuple):
    """One line of a text file, before it is decoded."""

    number: int
    text: str
    column: int = 0
    """How many characters of the file's line stand before it."""
    exact: bool = False
    """Whether the Atari's line end follows, which shows that trailing spaces are meant."""
    padded: bool = False
    """Whether every line of the file ends in blanks, which shows that they are not."""


def key(name: str) -> bytes | None:
    """What a magazine means by ``{name}``, which may start with a count."""
    count, _, rest = name.upper().partition(" ")
    if not (count.isascii() and count.isdigit() and len(count) <= 3):
        count, rest = "1", name.upper()
    return bytes([_KEYS[rest]]) * int(count) if rest in _KEYS else None


def last_literal(text: str) -> str | None:
    """The open string, remark or data that runs to the end of `text`."""
    *_, last = None, *LITERAL.finditer(text)
    if last is None or last.end() < len(text) or re.fullmatch(r'"[^"]*"|\[".*"\]', last[0]):
        return None
    return last[0]


def _is_remark(literal: str) -> bool:
    return literal[:1] not in '"[' and not _DATA.match(literal)


def decode(row: TextRow, name: str, form: str, page: dict[str, int] | None = None) -> SourceLine:
    """The row as ATASCII, read in the notation `form`. Messages call the file `name`.

    With `page`, each character stands for its byte in that code page, and nothing is mended.
    """
    return _Decoder(row, name, form, page).line()


class _Decoder:
    """Reads one row from left to right, and keeps the column of each byte that it writes."""

    def __init__(self, row: TextRow, name: str, form: str, page: dict[str, int] | None) -> None:
        self.row, self.name, self.form, self.page = row, name, form, page
        self.text = row.text
        self.data, self.code = bytearray(), bytearray()
        self.columns: list[int] = []
        self.notes: dict[str, Diagnostic] = {}
        self.encoder = atascii.Encoder(page or CHARACTERS)
        """Follows the brackets of inverse video, and refuses what is no Atari character."""
        self.in_named_string = False
        """Whether this is inside a ``["…"]`` string."""
        self.inverse_tag_at: int | None = None
        """Where a magazine's ``{INV}`` stands, until its ``{/INV}``."""
        self.in_curly_quotes = False
        self.within: list[str] = [""] * len(row.text)
        """The literal that each character belongs to."""
        for found in LITERAL.finditer(row.text):
            self.within[found.start() : found.end()] = [found[0]] * len(found[0])

    def line(self) -> SourceLine:
        at, end = 0, self._end()
        while at < end and len(self.data) <= MAX_LINE:
            at = self._escape(at) or self._character(at)
        if at < end:
            self._note(
                at, f"the line is longer than the limit of {MAX_LINE} characters", code="limit"
            )
        self._require_no_open_tag()
        if self.in_named_string:
            self._note(end, 'the string is not closed by "] on its line')
        else:
            try:
                self.encoder.end_line(self.text)
            except atascii.EncodeError as error:
                self._note(error.start, error.reason)
        data, code, notes = bytes(self.data), bytes(self.code).upper(), tuple(self.notes.values())
        columns = [*self.columns, end + 1]
        number, shift = self.row.number, self.row.column
        return SourceLine(self.name, number, data, code, self.text, columns, notes, shift=shift)

    def _end(self) -> int:
        """Where the row ends without the blanks that an editor left."""
        end = len(self.text.rstrip(" \t" if self.page else " \t\xa0"))
        if self.row.exact or end == len(self.text):
            return len(self.text)
        literal = last_literal(self.text) or ""
        if literal.startswith('"') or (_DATA.match(literal) and not self.text[end - 1].isdigit()):
            done = "dropped" if self.row.padded else "kept"
            cause = f"{done} these blanks; write {atascii.VISIBLE_SPACE} for one that is meant"
            self._note(end, cause, warning=True, code="trailing-blanks")
        elif not _is_remark(literal):
            return end
        return end if self.row.padded else len(self.text)

    def _note(self, at: int, cause: str, warning: bool = False, code: str = "character") -> None:
        """Keep the first error of the row, and the first of each warning."""
        note = Diagnostic(self.name, self.row.number, at + 1, cause, self.text, warning)
        self.notes.setdefault(cause if warning else "", note.shifted(self.row.column).coded(code))

    def _put(self, at: int, data: bytes, escaped: bool = False) -> None:
        """Write the bytes that the text at `at` stands for."""
        if self.encoder.inverse_from is not None:
            data = bytes(
                byte ^ INVERSE if self.in_named_string else byte | INVERSE for byte in data
            )
        code = data
        if escaped and '"' in self.within[at][:2] and (EOL in data or b'"' in data):
            code = bytes(len(data))
            cause = "a string with a quote or line end in it runs, but cannot be typed in"
            self._note(at, cause, warning=True)
        elif EOL in data and _is_remark(self.within[at]) and self.encoder.inverse_from is None:
            data = code = b""
            self._note(at, "dropped the Atari's line end, which no remark can hold", warning=True)
        elif EOL in data:
            self._note(at, "inverse ␛ is the Atari's line end; write CHR$(155)")
        self.data += data
        self.code += code
        self.columns += [at + 1] * len(data)

    def _escape(self, at: int) -> int | None:
        """Read what the form gives a meaning, and return its end."""
        text = self.text
        if self.form == "backtick" and text[at] == "`" and text[at + 1 : at + 2] in CHARACTERS:
            self._put(at, bytes([CHARACTERS[text[at + 1]] | INVERSE]))
            return at + 2
        if self.form == "magazine":
            return self._magazine_escape(at)
        if self.form != "escaped":
            return None
        if found := _ESCAPE.match(text, at):
            self._put(at, b"\\" if found[1] == "\\" else bytes.fromhex(found[1]), escaped=True)
            return found.end()
        if (
            text.startswith('"]' if self.in_named_string else '["', at)
            and self.within[at][:1] == "["
        ):
            self.in_named_string, self.encoder.inverse_from = not self.in_named_string, None
            self._put(at, b'"')
            return at + 2
        return self._named_string_escape(at) if self.in_named_string else None

    def _magazine_escape(self, at: int) -> int | None:
        if self.text[at] == '"':
            self._require_no_open_tag()
        if not (found := _BRACES.match(self.text, at)):
            return None
        tag, control = found[0].upper(), _CONTROL_KEY.fullmatch(found[0])
        is_inverse = self.encoder.inverse_from is not None
        if data := key(found[0][1:-1]):
            self._put(at, data)
        elif not self.within[at].startswith('"'):
            if control or tag in (_INVERSE_ON, _INVERSE_OFF):
                self._note(at, f"{found[0]} is ordinary text outside a string", warning=True)
            return None
        elif control and (data := key((control[1] or "") + control[2])):
            self._put(at, data)
        elif tag == _INVERSE_ON and not is_inverse:
            self.encoder.inverse_from = self.inverse_tag_at = at
        elif tag == _INVERSE_ON:
            self._note(at, f"{_INVERSE_ON} stands inside inverse text")
        elif tag == _INVERSE_OFF and self.inverse_tag_at is not None:
            self.encoder.inverse_from = self.inverse_tag_at = None
        elif tag == _INVERSE_OFF:
            self._note(at, f"{_INVERSE_OFF} has no {_INVERSE_ON} before it")
        else:
            self._note(at, f"{found[0]} is not a key that magazines name")
        return found.end()

    def _require_no_open_tag(self) -> None:
        if self.inverse_tag_at is not None:
            cause = f"{_INVERSE_ON} is not closed by {_INVERSE_OFF} in its string"
            self._note(self.inverse_tag_at, cause)
            self.encoder.inverse_from = self.inverse_tag_at = None

    def _named_string_escape(self, at: int) -> int | None:
        if self.text[at] == "~":
            self.encoder.inverse_from = at if self.encoder.inverse_from is None else None
        elif self.text[at] == '"':
            self._put(at, b'"', escaped=True)
        elif self.text[at] != "{":
            return None
        elif (found := _BRACES.match(self.text, at)) and found[2] in _NAMES:
            self._put(at, bytes([_NAMES[found[2]]]) * int(found[1] or 1), escaped=True)
            return found.end()
        else:
            self._note(at, "expected the name of a character, as in {heart} or {3*heart}")
        return at + 1

    def _character(self, at: int) -> int:
        char, known = self.text[at], self.encoder.codes
        if char == "\t" and not (self.page and self.within[at]):
            self._put(at, b"\x7f")
            self.code[-1] = 0x20
        elif char in known:
            if char == "\n":
                self._note(at, "took the line break for the character $0A", warning=True)
            self._put(at, bytes([known[char]]))
        elif char in MENDS:
            self._mend(at)
        elif char == "\N{REPLACEMENT CHARACTER}":
            self._note(at, "a character was lost here when the file was converted (U+FFFD)")
            self._put(at, b"\0")
        elif char not in "\ufe0e\ufe0f":  # these only choose how a suit is drawn
            try:  # all that is left is a bracket or a fault
                self.encoder.feed(self.text, at, at + 1)
            except atascii.EncodeError as error:
                self._note(at, error.reason)
                if char not in atascii.BRACKETS:
                    self._put(at, b"\0")
        return at + 1

    def _mend(self, at: int) -> None:
        char, literal = self.text[at], self.within[at]
        instead, what = MENDS[char]
        self.in_curly_quotes ^= char in _QUOTES
        if char in _QUOTES and len(literal) > 1 and literal[0] == '"' == literal[-1]:
            self._note(at, 'a curly quote inside a string: end the string with ", or use CHR$(34)')
        elif char in "—―" and (
            self.in_curly_quotes or literal.startswith('"') or _DATA.match(literal)
        ):
            self._note(at, "this long dash may have been -, -- or ─; write the one that is meant")
        else:
            done = f"read the {what} as '{instead}'" if instead else f"dropped the {what}"
            self._note(at, f"{done} (U+{ord(char):04X})", warning=True, code="mended-character")
        self._put(at, instead.encode())
