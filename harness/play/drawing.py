"""From rows of cells to the escape sequences that change only what differs."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from atari.screen import COLUMNS, ROWS
from harness.play.view import Cell, Row

# fmt: off
LEGEND = (
    "F9 quit", "←↑↓→ stick", "Tab fire", "F2 OPTION", "F3 SELECT", "F4 START", "F5 RESET",
    "F7 BREAK", "F8 picture",
)
# fmt: on
_LEGEND_WIDTH = 2 + max(map(len, LEGEND))
_BLANK = Cell(" ")
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


def too_small(columns: int, rows: int) -> str | None:
    """What to tell someone whose terminal cannot hold the screen and the legend."""
    needed = COLUMNS if rows > ROWS else COLUMNS + _LEGEND_WIDTH
    if rows >= ROWS and columns >= needed:
        return None
    return (
        f"the terminal is {columns}x{rows}, but play needs"
        f" {COLUMNS + _LEGEND_WIDTH}x{ROWS} or {COLUMNS}x{ROWS + 1}"
    )


class LegendLayout:
    """The legend goes below the screen, or beside it where there are too few rows."""

    def __init__(self, columns: int, rows: int) -> None:
        lines: list[str] = []
        for entry in LEGEND:
            if lines and len(lines[-1]) + 2 + len(entry) <= columns:
                lines[-1] += f"  {entry}"
            else:
                lines.append(entry)
        self._beside = rows < ROWS + len(lines) and columns >= COLUMNS + _LEGEND_WIDTH
        self._legend = [plain(line) for line in (LEGEND if self._beside else lines[: rows - ROWS])]
        self.room = (
            (columns - _LEGEND_WIDTH, rows) if self._beside else (columns, rows - len(self._legend))
        )
        """The columns and rows that are left for the screen."""

    def around(self, screen: list[Row]) -> list[Row]:
        """`screen` with the legend in its place."""
        if not self._beside:
            return screen + self._legend
        edge = 2 + max(map(len, screen))
        pairs = zip_longest(screen, self._legend, fillvalue=())
        return [row + (_BLANK,) * (edge - len(row)) + entry for row, entry in pairs]


def plain(text: str) -> Row:
    """`text` in the terminal's own colours."""
    return tuple(map(Cell, text))


def changes(old: Sequence[Row], new: Sequence[Row], *, true_colour: bool) -> str:
    """What turns a terminal that shows `old` into one that shows `new`."""
    out, pen = [], None
    for y, (before, after) in enumerate(zip_longest(old, new, fillvalue=())):
        if before == after:
            continue
        cursor = None
        for x, (was, cell) in enumerate(zip_longest(before, after, fillvalue=_BLANK)):
            if was == cell:
                continue
            if cursor != x:
                out.append(f"\x1b[{y + 1};{x + 1}H")
            if pen != (cell.ink, cell.paper):
                pen = cell.ink, cell.paper
                out.append(_pen(cell.ink, cell.paper, true_colour))
            out.append(cell.glyph)
            # Terminals disagree on the width of some symbols, so we do not count on it.
            cursor = x + 1 if cell.glyph.isascii() or "─" <= cell.glyph <= "▟" else None
    return "".join(out)


@lru_cache(4096)
def _pen(ink: bytes, paper: bytes, true_colour: bool) -> str:
    """The escape sequence that selects these colours."""
    if not ink:
        return "\x1b[0m"
    if true_colour:
        return "\x1b[38;2;{};{};{};48;2;{};{};{}m".format(*ink, *paper)
    return f"\x1b[38;5;{_nearest_of_256(ink)};48;5;{_nearest_of_256(paper)}m"


@lru_cache(4096)
def _nearest_of_256(rgb: bytes) -> int:
    """The nearest of xterm's colour cube and its ramp of greys."""
    red, green, blue = (min(range(6), key=lambda n: abs(_CUBE_LEVELS[n] - part)) for part in rgb)
    grey = min(max(round((sum(rgb) / 3 - 8) / 10), 0), 23)
    shades = {
        16 + 36 * red + 6 * green + blue: (
            _CUBE_LEVELS[red],
            _CUBE_LEVELS[green],
            _CUBE_LEVELS[blue],
        ),
        232 + grey: (8 + 10 * grey,) * 3,
    }
    return min(shades, key=lambda n: sum((a - b) ** 2 for a, b in zip(shades[n], rgb, strict=True)))
