"""The debugger works out expressions on the host. BASIC itself says what they should give."""

import pytest

from harness import Atari

PROGRAM = (
    '10 DIM A(3),M(2,3),N$(9):N$="12.5 OK":X=7:Y=-2.5:A(2)=4:M(1,2)=6:M(2,1)=8:POKE 1536,9:DEG'
)
EXPRESSIONS = """\
X+Y*2-1; X/2/7; -X^2; 2^3^2; -(X-Y); 0.1+0.2=0.3; X>Y=1; NOT X+1; X=7 AND Y>0 OR X<>1; 1E20*X;
A(X-5)+M(1,2)*M(2,1); A(1.6); N$; N$(6); N$(2,3); N$<"2"; N$(1,2)="12"; LEN(N$); VAL(N$);
ASC(N$(6)); STR$(Y); CHR$(X+58); INT(Y); ABS(Y); SGN(Y); SQR(X+9); PEEK(1536); STICK(0); SIN(90)"""
TURBO_EXPRESSIONS = """\
X MOD 4; -X DIV 2; X&5!8; X EXOR 2; $FF+%2; DPEEK(1536); HEX$(X*99); FRAC(Y); TRUNC(Y);
INSTR(N$,"OK")"""


def nearly(value):
    return value if isinstance(value, str) else pytest.approx(value)


def check_against_basic(atari, text):
    expressions = [each.strip() for each in text.split(";")]
    atari.run(PROGRAM)
    ours = {each: atari.debugger.eval(each) for each in expressions}
    assert ours == {each: nearly(atari.eval(each)) for each in expressions}


@pytest.mark.parametrize("strict", [False, True])
def test_values_are_those_that_basic_gives(strict):
    with Atari(strict=strict) as atari:
        check_against_basic(atari, EXPRESSIONS)


def test_a_strings_address_is_the_one_that_the_program_sees(atari):
    atari.run("10 DIM A(3),N$(9):P=ADR(N$):INPUT X")
    assert atari.debugger.eval("ADR(N$)") == atari.vars["P"]


def test_they_are_those_of_turbo_basic(turbo):
    with Atari(turbo=turbo) as atari:
        check_against_basic(atari, f"{EXPRESSIONS};{TURBO_EXPRESSIONS}")


def test_what_has_no_value_is_refused(atari):
    atari.run(PROGRAM)
    for expression, message in {
        "X/0": "divides by zero",
        "1E90*1E90": "below 1E98",
        "N$(8)": "has 7 characters",
        "M(1,4)": r"is M\(2,3\)",
        "X,Y": "more than one",
        "X:END": "not a BASIC expression",
        "": "not a BASIC expression",
        "USR(1536)": "without running the machine",
    }.items():
        with pytest.raises(ValueError, match=message):
            atari.debugger.eval(expression)


def test_assignments_are_seen_by_basic(atari):
    atari.run(PROGRAM)
    for assignment in ("X=X+1", "M(2,1)=X/16", "N$=N$(6)"):
        atari.debugger.assign(assignment)
    assert [atari.eval(each) for each in ("X", "M(2,1)", "N$")] == [8, 0.5, "OK"]
    with pytest.raises(ValueError, match="only a whole string"):
        atari.debugger.assign('N$(1,1)="A"')
