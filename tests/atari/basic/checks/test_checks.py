import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atari import FormatError
from atari.basic import Line, Program, tokenize
from atari.basic.checks import Subject, breaches, check, tightest
from atari.basic.contest import CATEGORIES
from atari.basic.dialects import revision_c as grammar

PUR_80 = CATEGORIES["PUR-80"]


def subject(text):
    listing = tokenize(text, "t.bas")
    return Subject(listing.program, "t.bas", listing)


def kinds(findings):
    return ["warning" if finding.warning else "error" for finding in findings]


def assert_one(findings, marked, kind, words):
    """`marked` is the listing with ¦ before the place of its one finding."""
    above = marked.partition("¦")[0].split("\n")
    assert kinds(findings) == [kind]
    assert (findings[0].line, findings[0].column) == (len(above), len(above[-1]) + 1)
    assert words in findings[0].message


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("10 GOTO ¦20", "no line 20 to jump to (error 12)"),
        ('10 ? "A:B":GOS.¦99', "no line 99"),
        ("10 IF A THEN IF B THEN ¦5", "no line 5"),
        ("10 ON A GOTO 10, ¦30,10", "no line 30"),
        ("10 GO TO ¦40000", "error 7"),
        ("10 TRAP ¦500", "TRAP 40000"),
        ('10 DIM B$(1)\n20 ¦A$="X":? A$', "string A$ is never dimensioned"),
        ("10 DIM B(¦A(1))", "array A() is never"),
        ("10 DIM A$(1):A=¦A(1)", "array A() is never"),
        ("10 PRINT ¦TAB(5)", "function in Microsoft BASIC"),
        ("10 A=¦DPEEK(88)", "function in Turbo-BASIC XL"),
        ("10 ¦PRINTER=1", "PRINT ER"),
        ("10 ER=2:¦PRINTER=1:? PRINTER", "PRINT ER"),
        ("10 IF A THEN ¦LETTER=5", "LET TER"),
        ("10 ¦LETS=5:? LETS", "LET S"),
        ("10 ¦REMARKABLE=1", "REM ARKABLE"),
        ("10 ¦DATAFILE=3", "DATA FILE"),
        ("10 ¦COLOR1=2", "COLOR 1"),
        ('10 DIM DATA$(3):¦DATA$="X"\n20 ? DATA$', "DATA $"),
        ("10 DIM COLOR(3):¦COLOR(1)=2", "COLOR is read as the statement"),
        ("10 LET REM=1:¦REM=2", "REM is read as the statement"),
        ("10 GOTO ¦-5", "-5, and must be from 0 to 32767 (error 3)"),
        ("10 POKE 1536,¦806", "806, and must be from 0 to 255 (error 3)"),
        ("10 TRAP 20:TRAP 40000\n20 IF PEEK(1) THEN POKE 1,¦256", "error 3"),
        ("10 ? ¦A$\n20 DIM A$(1)", "used before its DIM"),
        ("10 DIM ¦A(1)\n20 IF PEEK(764)=43 THEN 10", "when this is reached from line 20"),
        ("10 LET NOTE=1:A=¦NOTE", "NOT E"),
    ],
)
def test_errors(marked, words):
    assert_one(check(subject(marked.replace("¦", ""))), marked, "error", words)


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ('10 ENTER "D:MORE":GOTO ¦20', "unless ENTER"),
        ('10 ENTER "D:MORE":? ¦A$', "unless ENTER"),
        ("10 TRAP ¦32767", "TRAP 40000"),
        ("10 A=¦NOTE", "NOT E"),
        ("10 B=1:C=1:A=¦BANDC", "B AND C"),
        ("10 B=1:FORI=1TO¦BSTEP2", "B STEP 2"),
        ("10 ? ¦NOT A+1", "before the +"),
        ("10 IF ¦NOT PEEK(A+1)=5 THEN 10", "before the ="),
        ("10 ? ¦NOT A=0+B", "before the ="),
        ("10 ? A¦^2+B^2", "^ differs"),
        ("10 ? ¦PEEK(43234)", "ROM"),
        ("10 ¦MOVES=1:MOVES=2", "MOVE"),
        ("10 IF A THEN 10:GOTO ¦99", "(error 12), but the statement cannot be reached"),
        ("10 GOTO 10:POKE 1,¦300", "cannot be reached"),
        ("10 IF A THEN 10:¦? 1:? 2", "cannot be reached"),
        ("10 N=N+1:IF N<9 THEN GOTO ¦LOOP", "LOOP is a variable that is never given a value"),
        ("0 GOSUB ¦DRAW", "has no labels"),
        ('¦#include "lib.bas"\n10 END', "no preprocessor"),
        ("10 TRAP 20:A=1¦/0\n20 END", "TRAP may be meant to catch"),
        ("10 ¦RUN", "--strict"),
        ("10 A=¦RND", "name of a function"),
    ],
)
def test_warnings(marked, words):
    assert_one(check(subject(marked.replace("¦", ""))), marked, "warning", words)


@pytest.mark.parametrize(
    "text",
    [
        "10 TRAP 40000:RESTORE 500:LIST 7,9:GOTO 10*A:GOTO 10.2",
        "10 FORI=1TO9:IFA=1THEN10",
        "10 LETA=5:LETTOTAL=A:PRINTTOTAL:PRINTA=5:REMB=1",
        "10 LET PRINTER=1:? PRINTER:REM ARKABLE=1",
        "10 E=1:A=NOTE",
        "10 GOSUB 20:? A$;B(1):END\n20 COM A$(1),B(2,2):RETURN",
        "10 REM=5\n20 PRINT(1)=A:IF A THEN 10:REM why\n30 IF A THEN 10:DATA 1",
        "0 IF PEEK(764)=255 THEN GOTO O",
        '10 DIM A(9):TRAP 30:OPEN #1,4,0,"D:X"\n20 GET #1,B:A(N)=B:N=N+1:GOTO 20\n30 END',
        "10 IF PEEK(764)<255 THEN ? 1/N\n20 N=N+1:GOTO 10",
        '10 DIM A$(1):V=PEEK(134):POKE V+6,99:A$(50)="X"',
        "10 DIM TAB(3):? TAB(1)",
        "10 B=1:C=1:BANDC=2:? BANDC",
        '10 ? NOT A AND B;(NOT A)+1;NOT (A+1);1+NOT A,-1;NOT "A"="B";NOT A=0;NOT A<>0 OR B',
        '10 ? "GOTO 5:2^2":DATA A$,PRINTER=1',
    ],
)
def test_sound_programs_have_no_findings(text):
    assert check(subject(text)) == []


@pytest.mark.parametrize("line", ['1?"' + "X" * 240 + '";ABCDEFGHIJKLM', "1?" + "A;" * 25])
def test_a_line_that_cannot_be_typed_is_found_in_either_form(line):
    listing = subject(line)
    for each in (listing, Subject(listing.program, "T.BAS")):
        (finding,) = check(each)
        assert finding.warning
        assert "cannot be typed in" in finding.message


def test_a_tokenized_file_has_its_places_in_the_text_of_list():
    (finding,) = check(Subject(tokenize("5END\n10?:G.7").program, "T.BAS"))
    assert str(finding).startswith("T.BAS:2:12: line 10: there is no line 7")
    assert finding.text == "10 ? :GOTO 7"


def test_a_stored_error_line():
    program = Program.from_lines([], [Line(10, bytes.fromhex("0a00 08 08 37 41a0 9b"))])
    (finding,) = check(Subject(program, "T.BAS"))
    assert not finding.warning
    assert "error 17" in finding.message


def test_every_operand_of_the_vectors_is_found_in_its_text():
    rows = (Path(__file__).parents[1] / "data/vectors.jsonl").read_text().splitlines()
    vectors = [vector for vector in map(json.loads, rows) if vector.get("tokens")]
    assert len(vectors) > 200
    for vector in vectors:
        listing = subject(vector["source"].encode("latin-1") + b"\x9b")
        # LIST loses an array's parenthesis that was typed in inverse video.
        saved = [Subject(listing.program, "T.BAS")] * ("A\xa8" not in vector["source"])
        for each in (listing, *saved):
            check(each, PUR_80)
            for site, _, word in each.words():
                text = bytes(byte & 0x7F for byte in site.source.code[word.at :]).decode()
                spelled = word.name.rstrip("(") or grammar.OPERATORS.get(word.token, "")
                assert text.startswith(spelled), vector["source"]


SAMPLE = tokenize(
    '1 DIM A$(9):OPEN #1,4,0,"D:X":POKE 842,PEEK(136):IF NOT A+1 THEN ON USR(2^B) GOTO 1,2'
).program.to_bytes()


@given(st.dictionaries(st.integers(14, len(SAMPLE) - 1), st.integers(0, 255), max_size=3))
@settings(max_examples=500)
def test_a_damaged_file_gives_findings_or_one_of_our_errors(damage):
    data = bytes(damage.get(at, byte) for at, byte in enumerate(SAMPLE))
    with suppress(FormatError):
        findings = check(Subject(Program.from_bytes(data), "T.BAS"), PUR_80)
        assert all(str(finding).startswith("T.BAS:1:") for finding in findings)


@pytest.mark.parametrize(
    ("marked", "kind", "words"),
    [
        ("1 REM " + "X" * 74 + "¦XX", "error", "82 characters, 2 more"),
        ("".join(f"{n} END\n" for n in range(10)) + "¦10 END", "error", "11 lines"),
        ("1 A=¦USR(1536)", "error", "machine code"),
        ('1 ¦RUN "D:TWO"', "error", "loading"),
        ("1 ¦CLOAD", "error", "loading"),
        ('1 ¦OPEN #1,4,0,"D:MAP"', "error", "loading"),
        ("1 DIM A$(9):¦OPEN #1,4,0,A$", "warning", "may read"),
        ("1 ¦POKE 842,13", "error", "self-changing"),
        ("1 A=¦PEEK(136)", "warning", "self-changing"),
        ("1 ¦POKE 512,0", "warning", "machine code"),
    ],
)
def test_the_contests_rules(marked, kind, words):
    program = subject(marked.replace("¦", ""))
    assert_one(breaches(program, PUR_80), marked, kind, words)
    assert check(program) == []


def test_plus_may_load_data_but_no_program():
    plus = CATEGORIES["PLUS"]
    assert breaches(subject('1 OPEN #1,4,0,"D:FONT":REM ' + "X" * 200), plus) == []
    for text in ('1 RUN "D:TWO"', "1 A=USR(1536)", "1 A=".ljust(256) + "1"):
        assert kinds(breaches(subject(text), plus)) == ["error"]


def test_a_file_with_the_wrong_type_for_a_variable_is_still_checked():
    program = tokenize("1 ? A+1:GOTO 5").program
    damaged = Program(b"A\xa8", b"\x40", program.lines)
    findings = check(Subject(Program.from_bytes(damaged.to_bytes()), "T.BAS"))
    assert "no line 5" in findings[-1].message


def test_what_the_contest_allows():
    text = '1 OPEN #1,4,0,"K:":OPEN #2,8,0,"D:HI":POKE 842,12:POKE 710,0:RUN\n2 REM ' + "X" * 74
    assert breaches(subject(text), PUR_80) == []


@pytest.mark.parametrize(
    ("width", "name"), [(80, "PUR-80"), (81, "PUR-120"), (121, "EXTREME-256"), (300, "EXTREME-256")]
)
def test_the_tightest_category(width, name):
    assert tightest(subject("1 A=".ljust(width - 1) + "1")).name == name


@pytest.mark.parametrize(
    ("last", "fails"),
    [("READ A", True), ("INPUT A", True), ("FOR I=A TO A", True), ("FOR I=A TO A STEP A", False)],
)
def test_a_statement_that_basic_reads_past_may_not_end_a_full_line(last, fails):
    reported = {}
    for padding in range(225, 245):
        with suppress(FormatError):
            padded = subject(f'1 A=LEN("{"X" * padding}"):{last}\n2 DATA 1')
            size = len(padded.program.lines[0].tokens)
            reported[size] = any("255 bytes" in finding.message for finding in check(padded))
    assert (reported[254], reported[255]) == (False, fails)
