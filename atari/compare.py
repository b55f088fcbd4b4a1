"""Screens for people to read: one in a frame, or two side by side with their differences marked."""

from collections.abc import Container
from itertools import groupby, zip_longest

from atari import atascii
from atari.screen import Screen

_RESET, _REVERSE, _RED = "\x1b[0m", "\x1b[7m", "\x1b[1;31m"
_MOST_DETAILS = 6
"""How many differing rows are spelled out below the screens."""


def _styled(row: bytes, marked: Container[int] = ()) -> str:
    """The row with a terminal's escape codes: for inverse video, and red in `marked` columns."""

    def style_of(column: int) -> str:
        inverse = _REVERSE if row[column] >= atascii.INVERSE else ""
        return inverse + _RED if column in marked else inverse

    parts = []
    for style, columns in groupby(range(len(row)), style_of):
        text = atascii.glyphs(bytes(row[column] for column in columns))
        parts.append(style + text + _RESET if style else text)
    return "".join(parts)


def framed(screen: Screen) -> str:
    """The screen for a terminal, in a frame and with real inverse video."""
    edge = "─" * screen.width
    return "\n".join([f"┌{edge}┐", *(f"│{_styled(row)}│" for row in screen.rows), f"└{edge}┘"])


def side_by_side(left: Screen, right: Screen, titles: tuple[str, str], *, colour: bool) -> str:
    """Both screens with ``^`` under each cell that differs, then those cells spelled out."""
    widths = left.width, right.width
    lines = [f"   {titles[0]:{widths[0]}}   {titles[1]}"]
    details = []
    for number, pair in enumerate(zip_longest(left.rows, right.rows, fillvalue=b"")):
        wrong = [at for at, (one, other) in enumerate(zip_longest(*pair)) if one != other]
        rows = [row.ljust(width) for row, width in zip(pair, widths, strict=True)]
        one, other = (_styled(row, wrong) if colour else atascii.glyphs(row) for row in rows)
        lines.append(f"{number:2}|{one}| |{other}|")
        if wrong:
            marks = [
                "".join("^" if at in wrong else " " for at in range(width)) for width in widths
            ]
            lines.append(f"   {marks[0]}   {marks[1]}".rstrip())
            one, other = (atascii.decode(row[wrong[0] : wrong[-1] + 1]) for row in pair)
            details.append(
                f'row {number}, column {wrong[0]}: {titles[0]} "{one}", {titles[1]} "{other}"'
            )
    if len(details) > _MOST_DETAILS:
        details[_MOST_DETAILS:] = [f"and {len(details) - _MOST_DETAILS} more rows"]
    return "\n".join(lines + details)
