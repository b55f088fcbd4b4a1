"""`check` for Turbo-BASIC XL. In a program, | separates lines and ¦ marks a finding's place."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atari.basic import tokenize
from atari.basic.checks import Subject, breaches, check, flow, tightest
from atari.basic.contest import CATEGORIES
from atari.listing import ListingError
from harness import Atari, BasicError

_RECORDED = (Path(__file__).parents[1] / "data/turbo_runs.tsv").read_text("utf-8")
RUNS = [row.split("\t") for row in _RECORDED.splitlines()[1:]]
"""How short programs ended in version 1.5 on Atari's OS."""

FULL_IF = f'10 A=LEN("{"A" * 238}"):¦IF %1|20 ENDIF'
FULL_FOR = f'10 A=LEN("{"A" * 234}"):¦FOR I=%1 TO %3|2000 N=N+1:NEXT I'


def subject(text, dialect="turbo"):
    listing = tokenize(text.replace("¦", "").replace("|", "\n"), "t.bas", dialect=dialect)
    return Subject(listing.program, "t.bas", listing)


def findings(text):
    return [finding for finding in check(subject(text)) if "be typed" not in finding.message]


def predicted(text):
    return {
        f"error {code} at line {found[1]}"
        for finding in findings(text)
        if not finding.warning
        and (found := re.match(r"line (\d+).*\(error ([^)]*)\)", finding.message))
        for code in found[2].split(" or ")
    }


def test_check_names_the_error_and_line_that_the_interpreter_stops_with():
    assert len(RUNS) > 150
    wrong = []
    for text, outcome, verdict in RUNS:
        found = predicted(text)
        if found if outcome == "no error" or verdict == "misses it" else outcome not in found:
            wrong.append((text, outcome, found))
    assert wrong == []


@pytest.mark.parametrize(
    ("marked", "kind", "words"),
    [
        ("10 ¦IF A:? 1", "error", "IF has no ENDIF"),
        ("10 ¦WHILE A|20 WHILE B:WEND", "error", "WHILE has no WEND"),
        ("10 ¦REPEAT:? 1", "warning", "REPEAT has no UNTIL"),
        ("10 EXEC P:END|20 ¦PROC P:? 1", "warning", "PROC has no ENDPROC"),
        ("10 IF A THEN ? 1:¦ENDIF", "warning", "ENDIF has no block IF"),
        ("10 ¦ELSE:? 1:ENDIF", "warning", "ELSE has no block IF"),
        ("10 IF A:ELSE:¦ELSE:ENDIF", "warning", "a second ELSE"),
        ("10 IF A THEN ? 1:¦ELSE:? 2:ENDIF", "error", "what follows ELSE never runs"),
        ("10 IF A|20 ¦IF B THEN 40|30 ENDIF|40 END", "error", "IF of line 10 finds no ENDIF"),
        ("10 DO:WHILE A:¦LOOP:WEND", "error", "the WHILE of line 10 is still open"),
        ("10 IF A THEN ¦EXIT", "error", "no loop open (error 26)"),
        ("10 EXEC P:END|20 PROC P:¦EXIT:ENDPROC", "error", "no loop to leave"),
        ("10 A=RAND(2):ON A GOTO 10,10|20 ¦PROC P:ENDPROC", "warning", "may run into PROC P"),
        ("10 A=20:IF RND<.5 THEN GOSUB A|20 ¦WEND", "warning", "unless a computed jump"),
        ('10 ? "A""B";$FF:on 1 exec p,¦q:END|20 PROC P:ENDPROC', "error", "no PROC Q"),
        ("10 # A|20 # ¦A", "error", "line 10 has # A too"),
        ("10 END|20 PROC ¦A:ENDPROC|30 # A", "error", "both a procedure and a label"),
        ("10 # L:GOTO ¦L", "warning", "a label is named by GO#"),
        ('10 ? ¦"──"', "warning", "prints no newline"),
        ("10 A=1:? 3+¦NOT A", "warning", "miscomputes NOT after +"),
        ("10 ? 2*¦1.23456715", "warning", "takes for a ';'"),
        (FULL_IF, "error", "exactly 255 bytes fails"),
        (FULL_FOR, "error", "gets a wrong step"),
        (f'10 A=LEN("{"A" * 238}"):¦PUT A', "error", "goes on into the start of the line"),
        ("10 DO:EXIT ¦#X:LOOP", "warning", "EXIT ignores its operand"),
        ("10 DIM M(3):? ¦M (1)", "error", "M is a number and not an array"),
        ("10 ¦paused=1", "error", "PAUSED is read as PAUSE D"),
        ("10 IFA=¦BTHEN20|20 ENDIF", "error", "put a space before THEN"),
        ("10 LET ERROR1=5:? ¦ERROR1", "error", "the function ERR"),
        ("10 A=1:B=2:? ¦AMODB", "warning", "was A MOD B meant?"),
        ("10 ? ¦TAB(5)", "error", "but not in Turbo-BASIC XL"),
    ],
)
def test_a_fault_gets_one_finding_at_its_place(marked, kind, words):
    above = marked.partition("¦")[0].split("|")
    [finding] = findings(marked)
    assert ("warning" if finding.warning else "error") == kind
    assert (finding.line, finding.column) == (len(above), len(above[-1]) + 1)
    assert words in finding.message


@pytest.mark.parametrize(
    "text",
    [
        "10 WHILE I<3:I=I+1:IF I=1 THEN WEND|20 WEND",
        "10 EXEC P:END|20 PROC P:IF A THEN ENDPROC|30 DO:IF B THEN ENDPROC|40 LOOP",
        "10 EXEC P|20 PROC P:DO:LOOP|30 PROC Q:ENDPROC",
        "10 REPEAT:UNTIL 0|20 PROC P:ENDPROC",
        "10 WHILE %1:WEND|20 --|30 PROC P:ENDPROC",
        "10 DO:IF RND<.5:POP:GO# X:ENDIF:LOOP|20 # X:IF RND<.5 THEN 10",
        "10 IF A THEN ? 1:ELSE|20 ? 2:ENDIF",
        "10 IF A|20 IF B THEN 40|30 ENDIF:ENDIF|40 END",
        "10 IF A:IF B THEN GOTO 20|20 ENDIF",
        "10 TRAP #E:GOSUB 30:END|20 # E:RETURN|30 INPUT A:RETURN",
        "10 GOSUB 30:DO:LOOP|20 REM SET UP|30 DIM A(1):RETURN",
        '10 ? "──";:? "──";"":? (1.23456712)',
        "10 ? NOT A=1,2^3,PEEK(40960):RUN",
        '10 OPEN #1,4,0,"D:A":%GET #1,N:GOTO N',
        FULL_IF.replace("AA", "A", 1),
        "|".join(f"{index} V{index}={index}:POKE 1536,V{index}" for index in range(256)),
    ],
    ids=lambda text: text[:60],
)
def test_a_sound_program_gets_no_finding(text):
    assert findings(text) == []


def test_a_program_with_too_many_ways_says_that_it_was_not_matched(monkeypatch):
    monkeypatch.setattr(flow, "_MOST_STEPS", 2)
    [finding] = findings("10 DO:DO:DO:LOOP:LOOP:LOOP")
    assert finding.warning
    assert "were not matched" in finding.message


_PIECES = [
    "IF A",
    "IF A THEN 10",
    "IF A THEN ? 1",
    "ELSE",
    "ENDIF",
    "WHILE A",
    "WEND",
    "REPEAT",
    "UNTIL A",
    "DO",
    "LOOP",
    "EXIT",
    "POP",
    "FOR I=1 TO 2",
    "NEXT I",
    "EXEC P",
    "ENDPROC",
    "GOSUB 20",
    "RETURN",
    "GO# P",
    "TRAP #P",
    "RESTORE #P",
    "ON A EXEC P",
    "A=A+%1",
    "M (1)=1",
    "CLOSE",
    "PUT 1,2",
    "GET A",
    "SOUND",
    "LIST 1,",
    "*F+",
    "? INKEY$;RND;ERL",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "", "PROC P:", "# P:"]),
            st.lists(st.sampled_from(_PIECES), min_size=1, max_size=4),
        ),
        min_size=1,
        max_size=5,
    )
)
def test_findings_point_into_their_line_whatever_the_order_of_statements(lines):
    rows = [f"{10 * n} {head}{':'.join(body)}" for n, (head, body) in enumerate(lines, 1)]
    for finding in findings("|".join(rows)):
        assert finding.column <= len(rows[finding.line - 1])


def test_pur_80_does_not_admit_it():
    program = subject("10 DO:LOOP")
    assert "only the built-in BASIC" in breaches(program, CATEGORIES["PUR-80"])[0].message
    assert tightest(program).name == "PUR-120"
    assert breaches(program, CATEGORIES["PUR-120"]) == []


@pytest.mark.parametrize("text", ['BRUN "D:A"', 'BLOAD "D:A"', "DEL 1,2", "DPOKE 512,0"])
def test_its_own_statements_can_break_the_contests_rules(text):
    [breach] = breaches(subject(f"10 {text}"), CATEGORIES["PUR-120"])
    assert text.split()[0] in breach.message


def test_its_functions_as_arrays_of_atari_basic_point_to_the_dialect():
    [finding] = check(subject("10 ? RAND(5)", "atari"))
    assert "--dialect turbo" in finding.message
    assert findings("10 ? RAND(5)") == []


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("? 1:¦PROC A", "PROC must be the first statement of its line"),
        ("A=1+¦", "expected an expression"),
        ("A$=¦1", "expected a string"),
        ("EXEC ¦10", "EXEC takes a name, and not a line number"),
        ("PROC A¦(X)", "a procedure has no parameters"),
        ("GOTO ¦#L", "GO# jumps to a label"),
        ("END ¦IF", "ENDIF is one word, with no space in it"),
        ("A=$1000¦0", "goes up to $FFFF"),
        ("A=$10A¦ND B", "put a space before that word"),
        ("A=TIME¦R", "no name in an expression can start with it"),
        ("A$=INKEY$¦(1)", "takes no parentheses"),
        ('TEXT¦$="A"', "to assign it, write LET"),
        ("DIM ¦HEX$(5)", "cannot be a name here"),
        ("IF A THEN ? 1 ¦ELSE ? 2", "IF A:B=1:ELSE:B=2:ENDIF"),
    ],
)
def test_a_syntax_error_is_explained(marked, words):
    with pytest.raises(ListingError) as refusal:
        subject(f"10 {marked}")
    [error] = refusal.value.diagnostics
    assert error.column == len("10 ") + marked.index("¦") + 1
    assert error.message.endswith(words)


def run(text, turbo, folder):
    """The session after the program has ended, with or without an error."""
    (path := folder / "test.bas").write_bytes(subject(text).program.to_bytes())
    with Atari(turbo=turbo, strict=True) as atari, suppress(BasicError):
        atari.run(path)
    return atari


@pytest.mark.filterwarnings("ignore:.*tokens also fit")
def test_the_interpreter_still_ends_as_recorded(turbo, tmp_path):
    wrong = []
    for text, outcome, _ in RUNS:
        error = run(text, turbo, tmp_path).error
        if (f"error {error.code} at line {error.line}" if error else "no error") != outcome:
            wrong.append((text, outcome, error))
    assert wrong == []


@pytest.mark.filterwarnings("ignore:.*tokens also fit")
def test_the_interpreter_has_the_bugs_that_are_reported(turbo, tmp_path):
    assert run(FULL_IF, turbo, tmp_path).error.code == 12
    assert run(FULL_FOR, turbo, tmp_path).vars["N"] != 3
    assert "──X" in run('10 ? "──":? "X"', turbo, tmp_path).screen
    assert run("10 IF 0|20 IF B THEN 40|30 ENDIF|40 END", turbo, tmp_path).error.code == 22
    assert run("10 DO:EXIT 20:LOOP:A=1|20 END", turbo, tmp_path).vars["A"] == 1
