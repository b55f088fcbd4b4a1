"""What the optimizer rewrites, what it leaves alone, and that programs still do the same."""

import re
from pathlib import Path

import pytest

from atari.basic import tokenize
from atari.basic.pack import DoesNotFit, pack
from atari.basic.source_map import SourceMap
from conformance.structured.screens import screens
from tests.atari.basic.pack.tangles import tangle

CAVE = Path(__file__).with_name("cave.bas")


def program(text, dialect=None):
    return tokenize(text.replace("|", "\n") + "\n", dialect=dialect).program


def optimized(text, dialect=None):
    return b"|".join(pack(program(text, dialect), 120, optimize=True).lines).decode()


REWRITTEN = {
    "1 ? 2*3+A;(A*B)+(C);1-3;1/8": "0?6+A;A*B+C;-2;1/8",
    '1 ? CHR$(65);"B";LEN("ABC");NOT (A<B)': '0?"AB";3;A>=B',
    "1 FOR I=A*1 TO B+0 STEP 1:NEXT I": "0F.I=A TOB:N.I",
    "1 ? 1:GOTO 3:? 4|2 ? 2|3 IF 0 THEN ? 5|4 IF 2>1 THEN ? 3": "0?1:?3",
    "1 GOSUB 5:? 2:END|5 IF A THEN ? 1|6 RETURN": "0IFA THEN?1|1?2:END",
    "1 GOSUB 5:GOSUB 5:GOSUB 6:END|5 ? 1:GOSUB 6:RETURN|6 ? 2:RETURN": (
        "0GOS.1:GOS.1:GOS.2:END|1?1|2?2:RET."
    ),
    "1 IF A>B THEN C=C+5|2 IF A=B THEN C=0|3 ? C": "0C=C+5*(A>B):C=C*(A<>B):?C",
    "1 ? 53248;53248;53248;53248": "0A=53248:?A;A;A;A",
    "10 ? 1|20 ? 2|99 STOP|100 ? 3": "99?1:?2:STOP|100?3",
}
REWRITTEN_TURBO = {
    "1 EXEC P:END|2 PROC P:? A MOD (7&3):ENDPROC": "0?A MOD3:END",
    "1 IF A>B:C=3:ELSE:C=7:ENDIF:? C DIV 2": "0C=7-4*(A>B):?C DIV2",
    "1 DO:EXIT:? 1:LOOP:? 2": "0DO:EX.:LOOP:?2",
}
LEFT_ALONE = {
    "inexact": "1 ? 1/3*3;2^2;A+1+2;99999999+.5",
    "an error": "1 ? 1/0",
    "revision C's AND": "1 ? .1 AND 2;A<>0 AND B",
    "NOT and signs": "1 ? 3+(NOT A);(NOT A)+3;(-A)^2;A-(B-C)",
    "a doubtful NOT": "1 ? NOT A+(1+1)",
    "a quote": "1 ? CHR$(34);CHR$(155)",
    "an amount that can fail": "1 IF A>0 THEN B=B+1/A|2 IF A>0 THEN B=B+C(A)|3 ? B",
    "an amount that can overflow": "1 C=C*C+2:IF A>0 THEN B=B+C*C|2 GOTO 1",
    "a random amount": "1 IF A>0 THEN B=B+RND(0)|2 ? B",
    "POP": "1 GOSUB 5:END|5 POP:RETURN",
    "TRAP": "1 TRAP 6:GOSUB 5:END|5 ? 1/A:RETURN|6 RETURN",
    "the caller's counter": "1 FOR I=1 TO 2:GOSUB 5:NEXT I:END|5 FOR I=1 TO 2:NEXT I:RETURN",
    "a routine that is run into": "1 GOSUB 5:? 1|5 ? 2:RETURN",
    "a computed jump": "1 GOTO A|2 ? 1|3 ? 2",
    "its own text": "1 ? (1+1):LIST",
}


@pytest.mark.parametrize("text", REWRITTEN)
def test_rewrites(text):
    assert optimized(text) == REWRITTEN[text]


@pytest.mark.parametrize("text", REWRITTEN_TURBO)
def test_rewrites_of_turbo_basic(text):
    assert optimized(text, "turbo") == REWRITTEN_TURBO[text]


@pytest.mark.parametrize("text", LEFT_ALONE.values(), ids=LEFT_ALONE)
def test_what_could_change_the_program_is_left_alone(text):
    assert optimized(text) == b"|".join(pack(program(text), 120).lines).decode()


def test_it_is_done_unasked_only_where_the_program_would_not_fit():
    source = program("1 ? 1+1:GOTO 2|2 ? 3")
    assert pack(source, 80, 2).lines == (b"0?1+1:G.1", b"1?3")
    tight = pack(source, 80, 1)
    assert (tight.lines, tight.notes) == ((b"0?2:?3",), ("it fits only optimized",))
    with pytest.raises(DoesNotFit):
        pack(source, 80, 1, optimize=False)


@pytest.mark.parametrize(
    ("first", "moved", "lines"),
    [("B=1", "A=B+1", 2), ("B=1", "A=C(1)", 3), ("B=1", "A=1/B", 3), ("T.9", "A=B+1", 3)],
)
def test_only_an_assignment_that_cannot_fail_moves_to_fill_a_line(first, moved, lines):
    source = program(f'1 {first}:? "ABCDEFGHIJ":? "KLMNOPQRSTUVWXYZ0123456":{moved}')
    assert len(pack(source, 26, optimize=False).lines) == 3
    assert len(pack(source, 26, optimize=True).lines) == lines


def test_origins_and_numbers_follow_the_code():
    text = "10 GOSUB 50:IF A>1 THEN B=B+1|20 READ C:GOTO 20|30 ? D|50 ? 5:RETURN|60 DATA 1"
    packed = pack(program(text), 80, optimize=True)
    assert packed.lines == (b"0?5:B=B+(A>1):D.1", b"1READC:G.1")
    assert packed.origins == {
        (0, 0): (50, 0),
        (0, 1): (10, 1),
        (0, 2): (60, 0),
        (1, 0): (20, 0),
        (1, 1): (20, 1),
    }
    assert packed.numbers == {10: 0, 20: 1}
    assert packed.notes == ("1 statement can never run and went, from line 30 on",)


def test_a_constant_does_not_take_the_name_of_a_dropped_variable():
    assert optimized("1 ? 53248;53248;53248;53248:END:A=1") == "0B=53248:?B;B;B;B:END"


def test_restore_finds_its_data_and_a_missing_line_stays_missing():
    text = "1 DATA 1|2 RESTORE 3:READ A:? A+0:GOTO 0|4 DATA 2"
    assert optimized(text) == "1RES.2:READA:?A:G.0:D.1|2D.2"


@pytest.mark.parametrize(
    ("last", "dialect", "longest"),
    [
        ("FOR I=7 TO 9", "atari", 254),
        ("READ A", "atari", 254),
        ("INPUT A", "atari", 254),
        ("PUT DPEEK(A)", "turbo", 254),
        ("PUT #6,A", "atari", 255),
    ],
)
def test_a_line_of_full_length_ends_in_nothing_that_fails_there(last, dialect, longest):
    sources = (program(f'1 ? "{"X" * n}";4;5;6|2 {last}', dialect) for n in range(196, 221))
    packed = [pack(source, 254).program.lines for source in sources]
    assert max(len(lines[0].tokens) for lines in packed if len(lines) == 1) == longest


def test_a_line_number_with_an_exponent_draws_no_warning():
    packed = pack(program(f'1 ? "{"X" * 28}"|999 STOP|1000 ? 1'), 40, optimize=True)
    assert packed.lines[-1] == b"1E3?1"
    assert not packed.warnings


def test_a_game_fits_its_category():
    assert len(pack(tokenize(CAVE.read_bytes()).program, 80, 10).lines) == 10


def test_what_to_cut_is_named_by_row_and_is_enough():
    rows = ["score = 1", "print score", 'print "THE QUICK BROWN FOX"', "poke 1,2", "poke 3,4"]

    def packed(rows):
        listing = tokenize("\n".join(rows), "game.bas")
        return pack(listing.program, 44, 1, source_map=SourceMap.of(listing, "game.bas"))

    with pytest.raises(DoesNotFit) as caught:
        packed(rows)
    assert "no characters left: at game.bas:5:1" in str(caught.value)
    row, statement = re.search(r"or just game.bas:(\d):1: (.*)", str(caught.value)).groups()
    assert rows.pop(int(row) - 1) == statement
    assert len(packed(rows).lines) == 1


def _assert_same_screens(dialect, interpreter):
    sources = [program(tangle(seed, dialect == "turbo"), dialect) for seed in range(8)]
    results = [pack(source, 120, optimize=True).program for source in sources]
    found = [
        re.sub(r"^stopped.*?(\d+).*", r"\1", each, flags=re.S)
        for each in screens(sources + results, interpreter, None)
    ]
    assert found[:8] == found[8:]
    assert len(set(found)) == 8


def test_generated_programs_do_the_same():
    _assert_same_screens("atari", None)


def test_generated_programs_do_the_same_under_turbo_basic(turbo):
    _assert_same_screens("turbo", turbo)
