"""Strict BASIC. Every expected value was recorded from revision C on the XL OS."""

import pytest

from harness import Atari, BasicError

STOPS = [
    ("10 POKE 1536,256", 3, 10),
    ("10 POKE 1536,255.5", 3, 10),
    ("10 POKE 1536,40000", 7, 10),
    ("10 POSITION 0,32768", 7, 10),
    ("10 ? STICK(256)", 3, 10),
    ("10 SOUND 256,0,0,0", 3, 10),
    ("10 SETCOLOR 256,0,0", 3, 10),
    ("10 ON 256 GOTO 10", 3, 10),
    ("10 DIM A(1):DIM A(1)", 9, 10),
    ("10 DIM A$(1):DIM A$(1)", 9, 10),
    ("10 DIM A$(32768)", 9, 10),
    ("10 DIM A(32767)", 9, 10),
    ("10 DIM A$(FRE(0))", 2, 10),
    ("10 DIM A(1):A(2)=1/0", 11, 10),
    ('10 A$="X"', 9, 10),
    ("10 ? A$(1)", 5, 10),
    ('10 DIM A$(5):A$="AB":? A$(2,3)', 5, 10),
    ('10 ? VAL("X")', 18, 10),
    ("10 READ A", 6, 10),
    ("10 READ A:DATA 1X", 8, 10),
    ("10 NEXT I", 13, 10),
    ("10 FOR I=1 TO 2:GOSUB 20\n20 NEXT I", 13, 20),
    ("10 FOR I=9E97 TO 9E97 STEP 9E97:NEXT I", 11, 10),
    ("10 RETURN", 16, 10),
    ("10 ON 2 GOTO -1,10", 3, 10),
    ("10 ON 3 GOSUB 10,10:RETURN", 16, 10),
    ("10 GOTO 32768", 7, 10),
    ('10 TRAP 20:GOTO 99\n20 ? PEEK(195);" ";PEEK(186):GOTO 99', 12, 20),
    ("10 TRAP 99:? 1/0", 12, 10),
    ("10 ? 9E97>-9E97", 11, 10),
    ("10 ? (-1)^0.5", 3, 10),
    ("10 ? 0^-1", 3, 10),
    ("10 ? 10^99", 11, 10),
    ("10 ? 1E-97*1E-97", 11, 10),
    ("10 ? SQR(-1)", 3, 10),
    ("10 ? LOG(0)", 3, 10),
    ("10 ? EXP(300)", 3, 10),
    ("10 ? SIN(1E9)", 3, 10),
    ("10 CLOSE #0", 20, 10),
    ("10 ? #8;1", 20, 10),
    ("10 CLOSE #256", 20, 10),
    ("10 GET #1,A", 131, 10),
    ('10 OPEN #1,4,0,"K:":? #1;1', 146, 10),
    ('10 REM\n20 LIST "K:"', 146, 10),
    ('10 REM\n20 LIST "K:",30,40:? 1/0', 11, 20),
    ("10 REM\n20 LIST 10:? 1/0", 11, 20),
    ('10 OPEN #1,8,0,"D:A":? #1;"NOT A PROGRAM AT ALL":CLOSE #1:LOAD "D:A"', 21, 10),
    ('10 OPEN #1,8,0,"D:A":? #1;"20 X=":? #1;"GOTO 20":CLOSE #1:ENTER "D:A"', 17, 20),
    ('10 OPEN #1,8,0,"D:A":CLOSE #1\n20 OPEN #7,4,0,"D:A":INPUT #7,A', 136, 20),
]

PRINTS = [
    ("10 SETCOLOR 0,0,17:? PEEK(708)", "17"),
    ('10 DIM A(10922):? "OK"', "OK"),
    ("10 DIM A(1,2):A(0,1)=7:? PEEK(PEEK(140)+256*PEEK(141)+7)", "7"),
    ('10 FOR I=1 TO 3:NEXT I:DIM A(1):? A(0);" ";A(1)', "3 1"),
    ('10 DIM A$(5):A$="ABCDE":A$(2,3)="X":? A$;:A$(2)="Y":? " ";A$', "AXCDE AY"),
    ('10 DIM A$(300):A$="X":A$(300)="X":A$(2)=A$:? LEN(A$);A$(257,259)', "300XXX"),
    ('10 ? "A"<"AB";"B">"AB";""="";"A"<>"A"', "1110"),
    ("10 READ A:CLR:READ B:? B:DATA 1,2", "1"),
    ('10 READ A,B:? PEEK(182);" ";PEEK(183):DATA 1,2', "2 10"),
    ("10 POKE 182,1:READ A:? A:DATA 1,2", "2"),
    ('10 DIM A$(9):READ A$,B:? A$;B:DATA "A,3', '"A3'),
    ("10 FOR I=3 TO 1 STEP -1:? I;:NEXT I", "321"),
    ('10 GOSUB 20:? "BACK":END\n20 FOR I=1 TO 2:RETURN', "BACK"),
    ("10 ? NOT 0+1;NOT 1=5", "20"),
    ("10 ? 0.5 AND 1", "0"),
    ('10 ? 2^3;" ";3^2;" ";INT(2^4);" ";2^8=256', "8 9 16 1"),
    ('10 X=-3:? X^3;" ";X^2', "-27 9"),
    ('10 ? 2^21;" ";2^22;" ";12^7;" ";(-7)^9', "2097152 4194303 35831770 -40353590"),
    ("10 ? 0^0", "1"),
    ('10 ? (-1)^43;" ";(-1)^45', "-1 -2"),
    ('10 ? SQR(16);" ";SQR(2)', "4 1.41421356"),
    ("10 ? LOG(1)", "0"),
    ("10 ? SIN(180)", "-0.801097143"),
    ('10 DEG:? SIN(90);" ";COS(180);" ";SIN(30)', "1 -1 0.499999999"),
    ('10 ? INT(-0.5);" ";INT(2.5);" ";SGN(-3);" ";ABS(-2)', "-1 2 -1 2"),
    ("10 ? 1234567891+1", "1234567890"),
    ('10 ? "123456789",1', "123456789           1"),
    ("10 POKE 201,3:? 1,22,3", "1  22    3"),
    ("10 ? STR$(1)=STR$(2);CHR$(1)=CHR$(2)", "11"),
    ("10 STATUS #3,A:? A", "130"),
    ("10 STATUS #257,A:? A", "130"),
    ('10 SAVE "D:A":IF NOT PEEK(1536) THEN POKE 1536,1:? "A";:RUN "D:A"\n20 ? "B"', "AB"),
    ('10 ? "A";:POKE 1536,PEEK(1536)+1:IF PEEK(1536)<4 THEN RUN', "AAAA"),
    ('10 GRAPHICS 0:DIM A$(3):A$="123":X=VAL(A$):LOCATE 9,9,X:POSITION 2,0:? A$', "23"),
    ("10 LIST", "\n10 LIST"),
    ('10 POKE 17,5:? "ON"', "ON"),
    ("10 ? PEEK(43234)", "234"),
    ('10 OPEN #1,8,0,"D:A":CLOSE #1\n20 OPEN #7,4,0,"D:A":GET #7,A:? "ON"', ""),
]

BAD_LINES = [
    "X=NOT ⟦N⟧OT 1",
    "DIM A⟦ ⟧",
    "DIM A⟦ ⟧(3)",
    "DIM ⟦L⟧EN$(3)",
    "X=⟦T⟧O+1",
    "X=SIN(1⟦ ⟧",
    "IF A ⟦T⟧HEX 1",
    "GET #1⟦,⟧A$",
    "CLOSE",
]
"""Each as it is listed, with its inverse character between brackets."""


@pytest.fixture(scope="module")
def atari():
    with Atari(strict=True) as machine:
        yield machine


def rows(atari):
    return [row.strip() for row in str(atari.screen).splitlines()]


def answer(atari, command):
    """The first row that a direct command prints."""
    atari.press("CLEAR")
    atari.enter(command)
    return rows(atari)[1]


@pytest.mark.parametrize(("program", "code", "line"), STOPS)
def test_a_program_stops_with_ataris_error(atari, program, code, line):
    with pytest.raises(BasicError) as raised:
        atari.run(program)
    assert (raised.value.code, raised.value.line) == (code, line)


@pytest.mark.parametrize(("program", "text"), PRINTS)
def test_a_program_prints_what_it_does_on_an_atari(atari, program, text):
    atari.run(program)
    printed, ready, _ = "\n".join(rows(atari)).partition("READY")
    assert (printed.rstrip(), ready) == (text, "READY")


@pytest.mark.parametrize("marked", BAD_LINES)
def test_a_bad_line_is_marked_where_revision_c_marks_it(atari, marked):
    line = marked.replace("⟦", "").replace("⟧", "").rstrip()
    atari.run(f'10 OPEN #1,8,0,"D:A":? #1;"20 {line}":CLOSE #1:ENTER "D:A"')
    assert f"20 ERROR-   {marked}" in rows(atari)


def test_small_whole_powers_are_exact(atari):
    atari.run("10 FOR B=-12 TO 12:FOR E=0 TO 6:S=S+B^E*(B+E):NEXT E:NEXT B")
    assert atari.vars["S"] == sum(b**e * (b + e) for b in range(-12, 13) for e in range(7))


def test_input_takes_several_items_from_a_line_and_asks_again_for_the_rest(atari):
    atari.run("10 DIM A$(5):INPUT A,B,C,A$")
    atari.type("1,2{ENTER}3,X,YZZZZ{ENTER}")
    assert [atari.vars[name] for name in ("A", "B", "C", "A$")] == [1, 2, 3, "X,YZZ"]


def test_an_error_in_a_command_leaves_195_and_186_alone_so_cont_still_works(atari):
    atari.run("10 STOP:A=1\n20 A=A+2")
    with pytest.raises(BasicError):
        atari.enter("? 1/0")
    assert answer(atari, '? PEEK(195);" ";PEEK(186)') == "0 10"
    atari.enter("CONT")
    assert atari.vars["A"] == 2


def test_a_return_to_a_deleted_line_is_error_15(atari):
    atari.run("10 GOSUB 20\n20 STOP")
    atari.enter("10")
    with pytest.raises(BasicError) as raised:
        atari.enter("RETURN")
    assert raised.value.code == 15


def test_altirras_own_words_are_ordinary_names(atari):
    atari.run("10 END")
    assert answer(atari, "MOVES=3:ERR=4:? MOVES+ERR+ABS (-1)") == "8"


def test_a_typed_number_may_have_a_sign_of_its_own(atari):
    atari.run("10 END")
    assert answer(atari, '? --5;" ";-+5;" ";NOT -1;" ";-(2)^2') == "5 -5 0 4"


def test_reset_keeps_the_variables_and_goes_back_to_radians(atari):
    atari.run("10 DEG:A=5")
    atari.press("RESET")
    assert answer(atari, '? A;" ";PEEK(251)') == "5 0"


@pytest.mark.parametrize("condition", ["STICK(0)=15", "STRIG(0)", "PEEK(764)=255"])
def test_polling_is_still_seen_as_waiting(atari, condition):
    atari.run(f"10 IF {condition} THEN 10")
    assert atari.state == "waiting"
