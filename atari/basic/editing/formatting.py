"""Lays a source out evenly, and changes nothing else.

Keywords are spelled out. A numbered listing is spaced as LIST does it. Free-form source keeps its
case and the blanks inside its expressions, and has its blocks indented. Constants, remarks and data
keep their spelling, and a line with an error stays as it is.

Blanks can matter, in a crunched line as in the question whether a file is free-form. So the result
is read again. A line that then has other words is put back, and the whole must build as before.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from atari.basic import blocks, contest
from atari.basic.contest import ContestCategory
from atari.basic.dialects import tokens, turbo_tokens
from atari.basic.editing import nesting
from atari.basic.editing.edits import Edit, EditRefused, applied, readings
from atari.basic.editing.scanned import Extent, Position, ScannedLine, ScannedSource
from atari.basic.editing.words import Kind, ScannedStatement, Word
from atari.basic.tokenized import Tokenized
from atari.listing import Diagnostic

_SPELLED_WITH_LETTERS = Kind.KEYWORD, Kind.CONNECTIVE, Kind.FUNCTION
_ASSIGNMENTS = tokens.ASSIGN, tokens.STRING_ASSIGN
_LISTED_INDENT = "  "
_CODES_OF_MISREAD_NAMES = "keyword-in-name", "swallowed-word"

_Rows = dict[int, str]
"""The new text of some of a file's rows."""


def format_file(
    source: ScannedSource,
    file: str,
    indent: str = "  ",
    category: ContestCategory | None = None,
    findings: Iterable[Diagnostic] = (),
) -> list[Edit]:
    """The edits that format one file of a source. Raises `EditRefused` if none would be safe.

    `indent` is for one level of free-form source. No line of a numbered listing may grow past the
    width of `category`, or if there is none and it has up to ten lines, past that of any.
    `findings` are those of `check` in this file: ``PRINTER=1`` is not to become ``PRINT ER=1``.
    """
    suspect = {finding.line - 1 for finding in findings if finding.code in _CODES_OF_MISREAD_NAMES}
    for step in (indent, None):
        if source.is_free_form:
            rows = _free_form_rows(source, file, step)
        else:
            rows = _numbered_rows(source, category, suspect)
        edits = [
            edit for edit in _edits(source, file, rows) if edit.extent.start.row not in suspect
        ]
        after = applied(source, edits)
        if misread := _misread_rows(source, after, file):
            edits = [edit for edit in edits if edit.extent.start.row not in misread]
            after = applied(source, edits)
        if not edits or _is_the_same(source, after):
            return edits
    raise EditRefused("with other blanks, this file would be read as another program")


def lower_case_prevails(source: ScannedSource, file: str) -> bool:
    """Whether most of the lines of a file that have keywords start them with a small letter."""
    votes: Counter[bool] = Counter()
    for line in source.lines_of(file):
        firsts = (
            line.source.data[word.start : word.start + 1]
            for word in line.words
            if word.kind in _SPELLED_WITH_LETTERS
        )
        if first := next(filter(bytes.isalpha, firsts), None):
            votes[first.islower()] += 1
    return votes[True] > votes[False]


def _edits(source: ScannedSource, file: str, rows: _Rows) -> list[Edit]:
    old = source.rows.get(file, [])
    return [
        Edit(Extent(file, Position(row, 0), Position(row, len(old[row]))), text)
        for row, text in rows.items()
        if text != old[row]
    ]


def _misread_rows(before: ScannedSource, after: ScannedSource, file: str) -> set[int]:
    pairs = zip(before.lines, readings(before), readings(after), strict=False)
    misread = (line.source for line, old, new in pairs if old != new)
    return {line.line - 1 for line in misread if line.file == file}


def _is_the_same(before: ScannedSource, after: ScannedSource) -> bool:
    if before.is_free_form != after.is_free_form or readings(before) != readings(after):
        return False
    if not isinstance(before.built, Tokenized):
        return True
    return isinstance(after.built, Tokenized) and before.built.program == after.built.program


def _numbered_rows(
    source: ScannedSource, category: ContestCategory | None, suspect: set[int]
) -> _Rows:
    """Raises `EditRefused` if an entry to the contest would lose its category."""
    lines = [line for line in source.lines if line.number and line.statements]
    statements = ([each.statement for each in line.statements] for line in lines)
    categories = list(contest.CATEGORIES.values()) if len(lines) <= contest.LINES else []
    rows = {}
    for line, depth in zip(lines, blocks.depths(statements, source.dialect), strict=True):
        row = line.source.line - 1
        if not line.number or row in suspect or not _can_be_formatted(source, line):
            continue
        text = f"{line.number.value} {_LISTED_INDENT * depth}{_code(line, False, False)}"
        old = len(line.source.data)
        new = old + len(text) - line.source.columns[-1] + 1
        for name, width, _ in [category] if category else categories:
            if old <= width < new:
                reason = f"spelled out, this line has {new} characters, and {name} allows {width}"
                raise EditRefused(reason, source.whole_extent(line))
        if not old <= source.dialect.max_typed_length < new:
            rows[row] = text
    return rows


def _free_form_rows(source: ScannedSource, file: str, indent: str | None) -> _Rows:
    """With no `indent`, or with a block that is not closed, each line keeps its own."""
    lines, is_lower = source.lines_of(file), lower_case_prevails(source, file)
    depths = nesting.depths(lines) if indent is not None else None
    # Statements stand to the right of all numbers, or they would be taken for lines that lost one.
    margin = max((len(f"{line.number.value} ") for line in lines if line.number), default=0)
    rows = {}
    for at, line in enumerate(lines):
        text, row = line.source.text, line.source.line - 1
        is_comment = line.comment == 0 and text.lstrip(" \t").startswith("'")
        if not (line.is_code or is_comment) or not _can_be_formatted(source, line):
            continue
        number = f"{line.number.value} " if line.number else ""
        if depths is None or indent is None:
            first = line.statements[0].words[0].start if line.statements else 0
            lead = text[: line.source.columns[first] - 1]
        else:
            lead = number.ljust(margin) + indent * depths[at]
        if line.statements:
            rows[row] = lead + _code(line, True, is_lower)
        elif is_comment and depths and (depths[at] or text[0] != "'"):
            rows[row] = lead + text.lstrip(" \t")
    return rows


def _can_be_formatted(source: ScannedSource, line: ScannedLine) -> bool:
    """Whether it is a whole row, and has nothing between its words but blanks and colons."""
    rows, row = source.rows.get(line.source.file, []), line.source.line - 1
    if line.is_broken or rows[row : row + 1] != [line.source.text]:
        return False
    slices = [slice(0, 0), *map(line.slice_of, line.words)]
    gaps = (line.source.text[one.stop : other.start] for one, other in pairwise(slices))
    return not any(gap.strip(" \t:") for gap in gaps)


def _code(line: ScannedLine, is_free_form: bool, is_lower: bool) -> str:
    """The line from its first statement on."""
    parts: list[str] = []
    colon = " : " if is_free_form else ":"
    for each in line.statements:
        parts += _statement(line, each, is_free_form, is_lower)
        if each.statement.leads_on:
            parts.append(" ")
        else:  # LIST has a blank after every keyword
            parts.append(colon if each.operands or is_free_form else " :")
    rest = line.source.text[line.source.columns[line.words[-1].end] - 1 :]
    return "".join(parts[:-1]) + (rest if line.comment is not None else "")


def _statement(
    line: ScannedLine, scanned: ScannedStatement, is_free_form: bool, is_lower: bool
) -> Iterator[str]:
    operands = zip(scanned.operands, scanned.statement.operands, strict=False)
    assigns = {word for word, operand in operands if operand.token in _ASSIGNMENTS}
    previous = None
    for word in scanned.words:
        if previous is None:
            pass
        elif word.kind in (Kind.REMARK, Kind.DATA) and line.text_of(previous)[-1] != ".":
            yield " " * (word.start - previous.end)  # REMAIN=1 must go on looking wrong
        else:
            is_wished = is_free_form and (previous.end < word.start or {previous, word} & assigns)
            yield " " if is_wished or _needs_blank(previous, word, scanned, is_free_form) else ""
        yield _spelled(line, word, is_free_form, is_lower)
        previous = word


def _needs_blank(previous: Word, word: Word, scanned: ScannedStatement, is_free_form: bool) -> bool:
    if previous.kind is Kind.KEYWORD:
        return not (is_free_form and scanned.token == turbo_tokens.LABEL)
    if word.name == "NOT" and previous.kind is Kind.SIGN:
        return False
    return Kind.CONNECTIVE in (previous.kind, word.kind)


def _spelled(line: ScannedLine, word: Word, is_free_form: bool, is_lower: bool) -> str:
    typed = line.text_of(word)
    if word.kind in _SPELLED_WITH_LETTERS:
        return word.name.lower() if is_lower else word.name
    if word.kind in (Kind.NAME, Kind.NUMBER) and not is_free_form:
        return typed.upper()
    return typed
