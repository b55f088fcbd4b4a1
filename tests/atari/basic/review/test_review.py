"""Checking a text while it is typed: codes, extents, fixes, broken lines and its memory."""

import random
import re
from pathlib import Path

import pytest

from atari.basic import ListingError, tokenize
from atari.basic.checks import CATEGORIES, Subject, check
from atari.basic.review import Reviewer, extent, fix

ROOT = Path(__file__).parents[4]
ATARI = "$dialect atari\n"


def review(text, dialect=None, category=None):
    return Reviewer("a.bas").review(text.encode(), None, dialect, CATEGORIES.get(category))


def marked(text, **arguments):
    """The code of each finding, and the text that it is about."""
    rows, found = text.split("\n"), []
    for finding in review(text, **arguments).findings:
        start, end = extent(finding, rows[finding.line - 1])
        found.append((finding.code, rows[finding.line - 1][start - 1 : end - 1]))
    return found


EXAMPLES = [
    ("10 PRINT 1 22+3", None, "syntax", "22"),
    ("10 PRINT (A+ ", None, "syntax", "+"),
    ('10 ? "é"', None, "character", "é"),
    ("10 A=1–2", None, "mended-character", "–"),
    ('10 ? "A  \n20 END', None, "trailing-blanks", "  "),
    ('10 ? "{CLEAR}"', None, "notation", "{CLEAR}"),
    ('10 ? "â™¥â™¥"', None, "encoding", '10 ? "â™¥â™¥"'),
    ("10 END\n\nRUN", None, "stray-text", "RUN"),
    ("#include <a>\n10 END", None, "doubtful-text", "#include <a>"),
    ("10 END\n10 STOP", None, "replaced-line", "10 STOP"),
    ("10 REM " + "A" * 246 + "BC", None, "untypable", "C"),
    ("10 REM " + "A" * 5000, None, "limit", "10 REM " + "A" * 5000),
    ("", None, "empty", ""),
    ("10 DPOKE 1536,1", None, "dialect", "1536,1"),
    ("10 ? 1:GOTO 990:REM", None, "missing-line", "990"),
    ("10 GOTO LOOP", None, "unset-target", "LOOP"),
    ('10 ? "A";NAME$;1', None, "undimensioned", "NAME$"),
    ("10 POKE 1536,100*(1+2):END", None, "runtime-error", "100*(1+2)"),
    ("10 DIM A(1):A(1+1)=5", None, "runtime-error", "A(1+1)"),
    ("10 ? 1: RETURN :REM", None, "runtime-error", "RETURN"),
    ("10 PRINTER=1", None, "keyword-in-name", "PRINTER"),
    ("10 B=1:C=1:A=BANDC+1", None, "swallowed-word", "BANDC"),
    ('10 IF A THEN 10:? "X";1', None, "unreachable", '? "X";1'),
    ("10 ? NOT A=B", None, "altirra-not", "NOT"),
    ("10 ? 2^3", None, "altirra-power", "^"),
    ("10 RUN", None, "altirra-run", "RUN"),
    ("10 ? PEEK(40960)+1", None, "altirra-rom", "PEEK(40960)"),
    ("10 MOVES=1", None, "altirra-typing", "MOVES"),
    ("10 EXEC DRAW", "turbo", "missing-label", "DRAW"),
    ("10 # A\n20 # A", "turbo", "repeated-label", "A"),
    ("10 WHILE A<1:? A", "turbo", "unclosed-block", "WHILE A<1"),
    ("10 ENDIF", "turbo", "unopened-block", "ENDIF"),
    ("10 ? 1:WEND", "turbo", "misplaced", "WEND"),
    ("10 IF A\n20 IF B THEN 30\n30 ENDIF", "turbo", "then-in-block", "IF B THEN 30"),
    ('10 ? "──"', "turbo", "lost-newline", '"──"'),
    ("10 ? 3+NOT A", "turbo", "turbo-not", "NOT"),
    ("10 DIM A(1),", "turbo", "open-dim", ","),
    ("10 DO:EXIT 100:LOOP", "turbo", "exit-operand", "100"),
    ("10 DIM M(1):? M (1)", "turbo", "spaced-subscript", "M"),
    (ATARI + "$frobnicate 1\nend", None, "directive", "frobnicate 1"),
    (ATARI + "print 1+@speed ' fast", None, "constant", "@speed"),
    (ATARI + "exec a, 1 : end\nproc a\nendproc", None, "procedure", "exec a, 1"),
    (ATARI + "a=1 : exec draw", None, "missing-label", "draw"),
    (ATARI + "  while a<1 ' ever", None, "unclosed-block", "while a<1"),
    (ATARI + "circle 1,2,3", None, "translation", "circle 1,2,3"),
    (ATARI + "a=1 : poke 1536, 300 ' no", None, "runtime-error", "poke 1536, 300"),
]


@pytest.mark.parametrize(("text", "dialect", "code", "about"), EXAMPLES, ids=lambda v: str(v)[:25])
def test_a_finding_has_its_code_and_covers_what_it_is_about(text, dialect, code, about):
    assert marked(text, dialect=dialect) == [(code, about)]


def test_the_contests_findings_cover_the_excess_and_the_word():
    text = "10 A=USR(1536):REM " + "-" * 61 + "OVER"
    assert marked(text, category="PUR-80") == [("contest-rule", "USR"), ("contest-size", "OVER")]


def test_a_long_source_is_held_to_the_rules_but_not_to_the_size():
    text = "".join(f"{number} A=1\n" for number in range(11)) + "20 A=USR(1536)"
    assert marked(text, category="PUR-80") == [("contest-rule", "USR")]


def test_the_manual_lists_every_code():
    page = (ROOT / "docs/reference/lsp.md").read_text("utf-8").partition("## Codes")[2]
    listed = set(re.findall(r"`([a-z-]+)`", " ".join(re.findall(r"(?m)^\|([^|]*)", page))))
    others = {"contest-size", "contest-rule", "full-line", "stored-error", "numbering"}
    assert listed == {code for _, _, code, _ in EXAMPLES} | others | {"internal-error"}


def test_a_diagnostic_keeps_its_code_and_still_unpacks_into_six():
    with pytest.raises(ListingError) as refusal:
        tokenize("10 ? (")
    (error,) = refusal.value.diagnostics
    assert error._replace(line=2).shifted(3).code == "syntax"
    assert tuple(error) == ("<listing>", 1, 7, "expected an expression", "10 ? (", False)


@pytest.mark.parametrize(
    ("text", "dialect", "mended"),
    [
        ("10 ? 1:printer=1", None, "10 ? 1:LET printer=1"),
        ("10 ? 1:POINTS=1", None, "10 ? 1:LET POINTS=1"),
        ("10 TRAP 32767", None, "10 TRAP 40000"),
        ("10 A=1–2", None, "10 A=1-2"),
        ("10 DIM A(1):? A (1)", "atari", "10 DIM A(1):? A(1)"),
        ("10 IFA=BTHEN10", "atari", "10 IFA=B THEN10"),
        ("10 FORI=ATO9", "atari", "10 FORI=A TO9"),
        ("10 DIM M(1):? M  (1)", "turbo", "10 DIM M(1):? M(1)"),
        ("10 DIM A(1),", "turbo", "10 DIM A(1)"),
        ("10 IF A:END IF", "turbo", "10 IF A:ENDIF"),
        ("10 # A:GO #A", "turbo", "10 # A:GO#A"),
        (
            '10 IF A:IF B$="THEN 1" THEN20\n20 ENDIF:DIM B$(1)',
            "turbo",
            '10 IF A:IF B$="THEN 1" THEN GOTO 20\n20 ENDIF:DIM B$(1)',
        ),
    ],
)
def test_a_fix_leaves_no_finding_of_its_kind(text, dialect, mended):
    found, (row, *rest) = review(text, dialect), text.split("\n")
    ((code, edit),) = [(f.code, e) for f in found.findings if (e := fix(f, row, found.dialect))]
    assert "\n".join([row[: edit.column - 1] + edit.text + row[edit.end - 1 :], *rest]) == mended
    assert code not in {finding.code for finding in review(mended, dialect).findings}


@pytest.mark.parametrize(
    "text", ["10 GOTO 99", "10 TRAP 100", "10 ? A (1", "10 IFA=BTHEN", "10 LET NOTE=1:A=NOTE"]
)
def test_there_is_no_fix_where_it_would_be_a_guess(text):
    found = review(text, "atari")
    assert found.findings
    assert not any(fix(finding, text, found.dialect) for finding in found.findings)


@pytest.mark.parametrize(
    ("text", "dialect"),
    [
        ("10 GOTO 20\n20 PRINT (", None),
        ("10 GOTO 20\n2)0 PRINT\n30 END", None),
        ("10 GOTO 20\nA=1:PRINT\n30 END", None),
        ('10 DIM A$(\n20 A$="X"', None),
        ('10 DIN A$(5)\n20 A$="X"', None),
        ('10 DIM \x01\n20 A$="X"', None),
        ("10 A=1\n20 A=(2\n30 ? 1/(A-1)", None),
        ("10 LOOP=20:? (\n20 GOTO LOOP", None),
        ("10 FOR I=1 TO\n20 NEXT I", None),
        ("10 FI=1 TO 5\n20 NEXT I", None),
        ("10 READ A\n20 DTA 1", None),
        ("10 GRAPHICS 8+\n20 PLOT 100,100", None),
        ('10 ? 1 OPEN #1,4,0,"K:"\n20 GET #1,A', None),
        ("10 ER=(\n20 PRINTER=1", None),
        ("10 WHILE A<\n20 WEND", "turbo"),
        ("10 WHILE A\n20 WEN", "turbo"),
        ("10 IF A=\n20 ELSE\n30 ENDIF", "turbo"),
        ("10 IF A\n20 END IF", "turbo"),
        ("10 EXEC A:END\n20 PRO\n30 ENDPROC", "turbo"),
        ("10 EXEC A\n15 EN\n20 PROC A\n30 ENDPROC", "turbo"),
        ("dim a$(\nprint a$\n20 goto 20", "atari"),
        (ATARI + "if a=\n print 1\nelse\n print 2\nendif", None),
        (ATARI + "exec a, 1 : end\nproc a, x,\n print x\nendproc", None),
        (ATARI + "$define X = (\nprint @X", None),
        (ATARI + '$include "missing.bas"\nexec a\nprint @X, b$', None),
        (ATARI + "$sprite S$\n X..X\n X.?X\n$end\nprint @S$", None),
    ],
)
def test_a_broken_line_causes_no_finding_and_hides_no_unrelated_one(text, dialect):
    last = "POKE 1536,300" if text[0] != "1" else "900 POKE 1536,300"
    found = review(f"{text}\n{last}", dialect)
    others = [(each.line, each.code) for each in found.findings if each[:2] not in found.broken]
    assert len(found.broken) == 1
    assert others == [(text.count("\n") + 2, "runtime-error")]


def test_the_other_lines_keep_their_findings_while_one_is_half_typed():
    text = "10 GOTO 99\n20 PRI\n30 ? A$\n40 WHILE A\n50 EXEC B\n60 PRINTER=1"
    assert [code for code, _ in marked(text, dialect="turbo")] == [
        *("missing-line", "syntax", "undimensioned"),
        *("unclosed-block", "missing-label", "keyword-in-name"),
    ]


def test_the_compilers_later_passes_report_beside_a_syntax_error():
    assert marked(ATARI + "print (\nprint @speed\nexec draw\nprint a$") == [
        ("syntax", "("),
        ("constant", "@speed"),
        ("missing-label", "draw"),
        ("undimensioned", "print a$"),
    ]


@pytest.mark.parametrize(("dialect", "variables"), [("atari", 5), ("atari", 122), ("turbo", 124)])
def test_after_any_edits_the_result_is_that_of_a_fresh_check(dialect, variables):
    """Lines come and go before others, so that the variables' indexes move, and pass 128."""
    chance, reviewer = random.Random(variables), Reviewer("a.bas")
    bodies = ["? B$;C", "C=A+B", "PRINTER=1", "? (", 'DIM B$(1):? "A";D', "? E/0", "G.9", "F=G+H"]
    lines = {
        100 + n: ":".join(f"V{v}=0" for v in range(n, variables, 8)) or "END" for n in range(8)
    }
    for _ in range(40):
        lines[chance.choice([1, 2, 3, 200, 201, 202])] = chance.choice(bodies)
        text = "\n".join(f"{number} {body}" for number, body in sorted(lines.items())).encode()
        found = reviewer.review(text, dialect=dialect)
        if found.broken:
            with pytest.raises(ListingError) as refusal:
                tokenize(text, "a.bas", dialect=dialect)
            errors = [each for each in found.findings if each[:2] in found.broken]
            assert errors == list(refusal.value.diagnostics)
        else:
            listing = tokenize(text, "a.bas", dialect=dialect)
            assert found.tokenized == listing
            assert found.findings == check(Subject(listing.program, "a.bas", listing))
