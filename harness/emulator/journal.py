"""All that an atari800 process has been told, so that another can be brought to the same point."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

_MOST_ENTRIES, _MOST_BYTES = 50_000, 64 << 20


class Changes(NamedTuple):
    """What is sent along with one command."""

    commands: list[str]
    writes: list[tuple[int, bytes]]
    """Addresses, and the bytes that go there."""
    files: dict[str, bytes]


class Entry(NamedTuple):
    changes: Changes
    command: str
    frames: int | None
    """The most that the Atari may run, or None if it does not run."""


class Journal:
    """The exchanges with one process and their answers, until they take too much memory."""

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.answers: list[int] = []
        """A hash of where the CPU stood after each entry, to check a repeat against."""
        self.is_whole = True
        self._files: dict[bytes, bytes] = {}
        self._size = 0

    def add(self, entry: Entry) -> None:
        if self.is_full:
            self.abandon()
        if self.is_whole:
            if files := entry.changes.files:
                files.update(self._shared(files))
            self.entries.append(entry)

    @property
    def is_full(self) -> bool:
        """Whether the next entry would be one too many."""
        return len(self.entries) >= _MOST_ENTRIES or self._size > _MOST_BYTES

    def _shared(self, files: Mapping[str, bytes]) -> dict[str, bytes]:
        """The same files, with one copy of equal contents: most snapshots have the same disk."""
        self._size += sum(len(data) for data in files.values() if data not in self._files)
        return {name: self._files.setdefault(data, data) for name, data in files.items()}

    def answered(self, answer: Sequence[object]) -> None:
        if self.is_whole:
            self.answers.append(hash(tuple(answer)))

    def abandon(self) -> None:
        """Something has happened that cannot be repeated."""
        self.entries, self.answers, self._files, self.is_whole = [], [], {}, False
