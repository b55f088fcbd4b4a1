import pytest

from atari import atascii
from atari.basic import ListingError, tokenize

CLEAN = b'10 PRINT "Hi":REM Lower\x9b20 DATA a,B\x9b'
TEXT = '10 PRINT "Hi":REM Lower\n20 DATA a,B\n'


def first_error(source):
    with pytest.raises(ListingError) as caught:
        tokenize(source)
    return caught.value.diagnostics[0]


@pytest.mark.parametrize(
    "source",
    [
        TEXT,
        TEXT.encode(),
        TEXT.rstrip().encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("\n", "\r").encode(),
        TEXT.encode("utf-16"),
        '\n\t10\tprint\t"Hi" : rem\tLower\n  \n20 data a,B\n\n',
        CLEAN + b"\x00\x1a",
        CLEAN + b"\n",
    ],
)
def test_an_ordinary_file_gives_the_same_program_as_a_clean_one(source):
    assert tokenize(source) == tokenize(CLEAN)


def test_every_byte_that_a_string_can_hold_arrives_in_both_forms():
    for half in (bytes(range(128)), bytes(range(128, 256))):
        content = half.replace(b'"', b"").replace(b"\x9b", b"")
        line = b'10 ?"' + content + b'"'
        program = tokenize(line + b"\x9b").program
        assert content in program.lines[0].tokens
        assert tokenize(atascii.decode(line).encode()).program == program


@pytest.mark.parametrize(
    ("source", "remark"),
    [
        (b"10 REM A\n20 B\x9b", b"A\n20 B"),
        (b"10 REM \xc2\x9b", b"\xc2"),
        ("10 REM ␛".encode(), b"\x1b"),
        ("10 REM ␛\n".encode(), b"\x1b"),
        (rb"10 REM \41{CLEAR}`", rb"\41{CLEAR}`"),
        ("10 REM A␣", b"A "),
    ],
)
def test_a_file_is_not_mistaken_for_another_form(source, remark):
    (line,) = tokenize(source).program.lines
    assert line.tokens[5:-1] == remark


def test_lower_case_is_not_mended_in_atascii():
    assert "upper case" in first_error(b"10 print\x9b").message


def test_a_tab_in_a_string_is_the_ataris_with_a_warning():
    program, (warning,) = tokenize('10\t?"A\tB"')
    assert b"A\x7fB" in program.lines[0].tokens
    assert str(warning).startswith("<listing>:1:7: warning: ")


def test_an_unfinished_atascii_line_is_kept_with_a_warning():
    program, (warning,) = tokenize(CLEAN[:-1])
    assert program == tokenize(CLEAN).program
    assert "no line end" in warning.message


@pytest.mark.parametrize(
    ("source", "place", "cause"),
    [
        ('10 END\r\n20 ?"é"', (2, 6), "U+00E9"),
        ('10 ?"⟦A"', (1, 6), "not closed"),
        ('10 ?"⟦A␛⟧"', (1, 8), "CHR$(155)"),
        (b'10 END\n20 ?"\xe9"\n', (2, 6), "byte $E9 is not UTF-8"),
        ('10 ?"␛"\n'.encode() + b'20 ?"\xe9"\n', (2, 6), "byte $E9 is not UTF-8"),
        (b"\xff\xfe1\x000", (1, 2), "not UTF-16"),
        ("10 END\n20 REM " + "X" * 5000, (2, 1), "limit of 4096"),
        (b"10 REM " + b"X" * 5000 + b"\x9b", (1, 1), "limit of 4096"),
        ("10 END\n" * 200_000, (1, 1), "limit of 1 MiB"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_cannot_be_read_is_refused_at_its_place(source, place, cause):
    error = first_error(source)
    assert (error.line, error.column) == place
    assert cause in error.message


def test_a_message_does_not_pass_control_characters_on():
    assert "\x1b" not in str(first_error("10 ?\x1b[2J"))
