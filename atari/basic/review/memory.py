"""Keeps what was worked out about each line, since an edit leaves most of them as they were.

Nothing here depends on where a line stands in its file. Its tokens do depend on the lines before
it, which give the variables their indexes, so those are compared before an entry is used again.
"""

from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

from atari.basic.checks.subject import Site, sites_of
from atari.basic.dialects import Dialect
from atari.basic.parse.entry import Entry, enter_line
from atari.basic.statements import Line
from atari.listing import SourceLine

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


class LineMemory:
    """Gives what `enter_line` and `sites_of` give, without working it out twice."""

    def __init__(self) -> None:
        self._names: _Recent[tuple[bytes, ...]] = _Recent()
        self._entries: _Recent[Entry] = _Recent()
        self._sites: _Recent[list[Site]] = _Recent()

    def age(self) -> None:
        """Forget the lines that were not seen since the last call."""
        for recent in (self._names, self._entries, self._sites):
            recent.age()

    def enter(self, source: SourceLine, names: dict[bytes, int], dialect: Dialect) -> Entry:
        text = source.data, source.code, dialect.key
        if (own := self._names.get(text)) is not None:
            new = [name for name in own if name not in names]
            added = {name: index for index, name in enumerate(new, len(names))}
            indexes = tuple(added[name] if name in added else names[name] for name in own)
            # Only the parser refuses a variable too many.
            has_room = len(names) + len(new) <= dialect.max_variables
            if has_room and (entry := self._entries.get((text, indexes))):
                names.update(added)
                return entry
        entry = enter_line(source, names, dialect)
        own = self._names.put(text, tuple(dict.fromkeys(entry.names)))
        return self._entries.put((text, tuple(names[name] for name in own)), entry)

    def lay_out(
        self, line: Line, source: SourceLine, names: Sequence[str], dialect: Dialect
    ) -> list[Site]:
        key = line.tokens, source.data, source.code, dialect.key
        return self._sites.get(key) or self._sites.put(key, sites_of(line, source, names, dialect))
