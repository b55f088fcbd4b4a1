import pytest

from harness.play.drawing import LegendLayout as Layout
from harness.play.drawing import changes, plain, too_small
from harness.play.view import Cell


def test_only_what_changed_is_drawn():
    old, new = [plain("SAME"), plain("SCORE 10")], [plain("SAME"), plain("SCORE 20")]
    assert changes(old, old, true_colour=True) == ""
    assert changes(old, new, true_colour=True) == "\x1b[2;7H\x1b[0m2"


def test_what_is_gone_is_rubbed_out():
    assert changes([plain("A"), plain("B")], [plain("A")], true_colour=True) == "\x1b[2;1H\x1b[0m "


def test_without_true_colour_the_nearest_of_256_is_used():
    cell = Cell("A", bytes([250, 5, 0]), bytes([48, 48, 48]))
    assert changes([], [(cell,)], true_colour=False) == "\x1b[1;1H\x1b[38;5;196;48;5;236mA"


@pytest.mark.parametrize(("columns", "rows"), [(52, 24), (80, 24), (40, 25), (40, 30), (200, 60)])
def test_a_full_screen_and_the_legend_fit(columns, rows):
    assert too_small(columns, rows) is None
    layout = Layout(columns, rows)
    width, height = layout.room
    shown = layout.around([plain("x" * width)] * height)
    assert width >= 40
    assert 24 <= height <= len(shown) <= rows
    assert max(map(len, shown)) <= columns
    assert any("F9 quit" in "".join(cell.glyph for cell in row) for row in shown)
