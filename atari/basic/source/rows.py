"""What one line of a file, a row, can be read as: a statement, a comment, a command or prose.

The parser alone cannot tell. "Remember this" parses, as a REM, and a statement with a typing error
does not. So a row is also judged by how it looks: its case, its first word and its punctuation.
"""

import re
from functools import cached_property

from atari.basic.dialects import Dialect, foreign_words, keywords
from atari.basic.parse.parser import Parser, Span
from atari.listing import SourceLine

_COMMENT = re.compile(rb" *([;'#.]|//)")
_LABEL = re.compile(rb" *# *[A-Z_]\w* *(?:$|[:'])")
_NUMBER = re.compile(rb" *(?:\+?(\d+))? *")
_COMMANDS = {"RUN", "LIST", "NEW", "SAVE", "CSAVE", "LOAD", "ENTER", "CLR", "DOS", "BYE"}
"""What people type after a listing or before it."""
_SYMBOLS = re.compile(
    rb"""[\w$)] ?= ?[-\w("]|"[;:]|[;:?] ?"|\w\$|[A-Z]\(|[\dA-Z)]:[A-Z?]|^[:,"?)]|^[A-Z]+ ?"|,\d+,"""
)
"""What code has, and prose has not."""


class Row:
    """A line of the file, and what it can be read as."""

    def __init__(self, line: SourceLine, dialect: Dialect) -> None:
        self.line, self.dialect = line, dialect
        found = _NUMBER.match(line.code)
        assert found
        self.number = int(found[1][:9]) if found[1] else None
        self.start = found.end()
        """The offset of what follows the line number."""
        self.body = line.data[self.start :]
        first_word = re.match(rb"[A-Za-z]*", self.body)
        self.first_word = first_word[0].decode() if first_word else ""

    @cached_property
    def spans(self) -> list[Span]:
        """Its statements, or none if it does not parse."""
        return _parse(
            without_comment(self.line, self.start, self.dialect), self.start, self.dialect
        )

    @property
    def is_remark(self) -> bool:
        return self.first_word.upper() == "REM" or self.first_word.startswith("REM")

    @cached_property
    def comment_marker(self) -> bytes:
        """What makes this line a comment, if it is one."""
        if marker := comment_start(self.line, self.dialect):
            return marker
        return b"REM" if self.number is None and self.is_remark else b""

    @property
    def parses(self) -> bool:
        """Whether all of it is BASIC, with nothing taken for a comment."""
        return bool(_parse(self.line, self.start, self.dialect))

    @property
    def is_command(self) -> bool:
        """Whether it is a direct command, such as RUN or LIST."""
        words = (self.dialect.keyword(span.token) for span in self.spans)
        return self.is_statement and all(word in _COMMANDS for word in words)

    @cached_property
    def is_statement(self) -> bool:
        """Whether it parses, and not just by chance, as "Remember this" and "Data files" do."""
        if not self.spans:
            return False
        if self.number is not None and re.match(rb"\. +[A-Z]?[a-z]", self.body):
            return False  # an item of a numbered list
        if self.first_word.isupper() or not self.first_word or self.is_remark:
            return True
        token = self.spans[0].token
        if token == keywords.DATA:
            return not re.match(rb"Data[a-z]*:? *[a-z]*( [a-z]|$)|data[a-z]{2}", self.body)
        if token == keywords.REM:
            return len(self.first_word) < 3
        return self._starts_with_keyword or not re.fullmatch(rb"[A-Za-z ]+", self.body)

    @cached_property
    def is_code(self) -> bool:
        """Whether it is a statement, or was meant as one."""
        if self.number is not None and self.first_word.isupper() and self._starts_with_keyword:
            return True
        if self.is_statement or re.match(rb"[A-Za-z]\w*\$? *=", self.body):
            return True
        if len(re.findall(rb"\b[A-Za-z][a-z]+[,.]? (?=[a-z]{2})", self.unquoted)) >= 2:
            return bool(re.match(rb"(?i)(if|for) .*=", self.body))
        known = self._starts_with_keyword or self.first_word.upper() in foreign_words.WORDS
        if known and not self.first_word.istitle():
            return True
        return bool(_SYMBOLS.search(self.body))

    @property
    def _starts_with_keyword(self) -> bool:
        return self.first_word.upper() in self.dialect.all_keywords()

    @property
    def unquoted(self) -> bytes:
        """What follows the line number, with its strings emptied."""
        return re.sub(rb'"[^"]*"?', b'""', self.body)

    def follows(self, other: "Row") -> bool:
        """Whether no blank line stands between `other` and this."""
        return self.line.line - other.line.line <= 1

    @property
    def ends_in_string(self) -> bool:
        """Whether it ends inside a string."""
        return not self.ends_in_rem_or_data and self.line.code.count(b'"') % 2 == 1

    @property
    def ends_in_rem_or_data(self) -> bool:
        """Whether it ends in REM or DATA."""
        return bool(self.spans) and self.spans[-1].token in self.dialect.text_statements

    @property
    def ends_in_text(self) -> bool:
        """Whether it ends inside a string, a remark or data, so that any text could follow."""
        return self.ends_in_rem_or_data or self.ends_in_string


def comment_start(line: SourceLine, dialect: Dialect) -> bytes:
    """The symbol that makes a whole line a comment, if any. ``#`` may start a label instead."""
    found = _COMMENT.match(line.code)
    if not found or (dialect.has_labels and _LABEL.match(line.code)):
        return b""
    return found[1]


def _parse(line: SourceLine, start: int, dialect: Dialect) -> list[Span]:
    spans, failed_at = Parser(line, {}, dialect).statements(start)
    return spans if failed_at is None else []


def without_comment(line: SourceLine, start: int, dialect: Dialect) -> SourceLine:
    """The line without the ``' comment`` that it may end in, in free-form source."""
    found = re.match(rb"""(?:[^"']|"[^"]*")*+(?=')""", line.code)
    if not found:
        return line
    end = max(start, len(found[0].rstrip(b" ").removesuffix(b":")))
    notes = tuple(note for note in line.notes if note.column < line.columns[end])
    cut = line._replace(data=line.data[:end], code=line.code[:end], notes=notes)
    spans = _parse(cut, start, dialect)
    return line if spans and spans[-1].token in dialect.text_statements else cut
