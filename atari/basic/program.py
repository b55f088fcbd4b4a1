"""A tokenized program, and the file that SAVE writes.

The file is a header of seven pointers, the variables' names, their values, the program's lines,
and last the command that was typed to save it.
"""

import re
import struct
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, Self

from atari.basic.dialects import revision_c as grammar
from atari.errors import FormatError

_HEADER = struct.Struct("<7H")
_ORIGIN = 0x100
"""The header's pointers count from a buffer of this size, which is not saved."""
_VALUE_SIZE = 8
_NUMERIC, _ARRAY, _STRING = 0x00, 0x40, 0x80
_SUFFIXES = {_STRING: "$", _ARRAY: "("}
_NAME = re.compile(r"[A-Z][A-Z0-9]*([$(]?)")
_LINE_ENDS = 0x16, 0x9B
"""The last byte of a line: a token, or the end of a remark's text."""
_DIRECT_END = bytes.fromhex("0080 06 06 15 16")
"""END as line 32768. BASIC needs a line of that number to find the end of the program."""

MAX_SIZE = 0xFFFF - _ORIGIN
"""The most that the header can describe."""
MAX_FILE_SIZE = 128 * 1024
"""Twice that, since transfers pad a file."""


class Line(NamedTuple):
    """One line of a program."""

    number: int
    tokens: bytes
    """The line as memory holds it: number, length, and each statement behind the next's offset."""


@dataclass(frozen=True, slots=True)
class Program:
    """A program as LOAD leaves it: the variables have names and types, but no values."""

    name_table: bytes
    """Kept as it is, since programs that are protected from LIST have it scrambled."""
    types: bytes
    """The type byte of each variable."""
    lines: tuple[Line, ...]

    @classmethod
    def from_lines(cls, names: list[bytes], lines: list[Line]) -> Self:
        table = b"".join(name[:-1] + bytes([name[-1] | 0x80]) for name in names)
        types = bytes({b"$": _STRING, b"(": _ARRAY}.get(name[-1:], _NUMERIC) for name in names)
        return cls(table, types, tuple(lines))

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "<program>") -> Self:
        """Read a SAVE file. Raises `FormatError` if it is damaged, or in another dialect."""
        from atari.basic.parse.validation import vet

        if len(data) > MAX_FILE_SIZE:
            limit = f"{MAX_FILE_SIZE >> 10} KiB"
            raise FormatError(f"{name}: larger than the limit of {limit} for a tokenized program")
        if not is_tokenized(data):
            raise FormatError(f"{name}: not a tokenized Atari BASIC program")
        # Revision B moves all pointers up on each SAVE, but the names still follow the header.
        _, *pointers = _HEADER.unpack_from(data)
        names, names_end, values, lines, current, end = (
            pointer - pointers[0] + _HEADER.size for pointer in pointers
        )
        if len(data) < end:
            raise FormatError(f"{name}: cut short: it has {len(data)} of the program's {end} bytes")
        if (lines - values) % _VALUE_SIZE:
            raise FormatError(f"{name}: byte {values}: the table of variables is damaged")
        types = bytes(kind & (_ARRAY | _STRING) for kind in data[values:lines:_VALUE_SIZE])
        program = cls(data[names:names_end], types, _read_lines(data[:end], lines, current, name))
        vet(program, name)
        return program

    @property
    def names(self) -> tuple[str, ...]:
        """The variables in the order of their tokens, spelled ``A``, ``A$`` and ``A(``.

        Where the table has no usable name, one is invented from the variable's place: ``V7$``.
        """
        stored = self.stored_names
        taken: set[str] = set()
        names = []
        for index, kind in enumerate(self.types):
            suffix = _SUFFIXES.get(kind, "")
            found = _NAME.fullmatch(stored[index]) if index < len(stored) else None
            if found and found[1] == suffix and found[0] not in taken:
                names.append(found[0])
                taken.add(found[0])
            else:
                names.append("")
        for index, kind in enumerate(self.types):
            if not names[index]:
                tries = (f"V{n}{_SUFFIXES.get(kind, '')}" for n in count(index, len(names)))
                names[index] = next(name for name in tries if name not in taken)
        return tuple(names)

    @property
    def stored_names(self) -> tuple[str, ...]:
        """What the name table holds, be it nonsense."""
        text = "".join(chr(byte & 0x7F) + "\x80" * (byte >> 7) for byte in self.name_table)
        return tuple(text.split("\x80")[:-1])

    @property
    def size(self) -> int:
        """The bytes that it takes in memory, before anything is dimensioned."""
        tables = len(self.name_table) + 1 + _VALUE_SIZE * len(self.types)
        return tables + sum(len(line.tokens) for line in self.lines) + len(_DIRECT_END)

    def to_bytes(self) -> bytes:
        """The SAVE file."""
        values = b"".join(
            bytes([kind, index & 0xFF]).ljust(_VALUE_SIZE, b"\0")
            for index, kind in enumerate(self.types)
        )
        lines = b"".join(line.tokens for line in self.lines)
        parts = self.name_table, b"\0", values, lines, _DIRECT_END
        pointers = [_ORIGIN]
        for part in parts:
            pointers.append(pointers[-1] + len(part))
        return _HEADER.pack(0, *pointers) + b"".join(parts)


def is_tokenized(data: bytes) -> bool:
    """Whether `data` starts with the header of a SAVE file."""
    if len(data) < _HEADER.size:
        return False
    zero, names, names_end, values, lines, _, end = _HEADER.unpack_from(data)
    return bool(zero == 0 and _ORIGIN <= names <= names_end <= values <= lines <= end)


def _read_lines(data: bytes, at: int, current: int, name: str) -> tuple[Line, ...]:
    # The header's "current line" does not mark the end: a running program can save itself.
    lines = []
    while at < len(data):
        number = int.from_bytes(data[at : at + 2], "little")
        if number > grammar.MAX_LINE_NUMBER:
            break
        tokens = data[at : at + data[at + 2]] if at + 2 < len(data) else b""
        if at == current and not tokens:
            tokens = _with_length(data[at : at + grammar.MAX_LINE_SIZE])
        if not _is_whole(tokens):
            raise FormatError(f"{name}: byte {at}: line {number} is damaged")
        lines.append(Line(number, tokens))
        at += len(tokens)
    return tuple(lines)


def _with_length(tokens: bytes) -> bytes:
    """Undo a protection from LIST, in which the line that saves the program zeroes its length."""
    at = 3
    while at < len(tokens) and at + 1 < tokens[at] <= len(tokens):
        at = tokens[at]
        if tokens[at - 1] in _LINE_ENDS:
            return tokens[:2] + bytes([at]) + tokens[3:at]
    return b""


def _is_whole(tokens: bytes) -> bool:
    """Whether the statements' offsets lead forward, and exactly to the line's end."""
    at = 3
    while at < len(tokens) and tokens[at] > at + 1:
        at = tokens[at]
    return at > 3 and at == len(tokens) == tokens[2]
