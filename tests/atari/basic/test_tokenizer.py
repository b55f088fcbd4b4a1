import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atari import FormatError
from atari.basic import ListingError, Program, tokenize
from atari.basic import error_codes as errors
from atari.basic.dialects import revision_c as grammar


def tokens(source):
    return [line.tokens for line in tokenize(source).program.lines]


def refusal(source):
    with pytest.raises(ListingError) as caught:
        tokenize(source, "game.bas", dialect="atari")
    return caught.value


def test_an_error_shows_the_place_the_cause_and_the_text():
    assert str(refusal('10 END\n20 ?"⟦A♥⟧";(1+\n')).splitlines() == [
        "game.bas:2:15: expected an expression",
        '    20 ?"⟦A♥⟧";(1+',
        "                  ^",
    ]


def test_all_errors_come_at_once_and_survive_pickling():
    error = refusal("10 A=\n20 END\n30 ?é\nB=2\n")
    assert [(d.line, d.column) for d in error.diagnostics] == [(1, 6), (3, 5), (4, 1)]
    copy = pickle.loads(pickle.dumps(error))
    assert isinstance(copy, FormatError)
    assert (str(copy), copy.diagnostics) == (str(error), error.diagnostics)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("10 FOR I=1", "expected an operator or TO"),
        ("10 A$=1", "expected a string"),
        ("10 A=B$", "a string stands where a number is needed"),
        ("10 A=1:", "no empty ones"),
        ("10 A=1E98", "too large"),
        ("10 A=1E0", "cannot be zero"),
        ("10 POKEY=1", "the keyword POKE was taken from the name POKEY"),
        ("10 IFA=1ANDBTHEN20", "the name BTHEN20 swallowed THEN"),
        ("10 FORI=ATOB", "the name ATOB swallowed TO"),
        ("10 TO =1", "TO is a reserved word"),
        ("10 A=M (1)", "no space"),
        ("10 DIM A$", "the size follows the name"),
        ("10 READ M(1)", "READ cannot take an element"),
        ('10 INPUT "AGE";A', "no prompt"),
        ("10 A$=B$+C$", "strings are joined by"),
        ("10 DPOKE 88,0", "DPOKE is not a statement"),
        ("10 A=⟦1⟧", "inverse video"),
        ("10 IF A THEN .5 X", "expected ':' or the end of the line"),
        ("32767.5 END", "from 0 to 32767"),
        ("1E99 END", "from 0 to 32767"),
        ("RUN", "expected a line number"),
        (" \n", "empty"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    (error,) = refusal(line).diagnostics
    assert cause in error.message


def test_an_overflow_says_by_how_much_and_marks_the_statement_that_does_not_fit():
    (error,) = refusal("10 " + ":".join(["A=1"] * 23)).diagnostics
    assert "24 bytes too long" in error.message
    assert "constants cost 7 bytes each" in error.message
    assert error.column == 4 + 21 * len("A=1:")


def test_a_string_longer_than_its_length_byte_is_an_overflow():
    assert "53 bytes too long" in str(refusal(f'10 ?"{"X" * 300}"'))


def test_the_mark_stays_under_its_place_in_a_long_line():
    _, text, mark = str(refusal("10 " + "A=B:" * 40 + "%:" + "A=B:" * 20)).splitlines()
    assert text[mark.index("^")] == "%"
    assert len(text) < 100


def test_there_are_128_variables():
    lines = [f"{number} V{number}=0" for number in range(129)]
    assert len(tokenize("\n".join(lines[:128])).program.names) == 128
    assert "V128 is one variable too many" in str(refusal("\n".join(lines)))


def test_a_refused_line_uses_up_no_variables():
    lines = [f"{number} V{number}=" for number in range(200)] + ["200 A=1"]
    assert len(refusal("\n".join(lines)).diagnostics) == 200


def test_a_failed_try_leaves_its_name_behind_as_on_the_machine():
    assert tokenize("10 ?NOTE$").program.names == ("E$", "NOTE$")


def test_lines_are_sorted_replaced_and_deleted_as_on_the_machine():
    program, warnings = tokenize("30 C=1\n10 STOP\n20 B=1\n10 END\n20\n")
    assert [line.number for line in program.lines] == [10, 30]
    assert program.lines[0].tokens == tokens("10 END")[0]
    assert program.names == ("C", "B")
    assert [(w.line, w.message.split()[1]) for w in warnings] == [(4, "replaces"), (5, "deletes")]


def test_abbreviations_and_spaces_change_nothing():
    assert tokens("1GR.0:G.1") == tokens("1 GRAPHICS 0:GOTO 1")
    assert tokens("10 IF 1THENFORK=1TO3:?K:N.K") == tokens("10 IF 1 THEN FOR K=1 TO 3:? K:NEXT K")


def test_a_program_too_large_for_the_machine_warns_and_for_the_file_is_refused():
    lines = [f"{number} REM {'X' * 240}" for number in range(270)]
    (warning,) = tokenize("\n".join(lines[:160])).warnings
    assert "at most 37902" in warning.message
    assert "at most 37902" in str(refusal("\n".join(lines)))


def test_the_deepest_line_that_fits_is_accepted():
    assert len(tokens("1 A=" + "(" * 123 + "B" + ")" * 123)[0]) == 255


@pytest.mark.parametrize("opening", ["(", "-(", "A(", "NOTA(", "NOTA$(", "LEN(A$(", "SIN⟦(⟧", "1+"])
@pytest.mark.parametrize("closing", ["", ")"])
def test_deep_nesting_ends_in_one_error(opening, closing):
    assert len(refusal("1 ?" + opening * 500 + "1" + closing * 500).diagnostics) == 1


def test_a_flood_of_errors_is_cut_off():
    found = refusal("X\n" * 5000).diagnostics
    assert (len(found), found[-1].message) == (1001, "stopped after 1000 errors")


WORDS = [keyword for keyword, _ in grammar.STATEMENTS] + list(grammar.OPERATORS.values())
PIECES = [*WORDS, *["A", "B$", "C(", "1", ".", "E9", '"', " ", "\xa8", "a", ")", ","] * 8]
STATEMENTS = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


@given(st.binary() | STATEMENTS.map(lambda text: f"1 {text}\x9b".encode("latin-1")) | st.text())
def test_any_input_gives_a_program_that_loads_or_our_error(source):
    try:
        program = tokenize(source).program
    except ListingError as error:
        assert str(error).startswith("<listing>:")  # noqa: PT017
    else:
        assert Program.from_bytes(program.to_bytes()) == program


def test_error_numbers_have_meanings():
    assert errors.meaning(12) == "no such line"
    known = [*range(2, 22), *range(128, 148), *range(160, 174)]
    assert len({errors.meaning(code) for code in [*known, 99]}) == len(known) + 1
