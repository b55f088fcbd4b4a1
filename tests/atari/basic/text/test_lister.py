"""LIST and the shortest spelling, against lines and files recorded from revision C."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from atari.basic import Line, Program, numbers, tokenize
from atari.basic.statements import split
from atari.basic.text.lister import expanded, listed
from atari.basic.text.short import shortest, spell

DATA = Path(__file__).parents[1] / "data"
VECTORS = [json.loads(line) for line in (DATA / "vectors.jsonl").read_text().splitlines()]


def recorded():
    for vector in VECTORS:
        if "tokens" in vector:
            tokens = bytes.fromhex(vector["tokens"])
            line = Line(int.from_bytes(tokens[:2], "little"), tokens)
            yield vector, Program.from_lines([name.encode() for name in vector["names"]], [line])


def test_every_line_lists_as_revision_c_listed_it():
    for vector, program in recorded():
        assert listed(program) == [vector["listed"].encode("latin-1")]


def test_every_lines_short_form_enters_the_same():
    for _, program in recorded():
        (short,) = shortest(program)
        again = tokenize(short + b"\x9b").program
        assert (again.lines, again.names) == (program.lines, program.names)


@pytest.mark.parametrize("name", ["PRIMES", "SPIRAL", "WORDS"])
@pytest.mark.parametrize("basic", ["revc", "altirra"])
def test_a_saved_file_lists_as_its_basic_listed_it(name, basic):
    program = Program.from_bytes((DATA / f"saves/{name}.{basic}.BAS").read_bytes())
    assert listed(program) == (DATA / f"saves/{name}.{basic}.LST").read_bytes().split(b"\x9b")[:-1]


@pytest.mark.parametrize(
    ("source", "short"),
    [
        ('1000 PRINT "A";0.5;0.001;0.0001;120000:? "B"', '1E3PR."A";.5;.001;1E-4;12E4:?"B'),
        ('10 ? "A "', '10?"A "'),
        ("10 FOR I = A TO B(1) STEP 2", "10F.I=A TOB(1)STEP2"),
        ("10 IF A$ = B$ AND NOT C THEN GOSUB 100", "10IFA$=B$ANDNOTC THENGOS.100"),
        ("10 REM 5", "10 .5"),
        ("1000 REM 5", "1E3.5"),
        ("10 IF 1 THEN REM 5", "10IF1THENR.5"),
        ("10 IF 1 THEN REM A", "10IF1THEN.A"),
        ("10 E1 = 1", "10 E1=1"),
        ("10 E = --1", "10E=--1"),
        ("10 LET A = 1 : GO TO 10 : POKE 1, 2", "10LETA=1:GO .10:POKE1,2"),
    ],
)
def test_shortest(source, short):
    program = tokenize(source).program
    assert shortest(program) == [short.encode()]
    assert tokenize(short).program == program


def test_a_name_that_starts_with_a_keyword_gets_a_let():
    (line,) = tokenize("10 A=1").program.lines
    assert spell(10, split(line), ["PRINTER"]) == b"10LETPRINTER=1"


@given(st.integers(1, 999_999_999), st.integers(-98, 89))
def test_a_constant_survives_both_spellings(digits, power):
    def read(text):
        return numbers.from_constant(numbers.CONSTANT.fullmatch(text.encode()))

    typed = f"{digits}E{power}" if power else str(digits)
    value = read(typed)
    assert read(numbers.listed(value)) == read(numbers.shortest(value)) == value
    assert len(numbers.shortest(value)) <= len(typed)


def test_expanding_indents_loops_and_keeps_an_if_whole():
    source = """5 FOR I=1 TO 2:FOR J=1 TO 2:IF J THEN ? :NEXT J
    10 IF I THEN NEXT I:END
    100 NEXT I:FOR K=1 TO 2:NEXT L:END:DATA A:B"""
    assert b"\n".join(expanded(tokenize(source).program)).decode().splitlines() == [
        "5   FOR I=1 TO 2",
        "      FOR J=1 TO 2",
        "        IF J THEN ? :NEXT J",
        "10    IF I THEN NEXT I:END",
        "100 NEXT I",
        "    FOR K=1 TO 2",
        "    NEXT L",
        "    END",
        "    DATA A:B",
    ]
