import pytest
from hypothesis import given
from hypothesis import strategies as st

from atari import FormatError, Screen
from harness.plugin import file_names as names
from harness.plugin import golden

EVERY = Screen(bytes(range(256)), 32)


@given(st.integers(1, 40), st.binary(max_size=200))
def test_a_file_keeps_every_cell(width, cells):
    screen = Screen(cells[: len(cells) // width * width], width)
    assert golden.loads(golden.dumps(screen), "f") == screen


def test_a_file_that_windows_has_touched_is_read():
    data = b"\xef\xbb\xbf" + golden.dumps(EVERY).replace(b"\n", b"\r\n") + b"\r\n"
    assert golden.loads(data, "f") == EVERY


def test_the_format_stays():
    screen = Screen(b"A\xc2 |\x00 ", 3)
    assert golden.dumps(screen).decode() == "pyatari screen 1, 3x2\n|A⟦B⟧ |\n||♥ |\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "f:1: does not begin"),
        ("pyatari screen 1, 0x1\n||", "f:1: does not begin"),
        ("pyatari screen 2; anything", "f:1: is of version 2"),
        ("pyatari screen 1, 2x2\n|AB|", "f: has 1 rows, not 2"),
        ("pyatari screen 1, 2x2\n\n|AB|", "f:2: is not 2 cells"),
        ("pyatari screen 1, 2x1\n.AB.", "f:2: is not 2 cells"),
        ("pyatari screen 1, 2x1\n|Aé|", "f:2:3: the Atari has no character"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(text, message):
    with pytest.raises(FormatError, match=message):
        golden.loads(text.encode(), "f")


def test_names_are_short_plain_and_distinct():
    given = ["t", "T", "t[a/b]", "t[a:b]", "t[A/b]", "..", "", "♥", "\ud800", "x" * 300, "x" * 301]
    made = [names.safe(name) for name in given]
    assert len({name.lower() for name in made}) == len(given)
    assert all(name.replace("-", "").isalnum() and len(name) < 100 for name in made)
