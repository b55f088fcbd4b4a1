import pytest

from atari.basic import ListingError, tokenize


def program(source):
    return tokenize(source).program


@pytest.mark.parametrize(
    ("source", "numbered"),
    [
        ("a=1\n  ? a\n", "1 A=1:?A"),
        ("' set up\na=1 ' one\nREM why\n?\"it's\" ' two\n", '1 A=1:?"it\'s"'),
        ("Poker\nRemember the rules\n\nA=1\nB=2\n\nThat is all.\nRUN", "1 A=1:B=2"),
        ("A=1\nIF A THEN B=1:C=1\nD=1", "1 A=1:IF A THEN B=1:C=1\n2 D=1"),
        ("A=1\n100\n  ?A\n  GOTO 100", "1 A=1\n100 ?A:GOTO 100"),
        ("10 A=1\n20 GOTO 10\n   REM Back", "10 A=1\n20 GOTO 10:REM Back"),
        ("10 ?1\n20 ?2\n   RUN", "10 ?1\n20 ?2:RUN"),
        ('?"OPEN\n?2', '1 ?"OPEN":?2'),
        ("DATA 1,it's\nDATA 2\nREAD A", "1 DATA 1,it's\n2 DATA 2\n3 READ A"),
        ("10 IF A THEN 11\n  A=1\n  GOTO A", "10 IF A THEN 11\n12 A=1:GOTO A"),
        ("GOTO 10\nA=1\nB=1\n10\n20 END", "1 GOTO 10:A=1:B=1\n10 REM\n20 END"),
        (":".join(["A=1"] * 22), "1 " + ":".join(["A=1"] * 21) + "\n2 A=1"),
    ],
)
def test_free_form_is_joined_where_that_is_safe_and_numbered_from_the_gaps(source, numbered):
    assert program(source) == program(numbered)


TIGHT = "1 IF A THEN 2\n  TRAP 40000\n  RESTORE 2\n  ON A+2 GOTO 1,2\n  G.2\n2 DATA 2\n"


def test_a_gap_that_is_too_small_renumbers_every_target():
    renumbered, (warning,) = tokenize(TIGHT)
    assert renumbered == program("1 IF A THEN 3\n2 TRAP 40000:RESTORE 3:ON A+2 GOTO 1,3:G.3\n3 D.2")
    assert "renumbered" in warning.message


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (TIGHT + "  GOTO A", "<listing>:7 is computed"),
        (TIGHT + "  GOTO 3", "the missing line 3"),
        ("10 DATA 1\n  DATA 2\n  RESTORE 11\n  END\n20 DATA 3", "the missing line 11"),
        ("20 A=1\n  B=1\n  C=1\n  D=1\n10 END", "must rise"),
        ("A=1\nIF A THEN " + ":".join(["A=1"] * 22), "bytes too long"),
        ('?"' + "X" * 300, "more than a line's"),
        ("A=1\nB=2\nPRITN A", "expected"),
    ],
)
def test_what_cannot_be_numbered_faithfully_is_refused(source, cause):
    with pytest.raises(ListingError, match=cause):
        tokenize(source)


def test_all_errors_come_with_their_own_lines():
    with pytest.raises(ListingError) as caught:
        tokenize("A=1\n  B=\n  C=2\n  ?é\nEND")
    assert [error[1:3] for error in caught.value.diagnostics] == [(2, 5), (4, 4)]


def test_a_joined_line_leads_back_to_the_lines_that_it_was_made_of():
    tokenized = tokenize("A=1\n\n    ? A:END\n")
    source = tokenized.sources[1]
    assert source.data == b"1 A=1:? A:END"
    assert [source.error(at, "")[1:3] for at in tokenized.starts[1]] == [(1, 1), (3, 5), (3, 9)]


def test_the_limits_of_typing_do_not_bind_the_source():
    assert tokenize("A" * 200 + "=" + "B" * 200).warnings == ()


def test_from_settles_a_program_that_is_mostly_numbered():
    source = "10 A=1\nB=2\n30 END"
    assert tokenize(source, form="free-form").program == program("10 A=1:B=2\n30 END")


def test_source_past_the_size_of_a_program_is_refused_where_it_gets_there():
    with pytest.raises(ListingError, match=r"^<listing>:264:1: .* past the limit"):
        tokenize(f'?"{"X" * 244}"\n' * 4000)
