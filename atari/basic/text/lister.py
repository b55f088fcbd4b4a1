"""A program as its dialect's LIST prints it, or spread out for reading."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise, zip_longest

from atari.atascii import EOL
from atari.basic import blocks, numbers
from atari.basic.dialects import REVISION_C, Dialect, keywords, tokens
from atari.basic.program import Program
from atari.basic.statements import LABEL_MARK, Operand, Statement, is_divider, split, with_colons

_INDENT = b"  "
_DIVIDER = b"-" * 30


@cache
def _spellings(dialect: Dialect) -> tuple[dict[int, bytes], dict[int, bytes]]:
    """What LIST prints for each statement's token, and for each operator's."""
    statements = {
        token: f"{word} ".lstrip().encode() for token, (word, _) in dialect.statements.items()
    }
    statements[keywords.ERROR] = b"ERROR-   "
    operators = {
        token: f" {word} ".encode() if token in dialect.word_operators else word.encode()
        for token, word in dialect.operators.items()
    }
    operators |= {token: word.encode() for token, word in dialect.listed_operators.items()}
    return statements, operators | dict.fromkeys(tokens.ARRAY_OPENERS, b"")


def listed(program: Program) -> list[bytes]:
    """Each line in ATASCII, without its line end."""
    names, dialect = program.names, program.dialect
    rows = [split(line, dialect) for line in program.lines]
    return [
        b"%d %b%b" % (line.number, _INDENT * depth, text(row, names, dialect))
        for line, row, depth in zip(program.lines, rows, blocks.depths(rows, dialect), strict=True)
    ]


def expanded(program: Program) -> list[bytes]:
    """One statement a line, with blocks indented. THEN keeps all that it governs beside it."""
    labels, rows = [], []
    for line in program.lines:
        for count, row in enumerate(_rows(split(line, program.dialect))):
            labels.append(b"" if count else b"%d" % line.number)
            rows.append(row)
    names, width = program.names, max(map(len, labels), default=0) + 1
    depths = blocks.depths(rows, program.dialect) if program.dialect.blocks else _loop_depths(rows)
    lines = []
    for label, depth, row in zip(labels, depths, rows, strict=True):
        code = text(row, names, program.dialect)
        if not (row[-1].token in program.dialect.text_statements and row[-1].text):
            code = code.rstrip(b" ")
        lines.append(label.ljust(width) + _INDENT * depth + code)
    return lines


def _rows(statements: list[Statement]) -> Iterator[list[Statement]]:
    for at, statement in enumerate(statements):
        if statement.is_conditional:
            yield statements[at:]
            return
        yield [statement]


def _loop_depths(rows: list[list[Statement]]) -> Iterator[int]:
    """How many loops each row is in. BASIC pairs FOR and NEXT only as it runs, so a loop is taken
    to reach to its last NEXT.
    """
    starts: dict[Operand, int] = {}
    ends: dict[tuple[int, Operand], int] = {}
    for at, row in enumerate(rows):
        for token, operands, _ in row:
            if token == keywords.FOR:
                starts[operands[0]] = at + 1
            elif token == keywords.NEXT and operands[0] in starts:
                # A NEXT that an IF governs is itself still inside the loop.
                end = at + 1 if row[0].token == keywords.IF else at
                ends[starts[operands[0]], operands[0]] = end
    steps = [0] * (len(rows) + 1)
    for (start, _), end in ends.items():
        steps[start] += 1
        steps[end] -= 1
    return accumulate(steps[:-1])


def caveats(program: Program) -> Iterator[str]:
    """What a listing of a tokenized file does not show, or will not bring back when entered."""
    names = [name.removesuffix(LABEL_MARK) for name in program.names]
    if invented := sum(a != b for a, b in zip_longest(names, program.stored_names[: len(names)])):
        yield (
            "the table of names is scrambled, as in a program that is protected from LIST:"
            f" invented {invented} of the {len(names)} names"
        )
    previous, doubles_quotes = -1, program.dialect.doubles_quotes
    for line in program.lines:
        if line.number <= previous:
            yield f"line {line.number} is stored after line {previous}, and will not enter there"
        previous = line.number
        statements = split(line, program.dialect)
        strings = b"".join(
            value for s in statements for token, value in s.operands if token == tokens.STRING
        )
        if with_colons(line) != line:
            yield f"line {line.number} has an ESC between two statements, which is shown as a colon"
        if statements[-1].token == keywords.ERROR:
            yield f"line {line.number} was stored with a syntax error"
        elif (b'"' in strings and not doubles_quotes) or EOL in strings + statements[-1].text:
            yield f"line {line.number} has a quote or line end in its text, and will not enter"
        elif len(statements) > 1 and is_divider(statements[-1].token, program.dialect):
            if statements[-1].text != _DIVIDER[2:]:
                yield f"line {line.number} has text after its --, which LIST does not show"
        elif program.dialect is REVISION_C and any(
            first.token in tokens.UNARY and second.token in tokens.UNARY
            for statement in statements
            for first, second in pairwise(statement.operands)
        ):
            yield f"line {line.number} has two of NOT, + and - in a row: revision C needs brackets"


def text(
    statements: Iterable[Statement], names: Sequence[str], dialect: Dialect = REVISION_C
) -> bytes:
    """What LIST prints after the line number."""
    words, operators = _spellings(dialect)
    parts: list[bytes] = []
    for statement in statements:
        if is_divider(statement.token, dialect):
            parts.append(_DIVIDER)
        else:
            parts += words[statement.token], statement.text
        for operand in statement.operands:
            parts.append(operators.get(operand.token) or _value(operand, names, dialect))
        parts.append(b"" if statement.leads_on else b":")
    return b"".join(parts[:-1])


def _value(operand: Operand, names: Sequence[str], dialect: Dialect) -> bytes:
    """A variable or a constant. An array's parenthesis, which has no text, comes here too."""
    if (index := operand.variable) is not None:
        return names[index].removesuffix(LABEL_MARK).encode()
    if operand.token == tokens.HEXADECIMAL:
        value = int(numbers.from_bcd(operand.value))
        return b"$%02X" % value if value < 0x100 else b"$%04X" % value
    if operand.token == tokens.NUMBER:
        return numbers.listed(operand.value).encode()
    if operand.token == tokens.STRING:
        return quoted(operand.value, dialect)
    return b""


def quoted(text: bytes, dialect: Dialect) -> bytes:
    """A string constant that holds `text`."""
    return b'"%b"' % (text.replace(b'"', b'""') if dialect.doubles_quotes else text)
