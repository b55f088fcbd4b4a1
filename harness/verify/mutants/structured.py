"""Mutants of structured source, made in the text of its files.

Its tokens are the compiler's, and need not match what was written. So the changes of `generate` are
made to the words of each statement instead, and a mutant counts if it compiles to another program.
"""

import os
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from pathlib import Path

from atari.basic import ListingError, tokenize
from atari.basic.source_map import Place
from atari.basic.statements import LABEL_MARK
from harness import programs
from harness.includes import Folder
from harness.verify.mutants.editing import FileText
from harness.verify.mutants.generate import SWAPPED, Edit, Mutant

_WORD = re.compile(
    r"""(?xi)
      (?P<string>"(?:[^"]|"")*")
    | (?P<hex>\$[0-9A-F]+)
    | (?P<small>%[0-3])
    | (?P<number>(?:\d+\.?\d*|\.\d+)(?:E[-+]?\d+)?)
    | (?P<name>@?[A-Z_]\w*\$?)
    | (?P<sign><=|>=|<>|[-+*/^<>=&!])"""
)
_LAST_CHARACTER = re.compile(r'(?:\\[0-9A-F]{2}|\{[^{}]*\}|""|[^"⟧])(?=⟧?"$)')
_DEFINITION = re.compile(r"(?i)\s*\$define\s+\w+\$?\s*=\s*")
_DATA = re.compile(r"(?i)(?:DATA\b|D\.) *")
_UNCHANGED = re.compile(r"(?i)(?:REM|PROC|NEXT)\b|R?\.|--|#|\$")
_NAMES_FIRST = ("FOR", "EXEC", "GO")
"""The name after these must match another statement's."""

Change = tuple[str, int, int, str]
"""Its kind, where the old text starts and ends in the statement, and the new text."""


class StructuredEditor:
    """The source `loaded`, whose main file holds `data` and was read in `form`."""

    def __init__(self, data: bytes, loaded: programs.Loaded, form: str | None) -> None:
        assert loaded.listing
        self._data, self._loaded, self._form = data, loaded, form
        self._folder = Path(loaded.name).parent
        inside = (name for name in loaded.listing.files if self._is_own(name))
        self.included = {name: programs.read(Path(name)) for name in inside}
        """The content of each file that it includes from its own folder."""
        source = loaded.source_map
        suffix = Path(loaded.name).suffix
        self._texts = {loaded.name: FileText(data, form)} | {
            name: FileText(content, form)
            for name, content in self.included.items()
            if name in source.files or Path(name).suffix == suffix
        }
        self.left_out = [name for name in source.files if name not in self._texts]
        """The sources outside its folder, which are not changed."""
        names = (name.rpartition(".")[2] for name in source.program_names)
        self._next_name = _rings([name for name in names if not name.endswith(LABEL_MARK)])

    def _is_own(self, name: str) -> bool:
        return Path(name).resolve().is_relative_to(self._folder.resolve())

    def mutants(self) -> Iterator[Mutant]:
        """Each is named by its file, row and statement, and its `line` is that row."""
        program = self._loaded.program
        for file in self._texts:
            short = Path(os.path.relpath(file, self._folder)).as_posix()
            for place, at in self._statements(file):
                old, definition = place.statement, _DEFINITION.match(place.text)
                lead = definition[0].lstrip() if definition else ""
                for token, (kind, start, end, new) in enumerate(_changes(old, self._next_name)):
                    name = f"{short}:{place.row}.{at + 1} {lead}{old[:start]}{new}{old[end:]}"
                    edit = Edit(file, place.row, place.column + start, end - start, new)
                    yield Mutant(name, kind, place.row, at, token, lead + old, program, edit)

    def _statements(self, file: str) -> Iterator[tuple[Place, int]]:
        """Each statement and each definition's value, with its index in its row."""
        columns: dict[int, set[int]] = {}
        for place in self._loaded.source_map.places.values():
            if place.file == file:
                columns.setdefault(place.row, set()).add(place.column)
        for row, text in enumerate(self._texts[file].rows, start=1):
            definition = _DEFINITION.match(text)
            starts = [definition.end() + 1] if definition else sorted(columns.get(row, ()))
            yield from ((Place(file, row, column, text), at) for at, column in enumerate(starts))

    def edited(self, mutant: Mutant) -> bytes | None:
        """The mutant's file, or None if that does not compile or gives the same program."""
        assert mutant.edit
        file, row, column, length, new = mutant.edit
        text, name = self._texts[file], self._loaded.name
        start = text.offset(row, column)
        data = (text.text[:start] + new + text.text[start + length :]).encode(text.encoding)
        includes = _Overlay(name, {file: data}) if Folder.of(name) else None
        main = data if file == name else self._data
        try:
            found = tokenize(
                main, name, self._form, dialect=self._loaded.dialect, includes=includes
            ).program
        except ListingError:
            return None
        return None if found.to_bytes() == self._loaded.saved else data


class _Overlay(Folder):
    """A source's folder, with other content for some files."""

    def __init__(self, source: str, contents: Mapping[str, bytes]) -> None:
        super().__init__(source)
        self._contents = contents

    def read(self, path: str, beside: str) -> tuple[str, bytes]:
        name, data = super().read(path, beside)
        return name, self._contents.get(name, data)


def _rings(names: list[str]) -> dict[str, str]:
    """For each name, the next of its kind."""
    found: dict[str, str] = {}
    for mark in ("", "$", "("):
        ring = [name for name in dict.fromkeys(names) if name[len(name.rstrip("$(")) :] == mark]
        found.update(zip(ring, ring[1:] + ring[:1], strict=True))
    return found


def _changes(text: str, next_name: Mapping[str, str]) -> Iterator[Change]:
    if data := _DATA.match(text):
        for item in re.compile("[^,]+").finditer(text, data.end()):
            new = str(int(item[0]) + 1) if item[0].isdecimal() else item[0][:-1]
            yield "data", item.start(), item.end(), new
        return
    words = [] if _UNCHANGED.match(text) else list(_WORD.finditer(text))
    first = words[0][0].upper() if words and words[0].start() == 0 else ""
    assigns = first in ("LET", "FOR") or first in next_name or f"{first}(" in next_name
    if first in _NAMES_FIRST:
        del words[1:2]
    for word in words:
        is_outside = text.count("(", 0, word.start()) == text.count(")", 0, word.start())
        if assigns and word[0] == "=" and is_outside:
            assigns = False
            continue
        kind, new = _change(word, next_name, step=-1 if first == "DIM" else 1)
        if new.upper() != word[0].upper():
            yield kind, word.start(), word.end(), new


def _change(word: re.Match[str], next_name: Mapping[str, str], step: int) -> tuple[str, str]:
    old = word[0]
    match word.lastgroup:
        case "string":
            return "string", old[0] + _LAST_CHARACTER.sub("", old[1:], count=1)
        case "hex":
            return "number", f"${(int(old[1:], 16) + step) % 0x10000:X}"
        case "small":
            return "number", f"%{(int(old[1]) + step) % 4}"
        case "number":
            return "number", str(Decimal(old) + step)
    is_array = word.string.startswith("(", word.end()) and not old.endswith("$")
    variable = next_name.get(old.upper() + ("(" if is_array else ""))
    new = variable.removesuffix("(") if variable else SWAPPED.get(old.upper(), old)
    return "variable" if variable else "operator", new.lower() if old.islower() else new
