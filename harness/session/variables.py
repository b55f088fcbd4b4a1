"""A running program's variables, read and written in BASIC's own tables."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from atari import atascii
from atari.basic import numbers
from atari.basic.source_map import SourceMap
from atari.basic.statements import LABEL_TYPE
from atari.errors import ArgumentError, ArgumentTypeError
from atari.memory_map import STARP, STMTAB, VNTD, VNTP, VVTP
from harness.emulator.machine import Machine
from harness.emulator.probe import traits_of
from harness.errors import VariableError
from harness.session import resident

_NAME = re.compile(rb"[\x00-\x7f]*[\x80-\xff]")
_DIMENSIONED, _ABSOLUTE = 0x01, 0x02
_NUMBER = 6


class Variables(Mapping[str, Any]):
    """``vars["B"]`` is a number, ``vars["N$"]`` a string and ``vars["A()"]`` a list.

    A string is text in our notation, and takes ATASCII bytes too. An array with two subscripts
    is a list of rows. Where no number has the name, ``vars["A"]`` finds the array. The names are
    those of the source, even if it was translated or packed; a parameter is ``"PROCEDURE.NAME"``.

    Reading raises `VariableError`, a `KeyError`, for a name that the program lacks or has not
    dimensioned. Assigning also raises `ValueError` for a value that does not fit, and `TypeError`
    for one of the wrong kind.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._table: tuple[bytes, list[int]] = b"", []
        self._index: dict[str, int] = {}

    def _names(self) -> dict[str, int]:
        machine = self._machine
        table = bytes(machine.memory[machine.word(VNTP) : machine.word(VNTD)])
        kinds = machine.memory[machine.word(VVTP) : machine.word(STMTAB) : 8]
        labels = [index for index, kind in enumerate(kinds) if kind >= LABEL_TYPE]
        if (table, labels) != self._table:
            self._table = table, labels
            names = [atascii.glyphs(name) for name in _NAME.findall(table)]
            if source := self._source:
                names = [source.long_name(name) for name in names]
            self._index = {
                name.replace("(", "()"): index
                for index, name in enumerate(names)
                if name and index not in labels
            }
        return self._index

    @property
    def _source(self) -> SourceMap | None:
        loaded = self._machine.program
        return loaded.source_map if loaded and resident.has_loaded_names(self._machine) else None

    def __iter__(self) -> Iterator[str]:
        """The names that have a value. A string or an array has none before its DIM."""
        memory, values = self._machine.memory, self._machine.word(VVTP)
        for name, index in self._names().items():
            if not name.endswith(("$", ")")) or memory[values + 8 * index] & _DIMENSIONED:
                yield name

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._spelling(name) is not None

    def _spelling(self, name: str) -> str | None:
        names, upper = self._names(), name.upper()
        for known in (upper, upper + ")", upper + "()", name):  # a tool may have used small letters
            if known in names:
                return known
        return None

    def _find(self, name: str) -> tuple[str, int]:
        """The variable's name as listed, and the address of its entry in the value table."""
        known = self._spelling(name)
        if known is None:
            source, stem = self._source, name.upper().rstrip("()")
            if source and (source.was_removed(stem) or source.was_removed(stem + "(")):
                raise VariableError(f"packing has removed the variable {name}")
            others = ", ".join(self._names()) or "none"
            raise VariableError(f"the program has no variable {name}; it has {others}")
        return known, self._machine.word(VVTP) + 8 * self._index[known]

    def _storage(self, name: str, entry: int) -> tuple[int, int, int]:
        """A string's address, length and room, or an array's address, rows and columns."""
        word, flags = self._machine.word, self._machine.memory[entry]
        if not flags & _DIMENSIONED:
            raise VariableError(f"{name} has not been dimensioned yet")
        base = 0 if flags & _ABSOLUTE else word(STARP)
        return (base + word(entry + 2)) & 0xFFFF, word(entry + 4), word(entry + 6)

    def raw(self, name: str) -> bytes:
        """A string variable as ATASCII. Raises `VariableError` for any other name."""
        address, length, _ = self._string(name)
        return bytes(self._machine.memory[address : address + length])

    def room(self, name: str) -> int:
        """How many characters a string's DIM allows. Raises as `raw` does."""
        return self._string(name)[2]

    def _string(self, name: str) -> tuple[int, int, int]:
        name, entry = self._find(name)
        if not name.endswith("$"):
            raise VariableError(f"{name} is not a string")
        return self._storage(name, entry)

    def __getitem__(self, name: str) -> Any:
        name, entry = self._find(name)
        if name.endswith("$"):
            return atascii.decode(self.raw(name))
        if not name.endswith(")"):
            return self._number(entry + 2)
        table = [list(map(self._number, row)) for row in self._elements(name, entry)]
        return [row[0] for row in table] if table and len(table[0]) == 1 else table

    def _elements(self, name: str, entry: int) -> list[list[int]]:
        """The address of each element of an array, by row and column."""
        address, rows, columns = self._storage(name, entry)
        down, across = self._strides(rows, columns)
        return [
            [address + _NUMBER * (row * down + column * across) for column in range(columns)]
            for row in range(rows)
        ]

    def _element(self, name: str, row: int, column: int = 0) -> int:
        """The address of one element."""
        name, entry = self._find(name)
        address, rows, columns = self._storage(name, entry)
        if row >= rows or column >= columns:
            last = f"{rows - 1}" if columns == 1 else f"{rows - 1},{columns - 1}"
            raise ArgumentError(f"the last element of {name} is {name[:-1]}{last})")
        down, across = self._strides(rows, columns)
        return address + _NUMBER * (row * down + column * across)

    def _strides(self, rows: int, columns: int) -> tuple[int, int]:
        """How many elements on the next row lies, and the next column."""
        rows_first = columns > 1 and traits_of(self._machine).rows_first
        return (columns, 1) if rows_first else (1, rows)

    def _number(self, address: int) -> int | float:
        return numbers.from_bcd(bytes(self._machine.memory[address : address + _NUMBER]))

    def __setitem__(self, name: str, value: Any) -> None:
        name, entry = self._find(name)
        write = self._machine.write
        if name.endswith("$"):
            address, _, room = self._storage(name, entry)
            data = _string(name, value)
            if len(data) > room:
                raise ArgumentError(f"{name} has room for {room} characters, not {len(data)}")
            write(address, data)
            write(entry + 4, len(data).to_bytes(2, "little"))
        elif name.endswith(")"):
            elements = self._elements(name, entry)
            rows, columns = len(elements), len(elements[0]) if elements else 0
            table = [[item] if columns == 1 else list(item) for item in value]
            if [len(row) for row in table] != [columns] * rows:
                shape = f"{rows} numbers" if columns == 1 else f"{rows} rows of {columns} numbers"
                raise ArgumentError(f"{name} holds {shape}, counting from subscript 0")
            encoded = [_bcd(name, item) for item in chain(*table)]
            for address, number in zip(chain(*elements), encoded, strict=True):
                write(address, number)
        else:
            write(entry + 2, _bcd(name, value))

    def __repr__(self) -> str:
        return f"<Variables {' '.join(self._names())}>"


def _string(name: str, value: object) -> bytes:
    if isinstance(value, str):
        return atascii.encode(value)
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    raise ArgumentTypeError(f"{name} holds a string, not {value!r}")


def _bcd(name: str, value: Any) -> bytes:
    if not hasattr(value, "__float__"):
        raise ArgumentTypeError(f"{name} holds a number, not {value!r}")
    return numbers.to_bcd(value if isinstance(value, int) else float(value))
