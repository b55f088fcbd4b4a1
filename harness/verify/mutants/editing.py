"""Writes a mutant into a listing, and leaves the rest of the file as it is.

A command may read the listing as text, so a mutant must keep its comments, spacing and notation.
The token is found by walking its statement's text beside its operands. Notations differ in how many
characters stand for one of the Atari's, and a new word can run into its neighbours. So several
edits are tried, and the first is taken that tokenizes to just the mutant.
"""

import re
from collections.abc import Iterator

from atari import atascii
from atari.basic import ListingError, Operand, Program, Statement, Tokenized, numbers, tokenize
from atari.basic.dialects import keywords, tokens
from atari.basic.parse.parser import Parser
from atari.basic.statements import split
from atari.basic.text import lister
from atari.listing.reader import declared_encoding, is_atascii
from harness.verify.mutants.generate import DATA_ITEM, Mutant

_ATASCII_LINE_END = "\x9b[\r\n]*"
_TEXT_LINE_END = "\r\r?\n|\r|\n"
_CONSTANTS = {tokens.NUMBER: numbers.CONSTANT, tokens.HEXADECIMAL: numbers.HEXADECIMAL}


class FileText:
    """A file that was read in `form`, as text whose rows and columns are those of messages."""

    def __init__(self, data: bytes, form: str | None) -> None:
        self.encoding, line_end = _encoding_and_line_end(data, form)
        self.text = data.decode(self.encoding)
        self._starts = [1 if self.text.startswith("\ufeff") else 0]
        self._starts += [found.end() for found in re.finditer(line_end, self.text)]
        self.rows = re.split(line_end, self.text[self._starts[0] :])

    def offset(self, row: int, column: int) -> int:
        return self._starts[row - 1] + column - 1


class ListingEditor:
    """The file `data`, which was read in `form` and gave `listing`."""

    def __init__(self, data: bytes, listing: Tokenized, form: str | None) -> None:
        self._listing, self._form = listing, form
        self._file = FileText(data, form)

    def place(self, mutant: Mutant) -> tuple[int, int]:
        """The line and column of the file at which the token starts."""
        return self._place(mutant.line, self._span(mutant)[0])

    def edited(self, mutant: Mutant) -> bytes | None:
        """The file with the mutant in it, or None if no edit of that one token gives it."""
        wanted = _spelled_statements(mutant.program)
        for text in self._edits(mutant):
            data = text.encode(self._file.encoding)
            try:
                found = tokenize(data, form=self._form, dialect=mutant.program.dialect).program
            except ListingError:
                continue
            if _spelled_statements(found) == wanted:
                return data
        return None

    def _edits(self, mutant: Mutant) -> Iterator[str]:
        start, end = self._span(mutant)
        changed = _statement(mutant.program, mutant)
        if mutant.kind == "string":
            old_string = _statement(self._listing.program, mutant).operands[mutant.token]
            end = start + len(_spelled(old_string, mutant.program)) - 1
            start += len(_spelled(changed.operands[mutant.token], mutant.program)) - 1
            new = b""
        elif mutant.kind == "data":
            old = _data_item(self._listing.program, mutant)
            new = changed.text[old.start() :].partition(b",")[0]
            if old[0].startswith(new):  # what stays of it keeps its notation
                start, new = start + len(new), b""
        else:
            new = _spelled(changed.operands[mutant.token], mutant.program)
        first, last = (self._offset(mutant.line, at) for at in (start, end))
        # Between two of the Atari's characters there may be more, such as the end of inverse video.
        for stop in range(last, first, -1):
            for word in (new.decode(), f" {new.decode()} "):
                yield self._file.text[:first] + word + self._file.text[stop:]

    def _span(self, mutant: Mutant) -> tuple[int, int]:
        """Where the token starts and ends in its `SourceLine`."""
        program = self._listing.program
        parser = Parser(self._listing.sources[mutant.line], {}, program.dialect)
        _, end = parser.keyword(self._listing.starts[mutant.line][mutant.statement])
        if mutant.kind == "data":
            item = _data_item(program, mutant)
            start = parser.skip_spaces(end)
            return start + item.start(), start + item.end()
        for operand in _statement(program, mutant).operands[: mutant.token + 1]:
            start = parser.skip_spaces(end)
            if pattern := _CONSTANTS.get(operand.token):
                constant = pattern.match(parser.code, start)
                assert constant
                end = constant.end()
            else:
                # A string that ends its line may lack the closing quote.
                end = min(start + len(_spelled(operand, program)), len(parser.code) - 1)
        return start, end

    def _place(self, number: int, index: int) -> tuple[int, int]:
        found = self._listing.sources[number].error(index, "")
        return found.line, found.column

    def _offset(self, number: int, index: int) -> int:
        return self._file.offset(*self._place(number, index))


def _encoding_and_line_end(data: bytes, form: str | None) -> tuple[str, str]:
    """A codec whose characters are the columns that `atari.listing` counts, and what ends lines."""
    if form == "atascii":
        return "latin-1", _ATASCII_LINE_END if atascii.EOL in data else _TEXT_LINE_END
    if encoding := declared_encoding(data):
        return encoding, _TEXT_LINE_END
    if is_atascii(data):
        return "latin-1", _ATASCII_LINE_END
    try:
        data.decode()
    except UnicodeDecodeError:
        return "latin-1", _TEXT_LINE_END
    return "utf-8", _TEXT_LINE_END


def _statement(program: Program, mutant: Mutant) -> Statement:
    line = next(line for line in program.lines if line.number == mutant.line)
    return split(line, program.dialect)[mutant.statement]


def _data_item(program: Program, mutant: Mutant) -> re.Match[bytes]:
    return list(DATA_ITEM.finditer(_statement(program, mutant).text))[mutant.token]


def _spelled(operand: Operand, program: Program) -> bytes:
    """The operand as LIST prints it, without spaces around it."""
    alone = Statement(keywords.IMPLIED_LET, (operand,))  # this keyword has no text
    return lister.text([alone], program.names, program.dialect).strip()


def _spelled_statements(program: Program) -> list[bytes]:
    """What an edit must get right. It may reorder the table of names, or free-form's own lines."""
    names, dialect = program.names, program.dialect
    return [
        lister.text([statement], names, dialect)
        for line in program.lines
        for statement in split(line, dialect)
    ]
