"""What one line of a file looks like: a statement, a comment, a direct command or prose."""

import re
from functools import cached_property

from atari.basic.dialects import foreign_words
from atari.basic.dialects import revision_c as grammar
from atari.basic.parse.parser import Parser, Refused, Span
from atari.basic.statements import DATA, KEYWORDS
from atari.listing import SourceLine

COMMENT = re.compile(rb" *([;'#.]|//)")
_NUMBER = re.compile(rb" *(?:\+?(\d+))? *")
_COMMANDS = {
    KEYWORDS[word]
    for word in ("RUN", "LIST", "NEW", "SAVE", "CSAVE", "LOAD", "ENTER", "CLR", "DOS", "BYE")
}
_SYMBOLS = re.compile(
    rb"""[\w$)] ?= ?[-\w("]|"[;:]|[;:?] ?"|\w\$|[A-Z]\(|[\dA-Z)]:[A-Z?]|^[:,"?)]|^[A-Z]+ ?"|,\d+,"""
)
"""What code has, and prose has not."""


class Row:
    """A line of the file, and what it can be read as."""

    def __init__(self, line: SourceLine) -> None:
        self.line = line
        found = _NUMBER.match(line.code)
        assert found
        self.number = int(found[1][:9]) if found[1] else None
        self.start = found.end()
        self.body = line.data[self.start :]
        word = re.match(rb"[A-Za-z]*", self.body)
        self.word = word[0].decode() if word else ""

    @cached_property
    def spans(self) -> list[Span]:
        """Its statements, or none if it does not parse."""
        return _parse(without_comment(self.line, self.start), self.start)

    @property
    def is_remark(self) -> bool:
        return self.word.upper() == "REM" or self.word.startswith("REM")

    @cached_property
    def marker(self) -> bytes:
        """What makes this line a comment, if it is one."""
        if found := COMMENT.match(self.line.code):
            return found[1]
        return b"REM" if self.number is None and self.is_remark else b""

    @property
    def parses(self) -> bool:
        """Whether all of it is BASIC, with nothing taken for a comment."""
        return bool(_parse(self.line, self.start))

    @property
    def is_command(self) -> bool:
        return self.is_statement and all(span.token in _COMMANDS for span in self.spans)

    @cached_property
    def is_statement(self) -> bool:
        """It parses, and not by chance, as "Remember this", "Data files" and "Listing" do."""
        if not self.spans:
            return False
        if self.number is not None and re.match(rb"\. +[A-Z]?[a-z]", self.body):
            return False  # an item of a numbered list
        if self.word.isupper() or not self.word or self.is_remark:
            return True
        token = self.spans[0].token
        if token == DATA:
            return not re.match(rb"Data[a-z]*:? *[a-z]*( [a-z]|$)|data[a-z]{2}", self.body)
        if token == grammar.REM:
            return len(self.word) < 3
        return self.word.upper() in KEYWORDS or not re.fullmatch(rb"[A-Za-z ]+", self.body)

    @cached_property
    def is_code(self) -> bool:
        """It is a statement, or was meant as one."""
        if self.number is not None and self.word.isupper() and self.word in KEYWORDS:
            return True
        if self.is_statement or re.match(rb"[A-Za-z]\w*\$? *=", self.body):
            return True
        if len(re.findall(rb"\b[A-Za-z][a-z]+[,.]? (?=[a-z]{2})", self.unquoted)) >= 2:
            return bool(re.match(rb"(?i)(if|for) .*=", self.body))
        known = self.word.upper() in KEYWORDS or self.word.upper() in foreign_words.WORDS
        if known and self.word and not self.word.istitle():
            return True
        return bool(_SYMBOLS.search(self.body))

    @property
    def unquoted(self) -> bytes:
        return re.sub(rb'"[^"]*"?', b'""', self.body)

    def follows(self, other: "Row") -> bool:
        return self.line.line - other.line.line <= 1

    @property
    def is_open(self) -> bool:
        """Whether it ends inside a string."""
        return not self.is_raw and self.line.code.count(b'"') % 2 == 1

    @property
    def is_raw(self) -> bool:
        """Whether it ends in REM or DATA."""
        return bool(self.spans) and self.spans[-1].token in (grammar.REM, DATA)

    @property
    def ends_in_text(self) -> bool:
        """Whether anything at all could follow."""
        return self.is_raw or self.is_open


def _parse(line: SourceLine, start: int) -> list[Span]:
    try:
        return Parser(line, {}).statements(start, explained=False)
    except Refused:
        return []


def without_comment(line: SourceLine, start: int) -> SourceLine:
    """Free-form source may end a line with ``' comment``."""
    found = re.match(rb"""(?:[^"']|"[^"]*")*+(?=')""", line.code)
    if not found:
        return line
    end = max(start, len(found[0].rstrip(b" ").removesuffix(b":")))
    notes = tuple(note for note in line.notes if note.column < line.columns[end])
    cut = line._replace(data=line.data[:end], code=line.code[:end], notes=notes)
    spans = _parse(cut, start)
    return line if spans and spans[-1].token in (grammar.REM, DATA) else cut
