"""Each form in which a listing comes gives the clean listing's program, or says why not."""

import codecs
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atari import atascii, listing
from atari.basic import ListingError, Program, tokenize

LINES = [b'10 PRINT "}\xc8\xc9\xd4 \x00\x10"', b"20 DATA 1,2", b"30 GOTO 10:REM Again"]
RAW = listing.write(LINES, "atascii")
TEXT = listing.write(LINES, "unicode").decode()
PROGRAM = tokenize(RAW).program
FIRST, SECOND, THIRD = TEXT.splitlines(keepends=True)


def with_string(text):
    return f'10 PRINT "{text}"\n{SECOND}{THIRD}'


def errors(source, form=None):
    with pytest.raises(ListingError) as caught:
        tokenize(source, form=form)
    return caught.value.diagnostics


@pytest.mark.parametrize(
    "source",
    [
        TEXT.replace("\n", "  \n"),
        TEXT.replace("\n", "\r\r\n") + "\x1a",
        TEXT.replace("♥", "♥\ufe0f"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-16-be"),
        TEXT.encode("utf-32"),
        RAW.replace(b"\x9b", b"\x9b\r\n"),
        with_string("↰`H`I`T ♥♣"),
        with_string("\ue07d\ue0c8\ue0c9\ue1d4 \ue000\ue010"),
        '10 PRINT ["{clr}~HIT~ {1*heart}\\10"]\n' + SECOND + THIRD,
        f"; café\n{FIRST}' “one”\n# \\41\n{SECOND}  . three\nREM four\n{THIRD}",
        f"```basic\n{TEXT}```\n",
        "".join(f"    {line}" for line in (THIRD, FIRST, SECOND)),
    ],
)
def test_a_form_that_the_content_settles_is_read_without_a_word(source):
    assert tuple(tokenize(source)) == (PROGRAM, ())


@pytest.mark.parametrize(
    ("source", "warning"),
    [
        (with_string(r"\7D\C8\C9\D4 \00\10"), "read as the escaped form"),
        (RAW.replace(b"\x9b", b"\n"), "a host's line ends"),
        (RAW.decode("cp1252").encode(), "may have lost bytes"),
        (RAW.decode("cp1252").replace("›", "›\r\n"), "windows-1252"),
        (RAW.decode("cp1252").replace("›", "\n"), "windows-1252"),
        (RAW.decode("latin-1").encode(), "latin-1"),
        (RAW.decode("mac-roman").encode(), "mac-roman"),
        (RAW.decode("cp437").replace("\x10", "►").encode(), "cp437"),
        (TEXT.encode().decode("cp1252"), "opened as Windows-1252"),
        (TEXT.replace('"', "“", 1).replace('"', "”"), "curly quote"),
        (TEXT.replace("GOTO ", "GOTO\xa0"), "special space"),
        (TEXT + "RUN\n", "direct command"),
        ("NEW\n" + TEXT + 'SAVE "D:X"\n', "direct command"),
        (TEXT + "Have fun!\n", "join it to the line above"),
        (TEXT + "40\n", "no line 40 to delete"),
        (f"Try it, with X=1:\n```\n{TEXT}```\n40 END\n", "outside the code block"),
        (f"{FIRST}\nThen come the numbers.\n\n{SECOND}{THIRD}", "skipped text"),
    ],
)
def test_a_guess_or_a_mend_gives_the_same_program_and_a_warning(source, warning):
    program, warnings = tokenize(source)
    assert program == PROGRAM
    assert warning in warnings[0].message


@pytest.mark.parametrize(
    "prose",
    [
        "MY GAME",
        "Remember to press START",
        "Data for the game follows",
        "Listing",
        "3 remarks follow",
        "8 colors",
        "2. Print it",
        "1 player, 10 lines",
        "2023-03-01",
        "10 LINE POKER",
        "It’s my café’s game — enjoy `it`",
    ],
)
def test_prose_above_and_below_is_skipped_with_a_warning_each(prose):
    program, warnings = tokenize(f"{prose}\n\n{TEXT}\n{prose}\n")
    assert program == PROGRAM
    assert [warning.line for warning in warnings] == [1, 7]


def test_many_skipped_lines_are_summed_up():
    warnings = tokenize("Some words.\n" * 40 + TEXT).warnings
    assert len(warnings) == 5
    assert "35 more like it, up to line 40" in warnings[-1].message


@pytest.mark.parametrize(
    ("text", "form", "meant"),
    [(r"\41", "escaped", b"A"), ("{3 SPACES}", "magazine", b"   "), ("`A", "backtick", b"\xc1")],
)
def test_a_lone_escape_is_text_with_a_warning_until_from_settles_it(text, form, meant):
    source = f'10 ?"{text}"'
    program, (warning,) = tokenize(source)
    assert text.encode() in program.lines[0].tokens
    assert f"--from {form}" in warning.message
    assert tuple(tokenize(source, form="plain")) == (program, ())
    assert tokenize(source, form=form) == tokenize(b'10 ?"' + meant + b'"\x9b')


def test_a_magazines_keys_are_recognised():
    program, warnings = tokenize('10 ?"{CLEAR}{2 DOWN}A{3 SPACES}{,}"')
    assert b"}\x1d\x1dA   \x00" in program.lines[0].tokens
    assert "--from plain" in warnings[0].message


def test_a_magazines_inverse_video_and_control_keys_are_read():
    source = (
        '10 PRINT "{INV}HI{/INV}{DOWN}{LEFT}{^A}"\n20 PRINT "{DOWN}{2 ^,}{inv}{A}{/inv}{UP}{UP}"'
    )
    meant = b'10 PRINT "\xc8\xc9\x1d\x1e\x01"\x9b20 PRINT "\x1d\0\0\x81\x1c\x1c"\x9b'
    assert tokenize(source, form="magazine").program == tokenize(meant).program


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{INV}A";"B{/INV}"', "{INV} is not closed by {/INV} in its string"),
        ("{INV}A", "{INV} is not closed by {/INV} in its string"),
        ('A{/INV}"', "{/INV} has no {INV} before it"),
        ('{INV}{INV}{/INV}"', "{INV} stands inside inverse text"),
    ],
)
def test_a_magazines_inverse_video_ends_in_its_string(text, cause):
    with pytest.raises(ListingError) as raised:
        tokenize(f'10 ?"{text}', form="magazine")
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("source", "form"), [('10 ?"{INV}A{/INV}{^A}"', None), ("10 REM {INV}A{/INV}{^A}", "magazine")]
)
def test_those_tags_are_text_with_a_warning_on_their_own_or_outside_a_string(source, form):
    program, warnings = tokenize(source, form=form)
    assert b"{INV}A{/INV}{^A}" in program.lines[0].tokens
    assert warnings


def test_an_escaped_quote_does_not_end_its_string():
    assert b'\x03A"B' in tokenize(r'10 ?"A\22B"', form="escaped").program.lines[0].tokens


def test_a_view_keeps_the_byte_0a():
    raw = b'10 ?"A\nB"\x9b20 END\x9b'
    assert tokenize(raw.decode("cp1252")).program == tokenize(raw).program


def test_a_word_processors_own_encoding_is_mended():
    source = "10 ?“It’s”;5–1\r\n".encode("cp1252")
    assert tokenize(source).program == tokenize('10 ?"It\'s";5-1').program


@pytest.mark.parametrize("source", ['10 ?"A ', "10 DATA A "])
def test_trailing_blanks_that_count_are_kept_with_a_warning(source):
    program, (warning,) = tokenize(source)
    assert b"A " in program.lines[0].tokens
    assert "blanks" in warning.message


def test_a_wrap_that_looks_like_a_comment_is_pointed_out():
    (warning,) = tokenize('10 PRINT "YOUR SCORE IS NOW "\n;S\n20 END').warnings
    assert (warning.line, "wrapped" in warning.message) == (2, True)


@pytest.mark.parametrize(
    ("source", "place", "cause"),
    [
        ('10 ?"say “hi”"', (1, 10), "curly quote inside a string"),
        ('10 ?"A—B"', (1, 7), "may have been"),
        ('10 ?"A\ufffd"', (1, 7), "was lost"),
        ('10 ?["{hart}"]', (1, 7), "name of a character"),
        ("10 END›20 A=›", (1, 13), "expected an expression"),
        ("10 A=1\nB=2\n30 END", (2, 1), "number it"),
        ("10 A=1\n B=2\n30 END", (2, 2), "number it"),
        ("10 A=1\n\nprint a\n\n30 END", (3, 1), "number it"),
        ("10 A=1\n20 B=2\nEND", (3, 1), "number it"),
        ('10 ?"Press the\nbutton to go on"\n20 END', (2, 1), "wrapped"),
        ('10 END\n20 ?"Press the\nbutton to go on"', (3, 1), "wrapped"),
        ("10 DATA 1,2\n,3\n20 END", (2, 1), "wrapped"),
        ("10 a=1\n20 pritn a", (2, 10), "expected"),
        ("10 A=1\n20 PRITN A", (2, 10), "expected"),
        ("1\n" * 60_000, (50_001, 1), "limit of 50000 lines"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_has_no_single_reading_is_refused_at_its_place(source, place, cause):
    error = errors(source)[0]
    assert (error.line, error.column) == place
    assert cause in error.message


@pytest.mark.parametrize(
    ("source", "dialect"),
    [
        ("10 WHILE A\n20 ENDWHILE", "BASIC XL/XE ("),
        ("10 PMGRAPHICS 1", "Altirra BASIC ("),
        ("x=1\nif x\n  inc x\nelif y\nendif", "FastBasic ("),
    ],
)
def test_another_dialect_is_named_once(source, dialect):
    assert sum(dialect in error.message for error in errors(source)) == 1


def test_fastbasic_is_named_with_the_command_that_compiles_it():
    with pytest.raises(ListingError, match=r"like FastBasic \(.*`fastbasic 'my game.bas'`"):
        tokenize("n=1:x=2\nw.n<3:n=n+1:we.\nms.$600,8,0\n", "my game.bas")
    with pytest.raises(ListingError, match=r"like Turbo-BASIC XL \(REPEAT") as caught:
        tokenize("10 REPEAT:A=A MOD 2:UNTIL A", dialect="atari")
    assert "fastbasic" not in str(caught.value)


def test_a_typing_error_is_no_dialect():
    assert "looks like" not in errors('10 MOVES=(1:?"WEND & MOD"')[0].message


def test_each_line_and_statement_knows_its_place():
    tokenized = tokenize('; title\n20 ?"⟦A⟧":  end\n')
    source, starts = tokenized.sources[20], tokenized.starts[20]
    assert [source.error(at, "")[1:3] for at in starts] == [(2, 4), (2, 13)]


BYTES = st.lists(st.sampled_from([*range(0x9B), *range(0x9C, 256), *b'\\41{`[" '])).map(bytes)
TRICKY = st.sampled_from([rb"\41\00\00\00", b'["A"]', b"{UP}{UP}", b"`A`B`C", b"A  ", b"\xc2"])


@given(st.lists(BYTES | TRICKY, min_size=1, max_size=3), st.sampled_from(listing.NOTATIONS))
def test_what_we_write_reads_back_without_a_word(texts, notation):
    lines = [b"%d DATA X%s" % (number, text[:200]) for number, text in enumerate(texts)]
    form = "escaped" if notation == "escaped" else None
    tokenized = tokenize(listing.write(lines, notation), form=form)
    assert [source.data for source in tokenized.sources.values()] == lines
    assert tokenized.warnings == ()


PIECES = [
    *["\n", "\n10 ", "\n20 ", "\n  ", "\n5", "\r", "\t", " ", ":", '"', "'", ";", "```", "A=1"],
    *["IF A THEN ", "GOTO 10", "GOTO A", "RESTORE 15", "REM", "DATA ", "?", "RUN", "Some words"],
    *["⟦", "⟧", "♥", "␛", "`", "\\9B", "\\22", '["', '"]', "~", "{UP}", "{9*eol}", "{", "›", "¢"],
    *["“", "—", "\xa0", "\u200b", "\ue09b", "ÈÉÔ", "â™¥", "\x9b", "\x00", "²", "ELSE"],
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
ENCODINGS = st.sampled_from(["utf-8", "utf-16", "cp1252", "latin-1"])


@given(TEXTS, ENCODINGS, st.none() | st.sampled_from(listing.FORMS))
def test_any_text_in_any_form_gives_a_program_or_our_error(text, encoding, form):
    try:
        program, warnings = tokenize(text.encode(encoding, "ignore"), form=form)
    except ListingError as error:
        warnings = error.diagnostics
    else:
        assert Program.from_bytes(program.to_bytes()) == program
    assert all(str(warning).startswith("<listing>:") for warning in warnings)


@given(st.binary() | st.just(bytes(range(256))))
def test_the_codec_keeps_every_byte_in_one_piece_or_many(data):
    text = data.decode("atascii")
    assert text == "\n".join(map(atascii.decode, data.split(b"\x9b")))
    assert text.encode("atascii") == data
    assert "".join(codecs.iterdecode((bytes([byte]) for byte in data), "atascii")) == text
    assert b"".join(codecs.iterencode(text, "atascii")) == data


def test_the_codec_follows_the_error_handler():
    assert "⟦é⟧é".encode("atascii", "ignore") == b""
    assert "Aé".encode("atascii", "replace") == b"A?"
    for text in ("é", "⟦A", "⟦A\n⟧", "⟧"):
        with pytest.raises(UnicodeEncodeError):
            text.encode("atascii")


def test_a_plain_listing_loads_none_of_the_rarer_forms():
    script = "import sys, atari.basic as b; b.tokenize('10 ?\"⟦♥⟧\"\\n'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"atari.codec", "atari.listing.forms", "atari.basic.source.extract"} & set(loaded)


def test_blanks_behind_every_line_are_padding():
    clean = '10 ?"A\n20 DATA B\n30 END\n'
    assert tokenize(clean.replace("\n", "  \n")).program == tokenize(clean).program


def test_a_blank_behind_one_remark_is_kept_as_list_wrote_it():
    assert tokenize("10 REM A \n20 END\n") == tokenize(b"10 REM A \x9b20 END\x9b")
