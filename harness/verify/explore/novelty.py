"""Says whether a program's variables are in a state that the search has not seen.

- A *record* is a variable's new largest or smallest value. For a string that is its length, and for
  an array the number of its bytes that are not zero. The depth of the stack has records too.
- A *mix* is the values of all the variables that have had only a few, such as flags and the number
  of a room, at one statement.
- A *detail* is one variable's value, or a finer mix that takes in coordinates and the like. No
  variable counts that has had very many values.
- An *outcome* is a value of a number that has had only a few, even if it is dead: a hand's rank.
"""

import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from atari.basic import numbers
from atari.basic.statements import LABEL_TYPE
from atari.memory_map import STARP, STMTAB, VVTP, word
from harness.session import stack

_FEW, _MANY, _REMEMBERED = 12, 100, 5000
_ARRAY, _STRING, _ABSOLUTE = 0x40, 0x80, 0x02
_MOST_VARIABLES = 256
STACK = -1
"""Stands for the stack, where a variable's index would."""

Record = tuple[int, int, bool]
"""Where the program lies, a variable's index, and whether the record is a high one."""


class News(NamedTuple):
    records: list[Record]
    has_mix: bool
    has_detail: bool


@dataclass
class _History:
    seen: set[bytes] = field(default_factory=set)
    low: float = 0
    high: float = 0


class Novelty:
    """It remembers every state that it is shown."""

    def __init__(self) -> None:
        self._histories: dict[int, dict[int, _History]] = {}
        """By the place of the program, since another one has other variables."""
        self._mixes: set[int] = set()
        self._outcomes: dict[int, set[bytes]] = {}

    def look(self, memory: bytearray, statement: int, live: int) -> News:
        """`live` has a bit for each variable that matters. The others are passed over."""
        program, table = word(memory, STMTAB), word(memory, VVTP)
        histories = self._histories.setdefault(program, {})
        records, has_value = [], False
        mix, fine_mix = [statement.to_bytes(8)], [statement.to_bytes(9)]
        for index in range(STACK, min((program - table) // 8, _MOST_VARIABLES)):
            if index != STACK and not live >> index & 1:
                continue
            value, size = _read(memory, table, index)
            history = histories.get(index) or histories.setdefault(index, _History())
            if value not in history.seen:
                has_value |= len(history.seen) < _MANY
                if len(history.seen) < _REMEMBERED:
                    history.seen.add(value)
                amount = _amount(value) if size is None else size
                if not history.low <= amount <= history.high:
                    records.append((program, index, amount > history.high))
                    history.low, history.high = min(history.low, amount), max(history.high, amount)
            if len(history.seen) <= _FEW:
                mix.append(value)
            if len(history.seen) <= _MANY:
                fine_mix.append(value)
        return News(records, self._is_new(mix), self._is_new(fine_mix) or has_value)

    def has_outcome(self, memory: bytearray) -> bool:
        program, table, is_new = word(memory, STMTAB), word(memory, VVTP), False
        for entry in range(table, min(program, table + 8 * _MOST_VARIABLES), 8):
            seen = self._outcomes.setdefault(entry, set())
            value = bytes(memory[entry : entry + 8])
            if not value[0] & (_ARRAY | _STRING) and len(seen) < _FEW and value not in seen:
                seen.add(value)
                is_new = True
        return is_new

    def _is_new(self, mix: list[bytes]) -> bool:
        count = len(self._mixes)
        self._mixes.add(zlib.crc32(b"".join(mix)))
        return len(self._mixes) > count


def _read(memory: bytearray, table: int, index: int) -> tuple[bytes, int | None]:
    """Bytes that stand for a variable's value, and its size unless it is a plain number."""
    if index == STACK:
        return stack.size(memory).to_bytes(3, signed=True), stack.size(memory)
    entry = table + 8 * index
    kind = memory[entry]
    if kind >= LABEL_TYPE:
        return b"", 0
    if not kind & (_ARRAY | _STRING):
        return bytes(memory[entry + 2 : entry + 8]), None
    start = word(memory, entry + 2) + (0 if kind & _ABSOLUTE else word(memory, STARP))
    length = word(memory, entry + 4)
    if kind & _STRING:
        return zlib.crc32(memory[start : start + length]).to_bytes(4), length
    content = memory[start : start + length * word(memory, entry + 6) * numbers.SIZE]
    return zlib.crc32(content).to_bytes(4), len(content) - content.count(0)


def _amount(value: bytes) -> float:
    return numbers.from_bcd(value) if numbers.is_number(value) else 0
