"""All the statements of one line, and the limits that only a whole line can break."""

from atari.basic.parse.parser import Parser, Refused, Span
from atari.basic.statements import LABEL_MARK, MAX_LINE_SIZE, Line, is_divider


def parse_statements(parser: Parser, at: int) -> list[Span]:
    """The statements from `at` to the line's end. Raises `Refused`, with the place and cause."""
    spans, failed_at = parser.statements(at)
    if failed_at is not None:
        from atari.basic.parse.explain import explain  # a correct listing need not load it

        raise Refused(*explain(parser, failed_at))
    return spans


def parse_line(parser: Parser, number: int, at: int) -> tuple[Line, tuple[int, ...]]:
    """The line whose statements begin at `at`, and the offset of each in the text.

    Raises `Refused` for a syntax error, one variable too many, or too many bytes.
    """
    stored = bytearray(number.to_bytes(2, "little") + b"\0")
    overflow: int | None = None
    spans = parse_statements(parser, at)
    if is_divider(spans[0].token, parser.dialect):
        spans[0] = spans[0]._replace(operands=b"")
    for token, operands, start, _ in spans:
        end = len(stored) + 2 + len(operands)
        if end > MAX_LINE_SIZE and overflow is None:
            overflow = start
        stored += bytes([end & 0xFF, token]) + operands

    dialect = parser.dialect
    for name, place in parser.new_names.items():
        if parser.names[name] >= dialect.max_variables:
            limit = f"{dialect.name} allows {dialect.max_variables}"
            shown = name.decode().removesuffix(LABEL_MARK)
            raise Refused(place, f"{shown} is one variable too many: {limit}")
    if overflow is not None:
        excess = len(stored) - MAX_LINE_SIZE
        unit = "bytes" if excess > 1 else "byte"
        raise Refused(
            overflow,
            f"line {number} is {excess} {unit} too long: it tokenizes to"
            f" {len(stored)}, and the limit is {MAX_LINE_SIZE}; numeric constants cost"
            " 7 bytes each, and variables 1",
        )
    stored[2] = len(stored)
    return Line(number, bytes(stored)), tuple(span.start for span in spans)
