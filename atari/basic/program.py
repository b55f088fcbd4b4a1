"""A tokenized program, and the file that SAVE writes.

The file is a header of seven pointers, the variables' names, their values, the program's lines,
and last the command that was typed to save it.
"""

import struct
from dataclasses import dataclass, field
from itertools import count
from typing import Self

from atari.atascii import EOL
from atari.basic.dialects import REVISION_C, Dialect, keywords, named
from atari.basic.dialects.tokens import END_OF_LINE
from atari.basic.statements import (
    ARRAY_TYPE,
    LABEL_MARK,
    LABEL_TYPE,
    LINE_HEADER_SIZE,
    MAX_LINE_NUMBER,
    MAX_LINE_SIZE,
    NUMBER_TYPE,
    STRING_TYPE,
    Line,
    Statement,
    join,
)
from atari.errors import FormatError

_HEADER = struct.Struct("<7H")
_ORIGIN = 0x100
"""The header's pointers count from a buffer of this size, which is not saved."""
_VALUE_SIZE = 8
_LAST_CHARACTER = 0x80
"""The bit that marks the end of each name in the table."""
_LINE_ENDS = END_OF_LINE, EOL
"""The last byte of a line: a token, or the end of a remark's text."""
_DIRECT_END = join(MAX_LINE_NUMBER + 1, [Statement(keywords.END)]).tokens
"""END as line 32768. BASIC needs a line of that number to find the end of the program."""

SUFFIXES = {NUMBER_TYPE: "", STRING_TYPE: "$", ARRAY_TYPE: "("}
"""What the name of a variable ends in, by its type byte."""
_KINDS = {b"$": STRING_TYPE, b"(": ARRAY_TYPE, LABEL_MARK.encode(): LABEL_TYPE}
MAX_SIZE = 0xFFFF - _ORIGIN
"""The most that the header can describe."""
MAX_FILE_SIZE = 128 * 1024
"""Twice that, since transfers pad a file."""


@dataclass(frozen=True, slots=True)
class Program:
    """A program as LOAD leaves it: the variables have names and types, but no values."""

    name_table: bytes
    """The variables' names as the file has them. A protection from LIST may have scrambled them."""
    types: bytes
    """The type byte of each variable."""
    lines: tuple[Line, ...]
    """In the order in which they are stored."""
    dialect: Dialect = field(default=REVISION_C, kw_only=True, compare=False, repr=False)
    """The language of its tokens. A SAVE file does not record it, and equality ignores it."""

    @classmethod
    def from_lines(
        cls, names: list[bytes], lines: list[Line], *, dialect: Dialect = REVISION_C
    ) -> Self:
        """A program of `lines`, whose variables have these `names`: ``A``, ``A$`` or ``A(``."""
        stored = (name.removesuffix(LABEL_MARK.encode()) for name in names)
        table = b"".join(name[:-1] + bytes([name[-1] | _LAST_CHARACTER]) for name in stored)
        types = bytes(_KINDS.get(name[-1:], NUMBER_TYPE) for name in names)
        return cls(table, types, tuple(lines), dialect=dialect)

    @classmethod
    def from_bytes(
        cls, data: bytes, name: str = "<program>", *, dialect: Dialect | str | None = None
    ) -> Self:
        """Read the SAVE file `data`, which messages call `name`.

        Without `dialect`, it is Atari BASIC if it can be, and else Turbo-BASIC XL. Raises
        `FormatError` if it is damaged, or is in another dialect.
        """
        from atari.basic.parse.validation import dialect_of  # a listing need not load it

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
        types = bytes(kind & (ARRAY_TYPE | STRING_TYPE) for kind in data[values:lines:_VALUE_SIZE])
        stored_lines = _read_lines(data[:end], lines, current, name)
        found = dialect_of(stored_lines, types, named(dialect) if dialect else None, name)
        return cls(data[names:names_end], types, stored_lines, dialect=found)

    @property
    def names(self) -> tuple[str, ...]:
        """The variables in the order of their tokens, spelled ``A``, ``A$`` and ``A(``.

        A label or a procedure is spelled ``A#``. Where the table has no usable name, one is
        invented from the variable's place: ``V7$``.
        """
        stored = self.stored_names
        suffixes = SUFFIXES | ({LABEL_TYPE: LABEL_MARK} if self.dialect.has_labels else {})
        taken: set[str] = set()
        names = []
        for index, kind in enumerate(self.types):
            suffix = suffixes.get(kind, "")
            name = stored[index] if index < len(stored) else ""
            is_name = self.dialect.variable_name.fullmatch(name.encode())
            name += LABEL_MARK if suffix == LABEL_MARK else ""
            if is_name and name == name.rstrip("$(#") + suffix and name not in taken:
                names.append(name)
                taken.add(name)
            else:
                names.append("")
        for index, kind in enumerate(self.types):
            if not names[index]:
                tries = (f"V{n}{suffixes.get(kind, '')}" for n in count(index, len(names)))
                names[index] = next(name for name in tries if name not in taken)
        return tuple(names)

    @property
    def stored_names(self) -> tuple[str, ...]:
        """The names in the name table, even if they are scrambled."""
        names, name = [], ""
        for byte in self.name_table:
            name += chr(byte & ~_LAST_CHARACTER)
            if byte & _LAST_CHARACTER:
                names.append(name)
                name = ""
        return tuple(names)

    @property
    def size(self) -> int:
        """The bytes that it takes in memory, before anything is dimensioned."""
        tables = len(self.name_table) + 1 + _VALUE_SIZE * len(self.types)
        return tables + sum(len(line.tokens) for line in self.lines) + len(_DIRECT_END)

    def to_bytes(self) -> bytes:
        """The content of the file that SAVE would write."""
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
        if number > MAX_LINE_NUMBER:
            break
        tokens = data[at : at + data[at + 2]] if at + 2 < len(data) else b""
        if at == current and not tokens:
            tokens = _with_length(data[at : at + MAX_LINE_SIZE])
        if not _is_whole(tokens):
            raise FormatError(f"{name}: byte {at}: line {number} is damaged")
        lines.append(Line(number, tokens))
        at += len(tokens)
    return tuple(lines)


def _with_length(tokens: bytes) -> bytes:
    """Undo a protection from LIST, in which the line that saves the program zeroes its length."""
    at = LINE_HEADER_SIZE
    while at < len(tokens) and at + 1 < tokens[at] <= len(tokens):
        at = tokens[at]
        if tokens[at - 1] in _LINE_ENDS:
            return tokens[:2] + bytes([at]) + tokens[LINE_HEADER_SIZE:at]
    return b""


def _is_whole(tokens: bytes) -> bool:
    """Whether the statements' offsets lead forward, and exactly to the line's end."""
    at = LINE_HEADER_SIZE
    while at < len(tokens) and tokens[at] > at + 1:
        at = tokens[at]
    return at > LINE_HEADER_SIZE and at == len(tokens) == tokens[2]
