import pytest
from hypothesis import given
from hypothesis import strategies as st

from atari.basic.numbers import from_bcd, to_bcd


@pytest.mark.parametrize(
    ("value", "digits"),
    [
        (0, "000000000000"),
        (1, "400100000000"),
        (-1, "c00100000000"),
        (0.5, "3f5000000000"),
        (255, "410255000000"),
        (9_999_999_999, "449999999999"),
        (1e-98, "0f0100000000"),
        (999_999_999 * 10**89, "709999999990"),
    ],
)
def test_a_number_and_its_bytes(value, digits):
    assert to_bcd(value).hex() == digits
    back = from_bcd(bytes.fromhex(digits))
    assert (back, type(back)) == (value, type(value))


@pytest.mark.parametrize(
    ("value", "held"),
    [(0.1 + 0.2, 0.3), (2 / 3, 0.6666666667), (20 / 3, 6.66666667), (9.999999996, 10)],
)
def test_extra_digits_are_rounded(value, held):
    assert from_bcd(to_bcd(value)) == held


@given(st.integers(-999_999_999, 999_999_999), st.integers(-90, 0))
def test_nine_digits_always_survive(digits, exponent):
    value = float(f"{digits}e{exponent}")
    assert from_bcd(to_bcd(value)) == value


@pytest.mark.parametrize("value", [1e98, 9.99999999999e97, -(10**400), 1e-99, float("nan")])
def test_a_value_out_of_range_is_refused(value):
    with pytest.raises(ValueError, match="Atari BASIC"):
        to_bcd(value)


@pytest.mark.parametrize("digits", ["40 0a 00 00 00 00", "40 01", ""])
def test_bytes_that_hold_no_number_are_refused(digits):
    with pytest.raises(ValueError, match="not an Atari number"):
        from_bcd(bytes.fromhex(digits))
