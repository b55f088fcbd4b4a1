"""Keeps what was worked out about each line, since an edit leaves most of them as they were.

Nothing here depends on where a line stands in its file. Its tokens do depend on the lines before
it, which give the variables their indexes. When those have changed, the new ones are put in.
"""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from atari.basic.checks.subject import Site, sites_of
from atari.basic.dialects import Dialect
from atari.basic.dialects.tokens import VARIABLE
from atari.basic.parse.entry import Entry, enter_line
from atari.basic.statements import LINE_HEADER_SIZE, Line, split
from atari.listing import SourceLine

_ONE_BYTE = 0x100 - VARIABLE
"""How many variables have a token of one byte."""

_Value = TypeVar("_Value")


class _Recent(Generic[_Value]):
    """Values by key. One is dropped if it goes unused from one `age` to the next."""

    def __init__(self) -> None:
        self._new: dict[Hashable, _Value] = {}
        self._old: dict[Hashable, _Value] = {}

    def get(self, key: Hashable) -> _Value | None:
        value = self._new.get(key)
        if value is None and (value := self._old.get(key)) is not None:
            self._new[key] = value
        return value

    def put(self, key: Hashable, value: _Value) -> _Value:
        self._new[key] = value
        return value

    def age(self) -> None:
        self._old, self._new = self._new, {}


class _Parsed:
    """A line that was parsed when its variables had certain indexes."""

    def __init__(self, entry: Entry, names: dict[bytes, int], dialect: Dialect) -> None:
        self._entry, self._dialect = entry, dialect
        self.indexes = {name: names[name] for name in entry.names}

    def entry(self, indexes: dict[bytes, int]) -> Entry | None:
        """The line with these indexes, or None if they may change its length."""
        entry = self._entry
        if indexes == self.indexes or entry.line is None:
            return entry
        if max(*indexes.values(), *self.indexes.values()) >= _ONE_BYTE:
            return None
        moved = {VARIABLE + old: VARIABLE + indexes[name] for name, old in self.indexes.items()}
        tokens = bytearray(entry.line.tokens)
        for at in self._variables:
            tokens[at] = moved[tokens[at]]
        return entry._replace(line=Line(entry.number, bytes(tokens)))

    @cached_property
    def _variables(self) -> list[int]:
        """Where the line's tokens have a variable."""
        line, start, found = self._entry.line, LINE_HEADER_SIZE, []
        assert line
        for statement in split(line, self._dialect):
            at = start + 2  # past the offset of the next statement, and the keyword
            for operand in statement.operands:
                if operand.variable is not None:
                    found.append(at)
                at += len(operand.to_bytes())
            start = line.tokens[start]
        return found


class LineMemory:
    """Gives what `enter_line` and `sites_of` give, without working it out twice."""

    def __init__(self) -> None:
        self._parsed: _Recent[_Parsed] = _Recent()
        self._sites: _Recent[list[Site]] = _Recent()

    def age(self) -> None:
        """Forget the lines that were not seen since the last call."""
        self._parsed.age()
        self._sites.age()

    def enter(self, source: SourceLine, names: dict[bytes, int], dialect: Dialect) -> Entry:
        key = source.data, source.code, dialect.key
        if parsed := self._parsed.get(key):
            new = [name for name in parsed.indexes if name not in names]
            added = {name: index for index, name in enumerate(new, len(names))}
            indexes = {
                name: added[name] if name in added else names[name] for name in parsed.indexes
            }
            # With too many variables, it is the parser that must refuse the line.
            has_room = len(names) + len(new) <= dialect.max_variables
            if has_room and (entry := parsed.entry(indexes)):
                names.update(added)
                return entry
        entry = enter_line(source, names, dialect)
        self._parsed.put(key, _Parsed(entry, names, dialect))
        return entry

    def lay_out(
        self, line: Line, source: SourceLine, names: Sequence[str], dialect: Dialect
    ) -> list[Site]:
        """A variable of one byte may keep an earlier token. The checks know it by its name."""
        tokens = line.tokens if len(names) > _ONE_BYTE else None
        key = source.data, source.code, dialect.key, tokens
        return self._sites.get(key) or self._sites.put(key, sites_of(line, source, names, dialect))
