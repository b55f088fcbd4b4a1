"""Which dialect a listing or a SAVE file is read in."""

import pytest

from atari.basic import ListingError, Program, tokenize
from atari.basic.text.lister import caveats, expanded, listed
from atari.errors import ArgumentError, FormatError

LOOP = "10 REPEAT\n20 A=A+1\n30 UNTIL A=3\n"


def refusal(source, **options):
    with pytest.raises(ListingError) as caught:
        tokenize(source, **options)
    return caught.value.diagnostics


@pytest.mark.parametrize("source", ["10 PAUSED=1:? TIME", "10 DONE=1", "10 A=DPEEK(88)"])
def test_what_atari_basic_takes_stays_atari_basic(source):
    assert tokenize(source).program.dialect.key == "atari"


def test_the_dialect_settles_a_doubt():
    assert listed(tokenize("10 PAUSED=1", dialect="turbo").program) == [b"10 PAUSE D=1"]
    with pytest.raises(ArgumentError, match="'atari' or 'turbo'"):
        tokenize("10 END", dialect="fast")


def test_its_own_words_make_a_listing_and_its_save_file_turbo():
    program, warnings = tokenize(LOOP)
    assert (program.dialect.key, warnings) == ("turbo", ())
    assert Program.from_bytes(program.to_bytes()).dialect.key == "turbo"


def test_one_line_alone_gets_a_warning_since_it_may_be_a_typing_error():
    (warning,) = tokenize("10 A=1\n20 A=B&C\n").warnings
    assert warning.line == 2
    assert "because of this line alone" in warning.message


def test_a_forgotten_then_is_an_error_and_no_block():
    (error,) = refusal("10 IF A=1\n20 END")
    assert error.message == "expected an operator or THEN"


def test_a_form_that_only_turbo_takes_is_an_error_with_a_hint():
    (error,) = refusal('10 INPUT "NAME";A$')
    assert error.message.endswith("give --dialect turbo")


def test_a_typing_error_in_turbo_is_reported_alone():
    (error,) = refusal(LOOP + "40 PRITN A\n")
    assert error.line == 4
    assert error.message.endswith("the file was read as Turbo-BASIC XL")


def test_a_damaged_turbo_file_is_not_called_another_dialect():
    saved = tokenize(LOOP).program.to_bytes().replace(b"\x3d\x80\x22", b"\x3d\x22\x22")
    with pytest.raises(FormatError, match="line 30 has a form of UNTIL that Turbo-BASIC XL lacks"):
        Program.from_bytes(saved)


def test_free_form_source_starts_a_line_at_each_label_and_joins_a_block_if():
    source = "if a\n  exec hi\nendif\n#top\ngo# top\n# a remark\nproc hi\n  ? 1\nendproc\n"
    assert listed(tokenize(source).program) == [
        b"1 IF A:EXEC HI:ENDIF ",
        b"2 # TOP:GO# TOP",
        b"3 PROC HI:? 1:ENDPROC ",
    ]


def test_a_label_is_no_sign_of_a_scrambled_table():
    assert not list(caveats(tokenize("10 # TOP\n20 GO# TOP").program))


def test_the_expanded_view_indents_blocks():
    program = tokenize("10 DO:IF A:EXIT:ELSE:A=1:ENDIF:LOOP").program
    rows = [b"10 DO", b"IF A", b"EXIT", b"ELSE", b"A=1", b"ENDIF", b"LOOP"]
    indents = [0, 5, 7, 5, 7, 5, 3]
    assert expanded(program) == [b" " * n + row for n, row in zip(indents, rows, strict=True)]
    assert tokenize(b"\n".join(expanded(program))).program == program
