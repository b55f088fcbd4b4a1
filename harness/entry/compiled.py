"""An executable and the listing that it was compiled from, in a BASIC that we do not parse."""

from collections.abc import Iterator
from dataclasses import dataclass

from atari import listing
from atari.basic.contest import ContestCategory
from atari.executable import Executable
from atari.listing import Diagnostic, ListingError, SourceLine


@dataclass(frozen=True)
class Compiled:
    name: str
    executable: Executable
    lines: tuple[SourceLine, ...]
    """All that are not blank."""

    @property
    def typed(self) -> dict[int, bytes]:
        """Each line in ATASCII, counted from 1."""
        return {number: line.data for number, line in enumerate(self.lines, 1)}

    def breaches(self, category: ContestCategory) -> Iterator[Diagnostic]:
        """Too many lines, and lines that are too long."""
        name, width, most = category
        if len(self.lines) > most:
            cause = f"the listing has {len(self.lines)} lines, and {name} allows {most}"
            yield self.lines[most].error(0, cause)
        for line in self.lines:
            if (size := len(line.data)) > width:
                cause = f"it has {size} characters, {size - width} more than {name} allows"
                yield line.error(width, cause)


def read_lines(data: bytes, name: str, form: str | None) -> tuple[SourceLine, ...]:
    """Raises `ListingError` if there are none, or they have characters that the Atari lacks."""
    read = list(listing.read(data, name, form))
    lines = tuple(line for line in read if isinstance(line, SourceLine))
    notes = [note for note in read if isinstance(note, Diagnostic)]
    notes += [note for line in lines for note in line.notes]
    if errors := [note for note in notes if not note.warning]:
        raise ListingError(errors)
    if not lines:
        raise ListingError([Diagnostic(name, 1, 1, "the listing is empty")])
    return lines
