import pytest
from hypothesis import given
from hypothesis import strategies as st

from atari import FormatError, executable
from atari.executable import Executable, Segment

TWO = bytes.fromhex("FFFF 0020 0120 A900  FFFF E002 E102 0020")


def test_segments_are_read_with_or_without_a_mark_between_them():
    expected = Executable((Segment(0x2000, b"\xa9\0"), Segment(0x2E0, b"\0\x20")))
    assert executable.read(TWO, "a") == executable.read(expected.to_bytes(), "a") == expected


@pytest.mark.parametrize("padding", [b"\x1a", b"\x1a" * 100, bytes(7), b"\r\n"])
def test_padding_is_left_out_and_counted(padding):
    assert executable.read(TWO + padding, "a") == (executable.read(TWO, "a").segments, len(padding))


def test_a_last_segment_may_end_in_zeros():
    assert executable.read(TWO[:8], "a") == ((Segment(0x2000, b"\xa9\0"),), 0)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"\xff\xff", "byte 2, segment 1: .* no segment"),
        (TWO[:7], r"byte 2, segment 1: .* \$2000 to \$2001 takes 2 bytes, and the file has 1 more"),
        (TWO[:12], "byte 10, segment 2: .* ends within"),
        (TWO + bytes.fromhex("0030 FF2F 60"), r"byte 16, segment 3: .* \$2FFF, is below"),
        (TWO[2:], r"byte 0: .* \$FF \$FF"),
    ],
)
def test_damage_is_named_with_its_place(data, words):
    with pytest.raises(FormatError, match=f"a.xex: {words}"):
        executable.read(data, "a.xex")


@given(st.binary(max_size=24))
def test_any_bytes_are_read_or_refused(data):
    try:
        program = executable.read(b"\xff\xff" + data, "a")
    except FormatError:
        return
    assert all(segment.data in data for segment in program.segments)
