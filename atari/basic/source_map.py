"""From the program that runs back to what its author wrote.

Includes, translation and packing each change line numbers and names. A `SourceMap` undoes all of
them: it gives each statement its place in a file, and each variable its name in the source. It is
made from a `Tokenized`, and `SourceMap.after` carries it through a packing.

Names are spelled as in `Program.names`: ``A``, ``A$``, ``A(``, and ``A#`` for a label.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from atari.basic import numbers
from atari.basic.dialects import keywords
from atari.basic.program import Program
from atari.basic.statements import LABEL_MARK, split
from atari.basic.tokenized import Tokenized
from atari.errors import ArgumentError
from atari.listing import Diagnostic

Position = tuple[int, int]
"""A statement's line number, and its index among the statements of that line."""

_MAKING = (keywords.DIM, keywords.LET, keywords.IMPLIED_LET)
_TEXT_STATEMENT = re.compile(r"(?i)(?:REM\b|DATA\b|D\.|R\.|\.|--|\$).*")
_STATEMENT = re.compile(
    r"""(?i)(?:"[^"]*"?|(?<![A-Z_])THEN(?! *\d)(?P<then>)|[^:"'])+?(?(then)|(?=[:']|$))"""
)


class Place(NamedTuple):
    """Where a statement begins. Rows and columns count from 1."""

    file: str
    row: int
    column: int
    text: str
    """The whole row, as the file has it."""

    def __str__(self) -> str:
        return f"{self.file}:{self.row}:{self.column}"

    @property
    def statement(self) -> str:
        """The statement as it was written. An IF ends with its THEN."""
        rest = self.text[self.column - 1 :]
        found = _TEXT_STATEMENT.match(rest) or _STATEMENT.match(rest)
        return found[0].rstrip() if found else ""

    def marked(self) -> list[str]:
        """The row, cut to fit a terminal, and under it a mark as long as the statement."""
        diagnostic = Diagnostic(self.file, self.row, self.column, "", self.text)
        if not self.text:
            return []
        shown, mark = str(diagnostic).split("\n")[-2:]
        room = len(shown) - len(mark)
        return [shown, mark + "~" * min(len(self.statement) - 1, room)]


@dataclass(frozen=True, eq=False)
class SourceMap:
    """What the author calls each part of `program`."""

    name: str
    """The main file."""
    program: Program
    """The program that runs."""
    places: Mapping[Position, Place] = field(default_factory=dict, repr=False)
    """Several statements may share a place. The packer's own have none, nor has a SAVE file's."""
    long_names: Mapping[str, str] = field(default_factory=dict, repr=False)
    """The source's name for each variable that has another in `program`. A parameter is
    ``PROCEDURE.NAME``, and a hidden variable, which a tool made up, has the name ""."""
    labels: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The unpacked line that each label and procedure became, if it was translated."""
    has_own_numbers: bool = True
    """Whether the line numbers of `program` are those that the author wrote."""
    is_structured: bool = False
    """Whether the source is read by the rules of structured source."""
    unpacked: SourceMap | None = field(default=None, repr=False)
    """If `program` is packed: the map of the program that it was packed from."""
    origins: Mapping[Position, Position] = field(default_factory=dict, repr=False)
    """If it is packed: the unpacked statement that each statement came from."""
    numbers: Mapping[int, int] = field(default_factory=dict, repr=False)
    """If it is packed: the new number of each unpacked line that can still be jumped to."""

    @classmethod
    def of(cls, listing: Tokenized, name: str) -> Self:
        """The map of a listing, whose main file is `name`."""
        places = {}
        for number, source in listing.sources.items():
            for index, start in enumerate(listing.starts[number]):
                spot = source.error(start, "")
                places[number, index] = Place(spot.file, spot.line, spot.column, spot.text)
        return cls(
            name,
            listing.program,
            places,
            listing.long_names,
            listing.labels,
            has_own_numbers=not listing.free_form,
            is_structured=listing.structured,
        )

    def after(
        self,
        packed: Program,
        origins: Mapping[Position, Position],
        numbers: Mapping[int, int],
        renamed: Mapping[str, str],
    ) -> Self:
        """The map of `packed`, which was made from this map's program.

        `origins` leads from each new statement to the old one. `numbers` and `renamed` lead from
        old line numbers and names to new ones.
        """
        old_names = {new: old for old, new in renamed.items()}
        used = _used_names(self.program)
        long_names = {}
        for name in packed.names:
            old = old_names.get(name) or (name if name in used and name not in renamed else None)
            long_names[name] = "" if old is None else self.long_name(old)
        return replace(
            self,
            program=packed,
            places={new: self.places[old] for new, old in origins.items() if old in self.places},
            long_names={name: long for name, long in long_names.items() if long != name},
            has_own_numbers=False,
            unpacked=self,
            origins=origins,
            numbers=numbers,
        )

    @property
    def is_translated(self) -> bool:
        """Whether the source may have other words than `program`."""
        return self.is_structured or self.unpacked is not None

    @property
    def source_has_numbers(self) -> bool:
        """Whether the author wrote the line numbers, which packing may have changed since."""
        return (self.unpacked or self).has_own_numbers

    # Places

    @cached_property
    def files(self) -> tuple[str, ...]:
        """The main file, and then each included file that has a statement."""
        places = (self.unpacked or self).places.values()
        return tuple(dict.fromkeys([self.name, *(place.file for place in places)]))

    def place(self, line: int, index: int = 0) -> Place | None:
        """Where that statement of `program` was written, if that is known."""
        return self.places.get((line, index))

    def at(self, file: str, row: int) -> list[Position]:
        """The statements of `program` that were written in this row, in their order."""
        found = (key for key, place in self.places.items() if place[:2] == (file, row))
        return sorted(found)

    @cached_property
    def set_up(self) -> frozenset[Position]:
        """The statements that make the compiler's own strings.

        They run at the start, though they have the place of the statement that needs the string.
        """
        if before := self.unpacked:
            return frozenset(new for new, old in self.origins.items() if old in before.set_up)
        names = self.program.names
        hidden = {
            at for at, name in enumerate(names) if name[-1] == "$" and not self.long_name(name)
        }
        return frozenset(
            (line.number, index)
            for line in (self.program.lines if hidden else ())
            for index, (token, operands, _) in enumerate(split(line, self.program.dialect))
            if token in _MAKING and operands and operands[0].variable in hidden
        )

    def source_line(self, line: int, index: int = 0) -> int | None:
        """The number of the statement's line before packing. None for one of the packer's own."""
        if self.unpacked is None:
            return line
        origin = self.origins.get((line, index))
        return origin[0] if origin else None

    def describe(self, line: int, index: int = 0) -> str:
        """Words for a message: ``line 20`` if the author wrote that, or else ``game.bas:12:3``."""
        if self.has_own_numbers:
            return f"line {line}"
        before = self.source_line(line, index)
        if (place := self.place(line, index)) and not self.source_has_numbers:
            return str(place)
        return f"packed line {line}" if before is None else f"line {before}"

    # Names

    def long_name(self, name: str) -> str:
        """What the source calls this variable of `program`, or "" if it is hidden."""
        return self.long_names.get(name, name)

    @cached_property
    def program_names(self) -> Mapping[str, str]:
        """The name in `program` of each variable and label, by its name in the source."""
        return {long: name for name in self.program.names if (long := self.long_name(name))}

    def was_removed(self, long_name: str) -> bool:
        """Whether the source has this variable or label, and packing has left it out."""
        before = self.unpacked.program_names if self.unpacked else ()
        return long_name in before and long_name not in self.program_names

    @cached_property
    def constants(self) -> Mapping[int, bytes]:
        """The number that packing has put into each variable of its own, by its index."""
        found = {}
        for line in self.program.lines if self.unpacked else ():
            for index, (token, operands, _) in enumerate(split(line, self.program.dialect)):
                is_setting = token in (keywords.LET, keywords.IMPLIED_LET) and len(operands) == 3
                if is_setting and (line.number, index) not in self.origins:
                    target, value = operands[0].variable, operands[2].number
                    if target is not None and value is not None:
                        found[target] = numbers.to_bcd(value)
        return {
            at: value for at, value in found.items() if not self.long_name(self.program.names[at])
        }

    # Lines

    def program_line(self, line: int) -> int:
        """The line of `program` that begins as this line of the unpacked program does.

        Raises `ArgumentError` if packing has left no way to jump there.
        """
        if self.unpacked is None:
            return line
        if line in self.numbers:
            return self.numbers[line]
        if all(each.number != line for each in self.unpacked.program.lines):
            raise ArgumentError(f"the program has no line {line}")
        raise ArgumentError(_not_a_target(f"line {line}"))

    def label_line(self, label: str) -> int:
        """The line of `program` that one of `labels` became. Raises as `program_line`."""
        if self.unpacked and self.labels[label] not in self.numbers:
            raise ArgumentError(_not_a_target(label))
        return self.program_line(self.labels[label])

    def label_at(self, line: int) -> str | None:
        """The source's name for the label or procedure that this line of `program` begins with."""
        return self._labels_by_line.get(line)

    @cached_property
    def _labels_by_line(self) -> dict[int, str]:
        moved = self.numbers if self.unpacked else {line: line for line in self.labels.values()}
        found = {moved[line]: label for label, line in self.labels.items() if line in moved}
        return found | dict(self._defined_labels(self.program.names))

    def _defined_labels(self, names: Sequence[str]) -> Iterator[tuple[int, str]]:
        dialect = self.program.dialect
        for line in self.program.lines if dialect.has_labels else ():
            token, operands, _ = split(line, dialect)[0]
            if token in dialect.line_starters and (index := operands[0].variable) is not None:
                yield line.number, self.long_name(names[index]).removesuffix(LABEL_MARK)


def _not_a_target(what: str) -> str:
    return (
        f"packing has removed {what} or joined it to the code before it, so nothing can jump"
        " there; run this on the unpacked program"
    )


def _used_names(program: Program) -> set[str]:
    names = program.names
    statements = (each for line in program.lines for each in split(line, program.dialect))
    indexes = {operand.variable for each in statements for operand in each.operands}
    return {names[index] for index in indexes if index is not None and index < len(names)}
