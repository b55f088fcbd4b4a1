import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from atari import FormatError, Screen
from atari.picture.palette import palette
from harness.plugin import file_names as names
from harness.plugin import golden, golden_pictures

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


def every_colour(pal=False):
    picture = Image.frombytes("P", (16, 16), bytes(range(256)))
    picture.putpalette(palette(pal))
    return picture


def test_a_picture_is_compared_by_its_atari_colours_and_any_other_by_rgb():
    kept = golden_pictures.loads(golden_pictures.dumps(every_colour()), "f")
    assert golden_pictures.describe(every_colour(pal=True), kept) is None
    assert golden_pictures.describe(every_colour().convert("RGB"), kept) is None
    assert "differ" in golden_pictures.describe(every_colour(pal=True).convert("RGB"), kept)
    (spotted := every_colour()).putpixel((3, 5), 0)
    assert golden_pictures.describe(spotted, kept).startswith(
        "1 pixel differs, within x 3 to 3, y 5"
    )


def test_a_picture_whose_palette_a_tool_has_reordered_still_matches():
    file = io.BytesIO()
    every_colour().remap_palette(range(255, -1, -1)).save(file, "PNG")
    kept = golden_pictures.loads(file.getvalue(), "f")
    assert golden_pictures.describe(every_colour(), kept) is None


def test_pictures_of_two_sizes_differ():
    part = every_colour().crop((0, 0, 8, 20))
    assert golden_pictures.describe(part, every_colour()) == "it is 8x20, not 16x16"
    assert golden_pictures.difference(part, every_colour()).size == (16, 20)


def test_a_damaged_or_newer_picture_is_refused(monkeypatch):
    for data in (b"", b"text", golden_pictures.dumps(every_colour())[:900]):
        with pytest.raises(FormatError, match="f: is not a PNG"):
            golden_pictures.loads(data, "f")
    with monkeypatch.context() as patch:
        patch.setattr(golden_pictures, "VERSION", 2)
        newer = golden_pictures.dumps(every_colour())
    with pytest.raises(FormatError, match="f: is of version '2'"):
        golden_pictures.loads(newer, "f")


def test_what_is_no_screen_and_no_picture_is_refused(golden_screen):
    with pytest.raises(TypeError, match="or a picture such as"):
        golden_screen(b"PNG")
    with pytest.raises(ValueError, match="without any pixels"):
        golden_screen(every_colour().crop((0, 0, 0, 0)))
